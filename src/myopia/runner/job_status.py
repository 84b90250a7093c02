"""How far a job is: as a line for its log, and as a file for the view of the whole workflow."""

import contextlib
import json
import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from myopia.io.files import digest, write_text

FOLDER_VARIABLE = "MYOPIA_PROGRESS"  # set by whoever watches, and inherited by jobs, also on a cluster
PROGRESS_LINE = re.compile(r"[^:]+: (\d+/\d+ done, )?\d+ new replies\b")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def dollars(amount: float | None) -> str:
    return "unknown" if amount is None else f"${amount:.4f}" if 0 < amount < 1 else f"${amount:,.2f}"


@dataclass(frozen=True)
class JobStatus:
    name: str
    model: str
    done: int = 0
    total: int = 0
    unresolved: int = 0
    pending: int = 0
    bought: int = 0
    cost: float | None = 0.0  # of the replies bought
    spent: float | None = None  # of the budget, earlier runs included
    budget: float | None = None
    seconds_left: float | None = None
    waiting_because: str | None = None
    is_over: bool = False

    def line(self) -> str:
        done = f"{self.done}/{self.total} done, " if self.total else ""
        waiting = f" (waiting: {self.waiting_because})" if self.waiting_because else ""
        return f"{self.name}: {done}{self.details()}{waiting}"

    def details(self) -> str:
        parts = [f"{self.bought} new replies"]
        if self.unresolved:
            parts.append(f"{self.unresolved} unresolved")
        if self.pending:
            parts.append(f"{self.pending} pending")
        if self.cost != 0:
            parts.append(f"cost {dollars(self.cost)}")
        if self.spent is not None:
            parts.append(f"{dollars(self.spent)} of {dollars(self.budget)} spent")
        if self.seconds_left is not None:
            parts.append(f"about {duration(self.seconds_left)} left")
        return ", ".join(parts)

    def publish(self) -> None:
        folder = os.environ.get(FOLDER_VARIABLE)
        if folder and Path(folder).is_dir():
            with contextlib.suppress(OSError):  # a paid run does not stop for its display
                path = Path(folder, f"{os.getpid()}-{digest(self.name)[:12]}.status")
                write_text(path, json.dumps(asdict(self)))

    @classmethod
    def read(cls, path: Path) -> "JobStatus | None":
        with contextlib.suppress(OSError, ValueError, TypeError):
            return cls(**json.loads(path.read_bytes()))
        return None

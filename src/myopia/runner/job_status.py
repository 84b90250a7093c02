"""How far a job is: as a line for its log, and as a file for the view of the whole workflow."""

import contextlib
import json
import math
import os
import re
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from myopia.io.files import digest, write_text

FOLDER_VARIABLE = "MYOPIA_PROGRESS"  # set by whoever watches, and inherited by jobs, also on a cluster
SECONDS_BETWEEN_EQUAL_LINES = 300
PROGRESS_LINE = re.compile(r"[^:]+: (\d+/\d+ done, )?\d+ new replies\b")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def dollars(amount: float | None) -> str:
    return "unknown" if amount is None else f"${amount:.4f}" if 0 < amount < 1 else f"${amount:,.2f}"


@dataclass
class Repeats:
    """Spaces out the progress lines in a log."""

    seconds_between_lines: float
    said: dict[str, tuple[str, float]] = field(default_factory=dict)  # by subject, the last line and its time

    def is_due(self, line: str, subject: str = "") -> bool:
        last, at = self.said.get(subject, ("", -math.inf))
        pause = SECONDS_BETWEEN_EQUAL_LINES if line == last else self.seconds_between_lines
        if is_due := time.monotonic() - at >= pause:
            self.said[subject] = line, time.monotonic()
        return is_due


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
        parts = [f"{self.name}: {done}{self.bought} new replies"]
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
        return ", ".join(parts) + (f" (waiting: {self.waiting_because})" if self.waiting_because else "")

    @property
    def is_under_way(self) -> bool:
        """A job that only replays is over too soon to be worth a line."""
        return not self.is_over and bool(self.bought or self.waiting_because)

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

"""One view of a running workflow: redrawn on a terminal, and as plain lines in a log."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from myopia.runner.job_status import JobStatus, Repeats, duration

BAR_WIDTH = 20


@dataclass
class Steps:
    """Snakemake's jobs. Its threads write, and the view's reads."""

    done: int = 0
    total: int = 0
    failed: int = 0
    running: dict[int, str] = field(default_factory=dict)  # each one's message

    def line(self) -> str:
        text = f"{self.done} of {self.total} steps done" + (f", {self.failed} failed" if self.failed else "")
        if messages := list(self.running.values()):
            text += f". {messages[0]}" + (f", and {len(messages) - 1} more" if len(messages) > 1 else "")
        return text


def by_model(jobs: Iterable[JobStatus]) -> list[JobStatus]:
    groups: dict[str, list[JobStatus]] = defaultdict(list)
    for job in jobs:
        groups[job.model].append(job)
    return [_together(model, group) for model, group in sorted(groups.items())]


def _together(model: str, group: Sequence[JobStatus]) -> JobStatus:
    # Shards that only replay what a buyer got would count its images twice.
    counted = [job for job in group if job.name == model] or group
    live, costs = [job for job in group if not job.is_over], [job.cost for job in group]
    return JobStatus(
        model,
        model,
        done=sum(job.done for job in counted),
        total=sum(job.total for job in counted),
        unresolved=sum(job.unresolved for job in counted),
        pending=sum(job.pending for job in counted),
        bought=sum(job.bought for job in group),
        cost=None if None in costs else sum(filter(None, costs)),
        spent=max((job.spent for job in group if job.spent is not None), default=None),
        budget=group[0].budget,
        seconds_left=max((job.seconds_left for job in live if job.seconds_left is not None), default=None),
        waiting_because=next((job.waiting_because for job in live if job.waiting_because), None),
        is_over=not live,
    )


class StudyView:
    def __init__(self, steps: Steps, statuses: Path, stream: TextIO) -> None:
        self._steps = steps
        self._statuses = statuses
        self._jobs: dict[Path, JobStatus] = {}
        self._console = console = Console(file=stream, highlight=False)
        self._live = Live(console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
        self._began = self._printed_at = time.monotonic()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        if console.is_terminal and not console.is_dumb_terminal:
            self._live.start()
        self._thread.start()

    def print(self, line: str) -> None:
        self._printed_at = time.monotonic()
        self._console.print(Text.from_ansi(line), soft_wrap=True)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._live.stop()
        for model in self._models():
            self.print(replace(model, seconds_left=None, waiting_because=None).line())
        elapsed = duration(time.monotonic() - self._began)
        self.print(f"{self._steps.done} of {self._steps.total} steps done in {elapsed}.")

    def _keep_up(self) -> None:
        repeats = Repeats(seconds_between_lines=10)
        while not self._closing.wait(0.5):
            if self._live.is_started:
                self._live.update(self._bars())
            elif time.monotonic() - self._printed_at > 0.1:  # not into the middle of an error
                lines = {"": self._steps.line()}
                lines |= {model.name: model.line() for model in self._models() if model.is_under_way}
                for subject, line in lines.items():
                    if repeats.is_due(line, subject):
                        self.print(line)

    def _models(self) -> list[JobStatus]:
        for path in self._statuses.glob("[!.]*.status"):
            if (path not in self._jobs or not self._jobs[path].is_over) and (job := JobStatus.read(path)):
                self._jobs[path] = job
        return by_model(self._jobs.values())

    def _bars(self) -> Table:
        table = Table.grid(padding=(0, 2))
        rows: list[JobStatus | Steps] = [*self._models(), self._steps]
        for row in rows:
            table.add_row(ProgressBar(max(1, row.total), row.done, BAR_WIDTH), Text(row.line()))
        return table

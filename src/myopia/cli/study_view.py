"""One view of a running workflow: redrawn on a terminal, and as plain lines in a log."""

import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import TextIO

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from myopia.methods.conditions import ANSWER_TABLE, DESCRIPTIONS
from myopia.runner.job_status import JobStatus, duration

SECONDS_BETWEEN_LINES = 10
SECONDS_BETWEEN_EQUAL_LINES = 300
BAR_WIDTH = 20
SHARED = "infer, shared"  # stands for the rule of a shard whose replies others replay


@dataclass
class Steps:
    """Snakemake's jobs. Its threads write, and the view's reads."""

    done: int = 0
    total: int = 0
    failed: int = 0
    shards_to_start: int = 0
    running: dict[int, tuple[str, str, float]] = field(default_factory=dict)  # rule, message and start
    shard_seconds: list[float] = field(default_factory=list)

    def start(self, job: int, rule: str, message: str, condition: str | None = None) -> None:
        if condition in (ANSWER_TABLE, DESCRIPTIONS):
            rule = SHARED
        self.running[job] = rule, message, time.monotonic()
        self.shards_to_start -= rule in ("infer", SHARED)

    def end(self, job: int, failed: bool = False) -> None:
        rule, _, began = self.running.pop(job, ("", "", 0))
        self.failed += failed
        if rule in ("infer", SHARED) and failed:
            self.shards_to_start += 1  # it may be tried again
        elif rule == "infer":
            self.shard_seconds.append(time.monotonic() - began)

    @property
    def is_asking_for_others(self) -> bool:
        """Then the waiting shards will mostly replay, and the pace so far says nothing about them."""
        return any(rule in ("buy", SHARED) for rule, _, _ in list(self.running.values()))

    def seconds_left(self, jobs: Sequence[JobStatus]) -> float | None:
        """The longest job under way, and then the waiting shards at the pace of those so far."""
        now, running = time.monotonic(), list(self.running.values())
        under_way = [job.seconds_left for job in jobs if not job.is_over and job.seconds_left is not None]
        ages = [now - began for rule, _, began in running if rule == "infer"]
        if not ages or self.is_asking_for_others:
            return max(under_way, default=None)
        lengths = list(self.shard_seconds)
        if under_way:
            lengths.append(max(ages) + max(under_way))
        if not lengths:
            return None
        return max(under_way, default=0) + max(0, self.shards_to_start) * fmean(lengths) / len(ages)


def by_model(jobs: Sequence[JobStatus]) -> list[JobStatus]:
    """Shards that only replay what a buyer got would count its images twice."""
    groups: dict[str, list[JobStatus]] = defaultdict(list)
    for job in jobs:
        groups[job.model].append(job)
    return [_together(model, group) for model, group in sorted(groups.items())]


def _together(model: str, group: Sequence[JobStatus]) -> JobStatus:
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
        self._console = Console(file=stream, highlight=False)
        self._live = Live(
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._is_drawn = self._console.is_terminal and not self._console.is_dumb_terminal
        self._said: dict[str, tuple[str, float]] = {}
        self._relayed_at = 0.0
        self._began = time.monotonic()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)

    def start(self) -> None:
        if self._is_drawn:
            self._live.start()
        self._thread.start()

    def relay(self, line: str) -> None:
        """A line of a job's or of Snakemake's."""
        self._relayed_at = time.monotonic()
        self._print(line)

    def _print(self, line: str) -> None:
        self._console.print(Text.from_ansi(line), soft_wrap=True)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        if self._is_drawn:
            self._live.stop()
        for model in by_model(self._read_jobs()):
            self._print(replace(model, seconds_left=None, waiting_because=None).line())
        self._print(f"{self._steps.done} of {self._steps.total} steps done in {self._elapsed()}.")

    def _keep_up(self) -> None:
        while not self._closing.wait(0.5):
            jobs = self._read_jobs()
            if self._is_drawn:
                self._live.update(self._table(jobs), refresh=True)
                continue
            if time.monotonic() - self._relayed_at < 0.1:
                continue  # not into the middle of an error
            self._say("", f"{self._steps.done} of {self._steps.total} steps done{self._outlook(jobs)}")
            for model in by_model(jobs):
                if not model.is_over and (model.bought or model.waiting_because):
                    self._say(model.name, model.line())

    def _say(self, subject: str, line: str) -> None:
        last, at = self._said.get(subject, ("", 0))
        pause = SECONDS_BETWEEN_EQUAL_LINES if line == last else SECONDS_BETWEEN_LINES
        if not last or time.monotonic() - at >= pause:
            self._said[subject] = line, time.monotonic()
            self._print(line)

    def _read_jobs(self) -> list[JobStatus]:
        for path in self._statuses.glob("[!.]*.status"):
            if (path not in self._jobs or not self._jobs[path].is_over) and (job := JobStatus.read(path)):
                self._jobs[path] = job
        return list(self._jobs.values())

    def _elapsed(self) -> str:
        return duration(time.monotonic() - self._began)

    def _outlook(self, jobs: Sequence[JobStatus]) -> str:
        text = f", {self._steps.failed} failed" if self._steps.failed else ""
        if not self._steps.is_asking_for_others and (left := self._steps.seconds_left(jobs)):
            text += f", about {duration(left)} left"
        if messages := [message for _, message, _ in list(self._steps.running.values())]:
            text += f". {messages[0]}" + (f", and {len(messages) - 1} more" if len(messages) > 1 else "")
        return text

    def _table(self, jobs: Sequence[JobStatus]) -> Table:
        table = Table.grid(*(Column(no_wrap=True) for _ in range(3)), Column(), padding=(0, 2))
        for model in by_model(jobs):
            bar = ProgressBar(max(1, model.total), model.done, BAR_WIDTH)
            details = Text(model.details())
            if model.waiting_because:
                details.append(f"\nwaiting: {model.waiting_because}", "yellow")
            table.add_row(Text(model.name, "bold"), bar, f"{model.done:,}/{model.total:,}", details)
        steps = self._steps
        bar = ProgressBar(max(1, steps.total), steps.done, BAR_WIDTH)
        outlook = Text(f"{self._elapsed()} so far{self._outlook(jobs)}")
        table.add_row(Text("steps", "bold"), bar, f"{steps.done}/{steps.total}", outlook)
        return table

"""Snakemake in this process, with a view of the study in place of its running commentary.

Only what is known to be commentary is hidden, and only from the terminal: Snakemake's log file keeps it. If a
later Snakemake names its handler or its events otherwise, all of its output shows.
"""

import logging
import os
import re
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, TextIO

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from myopia.io.paths import BOOKKEEPING
from myopia.runner.job_status import FOLDER_VARIABLE, PROGRESS_LINE, JobStatus, Repeats, duration

BAR_WIDTH = 20
_EVENTS_HIDDEN = {
    *("workflow_started", "run_info", "resources_info", "progress"),
    *("job_info", "group_info", "job_started", "job_finished"),
}
_COMMENTARY = re.compile(
    r"Using (shell|profile|workflow specific profile)|Assuming unrestricted|Building DAG|Select jobs|host:"
    r"|Provided |Rules claiming|Conda environments: ignored|Config file .* is extended|SLURM run ID"
    r"|Job \d+ has been submitted|Cleaning up SLURM log|Complete log|Elapsed time"
)
_WANTS_SNAKEMAKES_OWN = ("dryrun", "verbose", "printshellcmds", "debug_dag")
SECONDS_FOR_LAST_WORDS = 2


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
    model_of = attrgetter("model")
    return [_together(model, list(group)) for model, group in groupby(sorted(jobs, key=model_of), model_of)]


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


class Watcher(logging.Filter):
    """Sees every record on its way to Snakemake's handlers."""

    def __init__(self, logger: logging.Logger, cleanup: ExitStack) -> None:
        super().__init__()
        self._logger = logger
        self._cleanup = cleanup
        self._steps = Steps()
        self._has_failed = False

    def filter(self, record: logging.LogRecord) -> bool:
        terminal = next((each for each in self._logger.handlers if each.name == "DefaultStreamHandler"), None)
        if terminal and not any(_wants_snakemakes_own(each) for each in terminal.filters):
            terminal.addFilter(self._is_shown)
            self._has_failed |= record.levelno >= logging.ERROR
            with suppress(KeyError, OSError):  # the workflow matters more than its display
                self._follow(_event(record), vars(record))
        return True

    def _is_shown(self, record: logging.LogRecord) -> bool:
        text = str(record.msg)
        if record.levelno >= logging.ERROR or (self._has_failed and text.startswith("Complete log")):
            return True
        return _event(record) not in _EVENTS_HIDDEN and not _COMMENTARY.match(text)

    def _follow(self, event: str, fields: dict[str, Any]) -> None:
        steps = self._steps
        if event == "run_info" and not steps.total:
            steps.total = fields["stats"]["total"]
            self._open_view()
        elif event == "job_info":
            steps.running[fields["jobid"]] = fields["rule_msg"] or fields["rule_name"]
        elif event == "job_finished":
            del steps.running[fields["job_id"]]
        elif event == "job_error":
            del steps.running[fields["jobid"]]
            steps.failed += 1
        elif event == "progress":
            steps.done, steps.total = fields["done"], fields["total"]

    def _open_view(self) -> None:
        BOOKKEEPING.mkdir(parents=True, exist_ok=True)
        statuses = Path(tempfile.mkdtemp(prefix="progress-", dir=BOOKKEEPING)).resolve()
        self._cleanup.callback(shutil.rmtree, statuses, ignore_errors=True)
        os.environ[FOLDER_VARIABLE] = str(statuses)
        terminal = os.fdopen(os.dup(2), "w", errors="replace")
        view = StudyView(self._steps, statuses, terminal)
        self._cleanup.callback(view.close)
        self._cleanup.enter_context(_stderr_through(view.print, terminal))


def _event(record: logging.LogRecord) -> str:
    return str(vars(record).get("event", "")).lower().removeprefix("logevent.")


def _wants_snakemakes_own(log_filter: object) -> bool:
    quiet = {str(level).lower().removeprefix("quietness.") for level in getattr(log_filter, "quiet", ())}
    flags = (getattr(log_filter, flag, False) for flag in _WANTS_SNAKEMAKES_OWN)
    return bool(quiet - {"host", "reason"}) or any(flags)


@contextmanager
def _stderr_through(show: Callable[[str], None], terminal: TextIO) -> Iterator[None]:
    """Jobs inherit this descriptor, so that their warnings and errors are printed above the view."""
    read_end, write_end = os.pipe()
    os.dup2(write_end, 2)
    os.close(write_end)

    def relay() -> None:
        warnings = set()
        with os.fdopen(read_end, errors="replace") as lines:
            for line in lines:
                if PROGRESS_LINE.match(line) or line in warnings:
                    continue
                if line.startswith(("Off-protocol:", "Fallback:", "From elsewhere:", "Warning:")):
                    warnings.add(line)  # every shard of a model would repeat it
                # With the terminal gone, jobs must still be able to write.
                with suppress(OSError, SystemExit):
                    show(line.rstrip("\n"))

    reader = threading.Thread(target=relay, daemon=True)
    reader.start()
    try:
        yield
    finally:
        sys.stderr.flush()
        os.dup2(terminal.fileno(), 2)
        reader.join(SECONDS_FOR_LAST_WORDS)


def main() -> None:
    from snakemake import cli
    from snakemake.logging import logger

    try:
        with ExitStack() as cleanup:
            logger.addFilter(Watcher(logger, cleanup))
            cli.main()
    finally:
        # Snakemake's scheduler leaves a timer running, for which Python would wait a second before it exits.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()


if __name__ == "__main__":
    main()

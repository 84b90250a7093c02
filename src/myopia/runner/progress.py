"""Progress lines, Ctrl-C, and the verdict on a run: what every command that asks a model wraps it in."""

import asyncio
import contextlib
import os
import signal
import threading
import time
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import replace

from myopia.errors import MyopiaError, log
from myopia.models.connection import Connection
from myopia.models.interface import Stopped
from myopia.runner.job_status import JobStatus, Repeats
from myopia.runner.runner import Runner

RESUME = "Every reply so far is in the journal, and the same command resumes."


@contextlib.asynccontextmanager
async def supervised(
    name: str, runners: Mapping[str, Runner], connection: Connection, catch_signals: bool = True
) -> AsyncIterator[None]:
    """Show progress while the block runs, and raise afterwards if any image is left unfinished."""
    reporter = asyncio.create_task(_report(name, runners.values(), connection))
    if catch_signals and threading.current_thread() is threading.main_thread():
        _drain_on_signals(name, runners.values())
    try:
        yield
    finally:
        reporter.cancel()
        last = replace(_status(name, runners.values(), connection), waiting_because=None, is_over=True)
        last.publish()
    log.info("%s", last.line())
    if bugs := [runner.bug for runner in runners.values() if runner.bug]:
        raise bugs[0]
    if stops := [runner.stopped for runner in runners.values() if runner.stopped]:
        raise Stopped(f"{name}: {stops[0]} {RESUME}")
    if failures := [
        f"{job}: {runner.pending} of {runner.total} images are pending, and none is scored as wrong. "
        f"The first failed with: {runner.first_failure}."
        for job, runner in runners.items()
        if runner.pending
    ]:
        raise MyopiaError("\n".join(failures) + f" {RESUME}")


def _status(name: str, runners: Collection[Runner], connection: Connection) -> JobStatus:
    return JobStatus(
        name,
        model=next(iter(runners)).name,
        done=sum(runner.done for runner in runners),
        total=sum(runner.total for runner in runners),
        unresolved=sum(runner.unresolved for runner in runners),
        pending=sum(runner.pending for runner in runners),
        bought=connection.bought,
        cost=connection.dollars,
        spent=connection.spent,
        budget=connection.facts.budget,
        waiting_because=connection.waiting_because,
    )


class Pace:
    """Timed from the first image that is finished with new replies.

    Replayed replies take no time, and the wait for that image covers the first steps of many other walks.
    """

    def __init__(self) -> None:
        self._done = 0
        self._is_buying = False
        self._start: tuple[float, int] | None = None

    def seconds_left(self, status: JobStatus, now: float) -> float | None:
        if status.done < self._done:  # another pass over the images has begun
            self._start = None
        elif status.done > self._done and self._is_buying and self._start is None:
            self._start = now, status.done
        self._done, self._is_buying = status.done, status.bought > 0
        if self._start is None or status.done == self._start[1]:
            return None
        began, done_then = self._start
        return (status.total - status.done - status.pending) * (now - began) / (status.done - done_then)


async def _report(name: str, runners: Collection[Runner], connection: Connection) -> None:
    pace = Pace()
    repeats = Repeats(seconds_between_lines=5)
    while True:
        await asyncio.sleep(1)
        status, now = _status(name, runners, connection), time.monotonic()
        if connection.backend.keeps_a_pace:
            status = replace(status, seconds_left=pace.seconds_left(status, now))
        status.publish()
        if status.is_under_way and repeats.is_due(status.line()):
            log.info("%s", status.line())


def _drain_on_signals(name: str, runners: Collection[Runner]) -> None:
    first_signal: list[float] = []

    def interrupt(number: int) -> None:
        # A terminal and a scheduler may each pass on the same Ctrl-C, so only a later one means "now".
        if first_signal and number == signal.SIGINT and time.monotonic() - first_signal[0] > 1:
            os._exit(130)
        if not first_signal:
            first_signal.append(time.monotonic())
            log.info("%s: saving the replies in flight. Press Ctrl-C again to drop them.", name)
            for runner in runners:
                runner.stop(Stopped("Interrupted."))

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores it
            asyncio.get_running_loop().add_signal_handler(number, interrupt, number)

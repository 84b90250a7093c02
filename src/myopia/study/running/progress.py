"""Progress lines, Ctrl-C, and the verdict on a run: what every command that asks a model wraps it in."""

import asyncio
import contextlib
import logging
import os
import signal
import threading
import time
from collections.abc import AsyncIterator

from myopia.errors import MyopiaError
from myopia.models.interface import Stopped
from myopia.models.journalled import JournalledModel
from myopia.study.running.runner import Runner

SECONDS_BETWEEN_LINES = 5
RESUME = "Every reply so far is in the journal, and the same command resumes."

log = logging.getLogger(__name__)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def dollars(amount: float | None) -> str:
    return "unknown" if amount is None else f"${amount:.4f}" if 0 < amount < 1 else f"${amount:,.2f}"


@contextlib.asynccontextmanager
async def supervised(
    name: str, runner: Runner, model: JournalledModel, catch_signals: bool = True
) -> AsyncIterator[None]:
    """Show progress while the block runs, and raise afterwards if any image is left unfinished."""
    reporter = asyncio.create_task(_report(name, runner, model))
    if catch_signals and threading.current_thread() is threading.main_thread():
        _drain_on_signals(name, runner)
    try:
        yield
    finally:
        reporter.cancel()
    tally = runner.tally
    log.info("%s", _line(name, runner, model))
    if tally.bug:
        raise tally.bug
    if tally.stopped:
        raise Stopped(f"{name}: {tally.stopped} {RESUME}")
    if tally.pending:
        raise MyopiaError(
            f"{name}: {tally.pending} of {tally.total} images are pending, and none is scored as wrong. "
            f"The first failed with: {tally.first_failure}. {RESUME}"
        )


def _line(name: str, runner: Runner, model: JournalledModel) -> str:
    tally = runner.tally
    parts = [f"{tally.done}/{tally.total} done"] * bool(tally.total) + [f"{model.bought} new replies"]
    parts += [
        f"{count} {what}"
        for count, what in [(tally.unresolved, "unresolved"), (tally.pending, "pending")]
        if count
    ]
    return f"{name}: " + ", ".join(parts + [f"cost {dollars(model.dollars)}"] * (model.dollars != 0))


async def _report(name: str, runner: Runner, model: JournalledModel) -> None:
    # The pace is measured from the first new reply, since replayed ones take no time.
    start: tuple[float, int] | None = None
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_LINES if start else 1)
        tally, now = runner.tally, time.monotonic()
        if start is None and not (model.bought or model.waiting_because):
            continue
        if start is None or tally.done < start[1] or not model.bought:
            start = now, tally.done
        line = _line(name, runner, model)
        if tally.done > start[1]:
            left = tally.total - tally.done - tally.pending
            line += f", about {duration(left * (now - start[0]) / (tally.done - start[1]))} left"
        log.info("%s%s", line, f" (waiting: {model.waiting_because})" if model.waiting_because else "")


def _drain_on_signals(name: str, runner: Runner) -> None:
    first_signal: list[float] = []

    def interrupt(number: int) -> None:
        # A terminal and a scheduler may each pass on the same Ctrl-C, so only a later one means "now".
        if first_signal and number == signal.SIGINT and time.monotonic() - first_signal[0] > 1:
            os._exit(130)
        if not first_signal:
            first_signal.append(time.monotonic())
            log.info("%s: saving the replies in flight. Press Ctrl-C again to drop them.", name)
            runner.stop(Stopped("Interrupted."))

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores it
            asyncio.get_running_loop().add_signal_handler(number, interrupt, number)

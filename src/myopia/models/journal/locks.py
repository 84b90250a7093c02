"""One buyer at a time, so that two runs never pay for the same reply or share out one budget twice."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

log = logging.getLogger(__name__)


async def lock(path: Path, keep_waiting: Callable[[], bool] = lambda: True) -> ExitStack:
    """Hold the lock until the result is closed or the process dies, unless the wait is given up."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock would outlive a job that is killed on another node.
    file_lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    held, said = ExitStack(), False
    while keep_waiting():
        try:
            held.enter_context(file_lock.acquire(blocking=False))
        except Timeout:
            if not said:
                log.info("Waiting for another job, which holds %s.", path)
            said = True
            await asyncio.sleep(0.1)
            continue
        except OSError as error:
            if error.filename:
                raise  # the file could not be opened, which is no matter of locks
            log.warning("%s: this file system has no locks. Run one workflow at a time here.", path.parent)
        break
    return held

"""One buyer at a time, so that two runs never pay for the same reply or share out one budget twice."""

import asyncio
import errno
import fcntl
import itertools
import logging
from collections.abc import Callable
from pathlib import Path
from typing import IO

log = logging.getLogger(__name__)


async def lock(path: Path, keep_waiting: Callable[[], bool] = lambda: True) -> IO[bytes]:
    """Hold the lock until the returned file is closed or the process dies, unless the wait is given up."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("ab")
    for tries in itertools.count():
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                log.warning(
                    "%s: this file system has no locks. Run one workflow at a time here.", path.parent
                )
            elif keep_waiting():
                if tries == 0:
                    log.info("Waiting for another job, which holds %s.", path)
                await asyncio.sleep(0.1)
                continue
        break
    return file

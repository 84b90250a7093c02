"""One buyer at a time, so that two runs never pay for the same reply or share out one budget twice."""

import asyncio
import errno
import fcntl
import logging
from collections.abc import Callable
from pathlib import Path
from typing import IO

log = logging.getLogger(__name__)


async def lock(path: Path, keep_waiting: Callable[[], bool]) -> IO[bytes] | None:
    """Hold the lock until the returned file is closed or the process dies. None if the wait is given up."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("ab")
    while keep_waiting():
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                await asyncio.sleep(0.1)
                continue
            log.warning("%s: this file system has no locks. Run one workflow at a time here.", path.parent)
        return file
    file.close()
    return None

"""Running as a command: logging, and errors as messages."""

import gc
import logging
import os
import sys
from collections.abc import Callable

from myopia.errors import MyopiaError, log


def run_as_command(work: Callable[[], object]) -> None:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a closed terminal or a full disk must not disturb a paid run
    # These jobs work on small matrices, where threads only compete with the other jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator holds on to what it has freed, which is a fifth of a job's memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # By default the collector scans the requests in flight again and again, for 8% of the event loop's CPU.
    gc.set_threshold(20_000)
    try:
        work()
    except MyopiaError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror or error}.")
    finally:
        gc.freeze()  # collecting what pandas and its like have imported is a tenth of a short job

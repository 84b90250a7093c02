"""One workflow at a time builds a study, since Snakemake deletes a job's outputs before it runs the job."""

import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from myopia.config.schema import Config
from myopia.io.paths import BOOKKEEPING
from myopia.workflow.planning.dataset_files import drafted_files

_held: dict[str, object] = {}  # until the process ends, however often a workflow includes ours as a module


def names_to_lock(config: Config, targets: Iterable[Path]) -> list[str]:
    """The targets' studies, and the datasets whose drafts they may share with another study.

    They are sorted, so that two workflows cannot wait for each other.
    """
    studies = {
        study
        for target in list(targets) or [Path()]
        for study in config.studies.keys() & set(target.parts) or config.study
    }
    drafts = {
        dataset
        for study in map(config.studies.__getitem__, studies)
        for dataset in study.datasets
        if dataset in config.datasets and drafted_files(config.datasets[dataset], dataset, study.conditions)
    }
    return sorted([*(f"the study {name}" for name in studies), *(f"the drafts of {name}" for name in drafts)])


def wait_for_turn(names: Iterable[str]) -> None:
    """The system frees these locks when their process ends, also by a kill. Snakemake's own would stay."""
    from filelock import FileLock, Timeout

    for name in (name for name in names if name not in _held):
        path = BOOKKEEPING / "running" / f"{name.replace(' ', '-')}.lock"
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _held[name] = FileLock(path, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            # Snakemake's event loop would put off a Ctrl-C until the wait is over.
            handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
            print(f"Another workflow is building {name} here. Waiting for it to end.", file=sys.stderr)
            lock.acquire(poll_interval=0.2)
            signal.signal(signal.SIGINT, handler)
        except OSError:
            print("Warning: this file system has no locks. Run one workflow at a time here.", file=sys.stderr)

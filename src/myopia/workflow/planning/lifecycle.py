"""The start and end of a run: it waits for its turn, and says last its results or why it failed."""

import os
import signal
import sys
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from myopia.config.schema import Config
from myopia.io.paths import BOOKKEEPING
from myopia.workflow.planning.states import drafted_files

_held: dict[str, object] = {}  # until the process ends, however often a workflow includes ours as a module
ERRORS_VARIABLE = "MYOPIA_ERRORS"  # names a file, and is inherited by jobs, also on a cluster
MAX_ERRORS_SHOWN = 5


def names_to_lock(config: Config, targets: Iterable[Path]) -> list[str]:
    """The targets' studies, and the datasets whose drafts they may share with another study.

    They are sorted, so that two workflows cannot wait for each other.
    """
    names = set()
    for target in list(targets) or [Path()]:
        for name in config.studies.keys() & set(target.parts) or config.study:
            names.add(f"the study {name}")
            for dataset in config.datasets.keys() & config.studies[name].datasets:
                if drafted_files(config.datasets[dataset], dataset, config.studies[name].conditions):
                    names.add(f"the drafts of {dataset}")
    return sorted(names)


def wait_for_turn(names: Iterable[str]) -> None:
    """One workflow at a time builds a study, since Snakemake deletes a job's outputs before it runs the job.

    The system frees these locks when their process ends, also by a kill. Snakemake's own would stay.
    """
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


class Closing:
    """Made while Snakemake is in the working directory, which it has left by the end under --directory."""

    def __init__(self, notices: Sequence[str]) -> None:
        self._notices = notices
        self._folder = Path.cwd()
        self._errors = self._folder / BOOKKEEPING / f"errors-{uuid.uuid4().hex[:12]}.txt"
        os.environ[ERRORS_VARIABLE] = str(self._errors)

    def say(self, built: Sequence[Path] | None) -> None:
        """`built` is None unless all is built. An error is said again, since Snakemake buries it."""
        if self._errors.is_file():
            errors = dict.fromkeys(filter(None, self._errors.read_text("utf-8").split("\0")))
            self._errors.unlink()
            if built is None:
                print("", *list(errors)[:MAX_ERRORS_SHOWN], sep="\n", file=sys.stderr)
        if built is not None:
            results = [text for path in dict.fromkeys(built) for text in self._paragraphs_on(path)]
            print("".join(f"\n{paragraph}\n" for paragraph in [*results, *self._notices]), end="")

    def _paragraphs_on(self, built: Path) -> list[str]:
        path = Path(os.path.relpath(self._folder / built))
        if path.name == "headline.txt":
            headline = f"Study {path.parent.name}\n{path.read_text(encoding='utf-8').rstrip()}"
            return [headline, f"Tables:  {path.parent / 'tables'}\nFigures: {path.parent / 'figures'}"]
        return [f"Report: {path}"] if path.name == "report.html" else []


def leave_last_words(error: Exception) -> None:
    with suppress(KeyError, OSError), Path(os.environ[ERRORS_VARIABLE]).open("a", encoding="utf-8") as file:
        file.write(f"Error: {error}\0")

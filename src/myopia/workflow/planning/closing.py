"""What a workflow run says last: its results, or why it failed."""

import os
import sys
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from myopia.io.paths import BOOKKEEPING

ERRORS_VARIABLE = "MYOPIA_ERRORS"  # names a file, and is inherited by jobs, also on a cluster
MAX_ERRORS_SHOWN = 5


class Closing:
    """Made while Snakemake is in the working directory, which it has left by the end under --directory."""

    def __init__(self, notices: Sequence[str]) -> None:
        self._notices = notices
        self._folder = Path.cwd()
        self._errors = self._folder / BOOKKEEPING / f"errors-{uuid.uuid4().hex[:12]}.txt"

    def listen_for_errors(self) -> None:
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

"""The one rule for a file that a user asks for: what was there before is kept beside it, never lost."""

import filecmp
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from myopia.errors import MyopiaError, log
from myopia.io.files import replacing


@contextmanager
def output(path: Path, companion: Callable[[Path], Path] | None = None) -> Iterator[Path]:
    """Yield a temporary path, with the same suffix, that becomes `path` if the block succeeds.

    `companion` names a file that belongs with another, and is kept with it.
    """
    check_is_no_folder(path)
    with replacing(path) as draft:
        try:
            yield draft
        except MyopiaError as error:
            raise MyopiaError(str(error).replace(str(draft), str(path))) from None
        except OSError as error:
            if error.filename == str(draft):
                error.filename = str(path)
            raise
        if path.is_file() and path.stat().st_size and not filecmp.cmp(path, draft, shallow=False):
            say_kept(path, earlier := set_aside(path))
            if companion and companion(path).is_file():
                if companion(earlier).exists():
                    set_aside(companion(earlier))
                companion(path).rename(companion(earlier))


def write_output(path: Path, text: str) -> None:
    with output(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def check_is_no_folder(path: Path) -> None:
    if path.is_dir():
        raise MyopiaError(f"{path} is a folder. Name a file.")


def set_aside(path: Path) -> Path:
    """Rename `key.yaml` to `key.old-1.yaml`, or to the next number that is free."""
    names = (path.with_stem(f"{path.stem}.old-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def say_kept(path: Path, earlier: Path) -> None:
    log.warning("%s held something else, which is kept as %s.", path, earlier)

"""Finding and reading image files on disk. Imports nothing heavy, since the Snakefile uses it."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.files import MEGABYTE

MOST_MEGABYTES = 200
# HEIC cannot be decoded. It is listed so that such photos are reported, and not left out in silence.
IMAGE_SUFFIXES = tuple(
    f".{suffix}"
    for suffix in "avif bmp gif heic heif jfif jp2 jpe jpeg jpg mpo pbm pgm png pnm ppm tif tiff webp".split()  # noqa: SIM905
)
_SYSTEM_FOLDERS = ("__MACOSX", "@eaDir", "$RECYCLE.BIN")


def read_image_file(path: str | Path) -> bytes:
    file = Path(path)
    try:
        if file.stat().st_size > MOST_MEGABYTES * MEGABYTE:
            raise MyopiaError(f"{path}: larger than the limit of {MOST_MEGABYTES} MB. Shrink it.")
        return file.read_bytes()
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror}).") from error


def images_under(folder: str | Path, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    """The relative path of each image at any depth, in no order. Links are followed, but not in a circle."""
    real = Path(folder).resolve()
    if real in above:
        return
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise MyopiaError(f"{folder}: cannot be read ({error.strerror}).") from error
    for entry in entries:
        if entry.name.startswith(".") or entry.name in _SYSTEM_FOLDERS:
            continue
        if os.path.isdir(entry):  # noqa: PTH112 (unlike the entry's own method, it survives a circular link)
            yield from (f"{entry.name}/{path}" for path in images_under(entry.path, above | {real}))
        elif entry.name.lower().endswith(IMAGE_SUFFIXES):
            yield entry.name


class FileFinder:
    """Finds a typed path as Windows and macOS do, where letter case and the form of accents do not count."""

    def __init__(self, base: Path) -> None:
        self.base = base
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, typed: str) -> str | None:
        # Strings, since pathlib would take most of the time needed to load 50,000 rows.
        exact = os.path.join(self.base, typed)  # noqa: PTH118
        if os.path.isfile(exact):  # noqa: PTH113
            return exact
        path = Path(typed.replace("\\", "/"))
        place = self.base / path.anchor
        for step in path.parts[bool(path.anchor) :]:
            names = self._listing(str(place)).get(_loosely(step), [])
            place /= names[0] if len(names) == 1 else step
        return str(place) if os.path.isfile(place) else None  # noqa: PTH113

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                for entry in Path(folder).iterdir():
                    listing.setdefault(_loosely(entry.name), []).append(entry.name)
            except (OSError, ValueError):
                pass  # then nothing is found in it
        return self._listings[folder]


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()

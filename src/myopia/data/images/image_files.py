"""Finding and reading image files on disk. Imports nothing heavy, since the Snakefile uses it."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from myopia.errors import MyopiaError, shorten
from myopia.io.files import as_text, read_bytes

MAX_MEGABYTES = 200
IMAGE_SUFFIXES = tuple(
    f".{suffix}"
    for suffix in "avif bmp gif heic heif jfif jp2 jpe jpeg jpg mpo pbm pgm png pnm ppm tif tiff webp".split()  # noqa: SIM905
)
_RAW_NAME = re.compile(
    r".*\.(3fr|arw|cr[23w]|dcr|dng|erf|gpr|iiq|kdc|m[er]f|mos|mrw|nef|nrw|orf|pef|ra[fw]|rw[2l]|sr[2fw]|x3f)",
    re.IGNORECASE | re.DOTALL,
)
_SYSTEM_NAMES = ("__MACOSX", "@eaDir", "$RECYCLE.BIN", "Thumbs.db", "desktop.ini")
_FOREIGN_ROOT = re.compile(r"/|~/|[A-Za-z]:/")
_LABEL_STUDIOS = re.compile(r"/data/(?:local-files/\?d=|(?=upload/))(.+)")  # its paths are URLs
_UPLOAD_HASH = re.compile(r"^[0-9a-f]{8}-")  # which it puts before the name of each upload
_LONGEST_PATH = 4096


def read_image_file(path: str | Path) -> bytes:
    if is_raw_name(str(path)):  # many are TIFFs, of which a decoder would give the thumbnail
        raise MyopiaError(f"{as_text(path)}: a camera RAW file cannot be read. Export it as JPEG.")
    if Path(path).is_fifo():
        raise MyopiaError(f"{as_text(path)}: a pipe, and not a file.")
    return read_bytes(Path(path), MAX_MEGABYTES)


def is_raw_name(name: str) -> bool:
    return _RAW_NAME.fullmatch(name) is not None


def is_image_name(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def paths_under(folder: str | Path, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    """The relative path of each file and folder at any depth, in no order. A folder's ends in a slash.

    Links are followed, but not in a circle.
    """
    real = Path(folder).resolve()
    if real in above:
        return
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise MyopiaError(f"{as_text(folder)}: cannot be read ({error.strerror}).") from error
    for entry in entries:
        if entry.name.startswith(".") or entry.name in _SYSTEM_NAMES:
            continue
        # A broken link to an image is reported when it is read. One to a class would vanish, and shift ids.
        if entry.is_symlink() and not Path(entry).exists():
            if not is_image_name(entry.name):
                raise MyopiaError(f"{as_text(entry.path)}: a broken link. Restore its target, or remove it.")
            yield entry.name
        elif entry.is_dir():
            yield f"{entry.name}/"
            yield from (f"{entry.name}/{path}" for path in paths_under(entry.path, above | {real}))
        else:
            yield entry.name


class FileFinder:
    """Finds the image that a sheet names.

    As on Windows and macOS, letter case and the form of accents do not count. The suffix may be left out.
    """

    def __init__(self, base: Path, is_declared: bool = False) -> None:
        """`is_declared` if the user named `base` as the folder of these images."""
        self.base = base
        self.moved_from: str | None = None  # what `base` was called where the sheet was written
        self._is_declared = is_declared
        self._base_steps = [_loosely(step) for step in base.resolve().parts]
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, typed: str) -> str | None:
        # Strings, since pathlib would take most of the time needed to load 50,000 rows.
        exact = os.path.join(self.base, typed)  # noqa: PTH118
        if os.path.isfile(exact):  # noqa: PTH113
            return exact
        path = typed.replace("\\", "/")
        return self._follow("/" if path.startswith("/") else str(self.base), _steps(path))

    def find_moved(self, typed: str) -> str | None:
        """The file at the end of a path that was written from above `base`, or on another machine.

        Cameras give many photos one name. So another machine's path is followed only if the user named
        `base`, a folder's name agrees too, and the sheet's other such paths start alike.
        """
        path = typed.replace("\\", "/")
        if served := _LABEL_STUDIOS.fullmatch(path):
            return self._find_served(_steps(unquote(served[1])))
        steps, is_foreign = _steps(path), _FOREIGN_ROOT.match(path)
        for start in range(1, len(steps)):
            above, end = list(map(_loosely, steps[:start])), steps[start:]
            if not is_foreign and above == self._base_steps[-start:]:
                return self._follow(str(self.base), end)
            root = path[: path.rfind("/".join(end))]
            agrees = above[-1] == self._base_steps[-1] or (is_foreign and len(end) > 1)
            may_be_moved = self._is_declared and agrees and self.moved_from in (None, root)
            if may_be_moved and (file := self._follow(str(self.base), end)):
                self.moved_from = root
                return file
        return None

    def _find_served(self, steps: list[str]) -> str | None:
        """Label Studio's path in `base`. If the user named that, any end of the path will do."""
        ends = [steps[start:] for start in range(len(steps))]
        ends = [*ends, [_UPLOAD_HASH.sub("", "".join(steps[-1:]))]] if self._is_declared else ends[:1]
        return next(filter(None, (self._follow(str(self.base), end) for end in ends)), None)

    def why_not_found(self, typed: str) -> str:
        steps = _steps(typed.replace("\\", "/"))
        if len(alike := self._names(str(self.base.joinpath(*steps[:-1])), steps[-1] if steps else "")) > 1:
            return f'"{shorten(typed)}" could be {" or ".join(sorted(alike))}. Give the whole name.'
        place = "the current folder" if self.base == Path() else self.base
        return f'"{shorten(typed)}" is not a file in {place}.'

    def _follow(self, place: str, steps: Sequence[str]) -> str | None:
        for number, step in enumerate(steps, start=1):
            is_last = number == len(steps)
            names = self._names(place, step) if is_last else self._listing(place).get(_loosely(step), [])
            place = os.path.join(place, names[0] if len(names) == 1 else step)  # noqa: PTH118
        return place if os.path.isfile(place) else None  # noqa: PTH113

    def _names(self, folder: str, typed: str) -> list[str]:
        """The images of this name, with or without their suffix, or else whatever has the name."""
        listing, name = self._listing(folder), _loosely(typed)
        images = [found for suffix in IMAGE_SUFFIXES for found in listing.get(name + suffix, ())]
        names = images if images and not is_image_name(name) else listing.get(name, images)
        return [found for found in names if typed in (found, found.rpartition(".")[0])] or names

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError, ValueError):  # then nothing is found in it
                for entry in os.scandir(folder):
                    listing.setdefault(_loosely(entry.name), []).append(entry.name)
        return self._listings[folder]


def _steps(path: str) -> list[str]:
    return [step for step in path[-_LONGEST_PATH:].split("/") if step not in ("", ".")]


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()

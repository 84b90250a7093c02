"""Images to classify, which have no labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from myopia.config.schema import DatasetConfig
from myopia.data.dataset import Example
from myopia.data.images.image_files import (
    FileFinder,
    is_image_name,
    is_raw_name,
    paths_under,
    read_image_file,
)
from myopia.data.readers.folders import other_files
from myopia.data.readers.label_sheets import find_columns, read_image_sheet
from myopia.data.readers.tables import PARQUET_SUFFIXES, SHEET_SUFFIXES
from myopia.data.sheets import Sheet
from myopia.errors import MyopiaError, log
from myopia.io.files import as_text

NO_LABEL = -1


@dataclass
class Unlabelled:
    """A bad file is an example too, whose `read` raises an error that says why.

    An id is the path as found. Each row of a sheet is an example, so a repeat has its row added to its id.
    """

    examples: list[Example] = field(default_factory=list)
    columns: dict[str, dict[str, str]] = field(default_factory=dict)  # by id: its row's cells

    def add(self, example: Example, columns: dict[str, str]) -> None:
        self.examples.append(example)
        self.columns[example.id] = columns


def read_unlabelled(paths: Sequence[Path], encoding: str | None = None) -> Unlabelled:
    """The images in folders, image files and sheets, in the order given."""
    if not paths:
        raise MyopiaError("No image was given. Name a folder, an image file or a sheet.")
    found = Unlabelled()
    for path in dict.fromkeys(paths):
        if path.is_file() and path.suffix.lower() in SHEET_SUFFIXES:
            _add_sheet(found, path, encoding)
            continue
        for file in _files_at(path):
            if (name := as_text(file)) not in found.columns:
                found.add(Example(name, NO_LABEL, partial(read_image_file, file), file=file), {})
    return found


def _files_at(path: Path) -> list[str]:
    if path.is_file():
        return [str(path)]
    if not path.is_dir():
        raise MyopiaError(f"{as_text(path)}: no such file or folder. Check the path.")
    inside = sorted(paths_under(path))
    files = [str(path / name) for name in inside if is_image_name(name) or is_raw_name(name)]
    if not files:
        raise MyopiaError(f"{as_text(path)}: holds no image. Save them as JPEG or PNG.")
    if others := other_files(inside):
        log.warning("Warning: %s", as_text(f"Files in {path} with no image's suffix are left out: {others}."))
    return files


def _add_sheet(found: Unlabelled, path: Path, encoding: str | None) -> None:
    if path.suffix.lower() in PARQUET_SUFFIXES:
        raise MyopiaError(f"{path}: Parquet is not taken here. Give image files, or a CSV of their paths.")
    finder = FileFinder(path.parent)
    options = DatasetConfig(encoding=encoding)
    sheet = read_image_sheet(path, options, finder)
    if not sheet.rows:
        raise MyopiaError(f"{path}: lists no image. Add some rows.")
    headers = dict(_headers(sheet))
    paths = sheet.column(find_columns(sheet, options, finder)["image"])
    for (number, cells), typed in zip(sheet.rows, paths, strict=True):
        file, where = finder.find(typed) or finder.find_moved(typed), as_text(f"{path}, row {number}")
        read = partial(read_image_file, file) if file else partial(_fail, where, typed, finder)
        name = as_text(file or typed or where)
        example = Example(f"{name} ({where})" if name in found.columns else name, NO_LABEL, read, file=file)
        found.add(example, {header: cells[at] for header, at in headers.items()})


def _headers(sheet: Sheet) -> Iterator[tuple[str, int]]:
    """A column whose header is empty or repeated is told apart by its number."""
    for at, header in enumerate(sheet.header):
        if header or any(sheet.column(at)):
            is_clear = header and header not in sheet.header[:at]
            yield (header if is_clear else f"{header} (column {at + 1})".lstrip()), at


def _fail(where: str, typed: str, finder: FileFinder) -> bytes:
    if "://" in typed:
        raise MyopiaError(f"{where}: holds a URL. Download the image, and give its path.")
    fault = finder.why_not_found(typed) if typed else "names no image."
    raise MyopiaError(as_text(f"{where}: {fault} Give its path from the sheet's folder."))

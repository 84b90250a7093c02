"""Images to classify, which have no labels."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from myopia.datasets.dataset import Example
from myopia.datasets.image_files import IMAGE_SUFFIXES, FileFinder, images_under, read_image_file
from myopia.datasets.label_sheets import read_image_column
from myopia.datasets.locating import PARQUET_SUFFIXES, SHEET_SUFFIXES
from myopia.datasets.options import Options
from myopia.errors import MyopiaError, Problem, raise_problems

NO_LABEL = -1


def unlabelled_examples(paths: Sequence[Path]) -> list[Example]:
    """The images in folders, image files and sheets, in the order given. The id is the path as found."""
    files = dict.fromkeys(file for path in paths for file in _images_at(path))
    if not files:
        raise MyopiaError("No image was given. Name a folder, an image file or a sheet.")
    return [Example(file, NO_LABEL, partial(read_image_file, file)) for file in files]


def _images_at(path: Path) -> list[str]:
    if path.is_dir():
        files = [str(path / inside) for inside in sorted(images_under(path))]
    elif not path.is_file():
        raise MyopiaError(f"{path}: no such file or folder. Check the path.")
    elif path.suffix.lower() in PARQUET_SUFFIXES:
        raise MyopiaError(
            f"{path}: a Parquet file is not taken here. Give image files, or a CSV of their paths."
        )
    elif path.suffix.lower() in SHEET_SUFFIXES:
        files = list(_listed_in(path))
    else:
        files = [str(path)]
    if not files:
        raise MyopiaError(f"{path}: holds no image. Images end in one of {' '.join(IMAGE_SUFFIXES)}.")
    return files


def _listed_in(sheet: Path) -> Iterator[str]:
    problems: list[str] = []
    finder = FileFinder(sheet.parent)
    for number, row in read_image_column(sheet, Options(), problems):
        typed, where = row["image"], f"row {number}"
        if "://" in typed:
            problems.append(Problem(where, "holds a URL. Download the image, and give its path."))
        elif file := finder.find(typed) or finder.find_moved(typed):
            yield file
        else:
            problems.append(Problem(where, f"{finder.why_not_found(typed)} Correct it.", kind="missing"))
    raise_problems(str(sheet), problems)

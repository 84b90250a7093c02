"""What a dataset's `images` and `labels` point at, and the labels files that a folder brings with it."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from myopia.datasets.class_lookup import fold
from myopia.datasets.grids import JSON_SUFFIXES, WORKBOOK_SUFFIXES
from myopia.datasets.image_files import is_image_name, paths_under
from myopia.datasets.label_sheets import CUB_LABELS, companions
from myopia.datasets.options import Options
from myopia.datasets.splits import split_kind
from myopia.errors import MyopiaError, listed
from myopia.fetching.locations import check_base, is_hub

PARQUET_SUFFIXES = (".parquet", ".pq")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES, *PARQUET_SUFFIXES)
_METADATA_NAMES = ("metadata.csv", "metadata.jsonl", "metadata.parquet", "_classes.csv")  # Hub's, Roboflow's


@dataclass(frozen=True)
class Table:
    location: str  # a file, or a Hub dataset
    base: Path  # where its paths start


@dataclass
class Folder:
    """Paths are relative to `root`, which is the split's own folder if there is one."""

    root: Path
    images: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # files, and folders with a slash at the end
    metadata: list[Table] = field(default_factory=list)
    split_is_chosen: bool = True  # if not, only a column of the metadata can choose it

    def parquet_files(self) -> list[str]:
        """Those of a Hub dataset that was downloaded whole."""
        return (
            [] if self.images else [path for path in self.others if path.lower().endswith(PARQUET_SUFFIXES)]
        )


def locate(options: Options) -> Table | Folder:
    images, labels = options.images, options.labels
    for key, location in (("images", images), ("labels", labels)):
        if location and "://" in location and not is_hub(location):
            check_base(location, key)
            raise MyopiaError(f"{key}: {location} is a URL. Download it, or list URLs in a labels file.")
    if labels:
        if images and not Path(images).is_dir():
            raise MyopiaError(f"{images}: not a folder. Beside `labels`, `images` is where its paths start.")
        return _table(labels, Path(images) if images else Path(labels).parent)
    if not images:
        raise MyopiaError("A dataset needs `images` (a folder, Parquet file or Hub dataset) or `labels`.")
    if Path(images).is_dir():
        return _folder(Path(images), options.split)
    if is_hub(images) or images.lower().endswith(SHEET_SUFFIXES):
        return _table(images, Path(images).parent)
    if Path(images).is_file():
        raise MyopiaError(f"{images}: not a folder or a sheet. If it is an archive, unpack it.")
    raise MyopiaError(f"{images}: no such folder. Give a folder of class folders, or a Parquet file.")


def _table(location: str, base: Path) -> Table:
    is_cubs_top = companions(Path(location)) and (base / "images").is_dir()
    return Table(location, base / "images" if is_cubs_top else base)


def _folder(top: Path, split: str | None) -> Folder:
    has_own_folder = bool(split) and (top / str(split)).is_dir()
    folder = Folder(top / str(split) if has_own_folder else top)
    paths = sorted(paths_under(folder.root))
    if split and not has_own_folder:
        names = _split_folders({step for path in paths for step in path.split("/")[:-1]}, split)
        folder.split_is_chosen = bool(names)
        if names and any(map(is_image_name, paths)):
            paths = [path for path in paths if "/" not in path or not names.isdisjoint(path.split("/")[:-1])]
            paths = [path for path in paths if "/" in path or not is_image_name(path)]
    for path in paths:
        (folder.images if is_image_name(path) else folder.others).append(path)
    files = [folder.root / path for path in folder.others if _is_metadata(folder.root, path)]
    if has_own_folder and not files:
        files = [top / name for name in _METADATA_NAMES if (top / name).is_file()]
    # Of several in one folder, the first: the Hub offers the same rows in more than one format.
    by_folder = {file.parent: file for file in reversed(files)}
    folder.metadata = [_table(str(file), file.parent) for file in sorted(by_folder.values())]
    return folder


def _is_metadata(root: Path, path: str) -> bool:
    name = posixpath.basename(path)
    return name.lower() in _METADATA_NAMES or (name == CUB_LABELS and bool(companions(root / path)))


def _split_folders(names: Collection[str], split: str) -> set[str]:
    """The folders of this name in any letter case, or else the one of its kind: `seg_test` for `test`."""
    if same := {name for name in names if fold(name) == fold(split)}:
        return same
    alike = {name for name in names if split_kind(name) == fold(split)}
    return alike if len(alike) == 1 else set()


def no_such_split(folder: Folder, split: str | None) -> MyopiaError:
    top = sorted({path.partition("/")[0] for path in folder.images if "/" in path})
    choices = f"Its folders are: {listed(top)}." if top else "Leave `split` out."
    return MyopiaError(f'{folder.root}: has no split "{split}". {choices}')

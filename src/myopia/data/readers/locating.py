"""What a dataset's `images` and `labels` point at, and the labels files that a folder brings with it."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from myopia.data.class_lookup import fold
from myopia.data.images.image_files import is_image_name, is_raw_name, paths_under
from myopia.data.options import Options
from myopia.data.readers.label_sheets import CUB_LABELS, companions
from myopia.data.sheets.grids import JSON_SUFFIXES, WORKBOOK_SUFFIXES
from myopia.data.splits import folder_of, folders_in_split, split_kind
from myopia.errors import MyopiaError, listed
from myopia.io.locations import check_base, is_hub

PARQUET_SUFFIXES = (".parquet", ".pq")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES, *PARQUET_SUFFIXES)
_NEVER_IMAGES = (*SHEET_SUFFIXES, ".md", ".xml", ".yaml", ".yml", ".py", ".ipynb", ".mat", ".aae", ".xmp")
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
    _refuse_url("images", images or "")
    _refuse_url("labels", labels or "")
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
    raise MyopiaError(f"{images}: no such folder or sheet. Check the path, and unpack any archive.")


def _refuse_url(key: str, location: str) -> None:
    if "://" in location and not is_hub(location):
        check_base(location, key)
        raise MyopiaError(f"{key}: {location} is a URL. Download it, or list URLs in a labels file.")


def _table(location: str, base: Path) -> Table:
    is_cubs_top = companions(Path(location)) and (base / "images").is_dir()
    return Table(location, base / "images" if is_cubs_top else base)


def _folder(top: Path, split: str | None) -> Folder:
    has_own_folder = bool(split) and (top / str(split)).is_dir()
    folder = Folder(top / str(split) if has_own_folder else top)
    paths = sorted(paths_under(folder.root))
    if split and not has_own_folder:
        folders = set(map(folder_of, paths))
        chosen = folders_in_split(folders, _split_folders(set().union(*folders), split))
        folder.split_is_chosen = bool(chosen)
        if chosen and any(map(is_image_name, paths)):  # sheets at the top serve every split
            paths = [p for p in paths if (folder_of(p) in chosen if "/" in p else not is_image_name(p))]
    for path in paths:
        (folder.images if is_image_name(path) else folder.others).append(path)
    folder.metadata = _metadata(folder, top)
    return folder


def _metadata(folder: Folder, top: Path) -> list[Table]:
    files = [folder.root / path for path in folder.others if _is_metadata(folder.root, path)]
    files = files or [top / name for name in _METADATA_NAMES if (top / name).is_file()]
    # Of several in one folder, the first: the Hub offers the same rows in more than one format.
    by_folder = {file.parent: file for file in reversed(files)}
    return [_table(str(file), file.parent) for file in sorted(by_folder.values())]


def _is_metadata(root: Path, path: str) -> bool:
    name = posixpath.basename(path)
    return name.lower() in _METADATA_NAMES or (name == CUB_LABELS and bool(companions(root / path)))


def _split_folders(names: Collection[str], split: str) -> set[str]:
    """The folders of this name in any letter case, or else the one of its kind: `seg_test` for `test`."""
    if same := {name for name in names if fold(name) == fold(split)}:
        return same
    alike = {name for name in names if split_kind(name) == fold(split)}
    return alike if len(alike) == 1 else set()


def other_files(paths: Iterable[str]) -> str:
    """The suffixes, with their counts, of files that may have been meant as images, such as videos."""
    suffixes = Counter(
        posixpath.splitext(path)[1].lower() or "no suffix"
        for path in paths
        if not (path.lower().endswith(("/", *_NEVER_IMAGES)) or is_image_name(path) or is_raw_name(path))
    )
    return listed([f"{suffix} ({count:,})" for suffix, count in suffixes.most_common()])

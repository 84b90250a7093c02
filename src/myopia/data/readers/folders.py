"""What a user's folder lists: by the metadata files in it, or else by its class folders."""

import os
import posixpath
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from myopia.data.class_lookup import fold
from myopia.data.images.image_files import is_image_name, is_raw_name, paths_under
from myopia.data.options import Options
from myopia.data.readers.annotation_files import is_cubs
from myopia.data.readers.class_files import read_class_table
from myopia.data.readers.class_folders import ClassLevel, class_level, is_a_batch, list_class_folders
from myopia.data.readers.class_lists import Labels
from myopia.data.readers.label_sheets import names_from_folders
from myopia.data.readers.listings import Listing, image_id, joined
from myopia.data.readers.sheet_columns import NoLabelColumn
from myopia.data.readers.tables import SHEET_SUFFIXES, list_table, path_id
from myopia.data.splits import folder_of, folders_in_split, names_at, refuse_splits, split_kind
from myopia.errors import MyopiaError, listed

_METADATA_NAMES = ("metadata.csv", "metadata.jsonl", "metadata.parquet", "_classes.csv")  # Hub's, Roboflow's
_NEVER_IMAGES = (*SHEET_SUFFIXES, ".md", ".xml", ".yaml", ".yml", ".py", ".ipynb", ".mat", ".aae", ".xmp")
_NEVER_LABELS = ("readme", "license", "licence", "copyright", "requirements", "citation", "class", "words")


class Folder:
    """The files of one split. Paths are relative to `root`, which is the split's own folder if it has one."""

    def __init__(self, top: Path, split: str | None) -> None:
        self.top = top
        self.root = top / split if split and (top / split).is_dir() else top
        self.split_is_chosen = True  # if not, only a column of the metadata can choose it
        paths = sorted(paths_under(self.root))
        if split and self.root == top:
            folders = set(map(folder_of, paths))
            chosen = folders_in_split(folders, _split_folders(set().union(*folders), split))
            self.split_is_chosen = bool(chosen)
            if chosen and any(map(is_image_name, paths)):  # sheets at the top serve every split
                paths = [p for p in paths if (folder_of(p) in chosen if "/" in p else not is_image_name(p))]
        self.images = list(filter(is_image_name, paths))
        self.others = sorted(set(paths).difference(self.images))  # files, and folders with a slash at the end
        counts = Counter(path.rpartition("/")[0] for path in self.images)
        self.subfolders = Counter({tuple(name.split("/")): count for name, count in counts.items() if name})

    def metadata(self) -> list[Path]:
        """Of several in one folder, the first: the Hub offers the same rows in more than one format."""
        files = (self.root / path for path in self.others)
        found = [file for file in files if file.name.lower() in _METADATA_NAMES or is_cubs(file)]
        found = found or [self.top / name for name in _METADATA_NAMES if (self.top / name).is_file()]
        return sorted({file.parent: file for file in reversed(found)}.values())


def _split_folders(names: Collection[str], split: str) -> set[str]:
    """The folders of this name in any letter case, or else the one of its kind: `seg_test` for `test`."""
    alike = {name for name in names if split_kind(name) == fold(split)}
    return {name for name in names if fold(name) == fold(split)} or (alike if len(alike) == 1 else set())


def list_folder(folder: Folder, options: Options, unpack_under: Path | None) -> Listing:
    metadata = [] if options.class_level else folder.metadata()
    if not metadata:
        return _by_class_folders(folder, options)
    if options.split is None:
        refuse_splits(folder.root, folder.subfolders)
    has_folders = len(folder.subfolders) > 1
    remedy = f"To take the folders for classes, and not {metadata[0]}, set `class_level: 1`." * has_folders
    try:
        listing = _by_metadata(folder, metadata, options, unpack_under)
    except MyopiaError as error:
        if not (isinstance(error, NoLabelColumn) and has_folders):
            raise MyopiaError(f"{error} {remedy}".strip()) from None
        listing = _by_class_folders(folder, options)  # the Hub's metadata may hold only captions
        listing.warnings.insert(0, f"{error} Until then, the classes are the folders.")
    if remedy and (listing.problems or any(entry.problem for entry in listing.entries)):
        listing.problems.append(remedy)
    listing.files += map(str, metadata)
    return listing


def _by_metadata(folder: Folder, files: list[Path], options: Options, unpack_under: Path | None) -> Listing:
    """Ids are paths, in order, as they are for class folders."""
    of_sheets = replace(options, split=None) if folder.split_is_chosen else options
    parts = [list_table(file, file.parent, of_sheets, unpack_under) for file in files]
    whole = joined(parts, by_name=any(part.names != parts[0].names for part in parts))
    images, sources = set(map(image_id, folder.images)), listed(list(map(str, files)), 3)
    for entry in whole.entries:
        if entry.file:
            entry.id = entry.path = path_id(entry.file, folder.root)
    whole.entries.sort(key=attrgetter("id"))
    if folder.split_is_chosen:
        if options.split is not None:  # the sheets may cover the other splits too
            whole.entries, whole.warnings = [e for e in whole.entries if not e.file or e.id in images], []
        whole.note_left_out(sorted(images - {e.id for e in whole.entries}), f"Images not in {sources}")
    whole.warnings.append(f"The labels are those in {sources}.")
    if not (whole.names or options.classes) and len(whole.entries) == len(images):
        # Where the metadata has a bare number for each class folder, the folders' names say more.
        whole.spell_out(names_from_folders((entry.id, entry.label) for entry in whole.entries))
    return whole


def _by_class_folders(folder: Folder, options: Options) -> Listing:
    root, subfolders = folder.root, folder.subfolders
    if not folder.split_is_chosen:
        remedy = f"Its folders are: {listed(sorted(names_at(subfolders, 0)))}." if subfolders else ""
        raise MyopiaError(f'{root}: has no split "{options.split}". {remedy or "Leave `split` out."}')
    try_labels, names = _how_to_use_sheets(folder, options), _given_names(options)
    try:
        level = ClassLevel(options.class_level - 1) if options.class_level else None
        level = level or class_level(root, subfolders, names)
    except MyopiaError as error:
        raise MyopiaError(f"{error} {try_labels}".strip()) from None
    listing = list_class_folders(root, folder.images, subfolders, level)
    classes = sorted(names_at(subfolders, level.depth))
    if not listing.entries:
        remedy = try_labels or "Put each class in a folder of its own, as JPEG or PNG, or set `labels`."
        raise MyopiaError(f"{root}: has no class folder with images in it. {remedy}")
    if try_labels and not (options.class_level or names):
        if all(map(is_a_batch, classes)):
            raise MyopiaError(
                f"{root}: its folders ({listed(classes, 3)}) may not be classes. {try_labels} "
                f"If they are, set `class_level: {level.depth + 1}`."
            )
        listing.warnings.append(f"The classes are the folders. {try_labels}")
    listing.warnings += _passed_over(folder, level.depth)
    return listing


def _given_names(options: Options) -> list[str]:
    """They tell which folders are classes. The file is read in earnest once the labels are known."""
    with suppress(MyopiaError):
        if options.classes is not None:
            table = read_class_table(options.classes, Labels(), options.encoding)
            return [*table.names.values(), *table.codes]
    return []


def _how_to_use_sheets(folder: Folder, options: Options) -> str:
    """Those at the folder's top, or beside one that holds loose images."""
    paths = [folder.root / path for path in folder.others if "/" not in path]
    if folder.images and not folder.subfolders:
        with suppress(OSError):
            paths += sorted(Path(os.path.normpath(folder.root / "..")).iterdir())
    named = (file for file in (options.classes, options.descriptions) if isinstance(file, str))
    in_use = {Path(file).resolve() for file in named}
    sheets = [p for p in paths if p.suffix.lower() in SHEET_SUFFIXES and p.resolve() not in in_use]
    settings = [f"`labels: {path}`" for path in sheets if not path.name.lower().startswith(_NEVER_LABELS)]
    return f"If a sheet has the labels, set {' or '.join(settings[:3])}." if settings else ""


def _passed_over(folder: Folder, depth: int) -> Iterable[str]:
    used = {steps[: depth + 1] for steps in folder.subfolders if len(steps) > depth}
    parents = {steps[:-1] for steps in used}
    folders = (folder_of(path) for path in folder.others if path.endswith("/"))
    if empty := ["/".join(each) for each in folders if each[:-1] in parents and each not in used]:
        yield f"These folders hold no image, and so are not classes: {listed(empty)}."
    if others := other_files(path for path in folder.others if folder_of(path)[: depth + 1] in used):
        yield f"Files in class folders that have no image's suffix are left out: {others}."
    if raw := list(filter(is_raw_name, folder.others)):
        yield f"Camera RAW files are left out: {listed(raw, 3)}. Export them as JPEG."


def other_files(paths: Iterable[str]) -> str:
    """The suffixes, with their counts, of files that may have been meant as images, such as videos."""
    suffixes = Counter(
        posixpath.splitext(path)[1].lower() or "no suffix"
        for path in paths
        if not (path.lower().endswith(("/", *_NEVER_IMAGES)) or is_image_name(path) or is_raw_name(path))
    )
    return listed([f"{suffix} ({count:,})" for suffix, count in suffixes.most_common()])

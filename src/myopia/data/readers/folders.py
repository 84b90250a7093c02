"""What a user's folder lists: by the metadata files in it, or else by its class folders."""

import posixpath
import re
from calendar import month_abbr, month_name
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from myopia.config.schema import DatasetConfig
from myopia.data import splits
from myopia.data.class_lookup import fold, tidy
from myopia.data.images.image_files import is_image_name, is_raw_name, paths_under
from myopia.data.readers.annotation_files import is_cubs
from myopia.data.readers.class_files import Labels, read_lookup
from myopia.data.readers.label_sheets import NoLabelColumn, names_from_folders
from myopia.data.readers.listings import Entry, Listing, image_id, joined
from myopia.data.readers.tables import SHEET_SUFFIXES, list_table, path_id
from myopia.data.splits import Steps, folder_of, names_at, split_kind
from myopia.errors import MyopiaError, listed
from myopia.io.files import as_text

_METADATA_NAMES = ("metadata.csv", "metadata.jsonl", "metadata.parquet", "_classes.csv")  # Hub's, Roboflow's
_NEVER_IMAGES = (*SHEET_SUFFIXES, ".md", ".xml", ".yaml", ".yml", ".py", ".ipynb", ".mat", ".aae", ".xmp")
_NEVER_LABELS = ("readme", "license", "licence", "copyright", "requirements", "citation", "class", "words")

Folders = Counter[Steps]  # how many images lie directly in each
_MONTHS = "|".join([*month_name[1:], *month_abbr[1:]])
_DATE = re.compile(rf"(19|20)\d\d([-_. /]({_MONTHS})|([-_. /]?\d\d){{0,2}})", re.IGNORECASE)
_BATCH = re.compile(
    r"images?|imgs?|photos?|data|(batch|burst|cam|camera|clip|day|fold|part|run|seq|sequence|session|set|site"
    r"|trip|video|week|patient|subject|plot)[-_ ]?\d+"
    r"|[1-9]\d\d(?-i:[A-Z_][A-Z0-9_]{4})",  # as cameras name their folders: 100CANON
    re.IGNORECASE,
)
_UNDER_ITS_INITIAL = re.compile(r"([^\W\d])/\1(?![\W_]*(\d|train|test|val|$))")  # b/beach, but not A/A_1


class Folder:
    """The files of one split. Paths are relative to `root`, which is the split's own folder if it has one."""

    def __init__(self, top: Path, split: str | None) -> None:
        self.top = top
        self.root = top / split if split and (top / split).is_dir() else top
        self.split_is_chosen = True  # if not, only a column of the metadata can choose it
        paths = sorted(paths_under(self.root))
        if split and self.root == top:
            chosen = _folders_of_split(set(map(folder_of, paths)), split)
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


def _folders_of_split(folders: set[Steps], split: str) -> set[Steps]:
    """It has this name in any letter case, or else is the only one of its kind: `seg_test` for `test`."""
    names = set().union(*folders)
    same = {name for name in names if fold(name) == fold(split)}
    alike = {name for name in names if split_kind(name) == fold(split)}
    return splits.folders_in_split(folders, same or (alike if len(alike) == 1 else set()))


def list_folder(folder: Folder, options: DatasetConfig, unpack_under: Path | None) -> Listing:
    metadata = [] if options.class_level else folder.metadata()
    if not metadata:
        return _by_class_folders(folder, options)
    if options.split is None:
        splits.refuse_splits(folder.root, folder.subfolders)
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


def _by_metadata(
    folder: Folder, files: list[Path], options: DatasetConfig, unpack_under: Path | None
) -> Listing:
    """Ids are paths, in order, as they are for class folders."""
    of_sheets = options.in_split(None) if folder.split_is_chosen else options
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


def _by_class_folders(folder: Folder, options: DatasetConfig) -> Listing:
    """An image's id is its path."""
    root = folder.root
    subfolders = folder.subfolders
    names = _given_names(options)
    if not folder.split_is_chosen:
        remedy = f"Its folders are: {listed(sorted(names_at(subfolders, 0)))}." if subfolders else ""
        raise MyopiaError(f'{root}: has no split "{options.split}". {remedy or "Leave `split` out."}')
    level = ClassLevel(options.class_level - 1) if options.class_level else None
    level = level or class_level(root, subfolders, names)
    labels = {"/".join(steps): level.label(steps) for steps in subfolders}
    for name in (name for name, label in labels.items() if as_text(label) != label):
        raise MyopiaError(f"{as_text(root / name)}: the class folder's name is not UTF-8. Rename it.")
    listing = Listing()
    loose = []
    start = f"{root}/"
    for path in sorted(folder.images, key=image_id):
        if label := labels.get(path.rpartition("/")[0]):
            file, name = start + path, image_id(path)
            listing.entries.append(Entry(as_text(file), name, label, file=file, path=name))
        else:
            loose.append(path)
    listing.note_left_out(loose, "Images in no class folder")
    try_labels = _how_to_use_sheets(folder, options)
    if not listing.entries:
        remedy = try_labels or "Put each class in a folder of its own, as JPEG or PNG, or set `labels`."
        raise MyopiaError(f"{root}: has no class folder with images in it. {remedy}")
    if try_labels and not (options.class_level or names):
        if all(map(_is_a_batch, classes := sorted(names_at(subfolders, level.depth)))):
            raise MyopiaError(
                f"{root}: its folders ({listed(classes, 3)}) may not be classes. {try_labels} "
                f"If they are, set `class_level: {level.depth + 1}`."
            )
        listing.warnings.append(f"The classes are the folders. {try_labels}")
    listing.warnings += _passed_over(folder, level.depth)
    return listing


def _given_names(options: DatasetConfig) -> list[str]:
    """They tell which folders are classes. The file is read in earnest once the labels are known."""
    with suppress(MyopiaError):
        if options.classes is not None:
            lookup = read_lookup(options.classes, Labels(), options.encoding)
            return [*lookup.classes.values(), *lookup.codes]
    return []


def _how_to_use_sheets(folder: Folder, options: DatasetConfig) -> str:
    in_use = {Path(name).resolve() for name in options.class_files}
    paths = [folder.root / path for path in folder.others if "/" not in path]
    sheets = [p for p in paths if p.suffix.lower() in SHEET_SUFFIXES and p.resolve() not in in_use]
    settings = [f"`labels: {path}`" for path in sheets if not path.name.lower().startswith(_NEVER_LABELS)]
    return f"If a sheet has the labels, set {' or '.join(settings[:3])}." if settings else ""


def _passed_over(folder: Folder, depth: int) -> Iterable[str]:
    for names in (names for level, names in splits.split_levels(folder.subfolders).items() if level != depth):
        yield f"{listed(names)} in {folder.root} are taken together. Set `split` to use one."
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


class ClassLevel(NamedTuple):
    depth: int  # the class is this step of an image's path, from 0
    to_the_end: bool = False  # with the steps after it, as in f/field/wild

    def label(self, folder: Steps) -> str:
        rest = [step for step in folder[self.depth + 1 :] if self.to_the_end and not _is_a_batch(step)]
        return tidy(" ".join([*folder[self.depth : self.depth + 1], *rest]))


def _is_a_batch(name: str) -> bool:
    """Whether it is called like 2024, train, day1 or just `images`, as classes seldom are."""
    return bool(_DATE.fullmatch(name) or _BATCH.fullmatch(name) or split_kind(name))


def class_level(root: Path, folders: Folders, class_names: Collection[str]) -> ClassLevel:
    """The first level with several folders, unless the names of the classes point to another."""
    top = _below_wrappers(folders)
    has_initials = all(_UNDER_ITS_INITIAL.match("/".join(each[top : top + 2]).lower()) for each in folders)
    first = ClassLevel(top + 1, to_the_end=True) if has_initials else ClassLevel(top)
    named = _named_level(first, folders, class_names)
    for depth in range(named.depth if named else top + 1):
        splits.refuse_splits(root, folders, depth)
    if not (named or has_initials):
        _refuse_classes_inside(root, folders, top)
    return named or first


def _below_wrappers(folders: Folders) -> int:
    """A single folder that holds only folders is entered, unless these are dates."""
    depth = 0
    while len(names_at(folders, depth)) == 1 and all(len(each) > depth + 1 for each in folders):
        if all(map(_DATE.fullmatch, names_at(folders, depth + 1))):
            break
        depth += 1
    return depth


def _named_level(first: ClassLevel, folders: Folders, class_names: Collection[str]) -> ClassLevel | None:
    """The one from `first` down at which most images have a class, and only named ones."""
    known = set(map(fold, class_names))
    for level in (first, *map(ClassLevel, range(first.depth, max(map(len, folders), default=0)))):
        labels = {each: fold(label) for each in folders if (label := level.label(each))}
        if known.issuperset(labels.values()) and _hold_most(labels, folders):
            return level
    return None


def _refuse_classes_inside(root: Path, folders: Folders, top: int) -> None:
    """Folders inside the class folders must be batches, or else hold few of the images."""
    for depth in range(top + 1, max(map(len, folders), default=0)):
        deep = [each for each in folders if len(each) > depth and not _is_a_batch(each[depth])]
        deep = [each for each in deep if each[depth] != each[depth - 1]]  # as unpacking an archive may give
        deep = [each for each in deep if not _DATE.fullmatch("/".join(each[depth - 1 : depth + 1]))]
        if len(inner := sorted(names_at(deep, depth))) > 1 and _hold_most(deep, folders):
            raise MyopiaError(
                f"{root}: the classes may be its folders ({listed(sorted(names_at(folders, top)), 3)}) or "
                f"those inside them ({listed(inner, 3)}). Set `class_level: {top + 1}` for the first, or "
                f"`class_level: {depth + 1}` for the second. If the first are splits, set `split`."
            )


def _hold_most(some: Collection[Steps], folders: Folders) -> bool:
    return 2 * sum(folders[each] for each in some) >= folders.total()

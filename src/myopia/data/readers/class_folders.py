"""Folders of class folders. The classes are the first level with several, unless the user names one."""

import re
from calendar import month_abbr, month_name
from collections import Counter
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from myopia.data.class_lookup import fold, tidy
from myopia.data.images.image_files import read_image_file
from myopia.data.readers.listings import Entry, Listing, image_id
from myopia.data.splits import Steps, are_splits, names_at, refuse_splits, split_kind
from myopia.errors import MyopiaError, listed
from myopia.io.files import as_text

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


class ClassLevel(NamedTuple):
    depth: int  # the class is this step of an image's path, from 0
    to_the_end: bool = False  # with the steps after it, as in f/field/wild

    def label(self, folder: Steps) -> str:
        rest = [step for step in folder[self.depth + 1 :] if self.to_the_end and not is_a_batch(step)]
        return tidy(" ".join([*folder[self.depth : self.depth + 1], *rest]))


def is_a_batch(name: str) -> bool:
    """Whether it is called like 2024, train, day1 or just `images`, as classes seldom are."""
    return bool(_DATE.fullmatch(name) or _BATCH.fullmatch(name) or split_kind(name))


def class_level(root: Path, folders: Folders, class_names: Collection[str]) -> ClassLevel:
    top = _below_wrappers(folders)
    has_initials = all(_UNDER_ITS_INITIAL.match("/".join(each[top : top + 2]).lower()) for each in folders)
    first = ClassLevel(top + 1, to_the_end=True) if has_initials else ClassLevel(top)
    named = _named_level(first, folders, class_names)
    for depth in range(named.depth if named else top + 1):
        refuse_splits(root, folders, depth)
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
        deep = [each for each in folders if len(each) > depth and not is_a_batch(each[depth])]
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


def list_class_folders(root: Path, images: list[str], folders: Folders, level: ClassLevel) -> Listing:
    """An image's id is its path."""
    listing, loose = Listing(), []
    labels = {"/".join(steps): level.label(steps) for steps in folders}
    for folder in (folder for folder, label in labels.items() if as_text(label) != label):
        raise MyopiaError(f"{as_text(root / folder)}: the class folder's name is not UTF-8. Rename it.")
    start = f"{root}/"
    for path in sorted(images, key=image_id):
        if label := labels.get(path.rpartition("/")[0]):
            file, name = start + path, image_id(path)
            read = partial(read_image_file, file)
            listing.entries.append(Entry(as_text(file), name, label, read, file=file, path=name))
        else:
            loose.append(path)
    listing.note_left_out(loose, "Images in no class folder")
    for depth in range(max(map(len, folders), default=0)):
        if depth != level.depth and are_splits(names := sorted(names_at(folders, depth))):
            listing.warnings.append(f"{listed(names)} in {root} are taken together. Set `split` to use one.")
    return listing

"""Which level of a folder's subfolders names the classes. Each level is a reading, which names settle."""

import re
from calendar import month_abbr, month_name
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from myopia.data.class_lookup import fold, tidy
from myopia.data.splits import Steps, are_splits, names_at, split_kind, without_split_word
from myopia.errors import MyopiaError, listed

Folders = Mapping[Steps, int]  # how many images lie directly in each
_MONTHS = "|".join([*month_name[1:], *month_abbr[1:]])
_DATE = re.compile(rf"(19|20)\d\d([-_. /]({_MONTHS})|([-_. /]?\d\d){{0,2}})", re.IGNORECASE)
_BATCH = re.compile(
    r"images?|imgs?|photos?|data|(batch|burst|cam|camera|clip|day|fold|part|run|seq|sequence|session|set|site"
    r"|trip|video|week|patient|subject|plot)[-_ ]?\d+"
    r"|[1-9]\d\d(?-i:[A-Z_][A-Z0-9_]{4})",  # as cameras name their folders: 100CANON
    re.IGNORECASE,
)
_UNDER_ITS_INITIAL = re.compile(r"([^\W\d])/\1(?![\W_]*(\d|train|test|val|$))")  # b/beach, but not A/A_1


@dataclass
class ClassLevel:
    depth: int  # the class is this step of an image's path, from 0
    to_the_end: bool = False  # with the steps after it, as in f/field/wild
    warnings: list[str] = field(default_factory=list)

    def label(self, folder: Steps) -> str | None:
        rest = [step for step in folder[self.depth + 1 :] if self.to_the_end and not _only_sorts(step)]
        return tidy(" ".join([*folder[self.depth : self.depth + 1], *rest])) or None


def class_level(root: Path, folders: Folders, class_names: Collection[str]) -> ClassLevel:
    """The level that `class_names` name, or else the first with several folders, if no other rivals it."""
    top, deepest = _below_wrappers(folders), max(map(len, folders), default=0)
    readings = [ClassLevel(depth) for depth in range(deepest)]
    first = ClassLevel(top)
    if folders and all(_UNDER_ITS_INITIAL.match("/".join(f[top : top + 2]).lower()) for f in folders):
        readings.insert(top + 1, first := ClassLevel(top + 1, to_the_end=True))
    named = _named(readings, folders, class_names)
    for depth in range(named.depth if named else top + 1):
        refuse_splits(root, folders, depth)
    level = named or first
    for depth in range(deepest):
        names = sorted(names_at(folders, depth))
        is_pooled = are_splits(names) or (depth < level.depth and _recur(folders, depth, level.depth))
        if is_pooled and depth != level.depth:
            level.warnings.append(f"{listed(names)} in {root} are taken together. Set `split` to use one.")
        elif depth > level.depth and not (named or level.to_the_end):
            level.warnings += _weigh_inner_level(root, folders, top, depth)
    return level


def refuse_splits(root: Path, folders: Collection[Steps], depth: int = 0) -> None:
    """CIFAR-100 has a class `train`, and ImageNet `bullet train` and `test tube`, so it takes two signs."""
    names = names_at(folders, depth)
    like_splits = set(filter(split_kind, names))
    inside = names_at([each for each in folders if like_splits & set(each[depth : depth + 1])], depth + 1)
    signs = (
        2 * len(like_splits) >= len(names),
        are_splits(like_splits) and len(set(map(without_split_word, like_splits))) == 1,
        bool(inside) if like_splits == names else sum(not _only_sorts(name) for name in inside) > 1,
    )
    if len(names) > 1 and sum(signs) > 1:
        raise MyopiaError(
            f"{root}: its folders are splits. Set `split`. Choose from: {listed(sorted(names))}. "
            f"If they are classes, set `class_level: {depth + 1}`."
        )


def _below_wrappers(folders: Folders) -> int:
    """A single folder that holds only folders is entered, unless these are dates."""
    depth = 0
    while len(names_at(folders, depth)) == 1 and all(len(each) > depth + 1 for each in folders):
        if all(map(_DATE.fullmatch, names_at(folders, depth + 1))):
            break
        depth += 1
    return depth


def _named(readings: list[ClassLevel], folders: Folders, class_names: Collection[str]) -> ClassLevel | None:
    """The first that gives most images a class, and only named ones. Several classes beat a single one."""
    known, fitting = set(map(fold, class_names)), []
    for reading in readings if known else ():
        labels = {each: fold(label) for each in folders if (label := reading.label(each))}
        if known.issuperset(labels.values()) and _hold_most(labels, folders):
            fitting.append((len(set(labels.values())) > 1, reading))
    return max(fitting, key=lambda each: each[0])[1] if fitting else None


def _weigh_inner_level(root: Path, folders: Folders, top: int, depth: int) -> list[str]:
    """It yields to the top level, with a warning, if its folders only subdivide what look like classes."""
    in_dates = {each for each in folders for at in range(top + 1, depth + 1) if _is_date(each[at:])}
    outer, inner = sorted(names_at(folders, top)), sorted(names_at(folders.keys() - in_dates, depth))
    if len(inner) < 2:
        return []
    like_classes = _look_like_classes(folders, folders.keys() - in_dates, depth)
    recur = _recur(folders, top, depth)
    if (like_classes and recur) or (
        (like_classes or recur) and not _look_like_classes(folders, folders, top)
    ):
        raise MyopiaError(
            f"{root}: the classes may be its folders ({listed(outer, 3)}) or those inside them "
            f"({listed(inner, 3)}). Set `class_level: {top + 1}` for the first, or "
            f"`class_level: {depth + 1}` for the second. If the first are splits, set `split`."
        )
    return [
        f"The classes are the folders {listed(outer, 3)}. If they are the folders inside these "
        f"({listed(inner, 3)}), set `class_level: {depth + 1}`."
    ]


def _is_date(steps: Steps) -> bool:
    return _DATE.fullmatch("/".join(steps)) is not None


def _only_sorts(name: str) -> bool:
    """Whether it is called like 2024, train, day1 or just `images`, as classes seldom are."""
    return bool(_DATE.fullmatch(name) or _BATCH.fullmatch(name) or split_kind(name))


def _look_like_classes(folders: Folders, among: Collection[Steps], depth: int) -> bool:
    plain = [each for each in among if len(each) > depth and not _only_sorts(each[depth])]
    return len(names_at(among, depth)) > 1 and _hold_most(plain, folders)


def _hold_most(some: Collection[Steps], folders: Folders) -> bool:
    return 2 * sum(folders[each] for each in some) >= sum(folders.values())


def _recur(folders: Folders, outer: int, inner: int) -> bool:
    """Whether some name at the inner level stands under several folders of the outer."""
    pairs = {(each[outer], fold(each[inner])) for each in folders if len(each) > inner}
    return len(pairs) > len({name for _, name in pairs})

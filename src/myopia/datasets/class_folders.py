"""Which level of a folder's subfolders names the classes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from myopia.datasets.class_lookup import fold, tidy
from myopia.datasets.splits import split_kind, without_split_word
from myopia.errors import MyopiaError, listed

Steps = tuple[str, ...]  # a folder's path
_DATE = re.compile(r"(19|20)\d\d([-_. ]?\d\d){0,2}")
_STEM_AND_NUMBER = re.compile(r"(\D+?)[-_ ]?\d+")
_CLASS_STEMS = ("class", "c", "n", "label", "category")  # as in class01


@dataclass
class ClassLevel:
    depth: int  # the class is this step of an image's path, from 0
    to_the_end: bool = False  # or all the steps from there on
    warnings: list[str] = field(default_factory=list)

    def label(self, folder: Steps) -> str | None:
        if len(folder) <= self.depth:
            return None
        return tidy(" ".join(folder[self.depth : None if self.to_the_end else self.depth + 1]))


def class_level(root: Path, folders: Collection[Steps], class_names: Collection[str]) -> ClassLevel:
    """`folders` are those that hold images. `class_names` are the user's, if any, and settle doubts."""
    depth = 0
    while _only_wraps(level := _level(folders, depth), class_names):
        depth += 1
    inner = [name for names in level.values() for name in names if name]
    if _all_named(level, class_names):
        return ClassLevel(depth)
    refuse_splits(root, folders, depth)
    if not inner or (_only_group_images(inner) and not _are_numbered_alike(level)):
        return ClassLevel(depth, warnings=_pooled_splits(root, inner))
    if _are_initials(level):
        return ClassLevel(depth + 1, to_the_end=True)
    shared = sorted(name for name, count in Counter(inner).items() if count > 1)
    are_batches = _are_numbered_alike(inner) and not _are_numbered_alike(level)
    if len(shared) > 1 and 2 * len(shared) >= len(set(inner)) and not are_batches:
        raise MyopiaError(
            f"{root}: its folders are splits, it seems, since several hold {listed(shared, 3)}. Set `split`. "
            f"Choose from: {listed(sorted(level))}. Or set `class_level: {depth + 2}` to take them together, "
            f"or `class_level: {depth + 1}` if they are the classes."
        )
    if _all_named(inner, class_names):
        return ClassLevel(depth + 1)
    warning = (
        f"The classes are the folders {listed(sorted(level), 3)}. If they are the folders inside these "
        f"({listed(sorted(set(inner)), 3)}), set `class_level: {depth + 2}`."
    )
    return ClassLevel(depth, warnings=[warning])


def refuse_splits(root: Path, folders: Collection[Steps], depth: int = 0) -> None:
    if len(level := _level(folders, depth)) > 1 and _are_splits(level):
        raise MyopiaError(
            f"{root}: its folders are splits. Set `split`. Choose from: {listed(sorted(level))}. "
            f"If they are classes, set `class_level: {depth + 1}`."
        )


def _are_splits(level: Mapping[str, Collection[str]]) -> bool:
    """CIFAR-100 has a class `train`, and ImageNet `bullet train` and `test tube`, so a name is not enough."""
    named = [name for name in level if split_kind(name)]
    are_siblings = len({without_split_word(name) for name in named}) == 1
    several_kinds = len({split_kind(name) for name in named}) > 1
    hold_classes = any(
        len(inner := set(level[name]) - {""}) > 1 and not _only_group_images(inner) for name in named
    )
    if 2 * len(named) < len(level):
        return hold_classes and several_kinds and are_siblings
    all_have_subfolders = len(named) == len(level) and any(any(level[name]) for name in named)
    return hold_classes or (several_kinds and are_siblings) or all_have_subfolders


def _level(folders: Collection[Steps], depth: int) -> dict[str, set[str]]:
    """The folders at a depth, each with its subfolders, and with "" if it holds images itself."""
    level: dict[str, set[str]] = defaultdict(set)
    for steps in folders:
        if len(steps) > depth:
            level[steps[depth]].add(steps[depth + 1] if len(steps) > depth + 1 else "")
    return level


def _only_wraps(level: Mapping[str, set[str]], class_names: Collection[str]) -> bool:
    """Whether this level is one folder, such as `images`, around all the rest."""
    if len(level) != 1 or _all_named(level, class_names):
        return False
    [inner] = level.values()
    return "" not in inner and not all(_DATE.fullmatch(name) for name in inner)


def _all_named(names: Collection[str], class_names: Collection[str]) -> bool:
    return bool(names) and set(map(fold, names)) <= set(map(fold, class_names))


def _only_group_images(names: Collection[str]) -> bool:
    """Whether subfolders have names like 2024, train or just `images`, as classes do not."""
    return (
        len(set(names)) == 1
        or all(_DATE.fullmatch(name) for name in names)
        or all(split_kind(name) for name in names)
    )


def _are_numbered_alike(names: Collection[str]) -> bool:
    stems = {match and match[1].lower() for match in map(_STEM_AND_NUMBER.fullmatch, names)}
    return len(stems) == 1 and stems.isdisjoint([None, *_CLASS_STEMS])


def _are_initials(level: Mapping[str, set[str]]) -> bool:
    """SUN397 and Places sort their classes under a/, b/ and so on."""
    return all(
        len(name) == 1 and each.lower().startswith(name.lower()) for name in level for each in level[name]
    )


def _pooled_splits(root: Path, inner: Collection[str]) -> list[str]:
    if len({split_kind(name) for name in inner} - {None}) < 2:
        return []
    return [f"The splits {listed(sorted(set(inner)))} in {root} are taken together. Set `split` to use one."]

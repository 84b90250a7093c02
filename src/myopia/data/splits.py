"""Telling a split's name, such as `seg_train` or `val2017`, from a class's."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from myopia.errors import MyopiaError, listed

Steps = tuple[str, ...]  # a folder's path
_KINDS = {
    **dict.fromkeys(("train", "training", "trainval", "trainset"), "train"),
    **dict.fromkeys(("test", "testing", "testset", "holdout"), "test"),
    **dict.fromkeys(("val", "valid", "validation", "validate", "valset", "dev", "eval", "evaluation"), "val"),
    **dict.fromkeys(("pred", "predict", "prediction", "predictions", "unlabeled", "unlabelled"), "predict"),
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def split_kind(name: str) -> str | None:
    """train, test, val or predict, if one of the name's words says so."""
    return next((_KINDS[word] for word in _words(name) if word in _KINDS), None)


def without_split_word(name: str) -> str:
    """What sibling splits share, as `seg_train` and `seg_test` do, and `test tube` and `toy train` do not."""
    return " ".join(word for word in _words(name) if word not in _KINDS)


def are_splits(names: Iterable[str]) -> bool:
    kinds = set(map(split_kind, names))
    return len(kinds) > 1 and None not in kinds


def refuse_splits(root: Path, folders: Collection[Steps], depth: int = 0) -> None:
    """CIFAR-100 has a class `train`, and ImageNet `bullet train` and `test tube`, so two must be siblings."""
    names = sorted(names_at(folders, depth))
    like_splits = {name: without_split_word(name) for name in names if split_kind(name)}
    siblings = ([name for name in like_splits if like_splits[name] == rest] for rest in like_splits.values())
    has_folders = any(len(each) > depth + 1 for each in folders)
    if any(map(are_splits, siblings)) or (are_splits(names) and has_folders):
        raise MyopiaError(
            f"{root}: its folders are splits. Set `split`. Choose from: {listed(names)}. "
            f"If they are classes, set `class_level: {depth + 1}`."
        )


def folder_of(path: str) -> Steps:
    return tuple(path.split("/")[:-1])


def names_at(folders: Iterable[Steps], depth: int) -> set[str]:
    return {steps[depth] for steps in folders if len(steps) > depth}


def split_levels(folders: Collection[Steps]) -> dict[int, list[str]]:
    """The names at each depth at which the folders are splits."""
    levels = (sorted(names_at(folders, depth)) for depth in range(max(map(len, folders), default=0)))
    return {depth: names for depth, names in enumerate(levels) if are_splits(names)}


def folders_in_split(folders: Collection[Steps], names: set[str]) -> set[Steps]:
    """Those in a folder of such a name. Where one level holds the splits, `test/train` is not in `train`."""
    for depth, level in split_levels(folders).items():
        if names.intersection(level):
            return {steps for steps in folders if names.intersection(steps[depth : depth + 1] or steps)}
    return set(filter(names.intersection, folders))

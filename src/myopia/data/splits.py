"""Telling a split's name, such as `seg_train` or `val2017`, from a class's."""

import re
from collections.abc import Collection, Iterable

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


def folder_of(path: str) -> Steps:
    return tuple(path.split("/")[:-1])


def names_at(folders: Iterable[Steps], depth: int) -> set[str]:
    return {steps[depth] for steps in folders if len(steps) > depth}


def folders_in_split(folders: Collection[Steps], names: set[str]) -> set[Steps]:
    """Those in a folder of such a name. Where one level holds the splits, `test/train` is not in `train`."""
    for depth in range(max(map(len, folders), default=0)):
        if are_splits(level := names_at(folders, depth)) and level & names:
            return {steps for steps in folders if names.intersection(steps[depth : depth + 1] or steps)}
    return set(filter(names.intersection, folders))

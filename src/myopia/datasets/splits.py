"""Telling a split's name, such as `seg_train` or `val2017`, from a class's."""

import re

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

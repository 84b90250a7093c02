"""The keys of a config entry that say how a user's dataset is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Options:
    images: str | None = None
    labels: str | None = None
    classes: str | Sequence[str] | Mapping[int, str] | Mapping[str, str] | None = None
    descriptions: str | Mapping[str, str] | None = None
    title: str | None = None
    image_column: str = "image"
    label_column: str = "label"
    group_column: str | None = None
    group_pattern: str | None = None
    only: Sequence[str] = ()
    split: str | None = None
    class_level: int | None = None
    encoding: str | None = None
    max_side: int | None = None
    per_class: int | None = None
    seed: int = 0

"""Labelled images, and the texts that go with their classes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Example:
    id: str
    label: int
    # Gives the image file's bytes when asked, so that memory does not grow with the images' total size.
    read: Callable[[], bytes] = field(repr=False)
    url: str | None = None
    file: str | None = None  # for a user's image that has a file of its own
    group: str | None = None  # shared by images that the user says belong together


@dataclass(frozen=True, eq=False)
class LabelledImages:
    name: str  # as in config and paths
    title: str  # as tables print it
    classes: Mapping[int, str]  # in ascending order of id
    examples: Sequence[Example] = field(repr=False)
    descriptions: Mapping[int, str] = field(default_factory=dict, repr=False)
    # Ids of the examples whose URL is gone for good. They are sampled like the rest, and then left out.
    dead: frozenset[str] = frozenset()
    # Photos are turned upright and flattened before they are sent. The paper's images are only made RGB.
    photos: bool = False
    # What no rule could settle in reading it, for the user to see before anything is bought.
    warnings: Sequence[str] = field(default=(), repr=False)

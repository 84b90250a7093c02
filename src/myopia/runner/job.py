"""What a runner is given: a method, the images to put through it, and the passes to make over them."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.images.photos import UnreadableImage
from myopia.data.pictures import IndexedImage, Picture
from myopia.data.sampling import balanced_order
from myopia.marks import Mark
from myopia.methods.conditions import Condition
from myopia.methods.lookup import AnyMethod
from myopia.methods.task import Task
from myopia.runner.schedule import Rank

MAX_WALKS_STARTED_EARLY = 20


@dataclass(frozen=True, eq=False)
class Run:
    """One pass over the images. After the task, its fields are those of a `Record`."""

    task: Task
    tree: str = ""
    variant: str = ""
    arm: str = ""
    repeat: int = 0
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Job:
    dataset: str
    about: Condition
    method: AnyMethod
    image: ImageConfig
    photos: bool
    examples: Sequence[Example] = ()
    runs: Sequence[Run] = ()
    groups: Mapping[str, str] = field(default_factory=dict)  # by id, for the images that are not alone
    marks: Sequence[Mark] = ()
    finished: Collection[tuple[Run, Example]] = ()  # these are skipped

    def picture(self, example: Example) -> Picture:
        return Picture(example, self.image, self.photos)


def ranked(examples: Sequence[Example], takes_turns: bool = False) -> Iterator[tuple[Rank, Example]]:
    """Each image with its rank. Jobs that share a model take their turns by rank.

    The smallest image goes first, since the first request is a trial and some servers refuse small images.
    The rest follow balanced over the classes, so that a run that stops early is still a fair sample.
    """
    if not examples:
        return
    smallest = min(examples, key=_shorter_side)
    ordered = [smallest, *(example for example in balanced_order(examples) if example is not smallest)]
    # The last walks share one rank and so start early: a study should not end on one deep walk.
    early = min(MAX_WALKS_STARTED_EARLY, len(ordered) // 5) if takes_turns else 0
    side = _shorter_side(smallest)
    for position, example in enumerate(ordered):
        yield (min(position, len(ordered) - early), side), example


def _shorter_side(example: Example) -> float:
    if not example.id:
        return math.inf
    with suppress(UnreadableImage):  # then it goes first, and is reported before anything is bought
        return min(IndexedImage(example).header().size)
    return 0

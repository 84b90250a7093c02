"""In which order a run's images are started."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from myopia.data.dataset import Example
from myopia.data.images.index import IndexedImage
from myopia.data.images.photos import UnreadableImage
from myopia.data.sampling import balanced_order
from myopia.runner.schedule import Rank

MAX_WALKS_STARTED_EARLY = 20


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

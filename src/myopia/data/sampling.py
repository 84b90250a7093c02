"""Which images a run uses: our balanced `limit`, and the paper's three samplers."""

import hashlib
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from myopia.data.dataset import Example, LabelledImages

MANY_CLASSES = 50
COT_IMAGES = 100

_Item = TypeVar("_Item")


def by_class(examples: Sequence[Example]) -> dict[int, list[Example]]:
    groups = defaultdict(list)
    for example in examples:
        groups[example.label].append(example)
    return groups


def in_file_order(chosen: Sequence[Example], examples: Sequence[Example]) -> list[Example]:
    kept = set(chosen)
    return [example for example in examples if example in kept]


def in_turns(piles: Iterable[Iterable[_Item]]) -> list[_Item]:
    """The first of each pile, then the second of each, and so on."""
    return [item for turn in itertools.zip_longest(*piles) for item in turn if item is not None]


def seeded_rank(name: str) -> bytes:
    """A fixed pseudo-random rank that does not depend on row order or on a library's generator."""
    return hashlib.sha256(f"myopia:{name}".encode()).digest()


def balanced_order(examples: Sequence[Example]) -> list[Example]:
    """Every example, ordered so that any first n are balanced over the classes."""
    groups = by_class(examples)
    labels = sorted(groups, key=lambda label: seeded_rank(f"class {label}"))
    return in_turns(sorted(groups[label], key=lambda example: seeded_rank(example.id)) for label in labels)


def take(examples: Sequence[Example], limit: int | None, skip: int = 0) -> list[Example]:
    """`limit` examples of the balanced order, after its first `skip`."""
    if limit is None and not skip:
        return list(examples)
    return in_file_order(balanced_order(examples)[skip:][:limit], examples)


# What a condition's row can name as its `images`.


def every_image(dataset: LabelledImages, examples: Sequence[Example]) -> Sequence[Example]:
    return examples


def cot_sample(dataset: LabelledImages, examples: Sequence[Example]) -> Sequence[Example]:
    """The paper's sample for chain of thought, which takes the classes in turn."""
    generator = random.Random(123)
    piles = list(by_class(examples).values())
    for pile in piles:
        generator.shuffle(pile)
    generator.shuffle(piles)
    return in_file_order(in_turns(map(reversed, piles))[:COT_IMAGES], examples)


def two_per_class_sample(dataset: LabelledImages, examples: Sequence[Example], size: int) -> list[Example]:
    """The paper's sample for the format probes."""
    shuffled = list(examples)
    random.Random(123).shuffle(shuffled)
    firsts = {example for pile in by_class(shuffled).values() for example in pile[:2]}
    return in_file_order([example for example in shuffled if example in firsts][:size], examples)


def image_probe_sample(dataset: LabelledImages, examples: Sequence[Example]) -> Sequence[Example]:
    """The paper's sample for the image probe."""
    generator, size = random.Random(42), 3 if len(dataset.classes) > MANY_CLASSES else 5
    piles = by_class(examples).values()
    return [example for pile in piles for example in generator.sample(pile, min(size, len(pile)))]


global_list_sample = partial(two_per_class_sample, size=50)
numbered_sample = partial(two_per_class_sample, size=20)

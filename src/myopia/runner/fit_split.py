"""Which images a fitted method learns from, so that no group is on both sides of a fit."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from myopia.data.dataset import Example
from myopia.data.sampling import balanced_order, seeded_rank

FOLDS = 10
MIN_IMAGES_A_CLASS = 5
NAMES_SHOWN = 3


@dataclass(frozen=True)
class FitSplit:
    scored: Sequence[Example]
    set_aside: Sequence[Example] | None  # None: the scored images are cross-fitted
    contents: Mapping[str, str]  # by id; equal for copies
    groups: Mapping[str, str]  # by id, for the images that are not alone

    def group_of(self, example: Example) -> tuple[bool, str]:
        return example.id in self.groups, self.groups.get(example.id, example.id)

    @cached_property
    def training(self) -> list[Example]:
        """One copy of each image. None of those set aside is in a group with a scored one."""
        barred = set() if self.set_aside is None else set(map(self.group_of, self.scored))
        kept: dict[str, Example] = {}
        for example in self.scored if self.set_aside is None else self.set_aside:
            if self.group_of(example) not in barred:
                kept.setdefault(self.contents[example.id], example)
        return list(kept.values())

    def folds(self, repeat: int = 0) -> dict[str, int]:
        """Under cross-fitting each image's fold, with a group in one fold and every class spread evenly."""
        if self.set_aside is not None:
            return {}
        order = balanced_order(self.training)
        if repeat:
            order.sort(key=lambda example: seeded_rank(f"repeat {repeat} {example.id}"))
        order.sort(key=lambda example: example.label)
        groups = dict.fromkeys(map(self.group_of, order))
        fold_of = {group: position % FOLDS for position, group in enumerate(groups)}
        return {example.id: fold_of[self.group_of(example)] for example in self.scored}

    def notes_on_groups(self, cross_fitted: bool) -> Iterator[str]:
        barred = set(map(self.group_of, self.scored))
        set_aside = self.set_aside or []
        if left_out := [example.id for example in set_aside if self.group_of(example) in barred]:
            yield (
                f"{len(left_out)} of the {len(set_aside)} images to fit on are left out, such as "
                f"{left_out[0]}, since each is in a group with a scored image, or a near copy of one."
            )
        if self.groups and len(set(map(self.group_of, self.training))) - cross_fitted <= 1:
            yield (
                "a fit has only one group or set of near copies, and so none to calibrate on. "
                "Its predictions have no confidence. Give more or smaller groups."
            )

    def notes_on_classes(self, classes: Mapping[int, str], cross_fitted: bool, is_key: bool) -> Iterator[str]:
        counts = Counter(label for label, _ in {(each.label, self.group_of(each)) for each in self.training})
        # A class's share of a fold is left out of the fit that classifies that fold.
        fitted_on = {
            label: counts[label] - (math.ceil(counts[label] / FOLDS) if cross_fitted else 0)
            for label in sorted({example.label for example in self.scored} | counts.keys())
        }
        if short := [classes[label] for label, count in fitted_on.items() if count < MIN_IMAGES_A_CLASS]:
            counted = " (a group counts once)" if counts.total() < len(self.training) else ""
            yield (
                f"too few images to fit on{counted}. {len(short)} of {len(fitted_on)} classes have fewer "
                f"than {MIN_IMAGES_A_CLASS}, such as {', '.join(short[:NAMES_SHOWN])}, so accuracy may say "
                "more about that than about the model. Use more images."
            )
        if is_key and (unseen := [name for label, name in classes.items() if label not in counts]):
            yield (
                f"{len(unseen)} of the {len(classes)} classes have no image to fit on, such as "
                f"{', '.join(unseen[:NAMES_SHOWN])}. They stay in the key, but may seldom be found."
            )

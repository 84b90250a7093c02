"""Which images a fitted method learns from, so that neither an image nor a copy of it is fitted on."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from myopia.datasets.dataset import Example
from myopia.datasets.sampling import balanced_order, seeded_rank

FOLDS = 10
FEWEST_IMAGES_A_CLASS = 5
NAMES_SHOWN = 3


@dataclass(frozen=True)
class FitSplit:
    scored: Sequence[Example]
    set_aside: Sequence[Example] | None  # None: the scored images are cross-fitted
    content_of: Callable[[Example], str]

    @property
    def training(self) -> list[Example]:
        """One copy of each image. None of those set aside is a copy of a scored one."""
        seen = set() if self.set_aside is None else set(map(self.content_of, self.scored))
        kept = []
        for example in self.scored if self.set_aside is None else self.set_aside:
            if self.content_of(example) not in seen:
                seen.add(self.content_of(example))
                kept.append(example)
        return kept

    def folds(self, repeat: int = 0) -> dict[str, int]:
        """Under cross-fitting each image's fold, with every class spread evenly and copies together."""
        if self.set_aside is not None:
            return {}
        order = balanced_order(self.training)
        if repeat:
            order.sort(key=lambda example: seeded_rank(f"repeat {repeat} {example.id}"))
        order.sort(key=lambda example: example.label)
        fold_of = {self.content_of(example): position % FOLDS for position, example in enumerate(order)}
        return {example.id: fold_of[self.content_of(example)] for example in self.scored}

    def copies_mark(self, title: str) -> list[str]:
        everything = [*self.scored, *(self.set_aside or [])]
        first = {self.content_of(example): example for example in reversed(everything)}
        copies = [example for example in everything if first[self.content_of(example)] is not example]
        if not copies:
            return []
        return [
            f"{title}: {len(copies)} of {len(everything)} images are duplicates, such as {copies[0].id} of "
            f"{first[self.content_of(copies[0])].id}. A fit sees one copy, and none of an image that it "
            "classifies. Scored copies each count."
        ]

    def too_few_mark(self, title: str, classes: Mapping[int, str], cross_fitted: bool) -> list[str]:
        counts = Counter(example.label for example in self.training)
        # A class's share of a fold is left out of the fit that classifies that fold.
        fitted_on = {
            label: counts[label] - (math.ceil(counts[label] / FOLDS) if cross_fitted else 0)
            for label in sorted({example.label for example in self.scored} | counts.keys())
        }
        short = [classes[label] for label, count in fitted_on.items() if count < FEWEST_IMAGES_A_CLASS]
        if not short:
            return []
        return [
            f"{title}: too few images to fit on. {len(short)} of {len(fitted_on)} classes have fewer than "
            f"{FEWEST_IMAGES_A_CLASS}, such as {', '.join(short[:NAMES_SHOWN])}, so accuracy may say more "
            "about that than about the model. Use more images."
        ]

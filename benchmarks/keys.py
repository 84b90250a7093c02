"""CPU time to choose a key, at three sizes. The work is classes times traits times the key's depth."""

import math
import time

import numpy as np

from myopia.methods.keys.control import random_keys
from myopia.methods.keys.key import LEAF_PRICE
from myopia.methods.keys.search import Evidence, KeySearch, Truth
from myopia.trees.traits import TraitTable

IMAGES_A_CLASS = 5


def made_up(classes: int, traits: int) -> Evidence:
    """Traits of two to four answers and of uneven reliability, with one cell in twenty empty."""
    luck = np.random.default_rng(0)
    table = TraitTable.of(
        {
            f"{number}?": {
                label: [str(luck.integers(2 + number % 3))]
                for label in range(classes)
                if luck.random() > 0.05
            }
            for number in range(traits)
        }
    )
    truth, labels = Truth.of(table, range(classes)), np.repeat(np.arange(classes), IMAGES_A_CLASS)
    scores = [
        luck.uniform(0, 4) * each[labels] + luck.normal(size=each[labels].shape) for each in truth.allowed
    ]
    return Evidence(truth, labels, scores)


first = None
for classes, traits in [(50, 75), (100, 150), (200, 300)]:
    evidence, priors, start = made_up(classes, traits), np.full(classes, 1 / classes), time.process_time()
    search = KeySearch(evidence, LEAF_PRICE)
    found = search.key(priors)
    searched = time.process_time()
    random_keys(evidence)
    seconds, work = time.process_time() - start, classes * traits * math.log(classes)
    first = first or (seconds, work)
    print(
        f"{classes} classes, {traits} traits: {searched - start:.1f} s to choose, "
        f"{seconds:.1f} s with the control. "
        f"Worth {found.worth:.1%}, greedy {search.key(priors, greedy=True).worth:.1%}. "
        f"{seconds / first[0]:.1f} times the time for {work / first[1]:.1f} times the work."
    )

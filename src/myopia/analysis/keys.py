"""What a key's fits say: how random true keys do, which traits the model sees, and where accuracy is lost."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from myopia.analysis.accuracy import leaderboard
from myopia.analysis.long_tables import ENTRY, entry_of
from myopia.analysis.results import Entry, Results
from myopia.methods.conditions import conditions_with, first_zero_shot
from myopia.records import FitSummary

OWN_TREES = ["tree_constrained", "tree"]  # the first takes the likeliest answer, as a key does
SPREAD = ["mean", "low", "high", "beaten"]  # of random keys: low is 5%, and `beaten` the share below the key

# For each way to read the traits, the rungs below zero-shot and the conditions that may stand on them.
_LADDERS = {
    "asked": {"all traits": ["all_traits"], "key": ["tree_key", "tree_key_centred"], "fixed tree": OWN_TREES},
    "learned": {"all traits": ["all_traits_learned"], "key": ["tree_key_learned"]},
}
_CAUSE = {"all traits": "reading the traits", "key": "following one path", "fixed tree": "the choice of tree"}
_LOSS = {"delta": "loss", "ci_low": "loss_ci_low", "ci_high": "loss_ci_high", "n": "loss_n", "p": "p"}


@lru_cache(maxsize=1)
def among_random_keys(results: Results) -> pd.DataFrame:
    """Each key with its random keys' `accuracies`, and the same model's walk of the dataset's own tree."""
    keys = conditions_with(decides="by_key")
    walks = results.primary(results.predictions, OWN_TREES, repeats=True)
    added = []
    for run, own in results.primary(results.predictions, keys, repeats=True).groupby(ENTRY):
        found = _random_keys(results.fits(run), own)
        shared = walks[(walks["dataset"] == run[0]) & (walks["model"] == run[1]) & (walks["tree"] == "")]
        shares = shared[shared["unit"].isin(own["unit"])].groupby("condition")["correct"].mean()
        if tree := next((name for name in OWN_TREES if name in shares), None):
            found |= {"own_tree": tree, "own_tree_accuracy": 100 * shares[tree]}
        added.append(found)
    columns = ["accuracies", *SPREAD, "own_tree", "own_tree_accuracy"]
    return results.accuracies(keys).join(pd.DataFrame(added, columns=columns)).dropna(subset="accuracies")


def _random_keys(fits: Sequence[FitSummary], predictions: pd.DataFrame) -> dict[str, Any]:
    """In percent. Counts are added over a repeat's folds, and the repeats' figures are averaged."""
    fits = [fit for fit in fits if fit.random_keys and fit.classified]
    if not fits:
        return {}
    accuracies, spreads = [], []
    for repeat in sorted({fit.repeat for fit in fits}):
        folds = [fit for fit in fits if fit.repeat == repeat]
        images = sum(len(fit.classified) for fit in folds)
        shares = np.sum([fit.random_keys for fit in folds], axis=0) / images
        own = predictions.loc[predictions["repeat"] == repeat, "correct"].mean()
        accuracies.append(100 * shares)
        spreads.append([shares.mean(), *np.percentile(shares, [5, 95]), np.mean(shares < own - 1e-9)])
    means = dict(zip(SPREAD, 100 * np.mean(spreads, axis=0), strict=True))
    return means | {"accuracies": np.concatenate(accuracies)}


def traits(results: Results, run: Entry) -> list[dict[str, Any]]:
    """How often the model's answer is one that the table allows, in percent, and also for its `classes`.

    `one_answer` is what a model gets that gives the best single answer to every image. The traits that gain
    least over that come first, as do the worst classes. A learned trait has both again for the classes
    `left_out` of its fit.
    """
    fits = results.fits(run)
    repeats = len({fit.repeat for fit in fits})
    asked = defaultdict[str, Counter[int]](Counter)
    allowed = defaultdict[str, Counter[int]](Counter)
    for score in (score for fit in fits for score in fit.traits):
        asked[score.question] += Counter(score.asked)
        allowed[score.question] += Counter(score.allowed)
    carried = {each.question: each for each in fits[0].controls.traits} if fits and fits[0].controls else {}

    def counted(n: int, right: int) -> dict[str, Any]:
        return {"n": n / repeats, "allowed": right / repeats, "reliability": 100 * right / n}

    found = []
    for question in sorted(filter(asked.get, asked)):
        sizes = asked[question]
        right = allowed[question]
        trait = {"question": question, **counted(sizes.total(), right.total())}
        classes = [{"label": label, **counted(n, right[label])} for label, n in sorted(sizes.items())]
        trait["classes"] = sorted(classes, key=itemgetter("reliability"))
        cells = results.datasets[run[0]].traits.get(question, {})
        answers = Counter(answer for label in sizes.elements() for answer in cells.get(label, ()))
        trait["one_answer"] = 100 * max(answers.values()) / sizes.total() if answers else None
        if control := carried.get(question):
            trait |= {"left_out": 100 * control.left_out, "left_out_one_answer": 100 * control.one_answer}
        found.append(trait)
    return sorted(found, key=lambda trait: trait["reliability"] - (trait["one_answer"] or 0))


def ladder(results: Results) -> pd.DataFrame:
    """`loss` is the points by which a rung is below the one above, on the images that both have."""
    board = leaderboard(results).sort_values("variant", key=lambda names: names.str.len(), kind="stable")
    rows = []
    for _, own in board.drop_duplicates(ENTRY[:3]).groupby(ENTRY[:2]):
        runs = {run["condition"]: run for run in own.to_dict("records")}
        for traits, rungs in _LADDERS.items():
            if rungs["all traits"][0] not in runs:
                continue
            # Like the other rungs, the first takes the likeliest answer.
            above: Entry | tuple[()] = ()
            zero_shots = ["zero_shot_scored", first_zero_shot(runs) or "clip"]
            for rung, names in {"zero-shot": zero_shots, **rungs}.items():
                run = next((runs[name] for name in names if name in runs), None)
                entry = entry_of(run) if run else ()
                if run:
                    gap = results.difference(above, entry) if above else {}
                    loss = {column: gap.get(part) for part, column in _LOSS.items()}
                    cause = _CAUSE[rung] if gap else ""
                    rows.append(run | loss | {"traits": traits, "rung": rung, "cause": cause})
                above = entry  # so a loss never spans a missing rung
    columns = [*ENTRY, "traits", "rung", "n", "accuracy", "ci_low", "ci_high", "cause", *_LOSS.values()]
    return pd.DataFrame(rows, columns=columns)

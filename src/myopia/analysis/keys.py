"""What a key's fits say: how random true keys do, which traits the model sees, and where accuracy is lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from myopia.analysis.accuracy import leaderboard
from myopia.analysis.long_tables import ENTRY, entry_of
from myopia.analysis.results import Entry, Results
from myopia.methods.selection import conditions_with, first_zero_shot
from myopia.records import FitSummary

OWN_TREES = ["tree_constrained", "tree"]  # the first takes the likeliest answer, as a key does
SPREAD = ["mean", "low", "high", "beaten"]  # of random keys: low is 5%, and `beaten` the share below the key

# For each way to read the traits, the rungs below zero-shot and the conditions that may stand on them.
_LADDERS = {
    "asked": {"all traits": ["all_traits"], "key": ["tree_key", "tree_key_centred"], "fixed tree": OWN_TREES},
    "learned": {"all traits": ["all_traits_learned"], "key": ["tree_key_learned"]},
}
_CAUSES = {
    "all traits": "reading the traits",
    "key": "following one path",
    "fixed tree": "the choice of tree",
}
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
    return dict(
        zip(SPREAD, 100 * np.mean(spreads, axis=0), strict=True), accuracies=np.concatenate(accuracies)
    )


def traits(results: Results) -> pd.DataFrame:
    """How often the model's answer is one that the table allows, in percent.

    Each trait has a row without a `label` for all classes, and then one for each class. The first has
    `one_answer`: what a model gets that gives the best single answer to every image. The traits that gain
    least over that come first. A learned one has both again for the classes `left_out` of its fit.
    """
    found, carried = [], {}
    for run in map(entry_of, results.accuracies(conditions_with(uses_traits=True)).to_dict("records")):
        fits = results.fits(run)
        repeats, names = len({fit.repeat for fit in fits}), results.datasets[run[0]].classes
        for each in fits[0].controls.traits if fits and fits[0].controls else []:
            carried[(*run, each.question, "left_out")] = 100 * each.left_out
            carried[(*run, each.question, "left_out_one_answer")] = 100 * each.one_answer
        for score in (score for fit in fits for score in fit.traits):
            for label in filter(score.asked.get, score.asked):
                asked, allowed = score.asked[label] / repeats, score.allowed.get(label, 0) / repeats
                found.append((*run, score.question, label, names[label], asked, allowed))
    trait = [*ENTRY, "question"]
    counts = pd.DataFrame(found, columns=[*trait, "label", "name", "n", "allowed"])
    counts = counts.astype(
        {"label": "Int64", "n": float, "allowed": float, **results.predictions.dtypes[ENTRY]}
    )
    classes = counts.groupby([*trait, "label", "name"], as_index=False).sum()
    overall = classes.groupby(trait, as_index=False)[["n", "allowed"]].sum()
    overall["one_answer"] = [
        _one_answer(results.datasets[key[0]].traits.get(key[-1], {}), own)
        for key, own in classes.groupby(trait)
    ]
    table = pd.concat([overall.assign(by_class=False), classes.assign(by_class=True)], ignore_index=True)
    table["reliability"] = 100 * table.pop("allowed") / table["n"]
    for name in ("left_out", "left_out_one_answer"):
        table[name] = [carried.get((*key, name), np.nan) for key in table[trait].to_numpy()]
        table[name] = table[name].mask(table["by_class"])
    gains = (table["reliability"] - table["one_answer"]).fillna(table["reliability"])
    table["gain"] = gains.groupby([table[name] for name in trait]).transform("first")
    order = [*ENTRY, "gain", "question", "by_class", "reliability"]
    return table.sort_values(order, kind="stable", ignore_index=True)


def _one_answer(cells: Mapping[int, Sequence[str]], classes: pd.DataFrame) -> float:
    images: Counter[str] = Counter()
    for label, n in zip(classes["label"], classes["n"], strict=True):
        images.update(dict.fromkeys(cells.get(label, ()), n))
    return float(100 * max(images.values(), default=np.nan) / classes["n"].sum())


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
                    cause = _CAUSES[rung] if gap else ""
                    rows.append(run | loss | {"traits": traits, "rung": rung, "cause": cause})
                above = entry  # so a loss never spans a missing rung
    columns = [*ENTRY, "traits", "rung", "n", "accuracy", "ci_low", "ci_high", "cause", *_LOSS.values()]
    return pd.DataFrame(rows, columns=columns)

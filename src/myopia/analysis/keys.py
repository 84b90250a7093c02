"""What a key's fits say: how random true keys do on the same answers, and which traits the model sees."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Entry, Results
from myopia.analysis.scoring import accuracy
from myopia.analysis.statistics import Floats
from myopia.methods.selection import conditions_with
from myopia.records import FitSummary

OWN_TREES = ["tree_constrained", "tree"]  # the first takes the likeliest answer, as a key does


class RandomKeys(NamedTuple):
    accuracies: Floats  # in percent, of every random key in every repeat
    summary: dict[str, float]  # in percent: mean, low (5%), high (95%), and the share that the key has beaten


def fits_of(results: Results, run: Entry) -> list[FitSummary]:
    """A fit that several files hold comes once."""
    return list({(fit.repeat, fit.fold, *fit.classified): fit for fit in results.run(run).fits}.values())


def random_keys(results: Results, run: Entry, predictions: pd.DataFrame) -> RandomKeys | None:
    """Counts are added over a repeat's folds, and the repeats' figures are averaged."""
    fits = [fit for fit in fits_of(results, run) if fit.random_keys and fit.classified]
    spreads, summaries = [], []
    for repeat in sorted({fit.repeat for fit in fits}):
        folds = [fit for fit in fits if fit.repeat == repeat]
        images = sum(len(fit.classified) for fit in folds)
        shares = np.sum([fit.random_keys for fit in folds], axis=0) / images
        own = predictions.loc[predictions["repeat"] == repeat, "correct"].mean()
        spreads.append(100 * shares)
        summaries.append([shares.mean(), *np.percentile(shares, [5, 95]), np.mean(shares < own - 1e-9)])
    if not spreads:
        return None
    means = zip(("mean", "low", "high", "beaten"), (100 * np.mean(summaries, axis=0)).tolist(), strict=True)
    return RandomKeys(np.concatenate(spreads), dict(means))


def among_random_keys(results: Results) -> pd.DataFrame:
    """Each key with its random keys' `accuracies`, and the same model's walk of the dataset's own tree."""
    rows = results.primary(results.predictions, conditions_with(decides="by_key"), repeats=True)
    walks = results.primary(results.predictions, OWN_TREES, repeats=True)
    walks = walks[walks["tree"] == ""]
    added = []
    for run, own in rows.groupby(ENTRY):
        found: dict[str, object] = {}
        if spread := random_keys(results, run, own):
            found = {"accuracies": spread.accuracies, **spread.summary}
        shared = walks[(walks["dataset"] == run[0]) & (walks["model"] == run[1])]
        shared = shared[shared["unit"].isin(own["unit"])]
        if tree := next((name for name in OWN_TREES if (shared["condition"] == name).any()), None):
            share = shared.loc[shared["condition"] == tree, "correct"].mean()
            found |= {"own_tree": tree, "own_tree_accuracy": 100 * share}
        added.append(found)
    columns = ["accuracies", "mean", "low", "high", "beaten", "own_tree", "own_tree_accuracy"]
    table = accuracy(rows, ENTRY).join(pd.DataFrame(added, columns=columns))
    return table.dropna(subset="accuracies")


def traits(results: Results) -> pd.DataFrame:
    """How often the model's answer is one that the table allows, in percent.

    Each trait has a row without a `label` for all classes, and then one for each class. The first has
    `one_answer`: what a model gets that gives the best single answer to every image. The traits that gain
    least over that come first. A learned one has both again for the classes `left_out` of its fit.
    """
    found, carried = [], {}
    rows = results.primary(results.predictions, conditions_with(uses_traits=True), repeats=True)
    for run, _ in rows.groupby(ENTRY):
        fits = fits_of(results, run)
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
        {name: results.predictions[name].dtype for name in ENTRY}
        | {"label": "Int64", "n": float, "allowed": float}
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


def reader_controls(results: Results) -> pd.DataFrame:
    """For each run with learned traits, from its first fit. Shares are in percent."""
    rows = []
    for run, _ in results.primary(results.predictions, conditions_with(reads_embeddings=True)).groupby(ENTRY):
        for fit in fits_of(results, run)[:1]:
            if controls := fit.controls:
                means = np.mean([(each.left_out, each.one_answer) for each in controls.traits], axis=0)
                shares = 100 * np.array([controls.true_table, controls.false_table, *means], float)
                carried = sum(each.carries_over for each in controls.traits)
                rows.append((*run, fit.labels, *shares, carried, len(controls.traits)))
    columns = ["labels", "true_table", "false_table", "left_out", "one_answer", "carry_over", "traits"]
    return pd.DataFrame(rows, columns=[*ENTRY, *columns])


def _one_answer(cells: Mapping[int, Sequence[str]], classes: pd.DataFrame) -> float:
    images: Counter[str] = Counter()
    for label, n in zip(classes["label"], classes["n"], strict=True):
        images.update(dict.fromkeys(cells.get(label, ()), n))
    return float(100 * max(images.values(), default=np.nan) / classes["n"].sum())

"""Accuracy by run, by condition, by prompt and by class. Shares are in percent."""

from collections.abc import Collection
from functools import lru_cache

import pandas as pd

from myopia.analysis.long_tables import ENTRY, ordered
from myopia.analysis.results import Results, covers
from myopia.analysis.scoring import accuracy
from myopia.methods.conditions import conditions_with, label_of
from myopia.records import NO_PREDICTION

CELL = ["dataset", "model", "tree", "condition"]
PAIR = ["dataset", "model"]

_FRONTIER = ["clip", "zero_shot", "zero_shot_named", "cot", "tree"]


def leaderboard(results: Results, conditions: Collection[str] | None = None) -> pd.DataFrame:
    """Best first in each dataset, at the primary temperature. Partial runs come last and have no rank."""
    board = results.accuracies(results.ranked if conditions is None else conditions)
    ranked = board["accuracy"].round(9).where(board["full"])
    board["rank"] = ranked.groupby(board["dataset"]).rank(method="min", ascending=False)
    return ordered(board, "dataset", "rank", "accuracy", falling=["accuracy"])


def on_all_images(board: pd.DataFrame) -> pd.Series:
    """Whether each run is full, and not cut by `limits` to under 90% of the largest on its dataset."""
    largest = board.groupby("dataset")["n"].transform("max")
    return board["full"] & covers(board["n"], largest)


def spending(results: Results) -> pd.DataFrame:
    """The `answers` of each of the study's own runs, and what they took. A sum with a gap is unknown."""
    spent = ["correct", "requests", "input_tokens", "output_tokens", "cost"]
    runs = results.predictions[results.predictions["source"] == "run"].groupby(ENTRY)
    return runs[spent].sum(skipna=False).assign(answers=runs.size()).reset_index()


@lru_cache(maxsize=1)
def by_condition(results: Results) -> pd.DataFrame:
    """Every cell of Table S1, with its `sd` over repeats. The best two full cells of a row have a `place`.

    Ties share one. So they do a `rank`, except in the paper's study, where the later label comes first.
    """
    row = ["dataset", "model", "tree", "temperature"]
    keys = [*row, "condition"]
    sampled = conditions_with(sampled=True, all_prompts=False)
    shown = results.predictions["condition"].isin([*sampled, results.zero_shot, results.tree])
    predictions = results.predictions[shown]
    cells = accuracy(predictions, keys)
    repeats = predictions.groupby([*keys, "repeat"])["correct"].mean()
    cells["sd"] = 100 * repeats.groupby(keys).std().to_numpy()
    cells["full"] = results.is_full(cells)
    labels = list(map(label_of, cells["condition"]))
    contest = cells.assign(label=labels, accuracy=cells["accuracy"].round(9))[cells["full"]]
    rivals = contest.sort_values("label", ascending=False).groupby(row)["accuracy"]
    for column, ties in (("place", "min"), ("rank", "first" if results.as_published else "min")):
        places = rivals.rank(method=ties, ascending=False)
        cells[column] = places.where((places <= 2) & (rivals.transform("size") >= 2))
    return cells


def cost_frontier(results: Results) -> pd.DataFrame:
    rows = results.primary(results.predictions, [*_FRONTIER, results.zero_shot, results.tree], repeats=True)
    if results.as_published:
        rows = rows[rows["model"].isin(list(results.models)[:1]) | (rows["condition"] == "clip")]
    points = accuracy(rows, CELL)
    points["calls"] = points["requests"].where(points["condition"] != "clip", 0)
    return points


@lru_cache(maxsize=1)
def full_sweeps(results: Results) -> pd.DataFrame:
    rows = results.primary(results.predictions, ["prompt_sweep"], repeats=True)
    runs = accuracy(rows, [*PAIR, "condition", "prompt"])
    return with_spread(runs[results.is_full(runs)])


def with_spread(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs of each dataset and model that has at least two prompts, with their mean and spread."""
    spread = runs.groupby(PAIR)["accuracy"].agg(prompts="size", mean="mean", sd="std", min="min", max="max")
    spread["range"] = spread["max"] - spread["min"]
    return runs.merge(spread[spread["prompts"] >= 2].reset_index(), on=PAIR)


def confusion_counts(results: Results, conditions: Collection[str]) -> pd.DataFrame:
    """The `images` of each run by label and prediction. Over repeats, an image is shared out."""
    rows = results.primary(results.predictions, conditions, repeats=True)
    rows = rows.loc[rows["label"] != NO_PREDICTION, [*ENTRY, "unit", "repeat", "label", "prediction"]]
    shares = 1 / rows.groupby([*ENTRY, "unit"])["repeat"].transform("size") if rows["repeat"].any() else 1.0
    return rows.assign(images=shares).groupby([*ENTRY, "label", "prediction"], as_index=False)["images"].sum()


def per_class(results: Results, conditions: Collection[str]) -> pd.DataFrame:
    """Precision, recall and F1 of each class that a run has or names, and the run's `macro_f1` and `kappa`.

    No prediction is wrong, and a share with no denominator is 0. A run with one class has no kappa.
    """
    cells = confusion_counts(results, conditions)
    images = cells["images"]
    predictions = cells["prediction"]
    true = cells.assign(n=images, right=images * (cells["label"] == predictions))
    named = cells.assign(label=predictions, named=images)[predictions != NO_PREDICTION]
    table = pd.concat([true, named]).groupby([*ENTRY, "label"], as_index=False)[["n", "right", "named"]].sum()
    table["precision"] = 100 * (table["right"] / table["named"]).fillna(0)
    table["recall"] = 100 * (table["right"] / table["n"]).fillna(0)
    table["f1"] = 100 * (2 * table["right"] / (table["n"] + table["named"]))
    runs = table.assign(by_chance=table["n"] * table["named"]).groupby(ENTRY)
    n, right, by_chance = (runs[name].transform("sum") for name in ("n", "right", "by_chance"))
    table["kappa"] = 1 - (n - right) / (n - by_chance / n)
    table["macro_f1"] = runs["f1"].transform("mean")
    return table.drop(columns=["right", "named"])

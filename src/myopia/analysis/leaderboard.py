"""Every model and condition side by side: accuracy, its spread over repeats, and what it cost."""

from collections.abc import Collection

import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results, covers
from myopia.analysis.scoring import accuracy

_SPENT = ["requests", "input_tokens", "output_tokens", "cost"]


def leaderboard(results: Results, conditions: Collection[str] | None = None) -> pd.DataFrame:
    """Best first in each dataset, at the primary temperature. Partial runs come last and have no rank."""
    conditions = results.ranked if conditions is None else conditions
    rows = results.primary(results.predictions, conditions, repeats=True)
    board = accuracy(rows, ENTRY).rename(columns={"balanced_accuracy": "macro_accuracy"})
    board["full"] = results.is_full(board)
    ranked = board["accuracy"].round(9).where(board["full"])
    board["rank"] = ranked.groupby(board["dataset"]).rank(method="min", ascending=False)
    order = {"dataset": True, "rank": True, "accuracy": False}
    return board.sort_values(list(order), ascending=list(order.values()), kind="stable", ignore_index=True)


def on_all_images(board: pd.DataFrame) -> pd.Series:
    """Whether each run is full, and not cut by `limits` to under 90% of the largest on its dataset."""
    largest = board.groupby("dataset")["n"].transform("max")
    return board["full"] & covers(board["n"], largest)


def repeats(results: Results) -> pd.DataFrame:
    """Mean and spread of the repeats' accuracies, and the share of images on which all repeats agree."""
    keys = [*ENTRY, "temperature"]
    rows = results.predictions[results.predictions["condition"].isin(results.ranked)]
    rows = rows[rows.groupby(keys)["repeat"].transform("nunique") > 1]
    each = 100 * rows.groupby([*keys, "repeat"])["correct"].mean()
    spread = each.groupby(keys).agg(repeats="size", sd="std", min="min", max="max")
    unanimous = rows.groupby([*keys, "unit"])["prediction"].nunique() == 1
    spread["agreement"] = 100 * unanimous.groupby(keys).mean()
    return accuracy(rows, keys).merge(spread.reset_index(), on=keys)


def cost(results: Results) -> pd.DataFrame:
    """Requests, tokens and dollars, in all and for each correct answer. A sum with a gap is unknown."""
    runs = results.predictions[results.predictions["source"] == "run"]
    groups = runs.groupby(ENTRY)
    table = groups[_SPENT].sum(skipna=False)
    table.insert(0, "answers", groups.size())
    table.insert(1, "correct", groups["correct"].sum())
    correct = table["correct"].where(table["correct"] > 0)
    table["requests_per_correct"] = table["requests"] / correct
    table["tokens_per_correct"] = (table["input_tokens"] + table["output_tokens"]) / correct
    table["cost_per_correct"] = table["cost"] / correct
    return table.reset_index()

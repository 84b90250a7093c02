"""Accuracy by condition: Tables 1, 3 and S1, and the cost frontier."""

import pandas as pd

from myopia.analysis.results import Results
from myopia.analysis.scoring import accuracy, class_balance
from myopia.methods.selection import conditions_with, label_of

CELL = ["dataset", "model", "tree", "condition"]
_FRONTIER = ["clip", "zero_shot", "zero_shot_named", "cot", "tree"]


def by_condition(results: Results) -> pd.DataFrame:
    """Every cell of Table S1, with its `sd` over repeats. The best two full cells of a row have a `place`.

    Ties share one. So they do a `rank`, except in the paper's study, where the later label comes first.
    """
    row = ["dataset", "model", "tree", "temperature"]
    keys = [*row, "condition"]
    sampled = conditions_with(sampled=True, all_prompts=False)
    shown = results.predictions["condition"].isin([*sampled, results.zero_shot, results.tree])
    predictions = results.predictions[shown]
    cells = accuracy(predictions, keys).join(class_balance(predictions, keys))
    cells["sd"] = (
        100 * predictions.groupby([*keys, "repeat"])["correct"].mean().groupby(keys).std().to_numpy()
    )
    cells["full"] = results.is_full(cells)
    labels = list(map(label_of, cells["condition"]))
    contest = cells.assign(label=labels, accuracy=cells["accuracy"].round(9))[cells["full"]]
    rivals = contest.sort_values("label", ascending=False).groupby(row)["accuracy"]
    for column, ties in (("place", "min"), ("rank", "first" if results.as_published else "min")):
        places = rivals.rank(method=ties, ascending=False)
        cells[column] = places.where((places <= 2) & (rivals.transform("size") >= 2))
    return cells


def embeddings(results: Results) -> pd.DataFrame:
    return accuracy(results.primary(results.predictions, conditions_with(kind="embedding")), CELL)


def external(results: Results) -> pd.DataFrame:
    """Chain-of-thought and plain CLIP, which the authors' predictions do not contain."""
    return accuracy(results.primary(results.predictions, ["cot", "clip"], repeats=True), CELL)


def cost_frontier(results: Results) -> pd.DataFrame:
    rows = results.primary(results.predictions, [*_FRONTIER, results.zero_shot, results.tree], repeats=True)
    if results.as_published:
        rows = rows[rows["model"].isin(list(results.models)[:1]) | (rows["condition"] == "clip")]
    points = accuracy(rows, CELL).join(class_balance(rows, CELL))
    points["calls"] = points["requests"].where(points["condition"] != "clip", 0)
    return points

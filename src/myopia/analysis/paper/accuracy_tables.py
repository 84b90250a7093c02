"""Accuracy by condition and by prompt: Tables 1, 3, S1, S3 and S4, and the cost frontier."""

import pandas as pd

from myopia.analysis.results import Results
from myopia.analysis.scoring import accuracy
from myopia.methods.selection import conditions_with, label_of

CELL = ["dataset", "model", "tree", "condition"]
_FRONTIER = ["clip", "zero_shot", "zero_shot_named", "cot", "tree"]
MIN_SHARED_IMAGES = 10

_PAIR = ["dataset", "model"]
_RUN = [*_PAIR, "condition", "prompt"]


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


def embeddings(results: Results) -> pd.DataFrame:
    return accuracy(results.primary(results.predictions, conditions_with(kind="embedding")), CELL)


def external(results: Results) -> pd.DataFrame:
    """Chain-of-thought and plain CLIP, which the authors' predictions do not contain."""
    return accuracy(results.primary(results.predictions, ["cot", "clip"], repeats=True), CELL)


def cost_frontier(results: Results) -> pd.DataFrame:
    rows = results.primary(results.predictions, [*_FRONTIER, results.zero_shot, results.tree], repeats=True)
    if results.as_published:
        rows = rows[rows["model"].isin(list(results.models)[:1]) | (rows["condition"] == "clip")]
    points = accuracy(rows, CELL)
    points["calls"] = points["requests"].where(points["condition"] != "clip", 0)
    return points


def full_sweeps(results: Results) -> pd.DataFrame:
    """A row for each full run of the pairs that have at least two, with the pair's summary."""
    rows = results.primary(results.predictions, ["prompt_sweep"], repeats=True)
    runs = accuracy(rows, _RUN)
    return _summarised(runs[results.is_full(runs)])


def small_sweeps(results: Results) -> pd.DataFrame:
    """A row for each of the other pairs, scored on the images that all of its runs have."""
    rows = results.primary(results.predictions, ["prompt_sweep"], repeats=True)
    rows = rows[~pd.MultiIndex.from_frame(rows[_PAIR]).isin(full_sweeps(results).set_index(_PAIR).index)]
    prompts = rows.groupby(_PAIR)["prompt"].transform("nunique")
    in_every_run = rows.groupby([*_PAIR, "unit"])["prompt"].transform("nunique") == prompts
    runs = accuracy(rows[in_every_run], _RUN)
    pairs = _summarised(runs[runs["n"] >= MIN_SHARED_IMAGES]).drop_duplicates(_PAIR, ignore_index=True)
    return pairs[[*_PAIR, "n", "prompts", "mean", "sd", "range"]]


def _summarised(runs: pd.DataFrame) -> pd.DataFrame:
    summary = runs.groupby(_PAIR)["accuracy"].agg(prompts="size", mean="mean", sd="std", min="min", max="max")
    summary["range"] = summary["max"] - summary["min"]
    return runs.merge(summary[summary["prompts"] >= 2].reset_index(), on=_PAIR)

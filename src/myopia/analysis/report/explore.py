"""The runs that the report lets a reader explore, and their statistics by class. Shares are in percent.

A run is one dataset, model, condition and variant, at the primary temperature and in its first repeat.
"""

from typing import NamedTuple

import pandas as pd

from myopia.analysis.leaderboard import ENTRY, leaderboard
from myopia.analysis.results import Results
from myopia.analysis.statistics import paired_interval
from myopia.conditions import CONDITIONS, RANKED

MOST_CONFUSIONS = 5000  # cells kept of one run's confusion matrix

_EXPLORED = [*RANKED, "label_probe", "image_probe"]
_ZERO_SHOTS = [name for name, each in CONDITIONS.items() if each.family == "zero_shot"]
_KEY_TYPES = dict.fromkeys([*ENTRY, "tree"], "str")


class Runs(NamedTuple):
    """`listed` has a row for each run, in table order. The long tables name theirs in the column `run`."""

    listed: pd.DataFrame
    predictions: pd.DataFrame
    decisions: pd.DataFrame


def runs(results: Results) -> Runs:
    tables = [results.primary(rows, _EXPLORED) for rows in (results.predictions, results.decisions)]
    keys = pd.concat([rows[[*ENTRY, "tree"]].drop_duplicates(ENTRY) for rows in tables])
    keys = keys.astype({"variant": "str"}).drop_duplicates(ENTRY).sort_values(ENTRY, ignore_index=True)
    listed = keys.astype(_KEY_TYPES).rename_axis("run").reset_index()
    numbers = {tuple(key): run for run, *key in listed[["run", *ENTRY]].itertuples(index=False)}
    listed["baseline"] = pd.array([_baseline(key, numbers, results.zero_shot) for key in numbers], "Int64")

    def numbered(rows: pd.DataFrame) -> pd.DataFrame:
        groups = rows.groupby(ENTRY)
        in_order = pd.Series([numbers[key] for key in groups.size().index], dtype="int32")
        return rows.assign(run=in_order.to_numpy()[groups.ngroup().to_numpy()])

    predictions, decisions = map(numbered, tables)
    listed["asks_tree"] = listed["run"].isin(decisions["run"].unique())
    return Runs(listed, predictions, decisions)


def _baseline(key: tuple[str, ...], numbers: dict[tuple[str, ...], int], zero_shot: str) -> int | None:
    """The same model's zero-shot run: one that was fitted alike, if the study has it."""
    dataset, model, condition, _ = key
    if condition == zero_shot or CONDITIONS[condition].kind == "probe":
        return None
    choices = [CONDITIONS[condition].baseline, zero_shot, *([] if condition in _ZERO_SHOTS else _ZERO_SHOTS)]
    found = {other[2]: run for other, run in reversed(numbers.items()) if other[:2] == (dataset, model)}
    return next((found[name] for name in choices if name in found), None)


def standings(results: Results, explored: Runs) -> pd.DataFrame:
    """The leaderboard with run numbers, and dollars for 1,000 images where every price is known."""
    rows = results.primary(results.predictions, RANKED, repeats=True)
    dollars = (1000 * rows.groupby(ENTRY)["cost"].mean(skipna=False)).rename("dollars").reset_index()
    board = leaderboard(results).merge(dollars, "left", ENTRY).astype(dict.fromkeys(ENTRY, "str"))
    return board.merge(explored.listed[["run", *ENTRY]], on=ENTRY)


def _pairs(explored: Runs) -> pd.DataFrame:
    """A row for each image that a run shares with its baseline."""
    rows = explored.predictions[explored.predictions["image_id"].notna()][["run", "unit", "label", "correct"]]
    baselines = explored.listed[["run", "baseline"]].dropna().astype("int32")
    theirs = rows.drop(columns="label").rename(columns={"run": "baseline", "correct": "baseline_correct"})
    return rows.merge(baselines, on="run").merge(theirs, on=["baseline", "unit"])


def _compared(pairs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    own, theirs = pairs["correct"], pairs["baseline_correct"]
    counts = pairs[keys].assign(
        n=1, right=own, baseline_right=theirs, only=own & ~theirs, baseline_only=theirs & ~own
    )
    table = counts.groupby(keys, as_index=False).sum()
    table["accuracy"] = 100 * table.pop("right") / table["n"]
    table["baseline_accuracy"] = 100 * table.pop("baseline_right") / table["n"]
    table["delta"] = 100 * (table["only"] - table["baseline_only"]) / table["n"]
    return table


def against_baseline(explored: Runs) -> pd.DataFrame:
    """Each run and its baseline on the images that they share, with Newcombe's interval for the gap."""
    pairs = _pairs(explored)
    intervals = [
        paired_interval(part["correct"].to_numpy(float), part["baseline_correct"].to_numpy(float))
        for _, part in pairs.groupby("run")
    ]
    ends = 100 * pd.DataFrame(intervals, columns=["delta_low", "delta_high"], dtype=float)
    return _compared(pairs, ["run"]).join(ends)


def by_class(explored: Runs) -> pd.DataFrame:
    """Accuracy in each class, on the images shared with the baseline if any, and the usual error."""
    rows, keys = explored.predictions, ["run", "label"]
    paired = _compared(_pairs(explored), keys)
    unpaired = rows[~rows["run"].isin(paired["run"])].groupby(keys, as_index=False)
    alone = unpaired.agg(n=("correct", "size"), accuracy=("correct", "mean"))
    alone["accuracy"] *= 100
    cells = _cells(rows)
    usual = cells[cells["label"] != cells["prediction"]].drop_duplicates(keys)[[*keys, "prediction", "count"]]
    usual = usual.rename(columns={"prediction": "mistaken_for", "count": "mistaken"})
    return pd.concat([paired, alone]).merge(usual, "left", keys).sort_values(keys, ignore_index=True)


def confusions(explored: Runs) -> pd.DataFrame:
    """The cells of each run's confusion matrix that are not empty, largest first, as shares of the class."""
    return _cells(explored.predictions).groupby("run").head(MOST_CONFUSIONS)


def _cells(predictions: pd.DataFrame) -> pd.DataFrame:
    cells = predictions.groupby(["run", "label", "prediction"]).size().rename("count").reset_index()
    cells["share"] = 100 * cells["count"] / cells.groupby(["run", "label"])["count"].transform("sum")
    return cells.sort_values(["run", "count"], ascending=[True, False], kind="stable", ignore_index=True)


def spend(results: Results) -> pd.DataFrame:
    """What each model's own runs took, at every temperature. One unknown part makes a sum unknown."""
    rows = results.predictions[results.predictions["source"] == "run"]
    totals = rows.groupby("model")[["requests", "input_tokens", "output_tokens", "cost"]].sum(skipna=False)
    return totals.reset_index().astype({"model": "str"})

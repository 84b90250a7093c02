"""Each key's traits, and its place among the random keys, as the tables have them. Shares are in percent."""

from collections import Counter
from typing import Any

import pandas as pd

from myopia.analysis import keys
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.report.explore.runs import Runs


def key_findings(results: Results, explored: Runs) -> dict[int, dict[str, Any]]:
    """By run."""
    listed = explored.listed[explored.listed["decides"] == "by_key"]
    if listed.empty:
        return {}
    traits = dict(list(keys.traits(results).groupby(ENTRY)))
    among = {
        (row.dataset, row.model, row.condition, row.variant): row
        for row in keys.among_random_keys(results).itertuples()
    }
    found = {}
    for run, *entry in listed[["run", *ENTRY]].itertuples(index=False):
        own, random = traits.get(tuple(entry)), among.get(tuple(entry))
        found[run] = {
            "traits": [] if own is None else _traits(own),
            "random": random and _random_keys(random),
        }
    return found


def _traits(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """The best seen first, each with the class for which it is least so."""

    def counts(row: Any) -> dict[str, float]:
        return {"asked": row.n, "allowed": row.n * row.reliability / 100, "share": row.reliability}

    worst = {row.question: row for row in rows[rows["by_class"]].drop_duplicates("question").itertuples()}
    return [
        {
            "question": row.question,
            **counts(row),
            "one_answer": None if pd.isna(row.one_answer) else row.one_answer,
            "left_out": None if pd.isna(row.left_out) else [row.left_out, row.left_out_one_answer],
            "worst": {"label": int(worst[row.question].label), **counts(worst[row.question])},
        }
        for row in rows[~rows["by_class"]][::-1].itertuples()
    ]


def _random_keys(row: Any) -> dict[str, Any]:
    return {
        **{name: getattr(row, name) for name in ("accuracy", "mean", "low", "high", "beaten")},
        "own_tree": None if pd.isna(row.own_tree_accuracy) else row.own_tree_accuracy,
        "spread": sorted(Counter(row.accuracies.round(2).tolist()).items()),
    }

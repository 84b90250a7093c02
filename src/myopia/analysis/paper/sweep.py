"""Zero-shot accuracy over the paraphrases of the prompt: Tables S3 and S4."""

import pandas as pd

from myopia.analysis.results import Results
from myopia.analysis.scoring import accuracy, class_balance

MIN_SHARED_IMAGES = 10

_PAIR = ["dataset", "model"]
_RUN = [*_PAIR, "condition", "prompt"]


def full_sweeps(results: Results) -> pd.DataFrame:
    """A row for each full run of the pairs that have at least two, with the pair's summary."""
    rows = _rows(results)
    runs = accuracy(rows, _RUN).join(class_balance(rows, _RUN))
    return _summarised(runs[results.is_full(runs)])


def small_sweeps(results: Results) -> pd.DataFrame:
    """A row for each of the other pairs, scored on the images that all of its runs have."""
    rows = _rows(results)
    rows = rows[~pd.MultiIndex.from_frame(rows[_PAIR]).isin(full_sweeps(results).set_index(_PAIR).index)]
    prompts = rows.groupby(_PAIR)["prompt"].transform("nunique")
    in_every_run = rows.groupby([*_PAIR, "unit"])["prompt"].transform("nunique") == prompts
    runs = accuracy(rows[in_every_run], _RUN)
    pairs = _summarised(runs[runs["n"] >= MIN_SHARED_IMAGES]).drop_duplicates(_PAIR, ignore_index=True)
    return pairs[[*_PAIR, "n", "prompts", "mean", "sd", "range"]]


def _rows(results: Results) -> pd.DataFrame:
    return results.primary(results.predictions, ["prompt_sweep"], repeats=True)


def _summarised(runs: pd.DataFrame) -> pd.DataFrame:
    summary = runs.groupby(_PAIR)["accuracy"].agg(prompts="size", mean="mean", sd="std", min="min", max="max")
    summary["range"] = summary["max"] - summary["min"]
    return runs.merge(summary[summary["prompts"] >= 2].reset_index(), on=_PAIR)

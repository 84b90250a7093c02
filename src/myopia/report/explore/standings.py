"""The rows of the tables that the report puts into words, with each run named by its number."""

import pandas as pd

from myopia.analysis.classes import per_class
from myopia.analysis.leaderboard import cost, leaderboard
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.verdicts import AGAINST, contenders, verdicts
from myopia.methods.selection import conditions_with
from myopia.report.explore.runs import Runs

# The same model's runs that a method is set against, the fairest first.
BASELINES = ["fitted", "raw", "zero_shot", "irrelevant", "answers_only"]


def standings(results: Results, explored: Runs) -> pd.DataFrame:
    """The leaderboard with its first run on top, and then the controls. `dollars` are for 1,000 images."""
    controls = leaderboard(results, conditions_with(control=True)).assign(rank=None, control=True)
    board = pd.concat([contenders(results).assign(control=False), controls.assign(whole=controls["full"])])
    spent = cost(results)
    dollars = spent[ENTRY].assign(dollars=1000 * spent["cost"] / spent["answers"])
    return _numbered(board.merge(dollars, "left", ENTRY), explored)


def gaps(results: Results, explored: Runs) -> pd.DataFrame:
    """The verdicts table. `role` is its kind of rival, and `rival` the number of that run."""
    rows = _numbered(verdicts(results).rename(columns={"rival": "role"}), explored)
    return _numbered(rows, explored, ["dataset", *AGAINST], "rival").drop(columns=[*ENTRY[1:], *AGAINST])


def baselines(gaps: pd.DataFrame) -> pd.DataFrame:
    rows = pd.concat(gaps[gaps["role"] == role] for role in BASELINES).dropna(subset="delta")
    return rows.drop_duplicates(["run", "rival"]).astype({"rival": int})


def class_metrics(results: Results, explored: Runs) -> pd.DataFrame:
    rows = per_class(results, [*results.ranked, *conditions_with(control=True)])
    return _numbered(rows, explored).drop(columns=[*ENTRY, "name"])


def class_gaps(results: Results, explored: Runs, pairs: pd.DataFrame) -> pd.DataFrame:
    """Each class on the images that a run shares with a rival, over all repeats as in class_accuracy."""
    entries = list(explored.listed[ENTRY].itertuples(index=False, name=None))
    parts = [pd.DataFrame(columns=["run", "rival", "unit", "own", "other"], dtype=int)]
    for run, rival in pairs[["run", "rival"]].to_numpy():
        scores = {"own": results.scores[entries[run]], "other": results.scores[entries[rival]]}
        parts.append(pd.DataFrame(scores).dropna().reset_index().assign(run=run, rival=rival))
    rows = pd.concat(parts).merge(explored.predictions[["run", "unit", "label"]], on=["run", "unit"])
    lead = (rows["own"] - rows["other"]).round(9)
    rows = rows.assign(own=100 * rows["own"], other=100 * rows["other"], wins=lead > 0, losses=lead < 0)
    table = rows.groupby(["run", "rival", "label"], as_index=False).agg(
        n=("own", "size"),
        accuracy=("own", "mean"),
        rival_accuracy=("other", "mean"),
        wins=("wins", "sum"),
        losses=("losses", "sum"),
    )
    return table.assign(delta=table["accuracy"] - table["rival_accuracy"])


def _numbered(rows: pd.DataFrame, explored: Runs, keys: list[str] = ENTRY, name: str = "run") -> pd.DataFrame:
    numbers = {tuple(entry): run for run, *entry in explored.listed[["run", *ENTRY]].to_numpy()}
    return rows.assign(**{name: [numbers.get(tuple(entry)) for entry in rows[keys].to_numpy()]})

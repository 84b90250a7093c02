"""Which run does best, and whether each beats guessing. Shares are in percent."""

import pandas as pd

from myopia.analysis.leaderboard import ENTRY, leaderboard, on_all_images
from myopia.analysis.results import Results
from myopia.methods.conditions import CONDITIONS, RANKED
from myopia.report.explore.runs import COMPARED, Runs


def standings(results: Results, explored: Runs) -> pd.DataFrame:
    """The leaderboard with run numbers. Of two that tie, the simpler comes first.

    A run `beats_guessing` if its interval lies above always naming the commonest class.
    `dollars` are for 1,000 images.
    """
    rows = results.primary(results.predictions, COMPARED, repeats=True)
    dollars = (1000 * rows.groupby(ENTRY)["cost"].mean(skipna=False)).rename("dollars").reset_index()
    controls = leaderboard(results, [name for name in COMPARED if name not in RANKED]).assign(
        rank=float("nan")
    )
    ranked = leaderboard(results)
    ranked["full"] = on_all_images(ranked)
    ranked["rank"] = ranked["rank"].where(ranked["full"]).groupby(ranked["dataset"]).rank(method="min")
    board = pd.concat([ranked, controls]).merge(dollars, "left", ENTRY)
    board = board.astype(dict.fromkeys(ENTRY, "str")).merge(explored.listed[["run", *ENTRY]], on=ENTRY)
    board["beats_guessing"] = board["ci_low"] > board["majority"]
    board["control"] = ~board["condition"].isin(RANKED)
    board["fitted"] = [CONDITIONS[name].fitted for name in board["condition"]]
    board["score"] = -board["accuracy"].round(9)
    order = ["control", "rank", "score", "fitted", "requests"]
    return board.sort_values(order, kind="stable", ignore_index=True).drop(columns=["score", "fitted"])

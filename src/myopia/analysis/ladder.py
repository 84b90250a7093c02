"""The way down from naming the class to walking a fixed tree, one change at a time."""

import pandas as pd

from myopia.analysis.keys import OWN_TREES
from myopia.analysis.leaderboard import leaderboard
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Entry, Results
from myopia.methods.selection import first_zero_shot

# For each way to read the traits, the rungs below zero-shot and the conditions that may stand on them.
_LADDERS = {
    "asked": {"all traits": ["all_traits"], "key": ["tree_key", "tree_key_centred"], "fixed tree": OWN_TREES},
    "learned": {"all traits": ["all_traits_learned"], "key": ["tree_key_learned"]},
}
_CAUSES = {
    "all traits": "reading the traits",
    "key": "following one path",
    "fixed tree": "the choice of tree",
}
_LOSS = {"delta": "loss", "ci_low": "loss_ci_low", "ci_high": "loss_ci_high", "n": "loss_n", "p": "p"}
_COLUMNS = [*ENTRY, "traits", "rung", "n", "accuracy", "ci_low", "ci_high", "cause", *_LOSS.values()]


def ladder(results: Results) -> pd.DataFrame:
    """`loss` is the points by which a rung is below the one above, on the images that both have."""
    board = leaderboard(results).sort_values("variant", key=lambda names: names.str.len(), kind="stable")
    rows = []
    for _, own in board.drop_duplicates(ENTRY[:3]).groupby(ENTRY[:2]):
        runs = {run["condition"]: run for run in own.to_dict("records")}
        for traits, rungs in _LADDERS.items():
            if rungs["all traits"][0] not in runs:
                continue
            # Like the other rungs, the first takes the likeliest answer.
            above: Entry | tuple[()] = ()
            zero_shots = ["zero_shot_scored", first_zero_shot(runs) or "clip"]
            for rung, names in {"zero-shot": zero_shots, **rungs}.items():
                run = next((runs[name] for name in names if name in runs), None)
                entry = tuple(run[key] for key in ENTRY) if run else ()
                if run:
                    gap = results.difference(above, entry) if above else {}
                    loss = {column: gap.get(part) for part, column in _LOSS.items()}
                    cause = _CAUSES[rung] if gap else ""
                    rows.append(run | loss | {"traits": traits, "rung": rung, "cause": cause})
                above = entry  # so a loss never spans a missing rung
    return pd.DataFrame(rows, columns=_COLUMNS)

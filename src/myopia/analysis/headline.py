"""A study's answer in short: the few methods that tell it, and how they stand against each other."""

import pandas as pd

from myopia.analysis.keys import among_random_keys
from myopia.analysis.leaderboard import leaderboard, on_all_images
from myopia.analysis.results import Results
from myopia.analysis.verdicts import verdicts
from myopia.methods.selection import condition_of, conditions_with

MAX_METHODS = 8
RANDOM_KEYS = "random_keys"  # a row of its own, though it is no condition

_METHOD = ["condition", "variant"]


def with_controls(results: Results) -> pd.DataFrame:
    """The leaderboard, with the controls on irrelevant questions."""
    return leaderboard(results, [*results.ranked, *conditions_with(control="irrelevant")])


def main_runs(results: Results, board: pd.DataFrame) -> pd.DataFrame:
    """Of one model's rows of `with_controls`, those of the methods that matter most, numbered in `row`."""
    runs = board.astype(dict.fromkeys(_METHOD, "str"))
    keys = among_random_keys(results).sort_values("condition").drop_duplicates(["dataset", "model"])
    if len(keys := keys[keys["model"].isin(board["model"])]):
        spread = {"accuracy": keys["mean"], "ci_low": keys["low"], "ci_high": keys["high"]}
        random = keys[["dataset", "model", "n"]].assign(
            condition=RANDOM_KEYS, variant="", full=True, **spread
        )
        runs = pd.concat([runs, random], ignore_index=True)
    runs["full"] = on_all_images(runs)
    means = runs.groupby(_METHOD)["accuracy"].mean().sort_values(ascending=False, kind="stable")
    best_first = list(means.index.get_level_values("condition"))
    fitted_rival = [name for name in best_first if condition_of(name).family == "zero_shot_fitted"][:1]
    keys, grown = conditions_with(decides="by_key"), conditions_with(decides="by_thresholds")
    wanted = [results.zero_shot, results.tree, *fitted_rival, *keys, RANDOM_KEYS, *grown, *best_first]
    shown: list[tuple[str, str]] = []
    for name in dict.fromkeys(name for name in wanted if not condition_of(name).control):
        controls = conditions_with(control_of=name, control="irrelevant")
        for variant in sorted(runs.loc[runs["condition"] == name, "variant"].unique()):
            # A fit is never shown without its control.
            together = [(each, variant) for each in (name, *controls) if (each, variant) in means]
            if len(shown) + len(together) <= MAX_METHODS:
                shown += together
    rows = pd.DataFrame(shown, columns=_METHOD).reset_index(names="row")
    return runs.merge(rows, on=_METHOD).assign(methods_left_out=len(means) - len(shown))


def findings(results: Results) -> pd.DataFrame:
    """For a study of one model, the rows of `verdicts` that answer each `question`.

    `paper`: the fixed tree against zero-shot. `fixed`: a fitted tree against the fixed one.
    `naming`: that fitted tree against the best way of naming the class.
    """
    rows = verdicts(results).dropna(subset="delta")
    rows = rows.sort_values("variant", key=lambda names: names.str.len(), kind="stable")
    rows = rows.drop_duplicates(["rival", "dataset", "condition"]).sort_index()  # on the dataset's own tree
    fitted = [
        *conditions_with(decides="by_key"),
        *conditions_with(decides="by_thresholds", ranked=True),
        *conditions_with(family="tree", fitted=True),
    ]
    ours = next((name for name in fitted if name in results.present), "")
    fixed = "" if results.tree == ours else results.tree
    questions = {"paper": ("zero_shot", fixed), "fixed": ("fixed", ours), "naming": ("naming", ours)}
    return pd.concat(
        rows[(rows["rival"] == rival) & (rows["condition"] == condition)].assign(question=question)
        for question, (rival, condition) in questions.items()
    )

"""A study's answer in short: the few methods that tell it, and how they stand against each other."""

import pandas as pd

from myopia.analysis.comparisons import difference
from myopia.analysis.keys import among_random_keys
from myopia.analysis.leaderboard import ENTRY, leaderboard, on_all_images
from myopia.analysis.results import Results, covers
from myopia.analysis.scoring import by_image
from myopia.analysis.statistics import ALPHA
from myopia.methods.conditions import CONDITIONS, KEYS, RANKED

MAX_METHODS = 8
RANDOM_KEYS = "random_keys"  # a row of its own, though it is no condition

_METHOD = ["condition", "variant"]
_CONTROLS = {each.control_of: name for name, each in CONDITIONS.items() if each.control == "irrelevant"}
_FITTED_NAMING = [name for name, each in CONDITIONS.items() if each.family == "zero_shot_fitted"]
_FITTED_TREES = [name for name, each in CONDITIONS.items() if each.family == "tree" and each.fitted]
_OUR_ANSWERS = list(dict.fromkeys([*KEYS, "tree_grown", *_FITTED_TREES]))
_FINDING = ["question", "dataset", "condition", "rival", "rival_variant", "delta", "verdict"]


def with_controls(results: Results) -> pd.DataFrame:
    """The leaderboard, with the controls on irrelevant questions."""
    return leaderboard(results, [*RANKED, *_CONTROLS.values()])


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
    fitted_rival = [name for name in best_first if name in _FITTED_NAMING][:1]
    wanted = [results.zero_shot, results.tree, *fitted_rival, *KEYS, RANDOM_KEYS, "tree_grown", *best_first]
    shown: list[tuple[str, str]] = []
    for name in dict.fromkeys(name for name in wanted if name not in _CONTROLS.values()):
        for variant in sorted(runs.loc[runs["condition"] == name, "variant"].unique()):
            # A fit is never shown without its control.
            together = [(each, variant) for each in (name, _CONTROLS.get(name)) if (each, variant) in means]
            if len(shown) + len(together) <= MAX_METHODS:
                shown += together  # type: ignore[arg-type]
    rows = pd.DataFrame(shown, columns=_METHOD).reset_index(names="row")
    return runs.merge(rows, on=_METHOD).assign(methods_left_out=len(means) - len(shown))


def findings(results: Results, model: str) -> pd.DataFrame:
    """Paired differences in points on each dataset, for three questions.

    `paper`: the fixed tree against naming the class. `fixed`: a fitted tree against the fixed one.
    `naming`: that fitted tree against the most accurate zero-shot that no limit has cut. The `verdict` is
    `ahead` or `behind` where the interval and the test agree on it, and else `level`.
    """
    rows = results.primary(results.predictions, RANKED, repeats=True)
    rows = rows[(rows["model"] == model) & (rows["tree"] == "")]
    present = set(rows["condition"].unique())
    ours = next((name for name in _OUR_ANSWERS if name in present), "")
    fixed = "" if results.tree == ours else results.tree
    found = []
    for title, images in by_image(rows, ENTRY).groupby("dataset"):
        scores = {name: run.set_index("unit")["correct"] for name, run in images.groupby("condition")}
        variants = dict(zip(images["condition"], images["variant"], strict=True))
        naming = {name: own for name, own in scores.items() if _names_the_class(name)}
        most = max(map(len, naming.values()), default=0)
        means = {name: own.mean() for name, own in naming.items() if covers(len(own), most)}
        pairs = {
            "paper": (fixed, results.zero_shot),
            "fixed": (ours, fixed),
            "naming": (ours, max(means, key=means.__getitem__, default="")),
        }
        for question, (first, rival) in pairs.items():
            if {first, rival} <= scores.keys() and (
                gap := difference(scores[first], scores[rival], results.groups.get(title))
            ):
                found.append((question, title, first, rival, variants[rival], gap["delta"], verdict(gap)))
    return pd.DataFrame(found, columns=_FINDING)


def verdict(gap: dict[str, float]) -> str:
    if gap["p"] >= ALPHA or gap["ci_low"] <= 0 <= gap["ci_high"]:
        return "level"
    return "ahead" if gap["delta"] > 0 else "behind"


def _names_the_class(condition: str) -> bool:
    return CONDITIONS[condition].kind == "single" and not CONDITIONS[condition].uses_tree

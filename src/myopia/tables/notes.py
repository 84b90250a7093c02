"""The signs in cells and the notes under tables that several of them share."""

import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.errors import listed
from myopia.methods.selection import label_of
from myopia.tables.fields import Row

MOSTLY = 50  # percent
MAX_RUNS_IN_A_NOTE = 6

_UNRESOLVED, _OF_2025 = "†", "§"
_DOUBTS = {"collapsed": "‡", "unbeaten": "*"}
_MEANINGS = {
    "‡": "Collapsed: it names one class for nearly all images.",
    "*": "No better than always naming the commonest class.",
    "§": "Run under the protocol of 2025, so it is not comparable with another model's row of that name.",
}


def signs(results: Results, run: Row) -> str:
    """For the cell that holds a run's accuracy."""
    is_primary = "variant" in run and run.get("temperature", results.temperature) == results.temperature
    doubt = results.doubted.get(tuple(run.get(key, "") for key in ENTRY), "") if is_primary else ""
    is_of_2025 = results.is_of_2025(run["dataset"], run["model"], run["condition"])
    return _DOUBTS.get(doubt, "") + _UNRESOLVED * bool(run["unresolved"] > MOSTLY) + _OF_2025 * is_of_2025


def sign_notes(results: Results, runs: pd.DataFrame) -> list[str]:
    used = "".join(signs(results, run) for run in runs.to_dict("records"))
    notes = [f"{sign} {meaning}" for sign, meaning in _MEANINGS.items() if sign in used]

    def named(run: Row) -> str:
        temperature = run.get("temperature", results.temperature)
        when = "" if temperature == results.temperature else f" at T = {temperature:g}"
        name = run_name(results, run["model"], run["condition"], run.get("tree") or run.get("variant", ""))
        return f"{name} on {run['dataset']}{when}: {run['unresolved']:.0f}%"

    worst = runs[runs["unresolved"] > MOSTLY].sort_values("unresolved", ascending=False, kind="stable")
    if names := list(map(named, worst.to_dict("records"))):
        notes.append(
            f"{_UNRESOLVED} Mostly unresolved: most images got no class, and count as wrong. Read the "
            f"replies before you trust the accuracy. {listed(names, MAX_RUNS_IN_A_NOTE)}."
        )
    return notes


def run_name(results: Results, model: str, condition: str, variant: str) -> str:
    """`model` may be empty."""
    method = label_of(condition) + (f" ({variant})" if variant else "")
    return f"{results.label(model)}, {method}" if model else method


def model_if_several(frame: pd.DataFrame) -> list[str]:
    """The key `model`, for a table in which the paper has one model for each condition."""
    pairs = frame[[name for name in ("condition", "model") if name in frame]].drop_duplicates()
    several = pairs["condition"].duplicated().any() if "condition" in pairs else len(pairs) > 1
    return ["model"] if several else []


def model_note(results: Results, frame: pd.DataFrame) -> str:
    if model_if_several(frame) or frame.empty:
        return ""
    return f"Measured with {' and '.join(map(results.label, frame['model'].unique()))}."


def paired_note(results: Results, with_tree: bool = True) -> str:
    shared = f"On the images that both conditions have, at T = {results.temperature:g}."
    return " ".join(
        filter(None, [shared, _stand_in("ZS", results.zero_shot), with_tree * tree_note(results)])
    )


def tree_note(results: Results) -> str:
    return _stand_in("Tree", results.tree)


def repeat_note(results: Results) -> str:
    """For a table that counts images or walks, which cannot be averaged."""
    return "Of the first repeat." if results.predictions["repeat"].any() else ""


def holm_note(results: Results) -> str:
    apart = " The paper's models are corrected apart from the others." * results.has_both_sources
    return f"Holm's correction is over the whole table.{apart}"


def _stand_in(heading: str, condition: str) -> str:
    if condition == "zero_shot_named":
        return f"{heading} asks for the class name."
    return "" if label_of(condition) == heading else f"{heading} is {condition}."

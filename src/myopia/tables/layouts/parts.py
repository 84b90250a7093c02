"""The pieces that layouts are made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from myopia.methods.conditions import CONDITIONS
from myopia.tables.table import DASH, Cell, Column, Context, Tidy

COUNT = ".0f"
EXACT = ""  # as many digits as it takes to read the same number back

MOSTLY = 50  # percent
DAGGER = "†"
DOUBT_SIGNS = {"collapsed": "‡", "unbeaten": "*"}
MAX_RUNS_IN_A_NOTE = 6

_HEADINGS = {"temperature": "T", "label": "Class"}
_SUMMARY_ROWS = {"mean": "Mean", "total": "Total", "overall": "Overall"}


def formatted(value: Any, spec: str, absent: str = DASH) -> str:
    return absent if pd.isna(value) else format(float(value), spec)


def text(heading: str, values: Iterable[Any]) -> Column:
    return Column(heading, [Cell(DASH if pd.isna(value) else str(value)) for value in values], numeric=False)


def number(heading: str, values: Iterable[Any], spec: str = ".2f", group: str = "") -> Column:
    return Column(heading, [Cell(formatted(value, spec)) for value in values], group)


def interval(low: Iterable[Any], high: Iterable[Any], spec: str = ".2f", group: str = "") -> Column:
    ends = zip(low, high, strict=True)
    return Column(
        "95% CI", [Cell(DASH if pd.isna(a) else f"[{a:{spec}}, {b:{spec}}]") for a, b in ends], group
    )


def p_value(heading: str, values: Iterable[Any]) -> Column:
    return Column(heading, [Cell("<0.0001" if p < 0.0001 else formatted(p, ".4f")) for p in values])


def condition_label(condition: str) -> str:
    return CONDITIONS[condition].label


def varying(frame: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """The key columns to show: `tree` and `variant` only where a row has one."""
    return [name for name in names if name not in ("tree", "variant") or (frame[name] != "").any()]


def model_if_several(frame: pd.DataFrame) -> list[str]:
    """The key `model`, for a table in which the paper has one model for each condition."""
    pairs = frame[[name for name in ("condition", "model") if name in frame]].drop_duplicates()
    several = pairs["condition"].duplicated().any() if "condition" in pairs else len(pairs) > 1
    return ["model"] if several else []


def model_note(frame: pd.DataFrame, context: Context) -> list[str]:
    if model_if_several(frame) or frame.empty:
        return []
    return [f"Measured with {' and '.join(map(context.model, frame['model'].unique()))}."]


def paired_note(context: Context, with_tree: bool = True) -> str:
    shared = f"On the images that both conditions have, at T = {context.temperature:g}."
    return " ".join([shared, *_stand_in("ZS", context.zero_shot), *(tree_note(context) if with_tree else [])])


def tree_note(context: Context) -> list[str]:
    return _stand_in("Tree", context.tree)


def _stand_in(heading: str, condition: str) -> list[str]:
    if condition == "zero_shot_named":
        return [f"{heading} asks for the class name."]
    return [] if condition_label(condition) == heading else [f"{heading} is {condition}."]


def unresolved_note(runs: pd.DataFrame, context: Context) -> list[str]:
    """Explains the dagger on the accuracy of a run that mostly gives no class."""
    runs = runs[runs["unresolved"] > MOSTLY].sort_values("unresolved", ascending=False, kind="stable")
    if runs.empty:
        return []

    def named(run: Mapping[str, Any]) -> str:
        tree, temperature = run.get("tree") or run.get("variant"), run.get("temperature", context.temperature)
        method = condition_label(run["condition"]) + (f" ({tree})" if tree else "")
        when = "" if temperature == context.temperature else f" at T = {temperature:g}"
        return f"{context.model(run['model'])}, {method} on {run['dataset']}{when}: {run['unresolved']:.0f}%"

    names = [named(run) for run in runs.head(MAX_RUNS_IN_A_NOTE).to_dict("records")]
    if len(runs) > len(names):
        names.append(f"and {len(runs) - len(names)} more")
    return [
        f"{DAGGER} Mostly unresolved: most images got no class, and count as wrong. Read the replies "
        f"before you trust the accuracy. {'; '.join(names)}."
    ]


def doubt_signs(runs: pd.DataFrame, context: Context) -> list[str]:
    keys = runs[["dataset", "model", "condition", "variant"]].itertuples(index=False, name=None)
    return [DOUBT_SIGNS.get(context.doubted.get(key, ""), "") for key in keys]


def doubt_notes(signs: Sequence[str]) -> list[str]:
    meanings = {
        DOUBT_SIGNS["collapsed"]: "Collapsed: it names one class for nearly all images.",
        DOUBT_SIGNS["unbeaten"]: "No better than always naming the commonest class.",
    }
    return [f"{sign} {meaning}" for sign, meaning in meanings.items() if sign in signs]


def key_columns(frame: pd.DataFrame, context: Context, *names: str) -> list[Column]:
    def label(name: str, value: Any) -> str:
        match name:
            case "model":
                return context.model(value)
            case "condition":
                return condition_label(value)
            case "temperature":
                return f"{value:g}"
            case "tree" | "variant":
                return value or "default"
            case _:
                return _SUMMARY_ROWS.get(value, str(value))

    return [
        text(_HEADINGS.get(name, name.capitalize()), [label(name, value) for value in frame[name].tolist()])
        for name in varying(frame, names)
    ]


def spread(
    frame: pd.DataFrame, down: list[str], across: list[str]
) -> tuple[pd.DataFrame, dict[Any, pd.DataFrame]]:
    """The distinct rows of a pivot table, and for each of its columns the cells, in step with the rows."""
    rows = frame[down].drop_duplicates(ignore_index=True)
    placed = frame.set_axis(frame.groupby(down, sort=False, dropna=False).ngroup().to_numpy())
    return rows, {key: part.reindex(rows.index) for key, part in placed.groupby(across)}


def long_csv(
    frame: pd.DataFrame,
    keys: Sequence[str],
    metrics: Mapping[str, str],
    metric_key: str | None = "metric",
    names: Mapping[str, str] | None = None,
) -> Tidy:
    """One number in each row, under `value`. `metrics` gives each column's format, `names` its CSV name."""
    keys = varying(frame, keys)
    rows = []
    for row in zip(*(frame[name].tolist() for name in (*keys, *metrics)), strict=True):
        start = [str(value) for value in row[: len(keys)]]
        for (metric, spec), value in zip(metrics.items(), row[len(keys) :], strict=True):
            if not pd.isna(value):
                name = [(names or {}).get(metric, metric)] if metric_key else []
                rows.append([*start, *name, formatted(value, spec)])
    return Tidy([*keys, *([metric_key] if metric_key else []), "value"], rows)


def wide_csv(frame: pd.DataFrame, keys: Sequence[str], metrics: Mapping[str, str]) -> Tidy:
    """A column for each metric. An unknown value is empty."""
    columns = [[str(value) for value in frame[key].tolist()] for key in keys]
    columns += [
        [formatted(value, spec, "") for value in frame[name].tolist()] for name, spec in metrics.items()
    ]
    return Tidy([*keys, *metrics], list(zip(*columns, strict=True)))


def labelled(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """With the conditions as the paper names them, in `column`."""
    return frame.assign(**{column: [condition_label(name) for name in frame["condition"]]})

"""Accuracy by condition and by prompt: Tables 1, 3, S1, S3 and S4, and the cost frontier."""

from functools import partial

import pandas as pd

from myopia.analysis import accuracy, scoring
from myopia.analysis.accuracy import CELL, PAIR
from myopia.analysis.results import Results
from myopia.methods.conditions import conditions_with, label_of
from myopia.paper.names import CLIP_METHODS
from myopia.tables.spec import COUNT, Row, TableSpec, formatted, model_if_several, model_note
from myopia.tables.table import Cell

MIN_SHARED_IMAGES = 10

_ROW = ["dataset", "model", "tree", "temperature"]


def _labelled(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """With the conditions as the paper names them, in `column`."""
    return frame.assign(**{column: list(map(label_of, frame["condition"]))})


def _add_ranked_accuracy(table: TableSpec, cells: pd.DataFrame, on_partial_runs: str) -> None:
    def cell(run: Row, signs: str) -> Cell:
        text = f"{run['accuracy']:.2f}" + ("" if pd.isna(run["sd"]) else f" ± {run['sd']:.2f}")
        size = "" if run["full"] else str(run["n"])
        return Cell(text, run["place"] == 1, run["place"] == 2, size + signs)

    table.accuracy(cell)
    table.note("Best in bold, second best underlined; ties share a place.", on_partial_runs)
    if cells["sd"].notna().any():
        table.note("± is the standard deviation over the repeats.")
    if "cot" in set(cells["condition"]):
        table.note("CoT uses at most 100 images and has no coverage rule.")


def table1(results: Results) -> TableSpec:
    cells = accuracy.by_condition(results).query("full")
    stored = _labelled(cells[cells["condition"] != "cot"], "condition")
    table = TableSpec(results, "Table 1. Accuracy (%) by condition", stored, [*_ROW, "condition"], long=True)
    cot_last = sorted(cells["condition"].cat.categories, key=lambda name: name == "cot")
    cells = cells.assign(condition=cells["condition"].cat.reorder_categories(cot_last))
    table.print_as(cells, _ROW[:-1], across=["temperature", "condition"])
    dashes = "A dash is a run on under 90% of the images, or none. Table S1 has the partial runs."
    _add_ranked_accuracy(table, cells, dashes)
    return table


def s1(results: Results) -> TableSpec:
    title = "Table S1. Accuracy (%) of every run"
    cells = accuracy.by_condition(results)
    table = TableSpec(results, title, _labelled(cells, "condition"), [*_ROW, "condition"], "metric")
    table.print_as(cells, _ROW, across=["condition"])
    _add_ranked_accuracy(table, cells, "A superscript is the n of a partial run, which is not ranked.")
    table.store(COUNT, "n", "rank")
    return table


def table3(results: Results) -> TableSpec:
    cells = scoring.accuracy(results.primary(results.predictions, conditions_with(kind="embedding")), CELL)
    names = {ours: theirs for theirs, ours in CLIP_METHODS.items()}
    cells["method"] = [names.get(name, name) for name in cells["condition"]]
    title = "Table 3. Accuracy (%) of the CLIP-style baselines"
    keys = ["dataset", *model_if_several(cells), "tree"]
    table = TableSpec(results, title, cells, [*keys, "method"], long=True)
    table.print_as(cells, keys, across=["condition"])
    table.number("accuracy", "Accuracy", ".1f")
    table.note(model_note(results, cells))
    return table


def external_accuracy(results: Results) -> TableSpec:
    """Chain-of-thought and plain CLIP, which the authors' predictions do not contain."""
    cells = scoring.accuracy(results.primary(results.predictions, ["cot", "clip"], repeats=True), CELL)
    title = "Accuracy (%) of chain-of-thought and CLIP"
    table = TableSpec(results, title, _labelled(cells, "method"), [*PAIR, "method"], long=True)
    table.show("n", lambda row: str(row["n"]))
    table.number("accuracy", "Accuracy")
    return table


def cost_frontier(results: Results) -> TableSpec:
    points = _labelled(accuracy.cost_frontier(results), "method")
    keys = ["dataset", *model_if_several(points), "tree", "method"]
    table = TableSpec(results, "Accuracy (%) against calls for each image", points, keys, "metric")
    table.number("calls", "Calls", csv=".4f")
    table.number("accuracy", "Accuracy")
    table.note(model_note(results, points))
    return table


def _add_spread(table: TableSpec) -> None:
    for name, heading in {"mean": "Mean", "sd": "SD", "range": "Δ"}.items():
        table.number(name, heading)


def s3(results: Results) -> TableSpec:
    def cell(name: str, row: Row) -> Cell:
        return Cell(formatted(row[name], ".2f"), underline=name == "P0")

    runs = accuracy.full_sweeps(results)
    prompts = runs.pivot(index=PAIR, columns="prompt", values="accuracy").sort_index(axis=1).add_prefix("P")
    title = "Table S3. Zero-shot accuracy (%) for each paraphrase of the prompt"
    table = TableSpec(results, title, runs.drop_duplicates(PAIR).join(prompts, on=PAIR), PAIR, "metric")
    table.store(".2f", *prompts)
    for name in prompts:
        table.show(name, partial(cell, name))
    _add_spread(table)
    table.note("Pairs with at least two full runs. P0, underlined, is the primary prompt. Δ is the range.")
    return table


def s4(results: Results) -> TableSpec:
    rows = results.primary(results.predictions, ["prompt_sweep"], repeats=True)
    in_s3 = accuracy.full_sweeps(results).set_index(PAIR).index
    rows = rows[~pd.MultiIndex.from_frame(rows[PAIR]).isin(in_s3)]
    prompts = rows.groupby(PAIR)["prompt"].transform("nunique")
    in_every_run = rows.groupby([*PAIR, "unit"])["prompt"].transform("nunique") == prompts
    runs = scoring.accuracy(rows[in_every_run], [*PAIR, "prompt"])
    pairs = accuracy.with_spread(runs[runs["n"] >= MIN_SHARED_IMAGES]).drop_duplicates(PAIR)
    title = "Table S4. Zero-shot accuracy (%) over paraphrases, on small samples"
    table = TableSpec(results, title, pairs, PAIR, "metric")
    table.counts(n="n", prompts="Prompts")
    _add_spread(table)
    table.note("Pairs that are not in Table S3, on the images that all their runs share, if at least 10.")
    return table

"""Accuracy by condition and by prompt: Tables 1, 3, S1, S3 and S4, and the cost frontier."""

import pandas as pd

from myopia.analysis.paper import accuracy_tables
from myopia.analysis.results import Results
from myopia.methods.selection import label_of
from myopia.paper.names import CLIP_METHODS
from myopia.tables.fields import COUNT, Field, Row, count, formatted, number, tabulate
from myopia.tables.notes import model_if_several, model_note, sign_notes, signs
from myopia.tables.table import Cell, Table

_CELL = ["dataset", "model", "tree", "temperature", "condition"]
_SPREAD = [number("mean", "Mean"), number("sd", "SD"), number("range", "Δ")]
_RANKS = "Best in bold, second best underlined; ties share a place."


def _labelled(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """With the conditions as the paper names them, in `column`."""
    return frame.assign(**{column: list(map(label_of, frame["condition"]))})


def _ranked(results: Results, **stored: str) -> Field:
    def cell(run: Row) -> Cell:
        text = f"{run['accuracy']:.2f}" + ("" if pd.isna(run["sd"]) else f" ± {run['sd']:.2f}")
        size = "" if run["full"] else str(run["n"])
        return Cell(text, run["place"] == 1, run["place"] == 2, size + signs(results, run))

    return Field("Accuracy", cell, {"accuracy": ".2f", **stored})


def _notes(results: Results, cells: pd.DataFrame) -> list[str]:
    return [
        bool(cells["sd"].notna().any()) * "± is the standard deviation over the repeats.",
        ("cot" in set(cells["condition"])) * "CoT uses at most 100 images and has no coverage rule.",
        *sign_notes(results, cells),
    ]


def table1(results: Results) -> Table:
    cells = accuracy_tables.by_condition(results)
    cells = cells[cells["full"]]
    order = sorted(cells["condition"].cat.categories, key=lambda name: name == "cot")
    return tabulate(
        results,
        "Table 1. Accuracy (%) by condition",
        _labelled(cells[cells["condition"] != "cot"], "condition"),
        _CELL,
        [_ranked(results)],
        f"{_RANKS} A dash is a run on under 90% of the images, or none. Table S1 has the partial runs.",
        *_notes(results, cells),
        long=True,
        shown=cells.assign(condition=cells["condition"].cat.reorder_categories(order)),
        across=_CELL[-2:],
    )


def s1(results: Results) -> Table:
    cells = accuracy_tables.by_condition(results)
    return tabulate(
        results,
        "Table S1. Accuracy (%) of every run",
        _labelled(cells, "condition"),
        _CELL,
        [_ranked(results, n=COUNT, rank=COUNT)],
        f"{_RANKS} A superscript is the n of a partial run, which is not ranked.",
        *_notes(results, cells),
        long="metric",
        shown=cells,
        across=["condition"],
    )


def table3(results: Results) -> Table:
    cells, names = accuracy_tables.embeddings(results), {ours: name for name, ours in CLIP_METHODS.items()}
    keys = ["dataset", *model_if_several(cells), "tree"]
    return tabulate(
        results,
        "Table 3. Accuracy (%) of the CLIP-style baselines",
        cells.assign(method=[names.get(name, name) for name in cells["condition"]]),
        [*keys, "method"],
        [number("accuracy", "Accuracy", ".1f")],
        model_note(results, cells),
        long=True,
        down=keys,
        across=["condition"],
    )


def external_accuracy(results: Results) -> Table:
    return tabulate(
        results,
        "Accuracy (%) of chain-of-thought and CLIP",
        _labelled(accuracy_tables.external(results), "method"),
        ["dataset", "model", "method"],
        [count("n", "n")._replace(stored={}), number("accuracy", "Accuracy")],
        long=True,
    )


def cost_frontier(results: Results) -> Table:
    points = accuracy_tables.cost_frontier(results)
    return tabulate(
        results,
        "Accuracy (%) against calls for each image",
        _labelled(points, "method"),
        ["dataset", *model_if_several(points), "tree", "method"],
        [number("calls", "Calls", csv=".4f"), number("accuracy", "Accuracy")],
        model_note(results, points),
        long="metric",
    )


def s3(results: Results) -> Table:
    runs, pair = accuracy_tables.full_sweeps(results), ["dataset", "model"]
    prompts = runs.pivot(index=pair, columns="prompt", values="accuracy").sort_index(axis=1).add_prefix("P")

    def prompt(name: str) -> Field:
        return Field(name, lambda r: Cell(formatted(r[name], ".2f"), underline=name == "P0"), {name: ".2f"})

    return tabulate(
        results,
        "Table S3. Zero-shot accuracy (%) for each paraphrase of the prompt",
        runs.drop_duplicates(pair).join(prompts, on=pair),
        pair,
        [*map(prompt, prompts), *_SPREAD],
        "Pairs with at least two full runs. P0, underlined, is the primary prompt. Δ is the range.",
        long="metric",
    )


def s4(results: Results) -> Table:
    return tabulate(
        results,
        "Table S4. Zero-shot accuracy (%) over paraphrases, on small samples",
        accuracy_tables.small_sweeps(results),
        ["dataset", "model"],
        [count("n", "n"), count("prompts", "Prompts"), *_SPREAD],
        "Pairs that are not in Table S3, on the images that all their runs share, if at least 10.",
        long="metric",
    )

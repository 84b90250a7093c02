"""The report's data, cut into parts so that a view unpacks only what it shows."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import pandas as pd

from myopia.analysis.results import Provenance, Results
from myopia.marks import KINDS, Mark
from myopia.methods.selection import asks_questions, condition_of, label_of
from myopia.report.explore.fitted import OwnTree
from myopia.report.images import Picture
from myopia.tables.formats import to_csv, to_markdown
from myopia.tables.latex import to_latex
from myopia.tables.plain_words import plain_name
from myopia.tables.table import Cell, Table, Tidy
from myopia.trees.drawing import couplets
from myopia.trees.tree import Leaf, Node, Tree, node_path

MAX_TABLE_ROWS = 5000
WORST_NODES = 3

_SPELLED_OUT = {"label_probe": "Label probe", "image_probe": "Image probe"}  # tables print one letter

_GRAVE = {"synthetic": "SYNTHETIC", "partial": "PARTIAL", "off_protocol": "OFF-PROTOCOL"}

Part = dict[str, Any]


def records(frame: pd.DataFrame) -> list[Part]:
    rows: list[Part] = json.loads(frame.to_json(orient="records"))
    return rows


def columns(frame: pd.DataFrame) -> Part:
    """A list for each column, which compresses far better than a list of rows."""
    return {name: json.loads(frame[name].to_json(orient="values")) for name in frame}


def by_run(frame: pd.DataFrame) -> dict[int, pd.DataFrame]:
    return {int(run): part.drop(columns="run") for run, part in frame.groupby("run")}


def run_summaries(
    listed: pd.DataFrame, results: Results, gaps: pd.DataFrame, nodes: pd.DataFrame
) -> list[Part]:
    """What the overview and the menus need to know of every run."""
    against = by_run(gaps)
    worst = by_run(nodes[nodes["lost"] > 0].groupby("run").head(WORST_NODES))
    summaries = []
    for run in records(listed):
        condition, variant = condition_of(run["condition"]), run["variant"]
        label = _SPELLED_OUT.get(condition.name, label_of(condition.name))
        plain = _SPELLED_OUT.get(condition.name, plain_name(condition.name))
        summary = {
            "key": "~".join(filter(None, [run["model"], condition.name, variant])),
            "model_label": results.label(run["model"]),
            "label": f"{label} ({variant})" if variant else label,
            "plain": f"{plain} ({variant})" if variant else plain,
            "summary": condition.summary,
            "uses_questions": asks_questions(condition.name),
            "control": condition.control,
            "fitted": condition.fitted,
            "own_function": condition.is_own_function,
            "gaps": records(against[run["run"]]) if run["run"] in against else [],
            "worst": records(worst[run["run"]]) if run["run"] in worst else [],
        }
        summaries.append(run | summary)
    return summaries


def glossary(conditions: Iterable[str]) -> list[Part]:
    """The names under which tables and figures print these conditions, and what they stand for."""
    return [
        {"name": name, "label": label_of(name), "summary": condition_of(name).summary} for name in conditions
    ]


def marks_by_kind(marks: Sequence[Mark]) -> list[Part]:
    return [
        {"kind": kind, "meaning": meaning, "texts": texts}
        for kind, meaning in KINDS.items()
        if (texts := [mark.text for mark in marks if mark.kind == kind])
    ]


def run_parts(listed: pd.DataFrame, frames: Mapping[str, pd.DataFrame]) -> Iterator[tuple[str, Part]]:
    groups = {name: (frame, frame.groupby("run").indices) for name, frame in frames.items()}
    for run in listed["run"]:
        parts = {name: frame.iloc[rows.get(run, [])] for name, (frame, rows) in groups.items()}
        yield f"run-{run}", {name: columns(part.drop(columns="run")) for name, part in parts.items()}


def dataset_part(
    dataset: Provenance,
    images: pd.DataFrame,
    answers: pd.DataFrame,
    pictures: Sequence[Picture],
    own_trees: Mapping[int, Sequence[OwnTree]],
) -> Part:
    """`answers` are those of every run, so that one image's can be listed without unpacking the runs."""
    sources = {"link": [each.link for each in pictures], "credit": [each.credit for each in pictures]}
    predictions = by_run(answers[["run", "image", "prediction"]])
    return {
        "trees": {name: list(_outline(Tree.from_card(card))) for name, card in dataset.trees.items()},
        "own_trees": {run: list(map(_own_tree, trees)) for run, trees in own_trees.items()},
        "images": columns(images) | sources,
        "predictions": {run: columns(part) for run, part in predictions.items()},
    }


def _own_tree(own: OwnTree) -> Part:
    items = list(_outline(own.tree, str(own.number)))
    return {"fit": own.number, "folds": len(own.fits), "classified": len(own.classified), "items": items}


def _outline(tree: Tree, *prefix: str) -> Iterator[Part]:
    """Questions and leaves in pre-order. `parent` is a position in that order."""
    waiting: list[tuple[int | None, tuple[str, ...], Node | Leaf]] = [(None, (), tree.root)]
    position, numbers = 0, {path: each.number for each in couplets(tree) for path in each.nodes}
    while waiting:
        parent, answers, node = waiting.pop()
        path = node_path([*prefix, *answers])
        place = {"parent": parent, "path": path, "answer": answers[-1] if answers else None}
        if isinstance(node, Leaf):
            yield place | {"label": node.label, "labels": sorted(node.labels)}
        else:
            yield place | {"question": node.text, "couplet": numbers[node_path(answers)]}
            waiting += [(position, (*answers, a), child) for a, child in reversed([*node.children.items()])]
        position += 1


def table_part(table: Table) -> Part:
    rows = table.rows
    whole = len(rows) <= MAX_TABLE_ROWS
    cut = f"These are the first {MAX_TABLE_ROWS:,} of {len(rows):,} rows. The folder tables/ has them all."
    return {
        "title": table.title,
        "columns": [{"heading": c.heading, "group": c.group, "numeric": c.numeric} for c in table.columns],
        "rows": [
            [cell.text if cell == Cell(cell.text) else vars(cell) for cell in row]
            for row in rows[:MAX_TABLE_ROWS]
        ],
        "notes": [*table.notes, *([] if whole else [cut])],
        "marks": list(table.marks),
        "whole": whole,
    }


def table_files(name: str, table: Table, results: Results, conditions: Collection[str]) -> Part:
    """The name and text of each download. `conditions` are those that the table reads."""
    return {
        "csv": marked_csv(name, table.tidy, results, conditions),
        "md": [f"{name}.md", to_markdown(table)],
        "tex": [f"{name}.tex", to_latex(table)],
    }


def marked_csv(name: str, tidy: Tidy, results: Results, conditions: Collection[str]) -> list[str]:
    """A download leaves MARKS.txt behind, so a further column says what is grave about each row.

    The file's name says what holds for them all. A row that names no one run has the marks of any.
    """
    names = {text: name for name in conditions for text in (name, label_of(name))}

    @cache
    def kinds(title: str, model: str, method: str) -> set[str]:
        model, read = model * (model in results.models), [names[method]] if method in names else conditions
        datasets = [results.datasets[title]] if title in results.datasets else results.datasets.values()
        is_reference = not model or model in results.reference_models
        return {m.kind for each in datasets for m in each.marks if m.concerns(read, model, is_reference)}

    def words(cells: Mapping[str, str]) -> list[str]:
        title = cells.get("dataset", "")
        found = kinds(title, cells.get("model", ""), "" if is_paired else cells.get("condition", ""))
        if cells.get("against_model"):
            found = found | kinds(title, cells["against_model"], "")
        return [word for kind, word in _GRAVE.items() if kind in found]

    is_paired = "delta" in tidy.header  # such a row rests on a second condition too
    by_row = [words(dict(zip(tidy.header, row, strict=True))) for row in tidy.rows]
    if any(by_row):
        rows = [[*row, " ".join(own)] for row, own in zip(tidy.rows, by_row, strict=True)]
        tidy = Tidy([*tidy.header, "marks"], rows)
    shared = [word for word in _GRAVE.values() if by_row and all(word in own for own in by_row)]
    return [".".join([name, *shared, "csv"]), to_csv(tidy)]

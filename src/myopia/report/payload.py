"""The report's data, cut into parts so that a view unpacks only what it shows."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from myopia.marks import MarkKind
from myopia.methods.conditions import CONDITIONS
from myopia.tables.formats import to_csv, to_latex, to_markdown
from myopia.tables.plain_words import plain_name
from myopia.tables.table import Cell, Table, Tidy
from myopia.trees.drawing.couplets import couplets
from myopia.trees.tree import Leaf, Node, Tree, node_path

if TYPE_CHECKING:
    from myopia.analysis.results import Provenance
    from myopia.report.explore.fitted import OwnTree
    from myopia.report.images import Picture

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
    listed: pd.DataFrame, models: Mapping[str, str], gaps: pd.DataFrame, nodes: pd.DataFrame
) -> list[Part]:
    """What the overview and the menus need to know of every run."""
    against = by_run(gaps)
    worst = by_run(nodes[nodes["lost"] > 0].groupby("run").head(WORST_NODES))
    summaries = []
    for run in records(listed):
        condition, variant = CONDITIONS[run["condition"]], run["variant"]
        label = _SPELLED_OUT.get(condition.name, condition.label)
        plain = _SPELLED_OUT.get(condition.name, plain_name(condition.name))
        summary = {
            "key": "~".join(filter(None, [run["model"], condition.name, variant])),
            "model_label": models[run["model"]],
            "label": f"{label} ({variant})" if variant else label,
            "plain": f"{plain} ({variant})" if variant else plain,
            "summary": condition.summary,
            "uses_questions": condition.uses_tree or condition.uses_pool or condition.uses_traits,
            "control": condition.control,
            "control_of": condition.control_of,
            "fitted": condition.fitted,
            "gaps": records(against[run["run"]]) if run["run"] in against else [],
            "worst": records(worst[run["run"]]) if run["run"] in worst else [],
        }
        summaries.append(run | summary)
    return summaries


def glossary(conditions: Iterable[str]) -> list[Part]:
    """The names under which tables and figures print these conditions, and what they stand for."""
    return [
        {"name": name, "label": CONDITIONS[name].label, "summary": CONDITIONS[name].summary}
        for name in conditions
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
    return {
        "trees": {name: list(_outline(Tree.from_card(card))) for name, card in dataset.trees.items()},
        "own_trees": {
            run: [
                {
                    "fit": each.number,
                    "folds": len(each.fits),
                    "classified": len(each.classified),
                    "items": list(_outline(each.tree, str(each.number))),
                }
                for each in trees
            ]
            for run, trees in own_trees.items()
        },
        "images": columns(images)
        | {"link": [each.link for each in pictures], "credit": [each.credit for each in pictures]},
        "predictions": {
            run: columns(part) for run, part in by_run(answers[["run", "image", "prediction"]]).items()
        },
    }


def _outline(tree: Tree, *prefix: str) -> Iterator[Part]:
    """Questions and leaves in pre-order. `parent` is a position in that order."""
    waiting: list[tuple[int | None, tuple[str, ...], Node | Leaf]] = [(None, (), tree.root)]
    position, numbers = 0, {path: each.number for each in couplets(tree) for path in each.nodes}
    while waiting:
        parent, answers, node = waiting.pop()
        place = {
            "parent": parent,
            "path": node_path([*prefix, *answers]),
            "answer": answers[-1] if answers else None,
        }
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
        "rows": [[_cell(cell) for cell in row] for row in rows[:MAX_TABLE_ROWS]],
        "notes": [*table.notes, *([] if whole else [cut])],
        "marks": list(table.marks),
        "whole": whole,
    }


def table_files(name: str, table: Table, kinds: Collection[MarkKind]) -> Part:
    """The name and text of each download. `kinds` are those of the table's marks."""
    return {
        "csv": marked_csv(name, table.tidy, kinds),
        "md": [f"{name}.md", to_markdown(table)],
        "tex": [f"{name}.tex", to_latex(table)],
    }


def marked_csv(name: str, tidy: Tidy, kinds: Collection[MarkKind]) -> list[str]:
    """A download leaves MARKS.txt behind, so its name and a further column say what is grave."""
    words = [word for kind, word in _GRAVE.items() if kind in kinds]
    if words:
        tidy = Tidy([*tidy.header, "marks"], [[*row, " ".join(words)] for row in tidy.rows])
    return [".".join([name, *words, "csv"]), to_csv(tidy)]


def _cell(cell: Cell) -> str | Part:
    return cell.text if cell == Cell(cell.text) else vars(cell)

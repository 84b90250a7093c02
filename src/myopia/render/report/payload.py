"""The report's data, cut into parts so that a view unpacks only what it shows."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from myopia.conditions import CONDITIONS
from myopia.render.formats import to_csv
from myopia.render.table import Cell, Table
from myopia.trees.tree import Leaf, Node, Tree, node_path

if TYPE_CHECKING:
    from myopia.analysis.results import Provenance

MOST_TABLE_ROWS = 5000
WORST_NODES = 3

_SPELLED_OUT = {"label_probe": "Label probe", "image_probe": "Image probe"}  # tables print one letter

Part = dict[str, Any]


@dataclass(frozen=True)
class Pictures:
    """In step with a dataset's images. An image has a thumbnail, a link, or neither."""

    thumbnails: Sequence[bytes | None]
    links: Sequence[str | None]


def records(frame: pd.DataFrame) -> list[Part]:
    rows: list[Part] = json.loads(frame.to_json(orient="records"))
    return rows


def columns(frame: pd.DataFrame) -> Part:
    """A list for each column, which compresses far better than a list of rows."""
    return {name: json.loads(frame[name].to_json(orient="values")) for name in frame}


def by_run(frame: pd.DataFrame) -> dict[int, pd.DataFrame]:
    return {int(run): part.drop(columns="run") for run, part in frame.groupby("run")}


def run_summaries(
    listed: pd.DataFrame, models: Mapping[str, str], paired: pd.DataFrame, nodes: pd.DataFrame
) -> list[Part]:
    """What the overview and the menus need to know of every run."""
    pairs = {row["run"]: row for row in records(paired)}
    worst = by_run(nodes[nodes["lost"] > 0].groupby("run").head(WORST_NODES))
    summaries = []
    for run in records(listed):
        condition, variant = CONDITIONS[run["condition"]], run["variant"]
        label = _SPELLED_OUT.get(condition.name, condition.label)
        summary = {
            "key": "~".join(filter(None, [run["model"], condition.name, variant])),
            "model_label": models[run["model"]],
            "label": f"{label} ({variant})" if variant else label,
            "kind": condition.kind,
            "uses_tree": condition.uses_tree,
            "paired": pairs.get(run["run"]),
            "worst": records(worst[run["run"]]) if run["run"] in worst else [],
        }
        summaries.append(run | summary)
    return summaries


def run_parts(listed: pd.DataFrame, frames: Mapping[str, pd.DataFrame]) -> Iterator[tuple[str, Part]]:
    groups = {name: (frame, frame.groupby("run").indices) for name, frame in frames.items()}
    for run in listed["run"]:
        parts = {name: frame.iloc[rows.get(run, [])] for name, (frame, rows) in groups.items()}
        yield f"run-{run}", {name: columns(part.drop(columns="run")) for name, part in parts.items()}


def dataset_part(
    dataset: Provenance, images: pd.DataFrame, answers: pd.DataFrame, pictures: Pictures
) -> Part:
    """`answers` are those of every run, so that one image's can be listed without unpacking the runs."""
    return {
        "trees": {name: list(_outline(Tree.from_card(card))) for name, card in dataset.trees.items()},
        "images": columns(images[["image_id", "label"]]) | {"link": list(pictures.links)},
        "predictions": {
            run: columns(part) for run, part in by_run(answers[["run", "image", "prediction"]]).items()
        },
    }


def _outline(tree: Tree) -> Iterator[Part]:
    """Questions and leaves in pre-order. `parent` is a position in that order."""
    waiting: list[tuple[int | None, tuple[str, ...], Node | Leaf]] = [(None, (), tree.root)]
    position = 0
    while waiting:
        parent, answers, node = waiting.pop()
        place = {"parent": parent, "path": node_path(answers), "answer": answers[-1] if answers else None}
        if isinstance(node, Leaf):
            yield place | {"label": node.label}
        else:
            yield place | {"question": node.text}
            waiting += [(position, (*answers, a), child) for a, child in reversed([*node.children.items()])]
        position += 1


def table_part(table: Table) -> Part:
    rows = table.rows
    whole = len(rows) <= MOST_TABLE_ROWS
    cut = f"These are the first {MOST_TABLE_ROWS:,} of {len(rows):,} rows. The folder tables/ has them all."
    return {
        "title": table.title,
        "columns": [{"heading": c.heading, "group": c.group, "numeric": c.numeric} for c in table.columns],
        "rows": [[_cell(cell) for cell in row] for row in rows[:MOST_TABLE_ROWS]],
        "notes": [*table.notes, *([] if whole else [cut])],
        "marks": list(table.marks),
        "csv": to_csv(table.tidy) if whole else None,
    }


def _cell(cell: Cell) -> str | Part:
    return cell.text if cell == Cell(cell.text) else vars(cell)

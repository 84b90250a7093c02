"""Classifying images that have no labels, into CSV or a workbook. A bad file only gets a row."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from myopia.classifier.predictor import CONFIDENCE_DIGITS, Predictor
from myopia.data.pictures import look_at
from myopia.data.unlabelled import Unlabelled
from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.io.outputs import output, write_output
from myopia.marks import Mark
from myopia.records import NO_PREDICTION, Record, Step
from myopia.runner.client import ModelClient
from myopia.trees.tree import Node, Tree

DATASET = "unlabelled"
COLUMNS = ("image", "prediction", "confidence", "path", "status")
WORKBOOK = ".xlsx"
MAX_WORKBOOK_ROWS = 1_048_575


class Predictions(NamedTuple):
    records: list[Record]
    header: list[str]
    rows: list[list[Any]]
    marks: list[Mark]


class Prediction:
    """The work of classifying some images."""

    def __init__(self, predictor: Predictor, images: Unlabelled) -> None:
        self.predictor = predictor
        self.images = images
        self.unreadable: dict[str, str] = {}  # the reason, by id
        blank = set()
        for example in images.examples:
            try:
                if look_at(example, predictor.image, photo=True).is_blank:
                    blank.add(example.id)
            except MyopiaError as error:
                self.unreadable[example.id] = str(error)
        self.job = predictor.job(DATASET, True, blank)
        self.job.examples = [example for example in images.examples if example.id not in self.unreadable]

    async def results(self, client: ModelClient) -> Predictions:
        found = {each.image_id: each for each in await self.predictor.records(self.job, client, "predict")}
        marks = list(dict.fromkeys(mark for record in found.values() for mark in record.marks))
        for image, why in self.unreadable.items():
            found[image] = Record(
                dataset=DATASET,
                image_id=image,
                label=NO_PREDICTION,
                prediction=NO_PREDICTION,
                steps=[],
                model=client.settings.id,
                condition=self.predictor.about.name,
                status="unreadable",
                marks=[Mark(why, "note")],
            )
        records = [found[example.id] for example in self.images.examples]
        rows = []
        others = dict.fromkeys(name for cells in self.images.columns.values() for name in cells)
        for record in records:
            name = self.predictor.task.classes.get(record.prediction, "")
            cells = self.images.columns[record.image_id or ""]
            own = record.image_id, name, record.confidence, _path(record, self.predictor.tree), record.status
            rows.append([*own, *(cells.get(column, "") for column in others)])
        header = [*COLUMNS, *(f"{name} (input)" if name in COLUMNS else name for name in others)]
        return Predictions(records, header, rows, marks)


def _path(record: Record, tree: Tree | None) -> str:
    if record.status == "unreadable":
        return record.marks[0].text
    steps = list(map(_in_words, record.steps))
    if record.reason == "unidentified" and tree:
        steps += _end_of_the_walk(record.steps, tree)
    if among := record.steps and (record.steps[-1].detail or {}).get("among"):
        steps.append(" or ".join(among))
    return " → ".join(steps) or (record.reason or "")


def _end_of_the_walk(steps: Sequence[Step], tree: Tree) -> list[str]:
    """The classes that remain. A search's steps are no single path, so it has none to name."""
    node = tree.root
    for step in steps:
        child = node.children.get(step.answer or "") if step.question == node.text else None
        if not isinstance(child, Node):
            return [tree.name_of(child)] if child and not child.is_decided else []
        node = child
    return []


def _in_words(step: Step) -> str:
    detail = step.detail or {}
    if said := detail.get("said"):
        shares = step.probabilities or {}
        taken = f"; the likeliest lead is {step.answer} ({shares[step.answer]:.2f})" if step.answer else ""
        return f"{step.question} {said} ({shares[said]:.2f}), which has no lead{taken}"
    if "rule" not in detail:
        return f"{step.question} {step.answer or '(no answer)'}"
    found = f", at {detail['times']:g} times" if "times" in detail else ""
    return f"{step.question} {detail['rule']}: {'yes' if detail['holds'] else 'no'}{found}"


def check_may_hold_predictions(path: Path, count: int) -> None:
    if path.suffix.lower() in (".xls", ".xlsm", ".ods"):
        raise MyopiaError(f"--out {path}: name a .csv or .xlsx file.")
    if path.suffix.lower() == WORKBOOK and count > MAX_WORKBOOK_ROWS:
        raise MyopiaError(f"--out {path}: a worksheet holds {MAX_WORKBOOK_ROWS:,} rows. Name a .csv file.")


def write_predictions(predictions: Predictions, path: Path) -> None:
    if path.suffix.lower() == WORKBOOK:
        _write_workbook(predictions, path)
    else:
        rows = ([_as_text(cell) for cell in row] for row in predictions.rows)
        write_output(path, csv_text([predictions.header, *rows]))


def _as_text(cell: str | float | None) -> str:
    return f"{cell:.{CONFIDENCE_DIGITS}f}" if isinstance(cell, float) else cell or ""


def _write_workbook(predictions: Predictions, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def cell(value: str | float | None) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"  # or one that starts with = would be a formula
        return text if value else None

    book = Workbook(write_only=True)
    sheet = book.create_sheet("predictions")
    for row in [predictions.header, *predictions.rows]:
        sheet.append(list(map(cell, row)))
    if predictions.marks:
        sheet = book.create_sheet("marks")
        for mark in predictions.marks:
            sheet.append([cell(mark)])
    with output(path) as draft:
        book.save(draft)

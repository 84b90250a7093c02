"""The output of `myopia predict`: CSV for programs, or a workbook for Excel."""

from pathlib import Path

from myopia.classifier.predict import Predictions
from myopia.classifier.predictor import CONFIDENCE_DIGITS
from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.io.outputs import output, write_output

WORKBOOK = ".xlsx"
MAX_WORKBOOK_ROWS = 1_048_575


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

"""The output of `myopia predict`: CSV for programs, or a workbook for Excel."""

from pathlib import Path

from myopia.classifier.predict import Predictions
from myopia.classifier.predictor import CONFIDENCE_DIGITS
from myopia.errors import MyopiaError
from myopia.io.outputs import output, write_output
from myopia.tables.formats import to_csv
from myopia.tables.table import Tidy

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
        return
    rows = [
        [f"{cell:.{CONFIDENCE_DIGITS}f}" if isinstance(cell, float) else cell or "" for cell in row]
        for row in predictions.rows()
    ]
    write_output(path, to_csv(Tidy(predictions.header, rows)))


def _write_workbook(predictions: Predictions, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheets = {
        "predictions": [predictions.header, *predictions.rows()],
        "marks": [[m.text] for m in predictions.marks],
    }
    for title, rows in filter(lambda item: item[1], sheets.items()):
        sheet = book.create_sheet(title)

        def cell(value: str | float | None, sheet: object = sheet) -> object:
            if not isinstance(value, str):
                return value
            text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
            text.data_type = "s"  # or one that starts with = would be a formula
            return text if value else None

        for row in rows:
            sheet.append(list(map(cell, row)))
    with output(path) as draft:
        book.save(draft)

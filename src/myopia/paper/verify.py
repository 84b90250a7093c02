"""Every number that the paper publishes, against the one that was recomputed."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError
from myopia.io.files import read_text, workflow_root, write_text
from myopia.marks import Mark
from myopia.tables.table import Cell, Column, Table, Tidy, to_csv, to_markdown

MATCH, WITHIN, DIFFERS, NO_DATA = STATUSES = ("match", "within tolerance", "differs", "no data")
SYNTHETIC = "The input is SYNTHETIC, so agreement is no evidence for the paper, nor a difference against it."
ZEROS = (
    "zero-shot rows have the output 0, which is a reply but also the card's sign that a row was not run. "
    "Nothing in them says which, so they are scored as the authors scored them."
)
MAX_ROWS_LISTED = 20
COLUMNS = ["table", "key", "published", "recomputed", "difference", "tolerance", "status"]

Key = tuple[tuple[str, str], ...]

_SAME_NUMBER = 1e-8
_BOOTSTRAP = {"ci_low": 0.3, "ci_high": 0.3, "q": 0.03, "p": 0.01, "p_holm": 0.01}
_MIXED = {
    "mixed_node": {"beta": 1e-3, "se": 1e-3, "p": 0.01},
    # With four groups the variance can be at zero, where the errors depend on the optimiser alone.
    "mixed_dataset": {"beta": 1e-3, "se": float("inf"), "p": float("inf")},
}
_NOTES = [
    "A match is the same printed value, or the same unrounded one to 1e-8.",
    "The bootstrap depends on the order of the rows: interval ends may differ by 0.3 points, "
    "q by 0.03 and p by 0.01.",
    "Mixed models depend on the optimiser: beta and se may differ by 0.001 and p by 0.01, "
    "and mixed_dataset is held to its beta alone.",
    "A rank, mean or regression that lacks some of its input counts as no data.",
]


def write_verification(
    tables: Sequence[Path], provenance: Sequence[Path], out_csv: Path, out_markdown: Path
) -> None:
    folder = workflow_root() / "data/published"
    published = {path.stem: _values(path) for path in sorted(folder.glob("*.csv"))}
    if not published:
        raise MyopiaError(f"{folder}: has no published values. Reinstall myopia.")
    by_name = {path.stem: path for path in tables}
    built = {name: _values(by_name[name]) if name in by_name else {} for name in published}
    incomplete = {name for name in published if published[name].keys() - built[name].keys()}
    comparisons = [
        _compare(name, key, value, built[name].get(key), _lacks_input(name, dict(key), incomplete))
        for name, values in published.items()
        for key, value in values.items()
    ]
    datasets = [json.loads(path.read_bytes()) for path in provenance]
    synthetic = any(Mark.of(mark).kind == "synthetic" for each in datasets for mark in each["marks"])
    zeros = sum(each.get("undecided_zeros", 0) for each in datasets)
    remarks = [f"{zeros:,} {ZEROS}"] * bool(zeros) + [SYNTHETIC] * synthetic
    tidy = Tidy(COLUMNS, comparisons)
    write_text(out_csv, to_csv(tidy))
    write_text(out_markdown, "\n".join(_report(tidy, remarks)))


def read_comparisons(csv_file: Path) -> Tidy:
    header, *rows = csv.reader(io.StringIO(csv_file.read_text("utf-8")))
    # The apostrophe is there for spreadsheets.
    return Tidy(header, [[cell.removeprefix("'") for cell in row] for row in rows])


def counts_by_table(comparisons: Tidy) -> list[list[Any]]:
    """Each table's name with its number of each of the STATUSES, and last the total."""
    counts: dict[str, Counter[str]] = {}
    for table, *_, status in comparisons.rows:
        counts.setdefault(table, Counter())[status] += 1
    counts["Total"] = sum(counts.values(), Counter())
    return [[table, *(own[status] for status in STATUSES)] for table, own in counts.items()]


def verification_summary(csv_file: Path, markdown_file: Path) -> tuple[str, bool]:
    """What to print, and whether nothing differs."""
    rows = read_comparisons(csv_file).records
    counts = Counter(row["status"] for row in rows)
    lines = [f"{len(rows)} published numbers: {', '.join(f'{counts[name]} {name}' for name in STATUSES)}."]
    for status, heading in ((DIFFERS, "Differences"), (NO_DATA, "No data")):
        if tables := Counter(row["table"] for row in rows if row["status"] == status):
            lines.append(f"{heading} in: {', '.join(f'{name} ({n})' for name, n in tables.items())}.")
    lines += re.findall(r"^> \*\*(.*)\*\*$", markdown_file.read_text("utf-8"), re.MULTILINE)  # its remarks
    lines.append(f"Report: {markdown_file}")
    return "\n".join(lines), not counts[DIFFERS]


def _values(path: Path) -> dict[Key, str]:
    values = {}
    for row in csv.DictReader(io.StringIO(read_text(path))):
        row.pop("subset", None)
        value = row.pop("value")
        values[tuple(row.items())] = value
    return values


def _lacks_input(table: str, key: dict[str, str], incomplete: set[str]) -> bool:
    """Whether a number sums up others, of which some are missing with a file of the archive."""
    if table == "s1":
        return key["metric"] == "rank" and "external_accuracy" in incomplete
    if table == "table4":
        return key["dataset"] == "mean" and "table4" in incomplete
    return table in ("s9", "audit_regression", "audit_text") and "table4" in incomplete


def _tolerance(table: str, key: dict[str, str]) -> float:
    if table == "s2":
        return _BOOTSTRAP.get(key["metric"], 0)
    if table == "audit_regression":
        return _MIXED.get(key["method"], {}).get(key["metric"], 0)
    return 0


def _compare(table: str, key: Key, published: str, recomputed: str | None, lacks_input: bool) -> list[str]:
    name = "; ".join(f"{column}={value}" for column, value in key)
    tolerance = _tolerance(table, dict(key))
    if recomputed is None:
        return [table, name, published, "", "", f"{tolerance:g}", NO_DATA]
    difference = float(recomputed) - float(published)
    if abs(difference) <= _SAME_NUMBER:
        status, difference = MATCH, 0
    elif abs(difference) <= tolerance + _SAME_NUMBER:
        status = WITHIN
    else:
        status = NO_DATA if lacks_input else DIFFERS
    return [table, name, published, recomputed, f"{difference:.6g}", f"{tolerance:g}", status]


def _report(comparisons: Tidy, marks: list[str]) -> Iterator[str]:
    counts = counts_by_table(comparisons)
    columns = _columns(["table", *STATUSES], counts)
    yield to_markdown(Table("The paper's numbers, recomputed", columns, notes=_NOTES, marks=marks))
    for name, *_ in counts:
        if differing := [row[1:5] for row in comparisons.rows if (row[0], row[-1]) == (name, DIFFERS)]:
            rest = len(differing) - MAX_ROWS_LISTED
            notes = [f"verify.csv has {rest} more."] if rest > 0 else []
            columns = _columns(COLUMNS[1:5], differing[:MAX_ROWS_LISTED])
            yield "#" + to_markdown(Table(f"Differences in {name}", columns, notes=notes))


def _columns(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[Column]:
    return [
        Column(heading.capitalize(), [Cell(str(row[index])) for row in rows], numeric=index > 0)
        for index, heading in enumerate(header)
    ]

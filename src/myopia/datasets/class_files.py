"""Class names, from the config or from a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from myopia.datasets.class_lists import ClassRow, Labels, Line, read_class_lines
from myopia.datasets.class_lookup import (
    fold,
    is_synset,
    parse_id,
    prefixes_are_positions,
    tidy,
    without_prefixes,
)
from myopia.datasets.class_sheets import class_rows, is_class_header
from myopia.datasets.grids import WORKBOOK_SUFFIXES, Grid, read_grids, records_grid
from myopia.datasets.spreadsheets import find_sheet, sheet_under
from myopia.documents import Entries, parse_yaml, read_document, repeated_keys
from myopia.errors import MyopiaError, Problem, listed, raise_problems, shorten
from myopia.files import read_text

DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
MOST_MEGABYTES = 20
MOST_LINES = 200_000
_SHEET_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", *WORKBOOK_SUFFIXES, ".xls", ".ods", ".numbers")
_WRAPPERS = ("id2label", "names", "class_names", "classes", "categories", "labels", "label2id")

Given = str | Path | Sequence[str] | Mapping[int, str] | Mapping[str, str]


@dataclass
class ClassTable:
    names: dict[int, str]  # in ascending order of id
    codes: dict[str, int] = field(default_factory=dict)  # what the data calls the classes, if not by name
    warnings: list[str] = field(default_factory=list)


def read_classes(given: Given) -> dict[int, str]:
    """Names by id, in ascending order. The ids of a plain list count from 0."""
    return read_class_table(given, Labels()).names


def read_class_table(given: Given, labels: Labels, encoding: str | None = None) -> ClassTable:
    table = ClassTable({})
    problems: list[str] = []
    source = str(given) if isinstance(given, str | Path) else "classes"
    if isinstance(given, str | Path):
        rows = _file_rows(Path(given), labels, encoding, problems, table.warnings)
    else:
        rows = _document_rows(given, source, labels, problems)
    _take_prefixes(rows, labels)
    _number_by_position(rows, labels, source, table.warnings)
    for row in rows:
        label = parse_id(row.id or "")
        if label is None:
            what = f'the id "{shorten(str(row.id))}" is not a whole number from 0 up. Correct it.'
            problems.append(Problem(row.where, what, kind="id"))
        elif label in table.names or row.code in table.codes:
            problems.append(Problem(row.where, f"the id {row.code or label} is repeated. Keep one."))
        elif not isinstance(row.name, str) or not tidy(row.name):
            problems.append(Problem(row.where, f"class {label} has no name. Give it one.", kind="name"))
        else:
            table.names[label] = tidy(row.name)
            table.codes |= {tidy(row.code): label} if row.code else {}
    raise_problems("The classes cannot be read", problems)
    if not table.names:
        raise MyopiaError(f"{source}: names no class.")
    table.names = dict(sorted(table.names.items()))
    if table.codes and all(map(is_synset, table.codes)):
        _fit_synsets(table, labels, source)
    return table


def _take_prefixes(rows: Sequence[ClassRow], labels: Labels) -> None:
    """A model that is offered `1: 002.Barn_Owl` answers with either number."""
    names = [tidy(str(row.name)) for row in rows]
    parts = without_prefixes(names)
    if parts is None or prefixes_are_positions(names) or not all(isinstance(row.name, str) for row in rows):
        return
    numbers = [number for number, _ in parts if number is not None]
    labels_are_positions = bool(labels.numbers) and not labels.names and not labels.fit(numbers)
    for row, (number, name) in zip(rows, parts, strict=True):
        if row.id is None and number is not None and not labels_are_positions:
            row.id = str(number)
        row.code = row.code or (None if number is not None else tidy(str(row.name))[:9])
        row.name = name


def _number_by_position(rows: Sequence[ClassRow], labels: Labels, source: str, warnings: list[str]) -> None:
    if any(row.id is not None for row in rows):
        return
    from_one = labels.numbers == set(range(1, len(rows) + 1))
    from_one = from_one and not (
        labels.are_among([str(row.name) for row in rows]) or _name_the_labels(rows, labels)
    )
    if from_one:
        warnings.append(
            f'The labels run from 1 to {len(rows)}, so {source} starts at class 1: "{rows[0].name}".'
        )
    for position, row in enumerate(rows, start=1 if from_one else 0):
        row.id = str(position)


def _name_the_labels(rows: Sequence[ClassRow], labels: Labels) -> bool:
    """As in `classes: [1, 2, 3]`."""
    return labels.numbers <= {parse_id(str(row.name)) for row in rows}


def _fit_synsets(table: ClassTable, labels: Labels, source: str) -> None:
    """ImageNet's mappings list all its classes, whatever part the data has, each with several synonyms."""
    if labels.are_among(table.codes) and len(labels.names) < len(table.codes):
        table.warnings.append(
            f"Of the {len(table.codes):,} classes in {source}, only those with images are used."
        )
        table.codes = {code: label for code, label in table.codes.items() if code in labels.names}
        used = set(table.codes.values())
        table.names = {label: name for label, name in table.names.items() if label in used}
    firsts = {label: name.partition(",")[0].strip() or name for label, name in table.names.items()}
    counts = Counter(map(fold, firsts.values()))
    names = {
        label: first if counts[fold(first)] == 1 else table.names[label] for label, first in firsts.items()
    }
    counts = Counter(map(fold, names.values()))
    twins = {
        label: f"{names[label]} ({code})"
        for code, label in table.codes.items()
        if counts[fold(names[label])] > 1
    }
    table.names = names | twins
    if twins:
        table.warnings.append(
            f"No model can tell these apart by name: {listed(list(twins.values()))}. Rename them in {source}."
        )


def _document_rows(value: Any, where: str, labels: Labels, problems: list[str]) -> list[ClassRow]:
    if isinstance(value, Mapping):
        inside = [value[key] for key in _WRAPPERS if isinstance(value.get(key), Mapping | list)]
        if inside:
            return _document_rows(inside[0], where, labels, problems)
        return _mapping_rows({str(key): item for key, item in value.items()}, where)
    if not isinstance(value, list | tuple):
        raise MyopiaError(f"{where}: expected a list or a mapping, with one entry for each class.")
    if value and all(isinstance(item, Entries) for item in value):
        if all(len(item) == 1 and parse_id(next(iter(item))) is not None for item in value):
            return [ClassRow(where, *next(iter(item.items()))) for item in value]
        grid = records_grid(Path(where), enumerate(value, start=1), problems)
        return class_rows(sheet_under(grid, (0, grid.top[0][1]), problems), labels) if grid.top else []
    if all(isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) for item in value):
        return [row for key, name in value for row in _mapping_rows({key: name}, where)]
    return [ClassRow(where, None, item) for item in value]


def _mapping_rows(mapping: Mapping[str, Any], where: str) -> list[ClassRow]:
    """Names by id, ids by name, names by code, or a code and a name by id."""
    values_are_ids = all(isinstance(v, str | int) and parse_id(str(v)) is not None for v in mapping.values())
    numeric_keys = sum(parse_id(key.removeprefix("-")) is not None for key in mapping)
    if values_are_ids and numeric_keys < len(mapping):
        return [ClassRow(where, str(label), name) for name, label in mapping.items()]
    if not numeric_keys:
        return [ClassRow(where, None, name, code) for code, name in mapping.items()]
    return [
        ClassRow(where, key, item[1], item[0])
        if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) and is_synset(item[0])
        else ClassRow(where, key, item)
        for key, item in mapping.items()
    ]


def _file_rows(
    path: Path, labels: Labels, encoding: str | None, problems: list[str], warnings: list[str]
) -> list[ClassRow]:
    is_sheet = path.suffix.lower() in _SHEET_SUFFIXES
    is_text = not is_sheet or path.suffix.lower() in (".csv", ".tsv")
    text = read_text(path, MOST_MEGABYTES, encoding) if is_text else ""
    if path.suffix.lower() not in DOCUMENT_SUFFIXES and text.count("\n") > MOST_LINES:
        raise MyopiaError(f"{path}: more than the limit of {MOST_LINES:,} lines.")
    is_a_literal = (
        not is_sheet
        and text.lstrip().startswith(("{", "["))
        and text.rstrip().endswith(("}", "]"))
        and "," in text
    )
    if path.suffix.lower() in DOCUMENT_SUFFIXES or is_a_literal:
        document = (
            parse_yaml(text, path)
            if path.suffix.lower() not in DOCUMENT_SUFFIXES
            else read_document(path, encoding)
        )
        problems += [f"{path}: {problem}" for problem in repeated_keys(document)]
        return _document_rows(document, str(path), labels, problems)
    grids = [grid for grid in read_grids(path, encoding, problems) if grid.delimiter != " "]

    def is_header(cells: list[str]) -> bool:
        """In a text file, `gull, species` may be a name."""
        return is_class_header(cells) and (is_sheet or sum(is_class_header([cell, ""]) for cell in cells) > 1)

    if path.suffix.lower() in (".jsonl", ".ndjson") and grids[0].top:
        return class_rows(sheet_under(grids[0], grids[0].top[0], problems), labels)
    sheet = find_sheet(grids, lambda cells: is_header(cells) and sum(map(bool, cells)) > 1, problems)
    if sheet:
        return class_rows(sheet, labels)
    if is_sheet:
        return _headerless_rows(path, grids, labels, warnings)
    lines = [(number, tidy(line)) for number, line in enumerate(text.split("\n"), start=1) if tidy(line)]
    return read_class_lines(path, lines, labels, warnings)


def _headerless_rows(
    path: Path, grids: Sequence[Grid], labels: Labels, warnings: list[str]
) -> list[ClassRow]:
    """One column of names, or two of which one holds ids or codes."""
    grids = [grid for grid in grids if grid.top]
    if len(grids) > 1 and grids[0].worksheet:
        raise MyopiaError(
            f"{path}: has several worksheets, and none with a column called `name`. Add that header."
        )
    if not grids:
        return []
    has_one_column = all(len(grid.top[0][1]) == 1 for grid in grids) and is_class_header(
        [*grids[0].top[0][1], ""]
    )
    grid = (
        grids[0] if has_one_column else max(grids, key=lambda grid: sum(len(row[1]) > 1 for row in grid.top))
    )
    filled = [(number, [tidy(cell) for cell in cells if tidy(cell)]) for number, cells in grid.rows()]
    lines: list[Line] = [(number, "\t".join(cells)) for number, cells in filled if cells]
    rows = read_class_lines(path, lines, labels, warnings)
    if any("\t" in str(row.name) for row in rows):
        raise MyopiaError(
            f"{path}: no header row says which column has the names. Add one, such as `id,name`, "
            "or put quotes around a name that holds a comma."
        )
    return rows

"""Class names, from the config or from a file."""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold, is_synset, parse_id, tidy
from myopia.data.readers.class_lists import read_class_lines
from myopia.data.readers.class_readings import ClassRow, Labels, Reading, numbered
from myopia.data.readers.class_sheets import class_rows, is_class_header
from myopia.data.sheets.grids import (
    CELL_SUFFIXES,
    OTHER_WORKBOOKS,
    WORKBOOK_SUFFIXES,
    Grid,
    read_grids,
    records_grid,
)
from myopia.data.sheets.spreadsheets import find_sheet, sheet_under
from myopia.errors import MyopiaError, Problem, listed, raise_problems, shorten
from myopia.io.documents import Entries, parse_yaml, read_document, repeated_keys
from myopia.io.files import read_text

DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
MAX_MEGABYTES = 20
MAX_LINES = 200_000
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
    for row in rows:
        if problem := _add(table, row):
            problems.append(Problem(f"{source}, row {row.row}" if row.row else source, problem))
    raise_problems("The classes cannot be read", problems)
    if not table.names:
        raise MyopiaError(f"{source}: names no class.")
    if rows[0].is_counted and rows[0].id == "1":
        table.warnings.append(
            f'The labels run from 1 to {len(rows)}, so {source} starts at 1: "{rows[0].name}".'
        )
    table.names = dict(sorted(table.names.items()))
    if table.codes and all(map(is_synset, table.codes)):
        _keep_synsets_in_use(table, labels, source)
        _shorten_synonyms(table)
    return table


def _add(table: ClassTable, row: ClassRow) -> str | None:
    """Or say what is wrong with the row."""
    label = parse_id(row.id or "")
    if label is None:
        return f'the id "{shorten(str(row.id))}" is not a whole number from 0 up. Correct it.'
    if label in table.names or row.code in table.codes:
        return f"the id {row.code or label} is repeated. Keep one."
    if not row.name:
        return f"class {label} has no name. Give it one."
    table.names[label] = row.name
    table.codes |= {tidy(row.code): label} if row.code else {}
    return None


def _keep_synsets_in_use(table: ClassTable, labels: Labels, source: str) -> None:
    """ImageNet's mappings list all its classes, whatever part of it the data has."""
    if labels.are_among(table.codes) and len(labels.names) < len(table.codes):
        table.warnings.append(f"Of the {len(table.codes):,} classes in {source}, those with images are used.")
        table.codes = {code: label for code, label in table.codes.items() if code in labels.names}
        table.names = {label: table.names[label] for label in sorted(table.codes.values())}


def _shorten_synonyms(table: ClassTable) -> None:
    """`tench, Tinca tinca` becomes `tench`. Two that would share that keep all, or gain their codes."""
    synonyms, code_of = table.names, {label: code for code, label in table.codes.items()}
    names = table.names = {label: text.partition(",")[0].strip() or text for label, text in synonyms.items()}
    names |= {label: synonyms[label] for label in _sharing_a_name(names)}
    if twins := {label: f"{names[label]} ({code_of.get(label, label)})" for label in _sharing_a_name(names)}:
        names |= twins
        table.warnings.append(
            f"No model can tell these apart by name: {listed([*twins.values()])}. Rename them."
        )


def _sharing_a_name(names: Mapping[int, str]) -> list[int]:
    counts = Counter(map(fold, names.values()))
    return [label for label, name in names.items() if counts[fold(name)] > 1]


def _document_rows(value: Any, source: str, labels: Labels, problems: list[str]) -> Reading:
    while inside := [value[key] for key in _WRAPPERS if _holds(value, key)]:
        value = inside[0]
    if isinstance(value, Mapping):
        return numbered(_pair_rows([(str(key), item) for key, item in value.items()]), labels)
    if not isinstance(value, list | tuple):
        raise MyopiaError(f"{source}: expected a list or a mapping, with one entry for each class.")
    if all(pairs := [_as_pair(item) for item in value]):
        return numbered(_pair_rows(pairs), labels)
    if all(isinstance(item, Entries) for item in value):
        return _record_rows(records_grid(Path(source), enumerate(value, start=1), problems), labels, problems)
    return numbered([_row(item) for item in value], labels)


def _holds(value: Any, key: str) -> bool:
    return isinstance(value, Mapping) and isinstance(value.get(key), Mapping | list)


def _as_pair(item: Any) -> Any:
    """`{1: gull}` or `[1, gull]`, as an item of a list."""
    if isinstance(item, Entries) and len(item) == 1 and parse_id(next(iter(item))) is not None:
        return next(iter(item.items()))
    return item if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) else None


def _row(name: Any, label: str | None = None, code: str | None = None) -> ClassRow:
    if isinstance(name, list) and len(name) == 2 and is_synset(str(name[0])):
        code, name = name
    return ClassRow(0, tidy(name) if isinstance(name, str) else "", label, code)


def _pair_rows(pairs: Sequence[tuple[str, Any]]) -> Reading:
    """Ids by name, names by id, or names by code."""
    numeric_keys = sum(parse_id(key.removeprefix("-")) is not None for key, _ in pairs)
    if numeric_keys < len(pairs) and all(parse_id(str(value)) is not None for _, value in pairs):
        return [_row(name, str(label)) for name, label in pairs]
    return [_row(name, key) if numeric_keys else _row(name, code=key) for key, name in pairs]


def _record_rows(grid: Grid, labels: Labels, problems: list[str]) -> Reading:
    return class_rows(sheet_under(grid, grid.top[0], problems), labels) if grid.top else []


def _file_rows(
    path: Path, labels: Labels, encoding: str | None, problems: list[str], warnings: list[str]
) -> Reading:
    suffix = path.suffix.lower()
    text = "" if suffix in WORKBOOK_SUFFIXES + OTHER_WORKBOOKS else read_text(path, MAX_MEGABYTES, encoding)
    is_sheet = suffix in CELL_SUFFIXES
    if suffix in (".jsonl", ".ndjson"):
        return _record_rows(read_grids(path, encoding, problems)[0], labels, problems)
    if suffix in DOCUMENT_SUFFIXES or (not is_sheet and _is_a_literal(text.strip())):
        document = read_document(path, encoding) if suffix in DOCUMENT_SUFFIXES else parse_yaml(text, path)
        problems += [f"{path}: {problem}" for problem in repeated_keys(document)]
        return _document_rows(document, str(path), labels, problems)
    if text.count("\n") > MAX_LINES:
        raise MyopiaError(f"{path}: more than the limit of {MAX_LINES:,} lines.")
    grids = [grid for grid in read_grids(path, encoding, problems) if _may_cut(grid, is_sheet)]
    if sheet := find_sheet(grids, partial(is_class_header, known=1 if is_sheet else 2), problems):
        return class_rows(sheet, labels)
    typed = _cells_as_lines(path, grids) if is_sheet else enumerate(map(tidy, text.split("\n")), start=1)
    return read_class_lines(path, {row: line for row, line in typed if line}, labels, warnings)


def _may_cut(grid: Grid, is_sheet: bool) -> bool:
    """`gull, species` may be a name in a text file, and `gull|owl` in a CSV."""
    cut = list(dropwhile(operator.not_, (len(cells) > 1 for _, cells in grid.top)))
    if is_sheet and grid.delimiter in (",", None):
        return bool(grid.top)
    return grid.delimiter != " " and sum(cut) > 1 and (is_sheet or all(cut))


def _is_a_literal(text: str) -> bool:
    """A Python list or dict, whose first bracket is closed only on the last line."""
    first, _, rest = text.partition("\n")
    is_open = not rest or first.count("[") + first.count("{") > first.count("]") + first.count("}")
    return text[:1] + text[-1:] in ("[]", "{}") and "," in text and is_open


def _cells_as_lines(path: Path, grids: Sequence[Grid]) -> Iterator[tuple[int, str]]:
    """A sheet without a header, by the delimiter that cuts most rows. Under a lone header, by commas."""
    if len(grids) > 1 and grids[0].worksheet:
        raise MyopiaError(f"{path}: has several worksheets, and none with a column called `name`. Add that.")
    if grids and is_class_header([*grids[0].top[0][1], "other"]):
        grids = grids[:1]
    for grid in sorted(grids, key=lambda grid: -sum(len(cells) > 1 for _, cells in grid.top))[:1]:
        yield from ((number, "\t".join(filter(None, map(tidy, cells)))) for number, cells in grid.rows())

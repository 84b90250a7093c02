"""Class names, from the config or from a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold, is_synset, parse_id, prefixes_are_positions, tidy, without_prefixes
from myopia.data.readers.class_lists import ClassRow, Labels, read_class_lines
from myopia.data.readers.class_sheets import class_rows, is_class_header
from myopia.data.sheets.grids import CELL_SUFFIXES, JSON_SUFFIXES, Grid, read_grids, records_grid
from myopia.data.sheets.spreadsheets import find_row, sheet_under
from myopia.errors import MyopiaError, Problem, raise_problems, shorten
from myopia.io.documents import parse_yaml, read_document
from myopia.io.files import read_text

DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
MAX_LINES = 200_000
_WRAPPERS = ("id2label", "names", "class_names", "classes", "categories", "labels", "label2id")

Given = str | Path | Sequence[str] | Mapping[int, str] | Mapping[str, str]


@dataclass
class ClassTable:
    names: dict[int, str] = field(default_factory=dict)  # in ascending order of id
    codes: dict[str, int] = field(default_factory=dict)  # what the data calls the classes, if not by name


def read_classes(given: Given) -> dict[int, str]:
    """Names by id, in ascending order. The ids of a plain list count from 0."""
    return read_class_table(given, Labels()).names


def read_class_table(given: Given, labels: Labels, encoding: str | None = None) -> ClassTable:
    table, problems = ClassTable(), list[str]()
    if isinstance(given, str | Path):
        source, rows = str(given), _file_rows(Path(given), labels, encoding, problems)
    else:
        source, rows = "classes", _document_rows(given, Path("classes"), labels, problems)
    for row in _with_ids(_without_prefixes(rows, labels), labels):
        if problem := _add(table, row):
            problems.append(Problem(f"{source}, row {row.row}" if row.row else source, problem))
    raise_problems("The classes cannot be read", problems)
    if not table.names:
        raise MyopiaError(f"{source}: names no class.")
    table.names = dict(sorted(table.names.items()))
    return _synsets_in_use(table, labels) if table.codes and all(map(is_synset, table.codes)) else table


def _without_prefixes(rows: list[ClassRow], labels: Labels) -> list[ClassRow]:
    """A model that is offered `1: 002.Barn_Owl` answers with either number."""
    names = [row.name for row in rows]
    parts = without_prefixes(names)
    if parts is None or prefixes_are_positions(names):
        return rows
    are_ids = bool(labels.names) or labels.numbers <= {number for number, _ in parts}

    def bare(row: ClassRow, number: int | None, name: str) -> ClassRow:
        if number is None:
            return row._replace(name=name, code=row.code or row.name[:9])
        label = str(number) if row.id is None and are_ids else row.id
        is_a_quantity = row.name == f"{number} {name}" and label != str(number)  # as in `2 euros`
        return row._replace(name=row.name if is_a_quantity else name, id=label)

    return [bare(row, *part) for row, part in zip(rows, parts, strict=True)]


def _with_ids(rows: list[ClassRow], labels: Labels) -> list[ClassRow]:
    """Rows without ids count from 0, or from 1 if the labels are exactly 1 to the last."""
    if any(row.id is not None for row in rows):
        return rows
    from_one = labels.numbers == set(range(1, len(rows) + 1))
    start = int(from_one and labels.are_positions_in([row.name for row in rows]))
    return [row._replace(id=str(at)) for at, row in enumerate(rows, start)]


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


def _synsets_in_use(table: ClassTable, labels: Labels) -> ClassTable:
    """ImageNet's mappings list all its classes, whatever part of it the data has, with all their synonyms.

    `tench, Tinca tinca` becomes `tench`. Two that would share that keep all, or else gain their codes.
    """
    is_by_code = labels.are_among(table.codes)
    codes = {code: label for code, label in table.codes.items() if code in labels.names or not is_by_code}
    code_of = {label: code for code, label in codes.items()}
    whole = {label: text for label, text in table.names.items() if label in code_of or not is_by_code}
    names = {label: text.partition(",")[0].strip() or text for label, text in whole.items()}
    names |= {label: whole[label] for label in _sharing_a_name(names)}
    names |= {label: f"{names[label]} ({code_of.get(label, label)})" for label in _sharing_a_name(names)}
    return ClassTable(names, codes)


def _sharing_a_name(names: Mapping[int, str]) -> list[int]:
    counts = Counter(map(fold, names.values()))
    return [label for label, name in names.items() if counts[fold(name)] > 1]


def _file_rows(path: Path, labels: Labels, encoding: str | None, problems: list[str]) -> list[ClassRow]:
    suffix = path.suffix.lower()
    if suffix in CELL_SUFFIXES:
        return _sheet_rows(path, read_grids(path, encoding, problems), labels, problems)
    text = read_text(path, encoding=encoding)
    if suffix in DOCUMENT_SUFFIXES or (suffix not in JSON_SUFFIXES and _is_a_literal(text.strip())):
        document = read_document(path, encoding) if suffix in DOCUMENT_SUFFIXES else parse_yaml(text, path)
        return _document_rows(document, path, labels, problems)
    if text.count("\n") > MAX_LINES:
        raise MyopiaError(f"{path}: more than the limit of {MAX_LINES:,} lines.")
    grids = read_grids(path, encoding, problems)
    if suffix in JSON_SUFFIXES:
        return _record_rows(grids[0], labels, problems)
    if found := find_row(grids, partial(is_class_header, known=2)):  # `gull, species` may be a name
        return class_rows(sheet_under(*found, problems), labels)
    return read_class_lines(path, dict(enumerate(map(tidy, text.split("\n")), start=1)), labels)


def _is_a_literal(text: str) -> bool:
    """A Python list or dict, whose first bracket is closed only on the last line."""
    first, _, rest = text.partition("\n")
    is_open = not rest or first.count("[") + first.count("{") > first.count("]") + first.count("}")
    return text[:1] + text[-1:] in ("[]", "{}") and "," in text and is_open


def _sheet_rows(path: Path, grids: list[Grid], labels: Labels, problems: list[str]) -> list[ClassRow]:
    """Without a header of several columns, it is read as a list."""
    if found := find_row(grids, partial(is_class_header, known=1)):
        return class_rows(sheet_under(*found, problems), labels)
    grid, _ = find_row(grids, any) or (Grid(path, []), None)
    lines = {number: "\t".join(filter(None, map(tidy, cells))) for number, cells in grid.rows}
    rows = read_class_lines(path, lines, labels)
    what = "has several cells. Add a header row, such as `id,name`, or put quotes around a name with a comma."
    problems += [Problem(f"{path}, row {row.row}", what) for row in rows if "\t" in row.name]
    return rows


def _record_rows(grid: Grid, labels: Labels, problems: list[str]) -> list[ClassRow]:
    return class_rows(sheet_under(grid, grid.top[0], problems), labels) if grid.top else []


def _document_rows(value: Any, source: Path, labels: Labels, problems: list[str]) -> list[ClassRow]:
    while inside := [value[key] for key in _WRAPPERS if _holds(value, key)]:
        value = inside[0]
    if isinstance(value, Mapping):
        return _pair_rows([(str(key), item) for key, item in value.items()])
    if not isinstance(value, list | tuple):
        raise MyopiaError(f"{source}: expected a list or a mapping, with one entry for each class.")
    if all(pairs := [_as_pair(item) for item in value]):
        return _pair_rows(pairs)
    if all(isinstance(item, dict) for item in value):
        return _record_rows(records_grid(source, enumerate(value, start=1), problems), labels, problems)
    return [_row(item) for item in value]


def _holds(value: Any, key: str) -> bool:
    return isinstance(value, Mapping) and isinstance(value.get(key), Mapping | list)


def _as_pair(item: Any) -> Any:
    """`{1: gull}` or `[1, gull]`, as an item of a list."""
    if isinstance(item, dict) and len(item) == 1 and parse_id(next(iter(item))) is not None:
        return next(iter(item.items()))
    return item if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) else None


def _pair_rows(pairs: Sequence[tuple[str, Any]]) -> list[ClassRow]:
    """Ids by name, names by id, or names by code."""
    numeric_keys = sum(parse_id(key.removeprefix("-")) is not None for key, _ in pairs)
    if numeric_keys < len(pairs) and all(parse_id(str(value)) is not None for _, value in pairs):
        return [_row(name, str(label)) for name, label in pairs]
    return [_row(name, key) if numeric_keys else _row(name, code=key) for key, name in pairs]


def _row(name: Any, label: str | None = None, code: str | None = None) -> ClassRow:
    if isinstance(name, list) and len(name) == 2 and is_synset(str(name[0])):
        code, name = name
    return ClassRow(0, tidy(name) if isinstance(name, str) else "", label, code)

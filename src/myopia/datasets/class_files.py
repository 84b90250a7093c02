"""Class names and class descriptions, from the config or from a file."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from myopia.datasets.class_lookup import ClassLookup, fold, parse_id, tidy
from myopia.datasets.spreadsheets import Columns, NoHeader, read_rows
from myopia.documents import Entries, read_document
from myopia.errors import MyopiaError, raise_problems
from myopia.files import read_text

_DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
_NAME_HEADERS = ("name", "class_name", "label_name", "class", "label", "category")
_ID_HEADERS = ("id", "class_id", "label_id", "label", "class", "index")
_CLASS_COLUMNS: Columns = {"name": _NAME_HEADERS, "id": _ID_HEADERS}
_DESCRIPTION_COLUMNS: Columns = {
    "class": ("class", *_NAME_HEADERS, *_ID_HEADERS),
    "description": ("description", "descriptions", "short_description"),
}

_Pair = tuple[str, str, Any]  # where it stands, its key and its value


def read_classes(given: str | Path | Sequence[str] | Mapping[int, str]) -> dict[int, str]:
    """Names by id, in ascending order. The ids of a plain list count from 0."""
    problems: list[str] = []
    if isinstance(given, str | Path):
        pairs = _class_file(Path(given), problems)
    else:
        pairs = _pairs(given, "classes", problems)
    classes: dict[int, str] = {}
    for where, key, name in pairs:
        label = parse_id(key)
        if label is None:
            problems.append(f'{where}: the id "{key}" is not a whole number from 0 up. Correct it.')
        elif label in classes:
            problems.append(f"{where}: the id {label} is repeated. Keep one.")
        elif not isinstance(name, str) or not name.strip():
            problems.append(f"{where}: class {label} has no name. Give it one.")
        else:
            classes[label] = tidy(name)
    raise_problems("The classes cannot be read", problems)
    if not classes:
        raise MyopiaError(f"{given if isinstance(given, str | Path) else 'classes'}: names no class.")
    return dict(sorted(classes.items()))


def read_descriptions(
    given: str | Path | Mapping[str, str], classes: Mapping[int, str], problems: list[str]
) -> dict[int, str]:
    """Descriptions by class id, in the order given. What is wrong is added to `problems`."""
    if not isinstance(given, str | Path):
        pairs = _pairs(given, "descriptions", problems)
    elif (path := Path(given)).suffix.lower() in _DOCUMENT_SUFFIXES:
        document = read_document(path)
        if not isinstance(document, Entries):
            raise MyopiaError(f"{path}: must map each class to its description, as in `owl: A night bird.`")
        pairs = _pairs(document.get("short_description", document), str(path), problems)
    else:
        rows = read_rows(path, _DESCRIPTION_COLUMNS, ["class", "description"], problems)
        pairs = [(f"{path}, row {n}", row.get("class", ""), row.get("description")) for n, row in rows]
    if not pairs:
        problems.append(f"{given}: describes no class. Add a row for each.")
    lookup = ClassLookup(classes)
    find = lookup.finder_for(key for _, key, _ in pairs)
    descriptions: dict[int, str] = {}
    for where, key, text in pairs:
        label = find(key)
        if label is None:
            problems.append(f"{where}: {lookup.explain_unknown(key)}")
        elif label in descriptions:
            problems.append(f'{where}: "{key}" is described twice. Keep one.')
        elif not isinstance(text, str) or not text.strip():
            problems.append(f'{where}: the description of "{key}" is empty or is not text. Write one.')
        else:
            descriptions[label] = tidy(text)
    return descriptions


def _pairs(value: Any, where: str, problems: list[str]) -> list[_Pair]:
    if isinstance(value, Entries):
        problems += [f'{where}: the key "{key}" is repeated. Keep one.' for key in value.repeated]
    if isinstance(value, Mapping):
        return [(where, str(key), item) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [(where, str(position), item) for position, item in enumerate(value)]
    raise MyopiaError(f"{where}: expected a list or a mapping, with one entry for each class.")


def _class_file(path: Path, problems: list[str]) -> list[_Pair]:
    if path.suffix.lower() in _DOCUMENT_SUFFIXES:
        pairs = _pairs(read_document(path), str(path), problems)
        by_name = all(isinstance(v, str) and parse_id(v) is not None for _, _, v in pairs)
        if by_name and any(parse_id(key) is None for _, key, _ in pairs):
            return [(where, label, name) for where, name, label in pairs]
        return pairs
    is_plain_list = path.suffix.lower() not in (".csv", ".tsv", ".jsonl")
    try:
        required = ["id", "name"] if is_plain_list else ["name"]
        rows = list(read_rows(path, _CLASS_COLUMNS, required, problems))
    except NoHeader:
        lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), start=1) if line.strip()]
        if not is_plain_list:
            # Without a header, only a single column can be understood.
            if any(set(line) & set(",;\t") or len(line) > csv.field_size_limit() for _, line in lines):
                raise
            lines = [(n, next(csv.reader([line]))[0]) for n, line in lines]
        if lines and fold(lines[0][1]) in ("id", "class id", "index"):
            raise
        if lines and fold(lines[0][1]) in ("name", "class", "classes", "class name", "label"):
            del lines[0]
        rows = [(n, {"name": line}) for n, line in lines]
    return [
        (f"{path}, row {number}", row.get("id", str(position)), row.get("name"))
        for position, (number, row) in enumerate(rows)
    ]

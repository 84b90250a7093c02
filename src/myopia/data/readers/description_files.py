"""Class descriptions, from the config or from a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import ClassLookup
from myopia.data.readers.class_files import DOCUMENT_SUFFIXES
from myopia.data.sheets.spreadsheets import Columns, read_rows
from myopia.errors import MyopiaError
from myopia.io.documents import read_document

_COLUMNS: Columns = {
    "class": (
        *("class", "name", "class_name", "label_name", "label", "category"),
        *("id", "class_id", "label_id", "index", "species"),
    ),
    "description": ("description", "descriptions", "short_description"),
}


def read_descriptions(
    given: str | Path | Mapping[str, str] | None,
    lookup: ClassLookup,
    problems: list[str],
    encoding: str | None = None,
) -> dict[int, str]:
    """Descriptions by class id, in the order given. What is wrong is added to `problems`."""
    try:
        rows = _rows(given, problems, encoding) if given else []
    except MyopiaError as error:
        problems.append(str(error))
        return {}
    if given and not rows:
        problems.append(f"{given}: describes no class. Add a row for each.")
    find = lookup.finder_for(key for _, key, _ in rows)
    descriptions: dict[int, str] = {}
    for where, key, text in rows:
        label = find(key)
        if label is None:
            problems.append(f"{where}: {lookup.explain_unknown(key)}")
        elif label in descriptions:
            problems.append(f'{where}: "{key}" is described twice. Keep one.')
        elif not isinstance(text, str) or not text.strip():
            problems.append(f'{where}: the description of "{key}" is empty or is not text. Write one.')
        else:
            descriptions[label] = text.replace("\xa0", " ").strip()
    return descriptions


def _rows(
    given: str | Path | Mapping[str, str], problems: list[str], encoding: str | None
) -> list[tuple[str, str, Any]]:
    """Where each stands, its class and its text."""
    if not isinstance(given, str | Path):
        return [("descriptions", str(key), text) for key, text in given.items()]
    path = Path(given)
    if path.suffix.lower() not in DOCUMENT_SUFFIXES:
        rows = read_rows(path, _COLUMNS, problems, encoding)
        return [(f"{path}, row {number}", row["class"], row["description"]) for number, row in rows]
    document = read_document(path, encoding)
    texts = document.get("short_description", document) if isinstance(document, dict) else None
    if not isinstance(texts, dict):
        raise MyopiaError(f"{path}: must map each class to its description, as in `owl: A night bird.`")
    return [(str(path), key, text) for key, text in texts.items()]

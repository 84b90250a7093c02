"""Classes and their descriptions, from the config or from a file: a list, a mapping, a sheet or lines."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import (
    ClassLookup,
    counts_up,
    fold,
    is_synset,
    parse_id,
    prefixes_are_positions,
    tidy,
    without_prefixes,
)
from myopia.data.sheets import (
    CELL_SUFFIXES,
    Sheet,
    columns_called,
    find_row,
    header_key,
    read_sheets,
    sheet_of_objects,
)
from myopia.errors import MyopiaError, Problem, listed, raise_problems, shorten
from myopia.io.documents import DOCUMENT_SUFFIXES, parse_yaml, read_document
from myopia.io.files import read_text

Given = str | Path | Sequence[str] | Mapping[int, str] | Mapping[str, str]

_WRAPPERS = ("id2label", "names", "class_names", "classes", "categories", "labels", "label2id")

# Patterns for the headers of a sheet, best first.
_NAME_HEADERS = (
    *("name", "classname", "labelname", "class", "label", "category", "categoryname", "commonname"),
    *("displayname", "species", "[a-z]*name|names|labels|classes|categories|breed"),
)
_ID_HEADER = r"(?!index$|#$)(class|label|category|cat|species)?(id|idx|index|no|nr|num|number|code|#)\.?"
_OTHER_ID_HEADERS = "label|class|category|target", "(?!valid$).*(id|idx|index)||unnamed:0|row|#"

# Patterns for plain lines.
_COMMENT = re.compile(r"(^|  )(#+|//)\s+\S.*")
_NOUN = r"(names?|class(es|names?)?|labels?|category|categories|species|breeds?|taxon|taxa)"
_FILLER = r"(list|of|the|all|common|scientific|english|target)"
_HEADER = re.compile(rf"({_FILLER} )*{_NOUN}( ({_NOUN}|{_FILLER}))*:?")
_HEADING = re.compile(r"[^\W\d].*:|[-=_*#~]{3,}|[%;]\s.+|(#+|//)\w+\s.+|.*\s#\s.*")
_TITLES = ("type", "kind", "object", "objects", "tag", "tags", "title", "target", "description", "id")
_MAX_TITLE_LINES = 3
_DELIMITER = r"(?:\s*(?:[\t,;|:=]|->)\s*|\s+-\s+)"
_GAP = rf"(?:{_DELIMITER}|[.)]?\s+)"
_ID, _NAME, _SYNSET = r"(?P<id>\d{1,15})", r"(?P<name>\S.*?)", r"(?P<code>n\d{8})"
_ID_AND_DELIMITER = rf"{_ID}(?:\s*\t\s*|(?:{_DELIMITER}|[.)]\s+)(?=\D)){_NAME}"  # not `16:9`
_IMAGENET_FORMS = (_SYNSET + _GAP + _ID + _GAP + _NAME, f"(?:{_ID}{_GAP})?{_SYNSET}{_GAP}{_NAME}")
_LIKELY_FORMS = (_ID + _GAP + _NAME, rf"{_NAME}(?:{_DELIMITER}|\s+){_ID}")

# The headers of a sheet of descriptions.
_CLASS_HEADERS = ("class", "name", "class_name", "label_name", "label", "category")
_KEY_HEADERS = (*_CLASS_HEADERS, "id", "class_id", "label_id", "index", "species")
_TEXT_HEADERS = ("description", "descriptions", "short_description")


class _Class(NamedTuple):
    row: int  # in the file, or 0 where there are no rows
    name: str
    id: str | None = None  # None where only its position gives it one
    code: str | None = None  # what the data calls it, such as n01440764


@dataclass
class Labels:
    """How the dataset calls its classes, which settles what a file leaves open."""

    numbers: set[int] = field(default_factory=set)  # if it has a number for each
    names: set[str] = field(default_factory=set)  # folded

    def are_among(self, names: Iterable[str]) -> bool:
        return bool(self.names) and self.names <= set(map(fold, names))

    def are_positions_in(self, names: list[str]) -> bool:
        """Numbers may be names themselves, as in `classes: [1, 2, 3]`."""
        return not (self.numbers <= set(map(parse_id, names)) or self.are_among(names))

    def count_from_one(self, names: list[str]) -> bool:
        return self.numbers == set(range(1, len(names) + 1)) and self.are_positions_in(names)


def read_classes(given: Given) -> dict[int, str]:
    """Names by id, in ascending order. The ids of a plain list count from 0."""
    return dict(read_lookup(given, Labels()).classes)


def read_lookup(given: Given, labels: Labels, encoding: str | None = None) -> ClassLookup:
    source = Path(given if isinstance(given, str | Path) else "classes")
    is_a_file = isinstance(given, str | Path)
    rows = _from_file(source, labels, encoding) if is_a_file else _from_document(given, source, labels)
    rows = _without_prefixes(rows, labels)
    if all(row.id is None for row in rows):
        start = int(labels.count_from_one([row.name for row in rows]))
        rows = [row._replace(id=str(at)) for at, row in enumerate(rows, start)]
    names: dict[int, str] = {}
    codes: dict[str, int] = {}
    problems = [] if rows else [f"{source} names no class."]
    for row in rows:
        label = parse_id(row.id or "")
        where = f"{source}, row {row.row}" if row.row else str(source)
        if label is None:
            problems.append(Problem(where, f'the id "{shorten(str(row.id))}" is not 0, 1, 2 and so on.'))
        elif label in names or row.code in codes:
            problems.append(Problem(where, f"the id {row.code or label} is repeated. Keep one."))
        elif not row.name:
            problems.append(Problem(where, f"class {label} has no name. Give it one, as text."))
        else:
            names[label] = row.name
            codes |= {tidy(row.code): label} if row.code else {}
    raise_problems("The classes cannot be read", problems)
    names = dict(sorted(names.items()))
    is_imagenets = codes and all(map(is_synset, codes))
    return _synsets(names, codes, labels) if is_imagenets else ClassLookup(names, codes)


def _without_prefixes(rows: list[_Class], labels: Labels) -> list[_Class]:
    """A model that is offered `1: 002.Barn_Owl` answers with either number."""
    names = [row.name for row in rows]
    parts = without_prefixes(names)
    if parts is None or prefixes_are_positions(names):
        return rows
    are_ids = bool(labels.names) or labels.numbers <= {number for number, _ in parts}

    def bare(row: _Class, number: int | None, name: str) -> _Class:
        if number is None:
            return row._replace(name=name, code=row.code or row.name[:9])
        label = str(number) if row.id is None and are_ids else row.id
        is_a_quantity = row.name == f"{number} {name}" and label != str(number)  # as in `2 euros`
        return row._replace(name=row.name if is_a_quantity else name, id=label)

    return [bare(row, *part) for row, part in zip(rows, parts, strict=True)]


def _synsets(whole: dict[int, str], codes: dict[str, int], labels: Labels) -> ClassLookup:
    """ImageNet's mappings list all its classes, whatever part of it the data has, with all their synonyms.

    `tench, Tinca tinca` becomes `tench`. Two that would share that keep all, or else gain their codes.
    """
    if labels.are_among(codes):
        codes = {code: label for code, label in codes.items() if code in labels.names}
        whole = {label: whole[label] for label in sorted(codes.values())}
    code_of = {label: code for code, label in codes.items()}
    names = {label: text.partition(",")[0].strip() or text for label, text in whole.items()}
    names |= {label: whole[label] for label in _sharing_a_name(names)}
    names |= {label: f"{names[label]} ({code_of.get(label, label)})" for label in _sharing_a_name(names)}
    return ClassLookup(names, codes)


def _sharing_a_name(names: Mapping[int, str]) -> list[int]:
    counts = Counter(map(fold, names.values()))
    return [label for label, name in names.items() if counts[fold(name)] > 1]


def _from_file(path: Path, labels: Labels, encoding: str | None) -> list[_Class]:
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        return _from_document(read_document(path, encoding), path, labels)
    has_cells = path.suffix.lower() in (*CELL_SUFFIXES, ".jsonl", ".ndjson")
    if not has_cells and _is_a_literal(text := read_text(path, encoding=encoding)):
        return _from_document(parse_yaml(text, path), path, labels)
    sheets = read_sheets(path, encoding)
    # In a text file, `gull, species` may be a name.
    if found := find_row(sheets, lambda cells: _known_headers(cells) >= (1 if has_cells else 2)):
        return _from_sheet(Sheet.under(*found), labels)
    if not has_cells:
        return _from_lines(path, dict(enumerate(map(tidy, text.split("\n")), start=1)), labels)
    sheet, _ = find_row(sheets, any) or (Sheet(path, []), None)
    lines = {number: "\t".join(filter(None, map(tidy, cells))) for number, cells in sheet.rows}
    rows = _from_lines(path, lines, labels)
    what = "has several cells. Add a header row, such as `id,name`, or put quotes around a name with a comma."
    raise_problems(str(path), [Problem(f"row {row.row}", what) for row in rows if "\t" in row.name])
    return rows


def _is_a_literal(text: str) -> bool:
    """A Python list or dict, whose first bracket is closed only on the last line."""
    first, _, rest = (text := text.strip()).partition("\n")
    is_open = not rest or first.count("[") + first.count("{") > first.count("]") + first.count("}")
    return text[:1] + text[-1:] in ("[]", "{}") and "," in text and is_open


def _from_document(value: Any, source: Path, labels: Labels) -> list[_Class]:
    """A list of names or of rows, or a mapping: ids by name, names by id, or names by code."""
    if isinstance(value, list | tuple):
        if value and all(isinstance(item, dict) for item in value):
            sheet = sheet_of_objects(source, enumerate(value, start=1))
            return _from_sheet(sheet.under(sheet.rows[0]), labels)
        return [_entry(item) for item in value]
    if not isinstance(value, Mapping):
        raise MyopiaError(f"{source}: expected a list or a mapping, with one entry for each class.")
    if inside := [value[key] for key in _WRAPPERS if isinstance(value.get(key), Mapping | list)]:
        return _from_document(inside[0], source, labels)
    pairs = [(str(key), item) for key, item in value.items()]
    numeric_keys = sum(_is_a_number(key) for key, _ in pairs)
    if numeric_keys < len(pairs) and all(parse_id(str(label)) is not None for _, label in pairs):
        return [_entry(name, str(label)) for name, label in pairs]
    return [_entry(name, key) if numeric_keys else _entry(name, code=key) for key, name in pairs]


def _entry(name: Any, label: str | None = None, code: str | None = None) -> _Class:
    if isinstance(name, list) and len(name) == 2 and is_synset(str(name[0])):
        code, name = name
    return _Class(0, tidy(name) if isinstance(name, str) else "", label, code)


def _is_a_number(text: str) -> bool:
    return parse_id(text.removeprefix("-")) is not None


def _known_headers(cells: Sequence[str]) -> int:
    """A header has several cells, and none is a class's id."""
    keys = [header_key(cell) for cell in cells if cell]
    if len(keys) < 2 or any(key.isdecimal() or is_synset(key) for key in keys):
        return 0
    return sum(bool(re.fullmatch("|".join([*_NAME_HEADERS, _ID_HEADER, "index|#"]), key)) for key in keys)


def _from_sheet(sheet: Sheet, labels: Labels) -> list[_Class]:
    columns = {at: cells for at in range(len(sheet.header)) if any(cells := sheet.column(at))}
    # Most of a column is enough, so that a slip in one row is reported there.
    numeric = [at for at, cells in columns.items() if 2 * sum(map(_is_a_number, cells)) > len(cells)]
    synsets = [at for at, cells in columns.items() if all(map(is_synset, cells))]
    texts = [at for at in columns if at not in numeric + synsets]
    named = _called(sheet, texts, *_NAME_HEADERS) or _called(sheet, range(len(sheet.header)), ".*name")
    if not named and (len(texts) != 1 or _called(sheet, texts, "desc.*")):
        raise MyopiaError(f"{sheet.path}: which of {listed(sheet.header)} has the names? Call it `name`.")
    name = (named or texts)[0]
    ids = _id_columns(sheet, [at for at in numeric if at != name], labels)
    codes = [at for at in texts if labels.are_among(columns[at]) and not labels.are_among(columns[name])]
    codes += synsets + ([] if ids else _called(sheet, texts, "(class|label)?id"))
    places = {key: found[0] for key, found in (("name", [name]), ("id", ids), ("code", codes)) if found}
    return [_Class(n, tidy(row["name"]), row.get("id"), row.get("code")) for n, row in sheet.records(places)]


def _called(sheet: Sheet, places: Iterable[int], *patterns: str) -> list[int]:
    """Those that match the first pattern that any matches."""
    keys = {at: header_key(sheet.header[at]) for at in places}
    matching = ([at for at, key in keys.items() if re.fullmatch(pattern, key)] for pattern in patterns)
    return next(filter(None, matching), [])


def _id_columns(sheet: Sheet, numeric: Sequence[int], labels: Labels) -> list[int]:
    """Those that are called so. Without one, the rows' order gives the ids, unless other numbers could."""
    ids = {at: tuple(map(parse_id, sheet.column(at))) for at in numeric}
    distinct = [at for at in numeric if len(set(ids[at])) == len(sheet.rows)]
    called = _called(sheet, distinct, _ID_HEADER, *_OTHER_ID_HEADERS) or _called(sheet, numeric, _ID_HEADER)
    fitting = [at for at in called or distinct if labels.numbers and labels.numbers <= set(ids[at])]
    readings = {ids[at] for at in fitting} | (set() if called else {tuple(range(len(sheet.rows)))})
    if len(readings) > 1:
        raise MyopiaError(
            f"{sheet.path}: the ids may or may not be in {' or '.join(sheet.header[at] for at in fitting)}. "
            "Keep one column of ids, and call it `id`."
        )
    return (fitting or called) if called else []


def _from_lines(path: Path, typed: dict[int, str], labels: Labels) -> list[_Class]:
    """Without comments and a header. A line that a label names is always a class."""
    bare = (text if fold(text) in labels.names else _COMMENT.sub("", text).strip() for text in typed.values())
    lines = {row: text for row, text in zip(typed, bare, strict=True) if text}
    if not lines:
        return []
    for form in (
        () if labels.are_among(lines.values()) else (*_IMAGENET_FORMS, _ID_AND_DELIMITER, *_LIKELY_FORMS)
    ):
        if (rows := _lines_of_form(lines, form)) and (form not in _LIKELY_FORMS or _are_ids(rows, labels)):
            return rows
    first = fold(lines[min(lines)])
    if len(lines) > 1 and _HEADER.fullmatch(first) and first not in labels.names:
        del lines[min(lines)]
    if doubt := _line_in_doubt(path, lines, labels):
        row, why = doubt
        raise MyopiaError(
            f'{path}, row {row}: "{shorten(lines[row])}" {why}. '
            "Put `# ` before a line that is no class, or give each class its id, as in `0,gull`."
        )
    return [_Class(row, text) for row, text in lines.items()]


def _lines_of_form(lines: dict[int, str], form: str) -> list[_Class]:
    """If every line under a short title has this form."""
    body = list(dropwhile(lambda row: not re.fullmatch(form, lines[row]), lines))
    if any(re.match(_ID + _DELIMITER, lines[row]) for row in lines.keys() - set(body)):
        return []
    rows = [_Class(row, **match.groupdict()) for row in body if (match := re.fullmatch(form, lines[row]))]
    return rows if len(rows) == len(body) >= max(len(lines) - _MAX_TITLE_LINES, min(2, len(lines))) else []


def _are_ids(rows: list[_Class], labels: Labels) -> bool:
    """In `20 km/h` and `grade 1` the number is part of the name."""
    ids = [int(row.id or 0) for row in rows]
    count_up = counts_up(ids) or (ids == sorted(ids) and ids[:2] in ([0, 1], [1, 2]))
    names_differ = 2 * len({fold(row.name) for row in rows}) > len(rows) > 1
    return names_differ and (count_up or set() < labels.numbers <= set(ids))


def _line_in_doubt(path: Path, lines: dict[int, str], labels: Labels) -> tuple[int, str] | None:
    """A stray line shifts every id after it. Numeric labels rule one out only if they run to the last."""
    names, first = list(lines.values()), min(lines)
    if labels.count_from_one(names):
        return None
    by_position = labels.are_positions_in(names)
    is_proven = by_position and 0 in labels.numbers and max(labels.numbers) >= len(names) - 1
    for row, text in ((row, text) for row, text in lines.items() if fold(text) not in labels.names):
        if re.fullmatch(_ID_AND_DELIMITER, text):
            return row, "has an id, and other lines have none"
        is_like_a_header = row == first and re.search(rf"\b{_NOUN}\b", fold(text))
        if not is_proven and (is_like_a_header or _HEADING.fullmatch(text)):
            return row, "may or may not be a class"
    if is_proven or not by_position or "background" in fold(names[0]):
        return None
    if 0 not in labels.numbers:
        return first, "may be class 0 or class 1, and no image has the label 0"
    is_unlike_a_title = names[0].isalpha() and names[0].islower() and names[0] not in (*_TITLES, path.stem)
    if path.suffix.lower() in CELL_SUFFIXES or not is_unlike_a_title:
        return first, "may or may not be a class, and no image has the last id"
    return None


def read_descriptions(options: DatasetConfig, lookup: ClassLookup) -> dict[int, str]:
    """Descriptions by class id, in the order given."""
    if not (given := options.descriptions):
        return {}
    pairs = _pairs_in(Path(given), options.encoding) if isinstance(given, str) else list(given.items())
    find = lookup.finder_for(str(key) for key, _ in pairs)
    descriptions = {}
    problems = [] if pairs else ["describes no class. Add a row for each."]
    for key, text in pairs:
        if (label := find(str(key))) is None:
            problems.append(lookup.explain_unknown(str(key)))
        elif label in descriptions:
            problems.append(f'"{key}" is described twice. Keep one.')
        elif not isinstance(text, str) or not text.strip():
            problems.append(f'the description of "{key}" is empty or is not text. Write one.')
        else:
            descriptions[label] = text.replace("\xa0", " ").strip()
    raise_problems(given if isinstance(given, str) else "descriptions", problems)
    return descriptions


def _pairs_in(path: Path, encoding: str | None) -> list[tuple[str, Any]]:
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        match read_document(path, encoding):
            case {"short_description": dict(texts)} | dict(texts):
                return list(texts.items())
        raise MyopiaError(f"{path}: must map each class to its description, as in `owl: A night bird.`")

    def is_the_header(cells: list[str]) -> bool:
        return bool(columns_called(cells, _KEY_HEADERS) and columns_called(cells, _TEXT_HEADERS))

    if not (found := find_row(read_sheets(path, encoding), is_the_header)):
        raise MyopiaError(f'{path}: no header row with the columns "class" and "description". Add one.')
    sheet = Sheet.under(*found)
    places = {"class": sheet.called(_KEY_HEADERS)[0], "text": sheet.called(_TEXT_HEADERS)[0]}
    return [(row["class"], row["text"]) for _, row in sheet.records(places)]

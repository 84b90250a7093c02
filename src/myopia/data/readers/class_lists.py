"""Text files with a class on each line. A line that is misjudged shifts every id after it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from myopia.data.class_lookup import counts_up, fold, parse_id
from myopia.data.sheets.grids import CELL_SUFFIXES
from myopia.errors import MyopiaError, shorten

Lines = dict[int, str]  # by row

_COMMENT = re.compile(r"(^|  )(#+|//)\s+\S.*")
_NOUN = r"(names?|class(es|names?)?|labels?|category|categories|species|breeds?|taxon|taxa)"
_FILLER = r"(list|of|the|all|common|scientific|english|target)"
_HEADER = re.compile(rf"({_FILLER} )*{_NOUN}( ({_NOUN}|{_FILLER}))*:?")
_HEADING = re.compile(r"[^\W\d].*:|[-=_*#~]{3,}|[%;]\s.+|(#+|//)\w+\s.+|.*\s#\s.*")
_TITLES = ("type", "kind", "object", "objects", "tag", "tags", "title", "target", "description", "id")
_MAX_TITLE_LINES = 3
_LONGEST_LINE = 1000

_DELIMITER = r"(?:\s*(?:[\t,;|:=]|->)\s*|\s+-\s+)"
_GAP = rf"(?:{_DELIMITER}|[.)]?\s+)"
_ID, _NAME, _SYNSET = r"(?P<id>\d{1,15})", r"(?P<name>\S.*?)", r"(?P<code>n\d{8})"
_ID_AND_DELIMITER = re.compile(rf"{_ID}(?:\s*\t\s*|(?:{_DELIMITER}|[.)]\s+)(?=\D)){_NAME}")  # not `16:9`
_CERTAIN_FORMS = (
    re.compile(rf"{_SYNSET}{_GAP}{_ID}{_GAP}{_NAME}"),
    re.compile(rf"(?:{_ID}{_GAP})?{_SYNSET}{_GAP}{_NAME}"),
    _ID_AND_DELIMITER,
)
_NUMBERED_FORMS = (re.compile(rf"{_ID}{_GAP}{_NAME}"), re.compile(rf"{_NAME}(?:{_DELIMITER}|\s+){_ID}"))
_CODED_FORM = re.compile(rf"(?P<code>(?!\d+\b)[^\s,;|:=]+){_GAP}{_NAME}")


class ClassRow(NamedTuple):
    row: int  # in the file, or 0 where there are no rows
    name: str
    id: str | None = None  # None where only its position gives it one
    code: str | None = None  # what the data calls it, such as n01440764


@dataclass
class Labels:
    """How the dataset calls its classes."""

    numbers: set[int] = field(default_factory=set)  # if it has a number for each
    names: set[str] = field(default_factory=set)  # folded

    def are_among(self, names: Iterable[str]) -> bool:
        return bool(self.names) and self.names <= set(map(fold, names))

    def are_positions_in(self, names: list[str]) -> bool:
        """Numbers may be names themselves, as in `classes: [1, 2, 3]`."""
        return not (self.numbers <= set(map(parse_id, names)) or self.are_among(names))


def read_class_lines(path: Path, typed: Lines, labels: Labels) -> list[ClassRow]:
    """Without comments and a header. A line that a label names is always a class."""
    lines: Lines = {}
    for row, text in typed.items():
        if len(text) > _LONGEST_LINE:
            raise _error(path, row, text, f"is over {_LONGEST_LINE:,} characters")
        if text := text if fold(text) in labels.names else _COMMENT.sub("", text).strip():
            lines[row] = text
    if not lines:
        return []
    if not labels.are_among(lines.values()) and (rows := _rows_with_ids(lines, labels)):
        return rows
    first = fold(lines[min(lines)])
    if len(lines) > 1 and _HEADER.fullmatch(first) and first not in labels.names:
        del lines[min(lines)]
    _refuse_lines_in_doubt(path, lines, labels)
    return [ClassRow(row, text) for row, text in lines.items()]


def _rows_with_ids(lines: Lines, labels: Labels) -> list[ClassRow] | None:
    for form in _CERTAIN_FORMS:
        if rows := _rows_of_form(lines, form):
            return rows
    for form in _NUMBERED_FORMS:
        if (rows := _rows_of_form(lines, form)) and _are_ids(rows, labels):
            return rows
    rows = _rows_of_form(lines, _CODED_FORM)
    return rows if labels.are_among(row.code or "" for row in rows) else None


def _rows_of_form(lines: Lines, form: re.Pattern[str]) -> list[ClassRow]:
    """If every line under a short title has this form."""
    body = list(dropwhile(lambda row: not form.fullmatch(lines[row]), lines))
    if any(re.match(_ID + _DELIMITER, lines[row]) for row in lines.keys() - set(body)):
        return []
    rows = [ClassRow(row, **match.groupdict()) for row in body if (match := form.fullmatch(lines[row]))]
    return rows if len(rows) == len(body) >= max(len(lines) - _MAX_TITLE_LINES, min(2, len(lines))) else []


def _are_ids(rows: list[ClassRow], labels: Labels) -> bool:
    """In `20 km/h` and `grade 1` the number is part of the name."""
    ids = [int(row.id or 0) for row in rows]
    count_up = counts_up(ids) or (ids == sorted(ids) and ids[:2] in ([0, 1], [1, 2]))
    names_differ = 2 * len({fold(row.name) for row in rows}) > len(rows) > 1
    return names_differ and (count_up or set() < labels.numbers <= set(ids))


def _refuse_lines_in_doubt(path: Path, lines: Lines, labels: Labels) -> None:
    """Labels that are numbers show that every line is a class only if they run from 0 to the last."""
    names, first = list(lines.values()), min(lines)
    by_position = labels.are_positions_in(names)
    if by_position and labels.numbers == set(range(1, len(names) + 1)):
        return
    is_proven = by_position and 0 in labels.numbers and max(labels.numbers) >= len(names) - 1
    for row, text in ((row, text) for row, text in lines.items() if fold(text) not in labels.names):
        if _ID_AND_DELIMITER.fullmatch(text):
            raise _error(path, row, text, "has an id, and other lines have none")
        is_like_a_header = row == first and re.search(rf"\b{_NOUN}\b", fold(text))
        if not is_proven and (is_like_a_header or _HEADING.fullmatch(text)):
            raise _error(path, row, text, "may or may not be a class")
    if is_proven or not by_position or "background" in fold(names[0]):
        return
    if 0 not in labels.numbers:
        raise _error(path, first, names[0], "may be class 0 or class 1, and no image has the label 0")
    is_unlike_a_title = names[0].isalpha() and names[0].islower() and names[0] not in (*_TITLES, path.stem)
    if path.suffix.lower() in CELL_SUFFIXES or not is_unlike_a_title:
        raise _error(path, first, names[0], "may or may not be a class, and no image has the last id")


def _error(path: Path, row: int, text: str, what: str) -> MyopiaError:
    return MyopiaError(
        f'{path}, row {row}: "{shorten(text)}" {what}. '
        "Put `# ` before a line that is no class, or give each class its id, as in `0,gull`."
    )

"""Text files with a class on each line, with or without ids, a header, a title and comments.

A line that is taken for a class and is none shifts every id after it. Where the file alone cannot tell, the
dataset's own labels decide, and where they cannot, the file is refused.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from myopia.datasets.class_lookup import counts_up, fold, is_synset, parse_id, split_prefix
from myopia.errors import MyopiaError, shorten

Line = tuple[int, str]  # its number in the file, and its text
_COMMENT = re.compile(r"(#+|//|%|;)\s+\S|#+[^\W\d]{2}|//\w")
_COLOUR = re.compile(r"#[0-9a-fA-F]{3,8}")
_TRAILING_COMMENT = re.compile(r"\s#\s")
_HEADING = re.compile(r"[^\W\d].*:|\[[^\W\d][^]]*]")
_RULE = re.compile(r"[-=_*#~]{3,}")
_SEPARATOR = r"(?P<separator>\s*(?:[\t,;|:=]|->)\s*|[.)]\s+|\s+-\s+|\s+)"
_ID_FIRST = re.compile(rf"(?P<id>\d{{1,15}}){_SEPARATOR}(?P<name>\S.*)")
_ID_LAST = re.compile(rf"(?P<name>.*?\S){_SEPARATOR}(?P<id>\d{{1,15}})")
_CODE_FIRST = re.compile(r"([^\s,;|:=]+)\s*[\s,;|:=]\s*(\S.*)")
_HEADER_NOUNS = {
    *("name", "names", "class", "classes", "classname", "classnames", "label", "labels", "category"),
    *("categories", "species", "breed", "breeds", "taxon", "taxa"),
}
_HEADER_WORDS = {*_HEADER_NOUNS, "list", "of", "the", "all", "common", "scientific", "english", "target"}
_MAY_BE_HEADERS = {"type", "kind", "object", "objects", "tag", "tags", "title", "target", "description", "id"}
_MOST_TITLE_LINES = 3
_LONGEST_LINE = 1000


@dataclass
class Labels:
    """How the dataset calls its classes."""

    numbers: set[int] = field(default_factory=set)  # if it has a number for each
    names: set[str] = field(default_factory=set)  # folded

    def are_among(self, names: Collection[str]) -> bool:
        return bool(self.names) and self.names <= {fold(name) for name in names}

    def fit(self, numbers: Collection[int]) -> bool:
        return bool(self.numbers) and self.numbers <= set(numbers)


@dataclass
class ClassRow:
    where: str
    id: str | None  # None where only its position gives it one
    name: object
    code: str | None = None  # what the data calls it, such as n01440764


def read_class_lines(
    path: Path, typed: Sequence[Line], labels: Labels, warnings: list[str]
) -> list[ClassRow]:
    lines = _without_comments(typed, labels)
    for number, text in lines:
        if len(text) > _LONGEST_LINE:
            raise MyopiaError(
                f"{path}, row {number}: longer than {_LONGEST_LINE:,} characters. Put one class on each line."
            )
    if not labels.are_among([text for _, text in lines]) or labels.numbers:
        for start in range(min(_MOST_TITLE_LINES + 1, len(lines))):
            body = lines[start:]
            if rows := _by_code(path, body, labels) or _by_id(path, body, labels):
                return _with_title_checked(path, lines[:start], rows, labels)
        _refuse_half_numbered(path, lines, labels)
    return [
        ClassRow(f"{path}, row {n}", None, text) for n, text in _without_title(path, lines, labels, warnings)
    ]


def _without_comments(lines: Sequence[Line], labels: Labels) -> list[Line]:
    """Headings go too: `Seabirds:`, `[Seabirds]` and one that is underlined. What the data uses stays."""
    rules = {number for number, text in lines if _RULE.fullmatch(text)}
    underlined = {lines[0][0]} if lines and lines[0][0] + 1 in rules else set()
    kept = []
    for number, text in lines:
        is_comment = _COMMENT.match(text) and not _COLOUR.fullmatch(text)
        is_heading = _HEADING.fullmatch(text) or number in rules or number in underlined
        if fold(text) in labels.names:
            kept.append((number, text))
        elif not (is_comment or is_heading):
            kept.append((number, _TRAILING_COMMENT.split(text)[0].strip()))
    return kept or list(lines)


def _by_code(path: Path, lines: Sequence[Line], labels: Labels) -> list[ClassRow]:
    matches = [match for _, text in lines if (match := _CODE_FIRST.fullmatch(text))]
    codes = [match[1] for match in matches]
    are_codes = all(map(is_synset, codes)) or (labels.are_among(codes) and not any(map(str.isdecimal, codes)))
    if len(matches) < len(lines) or not are_codes:
        return []
    is_unused = fold(codes[0]) not in labels.names and not is_synset(codes[0])
    if is_unused and (_has_header_word(lines[0][1]) or is_synset(codes[-1])):
        return []  # the first line is a title
    names = [match[2] for match in matches]
    numbered = [_ID_FIRST.fullmatch(name) for name in names]  # ImageNet's map_clsloc.txt has both
    has_ids = all(numbered) and counts_up(int(match["id"]) for match in numbered if match)
    return [
        ClassRow(f"{path}, row {number}", both["id"], both["name"], code)
        if both and has_ids
        else ClassRow(f"{path}, row {number}", None, name, code)
        for (number, _), code, name, both in zip(lines, codes, names, numbered, strict=True)
    ]


def _by_id(path: Path, lines: Sequence[Line], labels: Labels) -> list[ClassRow]:
    for pattern in (_ID_FIRST, _ID_LAST):
        matches = [match for _, text in lines if (match := pattern.fullmatch(text))]
        if len(matches) == len(lines) and _are_ids(path, matches, labels):
            return [
                _row(f"{path}, row {number}", match)
                for (number, _), match in zip(lines, matches, strict=True)
            ]
    return []


def _row(where: str, match: re.Match[str]) -> ClassRow:
    coded = _CODE_FIRST.fullmatch(match["name"])
    if coded and is_synset(coded[1]):
        return ClassRow(where, match["id"], coded[2], coded[1])
    return ClassRow(where, match["id"], match["name"])


def _are_ids(path: Path, matches: Sequence[re.Match[str]], labels: Labels) -> bool:
    """The numbers in `20 km/h` and `Apollo 11` belong to the names."""
    ids = [int(match["id"]) for match in matches]
    names = [match["name"] for match in matches]
    names_differ = 2 * len(set(map(fold, names))) > len(names)
    is_delimited = all(match["separator"].strip(" ") for match in matches)
    if all(match["separator"] in (",", ":") and match["name"][0].isdigit() for match in matches):
        # They may be names such as 16:9 and 1,000 yen.
        return labels.fit(ids) or (len(ids) > 1 and counts_up(ids))
    if is_delimited and matches[0].re is _ID_FIRST:
        return True
    if names_differ and len(matches) > 1 and counts_up(ids):
        return True
    if labels.fit(ids) and not labels.fit(range(len(ids))):
        return True
    if is_delimited and not labels.are_among(names):
        raise MyopiaError(f"{path}: the numbers may be ids or counts. Add a header row, such as `name,id`.")
    if names_differ and labels.fit(ids) and ids != list(range(len(ids))):
        return matches[0].re is _ID_FIRST
    has_gaps_only = len(matches) > 1 and ids == sorted(ids) and ids[:2] in ([0, 1], [1, 2])
    return labels.are_among([*names, *(split_prefix(name)[1] for name in names)]) or (
        names_differ and has_gaps_only
    )


def _with_title_checked(
    path: Path, above: Sequence[Line], rows: list[ClassRow], labels: Labels
) -> list[ClassRow]:
    """Lines without an id above lines with one are a title, unless the data has a use for them."""
    ids = [label for row in rows if (label := parse_id(row.id or "")) is not None]
    lacks_an_id = bool(ids and labels.numbers) and not labels.fit(ids)
    for number, text in above:
        if fold(text) in labels.names or (lacks_an_id and not _has_header_word(text)):
            raise _no_id(path, number, text)
    return rows


def _refuse_half_numbered(path: Path, lines: Sequence[Line], labels: Labels) -> None:
    numbered = {number: int(match["id"]) for number, text in lines if (match := _ID_FIRST.fullmatch(text))}
    ids = list(numbered.values())
    climb_by_row = len(ids) > 1 and ids[0] <= 1 and ids == sorted(set(ids)) and ids[-1] <= len(lines)
    if (
        climb_by_row
        and len(lines) > len(ids) >= len(lines) / 2
        and not labels.are_among([t for _, t in lines])
    ):
        raise _no_id(path, *next(line for line in lines if line[0] not in numbered))


def _no_id(path: Path, number: int, text: str) -> MyopiaError:
    return MyopiaError(
        f'{path}, row {number}: "{shorten(text)}" has no id, as the other rows do. '
        "Give it one, or put `# ` before it if it is no class."
    )


def _without_title(path: Path, lines: Sequence[Line], labels: Labels, warnings: list[str]) -> Sequence[Line]:
    if len(lines) < 2 or fold(lines[0][1]) in labels.names:
        return lines
    (number, first), rest = lines[0], lines[1:]
    by_number = bool(labels.numbers) and not labels.are_among([text for _, text in lines])
    needs_every_line = by_number and {0, len(rest)} <= labels.numbers
    words = re.findall(r"[^\W_]+", fold(first))
    is_header = set(words) <= _HEADER_WORDS and not _HEADER_NOUNS.isdisjoint(words)
    looks_different = _looks_like_a_title(path, lines)
    if needs_every_line and not is_header:
        return lines
    if needs_every_line:
        raise MyopiaError(
            f'{path}, row {number}: "{shorten(first)}" looks like a header, but without it the label '
            f"{len(rest)} has no name. Give each class its id, as in `0 gull`."
        )
    if is_header or (_has_header_word(first) and labels.are_among([text for _, text in rest])):
        if fold(first) not in ("name", "class", "classes", "class name", "label"):
            warnings.append(
                f'{path}, row {number}: "{shorten(first)}" is taken for a header, and is no class.'
            )
        return _without_title(path, rest, labels, warnings)
    # Then the labels fit with the first line and without it, and mean other classes in each case.
    if by_number and max(labels.numbers) < len(rest):
        doubt = (
            f'{path}, row {number}: is "{shorten(first)}" class 0, or a title? '
            f"No image has the last id, {len(rest)}."
        )
        remedy = "Put `# ` before a title, or give each class its id, as in `0 gull`."
        if looks_different:
            raise MyopiaError(f"{doubt} {remedy}")
        warnings.append(f"{doubt} It is read as a class. {remedy}")
    return lines


def _has_header_word(text: str) -> bool:
    return not _HEADER_NOUNS.isdisjoint(re.findall(r"[^\W_]+", fold(text)))


def _looks_like_a_title(path: Path, lines: Sequence[Line]) -> bool:
    (number, first), names = lines[0], [text for _, text in lines[1:]]
    return (
        path.suffix.lower() != ".txt"  # a sheet has a header more often than not
        or _has_header_word(first)
        or fold(first) in (*_MAY_BE_HEADERS, fold(path.stem))
        or (lines[1][0] > number + 1 and lines[-1][0] - lines[1][0] < len(names))
        or len(first.split()) > max(len(name.split()) for name in names)
        or all(_style(first) != _style(name) for name in names)
    )


def _style(text: str) -> tuple[bool, ...]:
    return text[0].isupper(), text.isupper(), text[0].isalpha(), text[-1].isalnum()

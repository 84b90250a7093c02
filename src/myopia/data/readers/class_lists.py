"""Text files with a class on each line. A line that is misjudged shifts every id after it.

A few conventions come first. Beyond them, how a line looks only puts it in doubt, for the labels to settle.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile, takewhile
from pathlib import Path

from myopia.data.class_lookup import counts_up, fold
from myopia.data.readers.class_readings import ClassRow, Labels, Reading, choose, numbered
from myopia.data.sheets.grids import CELL_SUFFIXES
from myopia.errors import MyopiaError, listed, shorten

Lines = dict[int, str]  # by row
_COMMENT = re.compile(r"(^|  )(#+|//)\s+\S.*")
_MAY_BE_A_NAME = re.compile(r"# \d.*")  # as `# 1 fan` is
_MAY_END_IN_A_COMMENT = re.compile(r"^(?!\d+\W+#\s)(.*?)\s#\s.*")
_HEADERS = ("name", "class", "classes", "class name", "label")  # whatever the labels say
_NOUN = r"(names?|class(es|names?)?|labels?|category|categories|species|breeds?|taxon|taxa)"
_FILLER = r"(list|of|the|all|common|scientific|english|target)"
_HEADER = re.compile(rf"({_FILLER} )*{_NOUN}( ({_NOUN}|{_FILLER}))*:?")
_TITLE_WORDS = ("type", "kind", "object", "objects", "tag", "tags", "title", "target", "description", "id")
_RULE = re.compile(r"[-=_*#~]{3,}")
_HEADING = re.compile(
    rf"[^\W\d].*:|[%;]\s.+|{_MAY_BE_A_NAME.pattern}|#+[^\W\d]{{2}}\S*\s.+|//\w.*|{_RULE.pattern}"
)
_HEADING_OR_TAG = re.compile(rf"{_HEADING.pattern}|\[[^\W\d][^]]*]|#+[^\W\d]{{2}}\S*")
_DELIMITER = r"\s*(?:[\t,;|:=]|->)\s*|\s+-\s+"
_GAP = rf"(?:{_DELIMITER}|[.)]\s+|\s+)"
_ID, _NAME, _SYNSET = r"(?P<id>\d{1,15})", r"(?P<name>\S.*?)", r"(?P<code>n\d{8})"
_ID_FIRST = re.compile(rf"{_ID}{_GAP}{_NAME}")
_ID_LAST = re.compile(rf"{_NAME}(?:{_DELIMITER}){_ID}")
_ID_AFTER_A_SPACE = re.compile(rf"{_NAME}\s+{_ID}")
_SYNSET_AND_ID = re.compile(rf"{_SYNSET}{_GAP}{_ID}{_GAP}{_NAME}")
_SYNSET_FIRST = re.compile(rf"(?:{_ID}{_GAP})?{_SYNSET}{_GAP}{_NAME}")
_CODE_FIRST = re.compile(rf"(?P<code>(?!\d+\b)[^\s,;|:=]+){_GAP}{_NAME}")
_DELIMITED_ID = re.compile(r"\d+(\s*\t|\s*([,;|:=]|->)\s*[^\d\s]|([.)]|\s+-)\s+[^\d\s])")  # not `16:9`
_MAX_TITLE_LINES = 3
_LONGEST_LINE = 1000
_REMEDY = "Put `# ` before a line that is no class, or give each class its id, as in `0,gull`."
_FOR_A_HASH = "Put two spaces before a `#` that starts a comment, or give the names as a JSON list."


def read_class_lines(path: Path, typed: Lines, labels: Labels, warnings: list[str]) -> Reading:
    if not typed:
        return []
    if len(typed[longest := max(typed, key=lambda row: len(typed[row]))]) > _LONGEST_LINE:
        raise _error(
            path, typed, longest, f"is over {_LONGEST_LINE:,} characters.", "Give each class a line."
        )
    lines, has_header = _by_convention(typed, labels)
    rows, rival = choose(_readings(_variants(path, lines, has_header, labels), labels), labels)
    if whole := _overruled(typed, rows, labels):
        warnings.append(f'The labels need every line of {path} whole, so class 0 is "{whole[0].name}".')
        return _in_one_cell(path, typed, whole)
    if rival:
        raise _in_doubt(path, lines, rows, rival)
    if rows[0].name == typed[rows[0].row] and not labels.named_in(rows):
        _refuse_a_forgotten_id(path, typed, rows, labels)
    warnings += _doubts(path, typed, _in_one_cell(path, typed, rows), labels)
    return rows


def _in_doubt(path: Path, lines: Lines, rows: Reading, rival: Reading) -> MyopiaError:
    ours, theirs = ({each.row: each.name for each in reading} for reading in (rows, rival))
    row = next((row for row in lines if ours.get(row) != theirs.get(row)), min(lines))
    doubt = "all a name" if row in ours and row in theirs else "a class"
    remedy = _FOR_A_HASH if _MAY_END_IN_A_COMMENT.match(lines[row]) else _REMEDY
    return _error(path, lines, row, f"may or may not be {doubt}, and the labels do not tell.", remedy)


def _in_one_cell(path: Path, typed: Lines, rows: Reading) -> Reading:
    if path.suffix.lower() in CELL_SUFFIXES and (wide := [each.row for each in rows if "\t" in each.name]):
        remedy = "Add a header row, such as `id,name`, or put quotes around a name that holds a comma."
        raise _error(path, typed, wide[0], "has several cells.", remedy)
    return rows


def _error(path: Path, typed: Lines, row: int, what: str, remedy: str = _REMEDY) -> MyopiaError:
    return MyopiaError(f'{path}, row {row}: "{shorten(typed[row])}" {what} {remedy}')


def _without(lines: Lines, *rows: int) -> Lines:
    return {row: lines[row] for row in sorted(lines.keys() - set(rows))}


def _cut(lines: Lines, pattern: re.Pattern[str], keep: str, labels: Labels) -> Lines:
    """What a label names is never cut."""
    cut = (
        (row, text if fold(text) in labels.names else pattern.sub(keep, text)) for row, text in lines.items()
    )
    return {row: text.strip() for row, text in cut if text}


def _by_convention(typed: Lines, labels: Labels) -> tuple[Lines, bool]:
    """Without comments and a known header, and whether there was one."""
    lines = _cut(typed, _COMMENT, "", labels) or typed
    if min(typed) in lines and all(_MAY_BE_A_NAME.match(typed[row]) for row in typed.keys() - lines.keys()):
        lines = typed | lines  # nothing else shows that the file has comments, so these are in doubt
    first = fold(lines[min(lines)])
    is_header = len(lines) > 1 and _HEADER.fullmatch(first) and first not in labels.names
    return (_without(lines, min(lines)), True) if is_header else (lines, False)


def _variants(path: Path, lines: Lines, has_header: bool, labels: Labels) -> list[Lines]:
    """Without all that is in doubt; whole; and without single lines, which shows any shift of the ids."""
    headings = [row for row in _headings(path, lines) if fold(lines[row]) not in labels.names]
    headings = headings if len(headings) < len(lines) else []
    title = [min(lines)] if not has_header and len(lines) > 1 and _may_start_with_a_title(path, lines) else []
    bare = _cut(_without(lines, *headings), _MAY_END_IN_A_COMMENT, r"\1", labels)
    return [bare, lines, *(_without(lines, row) for row in headings[:2] + title)]


def _headings(path: Path, lines: Lines) -> list[int]:
    """`[unknown]` and `#food` are names, unless the list starts with a heading."""
    first, second, *_ = *lines.values(), "", ""
    top = int(bool(re.search(rf"\b{_NOUN}\b", fold(first)) or _RULE.fullmatch(second)))
    if path.suffix.lower() in CELL_SUFFIXES:  # a sheet's header may stand under a title
        above = enumerate(list(lines.values())[: _MAX_TITLE_LINES + 1], start=1)
        top = next((count for count, text in above if fold(text) in _HEADERS), top)
    heading = _HEADING_OR_TAG if top or _HEADING_OR_TAG.fullmatch(first) else _HEADING
    return [row for place, (row, text) in enumerate(lines.items()) if place < top or heading.fullmatch(text)]


def _may_start_with_a_title(path: Path, lines: Lines) -> bool:
    """It may in a sheet, and where the first line is unlike all the others."""
    (first, *others), rows = lines.values(), list(lines)
    return (
        path.suffix.lower() in CELL_SUFFIXES
        or fold(first) in (*_TITLE_WORDS, fold(path.stem))
        or (rows[1] > rows[0] + 1 and rows[-1] - rows[1] < len(others))
        or len(first.split()) > max(len(text.split()) for text in others)
        or _style(first) not in map(_style, others)
    )


def _style(text: str) -> tuple[bool, ...]:
    return text[0].isupper(), text.isupper(), text[0].isalpha(), text[-1].isalnum()


def _plain(lines: Lines) -> Reading:
    return [ClassRow(row, text) for row, text in lines.items()]


def _readings(variants: Sequence[Lines], labels: Labels) -> list[Reading]:
    """Where a convention gives the ids, another reading counts only if the labels name its classes."""
    others = list(map(_plain, variants))
    coded = (_cells(lines, _CODE_FIRST) for lines in variants[:2])
    others += [_rows(cells) for cells in coded if labels.are_among(each["code"] for each in cells.values())]
    for form in (_SYNSET_AND_ID, _SYNSET_FIRST, _ID_FIRST, _ID_LAST, _ID_AFTER_A_SPACE):
        found = [_cells(lines, form) for lines in variants[:2]]
        found = [cells for cells in found if len(cells) >= min(2, len(variants[1]))]
        if certain := [_rows(cells) for cells in found if _are_ids(list(cells.values()), labels)]:
            return [*certain, *filter(labels.named_in, others)]
        others += [
            _rows(cells) if _names_differ(cells.values()) else _numbers_in_names(cells) for cells in found
        ]
    return others


def _cells(lines: Lines, form: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """By row, if every line under a short title has this form."""
    matches = ((row, form.fullmatch(text)) for row, text in lines.items())
    body = takewhile(lambda each: each[1], dropwhile(lambda each: not each[1], matches))
    cells = {row: match for row, match in body if match}
    return cells if max(lines) in cells and len(lines) - len(cells) <= _MAX_TITLE_LINES else {}


def _rows(cells: dict[int, re.Match[str]]) -> Reading:
    parts = ((row, match.groupdict()) for row, match in cells.items())
    return [ClassRow(row, each["name"], each.get("id"), each.get("code")) for row, each in parts]


def _names_differ(matches: Collection[re.Match[str]]) -> bool:
    return 2 * len({fold(match["name"]) for match in matches}) > len(matches)


def _numbers_in_names(cells: dict[int, re.Match[str]]) -> Reading:
    """In `grade 0` and `grade 1` the numbers may be ids, but the names need them."""
    return [each._replace(name=cells[each.row][0]) for each in _rows(cells)]


def _are_ids(matches: Sequence[re.Match[str]], labels: Labels) -> bool:
    """Numbers are ids if they stand before a delimiter, or count up beside names that differ."""
    if matches[0].re is _SYNSET_FIRST or all(_DELIMITED_ID.match(match[0]) for match in matches):
        return True
    ids = [int(match["id"]) for match in matches]
    if matches[0].re is _ID_AFTER_A_SPACE and 0 not in ids and labels.numbers not in (set(), set(ids)):
        return False  # `type 1`, `grade 2` and `stage 3`, with the labels 1 and 2
    names_differ = len(ids) > 1 and _names_differ(matches)
    return names_differ and (counts_up(ids) or (ids == sorted(ids) and ids[:2] in ([0, 1], [1, 2])))


def _overruled(typed: Lines, rows: Reading, labels: Labels) -> Reading | None:
    """Labels that need every line overrule a convention, but not a delimiter or a header like `name`."""
    lines = _without(typed, min(typed)) if fold(typed[min(typed)]) in _HEADERS else typed
    fits = labels.go_by_name(rows) or len(labels.meaning(rows)) == len(labels.numbers)
    if fits or labels.numbers != set(range(len(lines))) or _DELIMITED_ID.match(typed[max(typed)]):
        return None
    return numbered(_plain(lines), labels)


def _doubts(path: Path, typed: Lines, rows: Reading, labels: Labels) -> Iterator[str]:
    """Warnings about what is left, and an error where a line that was passed over is missed."""
    unused = _without(typed, *(each.row for each in rows))
    if said := [
        f'"{text}"' for text in unused.values() if not (fold(text) in _HEADERS or _COMMENT.match(text))
    ]:
        yield f"{path}: taken for a header or heading, and not for a class: {listed(said)}."
    if labels.go_by_name(rows):
        return
    lacking, last = labels.numbers - labels.meaning(rows).keys(), max(labels.numbers)
    if lacking and unused and last < len(typed):
        raise _error(
            path, typed, min(unused), f"is not read as a class, and the label {min(lacking)} has none."
        )
    if rows[0].name == typed[rows[0].row] and last < len(rows) - 1:
        yield (
            f"No image has the last id, {len(rows) - 1}, so check that {path} has no title or heading. "
            f'Each line is read as a class, from 0: "{rows[0].name}". {_REMEDY}'
        )


def _refuse_a_forgotten_id(path: Path, typed: Lines, rows: Reading, labels: Labels) -> None:
    """Where most lines start with numbers that climb with the rows, the others lack theirs."""
    with_id = {each.row: int(match["id"]) for each in rows if (match := _ID_FIRST.fullmatch(each.name))}
    ids = list(with_id.values())
    climb = len(ids) > 1 and ids == sorted(set(ids)) and ids[0] <= 1 and ids[-1] <= len(rows)
    if climb and 2 * len(ids) >= len(rows) > len(ids) and labels.numbers != set(range(len(rows))):
        row = next(each.row for each in rows if each.row not in with_id)
        raise _error(path, typed, row, "has no id, as the other rows do.")

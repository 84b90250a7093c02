"""Reading and writing a trait table: a sheet with a row for each class and a column for each question."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from myopia.data.class_lookup import ClassLookup, fold, tidy
from myopia.data.sheets.grids import Cells, read_grids
from myopia.data.sheets.spreadsheets import Sheet, sheet_under
from myopia.errors import MAX_PROBLEMS_SHOWN, MyopiaError, Problem, raise_problems, shorten
from myopia.trees.pool import class_named_by
from myopia.trees.traits import YES_NO, Trait, TraitTable, answer_key

MAX_CLASSES = 2000
MAX_TRAITS = 1000
MAX_ANSWERS = 200  # to one question
_NOT_KNOWN = {"?", "n/a", "#n/a", "na", "nan", "unknown", "any"}
_YES_OR_NO = {"both", "either", "maybe", "sometimes", "variable", "varies"}


def read_traits(
    path: Path, classes: Mapping[int, str], encoding: str | None = None, may_have_others: bool = False
) -> TraitTable:
    """The traits that can part the classes. With `may_have_others`, a row of another class is passed over."""
    problems: list[str] = []
    lookup = ClassLookup(classes)
    sheet = _sheet(path, lookup, encoding, problems)
    rows, others = _rows_by_label(sheet, lookup, problems)
    if not may_have_others:
        problems += [
            Problem(f"row {number}", lookup.explain_unknown(tidy(cells[0]))) for number, cells in others
        ]
    traits = [trait for trait in _traits(sheet, rows, classes, problems) if len(trait.question.answers) > 1]
    raise_problems(str(path), problems)
    return TraitTable(traits)


def read_whole_table(path: Path, classes: Mapping[int, str]) -> tuple[TraitTable, dict[int, str]]:
    """Every row and column, and the classes with those that only the table has."""
    problems: list[str] = []
    lookup = ClassLookup(classes)
    sheet = _sheet(path, lookup, None, problems)
    rows, others = _rows_by_label(sheet, lookup, problems)
    further = dict(enumerate(others, start=max(classes) + 1))
    table = TraitTable(list(_traits(sheet, rows | further, classes, problems)))
    raise_problems(str(path), problems)
    return table, {**classes, **{label: tidy(cells[0]) for label, (_, cells) in further.items()}}


def check_tells_apart(table: TraitTable, classes: Mapping[int, str], path: Path) -> None:
    """As a key needs."""
    problems = [
        f'no trait tells "{classes[first]}" from "{classes[second]}". '
        "Add a question on which they share no answer."
        for first, second in islice(table.not_told_apart(classes), MAX_PROBLEMS_SHOWN)
    ]
    raise_problems(str(path), problems)


def _sheet(path: Path, lookup: ClassLookup, encoding: str | None, problems: list[str]) -> Sheet:
    """The header is the first row of several cells. Of the ways to cut the file, the classes pick one."""
    found = []
    for grid in read_grids(path, encoding, problems):
        wide = [(number, cells) for number, cells in grid.top if any(cells[1:])]
        known = sum(lookup.find(tidy(cells[0])) is not None for _, cells in wide[1:])
        if wide and grid.delimiter != " ":
            found.append((known, len(wide[0][1]) == len(wide[-1][1]), grid, wide[0]))
    if not found:
        raise MyopiaError(
            f"{path}: not a trait table. Its header is `class`, then a question in each column."
        )
    most, _, grid, header = max(found, key=lambda each: each[:2])
    if grid.worksheet and most and sum(known == most for known, *_ in found) > 1:
        raise MyopiaError(f"{path}: several worksheets list the classes. Keep one.")
    if "class" in (fold(tidy(cell)) for cell in header[1][1:]):
        raise MyopiaError(f"{path}: a trait table starts with its classes. Move `class` to the first column.")
    if lookup.by_name(tidy(header[1][0])) is not None and fold(header[1][0]) != "class":
        raise MyopiaError(
            f"{path}: has no header. Add a first row with `class`, then a question in each column."
        )
    sheet = sheet_under(grid, header, problems)
    if len(sheet.rows) > MAX_CLASSES or len(sheet.header) - 1 > MAX_TRAITS:
        raise MyopiaError(f"{path}: more than the limit of {MAX_CLASSES:,} classes or {MAX_TRAITS:,} traits.")
    return sheet


def _rows_by_label(
    sheet: Sheet, lookup: ClassLookup, problems: list[str]
) -> tuple[dict[int, Cells], list[Cells]]:
    """The classes' rows, and the others."""
    rows: dict[int, Cells] = {}
    others = []
    find = lookup.finder_for(map(tidy, sheet.column(0)))
    for number, cells in sheet.rows:
        label = find(name := tidy(cells[0]))
        if label in rows:
            problems.append(f'row {number}: "{name}" is also in row {rows[label][0]}. Keep one.')
        elif label is not None:
            rows[label] = number, cells
        else:
            others.append((number, cells))
    problems += [
        f'the class "{name}" has no row. Add one.'
        for label, name in lookup.classes.items()
        if label not in rows
    ]
    return rows, others


def _traits(
    sheet: Sheet, rows: Mapping[int, Cells], classes: Mapping[int, str], problems: list[str]
) -> Iterator[Trait]:
    asked: set[str] = set()
    for column, header in enumerate(sheet.header[1:], start=1):
        text, where = " ".join(tidy(header).split()), f"column {column + 1}"
        trait = trait_of(text, {label: cells[column].split("|") for label, (_, cells) in rows.items()})
        if not text and trait.cells:
            problems.append(f"{where} has answers and no question. Write one in its header.")
        elif text and fold(text) in asked:
            problems.append(f'{where}: "{shorten(text)}" is asked twice. Keep one.')
        elif len(trait.question.answers) > MAX_ANSWERS:
            problems.append(f"{where}: more than the limit of {MAX_ANSWERS} answers.")
        elif text and (name := class_named_by(trait.question, classes)):
            problems.append(
                f'{where}: "{shorten(text)}" or one of its answers names the class "{name}". '
                "Ask about a property."
            )
        elif doubt := next(_two_readings(trait.question.answers), None):
            problems.append(f"{where}: {doubt}")
        elif trait.cells:
            yield trait
        asked.add(fold(text))


def _two_readings(answers: Sequence[str]) -> Iterator[str]:
    known = {*map(answer_key, answers), *YES_NO}
    for answer in answers:
        parts = re.split(r"[,;/]| or ", answer)
        if all(unicodedata.category(character) == "Pd" for character in answer):
            yield f'"{answer}" may mean "no" or "not known". Write a word, or leave the cell empty.'
        elif len(parts) > 1 and any(answer_key(part) in known for part in parts):
            yield f'"{shorten(answer)}" may be several answers. Part them with "|", or reword it.'
        elif answer_key(answer) in _YES_OR_NO and set(YES_NO) <= set(answers):
            yield f'"{answer}" would be offered as a third answer. Write "yes | no", or leave the cell empty.'


def trait_of(text: str, typed: Mapping[int, Collection[str]]) -> Trait:
    cells = {
        label: {tidy(answer).removesuffix(".") for answer in cell} - {""}
        for label, cell in typed.items()
        if not any(answer_key(tidy(answer)) in _NOT_KNOWN for answer in cell)
    }
    spellings = {answer_key(answer): answer for answer in sorted(set().union(*cells.values()))}
    spellings |= {answer: answer for answer in YES_NO}
    return Trait(
        text,
        {
            label: frozenset(spellings[answer_key(each)] for each in cell)
            for label, cell in cells.items()
            if cell
        },
    )


def trait_rows(table: TraitTable, classes: Mapping[int, str]) -> list[list[str]]:
    """The header, and a row for each class."""

    def cell(trait: Trait, label: int) -> str:
        return " | ".join(answer for answer in trait.question.answers if answer in trait.cells.get(label, ()))

    header = ["class", *(trait.text for trait in table.traits)]
    return [
        header,
        *([name, *(cell(trait, label) for trait in table.traits)] for label, name in classes.items()),
    ]

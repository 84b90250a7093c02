"""Reading and writing a trait table: a sheet with a row for each class and a column for each question."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from myopia.data.class_lookup import ClassLookup, fold, tidy
from myopia.data.sheets import CELL_SUFFIXES, MAX_MEGABYTES, Sheet, read_sheets
from myopia.errors import MyopiaError, Problem, listed, log, raise_problems, shorten
from myopia.io.files import read_text
from myopia.trees.nexus import nexus_rows
from myopia.trees.notation import ANY_ANSWER, read_cells
from myopia.trees.pool import class_named_by
from myopia.trees.traits import YES_NO, Trait, TraitTable, answer_key

MAX_CLASSES = 2000
MAX_TRAITS = 1000
MAX_ANSWERS = 200  # to one question
_NAMES = re.compile(r"class|species|tax(on|a)|((class|species|taxon|common|english|latin|scientific) )?name")
_NO_TRAIT = re.compile(
    r"(taxonomic |plant )?(sub|super|infra)?(kingdom|phylum|class|order|family|tribe|genus|species)"
    r"( name| \(.*\))?|author(ity)?|((taxon|class|species) )?id"
    r"|(synonym|note|comment|remark|source|reference|url|link|image|photo)s?|code|no\.|#|unnamed: 0"
)
_NO_CLASS = re.compile(r"\[[^]]*]|total|(note|comment|remark)s")
_TRAITS = re.compile(r"(trait|question|character|characteristic|descriptor|feature|attribute)s?")
_HEADER = "The first row is `class`, then a question in each column."
_DELTA = re.compile(r"^\*(CHARACTER LIST|ITEM DESCRIPTIONS|NUMBER OF CHARACTERS)", re.M)


@dataclass
class TraitFile:
    classes: dict[int, str]
    traits: list[Trait] = field(default_factory=list)
    forms: dict[str, str] = field(default_factory=dict)  # by header: how it was read, or why it was not

    @property
    def table(self) -> TraitTable:
        """The traits that can part the classes."""
        return TraitTable([trait for trait in self.traits if len(trait.question.answers) > 1])


def read_traits(
    path: Path, classes: Mapping[int, str], encoding: str | None = None, may_have_others: bool = False
) -> TraitTable:
    """With `may_have_others`, a row of another class is passed over."""
    return _Reader(path, classes, encoding).read(may_have_others).table


def read_whole_table(path: Path, classes: Mapping[int, str], encoding: str | None = None) -> TraitFile:
    """Every row and column. The classes, which may be none, are joined by those that only the table has."""
    reader = _Reader(path, classes, encoding)
    reader.add_other_classes()
    return reader.read()


def table_classes(path: Path, encoding: str | None = None) -> list[str]:
    return list(read_whole_table(path, {}, encoding).classes.values())


class _Reader:
    """It gathers all problems, and raises them together."""

    def __init__(self, path: Path, classes: Mapping[int, str], encoding: str | None) -> None:
        self.path, self.lookup, self.classes = path, ClassLookup(classes), dict(classes)
        self.problems: list[str] = []
        row_places, column_places, (header, *rows) = self._upright(self._grid(encoding))
        kept = {place: row for place, row in zip(row_places[1:], rows, strict=True) if self._is_a_class(row)}
        if not 0 < len(kept) <= MAX_CLASSES or len(header) - 1 > MAX_TRAITS:
            raise MyopiaError(
                f"{path}: needs 1 to {MAX_CLASSES:,} classes, and at most {MAX_TRAITS:,} traits."
            )
        self.places = list(kept)
        self.columns = dict(zip(column_places, zip(header, *kept.values(), strict=True), strict=True))
        self.names = self.columns.pop(self._column_of_names())[1:]
        find = self.lookup.finder_for(self.names)
        self.labels = [find(name) for name in self.names]

    def _grid(self, encoding: str | None) -> Sheet:
        if self.path.suffix.lower() not in CELL_SUFFIXES:
            text = read_text(self.path, MAX_MEGABYTES, encoding)
            if text.lstrip().upper().startswith("#NEXUS"):
                return Sheet(self.path, list(enumerate(nexus_rows(text, self.path))))
            if _DELTA.search(text):
                raise MyopiaError(f"{self.path}: a DELTA file. Export it with TRANSLATE INTO NEXUS FORMAT.")

        def fit(grid: Sheet) -> tuple[int, bool]:
            header, *rows = [cells for _, cells in grid.top if any(cells[1:])]
            is_named = _NAMES.fullmatch(fold(header[0])) or _TRAITS.fullmatch(fold(header[0]))
            return self._count_known([*header, *(cells[0] for cells in rows)]), bool(is_named)

        grids = read_sheets(self.path, encoding)
        fits = {grid: fit(grid) for grid in grids if any(any(cells[1:]) for _, cells in grid.top)}
        best = [grid for grid in fits if fits[grid] == max(fits.values())]
        if not best:
            raise MyopiaError(f"{self.path}: not a trait table. {_HEADER}")
        if len(best) > 1:
            raise MyopiaError(f"{self.path}: several worksheets may be the trait table. Keep one.")
        return best[0]

    def _count_known(self, names: Sequence[str]) -> int:
        return len({self.lookup.find(_as_typed(name)) for name in names} - {None})

    def _upright(self, grid: Sheet) -> tuple[list[str], list[str], list[list[str]]]:
        """Where each row and each column is in the file, and the rows, with a class in each but the first."""
        sheet = grid.under(header := next(row for row in grid.top if any(row[1][1:])))
        rows = [list(map(_as_typed, cells)) for _, cells in [header, *sheet.rows]]
        down = [f"row {number}" for number, _ in [header, *sheet.rows]]
        across = [f"column {at + 1}" for at in range(len(sheet.header))]
        if self._has_classes_in_columns(rows[0], [row[0] for row in rows]):
            return across, down, [list(column) for column in zip(*rows, strict=True)]
        if self.lookup.by_name(rows[0][0]) is not None and not _NAMES.fullmatch(fold(rows[0][0])):
            raise MyopiaError(f"{self.path}: has no header. {_HEADER}")
        return down, across, rows

    def _has_classes_in_columns(self, across: Sequence[str], down: Sequence[str]) -> bool:
        named_across = sum(self.lookup.by_name(cell) is not None for cell in across[1:])
        if max(named_across, known_down := self._count_known(down[1:])) > 1:
            return named_across > known_down
        asked_across, asked_down = (sum(cell.endswith("?") for cell in line[1:]) for line in (across, down))
        return bool(_TRAITS.fullmatch(fold(down[0]))) or (not asked_across and 2 * asked_down >= len(down))

    def _is_a_class(self, row: Sequence[str]) -> bool:
        return any(row) and (not _NO_CLASS.fullmatch(fold(row[0])) or self.lookup.by_name(row[0]) is not None)

    def _column_of_names(self) -> str:
        """The first, unless one with a header such as `species` holds more of the classes."""
        named = [place for place, column in self.columns.items() if _NAMES.fullmatch(fold(column[0]))]
        cells = {place: self.columns[place][1:] for place in [*named, next(iter(self.columns))]}
        return max(cells, key=lambda place: (self._count_known(cells[place]), len(set(cells[place]))))

    def add_other_classes(self) -> None:
        new: dict[str, int] = {}
        for at, name in enumerate(self.names):
            if self.labels[at] is None and name:
                label = self.labels[at] = new.setdefault(fold(name), max(self.classes, default=-1) + 1)
                self.classes.setdefault(label, name)
                if not any(column[at + 1] for column in self.columns.values()):
                    what = 'has no answers. If it is a class, write one, if only "?". Otherwise remove it.'
                    self.problems.append(Problem(self.places[at], f'"{shorten(name)}" {what}', what))

    def read(self, may_have_others: bool = False) -> TraitFile:
        found, rows = TraitFile(self.classes), self._rows_by_label(may_have_others)
        typed = set().union(*self.columns.values())
        says_no = any(answer_key(cell) in ("no", "n", "0", "0.0") for cell in typed)
        asked, unasked = set(), []
        for where, (header, *cells) in self.columns.items():
            text = " ".join(header.split())
            if re.fullmatch(r"\[[^]]*]", text):
                found.forms[text] = "left out"
            elif _NO_TRAIT.fullmatch(fold(text)) or _NAMES.fullmatch(fold(text)):
                found.forms[text] = "left out, since it is not a trait"
                unasked.append(text)
            elif text and fold(text) in asked:
                self.problems.append(f'{where}: "{shorten(text)}" is asked twice. Keep one.')
            elif any(cells):
                trait, found.forms[text] = self._trait(text, cells, rows)
                if problem := self._problem_with(trait, cells, says_no):
                    self.problems.append(f"{where}: {problem}")
                elif trait.cells:
                    found.traits.append(trait)
            asked.add(fold(text))
        raise_problems(str(self.path), self.problems)
        if unasked:
            log.warning("%s: not asked: %s. To ask one, word it as a question.", self.path, listed(unasked))
        return found

    def _rows_by_label(self, may_have_others: bool) -> dict[int, int]:
        rows: dict[int, int] = {}
        for at, (place, name, label) in enumerate(zip(self.places, self.names, self.labels, strict=True)):
            if label in rows:
                self.problems.append(f'{place}: "{name}" is also in {self.places[rows[label]]}. Keep one.')
            elif label is not None:
                rows[label] = at
            elif not may_have_others:
                unknown = self.lookup.explain_unknown(name) if name else "it has no class. Name one."
                self.problems.append(Problem(place, unknown))
        lacking = [name for label, name in self.classes.items() if label not in rows]
        self.problems += [f'the class "{name}" has no row. Add one.' for name in lacking]
        return rows

    def _trait(self, text: str, cells: Sequence[str], rows: Mapping[int, int]) -> tuple[Trait, str]:
        """All rows settle the form, so that a dataset with some of the classes is asked in the same words."""
        reading = read_cells(text, set(cells))
        for at in rows.values():
            if doubt := reading.doubts.get(cells[at]):
                where = f'{self.places[at]} ({shorten(self.names[at])}), "{shorten(text)}"'
                self.problems.append(Problem(where, f'"{shorten(cells[at])}" {doubt}', text + doubt))
        return trait_of(text, {label: reading.answers[cells[at]] for label, at in rows.items()}), reading.form

    def _problem_with(self, trait: Trait, cells: Sequence[str], says_no: bool) -> str | None:
        text, leave_out = shorten(trait.text), "or put its header in [brackets] to leave it out"
        written = {answer_key(cell) for cell in set(cells)}
        if not text:
            return "it has answers and no question. Write one in its header." if trait.cells else None
        if len(trait.question.answers) > MAX_ANSWERS:
            return f'"{text}" has more than the limit of {MAX_ANSWERS} answers. Merge some, {leave_out}.'
        if name := class_named_by(trait.question, self.lookup.classes or self.classes):
            return f'"{text}" or an answer to it names the class "{name}". Ask about a property, {leave_out}.'
        if not says_no and written & {"", "-"} and written - {"", "-"} in ({"yes"}, {"y"}, {"1"}):
            return f'under "{text}", a blank or dash may mean "no" or "not known". Write "no" or "?".'
        return None


def _as_typed(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking `+ve` for a formula."""
    return re.sub(r"^'(?=\s*[=+@-])", "", tidy(cell))


def trait_of(text: str, typed: Mapping[int, Collection[str]]) -> Trait:
    cells = {
        label: {tidy(answer).removesuffix(".") for answer in cell} - {""}
        for label, cell in typed.items()
        if not any(answer_key(tidy(answer)) in ANY_ANSWER for answer in cell)
    }
    spellings = {answer_key(answer): answer for answer in sorted(set().union(*cells.values()))}
    spellings |= {answer: answer for answer in YES_NO}
    spelt = {label: frozenset(spellings[answer_key(each)] for each in cell) for label, cell in cells.items()}
    return Trait(text, {label: cell for label, cell in spelt.items() if cell})


def trait_rows(table: TraitTable, classes: Mapping[int, str]) -> list[list[str]]:
    """The header, and a row for each class. Answers that would read back as another form get braces."""

    def column(trait: Trait) -> list[str]:
        answers = trait.question.answers
        cells = [[each for each in answers if each in trait.cells.get(label, ())] for label in classes]
        plain = {" | ".join(cell): cell for cell in cells}
        reading = read_cells(trait.text, plain)
        form = "{}" if reading.answers == plain and not reading.doubts else "{{{}}}"
        return [trait.text, *(" | ".join(map(form.format, cell)) for cell in cells)]

    return [list(row) for row in zip(["class", *classes.values()], *map(column, table.traits), strict=True)]

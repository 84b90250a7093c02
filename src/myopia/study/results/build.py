"""A study's tables and figures, from its long tables."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd

from myopia.analysis.leaderboard import leaderboard
from myopia.analysis.results import Mark, Results
from myopia.conditions import CONDITIONS, RANKED
from myopia.files import replacing, write_text
from myopia.render.formats import to_csv, to_latex, to_markdown
from myopia.render.layouts.rankings import headline
from myopia.render.table import Context, Table
from myopia.render.text import to_text
from myopia.study.config.schema import Config, StudyConfig
from myopia.study.planning.paths import LongTables
from myopia.study.results.catalogue import (
    FIGURE_SUFFIXES,
    FIGURES,
    TABLE_SUFFIXES,
    TABLES,
    Output,
    figures_for,
    tables_for,
)
from myopia.study.results.stored import load_results

MOST_MARKS_SHOWN = 6  # under the headline and on a figure
_FORMATS: dict[str, Callable[[Table], str]] = {
    ".csv": lambda table: to_csv(table.tidy),
    ".md": to_markdown,
    ".tex": to_latex,
}


def analysed(output: Output, results: Results) -> pd.DataFrame:
    return resolve_name(f"myopia.analysis.{output.analysis}")(results)


def study_tables(study: StudyConfig, results: Results) -> dict[str, Table]:
    """Every table of the study by name, laid out, with its notes and marks."""
    context = _context(results)
    tables = {}
    for name in tables_for(study):
        lay_out = resolve_name(f"myopia.render.layouts.{TABLES[name].form}")
        table = lay_out(analysed(TABLES[name], results), context)
        notes = list(table.notes) if table.rows else [_why_empty(TABLES[name], study, results), *table.notes]
        marks = results.marks(TABLES[name].reads)
        tables[name] = replace(table, notes=notes, marks=marks, label=f"tab:{results.study}:{name}")
    return tables


def build_tables(config: Config, study: str, files: LongTables, out: Sequence[Path], headline: Path) -> None:
    """Each file in `out` gets the table that it is named after, in the format of its suffix."""
    results = load_results(config, study, files, free_text=False)
    tables = study_tables(config.studies[study], results)
    for path in out:
        write_text(path, _FORMATS[path.suffix](tables[path.stem]))

    # A CSV has no place for the marks, so they go beside it.
    folder, marks = headline.parent, results.marks()
    marks_file = out[0].with_name("MARKS.txt") if out else folder / "tables/MARKS.txt"
    if marks:
        write_text(marks_file, "".join(f"{mark}\n" for mark in marks))
    else:
        marks_file.unlink(missing_ok=True)
    write_text(
        headline, to_text(replace(_headline(results, tables), marks=_shortened(results.said_beside())))
    )
    _remove_outdated(folder / "tables", TABLES.keys() - tables, TABLE_SUFFIXES)
    _remove_outdated(folder / "figures", FIGURES.keys() - figures_for(config.studies[study]), FIGURE_SUFFIXES)


def build_figures(config: Config, study: str, files: LongTables, out: Sequence[Path]) -> None:
    from myopia.render import figures  # matplotlib takes half a second to import

    results = load_results(config, study, files, free_text=False)
    for name in dict.fromkeys(path.stem for path in out):
        figure = FIGURES[name]
        marks = _shortened(results.said_beside(figure.reads))
        if_empty = _why_empty(figure, config.studies[study], results)
        drawn = figures.render(figure.form, analysed(figure, results), _context(results), marks, if_empty)
        for path in (path for path in out if path.stem == name):
            with replacing(path) as draft:
                draft.write_bytes(drawn[path.suffix.removeprefix(".")])


def _context(results: Results) -> Context:
    labels = {model: name.label for model, name in results.models.items()}
    terms = {name.term: name.label for name in results.models.values()}
    return Context(labels, results.zero_shot, results.temperature, terms)


def _headline(results: Results, tables: Mapping[str, Table]) -> Table:
    """The leaderboard in short with the controls, or for a study of probes alone its first table."""
    irrelevant = [name for name, each in CONDITIONS.items() if each.control == "irrelevant"]
    board = leaderboard(results, [*RANKED, *irrelevant])
    if board.empty and tables:
        return next(iter(tables.values()))
    return headline(board, _context(results))


def _why_empty(output: Output, study: StudyConfig, results: Results) -> str:
    present = {*results.predictions["condition"].unique(), *results.decisions["condition"].unique()}
    lacking = [name for name in study.conditions if name in output.reads and name not in present]
    if lacking:
        return f"Nothing to show: there are no results for {', '.join(lacking)}."
    return "Nothing to show: no run of this study qualifies."


def _shortened(marks: Collection[Mark]) -> list[str]:
    shown = [mark.text for mark in sorted(marks, key=lambda mark: mark.gravity)[:MOST_MARKS_SHOWN]]
    return (
        shown
        if len(shown) == len(marks)
        else [*shown, f"See tables/MARKS.txt for {len(marks) - len(shown)} more."]
    )


def _remove_outdated(folder: Path, names: Iterable[str], suffixes: Sequence[str]) -> None:
    """What the study no longer has would otherwise stay, with its old numbers."""
    for name in names:
        for suffix in suffixes:
            (folder / f"{name}.{suffix}").unlink(missing_ok=True)

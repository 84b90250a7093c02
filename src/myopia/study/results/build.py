"""A study's tables and figures, from its long tables."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd

from myopia.analysis.leaderboard import leaderboard
from myopia.analysis.results import Results
from myopia.files import replacing, write_text
from myopia.render.formats import to_csv, to_latex, to_markdown
from myopia.render.layouts.rankings import headline
from myopia.render.table import Context, Table
from myopia.render.text import to_text
from myopia.study.config.schema import Config, StudyConfig
from myopia.study.planning.paths import Layout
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
        tables[name] = replace(table, notes=notes, marks=results.marks(TABLES[name].reads))
    return tables


def build_tables(config: Config, study: str, layout: Layout) -> None:
    results = load_results(config, study, layout, free_text=False)
    tables = study_tables(config.studies[study], results)
    for name, table in tables.items():
        write_text(layout.table(name, "csv"), to_csv(table.tidy))
        write_text(layout.table(name, "md"), to_markdown(table))
        write_text(layout.table(name, "tex"), to_latex(table))
    _remove(layout.table(name, suffix) for name in TABLES.keys() - tables for suffix in TABLE_SUFFIXES)

    # A CSV has no place for the marks, so they go beside it.
    if marks := results.marks():
        write_text(layout.table("MARKS", "txt"), "".join(f"{mark}\n" for mark in marks))
    else:
        _remove([layout.table("MARKS", "txt")])
    write_text(layout.headline, to_text(replace(_headline(results, tables), marks=_shortened(marks))))


def build_figures(config: Config, study: str, layout: Layout) -> None:
    from myopia.render import figures  # matplotlib takes half a second to import

    settings = config.studies[study]
    results = load_results(config, study, layout, free_text=False)
    names = figures_for(settings)
    for name in names:
        marks = _shortened(results.marks(FIGURES[name].reads))
        if_empty = _why_empty(FIGURES[name], settings, results)
        files = figures.render(
            FIGURES[name].form, analysed(FIGURES[name], results), _context(results), marks, if_empty
        )
        for suffix in FIGURE_SUFFIXES:
            with replacing(layout.figure(name, suffix)) as draft:
                draft.write_bytes(files[suffix])
    _remove(layout.figure(name, suffix) for name in FIGURES.keys() - names for suffix in FIGURE_SUFFIXES)


def _context(results: Results) -> Context:
    labels = {model: name.label for model, name in results.models.items()}
    return Context(labels, results.zero_shot, results.temperature)


def _headline(results: Results, tables: Mapping[str, Table]) -> Table:
    """The leaderboard in short, or for a study of probes alone its first table."""
    board = leaderboard(results)
    if board.empty and tables:
        return next(iter(tables.values()))
    return headline(board, _context(results))


def _why_empty(output: Output, study: StudyConfig, results: Results) -> str:
    present = {*results.predictions["condition"].unique(), *results.decisions["condition"].unique()}
    lacking = [name for name in study.conditions if name in output.reads and name not in present]
    if lacking:
        return f"Nothing to show: there are no results for {', '.join(lacking)}."
    return "Nothing to show: no run of this study qualifies."


def _shortened(marks: Collection[str]) -> list[str]:
    shown = list(marks)[:MOST_MARKS_SHOWN]
    return (
        shown
        if len(shown) == len(marks)
        else [*shown, f"{len(marks) - len(shown)} more are in tables/MARKS.txt."]
    )


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)

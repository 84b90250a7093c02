"""A study's tables and figures, from its long tables."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd

from myopia.analysis.doubts import PRIORS
from myopia.analysis.headline import findings, main_runs, with_controls
from myopia.analysis.results import Results
from myopia.config.schema import Config, StudyConfig
from myopia.io.files import replacing, write_text
from myopia.io.paths import LongTables
from myopia.marks import Mark
from myopia.tables.catalogue import (
    FIGURE_SUFFIXES,
    FIGURES,
    TABLE_SUFFIXES,
    TABLES,
    Output,
    figures_for,
    tables_for,
)
from myopia.tables.formats import to_csv, to_latex, to_markdown
from myopia.tables.layouts.headline import every_run, in_plain_words
from myopia.tables.stored import load_results
from myopia.tables.table import Context, Table
from myopia.tables.text import to_text

HEADLINE_COLUMNS = 100
MAX_PLAIN_DATASETS = 4
MAX_MARKS_SHOWN = 6  # under the headline and on a figure
_FORMATS: dict[str, Callable[[Table], str]] = {
    ".csv": lambda table: to_csv(table.tidy),
    ".md": to_markdown,
    ".tex": to_latex,
}


def analysed(output: Output, results: Results) -> pd.DataFrame:
    return resolve_name(f"myopia.analysis.{output.analysis}")(results)


def study_tables(study: StudyConfig, results: Results) -> dict[str, Table]:
    """Every table of the study by name, laid out, with its notes and marks."""
    return {name: study_table(name, study, results) for name in tables_for(study)}


def study_table(name: str, study: StudyConfig, results: Results) -> Table:
    output = TABLES[name]
    table: Table = resolve_name(f"myopia.tables.layouts.{output.form}")(
        analysed(output, results), context_of(results)
    )
    notes = list(table.notes) if table.rows else [_why_empty(output, study, results), *table.notes]
    marks = results.marks(output.reads_in(study))
    return replace(table, notes=notes, marks=marks, label=f"tab:{results.study}:{name}")


def build_tables(config: Config, study: str, files: LongTables, out: Sequence[Path], headline: Path) -> None:
    """Each file in `out` gets the table that it is named after, in the format of its suffix."""
    results, settings = load_results(config, study, files, free_text=False), config.studies[study]
    tables = {name: study_table(name, settings, results) for name in dict.fromkeys(p.stem for p in out)}
    for path in out:
        write_text(path, _FORMATS[path.suffix](tables[path.stem]))

    # A CSV has no place for the marks, so they go beside it.
    folder, marks = headline.parent, results.said_in_full()
    marks_file = out[0].with_name("MARKS.txt") if out else folder / "tables/MARKS.txt"
    if marks:
        write_text(marks_file, "".join(f"{mark}\n" for mark in marks))
    else:
        marks_file.unlink(missing_ok=True)
    write_text(headline, headline_text(results, tables))
    _remove_outdated(folder / "tables", TABLES.keys() - tables_for(settings), TABLE_SUFFIXES)
    _remove_outdated(folder / "figures", FIGURES.keys() - figures_for(settings), FIGURE_SUFFIXES)


def build_figures(config: Config, study: str, files: LongTables, out: Sequence[Path]) -> None:
    from myopia.figures import figures  # matplotlib takes half a second to import

    results = load_results(config, study, files, free_text=False)
    for name in dict.fromkeys(path.stem for path in out):
        figure = FIGURES[name]
        marks = _shortened(results.said_beside(figure.reads_in(config.studies[study])))
        if_empty = _why_empty(figure, config.studies[study], results)
        drawn = figures.render(figure.form, analysed(figure, results), context_of(results), marks, if_empty)
        for path in (path for path in out if path.stem == name):
            with replacing(path) as draft:
                draft.write_bytes(drawn[path.suffix.removeprefix(".")])


def context_of(results: Results) -> Context:
    doubted: dict[tuple[str, ...], str] = {
        (title, doubt.model, doubt.condition, doubt.variant): doubt.fault
        for title, dataset in results.datasets.items()
        for doubt in dataset.doubts
        if doubt.temperature == results.temperature
    }
    return Context(
        models={model: name.label for model, name in results.models.items()},
        zero_shot=results.zero_shot,
        temperature=results.temperature,
        terms={name.term: name.label for name in results.models.values()},
        tree=results.tree,
        grouped=bool(results.groups),
        doubted=doubted,
    )


def headline_text(results: Results, tables: Mapping[str, Table]) -> str:
    """In plain words for one model on a few datasets. A study of probes alone shows its first table."""
    board, context = with_controls(results), context_of(results)
    if board["model"].nunique() == 1 and len(results.datasets) <= MAX_PLAIN_DATASETS:
        table = in_plain_words(main_runs(results, board), findings(results, board["model"].iloc[0]), context)
        # Signs in the table stand for the doubts.
        doubts = {doubt.text for dataset in results.datasets.values() for doubt in dataset.doubts}
        marks = _shortened(results.said_in_full(leaving_out=doubts))
        advice = [PRIORS] if any(PRIORS in text for text in doubts) else []
        return to_text(replace(table, notes=[*table.notes, *advice], marks=marks), HEADLINE_COLUMNS)
    table = next(iter(tables.values())) if board.empty and tables else every_run(board, context)
    return to_text(replace(table, marks=_shortened(results.said_beside())))


def _why_empty(output: Output, study: StudyConfig, results: Results) -> str:
    present = {*results.predictions["condition"].unique(), *results.decisions["condition"].unique()}
    lacking = [name for name in study.conditions if name in output.reads_in(study) and name not in present]
    if lacking:
        return f"Nothing to show: there are no results for {', '.join(lacking)}."
    return "Nothing to show: no run of this study qualifies."


def _shortened(marks: Collection[Mark]) -> list[str]:
    shown = [mark.text for mark in sorted(marks, key=lambda mark: mark.gravity)[:MAX_MARKS_SHOWN]]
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

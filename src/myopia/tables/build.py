"""A study's tables, from its long tables."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from myopia.analysis.results import Results
from myopia.analysis.stored import load_results
from myopia.config.schema import Config, StudyConfig
from myopia.io.files import write_text
from myopia.io.paths import LongTables
from myopia.tables.catalogue import FIGURE_SUFFIXES, FIGURES, TABLE_SUFFIXES, TABLES, figures_for, tables_for
from myopia.tables.formats import to_csv, to_markdown
from myopia.tables.headline import headline_text
from myopia.tables.latex import to_latex
from myopia.tables.table import Table, Tidy

_FORMATS: dict[str, Callable[[Table], str]] = {
    ".csv": lambda table: to_csv(table.tidy),
    ".md": to_markdown,
    ".tex": to_latex,
}


def study_tables(study: StudyConfig, results: Results) -> dict[str, Table]:
    return {name: study_table(name, results) for name in tables_for(study)}


def study_table(name: str, results: Results) -> Table:
    """With its marks. Every form of it says if it is of a subset of the images."""
    table: Table = resolve_name(f"myopia.tables.{TABLES[name].function}")(results)
    reads = TABLES[name].reads(results.conditions)
    notes = table.notes if table.rows else [why_empty(reads, results), *table.notes]
    table = replace(table, notes=notes, marks=results.marks(reads), label=f"tab:{results.study}:{name}")
    if subsets := results.subsets(reads):
        header, everywhere = table.tidy.header, "; ".join(f"{t}: {size}" for t, size in subsets.items())
        rows = [
            [*row, subsets.get(title, "") if title in results.datasets else everywhere]
            for row in table.tidy.rows
            for title in [dict(zip(header, row, strict=True)).get("dataset", "")]
        ]
        title = f"{table.title} (on a subset of the images)"
        return replace(table, title=title, tidy=Tidy([*header, "subset"], rows))
    return table


def why_empty(reads: Collection[str], results: Results) -> str:
    if lacking := [name for name in results.conditions if name in reads and name not in results.present]:
        return f"Nothing to show: there are no results for {', '.join(lacking)}."
    return "Nothing to show: no run of this study qualifies."


def build_tables(config: Config, study: str, files: LongTables, out: Sequence[Path], headline: Path) -> None:
    """Each file in `out` gets the table that it is named after, in the format of its suffix."""
    results, settings = load_results(config, study, files, free_text=False), config.studies[study]
    tables = {name: study_table(name, results) for name in dict.fromkeys(path.stem for path in out)}
    for path in out:
        write_text(path, _FORMATS[path.suffix](tables[path.stem]))

    # A CSV has no place for the marks, so they go beside it.
    folder, marks = headline.parent, results.marks(in_full=True)
    marks_file = out[0].with_name("MARKS.txt") if out else folder / "tables/MARKS.txt"
    if marks:
        write_text(marks_file, "".join(f"{mark}\n" for mark in marks))
    else:
        marks_file.unlink(missing_ok=True)
    write_text(headline, headline_text(results, tables))
    _remove_outdated(folder / "tables", TABLES.keys() - tables_for(settings), TABLE_SUFFIXES)
    _remove_outdated(folder / "figures", FIGURES.keys() - figures_for(settings), FIGURE_SUFFIXES)


def _remove_outdated(folder: Path, names: Iterable[str], suffixes: Sequence[str]) -> None:
    """What the study no longer has would otherwise stay, with its old numbers."""
    for name in names:
        for suffix in suffixes:
            (folder / f"{name}.{suffix}").unlink(missing_ok=True)

"""A study's tables, from its long tables."""

from collections.abc import Collection, Sequence
from itertools import product
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import BaseModel

from myopia.analysis.long_tables import as_records
from myopia.analysis.results import Results, load_results
from myopia.analysis.verdicts import verdicts
from myopia.config.schema import Config
from myopia.io.files import write_text
from myopia.io.paths import LongTables
from myopia.tables.catalogue import FIGURE_SUFFIXES, TABLE_SUFFIXES, catalogue, figures_for, tables_for
from myopia.tables.headline import headline_text
from myopia.tables.latex import to_latex
from myopia.tables.table import Table, to_csv, to_markdown

_FORMATS = {".csv": lambda table: to_csv(table.tidy), ".md": to_markdown, ".tex": to_latex}


class LaidOut(BaseModel):
    """What the report takes from this step, so that no statistical test is made twice."""

    tables: dict[str, Table]
    verdicts: list[dict[str, Any]]  # not rounded


def study_table(name: str, results: Results) -> Table:
    """With its marks. Every form of it says if it is of a subset of the images."""
    output = catalogue(results.conditions).tables[name]
    spec = resolve_name(f"myopia.tables.{output.module}:{name}")(results)
    table: Table = spec.laid_out(results.marks(output.reads))._replace(label=f"tab:{results.study}:{name}")
    if not table.rows:
        table = table._replace(notes=[why_empty(output.reads, results), *table.notes])
    if subsets := results.subsets(output.reads):
        everywhere = "; ".join(f"{title}: {size}" for title, size in subsets.items())
        sizes = dict.fromkeys(results.datasets, "") | subsets
        column = [sizes.get(row.get("dataset", ""), everywhere) for row in table.tidy.records]
        title = f"{table.title} (on a subset of the images)"
        return table._replace(title=title, tidy=table.tidy.with_column("subset", column))
    return table


def why_empty(reads: Collection[str], results: Results) -> str:
    if lacking := [name for name in results.conditions if name in reads and name not in results.present]:
        return f"Nothing to show: there are no results for {', '.join(lacking)}."
    return "Nothing to show: no run of this study qualifies."


def build_tables(
    config: Config, study: str, files: LongTables, out: Sequence[Path], headline: Path, laid_out: Path
) -> None:
    """Each file in `out` gets the table that it is named after, in the format of its suffix."""
    results, settings = load_results(config, study, files, free_text=False), config.studies[study]
    tables = {name: study_table(name, results) for name in dict.fromkeys(path.stem for path in out)}
    for path in out:
        write_text(path, _FORMATS[path.suffix](tables[path.stem]))
    for_the_report = LaidOut.model_construct(tables=tables, verdicts=as_records(verdicts(results)))
    write_text(laid_out, for_the_report.model_dump_json())

    # A CSV has no place for the marks, so they go beside it.
    folder, marks = headline.parent, results.marks(in_full=True)
    marks_file = out[0].with_name("MARKS.txt") if out else folder / "tables/MARKS.txt"
    if marks:
        write_text(marks_file, "".join(f"{mark}\n" for mark in marks))
    else:
        marks_file.unlink(missing_ok=True)
    write_text(headline, headline_text(results, tables))

    # What the study no longer has would otherwise stay, with its old numbers.
    known = catalogue([])
    for kind, names, suffixes in (
        ("tables", known.tables.keys() - tables_for(settings), TABLE_SUFFIXES),
        ("figures", known.figures.keys() - figures_for(settings), FIGURE_SUFFIXES),
    ):
        for name, suffix in product(names, suffixes):
            (folder / kind / f"{name}.{suffix}").unlink(missing_ok=True)

"""A study's report, from its long tables, its tables as they were laid out, its figures and its images."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from pathlib import Path, PurePath
from typing import Any

from myopia.analysis.results import Provenance, Results, load_results
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.paths import LongTables
from myopia.methods.conditions import condition_of, label_of
from myopia.paper import verify
from myopia.records import SourceReceipt, read_model
from myopia.report.exploration import Part, Report
from myopia.report.images import Picture, is_private, pictures_of
from myopia.runner.inputs import DatasetInputs
from myopia.tables.build import LaidOut
from myopia.tables.catalogue import catalogue
from myopia.tables.latex import to_latex
from myopia.tables.table import Cell, Table, Tidy, to_csv, to_markdown

THUMBNAIL_BYTES = 6_000_000  # shared equally by the datasets
MAX_TABLE_ROWS = 5000
MAX_CHECKSUMS = 200  # for one source

_MODEL_KEYS = {"id", "title", "backend", "base_url", "price", "max_tokens", "dtype"}
_GRAVE = {"synthetic": "SYNTHETIC", "partial": "PARTIAL", "off_protocol": "OFF-PROTOCOL"}
_URL_SECRETS = re.compile(r"(?<=://)[^/]*@|[?#].*", re.DOTALL)


def build_report(
    config: Config,
    study: str,
    files: LongTables,
    laid_out: Path,
    figures: Sequence[Path],
    verification: Path | None,
    out: Path,
) -> None:
    settings = config.studies[study]
    results = load_results(config, study, files)
    built = read_model(laid_out, LaidOut)
    outputs = catalogue(results.conditions).tables
    report = Report(results, built.verdicts)
    for title, dataset in results.datasets.items():
        allowance = THUMBNAIL_BYTES // len(results.datasets)
        report.add_dataset(title, partial(_pictures, config, dataset.dataset, allowance))
    for name, table in built.tables.items():
        report.add(f"table-{name}", part := table_part(table))
        if part["whole"]:
            texts = {"md": [f"{name}.md", to_markdown(table)], "tex": [f"{name}.tex", to_latex(table)]}
            texts["csv"] = _marked_csv(name, table.tidy, results, outputs[name].reads)
            report.add(f"files-{name}", texts)
    for path in figures:
        report.add_files(f"figure-{path.name}", [path.read_bytes()])
    if verification:
        report.add("verify", _verification(verification, results))
    report.add("provenance", _provenance(config, results))
    report.write(
        out,
        results.marks(),
        {"thumbnails": THUMBNAIL_BYTES},
        labelled=True,
        temperature=results.temperature,
        repeats=settings.repeats,
        glossary=[
            {"label": label_of(name), "summary": condition_of(name).summary} for name in settings.conditions
        ],
        tables=[{"name": name, "title": table.title} for name, table in built.tables.items()],
        figures=list(dict.fromkeys(path.stem for path in figures)),
        verified=bool(verification),
    )


def _pictures(config: Config, name: str, allowance: int, image_ids: Sequence[str]) -> list[Picture]:
    dataset = DatasetInputs(config, name).dataset
    by_id = {example.id: example for example in dataset.examples}
    if missing := [image for image in image_ids if image not in by_id]:
        raise MyopiaError(f'{dataset.title} no longer has the image "{missing[0]}". Rebuild the predictions.')
    examples = [by_id[image] for image in image_ids]
    embedded = 0 if is_private(config, name, examples) else len(examples)
    return pictures_of(examples, embedded, allowance, dataset.photos)


def table_part(table: Table) -> Part:
    rows = table.rows[:MAX_TABLE_ROWS]
    count = len(table.rows)
    cut = f"These are the first {MAX_TABLE_ROWS:,} of {count:,} rows. The folder tables/ has them all."
    return {
        "title": table.title,
        "columns": [{"heading": c.heading, "group": c.group, "numeric": c.numeric} for c in table.columns],
        "rows": [[cell.text if cell == Cell(cell.text) else cell._asdict() for cell in row] for row in rows],
        "notes": [*table.notes, cut] if count > len(rows) else table.notes,
        "marks": list(table.marks),
        "whole": count == len(rows),
    }


def _marked_csv(name: str, tidy: Tidy, results: Results, conditions: Collection[str]) -> list[str]:
    """A download leaves MARKS.txt behind, so a further column says what is grave about each row.

    The file's name says what holds for them all. A row that names no one run has the marks of any.
    """
    names = {text: name for name in conditions for text in (name, label_of(name))}

    @cache
    def kinds(title: str, model: str, method: str) -> set[str]:
        model, read = model * (model in results.models), [names[method]] if method in names else conditions
        datasets = [results.datasets[title]] if title in results.datasets else results.datasets.values()
        is_reference = not model or model in results.reference_models
        return {m.kind for each in datasets for m in each.marks if m.concerns(read, model, is_reference)}

    def words(cells: Mapping[str, str]) -> list[str]:
        title = cells.get("dataset", "")
        found = kinds(title, cells.get("model", ""), "" if is_paired else cells.get("condition", ""))
        if cells.get("against_model"):
            found = found | kinds(title, cells["against_model"], "")
        return [word for kind, word in _GRAVE.items() if kind in found]

    is_paired = "delta" in tidy.header  # such a row rests on a second condition too
    by_row = list(map(words, tidy.records))
    if any(by_row):
        tidy = tidy.with_column("marks", list(map(" ".join, by_row)))
    shared = [word for word in _GRAVE.values() if by_row and all(word in own for own in by_row)]
    return [".".join([name, *shared, "csv"]), to_csv(tidy)]


def _verification(path: Path, results: Results) -> Part:
    tidy = verify.read_comparisons(path)
    *tables, (_, *totals) = verify.counts_by_table(tidy)
    part = {"statuses": verify.STATUSES, "totals": totals, "tables": tables, "rows": tidy.records}
    download = _marked_csv("verify", tidy, results, results.conditions)
    return part | {"caveat": verify.SYNTHETIC, "csv": download}


def _provenance(config: Config, results: Results) -> Part:
    """Where the results came from, without what should stay on the machine that built them."""
    settings = config.studies[results.study]
    entries = {name: config.models[name] for name in settings.models if name in config.models}
    models = {name: each.model_dump(include=_MODEL_KEYS, exclude_none=True) for name, each in entries.items()}
    datasets = list(map(dataset_provenance, results.datasets.values()))
    part = {"settings": settings.model_dump(exclude_none=True), "models": models, "datasets": datasets}
    return dict(shareable(part))


def dataset_provenance(dataset: Provenance) -> Part:
    receipts = {"Release": dataset.release, "Archive": dataset.archive}
    sources = [_source(role, receipt) for role, receipt in receipts.items() if receipt]
    if dataset.own_files:
        sources.append(_source("Own files", SourceReceipt(source="", sha256=dataset.own_files)))
    runs = [
        run.model_dump(exclude={"fits"}) | {"model": dataset.models[run.model].label} for run in dataset.runs
    ]
    about = {"title": dataset.title, "images": dataset.images, "dead": len(dataset.dead)}
    return about | {"sources": sources, "runs": runs}


def _source(role: str, receipt: SourceReceipt) -> Part:
    fields = receipt.model_dump(include={"source", "revision", "missing"})
    predictions_read = any(path.startswith("predictions/") for path in receipt.sha256)
    fields["synthetic"] = receipt.is_wholly_synthetic
    fields["synthetic_predictions"] = receipt.synthetic and receipt.only_predictions and predictions_read
    checksums = list(receipt.sha256.items())
    return {"role": role, **fields, "files": len(checksums), "checksums": checksums[:MAX_CHECKSUMS]}


def shareable(value: Any) -> Any:
    """Settings in which a URL has no password or query, and an absolute path keeps only its last name."""
    match value:
        case dict():
            return {name: shareable(each) for name, each in value.items()}
        case list():
            return [shareable(each) for each in value]
        case str() if value.startswith(("http://", "https://")):
            return _URL_SECRETS.sub("", value)
        case str() if PurePath(value).is_absolute():
            return f"…/{PurePath(value).name}"
    return value

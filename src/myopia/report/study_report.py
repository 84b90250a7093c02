"""A study's report, from its long tables, its figures and its images."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from myopia import __version__
from myopia.analysis.results import Results
from myopia.analysis.stored import load_results
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import read_stored_text, write_text
from myopia.io.paths import LongTables
from myopia.paper import verify
from myopia.report import payload
from myopia.report.exploration import LIMITS, Exploration
from myopia.report.images import Picture, is_private, pictures_of
from myopia.report.page import render_page
from myopia.report.payload import Part
from myopia.report.provenance import dataset_provenance, shareable
from myopia.runner.inputs import DatasetInputs
from myopia.tables.build import study_tables
from myopia.tables.catalogue import TABLES
from myopia.tables.table import Tidy

THUMBNAIL_BYTES = 6_000_000  # shared equally by the datasets

_MODEL_SETTINGS = {"id", "title", "backend", "base_url", "price", "max_tokens", "dtype"}


def build_report(
    config: Config,
    study: str,
    files: LongTables,
    figures: Sequence[Path],
    verification: Path | None,
    out: Path,
) -> None:
    settings = config.studies[study]
    results = load_results(config, study, files)
    exploration = Exploration(results)
    tables = study_tables(settings, results)

    parts = {f"table-{name}": payload.table_part(table) for name, table in tables.items()}
    for name in (name for name in tables if parts[f"table-{name}"]["whole"]):
        reads = TABLES[name].reads(results.conditions)
        parts[f"files-{name}"] = payload.table_files(name, tables[name], results, reads)
    pictures = {f"figure-{path.name}": [path.read_bytes() or None] for path in figures}
    for title, dataset in results.datasets.items():
        images = exploration.held_images(title)
        allowance = THUMBNAIL_BYTES // len(results.datasets)
        found = _pictures(config, dataset.dataset, images["image_id"].tolist(), allowance)
        parts[f"dataset-{dataset.dataset}"] = exploration.dataset_part(title, images, found)
        pictures[f"thumbnails-{dataset.dataset}"] = [each.thumbnail for each in found]

    marks = results.marks()
    if verification:
        parts["verify"] = _verification(verification, results)
    parts["provenance"] = _provenance(config, results)
    parts["study"] = {
        "name": study,
        "version": __version__,
        "labelled": True,
        "temperature": results.temperature,
        "repeats": settings.repeats,
        "marks": payload.marks_by_kind(marks),
        "datasets": [exploration.summary(title) for title in results.datasets],
        "glossary": payload.glossary(settings.conditions),
        "tables": [{"name": name, "title": table.title} for name, table in tables.items()],
        "figures": list(dict.fromkeys(path.stem for path in figures)),
        "verified": "verify" in parts,
        "limits": LIMITS | {"thumbnails": THUMBNAIL_BYTES},
    }
    write_text(out, render_page(study, marks, chain(parts.items(), exploration.run_parts()), pictures))


def _pictures(config: Config, name: str, image_ids: Sequence[str], allowance: int) -> list[Picture]:
    dataset = DatasetInputs(config, name).dataset
    by_id = {example.id: example for example in dataset.examples}
    if missing := [image for image in image_ids if image not in by_id]:
        raise MyopiaError(f'{dataset.title} no longer has the image "{missing[0]}". Rebuild the predictions.')
    examples = [by_id[image] for image in image_ids]
    embedded = 0 if is_private(config, name, examples) else len(examples)
    return pictures_of(examples, embedded, allowance, dataset.photos)


def _provenance(config: Config, results: Results) -> Part:
    settings = config.studies[results.study]
    models = {
        name: config.models[name].model_dump(include=_MODEL_SETTINGS, exclude_none=True)
        for name in settings.models
        if name in config.models
    }
    datasets = list(map(dataset_provenance, results.datasets.values()))
    part = {"settings": settings.model_dump(exclude_none=True), "models": models, "datasets": datasets}
    return dict(shareable(part))


def _verification(path: Path, results: Results) -> Part:
    text = read_stored_text(path)
    # The apostrophe is there for spreadsheets.
    rows = [{k: v.removeprefix("'") for k, v in row.items()} for row in csv.DictReader(io.StringIO(text))]
    counts = Counter((row["table"], row["status"]) for row in rows)
    totals = Counter(row["status"] for row in rows)
    tidy = Tidy(list(rows[0]), [list(row.values()) for row in rows])
    tables = dict.fromkeys(row["table"] for row in rows)
    return {
        "statuses": verify.STATUSES,
        "totals": [totals[status] for status in verify.STATUSES],
        "tables": [[name, *(counts[name, status] for status in verify.STATUSES)] for name in tables],
        "rows": rows,
        "caveat": verify.SYNTHETIC,
        "csv": payload.marked_csv("verify", tidy, results, results.conditions),
    }

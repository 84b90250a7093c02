"""A study's report, from its long tables, its figures and its images."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from myopia import __version__
from myopia.analysis.report import explore, explore_cases, explore_gaps, explore_trees
from myopia.analysis.results import Results
from myopia.files import read_stored_text, write_text
from myopia.marks import MarkKind
from myopia.render.report import payload
from myopia.render.report.page import render_page
from myopia.render.report.payload import Part
from myopia.render.report.provenance import dataset_provenance, shareable
from myopia.render.table import Table, Tidy
from myopia.study.config.schema import Config
from myopia.study.planning.paths import LongTables
from myopia.study.results import verify
from myopia.study.results.build import study_tables
from myopia.study.results.catalogue import TABLES
from myopia.study.results.report_images import pictures_of
from myopia.study.results.stored import load_results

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
    runs = explore.runs(results)
    nodes = explore_trees.node_scores(results, runs)
    cases = explore_cases.cases(runs)
    rivals = explore_gaps.rivals(results, runs)
    labels = {model: name.label for model, name in results.models.items()}
    summaries = payload.run_summaries(runs.listed, labels, explore_gaps.gaps(results, runs, rivals), nodes)
    summaries = [run | {"synthetic": _is_synthetic(results, run)} for run in summaries]
    standings = explore.standings(results, runs)
    tables = study_tables(settings, results)

    parts = dict(_table_parts(results, tables))
    pictures = {f"figure-{path.name}": [path.read_bytes() or None] for path in figures}
    datasets = []
    for title, dataset in results.datasets.items():
        images = cases.images[cases.images["dataset"] == title]
        held = images[images["image"].notna()]
        own_runs = [run for run in summaries if run["dataset"] == title]
        answers = cases.answers[cases.answers["run"].isin([run["run"] for run in own_runs])]
        allowance = THUMBNAIL_BYTES // len(results.datasets)
        found = pictures_of(config, dataset.dataset, held["image_id"].tolist(), allowance)
        grown = {run["run"]: runs.grown[run["run"]] for run in own_runs if run["run"] in runs.grown}
        parts[f"dataset-{dataset.dataset}"] = payload.dataset_part(dataset, held, answers, found, grown)
        pictures[f"thumbnails-{dataset.dataset}"] = list(found.thumbnails)
        datasets.append(
            {
                "name": dataset.dataset,
                "title": title,
                "classes": dataset.classes,
                "images": len(images),
                "held": len(held),
                "runs": own_runs,
                "standings": payload.records(standings[standings["dataset"] == title]),
            }
        )

    said = sorted(results.said_beside(), key=lambda mark: mark.gravity)
    marks = [mark.text for mark in said]
    kinds = {mark.kind for mark in said}
    if verification:
        parts["verify"] = _verification(verification, kinds)
    parts["provenance"] = _provenance(config, results)
    parts["study"] = {
        "name": study,
        "temperature": results.temperature,
        "repeats": settings.repeats,
        "marks": marks,
        "synthetic": "synthetic" in kinds,
        "datasets": datasets,
        "glossary": payload.glossary(settings.conditions),
        "tables": [{"name": name, "title": table.title} for name, table in tables.items()],
        "figures": list(dict.fromkeys(path.stem for path in figures)),
        "verified": "verify" in parts,
        "limits": {
            "images": explore_cases.MOST_IMAGES,
            "characters": explore_cases.MOST_CHARACTERS,
            "reply": explore_cases.LONGEST_REPLY,
            "probabilities": explore_cases.MOST_PROBABILITIES,
            "unmatched": explore_trees.MOST_UNMATCHED,
            "confusions": explore.MOST_CONFUSIONS,
            "thumbnails": THUMBNAIL_BYTES,
        },
    }
    by_run = {
        "nodes": nodes.drop(columns="question"),
        "flows": explore_trees.flows(runs),
        "node_confusions": explore_trees.answer_confusions(runs),
        "unmatched": explore_trees.unmatched_replies(runs, explore_cases.LONGEST_REPLY),
        "classes": explore.by_class(runs),
        "class_gaps": explore_gaps.class_gaps(runs, rivals),
        "class_losses": explore.class_losses(runs),
        "leaves": explore.leaves(runs),
        "asked": explore.questions_asked(runs),
        "confusions": explore.confusions(runs),
        "answers": cases.answers,
        "steps": cases.steps,
    }
    every_part = chain(parts.items(), payload.run_parts(runs.listed, by_run))
    write_text(out, render_page(study, marks, sum(not mark.minor for mark in said), every_part, pictures))


def _is_synthetic(results: Results, run: Part) -> bool:
    marks = (mark for mark in results.datasets[run["dataset"]].marks if mark.kind == "synthetic")
    return any(mark.concerns([run["condition"]], run["model"], run["reference"]) for mark in marks)


def _table_parts(results: Results, tables: Mapping[str, Table]) -> Iterator[tuple[str, Part]]:
    for name, table in tables.items():
        part = payload.table_part(table)
        yield f"table-{name}", part
        if part["whole"]:
            kinds = {mark.kind for mark in results.said_beside(TABLES[name].reads)}
            yield f"files-{name}", payload.table_files(name, table, kinds)


def _provenance(config: Config, results: Results) -> Part:
    settings = config.studies[results.study]
    models = {
        name: config.models[name].model_dump(include=_MODEL_SETTINGS, exclude_none=True)
        for name in settings.models
        if name in config.models
    }
    part: Part = shareable(
        {
            "version": __version__,
            "settings": settings.model_dump(exclude_none=True),
            "models": models,
            "spend": payload.records(explore.spend(results)),
            "datasets": [dataset_provenance(dataset) for dataset in results.datasets.values()],
        }
    )
    return part


def _verification(path: Path, kinds: Collection[MarkKind]) -> Part:
    text = read_stored_text(path)
    # The apostrophe is there for spreadsheets.
    rows = [{k: v.removeprefix("'") for k, v in row.items()} for row in csv.DictReader(io.StringIO(text))]
    counts = Counter((row["table"], row["status"]) for row in rows)
    totals = Counter(row["status"] for row in rows)
    tables = dict.fromkeys(row["table"] for row in rows)
    return {
        "statuses": verify.STATUSES,
        "totals": [totals[status] for status in verify.STATUSES],
        "tables": [[name, *(counts[name, status] for status in verify.STATUSES)] for name in tables],
        "rows": rows,
        "caveat": verify.SYNTHETIC,
        "csv": payload.marked_csv("verify", Tidy(list(rows[0]), [list(row.values()) for row in rows]), kinds),
    }

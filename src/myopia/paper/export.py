"""Predictions in the Parquet schema of the dataset card, so that they can be contributed back."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis.long_tables import DECISIONS, as_records, conform, predictions_frame
from myopia.analysis.results import load_results
from myopia.config.schema import Config
from myopia.errors import MyopiaError, log
from myopia.io.outputs import output
from myopia.io.paths import Layout
from myopia.marks import Mark
from myopia.paper import card
from myopia.paper.names import PAPER_DATASETS, TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import read_records

FIRST_OWN_RUN_ID = 100  # the paper's prompts have 0 to 10

_ZERO_SHOTS = ZERO_SHOT_HALVES | {"prompt_sweep": ZERO_SHOT_HALVES["zero_shot"]}
_SETTINGS = _ZERO_SHOTS | TREE_HALVES
_WALK = ["model", "condition", "temperature", "image_id"]
# In an off-protocol mark, these say that the model was sent other words than the paper's.
_OTHER_WORDS = re.compile(r"prompt|could not be had|the tree is not")


def export_predictions(config: Config, study: str, layout: Layout, out: Path) -> list[Path]:
    """Writes `<out>/<dataset>.parquet`, and logs a warning that names what the schema cannot hold."""
    results = load_results(config, study, layout.long_tables(config.studies[study].datasets))
    source = "run" if config.studies[study].models else "reference"
    runs = [run for dataset in results.datasets.values() for run in dataset.runs]
    ids = {run.model: settings["id"] for run in runs for settings in run.settings if "id" in settings}
    long_tables = (results.predictions, results.decisions)
    paths = []
    for title, dataset in results.datasets.items():
        tables = [rows[(rows["source"] == source) & (rows["dataset"] == title)] for rows in long_tables]
        marks = [mark for mark in dataset.marks if mark.concerns(_SETTINGS, reference=source != "run")]
        paths.append(_write(tables, ids, marks, title, out / f"{dataset.dataset}.parquet"))
    return paths


def export_run_files(files: Sequence[Path], out: Path) -> list[Path]:
    """The same for files that `myopia run` wrote."""
    records = [record for file in files for record in read_records(file)]
    if not records:
        raise MyopiaError(f"{files[0]}: holds no finished image.")
    paths = []
    for name in dict.fromkeys(record.dataset for record in records):
        own = [record for record in records if record.dataset == name]
        steps = [
            {key: getattr(record, key) for key in (*_WALK, "tree", "repeat")} | step.model_dump()
            for record in own
            for step in record.steps
        ]
        decisions = conform(pd.DataFrame(steps).drop(columns=["probabilities", "detail"]), DECISIONS)
        ids = {record.model: record.settings["id"] for record in own if "id" in record.settings}
        marks = {(m, r.model, r.condition): None for r in own for m in r.marks}
        scoped = [mark.but(model=model, conditions=[condition]) for mark, model, condition in marks]
        title = PAPER_DATASETS.get(name, name)
        path = out / f"{Path(name).name}.parquet"
        paths.append(_write([predictions_frame(own), decisions], ids, scoped, title, path))
    return paths


def _write(tables: list[pd.DataFrame], ids: dict[str, str], marks: list[Mark], title: str, out: Path) -> Path:
    """`tables` are one dataset's predictions and decisions, and `ids` the models' by their aliases."""
    left_out = _left_out(pd.concat(tables))
    predictions, decisions = map(_fitting, tables)
    if predictions.empty:
        raise MyopiaError(f"{title} has nothing that the card's schema can hold: {', '.join(_SETTINGS)}.")
    if predictions.duplicated([*_WALK, "prompt"]).any():
        raise MyopiaError(f"{title}: two runs have the same model and settings. Export them one at a time.")
    if left_out:
        log.warning("The card's schema cannot hold, so %s leaves out: %s.", out, ", ".join(left_out))

    is_own = _has_other_words(predictions, marks)
    if is_own.any():
        text = "%s: runs whose prompts or tree are not the paper's have a run_id from %d."
        log.warning(text, out, FIRST_OWN_RUN_ID)
    # The card names a model by the id that it ran under. Models that share an id keep their aliases.
    uses = Counter(ids.values())
    names = {alias: name for alias, name in ids.items() if uses[name] == 1}
    rows = _card_rows(predictions.assign(run_id=predictions["prompt"] + FIRST_OWN_RUN_ID * is_own), decisions)
    rows = [row | {"dataset": title, "model": names.get(row["model"], row["model"])} for row in rows]
    metadata = {
        card.NULL_MEANS_NOT_RUN: "true",
        "synthetic": json.dumps(any(mark.kind == "synthetic" for mark in marks)),
        "marks": json.dumps(list(dict.fromkeys(mark.text for mark in marks))),
        "left_out": json.dumps(left_out),
    }
    with output(out) as draft:
        pq.write_table(pa.Table.from_pylist(rows, card.SCHEMA.with_metadata(metadata)), draft)
    return out


def _fitting(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["condition"].isin(list(_SETTINGS)) & (rows["tree"] == "") & (rows["repeat"] == 0)]


def _left_out(rows: pd.DataFrame) -> list[str]:
    names = [name for name in rows["condition"].unique() if name not in _SETTINGS]
    names += [f"the tree {name}" for name in rows["tree"].unique() if name]
    return [*names, "repeats after the first"] if rows["repeat"].any() else names


def _has_other_words(rows: pd.DataFrame, marks: Sequence[Mark]) -> pd.Series:
    reworded = [mark for mark in marks if mark.kind == "off_protocol" and _OTHER_WORDS.search(mark)]
    runs = zip(rows["condition"], rows["model"], strict=True)
    return pd.Series([any(m.concerns([name], model) for m in reworded) for name, model in runs], rows.index)


def _card_rows(predictions: pd.DataFrame, decisions: pd.DataFrame) -> list[dict[str, Any]]:
    """A step is as the authors log it: with the matched answer, or the reply where nothing matched."""
    walk_of = itemgetter(*_WALK)
    paths = defaultdict(list)
    for step in as_records(decisions[[*_WALK, "question", "answer", "reply"]]):
        said = step["reply"] if step["answer"] is None else step["answer"]
        paths[walk_of(step)].append({"question": step["question"], "answer": said})
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    # The sweep's prompt 0 is zero_shot over again. They share a row, in which zero_shot has the last word.
    sweep_first = predictions.sort_values("condition", key=lambda names: names != "prompt_sweep")
    for each in as_records(sweep_first[[*_WALK, "run_id", "unit", "label", "prediction", "reply"]]):
        memory, description = _SETTINGS[each["condition"]]
        each.update(include_memory=memory, include_description=description, include_zero_shot_label=False)
        row = rows.setdefault(itemgetter(*card.KEY[1:], "unit")(each), each)
        if each["condition"] in TREE_HALVES:
            path = paths.get(walk_of(each))
            row |= {"tree_path": path and json.dumps(path), "tree_prediction": each["prediction"]}
        else:
            row |= {"zero_shot_output": each["reply"], "zero_shot_prediction": each["prediction"]}
    return [rows[key] for key in sorted(rows)]

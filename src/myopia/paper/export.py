"""Predictions in the Parquet schema of the dataset card, so that they can be contributed back."""

import json
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis.long_tables import DECISIONS, conform
from myopia.analysis.results import load_results
from myopia.analysis.scoring import predictions_frame
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.outputs import output
from myopia.io.paths import Layout
from myopia.marks import Mark
from myopia.paper import card
from myopia.paper.names import PAPER_DATASETS, TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import read_records

logger = logging.getLogger(__name__)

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
    paths = []
    for title, dataset in results.datasets.items():
        predictions, decisions = (
            rows[(rows["source"] == source) & (rows["dataset"] == title)]
            for rows in (results.predictions, results.decisions)
        )
        marks = [mark for mark in dataset.marks if mark.concerns(_SETTINGS, reference=source != "run")]
        paths.append(_write(predictions, decisions, ids, marks, title, out / f"{dataset.dataset}.parquet"))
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
        path = out / f"{Path(name).name}.parquet"
        title = PAPER_DATASETS.get(name, name)
        paths.append(_write(predictions_frame(own), decisions, ids, scoped, title, path))
    return paths


def _write(
    predictions: pd.DataFrame,
    decisions: pd.DataFrame,
    ids: dict[str, str],
    marks: Sequence[Mark],
    title: str,
    path: Path,
) -> Path:
    left_out = _left_out(pd.concat([predictions, decisions]))
    predictions, decisions = _fitting(predictions), _fitting(decisions)
    if predictions.empty:
        raise MyopiaError(f"{title} has nothing that the card's schema can hold: {', '.join(_SETTINGS)}.")
    if predictions.duplicated([*_WALK, "prompt"]).any():
        raise MyopiaError(f"{title}: two runs have the same model and settings. Export them one at a time.")
    if left_out:
        logger.warning("The card's schema cannot hold, so %s leaves out: %s.", path, ", ".join(left_out))

    is_own = _has_other_words(predictions, marks)
    if is_own.any():
        text = "%s: runs whose prompts or tree are not the paper's have a run_id from %d."
        logger.warning(text, path, FIRST_OWN_RUN_ID)
    rows = _card_rows(predictions.assign(run_id=predictions["prompt"] + FIRST_OWN_RUN_ID * is_own), decisions)
    # The card names a model by the id that it ran under. Models that share an id keep their aliases.
    uses = Counter(ids.values())
    rows["model"] = rows["model"].replace({alias: name for alias, name in ids.items() if uses[name] == 1})
    rows["dataset"] = title
    metadata = {
        card.NULL_MEANS_NOT_RUN: "true",
        "synthetic": json.dumps(any(mark.kind == "synthetic" for mark in marks)),
        "marks": json.dumps(list(dict.fromkeys(mark.text for mark in marks))),
        "left_out": json.dumps(left_out),
    }
    columns = {name: pa.array(rows[name]) for name in card.SCHEMA.names}
    with output(path) as draft:
        pq.write_table(pa.table(columns, card.SCHEMA.with_metadata(metadata)), draft)
    return path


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


def _card_rows(predictions: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    types = {"model": "str", "condition": "str", "image_id": "str", "prediction": "Int64"}
    rows = predictions.astype(types)
    rows = rows.assign(
        include_memory=[_SETTINGS[name][0] for name in rows["condition"]],
        include_description=[_SETTINGS[name][1] for name in rows["condition"]],
    )
    key = [*card.KEY, "label", "unit"]
    # The sweep's prompt 0 is zero_shot over again, and they share a row.
    zero_shots = pd.concat(rows[rows["condition"] == name] for name in _ZERO_SHOTS).drop_duplicates(card.KEY)
    names = {"reply": "zero_shot_output", "prediction": "zero_shot_prediction"}
    zero_shots = zero_shots.rename(columns=names)
    walks = rows[rows["condition"].isin(list(TREE_HALVES))].rename(columns={"prediction": "tree_prediction"})
    paths = _paths(decisions)
    walks["tree_path"] = pd.array([paths.get(walk) for walk in walks[_WALK].itertuples(index=False)], "str")
    both = zero_shots[[*key, "zero_shot_output", "zero_shot_prediction"]].merge(
        walks[[*key, "tree_path", "tree_prediction"]], "outer", key
    )
    return both.sort_values([*card.KEY[1:], "unit"]).assign(include_zero_shot_label=False)


def _paths(decisions: pd.DataFrame) -> dict[tuple[object, ...], str]:
    """As the authors log them: the matched answer, or the reply where nothing matched."""
    said = decisions["answer"].astype("str").fillna(decisions["reply"])
    walks = decisions[_WALK].itertuples(index=False)
    steps: dict[tuple[object, ...], list[dict[str, str | None]]] = defaultdict(list)
    for walk, question, answer in zip(walks, decisions["question"].tolist(), said.tolist(), strict=True):
        steps[walk].append({"question": question, "answer": None if pd.isna(answer) else answer})
    return {walk: json.dumps(logged) for walk, logged in steps.items()}

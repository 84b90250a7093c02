"""A study's predictions in the Parquet schema of the dataset card, so that they can be contributed back."""

import json
import logging
from collections import Counter
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis.results import Results
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import replacing
from myopia.io.paths import Layout
from myopia.paper.names import TREE_HALVES, ZERO_SHOT_HALVES
from myopia.paper.reference_predictions import CARD_KEY, CARD_SCHEMA, NULL_MEANS_NOT_RUN
from myopia.tables.stored import load_results

logger = logging.getLogger(__name__)

_ZERO_SHOTS = ZERO_SHOT_HALVES | {"prompt_sweep": ZERO_SHOT_HALVES["zero_shot"]}
_SETTINGS = _ZERO_SHOTS | TREE_HALVES
_WALK = ["model", "condition", "temperature", "image_id"]


def export_predictions(config: Config, study: str, layout: Layout, out: Path) -> list[Path]:
    """Writes `<out>/<dataset>.parquet`, and logs a warning that names what the schema cannot hold."""
    results = load_results(config, study, layout.long_tables(config.studies[study].datasets))
    source = "run" if config.studies[study].models else "reference"
    predictions, decisions = (
        rows[rows["source"] == source] for rows in (results.predictions, results.decisions)
    )
    left_out = _left_out(
        pd.concat(rows[["condition", "tree", "repeat"]] for rows in (predictions, decisions))
    )
    predictions, decisions = _fitting(predictions), _fitting(decisions)
    if predictions.empty:
        raise MyopiaError(
            f"Study {study} has nothing that the card's schema can hold: {', '.join(_SETTINGS)}."
        )
    if left_out:
        logger.warning("The card's schema cannot hold, so the export leaves out: %s.", ", ".join(left_out))

    paths = []
    for title, rows in predictions.groupby("dataset"):
        card = _card_rows(rows, decisions[decisions["dataset"] == title])
        card = card.assign(dataset=title, model=card["model"].replace(_model_ids(results)))
        schema = CARD_SCHEMA.with_metadata(_metadata(results, left_out, source == "reference"))
        paths.append(out / f"{results.datasets[title].dataset}.parquet")
        with replacing(paths[-1]) as draft:
            pq.write_table(
                pa.table({field.name: pa.array(card[field.name]) for field in schema}, schema), draft
            )
    return paths


def _fitting(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["condition"].isin(list(_SETTINGS)) & (rows["tree"] == "") & (rows["repeat"] == 0)]


def _left_out(rows: pd.DataFrame) -> list[str]:
    names = [name for name in rows["condition"].unique() if name not in _SETTINGS]
    names += [f"the tree {name}" for name in rows["tree"].unique() if name]
    return [*names, "repeats after the first"] if rows["repeat"].any() else names


def _model_ids(results: Results) -> dict[str, str]:
    """The card names a model by the id that it ran under. Models that share an id keep their aliases."""
    runs = [run for dataset in results.datasets.values() for run in dataset.runs]
    ids = {run.model: settings["id"] for run in runs for settings in run.settings if "id" in settings}
    uses = Counter(ids.values())
    return {alias: name for alias, name in ids.items() if uses[name] == 1}


def _metadata(results: Results, left_out: list[str], reference: bool) -> dict[str, str]:
    marks = results.said_beside(_SETTINGS, reference)
    return {
        NULL_MEANS_NOT_RUN: "true",
        "synthetic": json.dumps(any(mark.kind == "synthetic" for mark in marks)),
        "marks": json.dumps([mark.text for mark in marks]),
        "left_out": json.dumps(left_out),
    }


def _card_rows(predictions: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    rows = predictions.astype(
        dict.fromkeys(["model", "condition", "image_id"], "str") | {"prediction": "Int64"}
    )
    rows = rows.assign(
        run_id=rows["prompt"],
        include_memory=[_SETTINGS[name][0] for name in rows["condition"]],
        include_description=[_SETTINGS[name][1] for name in rows["condition"]],
    )
    key = [*CARD_KEY, "label"]
    # The sweep's prompt 0 is zero_shot over again, and they share a row.
    zero_shots = pd.concat(rows[rows["condition"] == name] for name in _ZERO_SHOTS).drop_duplicates(CARD_KEY)
    zero_shots = zero_shots.rename(
        columns={"reply": "zero_shot_output", "prediction": "zero_shot_prediction"}
    )
    walks = rows[rows["condition"].isin(list(TREE_HALVES))].rename(columns={"prediction": "tree_prediction"})
    paths = _paths(decisions)
    walks["tree_path"] = pd.array([paths.get(walk) for walk in walks[_WALK].itertuples(index=False)], "str")
    card = zero_shots[[*key, "unit", "zero_shot_output", "zero_shot_prediction"]].merge(
        walks[[*key, "unit", "tree_path", "tree_prediction"]], "outer", [*key, "unit"]
    )
    return card.sort_values([*CARD_KEY[1:], "unit"]).assign(include_zero_shot_label=False)


def _paths(decisions: pd.DataFrame) -> dict[tuple[object, ...], str]:
    """As the authors log them: the matched answer, or the reply where nothing matched."""
    said = decisions["answer"].astype("str").fillna(decisions["reply"])
    steps: dict[tuple[object, ...], list[dict[str, str | None]]] = {}
    for walk, question, answer in zip(
        decisions[_WALK].itertuples(index=False), decisions["question"].tolist(), said.tolist(), strict=True
    ):
        steps.setdefault(walk, []).append(
            {"question": question, "answer": None if pd.isna(answer) else answer}
        )
    return {walk: json.dumps(logged) for walk, logged in steps.items()}

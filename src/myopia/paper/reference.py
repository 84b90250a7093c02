"""The authors' own results, cut down to what a study compares them with."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, stack
from myopia.analysis.results import ModelName
from myopia.config.schema import StudyConfig
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.paper.names import ARCHIVE_CONDITIONS, CLIP_MODEL, PAPER_MODELS, PAPER_STUDY
from myopia.paper.reference_archive import ArchiveReader
from myopia.paper.reference_predictions import read_card_predictions
from myopia.records import Receipt

SYNTHETIC = "SYNTHETIC input: the reference rows are stand-ins, not the outputs of any model."
ONLY_PREDICTIONS = f"{SYNTHETIC} Only these predictions are made up: the images and trees are real."


class Reference(NamedTuple):
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    models: dict[str, ModelName]
    marks: list[Mark]


def read_reference(
    name: str, study: StudyConfig, receipt: Receipt, limited: Mapping[str, Collection[str]]
) -> Reference:
    """`limited` has the images of each condition that the study runs on fewer than the rest."""
    if receipt.release is None:
        raise MyopiaError(f"{receipt.title}: `reference: true` needs the release, which was not fetched.")
    path = Path(receipt.release.folder) / "predictions" / f"{receipt.dataset}.parquet"
    card = read_card_predictions(path, receipt)
    is_paper = name == PAPER_STUDY
    archived = tuple(each for each in ARCHIVE_CONDITIONS if is_paper or each in study.conditions)
    archive = _read_archive(receipt, archived, study.temperatures[0])
    predictions = stack([card.predictions, pd.DataFrame(archive.predictions)], PREDICTIONS)
    decisions = stack([card.decisions, pd.DataFrame(archive.decisions)], DECISIONS)
    marks = archive.marks

    if not is_paper:
        predictions, decisions = (_compared(rows, study) for rows in (predictions, decisions))
        if predictions.empty and decisions.empty:
            text = "The paper has no results for this study's conditions and temperatures."
            marks.append(Mark(text=text, kind="note"))
    shared = set(receipt.selected) - set(receipt.dead)
    if len(shared) < len(receipt.labels):
        unknown = predictions["image_id"].isna()
        text = f"{receipt.title}: reference rows with no image id are left out, as only some images are used."
        if conditions := tuple(predictions.loc[unknown, "condition"].unique()):
            marks.append(Mark(text=text, kind="note", conditions=conditions))
        predictions = predictions[~unknown]
    predictions, decisions = (_on_images(rows, shared, limited) for rows in (predictions, decisions))

    stand_ins: set[str] = set()
    if card.synthetic or receipt.release.synthetic:
        stand_ins.update(card.predictions["condition"].unique())
    if receipt.archive and receipt.archive.synthetic:
        stand_ins.update(archived)
    if shown := stand_ins & {*predictions["condition"].unique(), *decisions["condition"].unique()}:
        throughout = receipt.release.synthetic and not receipt.release.only_predictions
        marks.insert(
            0,
            Mark(
                text=SYNTHETIC if throughout else ONLY_PREDICTIONS,
                kind="synthetic",
                conditions=tuple(sorted(shown)),
            ),
        )
    marks = [mark.but(only_reference=True) for mark in marks]

    prefix = "" if is_paper else f"{PAPER_STUDY}/"
    models = _model_names({*predictions["model"].unique(), *decisions["model"].unique()}, prefix)
    for rows in (predictions, decisions):
        rows["model"] = rows["model"].cat.rename_categories(lambda model: prefix + model)
    return Reference(predictions, decisions, models, marks)


def _read_archive(receipt: Receipt, conditions: tuple[str, ...], primary_temperature: float) -> ArchiveReader:
    reader = ArchiveReader(
        Path(receipt.archive.folder if receipt.archive else ""), receipt, primary_temperature
    )
    if conditions and receipt.archive is None:
        text = "The authors' archive could not be had, so their CoT, probe and CLIP rows are missing."
        remedy = "The archive setting can name a copy."
        reader.marks.append(Mark(text=f"{text} {remedy}", kind="note", conditions=conditions))
    elif conditions:
        reader.read(conditions)
    return reader


def _compared(rows: pd.DataFrame, study: StudyConfig) -> pd.DataFrame:
    return rows[rows["condition"].isin(study.conditions) & rows["temperature"].isin(study.temperatures)]


def _on_images(rows: pd.DataFrame, shared: set[str], limited: Mapping[str, Collection[str]]) -> pd.DataFrame:
    """The authors' probes name no image, so they stay whole."""
    kept = rows["image_id"].isin(shared)
    for condition, images in limited.items():
        kept &= (rows["condition"] != condition) | rows["image_id"].isin(images)
    return rows[kept | rows["image_id"].isna()]


def _model_names(present: set[str], prefix: str) -> dict[str, ModelName]:
    known = [*PAPER_MODELS, CLIP_MODEL]
    names = {}
    for model in [*(model for model in known if model in present), *sorted(present - set(known))]:
        label, term = PAPER_MODELS.get(model, ("CLIP" if model == CLIP_MODEL else model, model))
        names[prefix + model] = ModelName(label=f"{label} (paper)" if prefix else label, term=prefix + term)
    return names

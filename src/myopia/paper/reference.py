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
from myopia.paper.names import (
    ARCHIVE_CONDITIONS,
    CLIP_MODEL,
    CONDITIONS_OF_2025,
    DATASETS_OF_2025,
    PAPER_IMAGES,
    PAPER_MODELS,
    PAPER_STUDY,
    PAPER_TEMPERATURE,
)
from myopia.paper.reference_archive import ArchiveReader
from myopia.paper.reference_predictions import card_rows, released_card
from myopia.records import Receipt

SYNTHETIC = "SYNTHETIC input: the reference rows are stand-ins, not the outputs of any model."
ONLY_PREDICTIONS = f"{SYNTHETIC} Only these predictions are made up: the images and trees are real."


class Reference(NamedTuple):
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    models: dict[str, ModelName]
    marks: list[Mark]
    undecided_zeros: int


def check_release(receipt: Receipt) -> None:
    """Refuses a dataset's files if they could not give the paper's tables. Call it once they are fetched."""
    assert receipt.release is not None
    try:
        rows = released_card(receipt).rows
        if not receipt.release.is_wholly_synthetic:
            _check_counts(rows, receipt)
    except MyopiaError as error:
        remedy = "Mend that file in a copy of the release, and name the copy with `release`."
        raise MyopiaError(f"{error} It comes from {receipt.release.source}. {remedy}") from error
    _read_archive(receipt, ARCHIVE_CONDITIONS, PAPER_TEMPERATURE)


def _check_counts(rows: pd.DataFrame, receipt: Receipt) -> None:
    """The card gives the size of each dataset, and the paper has every model's primary run on all of it."""
    name, images = receipt.dataset, PAPER_IMAGES[receipt.dataset]
    if len(receipt.labels) != images:
        raise MyopiaError(f"data/{name}/test.parquet: has {len(receipt.labels):,} rows, not {images:,}.")
    is_plain = ~rows["include_memory"] & (rows["include_description"] == 0) & (rows["run_id"] == 0)
    counts = rows.loc[is_plain & (rows["temperature"] == PAPER_TEMPERATURE), "model"].value_counts()
    for model in PAPER_MODELS:
        if (count := counts.get(model, 0)) != images:
            raise MyopiaError(
                f"predictions/{name}.parquet, column model: {model} has {count:,} rows of its main run "
                f"(temperature 0.7, run_id 0, no memory, no description), not {images:,}."
            )


def read_reference(
    name: str, study: StudyConfig, receipt: Receipt, limited: Mapping[str, Collection[str]]
) -> Reference:
    """`limited` has the images of each condition that the study runs on fewer than the rest."""
    released = released_card(receipt)
    card = card_rows(released, receipt)
    is_paper = name == PAPER_STUDY
    archived = tuple(each for each in ARCHIVE_CONDITIONS if is_paper or each in study.conditions)
    archive = _read_archive(receipt, archived, study.temperatures[0])
    predictions = stack([card.predictions, pd.DataFrame(archive.predictions)], PREDICTIONS)
    decisions = stack([card.decisions, pd.DataFrame(archive.decisions)], DECISIONS)
    marks = archive.marks

    if card.not_run:
        text = f'{receipt.title}: {card.not_run:,} zero-shot rows of the authors were not run ("0", with no'
        marks.append(Mark(f"{text} prediction), and are left out.", "note"))
    if not is_paper and receipt.dataset in DATASETS_OF_2025:
        for rows in (predictions, decisions):
            rows["condition"] = rows["condition"].cat.rename_categories(CONDITIONS_OF_2025)
        for new, old in CONDITIONS_OF_2025.items():
            if new in study.conditions and old not in study.conditions:
                text = f"{receipt.title}: the paper ran {old}, and not {new}. Add it to compare."
                marks.append(Mark(text, "note", conditions=[new]))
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

    present = {*predictions["condition"].unique(), *decisions["condition"].unique()}
    stand_ins: set[str] = set()
    if released.says("synthetic") or (receipt.release and receipt.release.synthetic):
        stand_ins |= present - set(archived)
    if receipt.archive and receipt.archive.synthetic:
        stand_ins |= present & set(archived)
    if stand_ins:
        text = SYNTHETIC if receipt.release and receipt.release.is_wholly_synthetic else ONLY_PREDICTIONS
        marks.insert(0, Mark(text, "synthetic", conditions=sorted(stand_ins)))
    marks = [mark.but(only_reference=True) for mark in marks]

    prefix = "" if is_paper else f"{PAPER_STUDY}/"
    models = _model_names({*predictions["model"].unique(), *decisions["model"].unique()}, prefix)
    for rows in (predictions, decisions):
        rows["model"] = rows["model"].cat.rename_categories(lambda model: prefix + model)
    return Reference(predictions, decisions, models, marks, card.undecided)


def _read_archive(receipt: Receipt, conditions: tuple[str, ...], primary_temperature: float) -> ArchiveReader:
    folder = Path(receipt.archive.folder if receipt.archive else "")
    reader = ArchiveReader(folder, receipt, primary_temperature)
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
    names = {}
    for model in filter(present.__contains__, [*PAPER_MODELS, CLIP_MODEL]):
        label, term = PAPER_MODELS.get(model, ("CLIP", model))
        names[prefix + model] = ModelName(label=f"{label} (paper)" if prefix else label, term=prefix + term)
    return names

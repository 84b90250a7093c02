"""The report of one run outside a study, which opens on the photos that it is least sure of."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import pandas as pd

from myopia.analysis import long_tables
from myopia.analysis.long_tables import DECISIONS, kind_of, stack
from myopia.analysis.results import Provenance, Results, RunProvenance
from myopia.analysis.scoring import doubts_by_run
from myopia.analysis.verdicts import verdicts
from myopia.data.dataset import Example
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.methods.conditions import condition_of
from myopia.paper.names import ModelName
from myopia.records import NO_PREDICTION, FitSummary, Record
from myopia.report.exploration import Report
from myopia.report.images import Picture, pictures_of
from myopia.trees.judging import judge_step
from myopia.trees.tree import Tree

MAX_PHOTOS = 20_000
MAX_THUMBNAILS = 2000  # the rest are linked
THUMBNAIL_BYTES = 12_000_000
MAX_MARKS = 20  # that are listed for the run as a whole

_NAME = "photos"
_GRAVEST_FIRST = ["unreadable", "no_answer", "blank", "unlike", "no_lead", "ok"]


def write_run_report(
    records: Sequence[Record],
    classes: Mapping[int, str],
    examples: Sequence[Example],
    out: Path,
    *,
    title: str,
    tree: Tree | None,
    private: bool,
) -> None:
    """`title` names the photos, which are only linked if `private`. `tree` is the one that the steps walk.

    Records whose label is -1 are neither right nor wrong.
    """
    if not records:
        raise MyopiaError(f"{out}: there are no images to report on.")
    records = sorted(records, key=lambda record: (_GRAVEST_FIRST.index(_status(record)), _sureness(record)))
    marks, general = _marks(records)
    results = _results(records, classes, title, tree)
    labelled = any(record.label != NO_PREDICTION for record in records)
    doubts = doubts_by_run(results.predictions, classes, results.temperature) if labelled else []
    marks = sorted(dict.fromkeys([*(doubt.mark for doubt in doubts), *marks]), key=lambda mark: mark.gravity)
    by_id = {example.id: example for example in examples}
    embedded = 0 if private else MAX_THUMBNAILS
    unreadable = {record.image_id for record in records if record.status == "unreadable"}

    def pictures(ids: list[str]) -> list[Picture]:
        photos = [None if image in unreadable else by_id.get(image) for image in ids]
        return pictures_of(photos, embedded, THUMBNAIL_BYTES)

    statuses = list(map(_status, records))
    own_marks = [[mark.text for mark in each.marks if mark not in general] for each in records[:MAX_PHOTOS]]
    report = Report(results, long_tables.as_records(verdicts(results)))
    report.add_dataset(title, pictures, MAX_PHOTOS, status=statuses[:MAX_PHOTOS], marks=own_marks)
    report.write(
        out,
        marks,
        {"images": MAX_PHOTOS, "pictures": embedded},
        one_run=True,
        labelled=labelled,
        statuses=Counter(statuses),
        predicted=Counter(record.prediction for record in records).most_common(),
        repeats=1,
    )


def _status(record: Record) -> str:
    return record.status or ("no_answer" if record.prediction == NO_PREDICTION else "ok")


def _sureness(record: Record) -> float:
    """Without a confidence, the model's own probability of the answers that it gave."""
    if record.confidence is not None:
        return record.confidence
    return math.prod(
        step.probabilities.get(step.answer or "", 0) for step in record.steps if step.probabilities
    )


def _marks(records: Sequence[Record]) -> tuple[list[Mark], set[Mark]]:
    """What the banner says, and the marks that every photo has, which need not be said beside each."""
    readable = [record for record in records if record.status != "unreadable"]
    counts = Counter(mark for record in readable for mark in set(record.marks))
    general = {mark for mark, count in counts.items() if count == len(readable)}
    marks = [
        mark if mark in general else mark.but(text=f"{count:,} of {len(records):,} photos: {mark}")
        for mark, count in sorted(counts.items(), key=lambda each: (each[0].gravity, -each[1], each[0]))
    ]
    return marks[:MAX_MARKS], general


def _results(records: Sequence[Record], classes: Mapping[int, str], title: str, tree: Tree | None) -> Results:
    """A study of one run, whose images are numbered in the order of the records."""
    surest = records[-1]  # an unreadable one may name no model
    model, condition, temperature = surest.model or "model", surest.condition, surest.temperature
    run = {"dataset": title, "model": model, "condition": condition, "temperature": temperature}
    run |= {"variant": "", "tree": "", "repeat": 0}
    records = [record.model_copy(update=run) for record in records]
    predictions = long_tables.predictions_frame(records)
    predictions["correct"] &= predictions["label"] != NO_PREDICTION

    card = tree.to_card() if tree else None
    is_own = condition_of(condition).decides in ("by_thresholds", "by_key")
    ids = [record.image_id or "" for record in records]
    fits = [FitSummary(images=0, basis="exact", classified=ids, tree=card)] if is_own else []
    provenance = Provenance(
        dataset=_NAME,
        title=title,
        classes=dict(classes),
        trees={"": card} if card and not is_own else {},
        images=len(records),
        models={model: ModelName(label=model, term=model)},
        runs=[RunProvenance(model=model, condition=condition, fits=fits)],
    )
    decisions = _decisions(records, predictions, None if is_own else tree)
    return Results(title, predictions, decisions, {title: provenance}, temperature)


def _decisions(records: Sequence[Record], predictions: pd.DataFrame, tree: Tree | None) -> pd.DataFrame:
    places = tree.places() if tree else {}
    # The one step of a single request is in its prediction's row.
    steps = [[] if kind_of(each) == "single" and len(each.steps) == 1 else each.steps for each in records]
    made = [[judge_step(places, r.label, s) for s in own] for r, own in zip(records, steps, strict=True)]
    details = long_tables.step_details(chain.from_iterable(steps))
    return stack([long_tables.decisions_frame(predictions, made).join(details)], DECISIONS)

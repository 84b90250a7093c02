"""Scoring a kept classifier, or a plain tree, on labelled images."""

import itertools
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from myopia.classifier.leakage import seen_before
from myopia.classifier.predictor import Predictor
from myopia.data.class_lookup import ClassLookup
from myopia.data.dataset import Example
from myopia.data.groups import groups_among
from myopia.data.sampling import take
from myopia.errors import MyopiaError, listed
from myopia.marks import Mark
from myopia.records import Record, read_records
from myopia.runner.client import ModelClient
from myopia.runner.image_marks import image_marks
from myopia.runner.inputs import DatasetInputs
from myopia.trees.tree import Tree

UNKNOWN_FIT = Mark(
    "The file does not say which images it was fitted on. If these are among them, the accuracy flatters it.",
    "note",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluation:
    """Under the dataset's class ids. A class that only the classifier has gets a further one."""

    records: Sequence[Record]
    examples: Sequence[Example]
    classes: Mapping[int, str]
    tree: Tree | None


def check_may_hold_an_evaluation(path: Path) -> None:
    """An earlier one is replaced, since all of its replies are in the journal."""
    try:
        is_free = not path.is_file() or all(record.status for record in read_records(path))
    except MyopiaError:
        is_free = False
    if not is_free:
        raise MyopiaError(
            f"--out {path} exists, and was not written by `myopia evaluate`. Name another file."
        )


async def evaluate(
    predictor: Predictor, client: ModelClient, inputs: DatasetInputs, limit: int | None
) -> Evaluation:
    dataset, fitted = inputs.dataset, predictor.fitted
    examples = take(dataset.examples, limit)
    dead = inputs.dead_among(examples)
    examples = [example for example in examples if example.id not in dead]
    ids, survey = _ids_in_the_dataset(predictor, inputs, examples), inputs.survey(examples)
    if fitted is None:
        predictor = replace(predictor, task=replace(predictor.task, prompts=inputs.prompts("tree")[0]))
    image = replace(predictor.image, max_side=predictor.image.max_side or inputs.entry.max_side)
    job = predictor.job(inputs.name, dataset.photos, set(survey.blank), ids)
    marks = image_marks(dataset.title, examples, survey)
    marks += [UNKNOWN_FIT] if fitted and fitted.fitted_images is None else []
    job = replace(job, examples=examples, groups=groups_among(examples, survey))
    seen = seen_before(job, fitted.fitted_images) if fitted and fitted.fitted_images else set()
    job = replace(job, image=image, marks=[*job.marks, *marks])
    records = await predictor.records(job, client, inputs.name)
    text = (
        f"The classifier was fitted on {len(seen)} of these {len(examples)} images, "
        "or on their near copies or groups of the same name, so the accuracy flatters it. "
        "Score it on other images."
    )
    for record in records:
        record.marks += [Mark(text, "doubtful")] if record.image_id in seen else []
    for mark in [*marks, *[text] * bool(seen)]:
        log.warning("Warning: %s", mark)
    classes = {**job.runs[0].task.classes, **dataset.classes}
    return Evaluation(records, examples, classes, predictor.tree and predictor.tree.relabelled(ids, classes))


def _ids_in_the_dataset(
    predictor: Predictor, inputs: DatasetInputs, examples: Sequence[Example]
) -> dict[int, int]:
    """Classes are matched by name, since two sets of folders may number them differently."""
    classes, lookup = inputs.dataset.classes, ClassLookup(inputs.dataset.classes)
    find = lookup.by_name if predictor.fitted else lookup.finder_for(predictor.task.classes.values())
    found = {label: find(name) for label, name in predictor.task.classes.items()}
    if unknown := sorted({example.label for example in examples} - set(found.values())):
        raise MyopiaError(
            f"{inputs.name} has images of {listed([classes[label] for label in unknown])}, "
            "and the classifier "
            f"knows only {listed(list(predictor.task.classes.values()))}. "
            "Spell the names alike, or leave those classes out with the dataset's `only`."
        )
    spare = itertools.count(max(classes) + 1)
    return {label: next(spare) if known is None else known for label, known in found.items()}

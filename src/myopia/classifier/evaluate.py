"""Scoring a kept classifier, or a plain tree, on labelled images."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from myopia.classifier.file import ClassifierFile
from myopia.classifier.leakage import seen_before
from myopia.classifier.predictor import Predictor
from myopia.data.class_lookup import ClassLookup
from myopia.data.dataset import Example
from myopia.data.groups import groups_among, image_marks
from myopia.data.sampling import take
from myopia.errors import MyopiaError, listed, log
from myopia.marks import Mark
from myopia.records import Record
from myopia.runner.client import ModelClient
from myopia.runner.inputs import DatasetInputs
from myopia.runner.job import Job


class Evaluation:
    """On the images that it was not fitted on, under the dataset's class ids. Other classes get new ones."""

    def __init__(self, predictor: Predictor, inputs: DatasetInputs, limit: int | None) -> None:
        if inputs.is_unlabelled:
            raise MyopiaError(inputs.nothing_to_score)
        dataset, examples = inputs.dataset, take(inputs.dataset.examples, limit)
        dead = inputs.dead_among(examples)
        examples = [example for example in examples if example.id not in dead]
        ids, survey = _ids_in_the_dataset(predictor, inputs, examples), inputs.survey(examples)
        if tree := predictor.task.given_tree:
            prompts = inputs.prompts("tree")[0]
            tree = inputs.reworded(tree)
            predictor = replace(predictor, task=replace(predictor.task, prompts=prompts, given_tree=tree))
        self.job = job = predictor.job(inputs.name, dataset.photos, set(survey.blank), ids)
        job.examples, job.groups = examples, groups_among(examples, survey)
        marks = _leave_out_what_was_fitted_on(job, predictor.fitted, inputs) if predictor.fitted else []
        marks += image_marks(dataset.title, job.examples, survey)
        for mark in marks:
            log.warning("%s", mark)
        job.marks = [*job.marks, *marks]
        job.image = job.image.at_most(inputs.entry.max_side)
        self._predictor = predictor
        self.classes = {**job.runs[0].task.classes, **dataset.classes}
        self.tree = predictor.tree and predictor.tree.relabelled(ids, self.classes)

    async def records(self, client: ModelClient) -> list[Record]:
        return await self._predictor.records(self.job, client, self.job.dataset)


def _leave_out_what_was_fitted_on(job: Job, fitted: ClassifierFile, inputs: DatasetInputs) -> list[Mark]:
    if lost := fitted.lacks_its_numbers:
        raise MyopiaError(f"The classifier cannot tell which images it was fitted on: {lost}")
    if fitted.fitted_images is None:
        if fitted.fitted_on.endswith(f" images of {inputs.dataset.title}") and not inputs.entry.split:
            raise MyopiaError(
                f"The classifier was fitted on {fitted.fitted_on}, and its file does not say which. "
                "Score it on other images, or run `myopia fit` again, which buys nothing."
            )
        return [Mark(f"The classifier was fitted on {fitted.fitted_on}, and does not say which.", "note")]
    seen, count = seen_before(job, fitted.fitted_images), len(job.examples)
    job.examples = [example for example in job.examples if example.id not in seen]
    if not job.examples:
        raise MyopiaError(
            f"The classifier was fitted on all {count} of these images, or on their near copies or groups, "
            "so none is left to score it on. Give other images, another --split or a larger --limit."
        )
    text = (
        f"{len(seen)} of the {count} images are left out, since the classifier was fitted on them, "
        "on their near copies or on groups of the same name."
    )
    return [Mark(text, "note")] if seen else []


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
            f"and the classifier knows only {listed(list(predictor.task.classes.values()))}. "
            "Spell the names alike, or leave those classes out with the dataset's `only`."
        )
    spare = itertools.count(max(classes) + 1)
    return {label: next(spare) if known is None else known for label, known in found.items()}

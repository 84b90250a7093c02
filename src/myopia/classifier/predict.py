"""Classifying images that have no labels. A bad file gets a row, and stops nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from myopia.classifier.predictor import Predictor
from myopia.data.pictures import look_at
from myopia.data.unlabelled import Unlabelled
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.records import NO_PREDICTION, Record, Step
from myopia.runner.client import ModelClient
from myopia.runner.job import Job
from myopia.trees.tree import Node, Tree

DATASET = "unlabelled"
COLUMNS = ("image", "prediction", "confidence", "path", "status")


class Predictions(NamedTuple):
    records: list[Record]
    header: list[str]
    rows: list[list[Any]]
    marks: list[Mark]


@dataclass(frozen=True)
class Prediction:
    """The work of classifying some images."""

    predictor: Predictor
    images: Unlabelled
    job: Job
    unreadable: Mapping[str, str]  # the reason, by id

    @classmethod
    def of(cls, predictor: Predictor, images: Unlabelled) -> "Prediction":
        blank, unreadable = set(), {}
        for example in images.examples:
            try:
                if look_at(example, predictor.image, photo=True).is_blank:
                    blank.add(example.id)
            except MyopiaError as error:
                unreadable[example.id] = str(error)
        job = predictor.job(DATASET, True, blank)
        job.examples = [example for example in images.examples if example.id not in unreadable]
        return cls(predictor, images, job, unreadable)

    async def results(self, client: ModelClient) -> Predictions:
        found = {each.image_id: each for each in await self.predictor.records(self.job, client, "predict")}
        marks = list(dict.fromkeys(mark for record in found.values() for mark in record.marks))
        for image, why in self.unreadable.items():
            found[image] = Record(
                dataset=DATASET,
                image_id=image,
                label=NO_PREDICTION,
                prediction=NO_PREDICTION,
                steps=[],
                model=client.settings.id,
                condition=self.predictor.about.name,
                status="unreadable",
                marks=[Mark(why, "note")],
            )
        records, rows = [found[example.id] for example in self.images.examples], []
        classes, tree = self.predictor.task.classes, self.predictor.tree
        others = dict.fromkeys(name for cells in self.images.columns.values() for name in cells)
        for record in records:
            name, cells = classes.get(record.prediction, ""), self.images.columns[record.image_id or ""]
            own = record.image_id, name, record.confidence, _path(record, tree), record.status
            rows.append([*own, *(cells.get(column, "") for column in others)])
        header = [*COLUMNS, *(f"{name} (input)" if name in COLUMNS else name for name in others)]
        return Predictions(records, header, rows, marks)


def _path(record: Record, tree: Tree | None) -> str:
    if record.status == "unreadable":
        return record.marks[0].text
    steps = list(map(_in_words, record.steps))
    if record.reason == "unidentified" and tree:
        steps += _end_of_the_walk(record.steps, tree)
    if among := record.steps and (record.steps[-1].detail or {}).get("among"):
        steps.append(" or ".join(among))
    return " → ".join(steps) or (record.reason or "")


def _end_of_the_walk(steps: Sequence[Step], tree: Tree) -> list[str]:
    """The classes that remain. A search's steps are no single path, so it has none to name."""
    node = tree.root
    for step in steps:
        child = node.children.get(step.answer or "") if step.question == node.text else None
        if not isinstance(child, Node):
            return [tree.name_of(child)] if child and not child.is_decided else []
        node = child
    return []


def _in_words(step: Step) -> str:
    detail = step.detail or {}
    if said := detail.get("said"):
        shares = step.probabilities or {}
        taken = f"; the likeliest lead is {step.answer} ({shares[step.answer]:.2f})" if step.answer else ""
        return f"{step.question} {said} ({shares[said]:.2f}), which has no lead{taken}"
    if "rule" not in detail:
        return f"{step.question} {step.answer or '(no answer)'}"
    found = f", at {detail['times']:g} times" if "times" in detail else ""
    return f"{step.question} {detail['rule']}: {'yes' if detail['holds'] else 'no'}{found}"

"""Classifying images that have no labels. A bad file gets a row, and stops nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Predictions:
    predictor: Predictor
    images: Unlabelled
    records: Sequence[Record]

    @property
    def marks(self) -> list[Mark]:
        readable = (record for record in self.records if record.status != "unreadable")
        return list(dict.fromkeys(mark for record in readable for mark in record.marks))

    @property
    def header(self) -> list[str]:
        return [*COLUMNS, *(f"{name} (input)" if name in COLUMNS else name for name in self._other_columns)]

    def rows(self) -> Iterator[list[Any]]:
        classes, tree, others = self.predictor.task.classes, self.predictor.tree, self._other_columns
        for record in self.records:
            cells = self.images.columns[record.image_id or ""]
            own = [
                record.image_id,
                classes.get(record.prediction, ""),
                record.confidence,
                _path(record, tree),
            ]
            yield [*own, record.status, *(cells.get(name, "") for name in others)]

    @property
    def _other_columns(self) -> list[str]:
        return list(dict.fromkeys(name for cells in self.images.columns.values() for name in cells))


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
        records = [
            found.get(example.id)
            or Record(
                dataset=DATASET,
                image_id=example.id,
                label=example.label,
                prediction=NO_PREDICTION,
                steps=[],
                model=client.settings.id,
                condition=self.predictor.about.name,
                status="unreadable",
                marks=[Mark(self.unreadable[example.id], "note")],
            )
            for example in self.images.examples
        ]
        return Predictions(self.predictor, self.images, records)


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

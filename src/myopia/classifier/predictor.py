"""A kept classifier, or a plain tree, ready to be put to images."""

import logging
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from myopia.classifier.file import ClassifierFile, read_fitted, tree_of
from myopia.data.pictures import ImageSettings, Picture
from myopia.errors import MyopiaError, suggest
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS, Condition
from myopia.methods.keys.key import Key
from myopia.methods.lookup import method_of
from myopia.methods.novelty import Remembering, Usual, is_unlike
from myopia.methods.scored.answer_table import Query, is_exact
from myopia.methods.task import Declined, Method, Task, Verdict
from myopia.models.interface import Model
from myopia.records import Record, Status
from myopia.runner.client import ModelClient
from myopia.runner.job import Job, Run
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

CONFIDENCE_DIGITS = 3
PLAIN_TREE_METHOD = "tree_constrained"
TREE_METHODS = [
    name
    for name, each in CONDITIONS.items()
    if each.uses_tree and not (each.fitted or each.described or each.kind in ("probe", "embedding"))
]
_CHECK = "Check it with `myopia evaluate`."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Predictor:
    about: Condition
    method: Method
    task: Task
    image: ImageSettings = field(default_factory=ImageSettings)
    fitted: ClassifierFile | None = None
    usual: Mapping[Query, Usual] = field(default_factory=dict)

    @classmethod
    def of(cls, fitted: ClassifierFile) -> "Predictor":
        about = CONDITIONS.get(fitted.method) or replace(CONDITIONS["tree_grown"], name=fitted.method)
        image, usual = ImageSettings(**fitted.image.model_dump()), dict(each.read() for each in fitted.usual)
        return cls(about, *fitted.method_and_task(), image, fitted, usual)

    @classmethod
    def read(cls, path: Path, method: str | None = None) -> "Predictor":
        """From a fitted file, or from a plain tree or a key with the method that is to walk it."""
        fitted = read_fitted(path)
        if fitted and method in (None, fitted.method):
            return cls.of(fitted)
        if fitted and not fitted.key:
            raise MyopiaError(f"{path} was fitted by {fitted.method}. Only a plain tree takes a method.")
        method = method or PLAIN_TREE_METHOD
        if method not in TREE_METHODS:
            raise MyopiaError(f'"{method}" cannot walk a plain tree. {suggest(method, TREE_METHODS)}')
        tree, about = read_tree(path), CONDITIONS[method]
        return cls(about, cast(Method, method_of(about)), Task(tree.names, default_prompts(), tree))

    def resizing(self, min_side: int | None, max_side: int | None) -> "Predictor":
        """A side that is given replaces the file's."""
        own = self.image
        return replace(
            self, image=replace(own, min_side=min_side or own.min_side, max_side=max_side or own.max_side)
        )

    @property
    def tree(self) -> Tree | None:
        return self.task.given_tree or tree_of(self.method, self.task.classes)

    def job(
        self, dataset: str, photos: bool, blank: Collection[str], new_ids: Mapping[int, int] | None = None
    ) -> Job:
        """As yet without images. `new_ids` gives each class the id that it has in a dataset."""
        ids = new_ids or {label: label for label in self.task.classes}

        async def classify(model: Model, _: Task, picture: Picture) -> Verdict:
            verdict = await self._with_status(model, picture, picture.id in blank)
            return verdict if verdict.label is None else replace(verdict, label=ids[verdict.label])

        task = replace(self.task, classes={ids[label]: name for label, name in self.task.classes.items()})
        run = Run(
            task,
            {
                "condition": self.about.name,
                "tree": "",
                "arm": "",
                "temperature": task.temperature,
                "prompt": 0,
                "repeat": 0,
                "settings": {},
            },
        )
        return Job(dataset, self.about, classify, self.image, photos, runs=[run], marks=self._marks)

    @property
    def _marks(self) -> list[Mark]:
        if self.fitted is None:
            return []
        if not isinstance(key := self.method, Key) or key.curve is None:
            return self.fitted.marks
        return self.fitted.marks + [
            Mark(f'The key was not fitted on "{text}", so its confidences may not hold. {_CHECK}', "doubtful")
            for text in dict.fromkeys(node.text for _, node in key.tree.nodes())
            if text not in key.answers
        ]

    async def _with_status(self, model: Model, picture: Picture, is_blank: bool) -> Verdict:
        asked = Remembering(model, is_exact(model))
        try:
            verdict = await self.method(asked, self.task, picture)
        except Declined as declined:
            verdict = Verdict(None, reason=declined.reason)
        status: Status = "ok"
        if is_blank:
            status = "blank"
        elif verdict.label is None:
            status = "no_answer"
        elif await is_unlike(self.usual, asked, self.task, picture):
            status = "unlike"
        # As in predict's files, so that a threshold from `evaluate` keeps the same images there.
        confidence = verdict.confidence and round(verdict.confidence, CONFIDENCE_DIGITS)
        return replace(verdict, status=status, confidence=confidence if status == "ok" else None)

    async def records(self, job: Job, client: ModelClient, title: str) -> list[Record]:
        """In the order of its images, and marked if the model is not as it was in the fit."""
        found: dict[str | None, Record] = {}
        async with client.session(job.dataset, title=title) as (model, runner):
            await runner.classify(job, lambda record: found.update({record.image_id: record}))
        records = [found[example.id] for example in job.examples]
        if self.fitted is None:
            return records
        served = sorted({name for record in records for name in record.served})
        changes = []
        if difference := self.fitted.model.difference(client.settings, model.connection.facts, served):
            changes.append(f"the classifier was fitted {difference}")
        if self.image != ImageSettings(**self.fitted.image.model_dump()):
            changes.append("its images were resized otherwise")
        bases = Counter(step.basis for record in records for step in record.steps if step.basis)
        for basis, _ in bases.most_common(1):
            if basis != self.fitted.basis:
                changes.append(f"its probabilities were {self.fitted.basis} and are now {basis}")
        unsafe = f"so its thresholds and confidences may not hold. {_CHECK}"
        marks = [Mark(f"Another model: {change}, {unsafe}", "doubtful") for change in changes]
        for mark in (*self._marks, *marks):
            if mark.kind != "recorded":
                log.warning("Warning: %s", mark)
        for record in records:
            record.marks += marks
        return records

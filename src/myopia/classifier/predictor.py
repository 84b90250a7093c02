"""A kept classifier, or a plain tree, ready to be put to images."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mode
from typing import cast

from myopia.classifier.file import ClassifierFile, holds_a_key, read_fitted, tree_of
from myopia.config.schema import ImageConfig, RunSettings
from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, log, suggest
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS, Condition, built_in
from myopia.methods.keys.key import Key
from myopia.methods.lookup import method_of
from myopia.methods.novelty import Remembering, Usual, is_unlike
from myopia.methods.scored.answer_table import Query, is_exact
from myopia.methods.task import Declined, Method, Task, Verdict
from myopia.models.interface import Model
from myopia.records import Record, Status, Step
from myopia.runner.client import ModelClient
from myopia.runner.job import Job, Run
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

CONFIDENCE_DIGITS = 3
PLAIN_TREE_METHOD = "tree_constrained"


def _walks_any_tree(about: Condition) -> bool:
    needs_more = about.fitted or about.described or about.variant_of or about.prompts or about.settings
    return about.uses_tree and about.kind not in ("probe", "embedding") and not needs_more


def _status_of(steps: Sequence[Step]) -> Status:
    return "no_lead" if any("said" in (step.detail or {}) for step in steps) else "ok"


@dataclass(frozen=True)
class Predictor:
    about: Condition
    method: Method
    task: Task
    image: ImageConfig = field(default_factory=ImageConfig)
    fitted: ClassifierFile | None = None
    usual: Mapping[Query, Usual] = field(default_factory=dict)

    @classmethod
    def of(cls, fitted: ClassifierFile) -> "Predictor":
        about = built_in(fitted.method) or replace(CONDITIONS["tree_grown"], name=fitted.method)
        usual = dict(each.read() for each in fitted.usual)
        return cls(about, *fitted.method_and_task(), fitted.image, fitted, usual)

    @classmethod
    def read(cls, path: Path, method: str | None = None) -> "Predictor":
        """From a fitted file, or from a plain tree or a key with the method that is to walk it."""
        is_walked = method in CONDITIONS and not CONDITIONS[method].fitted and holds_a_key(path)
        fitted = None if is_walked else read_fitted(path)
        if fitted and method in (None, fitted.method):
            return cls.of(fitted)
        if fitted and not fitted.key:
            raise MyopiaError(f"{path} was fitted by {fitted.method}. Only a plain tree takes a method.")
        method = method or PLAIN_TREE_METHOD
        if method not in (choices := [name for name, each in CONDITIONS.items() if _walks_any_tree(each)]):
            raise MyopiaError(f'"{method}" cannot walk a plain tree. {suggest(method, choices)}')
        tree, about = read_tree(path), CONDITIONS[method]
        return cls(about, cast(Method, method_of(about)), Task(tree.names, default_prompts(), tree))

    def asking(self, settings: RunSettings) -> "Predictor":
        """A `min_side` or `max_side` that is given replaces the file's."""
        image = self.image.model_copy(update=settings.image.changed())
        return replace(self, image=image, task=replace(self.task, sample=settings.sample))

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
        return Job(dataset, self.about, classify, self.image, photos, runs=[Run(task)], marks=self._marks)

    @property
    def _marks(self) -> list[Mark]:
        """A fit's replies may have been recorded, but that says nothing of this run's."""
        return [mark for mark in self.fitted.marks if mark.kind != "recorded"] if self.fitted else []

    async def _with_status(self, model: Model, picture: Picture, is_blank: bool) -> Verdict:
        asked = Remembering(model, is_exact(model))
        try:
            verdict = await self.method(asked, self.task, picture)
        except Declined as declined:
            verdict = Verdict(None, reason=declined.reason)
        status = _status_of(verdict.steps)
        if is_blank:
            status = "blank"
        elif verdict.label is None:
            status = "no_answer"
        elif await self._is_unlike(asked, picture):
            status = "unlike"
        is_calibrated = self.fitted and status == "ok"
        # As in predict's files, so that a threshold from `evaluate` keeps the same images there.
        confidence = verdict.confidence and round(verdict.confidence, CONFIDENCE_DIGITS)
        return replace(verdict, status=status, confidence=confidence if is_calibrated else None)

    async def _is_unlike(self, asked: Remembering, picture: Picture) -> bool:
        if reader := getattr(self.method, "reader", None):
            return bool(await reader.is_unlike(asked, picture))
        return await is_unlike(self.usual, asked, self.task, picture)

    async def records(self, job: Job, client: ModelClient, title: str) -> list[Record]:
        """In the order of its images. A confidence is kept only if it was calibrated for just this use."""
        found: dict[str | None, Record] = {}
        async with client.session(job.dataset, title) as (_, runner):
            await runner.classify(job, lambda record: found.update({record.image_id: record}))
        records = [found[example.id] for example in job.examples]
        for mark in self._marks:
            log.warning("%s", mark)
        other_model = self.fitted and self._other_model(self.fitted, client, records)
        if why := other_model or (self.fitted and self._edit(self.fitted)):
            mark = Mark(f"The confidences are left empty, since {why}. Fit again to get them.", "note")
            log.warning("%s", mark)
            for record in records:
                record.marks.append(mark)
                record.confidence = None
                if other_model and record.status == "unlike":  # it is unlike another model's answers
                    record.status = _status_of(record.steps)
        return records

    def _edit(self, fitted: ClassifierFile) -> str | None:
        if fitted.lacks_its_numbers:
            return "the .fit.npz file of its fit is not beside it"
        is_edited = fitted.calibrated_for not in (None, fitted.fingerprint)
        if isinstance(key := self.method, Key):
            is_edited |= any(node.text not in key.answers for _, node in key.tree.nodes())
        return "the file was edited after its fit" if is_edited else None

    def _other_model(self, fitted: ClassifierFile, client: ModelClient, records: list[Record]) -> str | None:
        served = sorted({name for record in records for name in record.served})
        if difference := fitted.model.difference(client, served):
            return f"the classifier was fitted {difference}"
        if self.image.changed() != fitted.image.changed():
            return "the classifier was fitted on images of another size"
        basis = mode([step.basis for each in records for step in each.steps if step.basis] or [fitted.basis])
        if basis != fitted.basis:
            return f"the classifier was fitted on {fitted.basis} probabilities and not on {basis}"
        return None

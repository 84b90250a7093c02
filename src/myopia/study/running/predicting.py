"""Using a classifier, or a plain tree, on images that have no labels."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from myopia.conditions import CONDITIONS
from myopia.datasets.dataset import Example
from myopia.datasets.pictures import ImageSettings, Picture
from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.methods.lookup import method_of
from myopia.methods.task import Declined, Method, Task, Verdict
from myopia.records import Step
from myopia.study.running.asking import Asker
from myopia.study.running.classifier_file import MODEL_OPTIONS, ClassifierFile, SavedModel, read_fitted
from myopia.trees.prompts import default_prompts
from myopia.trees.tree_files import read_tree

JOURNAL_DATASET = "unlabelled"
PLAIN_TREE_METHOD = "tree_constrained"
TREE_METHODS = [
    name
    for name, each in CONDITIONS.items()
    if each.uses_tree and not (each.fitted or each.described or each.kind in ("probe", "embedding"))
]
_SHAPING_REPLIES = ("revision", "max_tokens", *MODEL_OPTIONS)

log = logging.getLogger(__name__)


class Prediction(NamedTuple):
    image: str
    prediction: str  # empty for none
    confidence: float | None
    path: str


@dataclass(frozen=True)
class Predictor:
    method: Method
    task: Task
    image: ImageSettings
    fitted: ClassifierFile | None = None

    @classmethod
    def of(cls, fitted: ClassifierFile) -> "Predictor":
        return cls(*fitted.method_and_task(), ImageSettings(**fitted.image.model_dump()), fitted)

    @classmethod
    def read(cls, path: Path, method: str | None = None) -> "Predictor":
        """From a fitted file, or from a plain tree with the method that is to walk it."""
        if fitted := read_fitted(path):
            if method not in (None, fitted.method):
                raise MyopiaError(f"{path} was fitted by {fitted.method}. Only a plain tree takes a method.")
            return cls.of(fitted)
        method = method or PLAIN_TREE_METHOD
        if method not in TREE_METHODS:
            raise MyopiaError(f'"{method}" cannot walk a plain tree. {suggest(method, TREE_METHODS)}')
        tree = read_tree(path)
        return cls(
            cast(Method, method_of(CONDITIONS[method])),
            Task(tree.names, default_prompts(), tree),
            ImageSettings(),
        )

    def _check_images(self, examples: Sequence[Example]) -> None:
        """Before anything is bought."""
        problems = []
        for example in examples:
            try:
                self._picture(example).pixels()
            except MyopiaError as error:
                problems.append(f"{error} Replace the file, or move it away.")
        raise_problems("The images", problems)

    async def predict(self, asker: Asker, examples: Sequence[Example]) -> list[Prediction]:
        self._check_images(examples)
        verdicts: dict[Example, Verdict] = {}
        async with asker.session(JOURNAL_DATASET) as (model, runner):

            async def classify(example: Example, picture: Picture) -> None:
                try:
                    verdicts[example] = await self.method(model, self.task, picture)
                except Declined as declined:
                    verdicts[example] = Verdict(None, reason=declined.reason)
                runner.tally.unresolved += verdicts[example].label is None

            await runner.for_each(examples, self._picture, classify)
        asked = SavedModel.of(asker.settings, asker.own_model is not None)
        for warning in self._warnings(asked, [step for each in verdicts.values() for step in each.steps]):
            log.warning("Warning: %s", warning)
        return [self._prediction(example, verdicts[example]) for example in examples]

    def _picture(self, example: Example) -> Picture:
        picture = Picture(example, self.image, photo=True)
        picture.identity["image"] = ""  # so that the same photo under another path is not bought again
        return picture

    def _warnings(self, asked: SavedModel, steps: Sequence[Step]) -> list[str]:
        if self.fitted is None:
            return []
        warnings, unsafe = list(self.fitted.marks), "so its thresholds and confidences may not hold."
        saved = self.fitted.model
        if asked.id != saved.id:
            warnings.append(f"the classifier was fitted on {saved.id} and not {asked.id}, {unsafe}")
        elif changed := [key for key in _SHAPING_REPLIES if asked.entry().get(key) != saved.entry().get(key)]:
            warnings.append(f"the classifier was fitted with another {' and '.join(changed)}, {unsafe}")
        for basis, _ in Counter(step.basis for step in steps).most_common(1):
            if basis != self.fitted.basis:
                warnings.append(f"its probabilities were {self.fitted.basis} and are now {basis}, {unsafe}")
        return warnings

    def _prediction(self, example: Example, verdict: Verdict) -> Prediction:
        path = " → ".join(map(_in_words, verdict.steps)) or (verdict.reason or "")
        if verdict.label is None:
            return Prediction(example.id, "", None, path)
        return Prediction(example.id, self.task.classes[verdict.label], verdict.confidence, path)


def _in_words(step: Step) -> str:
    detail = step.detail or {}
    if "rule" not in detail:
        return f"{step.question} {step.answer or '(no answer)'}"
    found = f", at {detail['times']:g} times" if "times" in detail else ""
    return f"{step.question} {detail['rule']}: {'yes' if detail['holds'] else 'no'}{found}"

"""From an answer table to classifiers, none of which has seen an image that it classifies."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from myopia.conditions import Condition
from myopia.datasets.dataset import Example
from myopia.methods.answer_model import worth_of_questions
from myopia.methods.answer_table import AnswerShares
from myopia.methods.confidence import confidence_curve
from myopia.methods.fitting import Classifier, FitData, Fitted
from myopia.methods.grown import GrownTree
from myopia.methods.task import Task
from myopia.records import FitSummary, QuestionWorth
from myopia.trees.grown_tree import Fork, as_plain_tree


@dataclass(frozen=True)
class Fit:
    classifier: Classifier
    summary: FitSummary


@dataclass(frozen=True)
class AnswerTable:
    """A method's questions, as the model answered them about the images to fit on."""

    condition: Condition
    method: Fitted
    task: Task
    rows: Mapping[Example, Sequence[AnswerShares]]
    reply_marks: Sequence[str] = ()

    @property
    def unanswered(self) -> float:
        """The share of replies that held none of their question's answers."""
        return fmean(cell.outside >= 1 for row in self.rows.values() for cell in row)

    @property
    def marks(self) -> list[str]:
        """A prediction rests on the replies of its fit as much as on its own."""
        marks = [*self.reply_marks, *(cell.mark for row in self.rows.values() for cell in row if cell.mark)]
        if self.unanswered > 0.5:
            marks.append(
                f"Most of the replies that {self.condition.name} was fitted on held none of the answers, "
                "so its accuracy says little about its questions."
            )
        return list(dict.fromkeys(marks))

    def fits(
        self, folds: Mapping[str, int], scored: Sequence[Example], repeat: int = 0
    ) -> dict[int | None, Fit]:
        """A fit for each fold, or with no folds one for all. It takes seconds, so call it in a thread."""
        labels, rows = [example.label for example in self.rows], list(self.rows.values())
        data = replace(FitData.of(self.method.queries(self.task), labels, rows), seed=repeat)
        if self.method.answers_only:
            data = data.on_answers_alone()
        [(basis, _)] = Counter(cell.basis for row in rows for cell in row).most_common(1)
        fold_of = np.array([folds.get(example.id, -1) for example in self.rows])
        fits: dict[int | None, Fit] = {}
        for fold in sorted(set(folds.values())) if folds else [None]:
            own = data if fold is None else data.where(fold_of != fold)
            classified = [example.id for example in scored if folds.get(example.id) == fold]
            summary = FitSummary(
                repeat=repeat, fold=fold, images=len(own.labels), basis=basis, classified=classified
            )
            fits[fold] = self._fit(own, summary)
        return fits

    def _fit(self, data: FitData, summary: FitSummary) -> Fit:
        classifier = self.method.fit(self.task, data)
        if self.condition.control:  # only its accuracy is of interest
            return Fit(classifier, summary)
        classifier = classifier.calibrated_by(confidence_curve(self.method, self.task, data))
        if isinstance(classifier, GrownTree) and isinstance(classifier.root, Fork):
            summary.tree = as_plain_tree(classifier.root, self.task.classes).to_card()
        if self.condition.uses_pool:
            worths = zip(data.scores, *worth_of_questions(data, sorted(self.task.classes)), strict=True)
            summary.questions = [
                QuestionWorth(question=query.question.text, alone=round(alone, 4), adds=round(adds, 4))
                for query, alone, adds in worths
            ]
        return Fit(classifier, summary)

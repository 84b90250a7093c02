"""From an answer table to classifiers, none of which has seen an image that it classifies."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from myopia.data.dataset import Example
from myopia.errors import shorten
from myopia.marks import Mark
from myopia.methods.confidence import confidence_curve
from myopia.methods.fitting import Classifier, FitData, Fitted
from myopia.methods.grown.following import GrownTree
from myopia.methods.keys.choosing import evidence_of
from myopia.methods.keys.control import random_keys, trait_scores
from myopia.methods.keys.key import Key
from myopia.methods.linear.answer_model import worth_of_questions
from myopia.methods.missing import Cell
from myopia.methods.scored.answer_table import AnswerShares
from myopia.methods.task import Task
from myopia.records import FitSummary, QuestionWorth, Reason
from myopia.runner.experiment import Experiment
from myopia.trees.grown_tree import Fork, as_plain_tree


@dataclass(frozen=True)
class Fit:
    classifier: Classifier
    summary: FitSummary


@dataclass(frozen=True)
class AnswerTable:
    """A fitted method's questions, as the model answered them."""

    experiment: Experiment
    method: Fitted
    task: Task
    cells: Mapping[Example, Sequence[Cell]]
    reply_marks: Sequence[str] = ()
    served: Sequence[str] = ()

    @cached_property
    def rows(self) -> dict[Example, Sequence[Cell]]:
        """Of the images to fit on, those with any answer."""
        asked = {
            example: self.cells[example] for example in self.experiment.training if example in self.cells
        }
        return {example: row for example, row in asked.items() if _answers(row)}

    @property
    def reason(self) -> Reason:
        """Why there is nothing to fit on."""
        reasons = (cell for row in self.cells.values() for cell in row if not isinstance(cell, AnswerShares))
        return "unmatched" if self.rows else next(reasons, "refused")

    @cached_property
    def unanswered(self) -> float:
        """The share of the replies given that held none of their question's answers."""
        return fmean([cell.outside >= 1 for row in self.rows.values() for cell in _answers(row)] or [1])

    @property
    def marks(self) -> list[Mark]:
        """A prediction rests on the replies of its fit as much as on its own."""
        marks = [*self.reply_marks, *(c.mark for row in self.rows.values() for c in _answers(row) if c.mark)]
        if self.unanswered > 0.5:
            text = (
                f"Most of the replies that {self.experiment.about.name} was fitted on held none of the "
                "answers, "
                "so its accuracy says little about its questions."
            )
            marks.append(Mark(text, "doubtful"))
        return list(dict.fromkeys(map(Mark.of, [*marks, *self._missing_mark()])))

    def _missing_mark(self) -> list[Mark]:
        rows = [self.cells[example] for example in self.experiment.training if example in self.cells]
        queries = self.method.queries(self.task)
        missing = Counter(
            query.question.text
            for row in rows
            for query, cell in zip(queries, row, strict=True)
            if not isinstance(cell, AnswerShares)
        )
        if not missing:
            return []
        [(worst, count)] = missing.most_common(1)
        text = (
            f"Fallback: {missing.total():,} of the {len(rows) * len(queries):,} answers that "
            f"{self.experiment.about.name} was fitted on were refused or cut off, and count as missing. "
            f'{count:,} are to "{shorten(worst)}".'
        )
        return [Mark(text, "fallback")]

    def fits(self, folds: Mapping[str, int], repeat: int = 0) -> dict[int | None, Fit]:
        """A fit for each fold, or with no folds one for all. It takes seconds, so call it in a thread."""
        experiment = self.experiment
        data = replace(self._data(self.rows), seed=repeat)
        if self.method.answers_only:
            data = data.on_answers_alone()
        [(basis, _)] = Counter(
            cell.basis for row in self.rows.values() for cell in _answers(row)
        ).most_common(1)
        fold_of = np.array([folds.get(example.id, -1) for example in self.rows])
        fits: dict[int | None, Fit] = {}
        for fold in sorted(set(folds.values())) if folds else [None]:
            own = data if fold is None else data.where(fold_of != fold)
            scored = [each for each in experiment.examples if folds.get(each.id) == fold]
            ids = [] if experiment.keeps_the_fit else [example.id for example in scored]
            summary = FitSummary(
                repeat=repeat, fold=fold, images=len(own.labels), basis=basis, classified=ids
            )
            classifier = self._fit(own, summary)
            if isinstance(classifier, Key):
                self._judge_key(classifier, list(self.rows) if experiment.keeps_the_fit else scored, summary)
            fits[fold] = Fit(classifier, summary)
        return fits

    def _data(self, examples: Collection[Example]) -> FitData:
        labels, rows = [example.label for example in examples], [self.cells[example] for example in examples]
        numbers: dict[object, int] = {}
        groups = [numbers.setdefault(self.experiment.split.group_of(each), len(numbers)) for each in examples]
        data = FitData.of(self.method.queries(self.task), labels, rows)
        return replace(data, groups=np.array(groups), class_shares=self._class_shares)

    @cached_property
    def _class_shares(self) -> dict[int, float] | None:
        """Among all the images from which the fit's were taken, since a limit evens the classes out."""
        if self.experiment.settings.priors == "equal":
            return None
        inputs = self.experiment.inputs
        source = inputs.fit_examples if inputs.entry.fit_split else inputs.dataset.examples
        return {label: count / len(source) for label, count in Counter(e.label for e in source).items()}

    def _fit(self, data: FitData, summary: FitSummary) -> Classifier:
        classifier, about = self.method.fit(self.task, data), self.experiment.about
        if isinstance(classifier, GrownTree) and isinstance(classifier.root, Fork):
            summary.tree = as_plain_tree(classifier.root, self.task.classes).to_card()
        if about.control:  # only its accuracy is of interest
            return classifier
        if about.uses_pool or about.uses_traits:
            worths = zip(data.scores, *worth_of_questions(data, sorted(self.task.classes)), strict=True)
            summary.questions = [
                QuestionWorth(question=query.question.text, alone=round(alone, 4), adds=round(adds, 4))
                for query, alone, adds in worths
            ]
        return classifier.calibrated_by(confidence_curve(self.method, self.task, data))

    def _judge_key(self, key: Key, examples: Sequence[Example], summary: FitSummary) -> None:
        summary.tree = key.tree.to_card()
        if examples and all(example in self.cells for example in examples):  # not so in a partial run
            evidence = evidence_of(self.task, self._data(examples), key.leanings)
            summary.random_keys = random_keys(evidence)
            summary.traits = trait_scores(evidence, list(key.answers))


def _answers(row: Sequence[Cell]) -> list[AnswerShares]:
    return [cell for cell in row if isinstance(cell, AnswerShares)]

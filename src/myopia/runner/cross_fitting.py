"""From an answer table to classifiers, none of which has seen an image that it classifies."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from myopia.data.dataset import Example
from myopia.errors import shorten
from myopia.marks import Mark
from myopia.methods.arrays import Vector
from myopia.methods.fitting import NOT_CALIBRATED, Classifier, FitData, Fitted, cross_validate
from myopia.methods.grown import GrownTree
from myopia.methods.keys.control import random_keys, reader_controls, trait_scores
from myopia.methods.keys.key import AllTraits, Key, evidence_of, truth_of
from myopia.methods.keys.reader import labelled_by_the_model, learn
from myopia.methods.keys.search import Evidence
from myopia.methods.linear import worth_of_questions
from myopia.methods.scored.answer_table import AnswerShares, Cell
from myopia.methods.task import Task
from myopia.records import FitSummary, QuestionWorth, Reason
from myopia.runner.experiment import Experiment
from myopia.trees.grown_tree import Fork, as_plain_tree

Fit = tuple[Classifier, FitSummary]


@dataclass(frozen=True)
class AnswerTable:
    """A fitted method's questions, as the model answered them. The runner fills it before it is read."""

    experiment: Experiment
    method: Fitted
    task: Task
    cells: dict[Example, Sequence[Cell]] = field(default_factory=dict)
    embeddings: dict[Example, Vector] = field(default_factory=dict)
    reply_marks: set[str] = field(default_factory=set)
    served: set[str] = field(default_factory=set)

    @cached_property
    def rows(self) -> dict[Example, Sequence[Cell]]:
        """Of the images to fit on, those with any answer."""
        asked = {each: self.cells[each] for each in self.experiment.training if each in self.cells}
        return {example: row for example, row in asked.items() if _answers(row) or self.embeddings}

    @property
    def reason(self) -> Reason:
        """Why there is nothing to fit on."""
        reasons = (cell for row in self.cells.values() for cell in row if not isinstance(cell, AnswerShares))
        return "unmatched" if self.rows else next(reasons, "refused")

    @cached_property
    def unanswered(self) -> float:
        """The share of the replies given that held none of their question's answers."""
        replies = [cell.outside >= 1 for row in self.rows.values() for cell in _answers(row)]
        return fmean(replies or [not self.embeddings])

    @property
    def marks(self) -> list[Mark]:
        """A prediction rests on the replies of its fit as much as on its own."""
        name = self.experiment.about.name
        queries = self.method.asked(self.task)
        rows = [self.cells[example] for example in self.experiment.training if example in self.cells]
        marks = sorted(self.reply_marks)
        marks += [cell.mark for row in rows for cell in _answers(row) if cell.mark]
        if self.unanswered > 0.5:
            replies = f"Most of the replies that {name} was fitted on"
            text = f"{replies} held none of the answers, so its accuracy says little about its questions."
            marks.append(Mark(text, "doubtful"))
        cells = (pair for row in rows for pair in zip(queries, row, strict=True))
        missing = Counter(query.question.text for query, cell in cells if not isinstance(cell, AnswerShares))
        for worst, count in missing.most_common(1):
            text = (
                f"Fallback: {missing.total():,} of the {len(rows) * len(queries):,} answers that {name} was "
                "fitted on were refused or cut off, and count as missing. "
                f'{count:,} are to "{shorten(worst)}".'
            )
            marks.append(Mark(text, "fallback"))
        return list(dict.fromkeys(map(Mark.of, marks)))

    def fits(self, folds: Mapping[str, int], repeat: int = 0) -> dict[int | None, Fit]:
        """A fit for each fold, or with no folds one for all. It takes seconds, so call it in a thread."""
        data = replace(self._data(self.rows), seed=repeat)
        if self.method.answers_only:
            data = data.on_answers_alone()
        bases = Counter(cell.basis for row in self.rows.values() for cell in _answers(row))
        [(basis, _)] = bases.most_common(1) or [("exact", 0)]
        fold_of = np.array([folds.get(example.id, -1) for example in self.rows])
        fits: dict[int | None, Fit] = {}
        for fold in sorted(set(folds.values())) if folds else [None]:
            own = data if fold is None else data.where(fold_of != fold)
            scored = [each for each in self.experiment.examples if folds.get(each.id) == fold]
            ids = [] if self.experiment.keeps_the_fit else [example.id for example in scored]
            summary = FitSummary(
                repeat=repeat, fold=fold, images=len(own.labels), basis=basis, classified=ids
            )
            if self.method.model_labels:
                own, summary.labels = labelled_by_the_model(self.method, self.task, own), "model"
            classifier = self._fit(own, summary)
            if isinstance(classifier, Key | AllTraits):
                self._judge_traits(classifier, own, scored, summary)
            fits[fold] = classifier, summary
        return fits

    def _data(self, examples: Collection[Example]) -> FitData:
        labels, rows = [example.label for example in examples], [self.cells[example] for example in examples]
        numbers: dict[object, int] = {}
        groups = [numbers.setdefault(self.experiment.split.group_of(each), len(numbers)) for each in examples]
        data = FitData.of(self.method.asked(self.task), labels, rows)
        embeddings = np.array([self.embeddings[each] for each in examples]) if self.embeddings else None
        return replace(data, groups=np.array(groups), embeddings=embeddings, class_shares=self._class_shares)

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
        if self.experiment.inputs.is_unlabelled and not about.uses_labels:
            return classifier.calibrated_by(NOT_CALIBRATED)
        if about.uses_pool or (about.decides == "by_key" and not about.reads_embeddings):
            worths = zip(data.scores, *worth_of_questions(data, sorted(self.task.classes)), strict=True)
            summary.questions = [
                QuestionWorth(question=query.question.text, alone=round(alone, 4), adds=round(adds, 4))
                for query, alone, adds in worths
            ]
        curve, accuracy = cross_validate(self.method, self.task, data)
        if about.reads_embeddings and not summary.fold:
            summary.controls = reader_controls(self.method, self.task, data, accuracy)
        # Agreeing with the model's own names is not being right.
        return classifier.calibrated_by(NOT_CALIBRATED if self.method.model_labels else curve)

    def _judge_traits(
        self, key: Key | AllTraits, fitted_on: FitData, scored: Sequence[Example], summary: FitSummary
    ) -> None:
        """On the images that it classifies. A fit that is kept has none, and takes its own."""
        truth, is_kept = truth_of(self.task), self.experiment.keeps_the_fit
        summary.tree = key.tree.to_card() if isinstance(key, Key) else None
        if not is_kept and not (scored and all(example in self.cells for example in scored)):
            return  # a partial run
        data = fitted_on if is_kept else self._data(scored).about(self.method.queries(self.task))
        if not np.isin(data.labels, truth.labels).all():
            return  # there are no labels
        if key.reader and is_kept:
            learned = learn(data, truth.labels, truth.rows)
            evidence = Evidence(truth, learned.classes, truth.by_trait(learned.held_out))
        elif key.reader and data.embeddings is not None:
            scores = truth.by_trait(key.reader.scores(data.embeddings))
            evidence = Evidence(truth, np.searchsorted(truth.labels, data.labels), scores)
        else:
            evidence = evidence_of(truth, data, key.leanings)
        summary.traits = trait_scores(evidence)
        if isinstance(key, Key) and not is_kept:
            summary.random_keys = random_keys(evidence)


def _answers(row: Sequence[Cell]) -> list[AnswerShares]:
    return [cell for cell in row if isinstance(cell, AnswerShares)]

"""A multi-access key: every trait is asked, and the class whose row agrees best is taken."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import Curve, FitData, Fitted, softmax, table_row
from myopia.methods.keys.choosing import trait_queries, truth_of
from myopia.methods.keys.evidence import Truth
from myopia.methods.keys.reader import Reader, learn
from myopia.methods.missing import missing_step, raise_if_all_missing
from myopia.methods.scored.answer_table import AnswerShares, Query, Vector, verdict_if_answered
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.trees.prompts import fill_question

SHRINKAGE = 0.1  # of the covariance of a reader's errors, in units of their mean variance


@dataclass(frozen=True, eq=False)
class AllTraits:
    """A row gains, on each trait, the log of how much likelier than chance its answers were found.

    A reader's scores are instead compared with each row by Mahalanobis distance, so that traits on which
    it errs together, such as the colours of belly and breast, count once.
    """

    truth: Truth
    prompt: str
    leanings: Mapping[str, Vector] = field(default_factory=dict)
    log_priors: Vector | None = None
    curve: Curve | None = None
    reader: Reader | None = None
    precision: Vector | None = None  # of the reader's errors

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        truth, reading = self.truth, self.reader and await self.reader.looking_at(model, picture)
        queries = [
            Query(each, fill_question(self.prompt, each, **task.class_lists)) for each in truth.questions
        ]
        cells = await table_row(reading or model, task, picture, queries)
        steps, agreement = [], np.zeros(len(truth.labels))
        for question, allowed, cell in zip(truth.questions, truth.allowed, cells, strict=True):
            if not isinstance(cell, AnswerShares):
                steps.append(missing_step(question, cell))
                continue
            shares = softmax(np.log(cell.probabilities) - self.leanings.get(question.text, 0))
            steps.append(cell.step(question, None, shares))
            if cell.outside < 1:
                agreement += np.log(allowed @ shares / allowed.mean(axis=1))
        raise_if_all_missing(steps)
        if reading:
            agreement = (self._weighted_rows * (reading.scores - truth.rows / 2)).sum(axis=1)
        chances = softmax(agreement if self.log_priors is None else agreement + self.log_priors)
        label, confidence = truth.labels[int(chances.argmax())], float(chances.max())
        alike = np.flatnonzero(np.isclose(agreement, agreement[chances.argmax()], rtol=0, atol=1e-9)).tolist()
        if len(alike) > 1 and any(step.answer for step in steps):
            steps[-1].detail = {
                **(steps[-1].detail or {}),
                "among": [task.classes[truth.labels[at]] for at in alike],
            }
            return Verdict(None, steps, "unidentified")
        return verdict_if_answered(label, steps, self.curve(confidence, label) if self.curve else confidence)

    @cached_property
    def _weighted_rows(self) -> Vector:
        assert self.precision is not None
        return self.truth.rows @ self.precision

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)


def _unfitted(task: Task, data: FitData) -> AllTraits:
    truth = truth_of(task)
    log_priors = np.log(data.priors(truth.labels)) if data.class_shares else None
    return AllTraits(truth, task.prompts.templates["trait"], log_priors=log_priors)


def _centred(task: Task, data: FitData) -> AllTraits:
    """It learns only the model's leaning, which takes no labels: each answer's mean log probability."""
    leanings = {query.question.text: rows.mean(axis=0).round(3) for query, rows in data.scores.items()}
    return replace(_unfitted(task, data), leanings=leanings)


def _learned(task: Task, data: FitData) -> AllTraits:
    plain = _unfitted(task, data)
    found = learn(data, plain.truth.labels, plain.truth.rows, plain.truth.questions)
    errors = found.held_out - plain.truth.rows[found.classes]
    covariance = errors.T @ errors / len(errors)
    covariance += (SHRINKAGE * np.diag(covariance).mean() + 1e-6) * np.eye(len(covariance))
    return replace(plain, reader=found.reader, precision=np.linalg.inv(covariance).astype(float))


as_answered = Fitted(_centred, trait_queries)
learned = Fitted(_learned, lambda task: [], embeds=True)

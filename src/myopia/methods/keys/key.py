"""Following a key."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import Curve, answers_shown, softmax
from myopia.methods.keys.evidence import NO_LEAD, lead_taken
from myopia.methods.missing import read_evidence
from myopia.methods.paper.walk import History, walk
from myopia.methods.scored.answer_table import Query, Vector
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.records import Reason, Step
from myopia.trees.prompts import fill_question
from myopia.trees.tree import Node, Question, Tree


@dataclass(frozen=True, eq=False)
class Key:
    """A question is put with all of its trait's answers, as in the fit, and the likeliest lead is taken."""

    tree: Tree
    prompt: str
    answers: Mapping[str, tuple[str, ...]]  # by question
    leanings: Mapping[str, Vector] = field(default_factory=dict)  # the model's, on each of those answers
    curve: Curve | None = None

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        chances = []

        async def decide(node: Node, history: History) -> tuple[Step, Reason]:
            query = self.query_at(node, task)
            cell, answers = await read_evidence(model, task, picture, query), query.question.answers
            scores = np.log(cell.probabilities) - self.leanings.get(node.text, 0)
            leads, step = (
                np.isin(answers, list(node.children)),
                cell.step(query.question, None, softmax(scores)),
            )
            taken = int(lead_taken(np.where(answers_shown(cell), scores, -np.inf), leads))
            step.answer = None if taken == NO_LEAD else answers[taken]
            chances.append(softmax(np.where(leads, scores, -np.inf))[taken])
            return step, "unmatched"

        verdict = await walk(self.tree, decide)
        if verdict.label is None:
            return verdict
        confidence = float(np.prod(chances))
        return replace(
            verdict, confidence=self.curve(confidence, verdict.label) if self.curve else confidence
        )

    def query_at(self, node: Node, task: Task) -> Query:
        question = Question(node.text, self.answers.get(node.text, node.question.answers))
        return Query(question, fill_question(self.prompt, question, **task.class_lists))

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)

"""Following a key."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import Curve, answers_shown, softmax
from myopia.methods.keys.reader import Reader
from myopia.methods.missing import read_evidence
from myopia.methods.paper.walk import History, walk
from myopia.methods.scored.answer_table import AnswerShares, Query, Vector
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
    reader: Reader | None = None  # answers in the model's place, from its embedding

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        asked = await self.reader.looking_at(model, picture) if self.reader else model
        cells: dict[Query, AnswerShares] = {}
        chances = []

        async def decide(node: Node, history: History) -> tuple[Step, Reason]:
            query = self.query_at(node, task)
            if query not in cells:
                cells[query] = await read_evidence(asked, task, picture, query)
            step, chance = self._step(node, query.question, cells[query])
            chances.append(chance)
            return step, "unmatched"

        verdict = await walk(self.tree, decide)
        if verdict.label is None:
            return verdict
        confidence = float(np.prod(chances))
        return replace(
            verdict, confidence=self.curve(confidence, verdict.label) if self.curve else confidence
        )

    def _step(self, node: Node, question: Question, cell: AnswerShares) -> tuple[Step, float]:
        """With the share that the lead taken has of all leads. The step says so if the answer was in none."""
        shares = softmax(np.log(cell.probabilities) - self.leanings.get(node.text, 0))
        totals, shown = dict.fromkeys(node.children, 0.0), dict.fromkeys(node.children, 0.0)
        for answer, share, is_shown in zip(
            question.answers, shares.tolist(), answers_shown(cell), strict=True
        ):
            lead = node.lead_for(answer) or answer
            totals[lead], shown[lead] = totals.get(lead, 0) + share, shown.get(lead, 0) + share * is_shown
        taken, said = max(node.children, key=shown.__getitem__), max(shown, key=shown.__getitem__)
        step = cell.step(question)
        step.answer = taken if shown[taken] else None
        step.probabilities = {name: round(total, 4) for name, total in totals.items()}
        step.detail = None if said == taken else {"said": said}
        return step, totals[taken] / sum(totals[lead] for lead in node.children)

    def query_at(self, node: Node, task: Task) -> Query:
        question = Question(node.text, self.answers.get(node.text, node.offered.answers))
        return Query(question, fill_question(self.prompt, question, **task.class_lists))

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)

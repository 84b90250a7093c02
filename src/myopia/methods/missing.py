"""A question that was refused, filtered or cut off is a missing answer, and the others still count."""

from collections.abc import Sequence

from myopia.data.pictures import Picture
from myopia.marks import Mark
from myopia.methods.scored.answer_table import AnswerShares, Query, read_answer
from myopia.methods.task import Declined, Task
from myopia.models.interface import Model
from myopia.records import Reason, Step
from myopia.trees.tree import Question

Cell = AnswerShares | Reason  # of the answer table: the answer, or why there is none
MISSING = Mark("Some images were classified without an answer that was refused or cut off.", "fallback")


async def read_evidence(model: Model, task: Task, picture: Picture, query: Query) -> AnswerShares:
    """As `read_answer`, but a refusal in plain words is one too. A reply such as "neither" is evidence."""
    return await read_answer(model, task, picture, query, as_evidence=True)


async def read_cell(model: Model, task: Task, picture: Picture, query: Query) -> Cell:
    try:
        return await read_evidence(model, task, picture, query)
    except Declined as declined:
        return declined.reason


def missing_step(question: Question, reason: Reason, node: str | None = None) -> Step:
    return Step(
        question=question.text, reply=None, answer=None, node=node, detail={"missing": reason}, mark=MISSING
    )


def raise_if_all_missing(steps: Sequence[Step]) -> None:
    reasons = [(step.detail or {}).get("missing") for step in steps]
    if reasons and all(reasons):
        raise Declined(reasons[0])  # type: ignore[arg-type]

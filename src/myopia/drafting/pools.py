"""Having a model write a pool of questions, from the class names or from the classes that are confused."""

import itertools
import json
import math
from collections.abc import Sequence

from myopia.drafting.trees import Drafter, Strict, Unusable
from myopia.methods.scored.answer_table import all_of
from myopia.trees.pool import class_named_by
from myopia.trees.tree import Question

POOL_SIZE = 20
CLASSES_IN_A_PROMPT = 50
ROUNDS = 3


class PoolQuestion(Strict):
    question: str
    answers: list[str]


class PoolProposal(Strict):
    questions: list[PoolQuestion]


async def draft_pool(
    drafter: Drafter, count: int, known: Sequence[Question] = (), confused: Sequence[tuple[int, int]] = ()
) -> list[Question]:
    """Up to `count` new questions: about the `confused` pairs of classes, or else about all classes."""
    labels = sorted(drafter.classes)
    groups: Sequence[Sequence[int]] = confused or [
        labels[start : start + CLASSES_IN_A_PROMPT] for start in range(0, len(labels), CLASSES_IN_A_PROMPT)
    ]
    pool = {question.text.casefold(): question for question in known}
    start = len(pool)
    for _ in range(ROUNDS):
        lacking = count - (len(pool) - start)
        each = math.ceil(lacking / len(groups))
        proposals = await all_of(_propose(drafter, group, each, list(pool.values())) for group in groups)
        before = len(pool)
        # In turns, so that the first groups do not use up the count.
        for question in itertools.chain(*itertools.zip_longest(*(found for found, _ in proposals))):
            if question:
                pool.setdefault(question.text.casefold(), question)
        if len(pool) == before or len(pool) - start >= count:
            break
    if len(pool) == start:
        reason = next((problem for _, problem in proposals if problem), None)
        raise drafter.failure("question", reason or "It held only questions that the pool has.")
    return list(pool.values())[start:][:count]


async def _propose(
    drafter: Drafter, labels: Sequence[int], count: int, known: Sequence[Question]
) -> tuple[list[Question], str]:
    """The usable questions, or none and what was wrong."""

    def problem(each: PoolQuestion) -> str | None:
        answers = {answer.casefold() for answer in each.answers}
        if not each.question or "" in answers or not 2 <= len(answers) == len(each.answers):
            return f'"{each.question}" needs a text and at least two different answers.'
        name = class_named_by(Question(each.question, tuple(each.answers)), drafter.classes)
        return f'"{each.question}" names the class "{name}".' if name else None

    past = json.dumps([question.text for question in known], ensure_ascii=False)
    prompt = drafter.fill("draft_pool", labels, count=count, past=past)
    try:
        usable = await drafter.usable(prompt, PoolProposal, problem)
    except Unusable as error:
        return [], str(error)
    return [Question(each.question, tuple(each.answers)) for each in usable], ""

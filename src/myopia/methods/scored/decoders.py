"""Ways down a tree that use the probabilities of the answers, and fit nothing."""

import heapq
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from myopia.data.pictures import Picture
from myopia.io.files import digest
from myopia.methods.missing import missing_step, raise_if_all_missing, read_cell
from myopia.methods.paper.walk import History, walk
from myopia.methods.scored.answer_table import (
    AnswerShares,
    Query,
    Sample,
    Vector,
    query_for,
    read_leads,
    verdict_if_answered,
)
from myopia.methods.task import (
    Task,
    Verdict,
)
from myopia.models.interface import Model
from myopia.records import Reason, Step
from myopia.trees.tree import Leaf, Node, Tree, node_path

VOTES = 5
Adjust = Callable[[Node, Vector | None], Vector]  # None for a missing answer


def as_one_question(task: Task) -> Task:
    """Zero-shot as a tree with a single node, so that it is decoded and fitted by the same code."""
    root = Node(task.fill("zero_shot_scored"), {name: Leaf(label) for label, name in task.classes.items()})
    return replace(task, given_tree=Tree(root, node_prompt="{question}"))


async def constrained(model: Model, task: Task, picture: Picture) -> Verdict:
    """A greedy walk in which only a node's answers can be given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        shares = await read_leads(model, task, picture, node)
        return shares.step(node.question), "unmatched"

    return _with_path_probability(await walk(task.tree, decide))


async def vote(model: Model, task: Task, picture: Picture) -> Verdict:
    """A walk that takes the commonest of several answers at each node. A tie goes to the first given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        query = query_for(task, node.question)
        reading = await read_leads(model, task, picture, node)
        votes = reading.samples if reading.basis == "samples" else _drawn(task, picture, query, reading)
        step = _counted(node, votes)
        step.mark = reading.mark
        return step, "unmatched"

    return _with_path_probability(await walk(task.tree, decide))


def _drawn(task: Task, picture: Picture, query: Query, reading: AnswerShares) -> list[Sample]:
    weights = (reading.probabilities / reading.probabilities.max()) ** (1 / max(task.temperature, 1e-3))
    generator = random.Random(digest([picture.id, query.prompt, task.sample, task.replicate]))
    given = generator.choices(query.question.answers, weights.tolist(), k=VOTES)
    return [Sample(answer, answer, several_answers=False) for answer in given]


def _counted(node: Node, votes: Sequence[Sample]) -> Step:
    given = [vote.answer for vote in votes if vote.answer]
    step = Step(
        question=node.text,
        reply=" | ".join(vote.text for vote in votes),
        answer=None,
        basis="samples",
        outside=1 - len(given) / len(votes),
        several_answers=any(vote.several_answers for vote in votes),
    )
    if given:
        step.answer = Counter(given).most_common(1)[0][0]
        step.probabilities = {answer: given.count(answer) / len(given) for answer in node.question.answers}
    return step


async def best_first(model: Model, task: Task, picture: Picture, adjust: Adjust | None = None) -> Verdict:
    """The likeliest leaf. A path only loses probability, so the first leaf popped is the best."""
    order = itertools.count()
    frontier: list[tuple[float, int, tuple[str, ...], Node | Leaf]] = [(0.0, next(order), (), task.tree.root)]
    steps: list[Step] = []
    while True:
        surprise, _, taken, node = heapq.heappop(frontier)
        if isinstance(node, Leaf):
            raise_if_all_missing(steps)
            if not node.is_decided:
                return Verdict(None, steps, "unidentified")
            return verdict_if_answered(node.label, steps, math.exp(-surprise))
        if adjust:
            cell = await read_cell(model, task, picture, query_for(task, node.question))
        else:
            cell = await read_leads(model, task, picture, node)
        if isinstance(cell, AnswerShares):
            probabilities = adjust(node, cell.probabilities) if adjust else cell.probabilities
            steps.append(cell.step(node.question, node_path(taken), probabilities))
        else:
            assert adjust is not None
            probabilities = adjust(node, None)
            steps.append(missing_step(node.question, cell, node_path(taken)))
        for (answer, child), probability in zip(node.children.items(), probabilities, strict=True):
            further = surprise - math.log(max(probability, 1e-300))
            heapq.heappush(frontier, (further, next(order), (*taken, answer), child))


async def likeliest_name(model: Model, task: Task, picture: Picture) -> Verdict:
    return await best_first(model, as_one_question(task), picture)


def _with_path_probability(verdict: Verdict) -> Verdict:
    taken = [step.probabilities[step.answer] for step in verdict.steps if step.probabilities and step.answer]
    is_known = verdict.label is not None and len(taken) == len(verdict.steps)
    return replace(verdict, confidence=math.prod(taken)) if is_known else verdict

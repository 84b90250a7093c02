"""Ways down a tree that use the probabilities of the answers, and fit nothing."""

import heapq
import itertools
import json
import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from myopia.datasets.pictures import Picture
from myopia.files import digest
from myopia.methods.answer_table import (
    Vector,
    all_of,
    constrained_request,
    is_exact,
    query_for,
    read_answer,
    verdict_if_answered,
)
from myopia.methods.task import PROBE_TOKENS, Task, Verdict, answered, reason_for, step_from, user_message
from myopia.methods.walk import History, walk
from myopia.models.interface import Model
from myopia.records import Reason, Step
from myopia.trees.matching import match_answer
from myopia.trees.tree import Leaf, Node, Tree, node_path

VOTES = 5
Adjust = Callable[[Node, Vector], Vector]


def as_one_question(task: Task) -> Task:
    """Zero-shot as a tree with a single node, so that it is decoded and fitted by the same code."""
    root = Node(task.fill("zero_shot_scored"), {name: Leaf(label) for label, name in task.classes.items()})
    return replace(task, given_tree=Tree(root, node_prompt="{question}"))


async def constrained(model: Model, task: Task, picture: Picture) -> Verdict:
    """A greedy walk in which only a node's answers can be given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        query = query_for(task, node.question)
        if not is_exact(model):
            request = replace(
                constrained_request(task, picture, query), max_tokens=PROBE_TOKENS, temperature=0
            )
            reply = answered(await model.ask(request))
            if answer := match_answer(_unwrapped(reply.text), node.question.answers, task.matcher):
                return step_from(node.text, reply, answer), "unmatched"
        return (await read_answer(model, task, picture, query)).step(node.question), "unmatched"

    return _with_path_probability(await walk(task.tree, decide))


async def vote(model: Model, task: Task, picture: Picture) -> Verdict:
    """A walk that takes the commonest of several answers at each node. A tie goes to the first given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        query, answers = query_for(task, node.question), node.question.answers
        reason: Reason = "unmatched"
        if is_exact(model):
            reading = await read_answer(model, task, picture, query)
            weights = (reading.probabilities / reading.probabilities.max()) ** (
                1 / max(task.temperature, 1e-3)
            )
            generator = random.Random(digest([picture.id, query.prompt, task.sample, task.replicate]))
            given = generator.choices(answers, weights.tolist(), k=VOTES)
            texts = given
        else:
            message = user_message(picture, query.prompt)
            replies = await all_of(model.ask(task.request(message, draw=draw)) for draw in range(VOTES))
            texts = [reply.text or "" for reply in replies]
            given = [answer for text in texts if (answer := match_answer(text, answers, task.matcher))]
            reason = reason_for(replies[0])
        step = Step(question=node.text, reply=" | ".join(texts), answer=None, basis="samples")
        step.outside = 1 - len(given) / VOTES
        if given:
            step.answer = Counter(given).most_common(1)[0][0]
            step.probabilities = {answer: given.count(answer) / len(given) for answer in answers}
        return step, reason

    return _with_path_probability(await walk(task.tree, decide))


async def best_first(model: Model, task: Task, picture: Picture, adjust: Adjust | None = None) -> Verdict:
    """The likeliest leaf. A path only loses probability, so the first leaf popped is the best."""
    order = itertools.count()
    frontier: list[tuple[float, int, tuple[str, ...], Node | Leaf]] = [(0.0, next(order), (), task.tree.root)]
    steps: list[Step] = []
    while True:
        surprise, _, taken, node = heapq.heappop(frontier)
        if isinstance(node, Leaf):
            return verdict_if_answered(node.label, steps, math.exp(-surprise))
        reading = await read_answer(model, task, picture, query_for(task, node.question))
        probabilities = adjust(node, reading.probabilities) if adjust else reading.probabilities
        steps.append(reading.step(node.question, node_path(taken), probabilities))
        for (answer, child), probability in zip(node.children.items(), probabilities, strict=True):
            further = surprise - math.log(max(probability, 1e-300))
            heapq.heappush(frontier, (further, next(order), (*taken, answer), child))


async def likeliest_name(model: Model, task: Task, picture: Picture) -> Verdict:
    return await best_first(model, as_one_question(task), picture)


def _unwrapped(text: str | None) -> str | None:
    try:
        return str(json.loads(text or "")["answer"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return text


def _with_path_probability(verdict: Verdict) -> Verdict:
    taken = [step.probabilities[step.answer] for step in verdict.steps if step.probabilities and step.answer]
    return replace(verdict, confidence=math.prod(taken)) if len(taken) == len(verdict.steps) else verdict

"""The probability of each answer to a question about an image: exact, from logprobs, or from samples."""

import asyncio
import math
import re
import string
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from myopia.datasets.pictures import Picture
from myopia.methods.task import PROBE_TOKENS, Task, Verdict, answered
from myopia.models.interface import Message, Model, Request
from myopia.records import Basis, Step
from myopia.trees.matching import match_answer
from myopia.trees.prompts import fill_question
from myopia.trees.tree import Question

SAMPLES = 5
# Added to each answer's share, so that an answer that was not seen is unlikely and not impossible.
SMOOTHING: dict[Basis, float] = {"exact": 1e-7, "logprobs": 1e-4, "samples": 0.25 / SAMPLES}
Vector = NDArray[np.float64]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Query:
    """A question, and the prompt that puts it."""

    question: Question
    prompt: str


@dataclass(frozen=True)
class AnswerShares:
    """One cell of the answer table."""

    probabilities: Vector  # over the allowed answers, adding up to 1
    outside: float
    basis: Basis
    reply: str | None = None

    def step(self, question: Question, node: str | None = None, adjusted: Vector | None = None) -> Step:
        probabilities = self.probabilities if adjusted is None else adjusted
        return Step(
            question=question.text,
            reply=self.reply,
            answer=question.answers[int(np.argmax(probabilities))] if self.outside < 1 else None,
            node=node,
            probabilities=dict(zip(question.answers, np.round(probabilities, 4).tolist(), strict=True)),
            basis=self.basis,
            outside=round(self.outside, 4),
        )


def verdict_if_answered(label: int, steps: list[Step], confidence: float) -> Verdict:
    """A search's result, unless no reply gave any of the answers and so there was nothing to weigh."""
    if all(step.answer is None for step in steps):
        return Verdict(None, steps, "unmatched")
    return Verdict(label, steps, confidence=confidence)


def is_exact(model: Model) -> bool:
    return bool(getattr(model, "exact", False))


def query_for(task: Task, question: Question) -> Query:
    return Query(question, task.question_prompt(question))


def constrained_request(task: Task, picture: Picture, query: Query) -> Request:
    """The image comes first, so that all questions about it share their beginning."""
    return Request(
        (Message("user", (picture, query.prompt)),), sample=task.sample, choices=query.question.answers
    )


async def all_of(pending: Iterable[Awaitable[Result]]) -> list[Result]:
    """Like gather, but a failure waits for the rest, whose replies may be paid for already."""
    results = await asyncio.gather(*pending, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return [result for result in results if not isinstance(result, BaseException)]


async def read_answer(model: Model, task: Task, picture: Picture, query: Query) -> AnswerShares:
    answers = query.question.answers
    if is_exact(model):
        reply = answered(await model.ask(constrained_request(task, picture, query)))
        return _reading(reply.likelihoods or [], "exact", reply.text)

    prompt, labels = query.prompt, answers
    if not _first_tokens_differ(answers) and len(answers) <= len(string.ascii_uppercase):
        labels = tuple(string.ascii_uppercase[: len(answers)])
        options = "\n".join(f"{letter}. {answer}" for letter, answer in zip(labels, answers, strict=True))
        prompt = fill_question(task.prompts.templates["tree_node_lettered"], query.question, options=options)
    unit_temperature = replace(task, temperature=1.0, replicate=None)
    draws = [
        unit_temperature.request(Message("user", (picture, prompt)), max_tokens=PROBE_TOKENS, draw=draw)
        for draw in range(SAMPLES)
    ]
    first = answered(await model.ask(replace(draws[0], logprobs=True)))
    if first.first_tokens and _first_tokens_differ(labels):
        shares = _first_token_shares(first.first_tokens, labels)
        if sum(shares) > 0:
            return _reading(shares, "logprobs", first.text)
    replies = [first, *await all_of(model.ask(draw) for draw in draws[1:])]
    given = [_given_answer(reply.text, answers, labels, task) for reply in replies]
    return _reading([given.count(answer) / SAMPLES for answer in answers], "samples", first.text)


def _reading(shares: Sequence[float], basis: Basis, reply: str | None) -> AnswerShares:
    smoothed = np.array(shares) + SMOOTHING[basis]
    return AnswerShares(
        smoothed / smoothed.sum(), max(0.0, 1 - max(sum(shares), 1e-12 * (basis == "exact"))), basis, reply
    )


def _given_answer(text: str | None, answers: Sequence[str], labels: Sequence[str], task: Task) -> str | None:
    letter = re.match(r"\W*([A-Z])(?:\W*$|[.):])", text or "")
    if labels != answers and letter and letter[1] in labels:
        return answers[labels.index(letter[1])]
    return match_answer(text, answers, task.matcher)


def _opening(answer: str) -> str:
    """As much of an answer as its first token can be trusted to show."""
    word = re.search(r"\d|[^\W\d]{1,3}", answer.lower())
    return word.group() if word else answer


def _first_tokens_differ(answers: Sequence[str]) -> bool:
    return len({_opening(answer) for answer in answers}) == len(answers)


def _first_token_shares(first_tokens: Mapping[str, float], labels: Sequence[str]) -> list[float]:
    shares = [0.0] * len(labels)
    for token, logprob in first_tokens.items():
        spelling = token.strip(" \n'\"*.[(▁Ġ").lower()
        for index, label in enumerate(labels):
            if spelling.startswith(_opening(label)) and label.lower().startswith(spelling):
                shares[index] += math.exp(logprob)
    return shares

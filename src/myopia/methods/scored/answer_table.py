"""The probability of each answer to a question about an image: exact, from logprobs, or from samples."""

import asyncio
import math
import re
import string
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from myopia.data.pictures import Picture
from myopia.methods.scored.token_shares import opening, read_tokens
from myopia.methods.task import PROBE_TOKENS, Task, Verdict, answered
from myopia.models.interface import (
    USUAL_TOP_LOGPROBS,
    Mark,
    Message,
    Model,
    Reply,
    Request,
    RequestKind,
    Token,
)
from myopia.records import Basis, Step
from myopia.trees.matching import has_word, holds_several_answers, match_answer
from myopia.trees.prompts import default_prompts, fill_question
from myopia.trees.tree import Question

SAMPLES = 5
# Added to each answer's share, so that an answer that was not seen is unlikely and not impossible.
SMOOTHING: dict[Basis, float] = {"exact": 1e-7, "logprobs": 1e-4, "samples": 0.25 / SAMPLES}
MAX_UNMARKED_DOUBT = 0.05
_BY_SAMPLES = f"so probabilities there come from {SAMPLES} free-text samples at temperature 1."
NO_LOGPROBS = Mark(f"Fallback: some or all replies came without logprobs, {_BY_SAMPLES}", "fallback")
UNCLEAR_LOGPROBS = Mark(f"Fallback: some logprobs did not show the answer, {_BY_SAMPLES}", "fallback")
SHARED_TOKENS = Mark(
    f"Fallback: in some replies over {MAX_UNMARKED_DOUBT:.0%} of the answers' probability lay on tokens "
    'that name no one answer. A shared beginning was split evenly, and a word such as "it" was left out.',
    "fallback",
)
Vector = NDArray[np.float64]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Query:
    """A question, and the prompt that puts it."""

    question: Question
    prompt: str


@dataclass(frozen=True)
class Sample:
    """A free-text reply, and the answer that it gives."""

    text: str
    answer: str | None
    several_answers: bool

    @classmethod
    def of(cls, reply: Reply, task: Task, answers: Sequence[str], letters: Sequence[str] = ()) -> "Sample":
        text = reply.text or ""
        letter = re.match(r"\W*([A-Z])(?:\W*$|[.):])", text)
        if letter and letter[1] in letters:
            offered = set(re.findall(r"\b([A-Z])(?:\W*$|[.):])", text)) & set(letters)
            return cls(text, answers[letters.index(letter[1])], len(offered) > 1)
        return cls(text, match_answer(text, answers, task.matcher), holds_several_answers(text, answers))


@dataclass(frozen=True)
class AnswerShares:
    """One cell of the answer table."""

    probabilities: Vector  # over the allowed answers, adding up to 1
    outside: float
    basis: Basis
    reply: str | None = None
    samples: tuple[Sample, ...] = ()  # an endpoint's replies: one beside logprobs, or all that were counted
    mark: Mark | None = None
    # By answer. The probability of one that the server did not list, or that no sample gave, is only a floor.
    seen: tuple[bool, ...] = ()

    def __post_init__(self) -> None:
        if not self.seen:
            object.__setattr__(self, "seen", (True,) * len(self.probabilities))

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
            several_answers=any(sample.several_answers for sample in self.samples),
            mark=self.mark,
        )


def verdict_if_answered(label: int, steps: list[Step], confidence: float | None) -> Verdict:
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
        (Message("user", (picture, query.prompt)),),
        sample=task.sample,
        choices=query.question.answers,
        kind="answer",
        question=query.question,
    )


async def all_of(pending: Iterable[Awaitable[Result]]) -> list[Result]:
    """Like gather, but a failure waits for the rest, whose replies may be paid for already."""
    results = await asyncio.gather(*pending, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return [result for result in results if not isinstance(result, BaseException)]


async def read_answer(model: Model, task: Task, picture: Picture, query: Query) -> AnswerShares:
    if is_exact(model):
        reply = answered(await model.ask(constrained_request(task, picture, query)))
        likelihoods = reply.likelihoods or []
        # However unlikely its answers are, an exact model ranks them.
        outside = max(0.0, 1 - max(sum(likelihoods), 1e-12))
        return AnswerShares(_smoothed(likelihoods, SMOOTHING["exact"]), outside, "exact", reply.text)

    answers = query.question.answers
    letters = _letters_for(answers)
    reply, further = await _first_reply(model, task, picture, query, letters)
    samples = [Sample.of(reply, task, answers, letters)]
    tokens = reply.tokens or [Token("", reply.first_tokens or {})]
    if reading := read_tokens(tokens, letters or answers):
        return AnswerShares(
            _smoothed(reading.shares, _floor(tokens[0])),
            max(0.0, 1 - sum(reading.shares)),
            "logprobs",
            reply.text,
            tuple(samples),
            SHARED_TOKENS if reading.doubt > MAX_UNMARKED_DOUBT else None,
            reading.seen,
        )

    caveat = UNCLEAR_LOGPROBS if reply.first_tokens else NO_LOGPROBS
    replies = await all_of(model.ask(replace(request, caveat=caveat)) for request in further)
    samples += [Sample.of(other, task, answers, letters) for other in replies]
    given = [sample.answer for sample in samples]
    shares = [given.count(answer) / len(given) for answer in answers]
    return AnswerShares(
        _smoothed(shares, SMOOTHING["samples"]),
        given.count(None) / len(given),
        "samples",
        reply.text,
        tuple(samples),
        caveat,
        tuple(share > 0 for share in shares),
    )


def _floor(first: Token) -> float:
    """A long list of tokens shows probabilities far below the usual floor, which would drown them."""
    if len(first.alternatives) <= USUAL_TOP_LOGPROBS:
        return SMOOTHING["logprobs"]
    least = math.exp(min(first.alternatives.values()))
    return min(max(least, SMOOTHING["exact"]), SMOOTHING["logprobs"])


def with_answers_listed(task: Task, query: Query) -> Query:
    """A prompt such as "{question}" suits only a model that scores the answers without seeing them."""
    question = replace(query.question, text=query.prompt)
    templates = ("{question}", task.prompts.templates["tree_node"], default_prompts().templates["tree_node"])
    for template in templates:
        prompt = fill_question(template, question, **task.class_lists)
        if _lists(prompt, question.answers):
            break
    return replace(query, prompt=prompt)


@lru_cache(maxsize=4096)
def _lists(prompt: str, answers: tuple[str, ...]) -> bool:
    return all(has_word(answer, prompt) or has_word(repr(answer), prompt) for answer in answers)


def _letters_for(answers: Sequence[str]) -> tuple[str, ...]:
    """Answers that begin alike are offered under letters. Past Z, logprobs are followed along their names."""
    begin_alike = len({opening(answer) for answer in answers}) < len(answers)
    if begin_alike and len(answers) <= len(string.ascii_uppercase):
        return tuple(string.ascii_uppercase[: len(answers)])
    return ()


async def _first_reply(
    model: Model, task: Task, picture: Picture, query: Query, letters: Sequence[str]
) -> tuple[Reply, list[Request]]:
    """The reply that was asked for logprobs, and the requests for further samples. Decoders share them."""
    if letters:
        pairs = zip(letters, query.question.answers, strict=True)
        options = "\n".join(f"{letter}. {answer}" for letter, answer in pairs)
        prompt = fill_question(task.prompts.templates["tree_node_lettered"], query.question, options=options)
    else:
        prompt = with_answers_listed(task, query).prompt
    first, *further = _draws(
        task, picture, replace(query, prompt=prompt), "lettered_answer" if letters else "answer"
    )
    return answered(await model.ask(first)), further


def _draws(task: Task, picture: Picture, query: Query, kind: RequestKind) -> list[Request]:
    unit_temperature = replace(task, temperature=1.0, replicate=None)
    message = Message("user", (picture, query.prompt))
    draws = [
        unit_temperature.request(
            message, max_tokens=PROBE_TOKENS, draw=draw, kind=kind, question=query.question
        )
        for draw in range(SAMPLES)
    ]
    return [replace(draws[0], logprobs=True), *draws[1:]]


def _smoothed(shares: Sequence[float], smoothing: float) -> Vector:
    smoothed = np.array(shares) + smoothing
    return np.asarray(smoothed / smoothed.sum())

"""The probability of each answer to a question about an image: exact, from logprobs, or from samples."""

import asyncio
import math
import string
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from myopia.data.pictures import Picture
from myopia.marks import Mark
from myopia.methods.arrays import Vector
from myopia.methods.scored.token_shares import agrees_with_text, opening, read_tokens
from myopia.methods.task import PROBE_TOKENS, Declined, Task, Verdict, answered
from myopia.models.interface import USUAL_TOP_LOGPROBS, Message, Model, Request, RequestKind, Token
from myopia.records import Basis, Reason, Step
from myopia.trees.matching import has_word, holds_several_answers, match_answer
from myopia.trees.prompts import default_prompts, fill_question
from myopia.trees.strict_reading import read_lettered, read_strictly, sounds_like_a_refusal
from myopia.trees.tree import Node, Question

SAMPLES = 5
LETTERS = tuple(string.ascii_uppercase)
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
Result = TypeVar("Result")
MISSING = Mark("Some images were classified without an answer that was refused or cut off.", "fallback")


class Query(NamedTuple):
    """A question, and the prompt that puts it."""

    question: Question
    prompt: str


class Sample(NamedTuple):
    """A free-text reply, and the answer that it gives."""

    text: str
    answer: str | None
    several_answers: bool

    @classmethod
    def of(cls, text: str | None, answers: Sequence[str], is_lettered: bool = False) -> "Sample":
        answer = (read_lettered if is_lettered else read_strictly)(text, answers)
        return cls(text or "", answer, answer is None and holds_several_answers(text, answers))

    @property
    def declines(self) -> bool:
        return self.answer is None and sounds_like_a_refusal(self.text)


@dataclass(frozen=True)
class AnswerShares:
    """One cell of the answer table."""

    probabilities: Vector  # over the allowed answers, adding up to 1
    # By answer. The probability of one that the server did not list, or that no sample gave, is only a floor.
    seen: tuple[bool, ...]
    outside: float
    basis: Basis
    reply: str | None = None
    samples: tuple[Sample, ...] = ()  # an endpoint's replies: one beside logprobs, or all that were counted
    mark: Mark | None = None

    @property
    def shown(self) -> list[bool]:
        return [is_seen and self.outside < 1 for is_seen in self.seen]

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
            reason="unmatched",
        )


Cell = AnswerShares | Reason  # of the answer table: the answer, or why there is none


def missing_step(question: Question, reason: Reason, node: str | None = None) -> Step:
    """A question that was refused, filtered or cut off is a missing answer, and the others still count."""
    step = Step(question=question.text, reply=None, answer=None, node=node, detail={"missing": reason})
    step.mark, step.reason = MISSING, reason
    return step


def verdict_if_answered(label: int | None, steps: list[Step], confidence: float) -> Verdict:
    """A search's result, unless no reply gave any of the answers and so there was nothing to weigh."""
    if steps and all(step.mark == MISSING for step in steps):
        raise Declined(steps[0].reason or "refused")
    if label is None or all(step.answer is None for step in steps):
        return Verdict(None, steps, "unidentified" if label is None else "unmatched")
    return Verdict(label, steps, confidence=confidence)


def is_exact(model: Model) -> bool:
    return bool(getattr(model, "exact", False))


def query_for(task: Task, question: Question, template: str | None = None) -> Query:
    """In the words of this template, or else in those of the tree's."""
    if template is None:
        return Query(question, task.question_prompt(question))
    return Query(question, fill_question(template, question, **task.class_lists))


def constrained_request(task: Task, picture: Picture | None, query: Query) -> Request:
    """The image comes first, so that all questions about it share their beginning."""
    question = query.question
    message = Message("user", (picture, query.prompt) if picture else (query.prompt,))
    return Request((message,), sample=task.sample, choices=question.answers, kind="answer", question=question)


async def all_of(pending: Iterable[Awaitable[Result]]) -> list[Result]:
    """Like gather, but a failure waits for the rest, whose replies may be paid for already."""
    results = await asyncio.gather(*pending, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return [result for result in results if not isinstance(result, BaseException)]


async def read_answer(
    model: Model, task: Task, picture: Picture, query: Query, as_evidence: bool = False
) -> AnswerShares:
    """Taken `as_evidence`, a refusal in words is one too, and a reply such as "neither" is left as it is."""
    if is_exact(model):
        reply = answered(await model.ask(constrained_request(task, picture, query)))
        likelihoods = reply.likelihoods or []
        # However unlikely its answers are, an exact model ranks them.
        outside = max(0.0, 1 - max(sum(likelihoods), 1e-12))
        seen = (True,) * len(likelihoods)
        return AnswerShares(_smoothed(likelihoods, SMOOTHING["exact"]), seen, outside, "exact", reply.text)

    question = query.question
    answers = question.answers
    is_lettered = len({opening(answer) for answer in answers}) < len(answers) <= len(LETTERS)
    message = Message("user", (picture, _with_answers_listed(task, query, is_lettered).prompt))
    kind: RequestKind = "lettered_answer" if is_lettered else "answer"
    unit_temperature = replace(task, temperature=1.0, replicate=None)
    draw = partial(unit_temperature.request, message, max_tokens=PROBE_TOKENS, kind=kind, question=question)
    reply = answered(await model.ask(replace(draw(), logprobs=True)))
    samples = [Sample.of(reply.text, answers, is_lettered)]
    tokens = reply.tokens or [Token("", reply.first_tokens or {})]
    spellings = LETTERS[: len(answers)] if is_lettered else answers
    said = None if samples[0].answer is None else answers.index(samples[0].answer)
    reading = read_tokens(tokens, spellings)
    if reading and not samples[0].declines and agrees_with_text(reading, reply, spellings, said):
        smoothed = _smoothed(reading.shares, _floor(tokens[0]))
        outside = max(0.0, 1 - sum(reading.shares))
        mark = SHARED_TOKENS if reading.doubt > MAX_UNMARKED_DOUBT else None
        return AnswerShares(smoothed, reading.seen, outside, "logprobs", reply.text, tuple(samples), mark)

    caveat = UNCLEAR_LOGPROBS if reply.first_tokens else NO_LOGPROBS
    replies = await all_of(model.ask(replace(draw(draw=n), caveat=caveat)) for n in range(1, SAMPLES))
    samples += [Sample.of(other.text, answers, is_lettered) for other in replies]
    if as_evidence and all(sample.declines for sample in samples):
        raise Declined("refused")
    shown = reply.text
    is_none_of_them = as_evidence and not any(match_answer(sample.text, answers) for sample in samples)
    if not (is_none_of_them or any(sample.answer for sample in samples)):
        samples.append(await ask_again(model, task, picture, query, samples[0].text))
        shown = f"{samples[0].text} | {samples[-1].text}"
    given = [sample.answer for sample in samples]
    shares = [given.count(answer) / len(given) for answer in answers]
    probabilities = _smoothed(shares, SMOOTHING["samples"])
    seen = tuple(share > 0 for share in shares)
    outside = given.count(None) / len(given)
    return AnswerShares(probabilities, seen, outside, "samples", shown, tuple(samples), caveat)


async def read_leads(model: Model, task: Task, picture: Picture, node: Node) -> AnswerShares:
    """Each of a node's answers is offered on its own, and a lead gets the sum of its answers' shares."""
    shares = await read_answer(model, task, picture, query_for(task, node.offered))
    if not node.several:
        return shares
    holds = np.array([np.isin(node.offered.answers, node.answers_of(lead)) for lead in node.children])
    samples = tuple(each._replace(answer=node.lead_for(each.answer)) for each in shares.samples)
    seen = tuple((holds @ shares.seen).tolist())
    return replace(shares, probabilities=holds @ shares.probabilities, samples=samples, seen=seen)


async def ask_again(
    model: Model,
    task: Task,
    picture: Picture | None,
    query: Query,
    unread: str | None,
    before: Sequence[Message] = (),
) -> Sample:
    """One more request after a reply that could not be read, in which only the answers are allowed.

    A constraint would force a guess from a model that declined, so that one is offered letters instead.
    """
    answers, is_lettered = query.question.answers, False
    request = constrained_request(task, picture, query)
    if not is_exact(model):
        declined = sounds_like_a_refusal(unread or "")
        is_lettered = declined and len(answers) <= len(LETTERS)
        request = replace(
            constrained_request(task, picture, _with_answers_listed(task, query, is_lettered)),
            max_tokens=PROBE_TOKENS,
            temperature=0,
            sample=f"{task.sample or ''}/after samples",
            choices=None if declined else answers,
            kind="lettered_answer" if is_lettered else "answer",
        )
    reply = await model.ask(replace(request, messages=(*before, *request.messages)))
    return Sample.of(reply.choice, answers, is_lettered)


def _floor(first: Token) -> float:
    """A long list of tokens shows probabilities far below the usual floor, which would drown them."""
    if len(first.alternatives) <= USUAL_TOP_LOGPROBS:
        return SMOOTHING["logprobs"]
    least = math.exp(min(first.alternatives.values()))
    return min(max(least, SMOOTHING["exact"]), SMOOTHING["logprobs"])


def _with_answers_listed(task: Task, query: Query, is_lettered: bool) -> Query:
    """A prompt such as "{question}" suits only a model that scores the answers without seeing them."""
    if is_lettered:
        options = "\n".join(map("{}. {}".format, LETTERS, query.question.answers))
        template = task.prompts.templates["tree_node_lettered"]
        return query._replace(prompt=fill_question(template, query.question, options=options))
    question = replace(query.question, text=query.prompt)
    templates = ("{question}", task.prompts.templates["tree_node"], default_prompts().templates["tree_node"])
    for template in templates:
        prompt = fill_question(template, question, **task.class_lists)
        if _lists(prompt, question.answers):
            break
    return query._replace(prompt=prompt)


@lru_cache(maxsize=4096)
def _lists(prompt: str, answers: tuple[str, ...]) -> bool:
    return all(has_word(answer, prompt) or has_word(repr(answer), prompt) for answer in answers)


def _smoothed(shares: Sequence[float], smoothing: float) -> Vector:
    smoothed = np.array(shares) + smoothing
    return np.asarray(smoothed / smoothed.sum())


async def read_cell(model: Model, task: Task, picture: Picture, query: Query) -> Cell:
    try:
        return await read_answer(model, task, picture, query, as_evidence=True)
    except Declined as declined:
        return declined.reason

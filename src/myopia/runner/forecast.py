"""What a job has still to spend, found by replaying it with sending turned off."""

import base64
import copy
import math
import random
import re
import string
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.io.user_code import UserCodeFailed, load
from myopia.methods.arrays import Vector
from myopia.methods.embedding import embedding_of
from myopia.methods.lookup import OwnFunction
from myopia.methods.scored.answer_table import SAMPLES
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Backend, Model, NotInJournal, Reply, Request
from myopia.models.journal.budget import BATCH, Spend, text_tokens
from myopia.models.journal.replay import JournalledModel
from myopia.runner.backends.openai import provider_of, tier_of
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.job import Job
from myopia.runner.job_status import dollars, duration
from myopia.runner.runner import Runner
from myopia.trees.tree import Question

QUICK_IMAGES = 100  # a quick forecast replays between this many images of a large job and twice as many
MAX_HISTORY_BYTES = 20_000_000  # that are read only to learn a model's price and pace
FALLBACK_PROMPTS = ("tree_node_lettered",)  # sent only after some replies
MAX_REQUESTS_AN_IMAGE = 200
IMAGES_REHEARSED_TWICE = 20
ASSUMED_SECONDS = 2.0
ASSUMED_SHORT_REPLY = 5  # tokens
ASSUMED_PROSE = 300
REPLIES_THAT_SHOW_A_LENGTH = 10
ASSUMPTIONS = f"""
What the figures rest on
- The low end: a short answer takes {ASSUMED_SHORT_REPLY} tokens, and logprobs come where they are asked for.
- The high end: every reply fills its token cap, as a reasoning model's may; a probability takes six requests
  for want of logprobs; and a cheaper service tier is not granted.
- Once a condition has {REPLIES_THAT_SHOW_A_LENGTH} replies on a dataset, both ends follow those. \
A small `limit` narrows the range cheaply.
- Until then images count as on GPT-4o, and a reply takes {ASSUMED_SECONDS:g} s. Walks take the right path."""


class Amounts(NamedTuple):
    requests: float
    input_tokens: float
    output_tokens: float
    dollars: float | None
    seconds: float


@dataclass
class Forecast:
    """One job's."""

    in_flight: int
    gives_logprobs: bool | None = None  # as the job's replies so far show
    # Sums over the requests to make: their number, and their tokens of text, pictures, usual output and cap.
    # The second row is for those that may need to be asked again, for want of logprobs.
    missing: Vector = field(default_factory=lambda: np.zeros((2, 5)))
    # What those replies show of their size: input tokens beyond the text, and output tokens.
    seen: list[tuple[float, int]] = field(default_factory=list)
    replayed: int = 0
    is_estimate: bool = False  # from some of its images
    is_open_ended: bool = False  # what it asks next depends on replies that cannot be made up
    texts: set[str] = field(default_factory=set)  # all that it sends, stored or not

    def size(self, at_worst: bool) -> tuple[float, float, float]:
        """Requests, input tokens and output tokens."""
        # Without logprobs it samples, and if no sample can be read either, it asks once more.
        tries = {True: 1, False: SAMPLES, None: SAMPLES + 1 if at_worst else 1}[self.gives_logprobs]
        requests, text, beyond_text, output, caps = np.dot([1, tries], self.missing).tolist()
        if self.seen:
            beyond_text, output = np.mean(self.seen, axis=0) * requests
        if at_worst and len(self.seen) < REPLIES_THAT_SHOW_A_LENGTH:
            output = max(output, caps)
        return requests, max(0, text + beyond_text), output


class Range(NamedTuple):
    least: Amounts
    most: Amounts

    @classmethod
    def of(cls, forecasts: Sequence[Forecast], client: ModelClient, spend: Spend) -> "Range":
        model = client.settings
        at_once = forecasts[0].in_flight if model.backend_row.remote else 1  # a local batch shares one device
        pace = spend.timed_replies / spend.seconds if spend.seconds else at_once / ASSUMED_SECONDS
        pace = min(pace, (model.requests_per_minute or math.inf) / 60)

        def amounts(at_worst: bool) -> Amounts:
            sizes = (each.size(at_worst) for each in forecasts)
            requests, input_tokens, output_tokens = map(sum, zip(*sizes, strict=True))
            cost: float | None = None
            if not model.backend_row.paid or not requests:
                cost = 0.0
            elif rates := client.rates:
                factor = rates.factor(BATCH if model.batch else tier_of(model))
                factor = max(1, factor) if at_worst and not model.batch else factor  # a tier may be refused
                cost = factor * rates.cost(input_tokens, output_tokens)
            elif spend.tokens and not spend.unpriced:
                cost = spend.dollars * (input_tokens + output_tokens) / spend.tokens
            return Amounts(requests, input_tokens, output_tokens, cost, requests / pace)

        return cls(amounts(at_worst=False), amounts(at_worst=True))

    def in_words(self, is_batched: bool) -> list[str]:
        """Requests, input tokens, output tokens, cost and time."""
        count = "{:,.0f}".format
        writers: list[Callable[[Any], str]] = [count, count, count, dollars, duration]
        spans = [dict.fromkeys(map(write, ends)) for write, *ends in zip(writers, *self, strict=True)]
        *amounts, time = map("–".join, spans)
        return [*amounts, "up to a day a round" if is_batched and self.most.requests else time]

    def budget_note(self, name: str, budget: float | None, spend: Spend) -> list[str]:
        if budget is None or not self.most.dollars or spend.dollars + self.most.dollars <= budget:
            return []
        is_likely = spend.dollars + (self.least.dollars or 0) > budget
        return [f"{name} {'is likely to' if is_likely else 'may'} stop at its budget before it finishes."]


async def forecast_of(
    client: ModelClient, job: Job, counted: set[str] | None = None, *, images: int | None = None
) -> Forecast:
    """`counted` has the keys of the requests that other jobs will make. With `images`, it is quick."""
    fitted = job if isinstance(job, Experiment) and job.about.fitted else None
    table = fitted if fitted and fitted.asks_only_its_table else None
    examples = table.asked_everything if table else job.examples
    step = max(1, len(examples) // images) if images and (table or not fitted) else 1
    async with client.replay(job.dataset, share=slice(None, None, step)) as (model, runner):
        runner.model = stand_in = StandIn(client, model, job, counted)
        stand_in.weight = len(examples) / len(examples[::step]) if examples else 1
        if table and client.settings.embeds and not model.connection.facts.folders.recorded:
            # Each image and each caption is sent once, however many questions there are.
            await runner.for_each(examples[::step], job.picture, lambda _, each: embedding_of(stand_in, each))
            runner.share = slice(1)
        if table:
            await runner.fill_answer_table([table])
        else:
            await runner.classify(stand_in.able_to_run(job), lambda record: None)
    return replace(stand_in.forecast, is_estimate=step > 1)


async def first_requests(
    client: ModelClient, dataset: str, work: Callable[[Backend, Runner], Awaitable[object]]
) -> Forecast:
    """For work such as drafting, whose later requests depend on the replies to these."""
    async with client.replay(dataset) as (model, runner):
        runner.model = stand_in = StandIn(client, model, None)
        with suppress(NotInJournal):
            await work(stand_in, runner)
    return replace(stand_in.forecast, is_open_ended=True)


async def check_prompts_are_sent(client: ModelClient, job: Experiment, flag: str | None = None) -> None:
    """Those of its method, or of --prompts. Or its user would conclude that wording has no effect.

    A prompt is known by its longest fixed part.
    """
    file, prompts = (flag, job.inputs.own_prompts) if flag else (job.about.prompts, job.own_prompts)
    if not file or job.about.is_own_function:
        return
    sent = "\n".join((await forecast_of(client, job, images=1)).texts)
    for name, value in prompts.items():
        texts = value.values() if isinstance(value, dict) else [value] if isinstance(value, str) else value
        parts = (max(re.split(r"\{\w+\}|\n", text), key=len).strip() for text in texts)
        if name in FALLBACK_PROMPTS or any(part in sent for part in parts):
            return
    raise MyopiaError(
        f"{file} has no effect on {job.about.name}, which sends none of its prompts "
        f"({', '.join(prompts)}). prompts/default.yaml says which prompt is for what."
    )


def still_to_spend(client: ModelClient, forecasts: Sequence[Forecast]) -> str:
    """What `plan` says of these jobs, in a line."""
    name = client.name
    facts = client.facts()
    is_quick_to_read = sum(path.stat().st_size for path in facts.folders.own_files()) < MAX_HISTORY_BYTES
    spend = facts.spend() if is_quick_to_read or facts.budget is not None else Spend()
    amounts = Range.of(forecasts, client, spend)
    requests, input_tokens, output_tokens, cost, time = amounts.in_words(client.settings.batch)
    rough = "about " if any(each.is_estimate for each in forecasts) else ""
    if not amounts.most.requests:
        return f"Still to spend on {name}: {rough}0 requests."
    about = "at least " if any(each.is_open_ended for each in forecasts) else rough
    tokens = f"{input_tokens} input and {output_tokens} output tokens"
    line = f"Still to spend on {name}: {about}{requests} requests, {tokens}, cost {cost}, {time}."
    return " ".join([line, *amounts.budget_note(name, client.settings.budget, spend)])


@dataclass
class _Rehearsal:
    """One image's requests. When it is played again, the same replies must lead to the same requests."""

    model: Model
    exact: bool
    reference: str
    replies: dict[str, Reply] = field(default_factory=dict)
    requests: int = 0
    is_repeat: bool = False

    async def ask(self, request: Request) -> Reply:
        self.requests += 1
        if self.requests > MAX_REQUESTS_AN_IMAGE:
            raise UserCodeFailed
        if (key := request.key("")) not in self.replies:
            if self.is_repeat:
                raise MyopiaError(
                    f"{self.reference} asks something else each time that it sees an image, so every rerun "
                    "would be paid for. If it draws at random, use `random.Random(picture.id)`."
                )
            self.replies[key] = await self.model.ask(request)
        return self.replies[key]


class StandIn(Backend):
    """Answers from the journal where it can. Otherwise it counts the request, and makes up a right answer.

    Without a job it cannot make one up, and the work ends at the first replies that are missing.
    """

    def __init__(
        self, client: ModelClient, model: JournalledModel, job: Job | None, counted: set[str] | None = None
    ) -> None:
        may_give_logprobs = provider_of(client.settings).top_logprobs > 0
        self.forecast = Forecast(model.in_flight, gives_logprobs=None if may_give_logprobs else False)
        self.exact = model.exact
        self.weight = 1.0  # the number of images that each one stands for
        self._model = model
        self._counted = set() if counted is None else counted
        self._runs = job.runs if job else ()
        examples = job.considered if isinstance(job, Experiment) else job.examples if job else ()
        self._labels = {example.id: example.label for example in examples}
        self._trees = list(dict.fromkeys(run.task.given_tree for run in self._runs if run.task.given_tree))
        self._captions: set[tuple[str, ...] | None] = set()

    def able_to_run(self, job: Job) -> Job:
        """A user's function may fail on a made-up reply, or ask for ever. Its count is then a lower bound."""
        if not isinstance(job.method, OwnFunction):
            return job
        method = replace(job.method, rehearsal=True)
        load(method.reference, rehearsal=True)  # whose errors are real
        twice = {example.id for example in job.examples[:IMAGES_REHEARSED_TWICE]}

        async def rehearse(model: Model, task: Task, picture: Picture) -> Verdict:
            try:
                await method(first := _Rehearsal(model, self.exact, method.reference), task, picture)
                if picture.id in twice:
                    await method(replace(first, requests=0, is_repeat=True), task, picture)
            except UserCodeFailed:
                self.forecast.is_open_ended = True
            return Verdict(None)

        job = copy.copy(job)
        job.method = rehearse
        return job

    async def ask(self, request: Request) -> Reply:
        forecast = self.forecast
        forecast.texts.update([request.text, *(request.choices or ())])
        try:
            reply = await self._model.ask(request)
        except NotInJournal as missing:
            self._count(missing.request)
            if missing.request.embed and request.choices not in self._captions:
                self._captions.add(request.choices)
                for caption in request.choices or ():
                    await self.ask(Request.to_embed(caption))
            if not self._runs:
                raise
            reply = self._made_up(missing.request)
        else:
            forecast.replayed += 1
            if request.logprobs:
                forecast.gives_logprobs = reply.first_tokens is not None
            if reply.input_tokens is not None:
                forecast.seen.append((reply.input_tokens - text_tokens(request), reply.output_tokens or 0))
        # Real and made-up embeddings would differ in length.
        return Reply(embedding=base64.b64encode(bytes(4)).decode()) if request.embed else reply

    def _count(self, request: Request) -> None:
        facts, forecast = self._model.connection.facts, self.forecast
        if (key := request.key(facts.id, facts.extra_body)) in self._counted:
            return
        self._counted.add(key)
        picture_tokens, times = (self._tiles(request.picture), self.weight) if request.picture else (0, 1)
        cap = request.max_tokens or 0
        may_lack_logprobs = request.logprobs and forecast.gives_logprobs is None
        usual = min(cap, ASSUMED_PROSE if request.kind == "prose" else ASSUMED_SHORT_REPLY)
        sizes = np.array([1, text_tokens(request), picture_tokens, usual, cap])
        forecast.missing[int(may_lack_logprobs)] += times * sizes

    def _tiles(self, picture: Picture) -> int:
        """GPT-4o's rule, for want of a reply that shows this model's."""
        width, height = picture.size
        scale = min(1, 2048 / max(width, height), 768 / min(width, height))
        tiles = math.ceil(width * scale / 512) * math.ceil(height * scale / 512)
        return 85 if picture.settings.detail == "low" else 85 + 170 * tiles

    def _made_up(self, request: Request) -> Reply:
        if request.kind == "prose":
            return Reply("word " * (min(request.max_tokens or 0, ASSUMED_PROSE) * 4 // 5))
        classes = self._runs[0].task.classes
        image = request.picture.id if request.picture else ""
        label = self._labels.get(image)
        if label is None or label not in classes:
            label = random.Random(image).choice(list(classes))
        if request.question is None:
            return Reply(classes[label])
        position = self._right_answer(request.question, label, classes[label])
        text = request.question.answers[position]
        if request.kind == "numbered_answer":
            text = str(position + 1)
        elif request.kind == "lettered_answer":
            text = string.ascii_uppercase[position]
        weights = [1.0 if choice == text else 0.001 for choice in request.choices or []]
        return Reply(
            text,
            likelihoods=[weight / sum(weights) for weight in weights],
            first_tokens=None if self.forecast.gives_logprobs is False else {text: 0.0},
        )

    def _right_answer(self, question: Question, label: int, name: str) -> int:
        """Its position. Elsewhere the classes answer differently, or a fit would see no reason to ask."""
        steps = (step for tree in self._trees for step in tree.true_path(label))
        right = next((node.answers_of(lead)[0] for node, lead in steps if node.offered == question), name)
        if right in question.answers:
            return question.answers.index(right)
        return random.Random(f"{question.text} {label}").randrange(len(question.answers))

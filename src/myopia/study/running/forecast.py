"""What a config has done and has still to spend, found by replaying its jobs with sending turned off."""

import base64
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from myopia.conditions import CONDITIONS
from myopia.datasets.pictures import Picture
from myopia.methods.task import PROBE_TOKENS
from myopia.models.backend import Backend
from myopia.models.interface import NotInJournal, Reply, Request
from myopia.models.journalled import JournalledModel
from myopia.models.spending import Spend, text_tokens
from myopia.records import Record
from myopia.study.config.schema import Config, Drafted, ModelConfig, StudyConfig
from myopia.study.planning.jobs import Job, jobs_of
from myopia.study.planning.paths import drafted_tree
from myopia.study.running.connect import provider_of, rates_of, spend_of
from myopia.study.running.infer import open_job_model, perform
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.runner import Runner, Tally

ASSUMED_SECONDS = 2.0
ASSUMED_SHORT_REPLY = 5  # tokens


@dataclass
class Forecast:
    """The requests that a job has still to make."""

    requests: int = 0
    text_tokens: float = 0.0
    guessed_picture_tokens: float = 0.0
    guessed_output_tokens: float = 0.0
    # What the job's replies so far show: input tokens beyond the text, and output tokens.
    seen: list[tuple[float, int]] = field(default_factory=list)

    @property
    def input_tokens(self) -> float:
        seen = fmean(beyond for beyond, _ in self.seen) * self.requests if self.seen else None
        return max(0.0, self.text_tokens + (self.guessed_picture_tokens if seen is None else seen))

    @property
    def output_tokens(self) -> float:
        return (
            fmean(output for _, output in self.seen) * self.requests
            if self.seen
            else self.guessed_output_tokens
        )

    def dollars(self, model: ModelConfig, spend: Spend) -> float | None:
        if not model.is_remote or not self.requests:
            return 0.0
        if rates := rates_of(model):
            return rates.cost(self.input_tokens, self.output_tokens)
        tokens_bought = spend.input_tokens + spend.output_tokens
        if spend.unpriced or not tokens_bought:
            return None
        return spend.dollars * (self.input_tokens + self.output_tokens) / tokens_bought

    def seconds(self, model: ModelConfig, spend: Spend, in_flight: int) -> float:
        pace = spend.timed_replies / spend.seconds if spend.seconds else in_flight / ASSUMED_SECONDS
        return self.requests / min(pace, (model.requests_per_minute or math.inf) / 60)


class CountingModel(Backend):
    """Answers from the journal where it can. Otherwise it counts the request, and makes up a right answer."""

    def __init__(
        self,
        model: JournalledModel,
        inputs: DatasetInputs,
        study: StudyConfig,
        counted: set[str],
        walks: bool,
    ) -> None:
        self.exact = model.exact
        self.forecast = Forecast()
        self.gives_logprobs = True
        self._model = model
        self._counted = counted
        self._labels = {example.id: example.label for example in inputs.dataset.examples}
        self._classes = inputs.dataset.classes
        self._trees = [inputs.tree(name) for name in inputs.tree_names(study)] if walks else []
        self._picture_tokens: dict[str, int] = {}

    async def ask(self, request: Request) -> Reply:
        if request.embed:
            return await self._embed(request)
        try:
            reply = await self._model.ask(request)
        except NotInJournal:
            self._count(request)
            return self._made_up(request)
        if request.logprobs:
            self.gives_logprobs = reply.first_tokens is not None
        if reply.input_tokens is not None:
            self.forecast.seen.append((reply.input_tokens - text_tokens(request), reply.output_tokens or 0))
        return reply

    async def _embed(self, request: Request) -> Reply:
        try:
            await self._model.ask(request)
        except NotInJournal:
            self._count(request)
        return Reply(embedding=base64.b64encode(bytes(4)).decode())

    def _count(self, request: Request) -> None:
        if (key := request.key("")) in self._counted:
            return
        self._counted.add(key)
        forecast = self.forecast
        forecast.requests += 1
        forecast.text_tokens += text_tokens(request)
        forecast.guessed_picture_tokens += self._tiles(request.picture) if request.picture else 0
        forecast.guessed_output_tokens += (
            (request.max_tokens or 0) if _is_prose(request) else ASSUMED_SHORT_REPLY
        )

    def _tiles(self, picture: Picture) -> int:
        """GPT-4o's rule, for want of a reply that shows this model's."""
        if picture.id not in self._picture_tokens:
            width, height = picture.pixels().size
            scale = min(1, 2048 / max(width, height), 768 / min(width, height))
            tiles = math.ceil(width * scale / 512) * math.ceil(height * scale / 512)
            self._picture_tokens[picture.id] = 85 if picture.settings.detail == "low" else 85 + 170 * tiles
        return self._picture_tokens[picture.id]

    def _made_up(self, request: Request) -> Reply:
        text = (
            "word " * ((request.max_tokens or 0) * 4 // 5)
            if _is_prose(request)
            else self._right_answer(request)
        )
        weights = [1.0 if choice == text else 0.001 for choice in request.choices or []]
        return Reply(
            text,
            likelihoods=[w / sum(weights) for w in weights],
            first_tokens={text.split()[0]: 0.0} if self.gives_logprobs else None,
        )

    def _right_answer(self, request: Request) -> str:
        prompt = next((part for part in reversed(request.parts) if isinstance(part, str)), "")
        if request.picture is None:
            return "none"
        label = self._labels[request.picture.id]
        on_path = [step for tree in self._trees for step in tree.true_path(label) if step[0].text in prompt]
        if not on_path:
            return self._classes[label]
        node, answer = max(on_path, key=lambda step: len(step[0].text))
        is_numbered = request.max_tokens == PROBE_TOKENS and f"\n1. {node.question.answers[0]}" in prompt
        return str(node.question.answers.index(answer) + 1) if is_numbered else answer


def _is_prose(request: Request) -> bool:
    return request.any_temperature or (request.max_tokens or 0) > 100


def chosen_jobs(config: Config) -> Iterator[tuple[str, DatasetInputs, Job]]:
    for name in config.study:
        for dataset in config.studies[name].datasets:
            inputs = DatasetInputs(config, dataset)
            yield from ((name, inputs, job) for job in jobs_of(config, config.studies[name], dataset))


def awaits_its_tree(inputs: DatasetInputs, job: Job) -> bool:
    is_drafted = isinstance(inputs.entry.tree, Drafted)
    return is_drafted and CONDITIONS[job.condition].uses_tree and not drafted_tree(job.dataset).exists()


async def forecast_of(
    config: Config, study: str, inputs: DatasetInputs, job: Job, counted: set[str]
) -> tuple[Forecast, int]:
    """With the model's requests in flight. `counted` holds what its other jobs on the dataset will buy."""
    settings = config.studies[study]
    async with open_job_model(config, settings, job, send=False) as model:
        counter = CountingModel(model, inputs, settings, counted, CONDITIONS[job.condition].uses_tree)
        counter.gives_logprobs = provider_of(config.models[job.model]).top_logprobs > 0
        runner = Runner(counter, job.model, {})
        await perform(runner, inputs, settings, job.condition, lambda record: None)
    if runner.tally.stopped:
        raise runner.tally.stopped
    return counter.forecast, model.in_flight


async def progress_of(
    config: Config, study: str, inputs: DatasetInputs, job: Job
) -> tuple[Tally, float | None]:
    """How far a job is, and what its finished images cost."""
    costs: list[float | None] = []

    def note(record: Record) -> None:
        costs.append(record.cost)

    async with open_job_model(config, config.studies[study], job, send=False) as model:
        runner = Runner(model, job.model, {})
        await perform(runner, inputs, config.studies[study], job.condition, note)
    if runner.tally.stopped:
        raise runner.tally.stopped
    return runner.tally, None if None in costs else sum(filter(None, costs))


def spent_on(config: Config, model: str) -> Spend:
    return spend_of(config.models[model], Path(config.journal, model))

"""What a config has done and has still to spend, found by replaying its jobs with sending turned off."""

import base64
import math
import random
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from myopia.config.schema import Config, ModelConfig, StudyConfig
from myopia.data.pictures import Picture
from myopia.methods.conditions import CONDITIONS
from myopia.methods.scored.answer_table import SAMPLES
from myopia.models.backend import Backend
from myopia.models.interface import NotInJournal, Reply, Request
from myopia.models.journal.replay import JournalledModel
from myopia.models.journal.spending import BATCH, Spend, text_tokens
from myopia.models.journal.store import Journal
from myopia.records import Record
from myopia.runner.backends.openai import provider_of, tier_of
from myopia.runner.connect import rates_of, spend_of
from myopia.runner.inputs import DatasetInputs
from myopia.trees.tree import Question
from myopia.workflow.infer import client_of, perform
from myopia.workflow.planning.dataset_files import drafted_files
from myopia.workflow.planning.jobs import StudyJob, jobs_of

ASSUMED_SECONDS = 2.0
ASSUMED_SHORT_REPLY = 5  # tokens
ASSUMED_PROSE = 300
REPLIES_THAT_SHOW_A_LENGTH = 10


class Amounts(NamedTuple):
    requests: int
    input_tokens: float
    output_tokens: float
    dollars: float | None
    seconds: float


@dataclass
class Missing:
    """Requests that have still to be made."""

    requests: int = 0
    text_tokens: float = 0.0
    guessed_picture_tokens: float = 0.0
    guessed_output_tokens: float = 0.0
    most_output_tokens: float = 0.0

    def add(self, request: Request, picture_tokens: int, times: int = 1) -> None:
        cap = request.max_tokens or 0
        self.requests += times
        self.text_tokens += times * text_tokens(request)
        self.guessed_picture_tokens += times * picture_tokens
        self.guessed_output_tokens += times * min(
            cap, ASSUMED_PROSE if request.kind == "prose" else ASSUMED_SHORT_REPLY
        )
        self.most_output_tokens += times * cap


@dataclass
class Forecast:
    """One job's."""

    in_flight: int
    missing: Missing = field(default_factory=Missing)
    with_fallback: Missing = field(default_factory=Missing)  # if the logprobs that are asked for do not come
    gives_logprobs: bool | None = None  # as the job's replies so far show
    # What those replies show of their size: input tokens beyond the text, and output tokens.
    seen: list[tuple[float, int]] = field(default_factory=list)
    stored_under: Counter[str] = field(default_factory=Counter)  # missing replies that other names have

    def least(self, model: ModelConfig, spend: Spend) -> Amounts:
        missing = self.with_fallback if self.gives_logprobs is False else self.missing
        return self._amounts(missing, self._usual_output(missing), model, spend)

    def most(self, model: ModelConfig, spend: Spend) -> Amounts:
        missing = self.missing if self.gives_logprobs else self.with_fallback
        is_known = len(self.seen) >= REPLIES_THAT_SHOW_A_LENGTH
        output = max(self._usual_output(missing), 0 if is_known else missing.most_output_tokens)
        return self._amounts(missing, output, model, spend, is_tier_refused=True)

    def _usual_output(self, missing: Missing) -> float:
        if self.seen:
            return fmean(output for _, output in self.seen) * missing.requests
        return missing.guessed_output_tokens

    def _amounts(
        self, missing: Missing, output: float, model: ModelConfig, spend: Spend, is_tier_refused: bool = False
    ) -> Amounts:
        beyond_text = missing.guessed_picture_tokens
        if self.seen:
            beyond_text = fmean(beyond for beyond, _ in self.seen) * missing.requests
        input_tokens = max(0.0, missing.text_tokens + beyond_text)
        tokens_bought = spend.input_tokens + spend.output_tokens
        dollars: float | None = None
        if not model.backend_row.paid or not missing.requests:
            dollars = 0.0
        elif rates := rates_of(model):
            factor = rates.factor(BATCH if model.batch else tier_of(model))
            factor = max(1, factor) if is_tier_refused and not model.batch else factor
            dollars = factor * rates.cost(input_tokens, output)
        elif tokens_bought and not spend.unpriced:
            dollars = spend.dollars * (input_tokens + output) / tokens_bought
        at_once = self.in_flight if model.backend_row.remote else 1  # a local batch shares one device
        pace = spend.timed_replies / spend.seconds if spend.seconds else at_once / ASSUMED_SECONDS
        seconds = missing.requests / min(pace, (model.requests_per_minute or math.inf) / 60)
        return Amounts(missing.requests, input_tokens, output, dollars, seconds)


@dataclass
class Counted:
    """What one model's jobs on one dataset share."""

    other_names: Mapping[str, Journal]
    keys: set[str] = field(default_factory=set)  # of the requests that some job has counted

    @classmethod
    def beside(cls, config: Config, job: StudyJob) -> "Counted":
        folders = sorted(Path(config.journal).glob(f"*/{job.dataset}/"))
        own_id = config.models[job.model].id
        ruled_out = {name for name, model in config.models.items() if name == job.model or model.id != own_id}
        return cls({each.parent.name: Journal(each) for each in folders if each.parent.name not in ruled_out})


class CountingModel(Backend):
    """Answers from the journal where it can. Otherwise it counts the request, and makes up a right answer."""

    def __init__(
        self,
        model: JournalledModel,
        inputs: DatasetInputs,
        study: StudyConfig,
        counted: Counted,
        walks: bool,
        may_give_logprobs: bool,
    ) -> None:
        self.exact = model.exact
        self.forecast = Forecast(model.in_flight, gives_logprobs=None if may_give_logprobs else False)
        self._model = model
        self._counted = counted
        to_fit_on = inputs.fit_examples if inputs.entry.fit_split else []
        self._labels = {example.id: example.label for example in (*inputs.dataset.examples, *to_fit_on)}
        self._classes = inputs.dataset.classes
        self._trees = [inputs.tree(name) for name in inputs.tree_names(study)] if walks else []
        self._picture_tokens: dict[str, int] = {}

    async def ask(self, request: Request) -> Reply:
        try:
            reply = await self._model.ask(request)
        except NotInJournal as missing:
            self._count(missing.request)
            reply = self._made_up(missing.request)
        else:
            if request.logprobs:
                self.forecast.gives_logprobs = reply.first_tokens is not None
            if reply.input_tokens is not None:
                self.forecast.seen.append(
                    (reply.input_tokens - text_tokens(request), reply.output_tokens or 0)
                )
        # Real and made-up embeddings would differ in length.
        return Reply(embedding=base64.b64encode(bytes(4)).decode()) if request.embed else reply

    def _count(self, request: Request) -> None:
        facts, forecast = self._model.connection.facts, self.forecast
        if (key := request.key(facts.id, facts.extra_body)) in self._counted.keys:
            return
        self._counted.keys.add(key)
        picture_tokens = self._tiles(request.picture) if request.picture else 0
        may_fall_back = request.logprobs and forecast.gives_logprobs is None
        forecast.missing.add(request, picture_tokens)
        forecast.with_fallback.add(request, picture_tokens, SAMPLES if may_fall_back else 1)
        forecast.stored_under.update(
            name for name, other in self._counted.other_names.items() if key in other
        )

    def _tiles(self, picture: Picture) -> int:
        """GPT-4o's rule, for want of a reply that shows this model's."""
        if picture.id not in self._picture_tokens:
            width, height = picture.size
            scale = min(1, 2048 / max(width, height), 768 / min(width, height))
            tiles = math.ceil(width * scale / 512) * math.ceil(height * scale / 512)
            self._picture_tokens[picture.id] = 85 if picture.settings.detail == "low" else 85 + 170 * tiles
        return self._picture_tokens[picture.id]

    def _made_up(self, request: Request) -> Reply:
        if request.kind == "prose":
            return Reply("word " * (min(request.max_tokens or 0, ASSUMED_PROSE) * 4 // 5))
        label = self._labels[request.picture.id] if request.picture else None
        if request.question is None:
            return Reply("none" if label is None else self._classes[label])
        position = 0 if label is None else self._right_answer(request.question, label)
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

    def _right_answer(self, question: Question, label: int) -> int:
        """Its position. Elsewhere the classes answer differently, or a fit would see no reason to ask."""
        steps = (step for tree in self._trees for step in tree.true_path(label))
        right = next((answer for node, answer in steps if node.question == question), self._classes[label])
        if right in question.answers:
            return question.answers.index(right)
        return random.Random(f"{question.text} {label}").randrange(len(question.answers))


def chosen_jobs(config: Config) -> Iterator[tuple[str, DatasetInputs, StudyJob]]:
    for name in config.study:
        for dataset in config.studies[name].datasets:
            inputs = DatasetInputs(config, dataset)
            yield from ((name, inputs, job) for job in jobs_of(config, config.studies[name], dataset))


def awaits_drafting(inputs: DatasetInputs, job: StudyJob) -> bool:
    return not all(
        path.exists() for path in drafted_files(inputs.entry, job.dataset, [job.condition]).values()
    )


async def forecast_of(
    config: Config, study: str, inputs: DatasetInputs, job: StudyJob, counted: Counted
) -> Forecast:
    settings = config.studies[study]
    walks, logprobs = CONDITIONS[job.condition].uses_tree, provider_of(config.models[job.model]).top_logprobs
    client = client_of(config, settings, job.model, send=False)
    async with client.open(job.dataset) as model:
        counter = CountingModel(model, inputs, settings, counted, walks, may_give_logprobs=logprobs > 0)
        runner = client.runner(counter)
        await perform(runner, inputs, settings, job.condition, lambda record: None)
    runner.tally.raise_any_failure()
    return counter.forecast


@dataclass
class Progress:
    """Of one job with one tree."""

    total: int = 0
    done: int = 0
    unresolved: Counter[str] = field(default_factory=Counter)  # by reason
    cost: float | None = 0.0  # of the finished images

    def add(self, record: Record) -> None:
        self.done += 1
        if record.reason:
            self.unresolved[record.reason] += 1
        self.cost = None if self.cost is None or record.cost is None else self.cost + record.cost


async def progress_of(
    config: Config, study: str, inputs: DatasetInputs, job: StudyJob
) -> dict[str, Progress]:
    """By the name of the tree, which is empty for the dataset's own and for none."""
    settings = config.studies[study]
    trees = inputs.tree_names(settings) if CONDITIONS[job.condition].uses_tree else [""]
    progress: dict[str, Progress] = defaultdict(Progress, {tree: Progress() for tree in trees})
    client = client_of(config, settings, job.model, send=False)
    async with client.open(job.dataset) as model:
        runner = client.runner(model)
        await perform(
            runner, inputs, settings, job.condition, lambda record: progress[record.tree].add(record)
        )
    runner.tally.raise_any_failure()
    for each in progress.values():
        each.total = runner.tally.total // len(progress)
    return progress


def spent_on(config: Config, model: str) -> Spend:
    return spend_of(config.models[model], Path(config.journal, model))

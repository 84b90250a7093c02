"""The one runner: puts an experiment's images through its method, concurrently, and hands on the records."""

import io
import math
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from PIL import Image

from myopia.datasets.dataset import Example
from myopia.datasets.pictures import Picture
from myopia.datasets.sampling import balanced_order
from myopia.errors import MyopiaError
from myopia.methods.answer_table import AnswerShares, Query
from myopia.methods.embedding import Nearest
from myopia.methods.fitting import Fitted, table_row
from myopia.methods.task import Declined, Verdict, image_description
from myopia.methods.walk import Probe
from myopia.models.backend import Backend
from myopia.models.interface import Model, Stopped, Unanswered
from myopia.records import FitSummary, Record
from myopia.study.running.cross_fitting import AnswerTable
from myopia.study.running.experiment import Experiment, Run
from myopia.study.running.run_records import Meter, make_record, run_key
from myopia.study.running.schedule import Rank, Schedule, Work, aside

MOST_WALKS_STARTED_EARLY = 20
NOTHING_TO_FIT_ON = "the images to fit on are not all answered"


@dataclass
class Solver:
    """A run's method, made ready."""

    solve: Callable[[Model, Example, Picture | None], Awaitable[Verdict]]
    summary_once: Callable[[Example], FitSummary | None] = lambda example: None
    marks: Sequence[str] = ()


@dataclass
class Tally:
    total: int = 0
    done: int = 0
    unresolved: int = 0
    pending: int = 0
    first_failure: str | None = None
    stopped: MyopiaError | None = None
    bug: Exception | None = None


@dataclass(frozen=True)
class Shard:
    number: int = 1
    of: int = 1

    def part(self, examples: Sequence[Example]) -> Sequence[Example]:
        return examples[self.number - 1 :: self.of]


class Runner:
    """With `partial`, a fitted method makes do with the images that have been answered."""

    def __init__(
        self,
        model: Backend,
        name: str,
        model_settings: dict[str, Any],
        shard: Shard = Shard(),
        partial: bool = False,
        schedule: Schedule | None = None,
    ) -> None:
        self.tally = Tally()
        self._model = model
        self._name = name
        self._model_settings = model_settings
        self._shard = shard
        self._partial = partial
        self._schedule = schedule or Schedule(model)

    def stop(self, reason: MyopiaError) -> None:
        """Start nothing more, and let what is in flight reach the journal."""
        self.tally.stopped = self.tally.stopped or reason
        self._model.halt(reason if isinstance(reason, Stopped) else Stopped(str(reason)))

    def settings(self, run: Run) -> dict[str, Any]:
        return {**self._model_settings, **run.keys["settings"]}

    async def classify(
        self, experiment: Experiment, emit: Callable[[Record], object], finished: Collection[Any] = ()
    ) -> None:
        """Emit a record for each run and image, except those whose `record_key` is in `finished`."""
        examples = self._shard.part(experiment.examples)
        solvers: dict[Run, Solver] = {}

        async def prepare(run: Run) -> None:
            solvers[run] = await self._solver(experiment, run)

        for run in experiment.runs:
            await self._attempt(partial(prepare, run), counted=False)
        self.tally.total, self.tally.done = len(examples) * len(experiment.runs), 0
        self.tally.pending = len(examples) * (len(experiment.runs) - len(solvers))

        async def solve(run: Run, example: Example, picture: Picture | None) -> None:
            meter = Meter(self._model, self._model.exact)
            try:
                verdict = await solvers[run].solve(meter, example, picture)
            except Declined as declined:
                verdict = Verdict(None, reason=declined.reason)
            self.tally.unresolved += verdict.reason is not None
            record = make_record(
                experiment, run, example, verdict, meter, self._name, self.settings(run), solvers[run].marks
            )
            record.image_sha256 = picture.identity["sha256"] if picture else None
            record.fit = solvers[run].summary_once(example)
            emit(record)

        def work() -> Iterator[tuple[Rank, Work]]:
            for rank, example in _ranked(examples, takes_turns=experiment.about.kind != "single"):
                runs = [run for run in solvers if run_key(run, example) not in finished]
                self.tally.done += len(solvers) - len(runs)
                picture = experiment.picture(example) if example.id and runs else None
                yield from ((rank, partial(solve, run, example, picture)) for run in runs)

        await self._work_through(work())

    async def describe(self, experiments: Sequence[Experiment]) -> None:
        """Ask for the image descriptions that several conditions share."""
        widest = max(experiments, key=lambda experiment: len(experiment.examples))
        task = widest.runs[0].task
        await self.for_each(
            self._shard.part(widest.examples),
            widest.picture,
            lambda _, picture: image_description(self._model, task, picture),
        )

    async def fill_answer_table(self, experiments: Sequence[Experiment]) -> None:
        """Fill the answer table that fitted conditions share, with all of an image's questions at once."""
        wanted = [({example.id for example in each.asked_everything}, _queries(each)) for each in experiments]
        everything = list(
            {example.id: example for each in experiments for example in each.asked_everything}.values()
        )

        def row(example: Example, picture: Picture) -> Awaitable[object]:
            queries = dict.fromkeys(
                query for images, each in wanted if example.id in images for query in each
            )
            return table_row(self._model, experiments[0].runs[0].task, picture, list(queries))

        await self.for_each(self._shard.part(everything), experiments[0].picture, row)

    async def _solver(self, experiment: Experiment, run: Run) -> Solver:
        method, task = experiment.method, run.task
        if isinstance(method, Probe):
            probe = method.arms[run.keys["arm"]]
            return Solver(lambda model, example, picture: probe(model, task, picture, example.label))
        if isinstance(method, Fitted):
            return await self._fitted_solver(experiment, run)
        ready = await method.prepare(self._model, task) if isinstance(method, Nearest) else method
        return Solver(lambda model, _, picture: ready(model, task, cast(Picture, picture)))

    async def _fitted_solver(self, experiment: Experiment, run: Run) -> Solver:
        table = await self.answer_table(experiment, run)
        folds = experiment.split.folds(run.keys["repeat"])
        if folds and len({folds[example.id] for example in table.rows}) < 2:
            raise Unanswered(NOTHING_TO_FIT_ON)
        fits = await aside(partial(table.fits, folds, experiment.examples, run.keys["repeat"]))
        summaries = {fold: fit.summary for fold, fit in fits.items()}
        is_blank = table.unanswered == 1

        async def solve(model: Model, example: Example, picture: Picture | None) -> Verdict:
            verdict = await fits[folds.get(example.id)].classifier(model, table.task, cast(Picture, picture))
            if is_blank:
                return Verdict(None, verdict.steps, "unmatched")
            return replace(verdict, confidence=None) if experiment.about.control else verdict

        return Solver(solve, lambda example: summaries.pop(folds.get(example.id), None), table.marks)

    async def answer_table(self, experiment: Experiment, run: Run) -> AnswerTable:
        """Ask a fitted method's questions about every image that it is to be fitted on."""
        method = experiment.method
        assert isinstance(method, Fitted)
        task = method.frame(run.task)
        queries = method.queries(task)
        rows: dict[Example, list[AnswerShares]] = {}
        marks: set[str] = set()

        async def read_row(example: Example, picture: Picture) -> None:
            meter = Meter(self._model, self._model.exact)
            rows[example] = await table_row(meter, task, picture, queries)
            marks.update(meter.marks)

        await self.for_each(experiment.training, experiment.picture, read_row)
        if self.tally.stopped or not rows or (self.tally.pending and not self._partial):
            raise Unanswered(NOTHING_TO_FIT_ON)
        in_order = {example: rows[example] for example in experiment.training if example in rows}
        return AnswerTable(experiment.about, method, task, in_order, sorted(marks))

    async def for_each(
        self,
        examples: Sequence[Example],
        picture_of: Callable[[Example], Picture],
        ask: Callable[[Example, Picture], Awaitable[object]],
    ) -> None:
        async def ask_about(example: Example) -> None:
            with suppress(Declined):  # scored later, by the condition that needs this reply
                await ask(example, picture_of(example))

        self.tally.total, self.tally.done, self.tally.pending = len(examples), 0, 0
        await self._work_through((rank, partial(ask_about, example)) for rank, example in _ranked(examples))

    async def _work_through(self, work: Iterable[tuple[Rank, Work]]) -> None:
        attempts = ((rank, partial(self._attempt, item)) for rank, item in work)
        whole = partial(self._schedule.work_through, attempts, lambda: self.tally.stopped)
        await self._attempt(whole, counted=False)

    async def _attempt(self, work: Work, counted: bool = True) -> None:
        try:
            await work()
            self.tally.done += counted
        except Unanswered as failure:
            self.tally.pending += counted
            self.tally.first_failure = self.tally.first_failure or str(failure)
        except MyopiaError as reason:
            self.stop(reason)
        except OSError as error:
            self.stop(Stopped(f"{error.filename or 'A file'}: {error.strerror or error}."))
        except Exception as bug:  # in a user's method, say: raised once the replies in flight are saved
            self.tally.bug = self.tally.bug or bug
            self.stop(Stopped(repr(bug)))


def _queries(experiment: Experiment) -> list[Query]:
    fitted = experiment.method
    assert isinstance(fitted, Fitted)
    return [query for run in experiment.runs for query in fitted.queries(fitted.frame(run.task))]


def _ranked(examples: Sequence[Example], takes_turns: bool = False) -> Iterator[tuple[Rank, Example]]:
    """The first request is the preflight, and servers that refuse images refuse the small ones.

    The rest follow balanced over the classes, so that a run that stops early is still a fair sample.
    """

    def shorter_side(example: Example | None) -> float:
        if example is None or not example.id:
            return math.inf
        with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(example.read())) as image:
            return int(min(image.size))
        return 0

    smallest = min(examples, key=shorter_side, default=None)
    ordered = sorted(balanced_order(examples), key=lambda example: example is not smallest)
    side = shorter_side(smallest)
    # A study's last walks start early, so that single requests, and not one deep walk, are the last to end.
    last = len(ordered) - min(MOST_WALKS_STARTED_EARLY, len(ordered) // 5) if takes_turns else math.inf
    return (((min(position, last), side), example) for position, example in enumerate(ordered))

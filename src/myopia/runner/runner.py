"""The one runner: puts an experiment's images through its method, concurrently, and hands on the records."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from myopia.config.schema import ModelConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.methods.embedding import ByCaptions, Nearest, embedding_of
from myopia.methods.fitting import Fitted, table_row
from myopia.methods.missing import Cell
from myopia.methods.paper.walk import Probe
from myopia.methods.scored.answer_table import Query, Vector
from myopia.methods.task import Declined, Task, Verdict, image_description, reason_for
from myopia.models.backend import Backend
from myopia.models.interface import Model, Reply, Stopped, Unanswered
from myopia.records import FitSummary, Record
from myopia.runner.cross_fitting import AnswerTable
from myopia.runner.experiment import Experiment
from myopia.runner.job import Job, Run
from myopia.runner.ordering import ranked
from myopia.runner.run_records import Meter, make_record, run_key
from myopia.runner.schedule import Rank, Schedule, Work, aside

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

    def raise_any_failure(self) -> None:
        if failure := self.bug or self.stopped:
            raise failure


Share = Callable[[Sequence[Example]], Sequence[Example]]


class Runner:
    """It works on its `share` of the images. With `partial`, a fit makes do with those that are answered."""

    def __init__(
        self,
        model: Backend,
        name: str,
        settings: ModelConfig,
        *,
        share: Share = list,
        partial: bool = False,
        schedule: Schedule | None = None,
    ) -> None:
        self.tally = Tally()
        self._model = model
        self._name = name
        self._settings = settings
        self._shaping_replies = settings.shaping_replies
        self._share = share
        self._partial = partial
        self._schedule = schedule or Schedule(model)

    def stop(self, reason: MyopiaError) -> None:
        """Start nothing more, and let what is in flight reach the journal."""
        self.tally.stopped = self.tally.stopped or reason
        self._model.halt(reason if isinstance(reason, Stopped) else Stopped(str(reason)))

    def settings(self, run: Run) -> dict[str, Any]:
        return {**self._shaping_replies, **run.keys["settings"]}

    async def classify(
        self, job: Job, emit: Callable[[Record], object], finished: Collection[Any] = ()
    ) -> None:
        """Emit a record for each run and image, except those whose `record_key` is in `finished`."""
        examples = self._share(job.examples)
        solvers: dict[Run, Solver] = {}

        async def prepare(run: Run) -> None:
            solvers[run] = await self._solver(job, run)

        for run in job.runs:
            await self._attempt(partial(prepare, run), counted=False)
        self.tally.total, self.tally.done = len(examples) * len(job.runs), 0
        self.tally.pending = len(examples) * (len(job.runs) - len(solvers))

        async def solve(run: Run, example: Example, picture: Picture | None) -> None:
            meter, solver = Meter(self._model, self._model.exact), solvers[run]
            try:
                verdict = await solver.solve(self._as_asked(meter, run.task), example, picture)
            except Declined as declined:
                verdict = Verdict(None, reason=declined.reason)
            if meter.failure:
                raise meter.failure
            if verdict.label is None and verdict.reason is None and job.about.kind != "probe":
                verdict = replace(verdict, reason=reason_for(meter.replies[-1] if meter.replies else Reply()))
            self.tally.unresolved += verdict.reason is not None
            fields = {
                "model": self._name,
                "settings": self.settings(run),
                "marks": solver.marks,
                "image_sha256": picture.identity["sha256"] if picture else None,
                "fit": solver.summary_once(example),
            }
            emit(make_record(job, run, example, verdict, meter, **fields))

        def work() -> Iterator[tuple[Rank, Work]]:
            for rank, example in ranked(examples, takes_turns=job.about.kind != "single"):
                runs = [run for run in solvers if run_key(run, example) not in finished]
                self.tally.done += len(solvers) - len(runs)
                picture = job.picture(example) if example.id and runs else None
                yield from ((rank, partial(solve, run, example, picture)) for run in runs)

        await self._work_through(work())

    async def describe(self, experiments: Sequence[Experiment]) -> None:
        """Ask for the image descriptions that several conditions share."""
        widest = max(experiments, key=lambda experiment: len(experiment.examples))
        task = widest.runs[0].task
        await self.for_each(
            self._share(widest.examples),
            widest.picture,
            lambda _, picture: image_description(self._model, task, picture),
        )

    async def fill_answer_table(self, experiments: Sequence[Experiment]) -> None:
        """Fill the answer table that fitted conditions share, with all of an image's questions at once."""
        wanted = [({example.id for example in each.asked_everything}, _queries(each)) for each in experiments]
        everything = list(
            {example.id: example for each in experiments for example in each.asked_everything}.values()
        )

        embedded = {
            each for one in experiments if one.about.reads_embeddings for each in one.asked_everything
        }

        async def row(example: Example, picture: Picture) -> None:
            queries = dict.fromkeys(
                query for images, each in wanted if example.id in images for query in each
            )
            task = experiments[0].runs[0].task
            if example in embedded:
                await embedding_of(self._model, picture)
            await table_row(self._as_asked(self._model, task), task, picture, list(queries))

        await self.for_each(self._share(everything), experiments[0].picture, row)

    def _as_asked(self, model: Model, task: Task) -> Model:
        return ByCaptions(model, task) if self._settings.embeds else model

    async def _solver(self, job: Job, run: Run) -> Solver:
        method, task = job.method, run.task
        if isinstance(method, Probe):
            probe = method.arms[run.keys["arm"]]
            return Solver(lambda model, example, picture: probe(model, task, picture, example.label))
        if isinstance(method, Fitted):
            assert isinstance(job, Experiment)
            return await self._fitted_solver(job, run)
        ready = await method.prepare(self._model, task) if isinstance(method, Nearest) else method
        return Solver(lambda model, _, picture: ready(model, task, cast(Picture, picture)))

    async def _fitted_solver(self, experiment: Experiment, run: Run) -> Solver:
        table = await self.answer_table(experiment, run)
        folds = experiment.split.folds(run.keys["repeat"])
        can_fit = len({folds[example.id] for example in table.rows}) > 1 if folds else bool(table.rows)
        if not can_fit and self.tally.pending:
            raise Unanswered(NOTHING_TO_FIT_ON)
        fits = await aside(partial(table.fits, folds, run.keys["repeat"])) if can_fit else {}
        summaries = {fold: fit.summary for fold, fit in fits.items()}

        async def solve(model: Model, example: Example, picture: Picture | None) -> Verdict:
            if not can_fit:
                return Verdict(None, reason=table.reason)
            verdict = await fits[folds.get(example.id)].classifier(model, table.task, cast(Picture, picture))
            if table.unanswered == 1:
                return Verdict(None, verdict.steps, "unmatched")
            return replace(verdict, confidence=None) if experiment.about.control else verdict

        return Solver(solve, lambda example: summaries.pop(folds.get(example.id), None), table.marks)

    async def answer_table(self, experiment: Experiment, run: Run) -> AnswerTable:
        """Ask a fitted method's questions about every image that its fit needs."""
        method = experiment.method
        assert isinstance(method, Fitted)
        task = method.frame(run.task)
        queries = method.asked(task)
        embeddings: dict[Example, Vector] = {}
        cells: dict[Example, list[Cell]] = {}
        marks: set[str] = set()
        served: set[str] = set()

        async def read_row(example: Example, picture: Picture) -> None:
            meter = Meter(self._model, self._model.exact)
            if method.embeds:
                embeddings[example] = await embedding_of(meter, picture)
            cells[example] = await table_row(self._as_asked(meter, task), task, picture, queries)
            marks.update(meter.marks)
            served.update(meter.usage()["served"])

        await self.for_each(experiment.asked_everything, experiment.picture, read_row)
        if self.tally.stopped or (self.tally.pending and not self._partial):
            raise Unanswered(NOTHING_TO_FIT_ON)
        return AnswerTable(experiment, method, task, cells, embeddings, sorted(marks), sorted(served))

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
        await self._work_through((rank, partial(ask_about, example)) for rank, example in ranked(examples))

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
    return [query for run in experiment.runs for query in fitted.asked(fitted.frame(run.task))]

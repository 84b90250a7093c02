"""The one runner: puts an experiment's images through its method, concurrently, and hands on the records."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from myopia.config.schema import ModelConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.methods.embedding import ByCaptions, Nearest, embedding_of
from myopia.methods.fitting import Fitted, table_row
from myopia.methods.scored.answer_table import Query
from myopia.methods.task import Declined, Task, Verdict, image_description, reason_for
from myopia.methods.walk import Probe
from myopia.models.interface import Backend, Deferred, Model, Reply, Request, Stopped, Unanswered
from myopia.records import NO_PREDICTION, FitSummary, Record
from myopia.runner.cross_fitting import AnswerTable
from myopia.runner.experiment import Experiment
from myopia.runner.job import Job, Run, ranked
from myopia.runner.schedule import Rank, Schedule, Work, aside

NOTHING_TO_FIT_ON = "the images to fit on are not all answered"


@dataclass
class Meter:
    """Sees the replies behind one record."""

    model: Model
    exact: bool
    replies: list[Reply] = field(default_factory=list)
    failure: BaseException | None = None  # of a request, which a user's method may have caught

    async def ask(self, request: Request) -> Reply:
        if not isinstance(request, Request):
            raise TypeError(f"model.ask takes what task.request(...) returns, not {request!r:.80}")
        try:
            reply = await self.model.ask(request)
        except (MyopiaError, OSError, Deferred) as failure:
            self.failure = failure
            raise
        self.replies.append(reply)
        return reply

    @property
    def marks(self) -> list[str]:
        return [mark for reply in self.replies for mark in reply.marks or []]

    @property
    def served(self) -> list[str]:
        return sorted({reply.served for reply in self.replies if reply.served})

    def total(self, name: str) -> Any:
        amounts = [getattr(r, name) for r in self.replies if r.outcome == "answered" or getattr(r, name)]
        return None if None in amounts else sum(amounts)


@dataclass
class Solver:
    """A run's method, made ready."""

    solve: Callable[[Model, Example, Picture | None], Awaitable[Verdict]]
    summary_once: Callable[[Example], FitSummary | None] = lambda example: None
    marks: Sequence[str] = ()


@dataclass(eq=False)
class Runner:
    model: Backend
    name: str  # the model's, in its records
    settings: ModelConfig
    share: slice = field(default_factory=lambda: slice(None))  # of the images
    partial: bool = False  # a fit makes do with the images that are answered
    schedule: Schedule | None = None  # for runners that share a model
    # How far it is
    total: int = 0
    done: int = 0
    unresolved: int = 0
    pending: int = 0
    first_failure: str | None = None
    stopped: MyopiaError | None = None
    bug: Exception | None = None

    def stop(self, reason: MyopiaError) -> None:
        """Start nothing more, and let what is in flight reach the journal."""
        self.stopped = self.stopped or reason
        self.model.halt(reason if isinstance(reason, Stopped) else Stopped(str(reason)))

    async def classify(self, job: Job, emit: Callable[[Record], object]) -> None:
        """Emit a record for each run and image."""
        examples = job.examples[self.share]
        shaping = self.settings.shaping_replies
        solvers: dict[Run, Solver] = {}

        async def prepare(run: Run) -> None:
            solvers[run] = await self._solver(job, run)

        for run in job.runs:
            await self._attempt(partial(prepare, run), counted=False)
        self.total, self.done = len(examples) * len(job.runs), 0
        self.pending = len(examples) * (len(job.runs) - len(solvers))

        async def solve(run: Run, example: Example, picture: Picture | None) -> None:
            meter = Meter(self.model, self.model.exact)
            solver = solvers[run]
            try:
                verdict = await solver.solve(self._as_asked(meter, run.task), example, picture)
            except Declined as declined:
                verdict = Verdict(None, reason=declined.reason)
            if meter.failure:
                raise meter.failure
            if job.about.kind == "probe":
                verdict = replace(verdict, label=None)
            elif verdict.label is None and verdict.reason is None:
                verdict = replace(verdict, reason=reason_for(meter.replies[-1] if meter.replies else Reply()))
            if verdict.label is not None and verdict.label not in run.task.classes:
                raise MyopiaError(f"{example.id}: the method gave {verdict.label!r}, which is no class id.")
            self.unresolved += verdict.reason is not None
            record = Record(
                dataset=job.dataset,
                image_id=example.id or None,
                image_sha256=picture.identity["sha256"] if picture else None,
                group=job.groups.get(example.id),
                label=example.label,
                model=self.name,
                condition=job.about.name,
                variant=run.variant,
                tree=run.tree,
                arm=run.arm,
                temperature=run.task.temperature,
                prompt=run.task.prompt,
                repeat=run.repeat,
                settings=shaping | run.settings,
                prediction=NO_PREDICTION if verdict.label is None else verdict.label,
                steps=verdict.steps,
                reason=verdict.reason,
                confidence=verdict.confidence,
                status=verdict.status,
                requests=len(meter.replies),
                served=meter.served,
                marks=list(map(Mark.of, dict.fromkeys([*job.marks, *meter.marks, *solver.marks]))),
                fit=solver.summary_once(example),
                **{name: meter.total(name) for name in ("input_tokens", "output_tokens", "cost")},
            )
            emit(record)

        def work() -> Iterator[tuple[Rank, Work]]:
            for rank, example in ranked(examples, takes_turns=job.about.kind != "single"):
                runs = [run for run in solvers if (run, example) not in job.finished]
                self.done += len(solvers) - len(runs)
                picture = job.picture(example) if example.id and runs else None
                yield from ((rank, partial(solve, run, example, picture)) for run in runs)

        await self._work_through(work())

    async def describe(self, experiments: Sequence[Experiment]) -> None:
        """Ask for the image descriptions that several conditions share."""
        widest = max(experiments, key=lambda experiment: len(experiment.examples))
        describe = partial(image_description, self.model, widest.runs[0].task)
        await self.for_each(widest.examples[self.share], widest.picture, lambda _, picture: describe(picture))

    async def fill_answer_table(self, experiments: Sequence[Experiment]) -> None:
        """Fill the answer table that fitted conditions share, with all of an image's questions at once."""
        task = experiments[0].runs[0].task
        wanted: dict[Example, dict[Query, None]] = {}
        embedded: set[Example] = set()
        for experiment in experiments:
            fitted = cast(Fitted, experiment.method)
            tasks = (fitted.frame(run.task) for run in experiment.runs)
            queries = dict.fromkeys(query for each in tasks for query in fitted.asked(each))
            for example in experiment.asked_everything:
                wanted[example] = wanted.get(example, {}) | queries
            embedded.update(experiment.asked_everything if fitted.embeds else ())

        async def row(example: Example, picture: Picture) -> None:
            if example in embedded:
                await embedding_of(self.model, picture)
            await table_row(self._as_asked(self.model, task), task, picture, list(wanted[example]))

        await self.for_each(list(wanted)[self.share], experiments[0].picture, row)

    def _as_asked(self, model: Model, task: Task) -> Model:
        return ByCaptions(model, task) if self.settings.embeds else model

    async def _solver(self, job: Job, run: Run) -> Solver:
        method, task = job.method, run.task
        if isinstance(method, Probe):
            probe = method.arms[run.arm]
            return Solver(lambda model, example, picture: probe(model, task, picture, example.label))
        if isinstance(method, Fitted):
            return await self._fitted_solver(cast(Experiment, job), run)
        ready = await method.prepare(self.model, task) if isinstance(method, Nearest) else method
        return Solver(lambda model, _, picture: ready(model, task, cast(Picture, picture)))

    async def _fitted_solver(self, experiment: Experiment, run: Run) -> Solver:
        table = await self.answer_table(experiment, run)
        folds = experiment.split.folds(run.repeat)
        can_fit = len({folds[example.id] for example in table.rows}) > 1 if folds else bool(table.rows)
        if not can_fit and self.pending:
            raise Unanswered(NOTHING_TO_FIT_ON)
        fits = await aside(partial(table.fits, folds, run.repeat)) if can_fit else {}
        summaries = {fold: summary for fold, (_, summary) in fits.items()}

        async def solve(model: Model, example: Example, picture: Picture | None) -> Verdict:
            if not can_fit:
                return Verdict(None, reason=table.reason)
            classifier, _ = fits[folds.get(example.id)]
            verdict = await classifier(model, table.task, cast(Picture, picture))
            if table.unanswered == 1:
                return Verdict(None, verdict.steps, "unmatched")
            return replace(verdict, confidence=None) if experiment.about.control else verdict

        return Solver(solve, lambda example: summaries.pop(folds.get(example.id), None), table.marks)

    async def answer_table(self, experiment: Experiment, run: Run) -> AnswerTable:
        """Ask a fitted method's questions about every image that its fit needs."""
        method = cast(Fitted, experiment.method)
        table = AnswerTable(experiment, method, task := method.frame(run.task))
        queries = method.asked(task)

        async def read_row(example: Example, picture: Picture) -> None:
            meter = Meter(self.model, self.model.exact)
            if method.embeds:
                table.embeddings[example] = await embedding_of(meter, picture)
            table.cells[example] = await table_row(self._as_asked(meter, task), task, picture, queries)
            table.reply_marks.update(meter.marks)
            table.served.update(meter.served)

        await self.for_each(experiment.asked_everything, experiment.picture, read_row)
        if self.stopped or (self.pending and not self.partial):
            raise Unanswered(NOTHING_TO_FIT_ON)
        return table

    async def for_each(
        self,
        examples: Sequence[Example],
        picture_of: Callable[[Example], Picture],
        ask: Callable[[Example, Picture], Awaitable[object]],
    ) -> None:
        async def ask_about(example: Example) -> None:
            with suppress(Declined):  # scored later, by the condition that needs this reply
                await ask(example, picture_of(example))

        self.total, self.done, self.pending = len(examples), 0, 0
        await self._work_through((rank, partial(ask_about, example)) for rank, example in ranked(examples))

    async def _work_through(self, work: Iterable[tuple[Rank, Work]]) -> None:
        attempts = ((rank, partial(self._attempt, item)) for rank, item in work)
        schedule = self.schedule or Schedule(self.model)
        await self._attempt(partial(schedule.work_through, attempts, lambda: self.stopped), counted=False)

    async def _attempt(self, work: Work, counted: bool = True) -> None:
        try:
            await work()
            self.done += counted
        except Unanswered as failure:
            self.pending += counted
            self.first_failure = self.first_failure or str(failure)
        except MyopiaError as reason:
            self.stop(reason)
        except OSError as error:
            self.stop(Stopped(f"{error.filename or 'A file'}: {error.strerror or error}."))
        except Exception as bug:  # in a user's method, say: raised once the replies in flight are saved
            self.bug = self.bug or bug
            self.stop(Stopped(repr(bug)))

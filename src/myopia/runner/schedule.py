"""Which piece of work starts next, among all the jobs that share a model."""

import asyncio
import heapq
import itertools
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from myopia.models.interface import IN_ROUNDS, Backend, Deferred

MAX_WORK_FOR_EACH_PLACE = 16
SECONDS_BETWEEN_LOOKS_FOR_ROOM = 0.02
Work = Callable[[], Awaitable[None]]
Rank = tuple[float, ...]
Result = TypeVar("Result")
# Not the event loop's own threads, which encode the images.
_COMPUTING = ThreadPoolExecutor(1)


async def aside(compute: Callable[[], Result]) -> Result:
    """For long CPU work, such as fitting, which would hold up every request in flight."""
    return await asyncio.get_running_loop().run_in_executor(_COMPUTING, compute)


@dataclass(eq=False)
class _Pass:
    """One call of `work_through`."""

    queue: Iterator[tuple[Rank, Work]]
    is_stopped: Callable[[], object]
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    unfinished: int = 0  # queued, running or deferred
    deferred: list[tuple[Rank, Work]] = field(default_factory=list)
    failure: BaseException | None = None


class Schedule:
    """The lowest rank goes first. Work that is deferred to a batch is repeated after the round."""

    def __init__(self, model: Backend) -> None:
        self._model = model
        self._jobs = 1
        self._passes: set[_Pass] = set()
        self._next: list[tuple[Rank, int, Work, _Pass]] = []  # a heap, with one piece of each pass
        self._order = itertools.count()
        self._running: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._dispatcher: asyncio.Task[None] | None = None

    async def together(self, jobs: Sequence[Coroutine[Any, Any, None]]) -> None:
        """Run jobs that call `work_through`. No round ends while one of them is between two passes."""

        async def run(job: Coroutine[Any, Any, None]) -> None:
            try:
                await job
            finally:
                self._jobs -= 1
                self._changed.set()

        self._jobs = len(jobs)
        outcomes = await asyncio.gather(*map(run, jobs), return_exceptions=True)
        self._jobs = 1
        for failure in filter(None, outcomes):
            raise failure

    async def work_through(self, work: Iterable[tuple[Rank, Work]], is_stopped: Callable[[], object]) -> None:
        """`work` comes in the order of its ranks, and is read no further ahead than needed."""
        new = _Pass(iter(work), is_stopped)
        self._passes.add(new)
        self._advance(new)
        if self._dispatcher is None or self._dispatcher.done():
            self._dispatcher = asyncio.create_task(self._dispatch())
        self._changed.set()
        try:
            await new.finished.wait()
        except asyncio.CancelledError:
            for task in [self._dispatcher, *self._running]:
                task.cancel()
            raise
        if new.failure:
            raise new.failure

    async def _dispatch(self) -> None:
        IN_ROUNDS.set(True)
        # More work than places, so that images are encoded while others are in flight.
        usual = self._model.in_flight + self._model.in_flight // 4
        most = MAX_WORK_FOR_EACH_PLACE * self._model.in_flight
        try:
            while self._passes:
                self._changed.clear()
                while self._next and len(self._running) < usual:
                    self._start_next()
                await asyncio.sleep(0)  # lets the new work ask, so that the model knows how busy it is
                if self._next and len(self._running) < most and self._model.has_room:
                    self._start_next()
                elif self._next or self._running or len(self._passes) < max(1, self._jobs):
                    await self._until_changed()
                elif self._passes:
                    await self._next_round()
        except Exception as bug:
            for each in self._passes:
                each.failure = bug
                each.finished.set()
            self._passes.clear()

    async def _until_changed(self) -> None:
        timer = asyncio.get_running_loop().call_later(SECONDS_BETWEEN_LOOKS_FOR_ROOM, self._changed.set)
        await self._changed.wait()
        timer.cancel()

    async def _next_round(self) -> None:
        await self._model.finish_round()
        for each in list(self._passes):
            again, each.deferred = each.deferred, []
            each.queue = iter(sorted(again, key=lambda item: item[0]))
            each.unfinished -= len(again)
            self._advance(each)

    def _start_next(self) -> None:
        rank, _, work, owner = heapq.heappop(self._next)
        if owner.is_stopped() or owner.failure:
            owner.unfinished -= 1
        else:
            self._running.add(asyncio.create_task(self._run(rank, work, owner)))
        self._advance(owner)

    def _advance(self, owner: _Pass) -> None:
        try:
            item = None if owner.is_stopped() or owner.failure else next(owner.queue, None)
        except Exception as failure:
            item, owner.failure = None, failure
        if item:
            owner.unfinished += 1
            heapq.heappush(self._next, (item[0], next(self._order), item[1], owner))
        self._finish_if_done(owner)

    async def _run(self, rank: Rank, work: Work, owner: _Pass) -> None:
        try:
            await work()
        except* Deferred:
            owner.deferred.append((rank, work))
            owner.unfinished += 1
        except* (Exception, asyncio.CancelledError) as failures:
            owner.failure = owner.failure or failures.exceptions[0]
        finally:
            self._running.discard(asyncio.current_task())
            owner.unfinished -= 1
            self._finish_if_done(owner)
            self._changed.set()

    def _finish_if_done(self, owner: _Pass) -> None:
        if not owner.unfinished:
            self._passes.discard(owner)
            owner.finished.set()

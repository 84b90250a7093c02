"""One model as one process uses it: its lock, its back end, and its journal."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError, log
from myopia.models.interface import IN_ROUNDS, Backend, Deferred, NotInJournal, Order, Reply, Request, Stopped
from myopia.models.journal.budget import UNENFORCEABLE, Budget, Rates, Size, Spend, cost_of
from myopia.models.journal.files import JournalFolders, Origins
from myopia.models.journal.store import Journal, Stored
from myopia.models.journal.writer import lock
from myopia.models.openai.completions import read_afresh

FIRST_CUT_OFFS = 4
MANY_CUT_OFFS = 20
LARGE_SHARE = 0.1
ROOMY_CAP = 4000
SECONDS_TO_FREE_THE_DISK = 600


@dataclass
class CapWatch:
    """Notices that a model's replies run into the token cap, and says what to do about it."""

    model_id: str
    no_thinking: str  # the setting that turns this model's thinking off
    _answered: int = 0
    _bought_in_vain: int = 0
    _used: int = 0
    _capped: Counter[int | None] = field(default_factory=Counter)  # by the cap

    def bought(self, reply: Reply) -> Stopped | None:
        """Only new replies count against a model, so that a run which stopped by bad luck can go on."""
        self._bought_in_vain += reply.outcome == "cut_off"
        limit = max(MANY_CUT_OFFS, 2 * self._answered) if self._answered else FIRST_CUT_OFFS - 1
        if self._bought_in_vain <= limit:
            return None
        spent = f"{self.model_id} spent its token cap before answering in {self._bought_in_vain} replies"
        return Stopped(f"{spent}, as reasoning models do. {self._remedy}")

    def used(self, request: Request, reply: Reply) -> None:
        """Count a reply that a method was given, whether it was bought or replayed."""
        self._used += 1
        self._answered += reply.outcome == "answered" and reply.text != ""
        # A description is of use however it ends, and so are the logprobs of a reply's first tokens.
        needs_its_end = not (request.any_temperature or request.embed or reply.tokens)
        if reply.outcome == "cut_off" or (reply.truncated and needs_its_end):
            self._capped[request.max_tokens] += 1

    @property
    def warning(self) -> str | None:
        """What to say at the end of a run."""
        capped = self._capped.total()
        if capped <= LARGE_SHARE * self._used:
            return None
        caps = " or ".join(map(str, sorted(filter(None, self._capped)))) or "the server's own"
        which = f"{capped:,} of the {self._used:,} replies of {self.model_id}"
        return f"Warning: {which} were cut off by the token cap ({caps}). {self._remedy}"

    @property
    def _remedy(self) -> str:
        cap = max([ROOMY_CAP, *(2 * each for each in self._capped if each)])
        cheaper = f"If it thinks, and is a model that can do without, `{self.no_thinking}` is cheaper."
        return f"Give it `max_tokens: {cap}` (--max-tokens). {cheaper}"


@dataclass(frozen=True)
class ModelFacts:
    """What is known of a model before its back end is built."""

    id: str
    folders: JournalFolders
    origins: Origins
    lock_file: Path
    in_flight: int = 1
    exact: bool = False
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    max_tokens: int | None = None
    rates: Rates | None = None
    budget: float | None = None
    tier: str | None = None  # of service, which may change the price
    no_thinking: str = "extra_body: {reasoning_effort: none}"
    is_endpoint: bool = False  # its replies' raw bodies are chat completions

    def spend(self) -> Spend:
        return Spend.of(self.folders, self.origins, self.rates)


class Connection:
    """`connect` builds the back end at the first reply that is missing. With None, nothing is ever sent."""

    def __init__(self, facts: ModelFacts, connect: Callable[["Connection"], Backend] | None) -> None:
        self.facts = facts
        self.journal = Journal(facts.folders, facts.origins, facts.in_flight)
        self.bought = 0
        self.dollars: float | None = 0.0
        self.replayed = 0
        self.caps = CapWatch(facts.id, facts.no_thinking)
        self.halted: Stopped | None = None
        self._halting = asyncio.Event()
        self._connect = connect
        self.backend = Backend()  # which does nothing, until a reply is missing
        self._is_open = False
        self._connecting = asyncio.Lock()
        self._lock: ExitStack | None = None
        self._buying: dict[str, asyncio.Event] = {}
        self._said: set[str] = set()

    @cached_property
    def budget(self) -> Budget:
        """Read only under the lock, when no other process can spend."""
        earlier = Spend() if self.facts.budget is None else self.facts.spend()
        return Budget(self.facts.budget, self.facts.rates, earlier, self.facts.tier)

    @property
    def waiting_because(self) -> str | None:
        is_locked_out = self._connecting.locked() and self._lock is None
        return f"another job holds {self.facts.lock_file}" if is_locked_out else self.backend.waiting_because

    @property
    def has_room(self) -> bool:
        """Work that waits for a reply which other work has asked for leaves a place at the endpoint idle."""
        is_idle = len(self._buying) < self.facts.in_flight + self.facts.in_flight // 4
        return self._is_open and self.facts.is_endpoint and (is_idle or self.backend.has_room)

    @property
    def spent(self) -> float | None:
        """What counts against the budget, if there is one."""
        return self.budget.spent if self._is_open and self.facts.budget is not None else None

    async def reply_to(self, order: Order) -> Stored:
        """From the journal, which other work or another job may add it to meanwhile, or else bought."""
        while (stored := self.journal.find(order)) is None:
            if self._connect is None:
                raise NotInJournal(order.request)
            if order.key in self._buying:
                await self._buying[order.key].wait()
                continue
            self._buying[order.key] = asyncio.Event()
            try:
                if not self._is_open:
                    await self._open(self._connect)
                elif reply := await self._buy_or_wait(order):
                    self.store(order.key, reply, image=order.image)
                    return Stored(reply)
            finally:
                self._buying.pop(order.key).set()
        self.replayed += 1
        return stored._replace(reply=read_afresh(stored.reply)) if self.facts.is_endpoint else stored

    async def _buy_or_wait(self, order: Order) -> Reply | None:
        self.raise_if_halted()
        try:
            if self.backend.keeps_the_budget or self.facts.budget is None:
                return await self.backend.buy(order)
            async with self.budget.holding(size := Size.of(order.request)):
                if not self.budget.is_enforceable:
                    raise Stopped(UNENFORCEABLE)
                self.budget.charge(size, reply := await self.backend.buy(order))
                return reply
        except Deferred:
            if IN_ROUNDS.get():
                raise
            await self.backend.finish_round()
            return None
        except Stopped as reason:
            self.halt(reason)
            raise

    def count_as_billed(self, size: Size, batched: bool = False) -> None:
        """For an attempt that gave no reply, though the server may have done the work."""
        estimate = self.budget.estimate(size, batched)
        self.budget.spent += estimate["cost"] or 0
        self.journal.append_unanswered(**estimate)

    def store(self, key: str, reply: Reply, **context: object) -> None:
        self.journal.append(key, reply, **context)
        self.bought += 1
        if spent_in_vain := self.caps.bought(reply):
            self.halt(spent_in_vain)
        cost = cost_of(vars(reply), self.facts.rates)
        if reply.outcome == "answered" or cost is not None:
            self.dollars = None if cost is None or self.dollars is None else self.dollars + cost
        if failure := self.journal.writer.failure:
            self.halt(failure)

    def say_once(self, warning: str) -> None:
        # With sending off, the replay only serves a forecast or a status.
        if self._connect and warning not in self._said:
            self._said.add(warning)
            log.warning("%s", warning)

    def halt(self, reason: Stopped) -> None:
        """Send nothing more. Requests in flight still finish, since they are paid for."""
        self.halted = self.halted or reason
        self._halting.set()
        self.backend.halt(self.halted)

    def raise_if_halted(self) -> None:
        if self.halted:
            raise self.halted

    async def pause(self, seconds: float) -> None:
        """A halt cuts it short."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._halting.wait(), seconds)

    async def close(self) -> None:
        if warning := self.caps.warning:
            self.say_once(warning)
        self.journal.close(SECONDS_TO_FREE_THE_DISK)
        if self._lock:
            self._lock.close()
        await self.backend.close()

    async def _open(self, connect: Callable[["Connection"], Backend]) -> None:
        async with self._connecting:
            try:
                if not self._is_open:
                    self._lock = await lock(self.facts.lock_file, self.raise_if_halted)
                    self.journal.refresh()
                    self.journal.writer.prepare()
                    self.backend = connect(self)
                    await self.backend.open()
                    self._is_open = True
            except OSError as error:
                self.halt(Stopped(f"{error.filename or self.facts.folders.home}: {error.strerror}."))
            except MyopiaError as reason:
                self.halt(Stopped(str(reason)))
            if not self._is_open:
                self.raise_if_halted()

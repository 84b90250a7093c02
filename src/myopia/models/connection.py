"""One model as one process uses it: its lock, its back end, and its journal for each dataset."""

import asyncio
import logging
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError
from myopia.models.backend import IN_ROUNDS, Backend, Deferred, Order
from myopia.models.interface import NotInJournal, Reply, Stopped
from myopia.models.journal.locks import lock
from myopia.models.journal.reserve import Reserve
from myopia.models.journal.spending import Rates, cost_of
from myopia.models.journal.store import Journal, cannot_write
from myopia.models.token_caps import CapWatch

SECONDS_TO_FREE_THE_DISK = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelFacts:
    """What is known of a model before its back end is built."""

    id: str
    folder: Path  # of its journal
    lock_file: Path
    recorded: Path | None = None  # a read-only folder like `folder`
    in_flight: int = 1
    exact: bool = False
    embeds: bool = False
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    max_tokens: int | None = None
    rates: Rates | None = None
    budget: float | None = None
    no_thinking: str = "extra_body: {reasoning_effort: none}"
    is_endpoint: bool = False  # its replies' raw bodies are chat completions
    origin: str | None = None  # what can change its replies and is not in their key: the server, or the dtype
    equal_origins: frozenset[str] = frozenset()  # those that the user vouches for


class Connection:
    """`connect` builds the back end at the first reply that is missing. With None, nothing is ever sent."""

    def __init__(self, facts: ModelFacts, connect: Callable[["Connection"], Backend] | None) -> None:
        self.facts = facts
        self.bought = 0
        self.dollars: float | None = 0.0
        self.replayed = 0
        self.caps = CapWatch(facts.id, facts.no_thinking)
        self.halted: Stopped | None = None
        self._connect = connect
        self._backend: Backend | None = None
        self._is_open = False
        self._connecting = asyncio.Lock()
        self._lock: ExitStack | None = None
        self._reserve = Reserve(facts.folder, facts.in_flight)
        self._journals: dict[str, Journal] = {}
        self._buying: dict[tuple[str, str], asyncio.Event] = {}
        self._said: set[str] = set()

    @property
    def waiting_because(self) -> str | None:
        if self._connecting.locked() and self._lock is None:
            return f"another job holds {self.facts.lock_file}"
        return self._backend.waiting_because if self._backend else None

    @property
    def has_room(self) -> bool:
        """Work that waits for a reply which other work has asked for leaves a place at the endpoint idle."""
        if self._backend is None or self._backend.free:
            return False
        return self._backend.has_room or len(self._buying) < self.facts.in_flight + self.facts.in_flight // 4

    @property
    def spent(self) -> float | None:
        return self._backend.spent if self._backend else None

    @property
    def keeps_a_pace(self) -> bool:
        return self._backend is None or self._backend.keeps_a_pace

    def journal(self, dataset: str) -> Journal:
        if dataset not in self._journals:
            recorded = [self.facts.recorded / dataset] if self.facts.recorded else []
            self._journals[dataset] = Journal(self.facts.folder / dataset, recorded, self._reserve)
        return self._journals[dataset]

    async def buy(self, order: Order) -> Reply | None:
        """None if the reply has reached the journal meanwhile."""
        place, journal = (order.dataset, order.key), self.journal(order.dataset)
        while place in self._buying:
            await self._buying[place].wait()
        self._buying[place] = asyncio.Event()
        try:
            backend = self._backend if self._backend and self._is_open else await self._open(order)
            while order.key not in journal:
                if self.halted:
                    raise self.halted
                try:
                    reply = await backend.buy(order)
                except Deferred:
                    if IN_ROUNDS.get():
                        raise
                    await backend.finish_round()
                else:
                    self.store(order.dataset, order.key, order.image, reply)
                    return reply
            return None
        finally:
            self._buying.pop(place).set()

    def store(self, dataset: str, key: str, image: str | None, reply: Reply, batch: str = "") -> None:
        journal = self.journal(dataset)
        context = {"image": image, "origin": self.facts.origin, "batch": batch}
        journal.append(key, reply, **{name: value for name, value in context.items() if value})
        self.bought += 1
        if spent_in_vain := self.caps.bought(reply):
            self.halt(spent_in_vain)
        cost = cost_of(vars(reply), self.facts.rates)
        if reply.outcome == "answered" or cost is not None:
            self.dollars = None if cost is None or self.dollars is None else self.dollars + cost
        if journal.failure:
            self.halt(journal.failure)

    def say_once(self, warning: str) -> None:
        # With sending off, the replay only serves a forecast or a status.
        if self._connect and warning not in self._said:
            self._said.add(warning)
            log.warning("%s", warning)

    async def finish_round(self) -> None:
        if self._backend:
            await self._backend.finish_round()

    def halt(self, reason: Stopped) -> None:
        self.halted = self.halted or reason
        if self._backend:
            self._backend.halt(reason)

    async def close(self) -> None:
        if warning := self.caps.warning:
            self.say_once(warning)
        self._reserve.release()
        for journal in self._journals.values():
            journal.close(SECONDS_TO_FREE_THE_DISK)
        if self._lock:
            self._lock.close()
        if self._backend:
            await self._backend.close()

    async def _open(self, order: Order) -> Backend:
        if self._connect is None:
            raise NotInJournal(order.request)
        async with self._connecting:
            if self._backend is None and self.halted is None:
                try:
                    self._lock = await lock(self.facts.lock_file, lambda: self.halted is None)
                    if self.halted is None:
                        self._prepare_to_write()
                        self._backend = self._connect(self)
                        await self._backend.open()
                        self._is_open = True
                except OSError as error:
                    self.halt(Stopped(f"{error.filename or self.facts.folder}: {error.strerror}."))
                except MyopiaError as reason:
                    self.halt(Stopped(str(reason)))
            if self._backend is None or not self._is_open:
                assert self.halted is not None
                raise self.halted
            return self._backend

    def _prepare_to_write(self) -> None:
        for journal in self._journals.values():
            journal.refresh()
        try:
            for journal in self._journals.values():
                journal.folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=journal.folder).close()  # so as to fail before a reply is paid for
            self._reserve.fit()
        except OSError as error:
            self._reserve.release()
            raise cannot_write(self.facts.folder, error) from error

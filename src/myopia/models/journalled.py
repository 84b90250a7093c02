"""A model behind its journal: a stored reply is replayed, and a new one is stored before it is used."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from myopia.models.endpoint.completions import read_afresh
from myopia.models.interface import Caveat, Model, NotInJournal, NotStored, Reply, Request, Stopped
from myopia.models.journal import Journal
from myopia.models.locking import lock
from myopia.models.recording import Recording
from myopia.models.spending import Rates, cost_of
from myopia.models.thinking import without_thinking

FIRST_CUT_OFFS = 4
MANY_CUT_OFFS = 20
FIRST_TRUNCATIONS = 8
SECONDS_TO_FREE_THE_DISK = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelFacts:
    """What the journal needs to know of a model."""

    id: str
    lock_file: Path
    in_flight: int = 1
    exact: bool = False
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    max_tokens: int | None = None
    rates: Rates | None = None
    no_thinking: str = "extra_body: {reasoning_effort: none}"
    is_endpoint: bool = False  # its replies' raw bodies are chat completions


class JournalledModel:
    """`connect` builds the back end at the first reply that is missing. With None, nothing is ever sent."""

    def __init__(
        self,
        facts: ModelFacts,
        journal: Journal,
        connect: Callable[[], Model] | None,
        recording: Recording | None = None,
    ) -> None:
        self.exact = facts.exact
        self.in_flight = facts.in_flight
        self.bought = 0
        self.dollars: float | None = 0.0
        self._facts = facts
        self._journal = journal
        self._connect = connect
        self._recording = recording
        self._backend: Model | None = None
        self._connecting = asyncio.Lock()
        self._lock: IO[bytes] | None = None
        self._buying: dict[str, asyncio.Event] = {}
        self._outcomes: Counter[str] = Counter()
        self._replayed_answers = 0
        self._halted: Stopped | None = None
        self._said: set[str] = set()

    @property
    def waiting_because(self) -> str | None:
        if self._connecting.locked() and self._lock is None:
            return f"another job holds {self._facts.lock_file}"
        return getattr(self._backend, "waiting_because", None)

    async def ask(self, request: Request) -> Reply:
        facts = self._facts
        marks = [request.caveat] if request.caveat else []
        if facts.max_tokens and not request.embed and not (request.choices and self.exact):
            if request.max_tokens not in (None, facts.max_tokens):
                marks.append(Caveat(f"Off-protocol: {facts.id} was allowed {facts.max_tokens} tokens."))
            request = replace(request, max_tokens=facts.max_tokens)
        key = request.key(facts.id, facts.extra_body)
        stored = self._stored(key, request)
        if stored is None and request.stored_only:
            raise NotStored
        reply, recorded = stored or await self._buy(key, request)
        if not (facts.is_endpoint or reply.likelihoods):
            reply = without_thinking(reply)
        self._replayed_answers += bool(stored) and reply.outcome == "answered"
        if recorded:
            text = f"The replies of {facts.id} are recorded from an earlier run, not asked afresh."
            marks.append(Caveat(text, "recorded"))
        if self._breaks_its_constraint(request, reply):
            text = (
                f"Fallback: the server of {facts.id} ignored or lacks the constraint to the allowed answers, "
                "so its replies were matched as free text."
            )
            marks.append(Caveat(text, "fallback"))
        marks = [*(mark if isinstance(mark, Caveat) else Caveat(mark) for mark in reply.marks or []), *marks]
        self._say_once(marks)
        cost = cost_of(vars(reply), facts.rates)
        if marks or cost != reply.cost:
            return replace(reply, cost=cost, marks=list(marks))
        return reply

    def halt(self, reason: Stopped) -> None:
        self._halted = self._halted or reason
        if halt := getattr(self._backend, "halt", None):
            halt(reason)

    async def close(self) -> None:
        self._journal.close(SECONDS_TO_FREE_THE_DISK)
        if self._lock:
            self._lock.close()
        if disconnect := getattr(self._backend, "disconnect", None):
            await disconnect()

    def _stored(self, key: str, request: Request) -> tuple[Reply, bool] | None:
        if self._recording and (reply := self._recording.get(self._facts.id, request)):
            return reply, True
        return self._from_journal(key)

    def _from_journal(self, key: str) -> tuple[Reply, bool] | None:
        stored = self._journal.get(key)
        return (read_afresh(stored[0]), stored[1]) if stored and self._facts.is_endpoint else stored

    def _breaks_its_constraint(self, request: Request, reply: Reply) -> bool:
        if self.exact or not request.choices or reply.outcome != "answered":
            return False
        return reply.choice not in request.choices

    def _say_once(self, marks: list[Caveat]) -> None:
        for mark in marks:
            # With sending off, the replay only serves a forecast or a status.
            if mark.kind != "recorded" and self._connect and mark not in self._said:
                self._said.add(mark)
                log.warning("%s", mark)

    async def _buy(self, key: str, request: Request) -> tuple[Reply, bool]:
        backend = self._backend or await self._first_connection(request)
        while key in self._buying:
            await self._buying[key].wait()
        if stored := self._from_journal(key):
            return stored
        if self._halted:
            raise self._halted
        self._buying[key] = asyncio.Event()
        try:
            reply = await backend.ask(request)
            image = {"image": picture.id} if (picture := request.picture) else {}
            self._journal.append(key, reply, **image)
        finally:
            self._buying.pop(key).set()
        self.bought += 1
        self._watch_for_spent_caps(request, reply)
        cost = cost_of(vars(reply), self._facts.rates)
        if reply.outcome == "answered" or cost is not None:
            self.dollars = None if cost is None or self.dollars is None else self.dollars + cost
        if self._journal.failure:
            self.halt(self._journal.failure)
        return reply, False

    async def _first_connection(self, request: Request) -> Model:
        if self._connect is None:
            raise NotInJournal(request)
        async with self._connecting:
            if self._backend is None and self._halted is None:
                try:
                    self._lock = await lock(self._facts.lock_file, lambda: self._halted is None)
                    if self._halted is None:
                        self._journal.refresh()
                        self._journal.prepare_to_write(self._facts.in_flight)
                        self._backend = self._connect()
                except OSError as error:
                    self.halt(Stopped(f"{error.filename or self._journal.folder}: {error.strerror}."))
                except Stopped as reason:
                    self.halt(reason)
            if self._backend is None:
                assert self._halted is not None
                raise self._halted
            return self._backend

    def _watch_for_spent_caps(self, request: Request, reply: Reply) -> None:
        """Only new replies are watched, so that a run which stopped by bad luck can go on."""
        facts, seen = self._facts, self._outcomes
        seen[reply.outcome] += 1
        seen["truncated"] += bool(reply.truncated)
        remedy = (
            f"Give it `max_tokens: 4000` (--max-tokens), or turn thinking off with `{facts.no_thinking}`."
        )
        answered = seen["answered"] + self._replayed_answers
        if (seen["cut_off"] >= FIRST_CUT_OFFS and not answered) or seen["cut_off"] > max(
            MANY_CUT_OFFS, 2 * answered
        ):
            spent = f"{facts.id} spent its token cap before answering in {seen['cut_off']} replies"
            self.halt(Stopped(f"{spent}, as reasoning models do. {remedy}"))
        elif seen["truncated"] == self.bought == FIRST_TRUNCATIONS and not request.any_temperature:
            log.warning(
                "Every reply of %s so far ran into the token cap. If it is thinking aloud: %s",
                facts.id,
                remedy,
            )

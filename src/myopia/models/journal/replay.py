"""A model behind its journal: a stored reply is replayed, and a new one is stored before it is used."""

from dataclasses import replace

from myopia.models.backend import Backend, Order
from myopia.models.connection import Connection
from myopia.models.interface import Mark, NotStored, Reply, Request, Stopped
from myopia.models.journal.recording import Recording
from myopia.models.journal.spending import cost_of
from myopia.models.journal.store import Stored
from myopia.models.openai.completions import read_afresh
from myopia.models.openai.providers import server_behind
from myopia.models.thinking import without_thinking


class JournalledModel(Backend):
    """One dataset's use of a connection."""

    def __init__(self, connection: Connection, dataset: str, recording: Recording | None = None) -> None:
        self.connection = connection
        self.exact = connection.facts.exact
        self.in_flight = connection.facts.in_flight
        self._facts = connection.facts
        self._dataset = dataset
        self._journal = connection.journal(dataset)
        self._recording = recording
        if rivals := self._journal.rivals:
            used, other = next(iter(rivals.values()))
            connection.say_once(
                f"Warning: {self._journal.folder} holds two different replies to {len(rivals):,} requests. "
                f"Those in {used.name} are used, and not those in {other.name}. If a file was copied in, "
                "move it out again and use `myopia journal merge`, which keeps your own."
            )

    @property
    def has_room(self) -> bool:
        return self.connection.has_room

    async def finish_round(self) -> None:
        await self.connection.finish_round()

    def halt(self, reason: Stopped) -> None:
        self.connection.halt(reason)

    async def ask(self, request: Request) -> Reply:
        facts = self._facts
        marks = [request.caveat] if request.caveat else []
        if facts.max_tokens and not request.embed and not (request.choices and self.exact):
            if request.max_tokens not in (None, facts.max_tokens):
                marks.append(Mark(f"Off-protocol: {facts.id} was allowed {facts.max_tokens} tokens."))
            request = replace(request, max_tokens=facts.max_tokens)
        key = request.key(facts.id, facts.extra_body)
        stored = self._stored(key, request)
        if stored is None and request.stored_only:
            raise NotStored
        reply, recorded, origin = stored or await self._buy(key, request)
        if not (facts.is_endpoint or reply.likelihoods):
            reply = without_thinking(reply)
        self.connection.caps.used(request, reply)
        if recorded:
            text = f"The replies of {facts.id} are recorded from an earlier run, not asked afresh."
            marks.append(Mark(text, "recorded"))
        elif origin and self._is_elsewhere(origin):
            marks.append(self._from_elsewhere(origin))
        if self._journal.has_rival(key):
            text = (
                f"The journal of {facts.id} holds two replies to some requests. The earlier ones were used."
            )
            marks.append(Mark(text, "note"))
        if self._breaks_its_constraint(request, reply):
            text = (
                f"Fallback: the server of {facts.id} ignored or lacks the constraint to the allowed answers, "
                "so its replies were matched as free text."
            )
            marks.append(Mark(text, "fallback"))
        if facts.is_endpoint and self._came_through_other_samplers(request, reply):
            text = (
                f"Off-protocol: llama.cpp sampled replies of {facts.id} with its own top_k, top_p and min_p "
                "in force. With `provider: llama.cpp`, a new `sample` label buys replies without them."
            )
            marks.append(Mark(text))
        marks = [*(mark if isinstance(mark, Mark) else Mark(mark) for mark in reply.marks or []), *marks]
        for mark in marks:
            if mark.kind != "recorded":
                self.connection.say_once(mark)
        cost = cost_of(vars(reply), facts.rates)
        if marks or cost != reply.cost:
            return replace(reply, cost=cost, marks=list(marks))
        return reply

    def _is_elsewhere(self, origin: str) -> bool:
        return self._facts.origin not in (None, origin) and origin not in self._facts.equal_origins

    def _from_elsewhere(self, origin: str) -> Mark:
        remedy = "If that is another model, a new `sample` label buys fresh replies."
        if self._facts.is_endpoint:
            remedy += " If not, list that URL in `earlier_urls`."
        return Mark(
            f"From elsewhere: stored replies of {self._facts.id} came from {origin}, and not from "
            f"{self._facts.origin}. {remedy}"
        )

    def _stored(self, key: str, request: Request) -> Stored | None:
        if self._recording and (reply := self._recording.get(self._facts.id, request)):
            return Stored(reply, recorded=True)
        return self._from_journal(key)

    def _from_journal(self, key: str) -> Stored | None:
        stored = self._journal.get(key)
        self.connection.replayed += stored is not None
        if stored and self._facts.is_endpoint:
            return stored._replace(reply=read_afresh(stored.reply))
        return stored

    async def _buy(self, key: str, request: Request) -> Stored:
        reply = await self.connection.buy(Order(self._dataset, key, request))
        stored = Stored(reply) if reply else self._from_journal(key)
        assert stored is not None
        return stored

    def _came_through_other_samplers(self, request: Request, reply: Reply) -> bool:
        """Logprobs are taken before the samplers."""
        if not request.temperature or reply.plain_sampling or (request.logprobs and reply.tokens):
            return False
        is_users_choice = {"top_k", "top_p", "min_p"} <= self._facts.extra_body.keys()
        return server_behind(reply.raw) == "llama.cpp" and not is_users_choice

    def _breaks_its_constraint(self, request: Request, reply: Reply) -> bool:
        if self.exact or not request.choices or reply.outcome != "answered":
            return False
        return reply.choice not in request.choices

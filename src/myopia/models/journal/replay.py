"""A model behind its journal: a stored reply is replayed, and a new one is stored before it is used."""

from dataclasses import replace

from myopia.marks import Mark
from myopia.models.backend import Backend, Order
from myopia.models.connection import Connection
from myopia.models.interface import Reply, Request, Stopped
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
        self._recording = recording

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
        reply, recorded, has_rival = await self._stored_or_bought(request)
        if not (facts.is_endpoint or reply.likelihoods):
            reply = without_thinking(reply)
        self.connection.caps.used(request, reply)
        if recorded:
            text = f"The replies of {facts.id} are recorded from an earlier run, not asked afresh."
            marks.append(Mark(text, "recorded"))
        if has_rival:
            text = (
                f"The journal of {facts.id} holds two replies to some requests, and the earlier ones were "
                "used. `myopia journal merge` takes in a co-author's replies and keeps your own."
            )
            marks.append(Mark(text, "note"))
        if self._breaks_its_constraint(request, reply):
            text = (
                f"Fallback: the server of {facts.id} ignored or lacks the constraint to the allowed answers, "
                "so its replies were read as free text."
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

    async def _stored_or_bought(self, request: Request) -> Stored:
        if self._recording and (reply := self._recording.get(request)):
            return Stored(reply, recorded=True)
        facts, picture = self._facts, request.picture
        key = request.key(facts.id, facts.extra_body)
        first_key = request.key(facts.id, facts.extra_body, picture.id) if picture else key
        order = Order(request, key, first_key, self._dataset)
        while (stored := self.connection.journal.find(order)) is None:
            if reply := await self.connection.buy(order):
                return Stored(reply)
        self.connection.replayed += 1
        return stored._replace(reply=read_afresh(stored.reply)) if facts.is_endpoint else stored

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

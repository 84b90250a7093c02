"""Any OpenAI-compatible endpoint: when to send a request, when to try it again, and when to stop."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from myopia.models.connection import Connection
from myopia.models.interface import USUAL_TOP_LOGPROBS, Backend, Order, Reply, Request, Stopped, Unanswered
from myopia.models.journal.budget import UNENFORCEABLE, Size, cost_of, text_tokens
from myopia.models.openai.completions import shorten_lists
from myopia.models.openai.providers import Provider, server_behind
from myopia.models.openai.transport import Fault, Transport, hint, may_be_too_small, read_response
from myopia.models.openai.wire import Dialect

FIRST_LIMIT = 32
SHORTEST_PAUSE = 0.05
LONGEST_OWN_PAUSE = 30.0
# Trying a higher limit risks another pause, so it waits this many times as long as the last one took.
CALM_FOR_EACH_PAUSE = 20
LONGEST_CALM = 60.0
TURNS_TO_ASK_AGAIN = 10  # of the event loop, in which a walk gets from one reply to its next question
MAX_ATTEMPTS = 10
MAX_PREFLIGHT_FAILURES = 6
MAX_REJECTIONS_IN_A_ROW = 50
FIRST_BACKOFF = 0.1
LONGEST_BACKOFF = 8.0
LONGEST_WAIT = 900.0  # a longer Retry-After ends the job, which says when to come back
PATIENCE_FOR_THROTTLING = 5  # times the patience for failures
SHORTENED = (
    "Raise the server's context length, as with OLLAMA_CONTEXT_LENGTH. If it only counts tokens otherwise, "
    "set `provider: {may_shorten_prompts: false}`."
)


class Throttle:
    """Up to a ceiling in flight, backing off together after a refusal and then climbing back."""

    def __init__(self, ceiling: int, requests_per_minute: float | None = None) -> None:
        self._ceiling = ceiling
        self._spacing = 60 / requests_per_minute if requests_per_minute else 0.0
        self.limit = float(min(FIRST_LIMIT, ceiling))
        self._in_flight = 0
        self._queue: deque[asyncio.Future[None]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._is_lifted = False
        self._next_start = self._paused_until = self._calm_until = 0.0
        self._refused_at = 0.0  # when the latest run of refusals began
        self._floor = 1.0
        self._growth = 2.0  # added for each success, so the limit triples in a round until the first refusal
        self._grew = True
        self._successes = self._fruitless_pauses = 0

    @property
    def waiting_because(self) -> str | None:
        if (pause := self._paused_until - time.monotonic()) > 0:
            return f"the endpoint asked to slow down, {pause:.0f} s to go"
        if self._queue and self._spacing and self._in_flight < int(self.limit):
            return "requests_per_minute"
        if self._queue and self._refused_at and self.limit < self._ceiling:
            return f"the endpoint admits about {int(self.limit)} at a time"
        return None

    async def enter(self) -> float:
        """Wait for a place, and return the time of getting it."""
        self._queue.append(turn := asyncio.get_running_loop().create_future())
        self._admit()
        await turn
        return time.monotonic()

    def leave(self) -> None:
        self._in_flight -= 1
        self._admit()

    def lift(self) -> None:
        """After a halt, so that those who wait can learn of it."""
        self._is_lifted = True
        self._admit()

    def _admit(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._queue and (self._is_lifted or self._in_flight < int(self.limit)):
            now = time.monotonic()
            if (pause := max(self._paused_until, self._next_start) - now) > 0 and not self._is_lifted:
                self._timer = asyncio.get_running_loop().call_later(pause, self._admit)
                return
            if not (turn := self._queue.popleft()).done():
                turn.set_result(None)
                self._in_flight += 1
                self._next_start = now + self._spacing

    def succeeded(self) -> None:
        self._successes += 1
        self._fruitless_pauses = 0
        if self.limit < self._ceiling and time.monotonic() >= self._calm_until:
            self.limit = min(self._ceiling, self.limit + self._growth)
            self._growth = min(2.0, self._growth * (1 + 1 / self.limit))
            self._grew = True

    def refused(self, entered_at: float, delay: float | None) -> None:
        """Pause everyone, and lower the limit to about what the endpoint has admitted."""
        now = time.monotonic()
        stray = False
        if entered_at > self._refused_at:
            # After a whole round at an unchanged limit, one refusal says little about that limit.
            stray = not self._grew and self._successes >= self.limit
            if stray and self._successes >= 2 * self.limit:
                self.limit = min(self._ceiling, self.limit + 1)
            self._refused_at, self._floor = now, max(1.0, self.limit / 3)
            self._grew, self._successes = False, 0
            self._fruitless_pauses += 1
        if not stray:
            self.limit = max(self._floor, min(self.limit, self._in_flight - 1))
        own_pause = min(LONGEST_OWN_PAUSE, SHORTEST_PAUSE * 2 ** min(self._fruitless_pauses - 1, 20))
        pause = max(delay or 0, own_pause)
        self._paused_until = max(self._paused_until, now + pause)
        self._calm_until = self._paused_until + min(LONGEST_CALM, CALM_FOR_EACH_PAUSE * pause)
        self._growth = 1 / self.limit


@dataclass(eq=False)
class _Image:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    has_a_slot: bool = False
    requests: int = 0  # waiting or under way


class Slots:
    """A slot of llama.cpp or Ollama remembers its last prompt, which saves encoding the image again.

    So an image's requests go one after another, and no more images are under way than there are slots.
    """

    def __init__(self, count: int) -> None:
        self.free = asyncio.Semaphore(count)
        self._images: dict[Hashable, _Image] = {}

    @asynccontextmanager
    async def turn(self, identity: Hashable) -> AsyncIterator[None]:
        image = self._images.setdefault(identity, _Image())
        image.requests += 1
        try:
            async with image.turn:
                image.has_a_slot = image.has_a_slot or await self.free.acquire()
                yield
        finally:
            image.requests -= 1
            self._leave(identity, image, TURNS_TO_ASK_AGAIN)

    def _leave(self, identity: Hashable, image: _Image, after_turns: int) -> None:
        if image.requests or self._images.get(identity) is not image:
            return
        if after_turns:
            asyncio.get_running_loop().call_soon(self._leave, identity, image, after_turns - 1)
        elif self._images.pop(identity).has_a_slot:
            self.free.release()


class EndpointModel(Backend):
    keeps_the_budget = True

    def __init__(
        self,
        connection: Connection,
        transport: Transport,
        profile: Callable[[str | None], Provider],
        *,
        throttle: Throttle,
        patience: float,
        service_tier: str | None = None,
    ) -> None:
        """`profile` gives the provider's, from the name of the server if a reply has shown it."""
        self._connection = connection
        self._budget = connection.budget
        self.transport = transport
        self._profile = profile
        self._throttle = throttle
        self._patience = patience
        self._tier = {"service_tier": service_tier} if service_tier else {}
        self._proven = False  # a request has been answered
        self._preflight = asyncio.Lock()
        self.silent_since = time.monotonic()
        self._failures_in_a_row = 0
        self._retrying: list[str] = []
        self._adopt(profile(None))

    def _adopt(self, provider: Provider) -> None:
        self.provider = provider
        self.dialect = Dialect(self._connection.facts.id, provider, self._connection.facts.extra_body)
        self.transport.timeout = provider.timeout
        self._slots = Slots(provider.concurrency) if provider.one_slot_an_image else None

    @property
    def has_room(self) -> bool:
        return self._proven and self._slots is not None and not self._slots.free.locked()

    @property
    def waiting_because(self) -> str | None:
        retrying = f"retrying {len(self._retrying)} after {self._retrying[-1]}" if self._retrying else None
        return self._throttle.waiting_because or retrying or self._budget.waiting_because

    def halt(self, reason: Stopped) -> None:
        self._throttle.lift()

    async def close(self) -> None:
        await self.transport.close()

    async def buy(self, order: Order) -> Reply:
        failures = 0
        while isinstance(result := await self._attempt_after_preflight(order), Fault):
            if result.kind != "wait":
                failures += 1
                if result.kind in ("rejected", "too_small") or failures >= MAX_ATTEMPTS:
                    raise self.unanswered(result, order.request)
                await self._back_off(failures, result.summary[:60], result.delay or 0)
        return result

    def stop_for(self, fault: Fault, remedy: str) -> Stopped:
        where = f"{self._connection.facts.id} at {self.transport.base_url}"
        return Stopped(f"{where}: {fault.summary.rstrip('.')}. {remedy}")

    def unanswered(self, fault: Fault, request: Request) -> Unanswered:
        return Unanswered(f"{fault.summary} {hint(fault, request)}".strip())

    async def _attempt_after_preflight(self, order: Order) -> Reply | Fault:
        """Requests go one at a time until one is answered. A fault that may hold for all is retried alone."""
        request = order.request
        if not self._proven:
            if self._preflight.locked():
                await encode_image(request)
            async with self._preflight:
                while not self._proven:
                    await asyncio.sleep(0)  # lets the caller see the last reply, and halt on it
                    if self._failures_in_a_row:
                        await self._back_off(min(self._failures_in_a_row, 4), "a failed first request")
                    result = await self._attempt(request)
                    if isinstance(result, Reply) or not self._holds_up_the_rest(result, request):
                        return result
        image = order.dataset, order.image or order.key
        async with self._slots.turn(image) if self._slots else nullcontext():
            return await self._attempt(request)

    def _holds_up_the_rest(self, fault: Fault, request: Request) -> bool:
        """The first image is the smallest. If it needs enlarging, every reply would be bought again."""
        if fault.kind == "wait" or (fault.kind != "rejected" and self._failures_in_a_row == 1):
            return True
        return not self._connection.replayed and may_be_too_small(fault, request)

    async def _attempt(self, request: Request) -> Reply | Fault:
        self._connection.raise_if_halted()
        await encode_image(request)
        size = Size.of(request)
        entered_at = await self._throttle.enter()
        try:
            async with self._budget.holding(size):
                self._connection.raise_if_halted()
                body = self.dialect.body(request)
                result = await self._send(request, body)
                if isinstance(result, Reply):
                    self._budget.charge(size, result)
                    return self._accept(request, body, result)
                if result.kind == "maybe_billed":
                    self._connection.count_as_billed(size)
                return self._weigh(request, body, result, entered_at)
        finally:
            self._throttle.leave()

    async def _send(self, request: Request, body: dict[str, Any]) -> Reply | Fault:
        response = await self.transport.post(self._tier | body)
        if isinstance(response, Fault):
            return response
        if self.provider.top_logprobs > USUAL_TOP_LOGPROBS:
            shorten_lists(response.body, request)
        return read_response(*response, self.provider)

    def _accept(self, request: Request, body: Mapping[str, Any], reply: Reply) -> Reply | Fault:
        server = None if self._proven else server_behind(reply.raw)
        if server and (provider := self._profile(server)).name != self.provider.name:
            self._adopt(provider)
            if self.dialect.body(request) != body:
                self._discard(reply)
                return Fault("wait", f"asked again in the dialect of {provider.name}")
        if self.provider.may_shorten_prompts and 0 < (reply.input_tokens or 0) < text_tokens(request) / 2:
            self._discard(reply)
            raise self.stop_for(Fault("rejected", "it read under half of a prompt"), SHORTENED)
        self.silent_since = time.monotonic()
        self._failures_in_a_row = 0
        self._throttle.succeeded()
        if not self._budget.is_enforceable:
            self._connection.halt(Stopped(UNENFORCEABLE))
        if reply.outcome == "answered":
            self._proven = True
            self.dialect.accepted |= body.keys()
        if request.temperature and self.dialect.plain_sampling:
            reply = replace(reply, plain_sampling=True)
        return replace(reply, marks=marks) if (marks := self.dialect.marks(request, body)) else reply

    def _discard(self, reply: Reply) -> None:
        self._connection.journal.append_unanswered(
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            cost=cost_of(vars(reply), self._connection.facts.rates),
        )

    def _weigh(self, request: Request, body: Mapping[str, Any], fault: Fault, entered_at: float) -> Fault:
        """Act on a fault. It is returned if the run can go on."""
        silence = time.monotonic() - self.silent_since
        delay = fault.delay or 0
        if fault.kind == "wait":
            if delay > LONGEST_WAIT:
                then = time.strftime("%a %H:%M", time.localtime(time.time() + min(delay, 1e8)))
                raise self.stop_for(fault, f"It asks for a long wait. Come back after {then}.")
            if silence > PATIENCE_FOR_THROTTLING * self._patience + delay:
                raise self.stop_for(fault, f"It has admitted nothing for {silence:.0f} s. Check the quota.")
            self._throttle.refused(entered_at, delay)
            return fault
        if remedy := self.transport.lasting_remedy(fault):
            raise self.stop_for(fault, remedy)
        is_rejected = fault.kind == "rejected"
        if is_rejected and self._tier and "service_tier" in fault.complaint:
            raise self.stop_for(fault, "Remove the model's `service_tier`, or name one that it offers.")
        if is_rejected and self.dialect.adapt(fault, request, body):
            return replace(fault, kind="wait")
        self._failures_in_a_row += 1
        if self._is_hopeless(fault, silence):
            usual = "Check the model's id and extra_body." if is_rejected else "Check that it is up."
            raise self.stop_for(fault, hint(fault, request) or usual)
        return fault

    def _is_hopeless(self, fault: Fault, silence: float) -> bool:
        failures = self._failures_in_a_row
        # A resume starts with the images that failed last time, which say nothing against the config.
        never_worked = not (self._proven or self._connection.replayed)
        if fault.kind == "too_small":
            return not self._proven or failures >= MAX_REJECTIONS_IN_A_ROW
        if fault.kind == "rejected":
            return failures >= MAX_REJECTIONS_IN_A_ROW or (never_worked and failures >= 3)
        is_down = never_worked or (not self._proven and fault.status is None)
        is_silent = failures >= 3 and silence > self._patience
        return is_silent or (is_down and failures >= MAX_PREFLIGHT_FAILURES)

    async def _back_off(self, failures: int, cause: str, at_least: float = 0) -> None:
        pause = min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** (failures - 1)) * random.uniform(0.5, 1)
        self._retrying.append(cause)
        await self._connection.pause(min(LONGEST_WAIT, max(pause, at_least)))
        self._retrying.remove(cause)


async def encode_image(request: Request) -> None:
    if (picture := request.picture) and picture.encoded_url is None:
        await asyncio.to_thread(picture.data_url)

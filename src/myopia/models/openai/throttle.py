"""When a request may be sent: how many are in flight, and about which images."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

FIRST_LIMIT = 32
SHORTEST_PAUSE = 0.05
LONGEST_OWN_PAUSE = 30.0
# Trying a higher limit risks another pause, so it waits this many times as long as the last one took.
CALM_FOR_EACH_PAUSE = 20
LONGEST_CALM = 60.0
TURNS_TO_ASK_AGAIN = 10  # of the event loop, in which a walk gets from one reply to its next question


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
        now, stray = time.monotonic(), False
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

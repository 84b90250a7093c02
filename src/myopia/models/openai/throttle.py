"""How many requests may be in flight: up to a ceiling, backing off together and climbing back."""

import asyncio
import time
from collections import deque

from myopia.models.interface import Stopped

FIRST_LIMIT = 32
SHORTEST_PAUSE = 0.05
LONGEST_OWN_PAUSE = 30.0
# Trying a higher limit risks another pause, so it waits this many times as long as the last one took.
CALM_FOR_EACH_PAUSE = 20
LONGEST_CALM = 60.0


class Throttle:
    def __init__(self, ceiling: int, requests_per_minute: float | None = None) -> None:
        self._ceiling = ceiling
        self._spacing = 60 / requests_per_minute if requests_per_minute else 0.0
        self.limit = float(min(FIRST_LIMIT, ceiling))
        self.in_flight = 0
        self._queue: deque[asyncio.Future[None]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._halted: Stopped | None = None
        self._next_start = 0.0
        self._paused_until = 0.0
        self._calm_until = 0.0
        self._refused_at = 0.0  # when the latest run of refusals began
        self._floor = 1.0
        self._growth = 2.0  # added for each success, so the limit triples in a round until the first refusal
        self._grew = True
        self._successes = 0
        self._fruitless_pauses = 0

    @property
    def waiting_because(self) -> str | None:
        if (pause := self._paused_until - time.monotonic()) > 0:
            return f"the endpoint asked to slow down, {pause:.0f} s to go"
        if self._queue and self._spacing and self.in_flight < int(self.limit):
            return "requests_per_minute"
        if self._queue and self._refused_at and self.limit < self._ceiling:
            return f"the endpoint admits about {int(self.limit)} at a time"
        return None

    async def enter(self) -> float:
        """Wait for a place, and return the time of getting it."""
        if self._halted:
            raise self._halted
        if self._queue or not self._admit():
            turn = asyncio.get_running_loop().create_future()
            self._queue.append(turn)
            self._dispatch()
            await turn
        return time.monotonic()

    def leave(self) -> None:
        self.in_flight -= 1
        self._dispatch()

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
            self.limit = max(self._floor, min(self.limit, self.in_flight - 1))
        own_pause = min(LONGEST_OWN_PAUSE, SHORTEST_PAUSE * 2 ** min(self._fruitless_pauses - 1, 20))
        pause = max(delay or 0, own_pause)
        self._paused_until = max(self._paused_until, now + pause)
        self._calm_until = self._paused_until + min(LONGEST_CALM, CALM_FOR_EACH_PAUSE * pause)
        self._growth = 1 / self.limit

    def halt(self, reason: Stopped) -> None:
        self._halted = reason
        while self._queue:
            if not (turn := self._queue.popleft()).done():
                turn.set_exception(reason)

    def _admit(self) -> bool:
        now = time.monotonic()
        if self.in_flight >= int(self.limit) or now < max(self._paused_until, self._next_start):
            return False
        self.in_flight += 1
        self._next_start = now + self._spacing
        return True

    def _dispatch(self) -> None:
        while self._queue:
            if self._queue[0].done():
                self._queue.popleft()
            elif self._admit():
                self._queue.popleft().set_result(None)
            else:
                if self._timer is None and self.in_flight < int(self.limit):
                    wait = max(self._paused_until, self._next_start) - time.monotonic()
                    self._timer = asyncio.get_running_loop().call_later(wait, self._wake)
                return

    def _wake(self) -> None:
        self._timer = None
        self._dispatch()

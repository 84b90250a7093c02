"""Requests in the order that lets a server encode each image once.

A slot of llama.cpp or Ollama remembers its last prompt. So an image's requests go one after another, and no
more images are under way than the server has slots.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

TURNS_TO_ASK_AGAIN = 10  # of the event loop, in which a walk gets from one reply to its next question


@dataclass(eq=False)
class _Image:
    has_a_lane: asyncio.Event = field(default_factory=asyncio.Event)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0  # waiting or under way


class Lanes:
    def __init__(self, count: int) -> None:
        self._free = count
        self._images: dict[Hashable, _Image] = {}
        self._waiting: deque[_Image] = deque()

    @property
    def has_room(self) -> bool:
        return self._free > 0

    @asynccontextmanager
    async def turn(self, identity: Hashable) -> AsyncIterator[None]:
        if identity not in self._images:
            self._images[identity] = _Image()
            self._waiting.append(self._images[identity])
            self._admit()
        image = self._images[identity]
        image.requests += 1
        try:
            await image.has_a_lane.wait()
            async with image.turn:
                yield
        finally:
            image.requests -= 1
            self._leave(identity, image, TURNS_TO_ASK_AGAIN)

    def _leave(self, identity: Hashable, image: _Image, after_turns: int) -> None:
        if image.requests or self._images.get(identity) is not image:
            return
        if after_turns:
            asyncio.get_running_loop().call_soon(self._leave, identity, image, after_turns - 1)
            return
        del self._images[identity]
        if image.has_a_lane.is_set():
            self._free += 1
            self._admit()
        else:
            self._waiting.remove(image)

    def _admit(self) -> None:
        while self._free and self._waiting:
            self._free -= 1
            self._waiting.popleft().has_a_lane.set()

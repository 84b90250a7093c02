"""Hands concurrent requests to a network that works on many at once, off the event loop."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from myopia.errors import MyopiaError
from myopia.models.backend import Backend
from myopia.models.interface import Reply, Request, Stopped


@dataclass(frozen=True, eq=False)
class Ticket:
    """One asking of a request."""

    request: Request


class Batcher(Backend):
    """`advance` is given all that is unanswered, oldest first. It does some work and returns what is done."""

    exact = True

    def __init__(self, advance: Callable[[Sequence[Ticket]], Mapping[Ticket, Reply]]) -> None:
        self._advance = advance
        self._waiting: dict[Ticket, asyncio.Future[Reply]] = {}
        self._worker: asyncio.Task[None] | None = None
        self._halted: Stopped | None = None

    async def ask(self, request: Request) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting[Ticket(request)] = reply
        if self._worker is None or self._worker.done():
            self._halted = None
            self._worker = asyncio.create_task(self._work())
        return await reply

    def halt(self, reason: Stopped) -> None:
        """What the network finishes in its present turn is still delivered."""
        self._halted = reason

    async def _work(self) -> None:
        while True:
            await self._until_arrivals_stop()
            self._waiting = {ticket: reply for ticket, reply in self._waiting.items() if not reply.done()}
            if not self._waiting:
                return
            if self._halted:
                for reply in self._waiting.values():
                    reply.set_exception(self._halted)
                self._waiting = {}
                return
            try:
                done = await asyncio.to_thread(self._advance, list(self._waiting))
            except MyopiaError as error:
                self.halt(error if isinstance(error, Stopped) else Stopped(str(error)))
            except Exception as error:  # torch reports a bad input in many ways
                self.halt(Stopped(f"The local model failed: {type(error).__name__}: {error}"))
            else:
                for ticket, result in done.items():
                    if ticket in self._waiting and not self._waiting[ticket].done():
                        self._waiting[ticket].set_result(result)

    async def _until_arrivals_stop(self) -> None:
        seen = -1
        while seen != len(self._waiting):
            seen = len(self._waiting)
            await asyncio.sleep(0.001)

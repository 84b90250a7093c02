"""A Hugging Face vision-language model in this process. It imports torch at its first request."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from myopia.models.interface import Reply, Request
from myopia.models.local.batcher import Batcher, Ticket
from myopia.models.local.loading import load_checkpoint
from myopia.models.local.options import LocalOptions

if TYPE_CHECKING:
    from myopia.models.local.generation.engine import Engine


class LocalModel(Batcher):
    def __init__(
        self,
        model_id: str,
        dtype: str | None = None,
        cache: Path | None = None,
        options: LocalOptions | None = None,
    ) -> None:
        self._id = model_id
        self._dtype = dtype
        self._cache = cache
        self._options = options or LocalOptions()
        super().__init__(lambda tickets: self.engine.advance(tickets))
        self.in_flight = self._options.in_flight

    def answer(self, requests: Sequence[Request]) -> list[Reply]:
        """The replies to any requests, without an event loop."""
        tickets = [Ticket(request) for request in requests]
        replies: dict[Ticket, Reply] = {}
        while waiting := [ticket for ticket in tickets if ticket not in replies]:
            replies |= self.engine.advance(waiting)
        return [replies[ticket] for ticket in tickets]

    @cached_property
    def engine(self) -> "Engine":
        checkpoint = load_checkpoint("AutoModelForImageTextToText", self._id, self._dtype, self._options)
        from myopia.models.local.generation.engine import Engine

        return Engine(self._id, checkpoint, self._options, self._cache)

"""An endpoint asked in rounds: what the work needs now goes into batches, and the work is then repeated."""

import asyncio
import math
import tempfile
import time
from collections import deque
from dataclasses import dataclass, field
from typing import IO

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, log
from myopia.models.connection import Connection
from myopia.models.interface import IN_ROUNDS, Backend, Deferred, Order, Reply, Request, Stopped, Unanswered
from myopia.models.journal.budget import UNENFORCEABLE, Size
from myopia.models.journal.writer import cannot_write
from myopia.models.openai.batch.ledger import Line
from myopia.models.openai.batch.open_batches import CHAT_PATH, FIRST_PAUSE, BatchApi, OpenBatches
from myopia.models.openai.model import EndpointModel, encode_image
from myopia.models.openai.transport import as_json

MAX_TRIES = 3  # for a request, and for rounds in which nothing is run
MAX_FULL_QUEUES = 20
# A round this small goes live, rather than wait up to a day.
MAX_LIVE = 50
LIVE_SHARE = 0.02  # of all that has been batched
PICTURES_KEPT_ENCODED = 64
TOO_LARGE = (
    "Warning: requests that are too large for this provider's batches go live, at the full price. "
    "`image: {max_side: 1024}` shrinks them."
)


@dataclass
class _Draft:
    """A batch's file while it is written."""

    file: IO[bytes]
    lines: dict[str, Line] = field(default_factory=dict)
    held: float = 0.0


class BatchingModel(Backend):
    """Without `submits` it asks live, except for what earlier runs have left in batches."""

    keeps_the_budget = True

    def __init__(self, live: EndpointModel, connection: Connection, submits: bool) -> None:
        self._live = live
        self._budget = connection.budget
        self._provider = live.provider
        self._connection = connection
        self._submits = submits
        self.keeps_a_pace = not submits
        self._api = BatchApi(connection, live)
        self._open = OpenBatches(connection, self._api)
        self._turn = asyncio.Lock()
        self._draft: _Draft | None = None
        self._go_live: set[str] = set()
        self._encoded: deque[Picture] = deque()
        self._scales_being_priced: set[int | None] = set()
        self._batch_size = live.provider.batch_requests
        self._round_is_full = self._has_adapted = False
        self._fruitless_rounds = 0

    @property
    def waiting_because(self) -> str | None:
        if not (batches := self._open.awaited):
            return "the provider's batch queue is full" if self._open.refused else self._live.waiting_because
        answered, requests = sum(b.answered for b in batches), sum(b.requests for b in batches)
        return f"batches at the provider, {answered:,} of {requests:,} answered"

    def halt(self, reason: Stopped) -> None:
        self._live.halt(reason)

    async def open(self) -> None:
        await self._open.resume()

    async def close(self) -> None:
        self._drop_draft()
        if requests := sum(batch.requests for batch in self._open.batches.values()):
            log.warning("Batches with %d requests go on. The same command collects them.", requests)
        await self._live.close()

    async def buy(self, order: Order) -> Reply:
        request, name = order.request, order.key[:32]  # its custom_id
        if keys := self._open.batch_of.keys() & {order.key, order.first_key}:
            self._open.needed |= {self._open.batch_of[key] for key in keys}
            raise Deferred
        if not (self._submits and IN_ROUNDS.get()) or name in self._go_live:
            return await self._live.buy(order)
        if self._draft and name in self._draft.lines:
            raise Deferred
        self._weigh_earlier_failure(order.key, request)
        if self._turn.locked() and not self._round_is_full:
            await encode_image(request)
        async with self._turn:
            self._connection.raise_if_halted()
            if not self._round_is_full:
                await encode_image(request)
                if not self._must_go_first(request):
                    await self._add(name, order)
                elif self._budget.fits(self._budget.worst_case(Size.of(request))) or not self._close_round():
                    return await self._live.buy(order)
            self._forget_older_pictures(request.picture)
        raise Deferred

    async def finish_round(self) -> None:
        async with self._turn:
            try:
                if self._draft and not self._connection.halted:
                    if self._is_small(self._draft):
                        self._go_live |= self._draft.lines.keys()
                    else:
                        await self._submit(self._draft)
                self._drop_draft()
                await self._open.wait()
                if not self._budget.is_enforceable:
                    raise Stopped(UNENFORCEABLE)
                if self._open.ran:
                    self._fruitless_rounds = 0
                    if self._open.refused:  # what ran is what the queue is known to take
                        self._batch_size = min(self._open.ran, self._provider.batch_requests)
                elif self._open.needed:
                    await self._after_a_fruitless_round()
            except MyopiaError as reason:
                self._connection.halt(Stopped(str(reason)))
            except OSError as error:
                self._connection.halt(cannot_write(self._open.ledger.folder, error))
            self._open.needed.clear()
            self._scales_being_priced.clear()
            self._open.ran = self._open.refused = 0
            self._round_is_full = self._has_adapted = False
            self._live.silent_since = time.monotonic()

    async def _after_a_fruitless_round(self) -> None:
        """A full queue is waited for. If it is empty and still takes nothing, the batch is too large."""
        if refused := self._open.refused:
            if await self._open.wait_for_room():
                return
            self._batch_size = math.ceil(refused / 2)
        self._fruitless_rounds += 1
        if self._fruitless_rounds >= (MAX_FULL_QUEUES if refused else MAX_TRIES):
            why = "its queue of tokens stays full" if refused else "they ended before anything was run"
            raise Stopped(f"The provider answered none of the last batches: {why}. Try again later.")
        await self._api.pause(FIRST_PAUSE * 2**self._fruitless_rounds)

    def _must_go_first(self, request: Request) -> bool:
        """A live reply shows in seconds what a batch would show in hours: a refused setting, or a price."""
        is_known = self._live.dialect.body(request).keys() <= self._live.dialect.accepted
        return self._provider.batch_and_live and not (is_known and self._budget.can_foresee(Size.of(request)))

    def _weigh_earlier_failure(self, key: str, request: Request) -> None:
        if (fault := self._open.faults.get(key)) is None:
            return
        if remedy := self._live.transport.lasting_remedy(fault):
            raise self._live.stop_for(fault, remedy)
        dialect = self._live.dialect
        if fault.kind == "rejected" and dialect.adapt(fault, request, dialect.body(request)):
            self._has_adapted = True
        is_final = fault.kind == "too_small" or (fault.kind == "rejected" and not self._has_adapted)
        if is_final or self._open.failures[key] >= MAX_TRIES:
            raise self._live.unanswered(fault, request)
        del self._open.faults[key]

    async def _add(self, name: str, order: Order) -> None:
        request, size = order.request, Size.of(order.request)
        # Where nothing can go live, one image of each size is priced in a round before the rest follow.
        scale = None if self._budget.can_foresee(size) else size.pixels.bit_length()
        if scale is not None and scale in self._scales_being_priced:
            return
        cost = self._budget.worst_case(size, batched=True)
        if not self._budget.fits(cost):
            if not self._close_round():
                raise self._budget.used_up(cost)
            return
        body = self._live.dialect.body(request)
        text = as_json({"custom_id": name, "method": "POST", "url": CHAT_PATH, "body": body}) + b"\n"
        most_bytes = self._provider.batch_megabytes * 1e6
        if len(text) > min(most_bytes, self._provider.batch_line_megabytes * 1e6):
            if not self._provider.batch_and_live:
                raise Unanswered("the request is too large for a batch. Shrink the images with `max_side`")
            self._connection.say_once(TOO_LARGE)
            self._go_live.add(name)
            return
        draft = self._draft
        if draft and (len(draft.lines) >= self._batch_size or draft.file.tell() + len(text) > most_bytes):
            # A refusal costs minutes, and a round up to a day. So each batch may double the round.
            await self._submit(draft)
            await self._open.wait(only_while="validating")
            if self._open.refused:
                self._round_is_full = True
                return
            taken = self._open.ran + sum(batch.requests for batch in self._open.awaited)
            self._batch_size = min(max(taken, self._batch_size), self._provider.batch_requests)
        if self._draft is None:
            self._open.ledger.folder.mkdir(exist_ok=True)
            self._draft = _Draft(tempfile.TemporaryFile(dir=self._open.ledger.folder))  # noqa: SIM115
        self._draft.file.write(text)
        marks = self._live.dialect.marks(request, body)
        self._draft.lines[name] = Line("", order.key, order.image, size, marks)
        self._draft.held += cost
        self._budget.in_batches += cost
        self._scales_being_priced.add(scale)

    def _close_round(self) -> bool:
        """Leave all further requests to the next round. False if waiting for it would change nothing."""
        self._open.needed |= self._open.batches.keys()
        self._round_is_full = bool(self._draft or self._open.needed)
        return self._round_is_full

    def _is_small(self, draft: _Draft) -> bool:
        is_all_there_is = not (self._round_is_full or self._open.needed)
        few = min(MAX_LIVE, LIVE_SHARE * sum(batch.answered for batch in self._open.ledger.batches()))
        return self._provider.batch_and_live and is_all_there_is and len(draft.lines) <= few

    async def _submit(self, draft: _Draft) -> None:
        self._draft = None
        with draft.file:
            draft.file.flush()
            await self._open.submit(draft.file, draft.lines, draft.held)

    def _drop_draft(self) -> None:
        if self._draft:
            self._budget.in_batches = max(0.0, self._budget.in_batches - self._draft.held)
            self._draft.file.close()
            self._draft = None

    def _forget_older_pictures(self, picture: Picture | None) -> None:
        """Deferred work keeps its pictures, and a whole study's would not fit in memory encoded."""
        if picture and picture not in self._encoded:
            self._encoded.append(picture)
            if len(self._encoded) > PICTURES_KEPT_ENCODED:
                self._encoded.popleft().encoded_url = None

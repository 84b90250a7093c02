"""Batches from their submission until their replies are in the journal."""

import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any, get_args
from urllib.parse import quote

from myopia.errors import log
from myopia.models.connection import Connection
from myopia.models.interface import Reply, Stopped
from myopia.models.journal.budget import BATCH
from myopia.models.journal.files import amount, within
from myopia.models.openai.batch.ledger import Batch, Ledger, Line
from myopia.models.openai.model import EndpointModel
from myopia.models.openai.transport import Fault, FaultKind, Passing, classify, quoted, read_response

CHAT_PATH = "/v1/chat/completions"
ENDED = ("completed", "failed", "expired", "cancelled")
QUEUE_FULL = "token_limit_exceeded"
MAX_ATTEMPTS = 12
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 60.0
SECONDS_TO_BE_LISTED = 60.0  # a batch that is not listed this long after it was asked for was not created
Json = dict[str, Any]
NEVER_RUN = ("batch_expired", "batch_cancelled")
MAX_MISSES = 5  # looks in a row at which the provider lacks a batch, or some of its results
SECONDS_TO_BE_KNOWN = 600.0  # for which a new batch may be unknown to some of its servers
SHORTEST_POLL = 0.1
POLLS_IN_A_WAIT = 10  # the pause between two looks is this part of the time waited so far
Faults = dict[str, Fault | None]  # by custom_id; None for a request that was never run


class NotFound(Stopped):
    """The provider knows no such batch, file or call."""


class BatchApi:
    def __init__(self, connection: Connection, live: EndpointModel) -> None:
        self._connection = connection
        self._transport = live.transport
        self.provider = live.provider

    async def pause(self, seconds: float) -> None:
        await self._connection.pause(min(seconds, LONGEST_PAUSE))
        self._connection.raise_if_halted()

    async def upload(self, name: str, file: IO[bytes]) -> str:
        form: Json = {"data": {"purpose": "batch"}, "files": {"file": (name, file, "application/jsonl")}}
        send = partial(self._call, "POST", self._url("files"), "id", **form)
        stored = await self._persist("upload a batch", send)
        while stored.get("status") in ("pending", "running"):  # Azure checks a file before it can be used
            await self.pause(1)
            stored = await self._get("check an upload", self._url("files", stored["id"]), "id")
        return str(stored["id"])

    async def create(self, batch: Batch, save: Callable[[Batch], None]) -> Json:
        """Its state. It is never asked for twice without making sure that the first time came to nothing."""
        order = {
            "input_file_id": batch.file_id,
            "endpoint": CHAT_PATH,
            "completion_window": "24h",
            "metadata": {"myopia": batch.name},
        }

        async def send() -> Json | Fault:
            self._connection.raise_if_halted()
            batch.asked_at = time.time()
            save(batch)
            result = await self._call("POST", self._url("batches"), "id", json=order)
            if not isinstance(result, Fault):
                return result
            if result.kind == "maybe_billed" or (result.kind == "retry" and result.status is not None):
                batch.asked_at = time.time()
                if found := await self.find(batch):
                    return found
            batch.asked_at = 0
            save(batch)
            if QUEUE_FULL in result.complaint + result.summary:  # Azure says at once what OpenAI says later
                return {"status": "failed", "errors": QUEUE_FULL}
            return result

        return await self._persist("create a batch", send)

    async def find(self, batch: Batch) -> Json | None:
        """The state of a batch whose id was lost, if it was created at all."""
        deadline = min(batch.asked_at, time.time()) + SECONDS_TO_BE_LISTED
        while True:
            is_last_look = time.time() >= deadline
            async for other in self.listed():
                has_its_name = within(other, "metadata", "myopia") == batch.name
                if has_its_name or other.get("input_file_id") == batch.file_id:
                    return other
            if is_last_look:
                return None
            await self.pause(min(5, deadline - time.time()))

    async def listed(self) -> AsyncIterator[Json]:
        query: Json = {"limit": 100}
        while True:
            page = await self._get("list the batches", self._transport.url("batches", **query), "data")
            for batch in page["data"]:
                yield batch
            if not (page["data"] and page.get("has_more")):
                return
            query["after"] = page["data"][-1]["id"]

    async def state(self, batch_id: str) -> Json:
        return await self._get(f"look at the batch {batch_id}", self._url("batches", batch_id), "status")

    async def results(self, file_id: str, scratch: IO[bytes]) -> Iterator[Json]:
        async def fetch() -> Json | Fault:
            scratch.seek(0)
            scratch.truncate()
            return await self._call("GET", self._url("files", file_id, "content"), None, into=scratch)

        await self._persist(f"download {file_id}", fetch)
        scratch.seek(0)
        lines = map(self._transport.parse, scratch)
        return (line for line in lines if isinstance(within(line, "custom_id"), str))

    async def delete(self, file_id: str) -> None:
        """Once, and whatever comes of it: the upload only takes up the account's storage."""
        await self._transport.send("DELETE", self._url("files", file_id))

    def _url(self, *parts: object) -> Any:
        return self._transport.url("/".join(quote(str(part), safe="") for part in parts))

    async def _get(self, aim: str, url: Any, field: str) -> Json:
        return await self._persist(aim, partial(self._call, "GET", url, field))

    async def _call(self, method: str, url: Any, field: str | None, **more: Any) -> Json | Fault:
        """One attempt, whose response must hold the `field`."""
        response = await self._transport.send(method, url, **more)
        if isinstance(response, Fault):
            return response
        if not 200 <= response.status < 300:
            return classify(*response, self.provider)
        if field is None or within(response.body, field) is not None:
            return dict(response.body)
        return Fault("maybe_billed", f"HTTP {response.status} without `{field}`", response.status)

    async def _persist(self, aim: str, attempt: Callable[[], Awaitable[Json | Fault]]) -> Json:
        failures = 0
        while isinstance(result := await attempt(), Fault):
            failures += 1
            said = f"Could not {aim} at {self._transport.base_url}: {result.summary.rstrip('.')}."
            if result.kind == "wrong_address":
                raise NotFound(said)
            if result.kind not in get_args(Passing) or failures >= MAX_ATTEMPTS:
                raise Stopped(f"{said} {self._transport.lasting_remedy(result)}".rstrip())
            await self.pause(max(result.delay or 0, FIRST_PAUSE * 2**failures))
        return result


class OpenBatches:
    def __init__(self, connection: Connection, api: BatchApi) -> None:
        self.ledger = Ledger(connection.facts.folders)
        self.batches: dict[str, Batch] = {}  # by name
        self.batch_of: dict[str, str] = {}  # by a request's key
        self.faults: dict[str, Fault] = {}  # by a request's key, the latest
        self.failures: Counter[str] = Counter()
        self.needed: set[str] = set()  # the batches that this round waits for
        self.ran = 0  # requests, in this round
        self.refused = 0  # the size of this round's last batch that found the queue full
        self._connection = connection
        self._api = api
        self._budget = connection.budget
        self._misses: Counter[str] = Counter()

    @property
    def awaited(self) -> list[Batch]:
        return [batch for name, batch in self.batches.items() if name in self.needed]

    async def resume(self) -> None:
        """Take up what earlier runs submitted, and collect what has ended since."""
        for batch in self.ledger.open_batches():
            if batch.origin == self._connection.facts.origins.own:
                self._budget.in_batches += batch.held
                self._track(batch, self.ledger.lines(batch))
                await self._look_at(batch)
            elif batch.origin not in self._connection.facts.origins.separate:
                raise Stopped(
                    f"A batch is still open at {batch.origin}. Set base_url back to collect it, "
                    f"or delete {self.ledger.path(batch)} to give it up."
                )
        self.ran = self.refused = 0

    async def submit(self, file: IO[bytes], lines: Mapping[str, Line], held: float) -> None:
        """Each step is on the disk before the next is taken. `held` already counts against the budget."""
        facts = self._connection.facts
        batch = Batch(origin=facts.origins.own, requests=len(lines), held=held)
        try:
            batch.file_id = await self._api.upload(f"myopia-{batch.name}.jsonl", file)
            self.ledger.add(batch, lines)
            self._track(batch, lines)
            state = await self._api.create(batch, self.ledger.save)
        except Stopped as reason:
            if not batch.asked_at:
                await self._retire(batch, lines)
                if isinstance(reason, NotFound):
                    raise Stopped(f"{reason} If it has no Batch API, remove `batch: true`.") from None
            raise
        self._note(batch, state)
        self.needed.add(batch.name)
        if batch.id:
            log.info("%s: submitted the batch %s, of %d requests.", facts.id, batch.id, len(lines))
        else:
            await self._collect(batch, state)

    async def wait(self, only_while: str | None = None) -> None:
        """However long it takes: some providers go on past the window, and a second batch would be billed."""
        began = time.monotonic()
        while waiting := [b for b in self.awaited if only_while in (None, b.status)]:
            await self._pause_between_looks(began)
            for batch in waiting:
                await self._look_at(batch)

    async def wait_for_room(self) -> bool:
        """Wait until one of the account's unfinished batches for this model ends. False if there is none."""
        began = time.monotonic()
        model = self._connection.facts.id
        queued = [
            str(other["id"])
            async for other in self._api.listed()
            if other.get("status") not in ENDED and str(other.get("model") or model).startswith(model)
        ]
        with suppress(NotFound):
            while queued and all([(await self._api.state(each))["status"] not in ENDED for each in queued]):
                await self._pause_between_looks(began)
        return bool(queued)

    async def _pause_between_looks(self, began: float) -> None:
        by_the_wait = (time.monotonic() - began) / POLLS_IN_A_WAIT
        await self._api.pause(max(SHORTEST_POLL, self._api.provider.batch_poll_seconds, by_the_wait))

    def _track(self, batch: Batch, lines: Mapping[str, Line]) -> None:
        self.batches[batch.name] = batch
        self.batch_of |= {line.key: batch.name for line in lines.values()}

    def _note(self, batch: Batch, state: Json) -> None:
        if "id" in state:
            batch.id = batch.id or str(state["id"])
        batch.status = str(state.get("status"))
        batch.answered = int(amount(within(state, "request_counts", "completed")) or 0)
        self.ledger.save(batch)

    async def _look_at(self, batch: Batch) -> None:
        try:
            if batch.id:
                state: Json | None = await self._api.state(batch.id)
            else:
                state = await self._api.find(batch) if batch.asked_at else None
            if state is None:
                return await self._retire(batch, self.ledger.lines(batch))
            self._note(batch, state)
            if batch.status in ENDED:
                await self._collect(batch, state)
            del self._misses[batch.name]
        except NotFound as reason:
            self._misses[batch.name] += 1
            is_new = batch.status not in ENDED and time.time() < batch.asked_at + SECONDS_TO_BE_KNOWN
            if self._misses[batch.name] >= MAX_MISSES and not is_new:
                raise Stopped(
                    f"{reason} Try again later, with the key that submitted it. Only if the provider's own "
                    f"pages show that its results are gone, delete {self.ledger.path(batch)}. "
                    "Its replies are then paid for a second time."
                ) from None
            await self._api.pause(SHORTEST_POLL * 2 ** min(self._misses[batch.name], MAX_MISSES))

    async def _collect(self, batch: Batch, state: Json) -> None:
        lines = self.ledger.lines(batch)
        kept = {name for name, line in lines.items() if self._was_kept(batch, line)}
        faults: Faults = {}
        delivered = await self._store_file(state.get("output_file_id"), batch, lines, kept, faults)
        failed = await self._store_file(state.get("error_file_id"), batch, lines, kept, faults)
        missing = lines.keys() - faults.keys() - kept
        if missing and (delivered is None or delivered < batch.answered):
            raise NotFound(f"The files of the batch {batch.id} hold {delivered or 0} of its replies.")
        self.ran += len(kept) + sum(map(bool, faults.values()))
        if batch.status == "completed":
            kind: FaultKind = "retry" if failed is None else "maybe_billed"  # a failed request is not billed
            faults |= dict.fromkeys(missing, Fault(kind, "the batch's files say nothing of it"))
        for name, fault in faults.items():
            if fault:
                self.faults[lines[name].key] = fault
                self.failures[lines[name].key] += 1
                if fault.kind == "maybe_billed":
                    self._connection.count_as_billed(lines[name].size, batched=True)
        await self._retire(batch, lines)
        if batch.status == "cancelled":
            raise Stopped(f"The batch {batch.id} was cancelled. Its {batch.answered} replies are kept.")
        if batch.status == "failed" and QUEUE_FULL in str(state.get("errors")):
            self.refused = batch.requests
        elif batch.status == "failed":
            error = within(state, "errors", "data", 0)
            why = quoted(str(within(error, "message") or error or "it gave no reason")).rstrip(".")
            raise Stopped(f"The batch {batch.id} failed: {why}. To ask live, remove `batch: true`.")

    def _was_kept(self, batch: Batch, line: Line) -> bool:
        """By an interrupted collection. Earlier releases did not note which batch a reply came from."""
        return any(
            entry["batch"] == batch.name if "batch" in entry else "merged" not in entry
            for entry, _ in self._connection.journal.entries(line.key)
            if entry["reply"].get("tier") == BATCH
        )

    async def _store_file(
        self, file_id: Any, batch: Batch, lines: Mapping[str, Line], kept: set[str], faults: Faults
    ) -> int | None:
        """Adds to `kept` and `faults`, and gives the number of results. None if the file is not found."""
        count = 0
        journal = self._connection.journal
        with tempfile.TemporaryFile(dir=journal.folders.home) as scratch:
            try:
                results = await self._api.results(file_id, scratch) if file_id else ()
            except NotFound:
                return None
            for result in results:
                name = result["custom_id"]
                count += 1
                if name not in lines or name in kept:
                    continue
                line, outcome = lines[name], self._read(result)
                if isinstance(outcome, Reply):
                    reply = replace(outcome, tier=BATCH, marks=line.marks or None)
                    spare = bool(journal.entries(line.key))
                    self._connection.store(line.key, reply, image=line.image, batch=batch.name, spare=spare)
                    self._budget.charge(line.size, reply)
                    kept.add(name)
                    faults.pop(name, None)
                else:
                    faults[name] = outcome
        journal.writer.sync()
        if journal.writer.failure:
            raise journal.writer.failure
        return count

    def _read(self, result: Json) -> Reply | Fault | None:
        if body := within(result, "response", "body"):
            status = within(result, "response", "status_code")
            return read_response(status if isinstance(status, int) else 200, body, {}, self._api.provider)
        if within(result, "error", "code") in NEVER_RUN:
            return None
        outcome = read_response(400, {"error": result.get("error") or "no response"}, {}, self._api.provider)
        if isinstance(outcome, Reply):
            return outcome
        # Without a status, nothing says that another try would fail too.
        return replace(outcome, kind="retry", summary=outcome.summary.removeprefix("HTTP 400: "))

    async def _retire(self, batch: Batch, lines: Mapping[str, Line]) -> None:
        self.ledger.retire(batch)
        self.batches.pop(batch.name, None)
        for line in lines.values():
            self.batch_of.pop(line.key, None)
        self._budget.in_batches = max(0.0, self._budget.in_batches - batch.held)
        if batch.file_id:
            await self._api.delete(batch.file_id)

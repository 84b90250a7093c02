"""The calls of OpenAI's Batch API, each tried again for as long as its fault may pass."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from typing import IO, Any, get_args
from urllib.parse import quote

from myopia.models.connection import Connection
from myopia.models.interface import Stopped
from myopia.models.journal.lines import within
from myopia.models.openai.batch.ledger import Batch
from myopia.models.openai.faults import Fault, Passing, classify
from myopia.models.openai.model import EndpointModel

CHAT_PATH = "/v1/chat/completions"
ENDED = ("completed", "failed", "expired", "cancelled")
QUEUE_FULL = "token_limit_exceeded"
MAX_ATTEMPTS = 12
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 60.0
SECONDS_TO_BE_LISTED = 60.0  # a batch that is not listed this long after it was asked for was not created
Json = dict[str, Any]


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

"""The calls of OpenAI's Batch API, each tried again for as long as its fault may pass."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import IO, Any
from urllib.parse import quote

from myopia.models.connection import Connection
from myopia.models.interface import Stopped
from myopia.models.journal.lines import within
from myopia.models.openai.batch.ledger import Batch
from myopia.models.openai.faults import Fault, classify
from myopia.models.openai.providers import Provider
from myopia.models.openai.remedies import lasting_remedy
from myopia.models.openai.transport import Response, Transport

CHAT_PATH = "/v1/chat/completions"
ENDED = ("completed", "failed", "expired", "cancelled")
MAX_ATTEMPTS = 12
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 60.0
SECONDS_TO_BE_LISTED = 60.0  # a batch that is not listed this long after it was asked for was not created
_PASSING = ("retry", "maybe_billed", "wait")
Json = dict[str, Any]


class NotFound(Stopped):
    """The provider knows no such batch, file or call."""


class QueueFull(Exception):
    """The provider takes no more tokens until earlier batches end."""


def names_a_full_queue(text: str) -> bool:
    return "token_limit_exceeded" in text


class BatchApi:
    def __init__(self, connection: Connection, transport: Transport, provider: Provider) -> None:
        self._connection = connection
        self._transport = transport
        self._provider = provider

    async def pause(self, seconds: float) -> None:
        await self._connection.pause(min(seconds, LONGEST_PAUSE))
        self._connection.raise_if_halted()

    async def upload(self, name: str, file: IO[bytes]) -> str:
        async def send() -> Response | Fault:
            file.seek(0)
            form: Json = {"data": {"purpose": "batch"}, "files": {"file": (name, file, "application/jsonl")}}
            return await self._transport.call("POST", "files", **form)

        stored = await self._persist("upload a batch", send, "id")
        while stored.get("status") in ("pending", "running"):  # Azure checks a file before it can be used
            await self.pause(1)
            stored = await self._get(f"files/{_quoted(stored['id'])}", "check an upload", "id")
        return str(stored["id"])

    async def create(self, batch: Batch, save: Callable[[Batch], None]) -> Json:
        """Never asks twice without making sure that the first time came to nothing."""
        order = {
            "input_file_id": batch.file_id,
            "endpoint": CHAT_PATH,
            "completion_window": "24h",
            "metadata": {"myopia": batch.name},
        }

        async def send() -> Response | Fault:
            self._connection.raise_if_halted()
            batch.asked_at = time.time()
            save(batch)
            response = await self._transport.call("POST", "batches", json=order)
            result = self._read(response, "id")
            if not isinstance(result, Fault):
                return response
            if result.kind == "maybe_billed" or (result.kind == "retry" and result.status is not None):
                batch.asked_at = time.time()
                if found := await self.find(batch):
                    return Response(200, found, {})
            batch.asked_at = 0
            save(batch)
            if names_a_full_queue(result.body):
                raise QueueFull
            return result

        return await self._persist("create a batch", send, "id")

    async def find(self, batch: Batch) -> Json | None:
        """A batch whose id was lost, if it was created at all."""
        deadline = min(batch.asked_at, time.time()) + SECONDS_TO_BE_LISTED
        while True:
            is_last_look = time.time() >= deadline
            async for other in self._listed():
                if (
                    other.get("input_file_id") == batch.file_id
                    or within(other, "metadata", "myopia") == batch.name
                ):
                    return other
            if is_last_look:
                return None
            await self.pause(min(5, deadline - time.time()))

    async def in_the_queue(self, model_id: str) -> list[str]:
        """The ids of the account's unfinished batches, except those that name another model."""
        return [
            str(other["id"])
            async for other in self._listed()
            if other.get("status") not in ENDED and str(other.get("model") or model_id).startswith(model_id)
        ]

    async def _listed(self) -> AsyncIterator[Json]:
        after: Json = {}
        while True:
            page = await self._get("batches", "list the batches", "data", params={"limit": 100} | after)
            for batch in page["data"]:
                yield batch
            if not (page["data"] and page.get("has_more")):
                return
            after = {"after": page["data"][-1]["id"]}

    async def state(self, batch_id: str) -> Json:
        return await self._get(f"batches/{_quoted(batch_id)}", f"look at the batch {batch_id}", "status")

    async def download(self, file_id: str, into: IO[bytes]) -> None:
        async def fetch() -> Response | Fault:
            into.seek(0)
            into.truncate()
            return await self._transport.call("GET", f"files/{_quoted(file_id)}/content", into=into)

        await self._persist(f"download {file_id}", fetch)

    def results(self, downloaded: IO[bytes]) -> Iterator[Json]:
        downloaded.seek(0)
        parsed = (self._transport.parse(line) for line in downloaded)
        return (line for line in parsed if isinstance(line, dict) and isinstance(line.get("custom_id"), str))

    async def delete(self, file_id: str) -> None:
        """Once, and whatever comes of it: the upload only takes up the account's storage."""
        await self._transport.call("DELETE", f"files/{_quoted(file_id)}")

    async def _get(self, path: str, aim: str, field: str, **more: Any) -> Json:
        return await self._persist(aim, lambda: self._transport.call("GET", path, **more), field)

    async def _persist(
        self, aim: str, attempt: Callable[[], Awaitable[Response | Fault]], field: str | None = None
    ) -> Json:
        failures = 0
        while isinstance(result := self._read(await attempt(), field), Fault):
            failures += 1
            if result.kind not in _PASSING or failures >= MAX_ATTEMPTS:
                raise self._stop(aim, result)
            await self.pause(max(result.delay or 0, FIRST_PAUSE * 2**failures))
        return result

    def _read(self, response: Response | Fault, field: str | None) -> Json | Fault:
        if isinstance(response, Fault):
            return response
        if not 200 <= response.status < 300:
            return classify(response.status, response.body, response.headers, self._provider)
        if isinstance(response.body, dict) and (field is None or response.body.get(field) is not None):
            return response.body
        return Fault("maybe_billed", f"HTTP {response.status} without `{field}`", status=response.status)

    def _stop(self, aim: str, fault: Fault) -> Stopped:
        said = f"Could not {aim} at {self._transport.base_url}: {fault.summary.rstrip('.')}."
        if fault.kind == "wrong_address":
            return NotFound(said)
        return Stopped(f"{said} {lasting_remedy(fault, self._transport) or ''}".rstrip())


def _quoted(identifier: object) -> str:
    return quote(str(identifier), safe="")

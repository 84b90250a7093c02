"""Batches from their submission until their replies are in the journal."""

import contextlib
import json
import logging
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Literal

from myopia.errors import shorten
from myopia.models.connection import Connection
from myopia.models.interface import Reply, Stopped
from myopia.models.journal.lines import Entry, amount, within
from myopia.models.journal.spending import BATCH
from myopia.models.openai.batch.api import ENDED, BatchApi, Json, NotFound, QueueFull, names_a_full_queue
from myopia.models.openai.batch.ledger import Batch, Ledger, Line
from myopia.models.openai.batch.queue import Ending
from myopia.models.openai.faults import Fault, FaultKind, read_response
from myopia.models.openai.providers import Provider

NEVER_RUN = ("batch_expired", "batch_cancelled")
MAX_INCOMPLETE_DOWNLOADS = 5
MAX_MISSES = 5  # looks in a row at which the provider does not know a batch
SECONDS_TO_BE_KNOWN = 600.0  # for which a new batch may be unknown to some of its servers
SHORTEST_POLL = 0.1
POLLS_IN_A_WAIT = 10  # the pause between two looks is this part of the time waited so far

log = logging.getLogger(__name__)


class OpenBatches:
    def __init__(self, connection: Connection, api: BatchApi, provider: Provider) -> None:
        self.ledger = Ledger(connection.facts.folders)
        self.batches: dict[str, Batch] = {}  # by name
        self.batch_of: dict[str, str] = {}  # by a request's key
        self.faults: dict[str, Fault] = {}  # by a request's key, the latest
        self.failures: Counter[str] = Counter()
        self.endings: list[Ending] = []
        self.ever_batched = 0
        self._connection = connection
        self._api = api
        self._provider = provider
        self._budget = connection.budget
        self._incomplete: Counter[str] = Counter()
        self._misses: Counter[str] = Counter()

    async def resume(self) -> None:
        """Take up what earlier runs submitted, and collect what has ended since."""
        origins = self._connection.facts.origins
        for batch in self.ledger.batches():
            if batch.origin in origins.separate:
                continue
            self.ever_batched += batch.answered if batch.collected else batch.requests
            if batch.collected:
                continue
            if batch.origin != origins.own:
                raise Stopped(
                    f"A batch is still open at {batch.origin}. Set base_url back to collect it, "
                    f"or delete {self.ledger.path(batch)} to give it up."
                )
            self._budget.in_batches += batch.held
            self._track(batch, self.ledger.lines(batch))
            await self._look_at(batch)
        self.endings.clear()

    async def submit(self, file: IO[bytes], lines: Mapping[str, Line], held: float) -> Batch:
        """Each step is on the disk before the next is taken. `held` already counts against the budget."""
        batch = Batch(origin=self._connection.facts.origins.own, requests=len(lines), held=held)
        try:
            batch.file_id = await self._api.upload(f"myopia-{batch.name}.jsonl", file)
            self.ledger.add(batch, lines)
            self._track(batch, lines)
            self._note(batch, await self._api.create(batch, self.ledger.save))
        except QueueFull:
            await self._retire(batch, lines, "queue_full")
            return batch
        except Stopped as reason:
            if not batch.asked_at:
                await self._retire(batch, lines, "never_ran")
            if isinstance(reason, NotFound) and not batch.asked_at:
                raise Stopped(
                    f"{reason} If it has no Batch API like OpenAI's, remove `batch: true`."
                ) from None
            raise
        self.ever_batched += batch.requests
        log.info(
            "%s: submitted the batch %s, of %d requests.", self._connection.facts.id, batch.id, len(lines)
        )
        return batch

    async def wait_for(self, names: set[str]) -> None:
        """However long it takes: some providers go on past the window, and a second batch would be billed."""
        began = time.monotonic()
        while waiting := sorted(names & self.batches.keys()):
            await self._pause_between_looks(began)
            for name in waiting:
                await self._look_at(self.batches[name])

    async def wait_for_room(self) -> bool:
        """Wait until one of the account's unfinished batches ends. False if there is none."""
        began = time.monotonic()
        queued = await self._api.in_the_queue(self._connection.facts.id)
        with contextlib.suppress(NotFound):
            while queued and all([(await self._api.state(each))["status"] not in ENDED for each in queued]):
                await self._pause_between_looks(began)
        return bool(queued)

    async def _pause_between_looks(self, began: float) -> None:
        by_the_wait = (time.monotonic() - began) / POLLS_IN_A_WAIT
        await self._api.pause(max(SHORTEST_POLL, self._provider.batch_poll_seconds, by_the_wait))

    def _track(self, batch: Batch, lines: Mapping[str, Line]) -> None:
        self.batches[batch.name] = batch
        self.batch_of |= {line.key: batch.name for line in lines.values()}

    def _note(self, batch: Batch, state: Json) -> None:
        before = batch.model_copy()
        batch.id = batch.id or str(state["id"])
        batch.status = str(state.get("status"))
        batch.answered = int(amount(within(state, "request_counts", "completed")) or 0)
        if batch != before:
            self.ledger.save(batch)

    async def _look_at(self, batch: Batch) -> None:
        if batch.id:
            try:
                state: Json | None = await self._api.state(batch.id)
            except NotFound as reason:
                await self._miss(batch, reason)
                return
            self._misses.pop(batch.name, None)
        else:
            state = await self._api.find(batch) if batch.asked_at else None
        if state is None:
            await self._retire(batch, self.ledger.lines(batch), "never_ran")
            return
        self._note(batch, state)
        if batch.status in ENDED:
            await self._collect(batch, state)

    async def _miss(self, batch: Batch, reason: NotFound) -> None:
        self._misses[batch.name] += 1
        if self._misses[batch.name] >= MAX_MISSES and time.time() > batch.asked_at + SECONDS_TO_BE_KNOWN:
            raise Stopped(
                f"{reason} Try again later, with the key that submitted it. {self._giving_up(batch)}"
            )
        await self._api.pause(SHORTEST_POLL * 2 ** min(self._misses[batch.name], MAX_MISSES))

    def _giving_up(self, batch: Batch) -> str:
        return (
            "Only if the provider's own pages show that its results are gone, "
            f"delete {self.ledger.path(batch)}. Its replies are then paid for a second time."
        )

    async def _collect(self, batch: Batch, state: Json) -> None:
        lines = self.ledger.lines(batch)
        kept = self._kept_earlier(batch, lines)
        faults: dict[str, Fault | None] = {}  # None for a request that was never run
        delivered = await self._store_file(state.get("output_file_id"), batch, lines, kept, faults)
        failed = await self._store_file(state.get("error_file_id"), batch, lines, kept, faults)
        missing = [name for name in lines if name not in faults and name not in kept]
        ran = len(lines) - len(missing) - sum(fault is None for fault in faults.values())
        if missing and (delivered or 0) < max(batch.answered, delivered is None):
            self._incomplete[batch.name] += 1
            if self._incomplete[batch.name] < MAX_INCOMPLETE_DOWNLOADS:
                await self._api.pause(SHORTEST_POLL * 2 ** self._incomplete[batch.name])
                return
            raise Stopped(
                f"The batch {batch.id} answered {batch.answered} requests, but its files hold "
                f"{delivered or 0}. Try again later. {self._giving_up(batch)}"
            )
        if batch.status == "completed":
            kind: FaultKind = "retry" if failed is None else "maybe_billed"  # a failed request is not billed
            faults |= dict.fromkeys(missing, Fault(kind, "the batch's files say nothing of it"))
        for name, fault in faults.items():
            if fault:
                self._count_failure(lines[name], fault)
        errors = json.dumps(state.get("errors"))
        is_queue_full = batch.status == "failed" and names_a_full_queue(errors)
        await self._retire(batch, lines, "queue_full" if is_queue_full else "ran" if ran else "never_ran")
        if batch.status == "cancelled":
            raise Stopped(f"The batch {batch.id} was cancelled. Its {batch.answered} replies are kept.")
        if batch.status == "failed" and not is_queue_full:
            raise Stopped(
                f"The batch {batch.id} failed: {_complaints(state)}. "
                "If this model cannot be batched, remove `batch: true`."
            )

    def _kept_earlier(self, batch: Batch, lines: Mapping[str, Line]) -> set[str]:
        """What an interrupted collection stored. A merged reply does not stand for a paid one."""

        def is_from_it(entry: Entry) -> bool:
            """Earlier releases did not note which batch a reply came from."""
            is_noted = entry["batch"] == batch.name if "batch" in entry else "merged" not in entry
            return is_noted and entry["reply"].get("tier") == BATCH

        stored = self._connection.journal.entries
        return {name for name, line in lines.items() if any(is_from_it(each) for each, _ in stored(line.key))}

    async def _store_file(
        self,
        file_id: str | None,
        batch: Batch,
        lines: Mapping[str, Line],
        kept: set[str],
        faults: dict[str, Fault | None],
    ) -> int | None:
        """Adds to `kept` and `faults`, and gives the number of results. None if the file is not found."""
        if not file_id:
            return 0
        results, journal = 0, self._connection.journal
        with tempfile.TemporaryFile(dir=journal.folders.home) as downloaded:
            try:
                await self._api.download(file_id, downloaded)
            except NotFound:
                return None
            for result in self._api.results(downloaded):
                name, results = result["custom_id"], results + 1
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
        return results

    def _read(self, result: Json) -> Reply | Fault | None:
        if body := within(result, "response", "body"):
            status = within(result, "response", "status_code")
            return read_response(status if isinstance(status, int) else 200, body, {}, self._provider)
        error = result.get("error")
        if within(error, "code") in NEVER_RUN:
            return None
        as_rejection = read_response(400, {"error": error or "no response"}, {}, self._provider)
        if isinstance(as_rejection, Reply):
            return as_rejection
        # Without a status, nothing says that another try would fail too.
        return replace(as_rejection, kind="retry", summary=as_rejection.summary.removeprefix("HTTP 400: "))

    def _count_failure(self, line: Line, fault: Fault) -> None:
        self.faults[line.key] = fault
        self.failures[line.key] += 1
        if fault.kind == "maybe_billed":
            self._connection.count_as_billed(line.size, batched=True)

    async def _retire(
        self, batch: Batch, lines: Mapping[str, Line], how: Literal["ran", "queue_full", "never_ran"]
    ) -> None:
        self.ledger.retire(batch)
        self.batches.pop(batch.name, None)
        for line in lines.values():
            self.batch_of.pop(line.key, None)
        self._budget.in_batches = max(0.0, self._budget.in_batches - batch.held)
        self.ever_batched -= batch.requests - batch.answered if batch.id else 0
        self.endings.append(Ending(batch.requests, how))
        if batch.file_id:
            await self._api.delete(batch.file_id)


def _complaints(state: Json) -> str:
    errors = within(state, "errors", "data") or []
    messages = [str(within(error, "message") or within(error, "code")) for error in errors]
    text = "; ".join(dict.fromkeys(messages)) or "it gave no reason"
    return shorten("".join(filter(str.isprintable, text)), 300).rstrip(".")

"""What replies cost, what a journal has cost so far, and the cap on that."""

import asyncio
import hashlib
import json
import math
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from myopia.config.schema import Price
from myopia.models.interface import Reply, Request, Stopped
from myopia.models.journal.files import JournalFolders, Origins, amount, is_server, read_entries, within
from myopia.models.journal.store import summaries

CHARACTERS_IN_A_TOKEN = 4
MIN_REPLIES_FOR_A_PACE = 20
BATCH = "batch"
STANDARD_TIERS = ("auto", "default", "standard")
USUAL_TIERS = {BATCH: 0.5, "flex": 0.5, "priority": 2.0, "fast": 2.0}  # times the price, as at OpenAI
SAME_TIER = {"fast": "priority", "priority": "fast"}
_COST = np.dtype(
    [
        ("identity", np.int64),
        ("is_reply", bool),
        ("dollars", float),
        ("is_unpriced", bool),
        ("tokens", float),
        ("time", float),  # 0 where it says nothing of the server's pace
    ]
)
UNCAPPED_TOKENS = 4096
# An image that is no larger than one that was priced can still fill more tiles.
OTHER_SHAPE_MARGIN = 2
# Before any reply shows this model's rate: a 640 by 480 photo on GPT-4o, or a token for each 28-pixel patch.
FIRST_IMAGE_TOKENS = 425
PIXELS_IN_A_TOKEN = 28 * 28
TOKENS_AROUND_A_MESSAGE = 8
OUTPUT_TO_INPUT_PRICE = 8  # the usual worst case, for an endpoint that reports only the total
# Nothing stops a server from ignoring the token cap or raising its rate. So near the end of a budget fewer
# requests are in flight: as many as could all turn out this many times dearer than usual.
SURPRISE = 50
UNPRICED_REPLIES_FORGIVEN = 2  # with a price set, before the endpoint is taken never to report tokens
UNENFORCEABLE = (
    "The budget cannot be enforced, because the cost of this model's replies is unknown. Give the model "
    "a price (`price: {input: ..., output: ...}` or `--price IN,OUT`), or remove the budget. "
    "A price helps only if the endpoint reports token counts."
)


class Rates(Price):
    @property
    def is_free(self) -> bool:
        return not self.worst_cost(1, 1)

    def cost(self, input_tokens: float, output_tokens: float, cached: float = 0, written: float = 0) -> float:
        """`cached` and `written` are the parts of the input that were read from a cache or put into it."""
        parts = [(cached, self.cached_input), (written, self.cache_write)]
        difference = sum(tokens * (rate - self.input) for tokens, rate in parts if rate is not None)
        return (input_tokens * self.input + output_tokens * self.output + difference) / 1e6

    def worst_cost(self, input_tokens: float, output_tokens: float) -> float:
        dearest_input = max(self.input, self.cached_input or 0, self.cache_write or 0)
        return (input_tokens * dearest_input + output_tokens * self.output) / 1e6

    def factor(self, tier: object) -> float:
        name = str(tier)
        return self.tiers.get(name, self.tiers.get(SAME_TIER.get(name, name), USUAL_TIERS.get(name, 1.0)))

    def knows(self, tier: str) -> bool:
        return tier in (*STANDARD_TIERS, *USUAL_TIERS, *self.tiers)


def cost_of(usage: Mapping[str, Any], rates: Rates | None) -> float | None:
    """What the server charged, else tokens at the configured price, else unknown."""
    if usage.get("cost") is not None:
        return float(usage["cost"])
    if rates is None or (usage.get("input_tokens") is None and not rates.is_free):
        return None
    input_tokens, raw = usage.get("input_tokens") or 0, usage.get("raw")
    details = within(raw, "usage", "prompt_tokens_details")
    cached = min(amount(within(details, "cached_tokens")) or 0, input_tokens)
    written = min(amount(within(details, "cache_write_tokens")) or 0, input_tokens - cached)
    # A server may answer on another tier than the one asked for, and bills the one that it names.
    tier = usage.get("tier") or within(raw, "service_tier")
    return rates.factor(tier) * rates.cost(input_tokens, usage.get("output_tokens") or 0, cached, written)


@dataclass
class Spend:
    replies: int = 0
    dollars: float = 0.0  # includes an estimate for attempts that may have been billed
    dearest: float = 0.0
    unpriced: int = 0  # replies whose cost is unknown
    tokens: int = 0
    timed_replies: int = 0
    seconds: float = 0.0  # that jobs took to get the timed replies

    @classmethod
    def of(cls, folders: JournalFolders, origins: Origins, rates: Rates | None) -> "Spend":
        """An entry that was copied into a second file counts once."""
        name = ["spend", str(folders.home.resolve()), origins.own, sorted(origins.separate), repr(rates)]
        own = folders.own_files()
        files = summaries(own, lambda path: np.fromiter(_costs(path, origins, rates), _COST), name)
        rows = np.concatenate([np.empty(0, _COST), *files])
        order, is_first = np.argsort(rows["identity"]), np.zeros(len(rows), bool)
        is_first[order] = np.diff(rows["identity"][order], prepend=-1) != 0  # quicker than np.unique
        replies = is_first & rows["is_reply"]
        times = (each["time"][each["time"] > 0] for each in files)
        timed = [each for each in times if len(each) >= MIN_REPLIES_FOR_A_PACE]
        return cls(
            replies=int(replies.sum()),
            dollars=float(rows["dollars"][is_first].sum()),
            dearest=float(rows["dollars"][replies].max(initial=0)),
            unpriced=int(rows["is_unpriced"][replies].sum()),
            tokens=int(rows["tokens"][replies].sum()),
            timed_replies=sum(len(each) - 1 for each in timed),
            seconds=float(sum(each[-1] - each[0] for each in timed)),
        )


def _costs(path: Path, origins: Origins, rates: Rates | None) -> Iterator[tuple[object, ...]]:
    """Without those of a local run, or a model of the config, that only shares the id.

    An entry shares its identity with its copies in other files, and not with a second purchase.
    """
    seen: set[int] = set()
    for entry in read_entries(path):
        usage = entry["reply"] if "key" in entry else entry["unanswered"]
        what = ascii((entry.get("time"), (entry["key"], usage.get("text")) if "key" in entry else usage))
        identity = int.from_bytes(hashlib.blake2b(what.encode(), digest_size=7).digest())
        while identity in seen:  # attempts that failed together leave equal entries
            identity += 1
        seen.add(identity)
        origin = entry.get("origin") or origins.own
        if origin not in origins.separate and is_server(origin) == is_server(origins.own):
            cost = cost_of(usage, rates)
            is_unpriced = cost is None and usage.get("outcome") == "answered"
            tokens = (usage.get("input_tokens") or 0) + (usage.get("output_tokens") or 0)
            time = 0 if "merged" in entry or usage.get("tier") == BATCH else entry.get("time", 0)
            yield identity, "key" in entry, cost or 0, is_unpriced, tokens, time


def text_tokens(request: Request) -> float:
    return len(request.text.encode()) / CHARACTERS_IN_A_TOKEN


class Size(NamedTuple):
    """All that a request's cost depends on."""

    text_bytes: int  # no text has more tokens than bytes
    pixels: int
    most_output: int

    @classmethod
    def of(cls, request: Request) -> "Size":
        constraint = request.schema or request.choices
        text = request.text + (json.dumps(constraint) if constraint else "")
        length = len(text.encode(errors="replace")) + TOKENS_AROUND_A_MESSAGE * len(request.messages)
        pixels = math.prod(request.picture.size) if request.picture else 0
        return cls(length, pixels, request.max_tokens or UNCAPPED_TOKENS)


class Budget:
    """Holds back the most that each request in flight or in a batch could cost."""

    def __init__(self, cap: float | None, rates: Rates | None, earlier: Spend, tier: str | None) -> None:
        self.cap = cap
        self.spent = earlier.dollars + earlier.unpriced * earlier.dearest
        self.in_batches = 0.0
        self._rates = rates
        factor = (rates or Rates(input=0, output=0)).factor
        self._live_factor = max(1.0, factor(tier))  # a cheaper tier may be refused without a word
        self._batch_factor = factor(BATCH)
        self._held, self._holders = 0.0, 0  # for the requests in flight
        self._released = asyncio.Event()  # clear while a request waits for room
        self._released.set()
        self._priced, self._unpriced = earlier.replies - earlier.unpriced, earlier.unpriced
        self._beyond_text: dict[int, float] = {}  # by pixels, the most input tokens seen: the image's, mostly
        self._most_beyond_text = 0.0
        self._largest_priced = 0  # in pixels
        self._excess_output = 0  # the most output seen beyond the cap, from servers that ignore it
        self._seen_rates: Rates | None = None
        self._dearest = earlier.dearest

    @property
    def is_enforceable(self) -> bool:
        forgiven = UNPRICED_REPLIES_FORGIVEN if self._rates else 0
        return self.cap is None or self._unpriced <= max(forgiven, self._priced)

    @property
    def waiting_because(self) -> str | None:
        is_full = not self._released.is_set()
        return f"what is left of the budget covers {self._holders} at a time" if is_full else None

    def can_foresee(self, size: Size) -> bool:
        """Whether an image of about this size has been priced, as far as that matters."""
        return self.cap is None or size.pixels <= 2 * self._largest_priced

    def estimate(self, size: Size, batched: bool = False) -> dict[str, Any]:
        """An upper estimate of a request's usage, in the form of a journal entry."""
        input_tokens = round(size.text_bytes + self._image_tokens(size.pixels))
        output_tokens = size.most_output + self._excess_output
        factor = self._batch_factor if batched else self._live_factor
        known = [rates for rates in (self._rates, self._seen_rates) if rates]
        costs = [factor * rates.worst_cost(input_tokens, output_tokens) for rates in known]
        dearest = self._dearest * min(1, factor)
        cost = max(*costs, dearest) if costs else dearest or None
        return {"input_tokens": input_tokens, "output_tokens": output_tokens, "cost": cost}

    def worst_case(self, size: Size, batched: bool = False) -> float:
        """Until an image this large has been priced, its cost may be in proportion to its area."""
        growth = max(1, size.pixels / self._largest_priced) if self._largest_priced else 1
        return self._cost(size, batched) * growth

    def fits(self, amount: float) -> bool:
        return self.cap is None or self.spent + self._held + self.in_batches + amount <= self.cap

    @asynccontextmanager
    async def holding(self, size: Size) -> AsyncIterator[None]:
        amount = 0.0 if self.cap is None else await self._room_for(size)
        self._held += amount
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1
            self._held = self._held - amount if self._holders else 0.0
            self._released.set()

    async def _room_for(self, size: Size) -> float:
        while True:
            usual_cost = self.spent / max(1, self._priced + self._unpriced)
            amount = max(self.worst_case(size), SURPRISE * usual_cost)
            if self.fits(amount) or (not self._holders and self.fits(self._cost(size))):  # it may go alone
                return amount
            if not self._holders:
                raise self.used_up(self._cost(size))
            self._released.clear()
            await self._released.wait()

    def used_up(self, next_cost: float) -> Stopped:
        batches = f", ${self.in_batches:.4f} is held for open batches" if self.in_batches else ""
        return Stopped(
            f"The budget of ${self.cap:g} is used up: ${self.spent:.4f} is spent{batches}, and the next "
            f"request could cost ${next_cost:.4f}. Raise the budget to go on. In the workflow, "
            "`--config partial=true` builds tables of what was bought."
        )

    def charge(self, size: Size, reply: Reply) -> None:
        """Count a reply, and learn from it. One that reports no usage counts as the estimate."""
        cost = cost_of(vars(reply), self._rates)
        if cost is None:
            if reply.outcome == "answered":
                self._unpriced += 1
                self.spent += self.estimate(size, reply.tier == BATCH)["cost"] or 0
            return
        self.spent += cost
        self._priced += 1
        self._dearest = max(self._dearest, cost)
        self._largest_priced = max(self._largest_priced, size.pixels)
        if reply.input_tokens is not None:
            output_tokens = reply.output_tokens or 0
            beyond = reply.input_tokens - size.text_bytes / CHARACTERS_IN_A_TOKEN
            self._beyond_text[size.pixels] = max(self._beyond_text.get(size.pixels, 0), beyond)
            self._most_beyond_text = max(self._most_beyond_text, beyond)
            self._excess_output = max(self._excess_output, output_tokens - size.most_output)
            if not self._rates:
                rate = 1e6 * cost / max(1, reply.input_tokens + output_tokens)
                rate = max(rate, self._seen_rates.input if self._seen_rates else 0)
                self._seen_rates = Rates(input=rate, output=rate * OUTPUT_TO_INPUT_PRICE)

    def _cost(self, size: Size, batched: bool = False) -> float:
        is_free = self._rates is not None and self._rates.is_free
        return float(self.estimate(size, batched)["cost"] or (0 if is_free else 1e-9))

    def _image_tokens(self, pixels: int) -> float:
        if pixels in self._beyond_text or not pixels:
            return self._beyond_text.get(pixels, 0)
        guess = OTHER_SHAPE_MARGIN * self._most_beyond_text if self._largest_priced else FIRST_IMAGE_TOKENS
        return guess if pixels <= self._largest_priced else max(guess, pixels / PIXELS_IN_A_TOKEN)

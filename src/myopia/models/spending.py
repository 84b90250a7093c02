"""What replies cost, what a journal has cost so far, and the cap on it."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from myopia.models.interface import Reply, Request, Stopped
from myopia.models.journal import journal_files, read_entries

CHARACTERS_IN_A_TOKEN = 4
IMAGE_TOKENS_BEFORE_ANY_REPLY = 425  # a 640 by 480 photo on GPT-4o
UNCAPPED_TOKENS = 4096
FEWEST_REPLIES_FOR_A_PACE = 20
OUTPUT_TO_INPUT_PRICE = 8  # the usual worst case, for an endpoint that reports only the total


@dataclass(frozen=True)
class Rates:
    """US dollars for a million tokens."""

    input: float
    output: float

    def cost(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


def cost_of(usage: Mapping[str, Any], rates: Rates | None) -> float | None:
    """What the server charged, else tokens at the configured price, else unknown."""
    if usage.get("cost") is not None:
        return float(usage["cost"])
    if rates and (usage.get("input_tokens") is not None or not (rates.input or rates.output)):
        return rates.cost(usage.get("input_tokens") or 0, usage.get("output_tokens") or 0)
    return None


@dataclass
class Spend:
    replies: int = 0
    dollars: float = 0.0  # includes an estimate for attempts that may have been billed
    dearest: float = 0.0
    unpriced: int = 0  # replies whose cost is unknown
    input_tokens: int = 0
    output_tokens: int = 0
    timed_replies: int = 0
    seconds: float = 0.0  # that jobs took to get the timed replies

    @classmethod
    def of(cls, folders: Iterable[Path], rates: Rates | None) -> "Spend":
        spend = cls()
        for path in (path for folder in folders for path in journal_files(folder)):
            times = []
            for _, _, entry in read_entries(path):
                times.append(entry.get("time", 0))
                usage = entry.get("reply") or entry.get("unanswered") or {}
                cost = cost_of(usage, rates)
                spend.dollars += cost or 0
                if "reply" in entry:
                    spend.replies += 1
                    spend.dearest = max(spend.dearest, cost or 0)
                    spend.unpriced += cost is None and usage.get("outcome") == "answered"
                    spend.input_tokens += usage.get("input_tokens") or 0
                    spend.output_tokens += usage.get("output_tokens") or 0
            if len(times) >= FEWEST_REPLIES_FOR_A_PACE:
                spend.timed_replies += len(times) - 1
                spend.seconds += times[-1] - times[0]
        return spend


def text_tokens(request: Request) -> float:
    return len(request.text.encode()) / CHARACTERS_IN_A_TOKEN


class Budget:
    """Holds back the most that each request in flight could cost, so that the cap is never passed."""

    def __init__(self, cap: float | None, rates: Rates | None, earlier: Spend) -> None:
        self._cap = cap
        self._rates = rates
        self.spent = earlier.dollars
        self._held = 0.0
        self._holders = 0
        self._released = asyncio.Event()
        self._other_tokens: float | None = None  # the most input seen beyond the text: the image, mostly
        self._excess_output = 0  # the most output seen beyond the cap, from servers that ignore it
        self._seen_rates: Rates | None = None
        self._dearest = earlier.dearest

    def estimate(self, request: Request) -> dict[str, Any]:
        """An upper estimate of a request's usage, in the form of a journal entry."""
        other = IMAGE_TOKENS_BEFORE_ANY_REPLY if self._other_tokens is None else self._other_tokens
        input_tokens = round(1.25 * (text_tokens(request) + other))
        output_tokens = (request.max_tokens or UNCAPPED_TOKENS) + self._excess_output
        costs = [
            rates.cost(input_tokens, output_tokens) for rates in (self._rates, self._seen_rates) if rates
        ]
        cost = max(*costs, self._dearest) if costs else self._dearest or None
        return {"input_tokens": input_tokens, "output_tokens": output_tokens, "cost": cost}

    async def hold(self, request: Request) -> float:
        if self._cap is None:
            return 0.0
        while self.spent + self._held + (amount := self.estimate(request)["cost"] or 1e-9) > self._cap:
            if not self._holders:
                raise Stopped(
                    f"The budget of ${self._cap:g} is used up: ${self.spent:.4f} is spent, and the next request "
                    f"could cost ${amount:.4f}. Raise the budget, or build tables of what was bought with "
                    "`--config partial=true`."
                )
            self._released.clear()
            await self._released.wait()
        self._held += amount
        self._holders += 1
        return float(amount)

    def release(self, held: float) -> None:
        if self._cap is not None:
            self._held -= held
            self._holders -= 1
            self._released.set()

    def charge(self, request: Request, reply: Reply) -> Stopped | None:
        """Count a reply, and learn from it. Returns the reason to stop if the cap cannot be enforced."""
        cost = cost_of(vars(reply), self._rates)
        if reply.input_tokens is not None:
            output_tokens = reply.output_tokens or 0
            self._other_tokens = max(self._other_tokens or 0, reply.input_tokens - text_tokens(request))
            self._excess_output = max(
                self._excess_output, output_tokens - (request.max_tokens or UNCAPPED_TOKENS)
            )
            if reply.cost and not self._rates:
                rate = 1e6 * reply.cost / max(1, reply.input_tokens + output_tokens)
                rate = max(rate, self._seen_rates.input if self._seen_rates else 0)
                self._seen_rates = Rates(rate, rate * OUTPUT_TO_INPUT_PRICE)
        if cost is None:
            return unenforceable() if self._cap is not None and reply.outcome == "answered" else None
        self.spent += cost
        self._dearest = max(self._dearest, cost)
        return None


def unenforceable() -> Stopped:
    return Stopped(
        "The budget cannot be enforced, because the cost of this model's replies is unknown. Give the model "
        "a price (`price: {input: ..., output: ...}` or `--price IN,OUT`), or remove the budget. "
        "A price helps only if the endpoint reports token counts."
    )

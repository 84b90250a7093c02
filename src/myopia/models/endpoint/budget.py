"""The cap on what a model's journal may cost."""

import asyncio
from typing import Any

from myopia.models.interface import Reply, Request, Stopped
from myopia.models.spending import Rates, Spend, cost_of, text_tokens

UNCAPPED_TOKENS = 4096
MARGIN = 1.25
# Before any reply shows this model's rate: a 640 by 480 photo on GPT-4o, or a token for each 28-pixel patch.
FIRST_IMAGE_TOKENS = 425
PIXELS_IN_A_TOKEN = 28 * 28
OUTPUT_TO_INPUT_PRICE = 8  # the usual worst case, for an endpoint that reports only the total
UNPRICED_REPLIES_FORGIVEN = 2  # with a price set, before the endpoint is taken never to report tokens


class Budget:
    """Holds back the most that each request in flight could cost, so that the cap is not passed."""

    def __init__(self, cap: float | None, rates: Rates | None, earlier: Spend) -> None:
        self._cap = cap
        self._rates = rates
        self.spent = earlier.dollars + earlier.unpriced * earlier.dearest
        self._held = 0.0
        self._holders = 0
        self._released = asyncio.Event()
        self._priced, self._unpriced = earlier.replies - earlier.unpriced, earlier.unpriced
        self._other_tokens: float | None = None  # the most input seen beyond the text: the image, mostly
        self._largest_area = 0
        self._excess_output = 0  # the most output seen beyond the cap, from servers that ignore it
        self._seen_rates: Rates | None = None
        self._dearest = earlier.dearest

    @property
    def is_enforceable(self) -> bool:
        forgiven = UNPRICED_REPLIES_FORGIVEN if self._rates else 0
        return self._cap is None or self._unpriced <= max(forgiven, self._priced)

    def estimate(self, request: Request) -> dict[str, Any]:
        """An upper estimate of a request's usage, in the form of a journal entry."""
        other = FIRST_IMAGE_TOKENS if self._other_tokens is None else self._other_tokens
        if _area(request) > self._largest_area:
            other = max(other, _area(request) / PIXELS_IN_A_TOKEN)
        input_tokens = round(MARGIN * (text_tokens(request) + other))
        output_tokens = (request.max_tokens or UNCAPPED_TOKENS) + self._excess_output
        costs = [
            rates.cost(input_tokens, output_tokens) for rates in (self._rates, self._seen_rates) if rates
        ]
        cost = max(*costs, self._dearest) if costs else self._dearest or None
        return {"input_tokens": input_tokens, "output_tokens": output_tokens, "cost": cost}

    async def hold(self, request: Request) -> float:
        if self._cap is None:
            return 0.0
        is_free = self._rates == Rates(0, 0)
        while (
            self.spent + self._held + (amount := self.estimate(request)["cost"] or (0 if is_free else 1e-9))
            > self._cap
        ):
            if not self._holders:
                raise Stopped(
                    f"The budget of ${self._cap:g} is used up: ${self.spent:.4f} is spent, and the next "
                    f"request could cost ${amount:.4f}. Raise the budget, or build tables of what was bought "
                    "with `--config partial=true`."
                )
            self._released.clear()
            await self._released.wait()
        # Until an image this large has been priced, its cost may be in proportion to its area.
        amount *= max(1, _area(request) / max(1, self._largest_area))
        self._held += amount
        self._holders += 1
        return float(amount)

    def release(self, held: float) -> None:
        if self._cap is not None:
            self._holders -= 1
            self._held = self._held - held if self._holders else 0.0
            self._released.set()

    def charge(self, request: Request, reply: Reply) -> None:
        """Count a reply, and learn from it. One that reports no usage counts as the estimate."""
        cost = cost_of(vars(reply), self._rates)
        if cost is None:
            if reply.outcome == "answered":
                self._unpriced += 1
                self.spent += self.estimate(request)["cost"] or 0
            return
        self.spent += cost
        self._priced += 1
        self._dearest = max(self._dearest, cost)
        self._largest_area = max(self._largest_area, _area(request))
        if reply.input_tokens is not None:
            output_tokens = reply.output_tokens or 0
            self._other_tokens = max(self._other_tokens or 0, reply.input_tokens - text_tokens(request))
            self._excess_output = max(
                self._excess_output, output_tokens - (request.max_tokens or UNCAPPED_TOKENS)
            )
            if not self._rates:
                rate = 1e6 * cost / max(1, reply.input_tokens + output_tokens)
                rate = max(rate, self._seen_rates.input if self._seen_rates else 0)
                self._seen_rates = Rates(rate, rate * OUTPUT_TO_INPUT_PRICE)


def _area(request: Request) -> int:
    return request.picture.area if request.picture else 0


def unenforceable() -> Stopped:
    return Stopped(
        "The budget cannot be enforced, because the cost of this model's replies is unknown. Give the model "
        "a price (`price: {input: ..., output: ...}` or `--price IN,OUT`), or remove the budget. "
        "A price helps only if the endpoint reports token counts."
    )

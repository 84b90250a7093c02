"""What replies cost, and what a journal has cost so far."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from myopia.models.interface import Request
from myopia.models.journal.folders import JournalFolders, Origins, is_server
from myopia.models.journal.index import Rows, summaries
from myopia.models.journal.lines import amount, purchases, within

CHARACTERS_IN_A_TOKEN = 4
MIN_REPLIES_FOR_A_PACE = 20
BATCH = "batch"
# Times the price, as at OpenAI.
USUAL_TIERS = {
    "auto": 1.0,
    "default": 1.0,
    "standard": 1.0,
    BATCH: 0.5,
    "flex": 0.5,
    "priority": 2.0,
    "fast": 2.0,
}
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


@dataclass(frozen=True)
class Rates:
    """US dollars for a million tokens."""

    input: float
    output: float
    cached_input: float | None = None
    cache_write: float | None = None
    tiers: Mapping[str, float] = field(default_factory=dict)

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
        return tier in USUAL_TIERS or tier in self.tiers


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
        files = summaries(folders.own_files(), lambda path: _costs(path, origins, rates), name)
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


def _costs(path: Path, origins: Origins, rates: Rates | None) -> Rows:
    """Without those of a local run, or a model of the config, that only shares the id."""

    def rows() -> Iterator[tuple[object, ...]]:
        for identity, entry in purchases(path):
            origin = entry.get("origin") or origins.own
            if origin in origins.separate or is_server(origin) != is_server(origins.own):
                continue
            usage = entry.get("reply") or entry.get("unanswered") or {}
            cost = cost_of(usage, rates)
            is_unpriced = cost is None and usage.get("outcome") == "answered"
            tokens = (usage.get("input_tokens") or 0) + (usage.get("output_tokens") or 0)
            time = 0 if "merged" in entry or usage.get("tier") == BATCH else entry.get("time", 0)
            yield identity, "reply" in entry, cost or 0, is_unpriced, tokens, time

    return np.fromiter(rows(), _COST)


def text_tokens(request: Request) -> float:
    return len(request.text.encode()) / CHARACTERS_IN_A_TOKEN

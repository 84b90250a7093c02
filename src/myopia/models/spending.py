"""What replies cost, and what a journal has cost so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from myopia.models.interface import Request
from myopia.models.journal import journal_files, read_entries

CHARACTERS_IN_A_TOKEN = 4
FEWEST_REPLIES_FOR_A_PACE = 20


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

"""The images whose replies the report holds, chosen so that its size has a bound."""

import heapq
import json
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import pandas as pd

from myopia.data.sampling import seeded_rank
from myopia.report.counts import LONGEST_REPLY

MAX_IMAGES = 2000  # for one dataset
MAX_CHARACTERS = 100_000_000  # of uncompressed rows, shared equally by the datasets
MAX_PROBABILITIES = 10
ANSWER = ["prediction", "reason", "confidence", "requests", "lost_at"]
STEP = ["node", "question", "answer", "expected", "verdict", "basis", "outside", "likely_refusal"]

_ROW_CHARACTERS = 60  # what a row takes besides its texts
_LONGEST = {"reply": LONGEST_REPLY, "probabilities": 30 * MAX_PROBABILITIES, "detail": 30 * MAX_PROBABILITIES}


def images_of(tables: Sequence[pd.DataFrame], datasets: int, first: int | None) -> pd.DataFrame:
    """By `unit`, the images in one dataset's long tables. Those that are `held` come first.

    They are all, where the limits allow. Otherwise they are a seeded sample, balanced and blind to the
    outcome, or the `first` few.
    """
    parts = []
    for rows in tables:
        sizes = rows[["unit", "image_id", "label"]].assign(size=_ROW_CHARACTERS)
        for name, longest in _LONGEST.items():
            sizes["size"] += rows[name].str.len().fillna(0).clip(upper=longest)
        parts.append(sizes.dropna())
    images = pd.concat(parts).groupby("unit").agg({"image_id": "first", "label": "first", "size": "sum"})
    images["group"] = tables[0].groupby("unit")["group"].first()
    if not first:
        images["rank"] = [seeded_rank(name).hex()[:16] for name in images["image_id"].tolist()]
        images["turn"] = images.sort_values("rank").groupby("label").cumcount()
        images = images.sort_values(["turn", "rank"])
    fits = images["size"].cumsum() <= MAX_CHARACTERS / datasets
    return images[["image_id", "label", "group"]].assign(held=fits & (fits.cumsum() <= (first or MAX_IMAGES)))


def replies(rows: pd.DataFrame, held: pd.Index, columns: list[str]) -> pd.DataFrame:
    """These columns and what the model said, for the `held` units. `image` is a position among those."""
    rows = rows.assign(image=held.get_indexer(rows["unit"]))
    rows = rows[rows["image"] >= 0]
    texts = rows["probabilities"].tolist()
    pairs = zip(rows["detail"].tolist(), texts, strict=True)
    return rows[["image", *columns]].assign(
        reply=rows["reply"].str[:LONGEST_REPLY],
        cut=rows["reply"].str.len() > LONGEST_REPLY,
        probabilities=[_likeliest(text) if isinstance(text, str) else None for text in texts],
        detail=[_explanation(detail, text) if isinstance(detail, str) else None for detail, text in pairs],
    )


def _explanation(detail: str, probabilities: object) -> dict[str, Any]:
    """A likely class keeps only its usual answer, since zero-shot has an answer for every class."""
    found: dict[str, Any] = json.loads(detail)
    answers = list(json.loads(probabilities)) if isinstance(probabilities, str) else []
    for each in found.get("likeliest", []):
        answer, share = max(zip(answers, each["usual"], strict=False), key=itemgetter(1), default=(None, 0))
        each |= {"belief": round(100 * each["belief"], 1), "usual": [answer, round(100 * share, 1)]}
    return found


def _likeliest(probabilities: str) -> list[tuple[str, float]]:
    top = heapq.nlargest(MAX_PROBABILITIES, json.loads(probabilities).items(), key=itemgetter(1))
    return [(answer, round(100 * probability, 1)) for answer, probability in top]

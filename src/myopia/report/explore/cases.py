"""The images whose replies the report holds, chosen so that its size has a bound."""

import heapq
import json
from operator import itemgetter
from typing import Any, NamedTuple

import pandas as pd

from myopia.data.sampling import seeded_rank
from myopia.report.explore.runs import Runs

MAX_IMAGES = 2000  # for one dataset
MAX_CHARACTERS = 100_000_000  # of uncompressed rows, shared equally by the datasets
LONGEST_REPLY = 4000
MAX_PROBABILITIES = 10

_ROW_CHARACTERS = 60  # what a row takes besides its reply and probabilities
_PROBABILITY_CHARACTERS = 30 * MAX_PROBABILITIES
_SAID = ["reply", "probabilities", "cut", "detail"]
_ANSWER = ["run", "image", "prediction", "reason", "confidence", "requests", "lost_at"]
_STEP = ["run", "image", "node", "question", "answer", "expected", "verdict", "basis", "outside"]


class Cases(NamedTuple):
    """`image` numbers the chosen images of each dataset from 0. `images` has the rest too, with none."""

    images: pd.DataFrame
    answers: pd.DataFrame
    steps: pd.DataFrame


def cases(explored: Runs, first: int | None = None) -> Cases:
    """Every image where the limits allow. Otherwise a seeded sample, balanced and blind to the outcome.

    With `first`, it is that many in the order of their `unit`.
    """
    tables = [rows[rows["image_id"].notna()] for rows in (explored.predictions, explored.decisions)]
    images = _choose(pd.concat(map(_sizes, tables)), first)
    chosen = images[["dataset", "unit", "image"]].dropna().astype({"image": "int32"})
    answers, steps = (_shortened(rows.merge(chosen, on=["dataset", "unit"])) for rows in tables)
    steps = steps.sort_values(["run", "image", "step"])
    return Cases(images, answers[[*_ANSWER, *_SAID]], steps[[*_STEP, "likely_refusal", *_SAID]])


def _sizes(rows: pd.DataFrame) -> pd.DataFrame:
    longest = {"reply": LONGEST_REPLY, **dict.fromkeys(["probabilities", "detail"], _PROBABILITY_CHARACTERS)}
    size = _ROW_CHARACTERS + sum(rows[name].str.len().fillna(0).clip(upper=n) for name, n in longest.items())
    keys = ["dataset", "unit", "image_id", "label"]
    return rows[keys].assign(size=size).groupby(keys, as_index=False).sum().astype({"image_id": "str"})


def _choose(sizes: pd.DataFrame, first: int | None) -> pd.DataFrame:
    images = sizes.groupby(["dataset", "unit", "image_id", "label"], as_index=False).sum()
    images["seeded_rank"] = [seeded_rank(name).hex()[:16] for name in images["image_id"].tolist()]
    images["turn"] = images.sort_values("seeded_rank").groupby(["dataset", "label"]).cumcount()
    order = ["unit"] if first else ["turn", "seeded_rank"]
    images = images.sort_values(["dataset", *order], ignore_index=True)
    groups = images.groupby("dataset")
    place, allowance = groups.cumcount(), MAX_CHARACTERS / max(groups.ngroups, 1)
    images["image"] = place.where((place < (first or MAX_IMAGES)) & (groups["size"].cumsum() <= allowance))
    return images.drop(columns=["size", "seeded_rank", "turn"])


def _shortened(rows: pd.DataFrame) -> pd.DataFrame:
    texts = rows["probabilities"].tolist()
    likeliest = [_likeliest(text) if isinstance(text, str) else None for text in texts]
    pairs = zip(rows["detail"].tolist(), texts, strict=True)
    details = [_explanation(detail, text) if isinstance(detail, str) else None for detail, text in pairs]
    return rows.assign(
        detail=pd.Series(details, rows.index, dtype=object),
        cut=rows["reply"].str.len() > LONGEST_REPLY,
        reply=rows["reply"].str.slice(stop=LONGEST_REPLY),
        probabilities=pd.Series(likeliest, rows.index, dtype=object),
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

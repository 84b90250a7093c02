"""The tables `predictions` and `decisions`: their columns (see docs/tables.md), rows and files."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.errors import MyopiaError
from myopia.io.files import replacing
from myopia.methods.conditions import CONDITIONS, Kind
from myopia.records import Record, Step
from myopia.trees.judging import Decision

FORMAT_VERSION = 1

ENTRY = ["dataset", "model", "condition", "variant"]  # one line of a leaderboard
RUN = [*ENTRY, "temperature", "prompt"]
entry_of = itemgetter(*ENTRY)  # of a row

_KEYS = {
    "source": "category",
    "dataset": "category",
    "model": "category",
    "condition": "category",
    "variant": "category",
    "tree": "category",
    "temperature": "float64",
    "prompt": "int32",
    "repeat": "int32",
    "image_id": "category",
    "unit": "int32",
    "label": "int64",
}
PREDICTIONS = _KEYS | {
    "prediction": "int64",
    "correct": "bool",
    "reason": "category",
    "outcome": "category",
    "calls": "float64",
    "requests": "float64",
    "input_tokens": "float64",
    "output_tokens": "float64",
    "cost": "float64",
    "confidence": "float64",
    "reply": "str",
    "probabilities": "str",
    "detail": "str",
    "group": "category",
}
DECISIONS = _KEYS | {
    "arm": "category",
    "step": "int32",
    "node": "category",
    "depth": "int32",
    "question": "category",
    "answer": "category",
    "expected": "category",
    "verdict": "category",
    "basis": "category",
    "outside": "float64",
    "likely_refusal": "bool",
    "read_differently": "float64",
    "reply": "str",
    "probabilities": "str",
    "detail": "str",
}
FREE_TEXT = ("reply", "probabilities", "detail")  # large, and needed by no statistic
OPTIONAL = ("detail", "group", "read_differently")  # older files lack these
NO_DEPTH = -1

_COPIED = [name for name in PREDICTIONS if name in Record.model_fields]
_DEFAULTS = {"variant": "", "tree": "", "arm": "", "likely_refusal": False}
_VERSION_KEY = b"myopia_format_version"
_REBUILD = "Delete it to have it rebuilt."


def conform(frame: pd.DataFrame, columns: Mapping[str, str]) -> pd.DataFrame:
    """Exactly these columns and types. An absent column holds its default, or nulls."""
    return pd.DataFrame({name: _column(frame, name, dtype) for name, dtype in columns.items()}, copy=False)


def _column(frame: pd.DataFrame, name: str, dtype: str) -> Any:
    if name not in frame:
        return _default(name, dtype).repeat(len(frame))
    column = frame[name]
    if column.dtype == dtype:
        return column.array
    return (column.astype("str") if dtype == "category" else column).astype(dtype).array


@cache
def _default(name: str, dtype: str) -> Any:
    return _column(pd.DataFrame({name: [_DEFAULTS.get(name, 0 if "int" in dtype else None)]}), name, dtype)


def stack(frames: Iterable[pd.DataFrame], columns: Mapping[str, str]) -> pd.DataFrame:
    """Unlike pd.concat, this keeps categories that differ between the frames as categories."""
    parts = [conform(frame, columns) for frame in frames if len(frame)]
    if not parts:
        return conform(pd.DataFrame(), columns)
    if len(parts) == 1:
        return parts[0]
    for name in (name for name, dtype in columns.items() if dtype == "category"):
        names = pd.Index(sorted(set().union(*(part[name].cat.categories.tolist() for part in parts))), "str")
        for part in parts:
            part[name] = part[name].cat.set_categories(names)
    return pd.concat(parts, ignore_index=True)


def decisions_frame(keys: pd.DataFrame, decisions: Sequence[Sequence[Decision]]) -> pd.DataFrame:
    """A row for each decision, where `decisions[i]` were made under row i of `keys`."""
    counts = np.array([len(made) for made in decisions], dtype=int)
    owners = np.repeat(np.arange(len(counts)), counts)
    shared = conform(keys, _KEYS | {"arm": "category"}).take(owners).reset_index(drop=True)
    distinct: dict[Decision, int] = {}  # the same few recur
    codes = [distinct.setdefault(each, len(distinct)) for each in chain.from_iterable(decisions)]
    own = pd.DataFrame(list(distinct), columns=Decision._fields).astype({"depth": float})
    own = conform(own.fillna({"depth": NO_DEPTH}), {name: DECISIONS[name] for name in own})
    own = own.take(codes).reset_index(drop=True)
    own["step"] = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    return pd.concat([shared, own], axis="columns")


def kind_of(record: Record) -> Kind:
    """The steps of a user's own method are not known to be a path."""
    if record.condition in CONDITIONS:
        return CONDITIONS[record.condition].kind
    return "single" if len(record.steps) <= 1 else "search"


def _as_json(values: dict[str, Any] | None) -> str | None:
    return None if values is None else json.dumps(values, ensure_ascii=False)


def prediction_row(record: Record) -> dict[str, Any]:
    row = {name: getattr(record, name) for name in _COPIED}
    row |= {"source": "run", "correct": record.prediction == record.label}
    if record.steps and kind_of(record) == "single":
        last = record.steps[-1]
        row.update(reply=last.reply, probabilities=_as_json(last.probabilities), detail=_as_json(last.detail))
    return row


def step_details(steps: Iterable[Step]) -> pd.DataFrame:
    """The columns of the decisions table that come from a step as it was recorded."""
    rows = [
        (_as_json(step.probabilities), step.basis, step.outside, step.likely_refusal, _as_json(step.detail))
        for step in steps
    ]
    return pd.DataFrame(rows, columns=["probabilities", "basis", "outside", "likely_refusal", "detail"])


def predictions_frame(records: Iterable[Record]) -> pd.DataFrame:
    """The `predictions` table of these records. Probes make no predictions, so they give no rows."""
    frame = pd.DataFrame([prediction_row(record) for record in records if kind_of(record) != "probe"])
    if len(frame):
        frame["unit"] = pd.factorize(frame["image_id"])[0]
    return conform(frame, PREDICTIONS)


def write_long_table(path: Path, rows: pd.DataFrame) -> None:
    table = pa.Table.from_pandas(rows, preserve_index=False, nthreads=1)
    # Plain strings, so that readers meet no categories and every dataset's file has the same schema.
    texts = {name for name, dtype in (PREDICTIONS | DECISIONS).items() if dtype in ("category", "str")}
    types = {field.name: pa.string() if field.name in texts else field.type for field in table.schema}
    with replacing(path) as draft:
        pq.write_table(table.cast(pa.schema(types, {_VERSION_KEY: str(FORMAT_VERSION)})), draft)


def read_long_table(path: Path, columns: Mapping[str, str]) -> pd.DataFrame:
    try:
        schema = pq.read_schema(path)
        version = (schema.metadata or {}).get(_VERSION_KEY, b"none").decode()
        if version != str(FORMAT_VERSION):
            raise MyopiaError(f"{path}: has format version {version}, not {FORMAT_VERSION}. {_REBUILD}")
        if missing := [name for name in columns if name not in [*schema.names, *OPTIONAL]]:
            raise MyopiaError(f"{path}: has no column {', '.join(missing)}. {_REBUILD}")
        present = [name for name in columns if name in schema.names]
        categories = [name for name in present if columns[name] == "category"]
        table = pq.ParquetFile(path, read_dictionary=categories).read(present, use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise MyopiaError(f"{path}: cannot be read as Parquet ({error}). {_REBUILD}") from error
    return table.to_pandas(use_threads=False)


def ordered(rows: pd.DataFrame, *keys: str, falling: Sequence[str]) -> pd.DataFrame:
    """Sorted by the keys, each rising unless it is among the `falling`. Ties keep their order."""
    rising = [key not in falling for key in keys]
    return rows.sort_values(list(keys), ascending=rising, kind="stable", ignore_index=True)


def as_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Its rows as JSON has them, with None for a missing value."""
    return list(json.loads(frame.to_json(orient="records")))

"""Predictions in the dataset card's schema: each harmless form is read, and any other is refused."""

import ast
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.errors import MyopiaError, shorten
from myopia.paper.names import OTHER_WALK, TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import NO_PREDICTION

SCHEMA = pa.schema(
    {
        "dataset": pa.string(),
        "image_id": pa.string(),
        "label": pa.int64(),
        "model": pa.string(),
        "temperature": pa.float64(),
        "run_id": pa.int64(),
        "include_memory": pa.bool_(),
        "include_description": pa.int64(),
        "include_zero_shot_label": pa.bool_(),
        "tree_path": pa.string(),
        "tree_prediction": pa.int64(),
        "zero_shot_output": pa.string(),
        "zero_shot_prediction": pa.int64(),
    }
)
KEY = ["image_id", "model", "temperature", "run_id", "include_memory", "include_description"]
# In the metadata of our exports. In the authors' files a null prediction is a failure, and counts as wrong.
NULL_MEANS_NOT_RUN = "myopia_null_means_not_run"

_OPTIONAL = ("dataset", "include_zero_shot_label")
_NO_PATH = ("", "null", "none", "nan")


class Card(NamedTuple):
    """`rows` have the columns of SCHEMA, and the `file` and `row` that each came from.

    A null prediction is a half that was not run. A `tree_path` is null, or a tuple of (question, answer).
    """

    rows: pd.DataFrame
    metadata: dict[str, str]

    def says(self, flag: str) -> bool:
        return self.metadata.get(flag, "").lower() == "true"


def read_card(*paths: Path) -> Card:
    """From one file, or from the parts of one. The rows keep their order, on which the bootstrap depends."""
    parts = [_read(path) for path in paths]
    rows = pd.concat([part.rows for part in parts], ignore_index=True)
    for column in [*KEY, "label"]:
        refuse(rows, rows[column].isna(), column, "is empty")
    refuse(rows, ~rows["include_description"].isin([0, 1, 2]), "include_description", "is not 0, 1 or 2")
    return Card(rows, parts[0].metadata)


def refuse(rows: pd.DataFrame, bad: pd.Series, column: str, problem: str) -> None:
    """Names the first bad row, counting from 1 in its file."""
    if bad.any():
        first, others = rows.loc[bad.idxmax()], int(bad.sum()) - 1
        value = "the value" if pd.isna(first[column]) else f'"{shorten(str(first[column]))}"'
        more = f" The same holds for {others:,} more." if others else ""
        raise MyopiaError(f"{first['file']}, column {column}, row {first['row']}: {value} {problem}.{more}")


def zero_shot_halves(rows: pd.DataFrame) -> pd.DataFrame:
    """The half of each row that its settings say was a zero-shot run, with its `condition`."""
    halves = rows.assign(
        condition=_conditions(rows, ZERO_SHOT_HALVES),
        prediction=rows["zero_shot_prediction"],
        reply=rows["zero_shot_output"],
        requests=1,
    )
    return halves.dropna(subset=["condition", "prediction"])


def tree_halves(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of a sweep of zero-shot prompts hold no walk, unless they have a path."""
    halves = rows.assign(condition=_conditions(rows, TREE_HALVES), prediction=rows["tree_prediction"])
    walked = rows["tree_path"].notna() | (halves["condition"].notna() & (rows["run_id"] == 0))
    return halves[walked].dropna(subset="prediction").fillna({"condition": OTHER_WALK})


def zeros(halves: pd.DataFrame, zero_is_a_class: bool) -> tuple[pd.Series, pd.Series]:
    """Of zero-shot halves whose output is "0": those that were not run, and those that cannot tell.

    The card puts "0" where a half was not run, but it is also a reply. Where 0 is a class, that reply would
    have been read as the class, so a row without a prediction was not run.
    """
    zero = halves["reply"].str.strip() == "0"
    not_run = zero & (halves["prediction"] == NO_PREDICTION) & zero_is_a_class
    return not_run, zero & ~not_run


def _conditions(rows: pd.DataFrame, halves: dict[str, tuple[bool, int]]) -> pd.Series:
    found = pd.Series(None, rows.index, "str")
    for name, (memory, description) in halves.items():
        found[(rows["include_memory"] == memory) & (rows["include_description"] == description)] = name
    return found


def _read(path: Path) -> Card:
    try:
        table = pq.ParquetFile(path).read()
    except (OSError, pa.ArrowException) as error:
        raise MyopiaError(f"{path}: cannot be read as Parquet ({error}). Fetch it again.") from error
    columns = {name.strip().lower(): table[name] for name in table.column_names}
    if missing := [name for name in SCHEMA.names if name not in (*columns, *_OPTIONAL)]:
        raise MyopiaError(f"{path}: has no column {', '.join(missing)}.")
    plain = [field for field in SCHEMA if field.name != "tree_path"]
    absent = pa.nulls(len(table))
    rows = pa.table({f.name: _cast(path, columns.get(f.name, absent), f) for f in plain}).to_pandas()
    rows = rows.assign(
        tree_path=_each(path, "tree_path", columns["tree_path"].to_pylist(), _steps),
        temperature=rows["temperature"].round(6),  # in float32, 0.7 comes back as 0.699999988
        file=str(path),
        row=rows.index + 1,
    )
    card = Card(rows, {key.decode(): value.decode() for key, value in (table.schema.metadata or {}).items()})
    if not card.says(NULL_MEANS_NOT_RUN):
        rows.fillna(dict.fromkeys(["tree_prediction", "zero_shot_prediction"], NO_PREDICTION), inplace=True)
    return card


def _cast(path: Path, column: Any, field: Any) -> Any:
    if pa.types.is_floating(column.type):
        column = pa.array(column.to_numpy(), from_pandas=True)  # NaN is null

    def cast(value: Any) -> Any:
        with suppress(pa.ArrowException):
            return value.cast(field.type)
        raise ValueError(f"is not of type {field.type}")

    with suppress(ValueError):
        return cast(column)
    return pa.array(_each(path, field.name, column, cast), field.type)


def _each(path: Path, column: str, values: Any, read: Callable[[Any], Any]) -> pd.Series:
    found = []
    for row, value in enumerate(values, start=1):
        try:
            found.append(read(value))
        except ValueError as error:
            place = f"{path}, column {column}, row {row}"
            raise MyopiaError(f'{place}: "{shorten(str(value))}" {error}.') from error
    return pd.Series(found, dtype=object)


def _steps(path: Any) -> tuple[tuple[str, str | None], ...] | None:
    match path:
        case None | []:
            return None
        case str():
            return _steps_in_text(path)
        case {"question": list(questions), "answer": list(answers)} if len(questions) == len(answers):
            # The Hub's `datasets` library stores a list of records as a list for each field.
            return _steps([{"question": q, "answer": a} for q, a in zip(questions, answers, strict=True)])
        case list():
            return tuple(map(_step, path))
    raise ValueError("is not a list of steps")


@cache  # the same few paths recur
def _steps_in_text(text: str) -> tuple[tuple[str, str | None], ...] | None:
    if text.strip().lower() in _NO_PATH:
        return None
    for parse in (json.loads, ast.literal_eval):
        try:
            path = parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return _steps(path)
    raise ValueError("is not a list of steps in JSON")


def _step(step: Any) -> tuple[str, str | None]:
    match step:
        case {"question": str(question), "answer": str() | None as answer}:
            return question, answer
        case {"question": str(question), "answer": int(answer)} if not isinstance(answer, bool):
            return question, str(answer)
    raise ValueError('has a step that is not {"question": text, "answer": text or null}')

"""Reading predictions in the dataset card's wide schema into the two long tables."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, decisions_frame, stack
from myopia.analysis.results import OTHER_WALK
from myopia.errors import MyopiaError
from myopia.paper.lenient_reading import lenient_reading
from myopia.paper.names import TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import NO_PREDICTION, Receipt
from myopia.trees.judging import JudgedWalk, LoggedStep, WalkEnd, judge_walk
from myopia.trees.tree import Tree

CARD_SCHEMA = pa.schema(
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
CARD_KEY = ["image_id", "model", "temperature", "run_id", "include_memory", "include_description"]
# In the metadata of our exports. In the authors' files a null prediction is a failure, and counts as wrong.
NULL_MEANS_NOT_RUN = "myopia_null_means_not_run"
_UNUSED = ("dataset", "include_zero_shot_label")


class CardRows(NamedTuple):
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    synthetic: bool


def read_card_predictions(path: Path, receipt: Receipt) -> CardRows:
    """The rows keep the file's order, on which the paper's bootstrap depends."""
    rows, synthetic = _read(path)
    _check(path, rows, receipt)
    positions = {image: position for position, image in enumerate(receipt.labels)}
    rows = rows.assign(
        source="reference",
        dataset=receipt.title,
        unit=rows["image_id"].map(positions),
        prompt=rows["run_id"],
    ).astype(dict.fromkeys(["source", "dataset", "model", "image_id"], "category"))
    walks = _tree_halves(rows)
    replays = _replay_all(path, walks, own_tree(receipt))
    walks["outcome"] = [each and each.outcome for each in replays]
    walks["calls"] = walks["requests"] = [(each and len(each.decisions)) or None for each in replays]
    decisions = decisions_frame(walks, [each.decisions if each else [] for each in replays])
    halves = [
        half.assign(correct=half["prediction"] == half["label"]) for half in (*_zero_shots(rows), walks)
    ]
    return CardRows(stack(halves, PREDICTIONS), stack([decisions], DECISIONS), synthetic)


def own_tree(receipt: Receipt) -> Tree:
    if "" not in receipt.trees:
        raise MyopiaError(f"{receipt.title}: the reference predictions cannot be read without its tree.")
    return Tree.from_card(receipt.trees[""])


def _read(path: Path) -> tuple[pd.DataFrame, bool]:
    try:
        table = pq.ParquetFile(path).read()
    except (OSError, pa.ArrowException) as error:
        raise MyopiaError(f"{path}: cannot be read as Parquet ({error}). Fetch it again.") from error
    fields = [field for field in CARD_SCHEMA if field.name not in _UNUSED]
    if missing := [field.name for field in fields if field.name not in table.column_names]:
        raise MyopiaError(f"{path}: has no column {', '.join(missing)}.")
    rows = pa.table({field.name: _cast(path, table[field.name], field) for field in fields}).to_pandas()
    # A temperature stored as float32 comes back as 0.699999988.
    rows["temperature"] = rows["temperature"].round(6)
    rows["tree_path"] = rows["tree_path"].where(rows["tree_path"].str.strip() != "")
    flags = {key.decode() for key, value in (table.schema.metadata or {}).items() if value.lower() == b"true"}
    if NULL_MEANS_NOT_RUN not in flags:
        rows = rows.fillna(dict.fromkeys(["tree_prediction", "zero_shot_prediction"], NO_PREDICTION))
    return rows, "synthetic" in flags


def _cast(path: Path, column: Any, field: Any) -> Any:
    try:
        return column.cast(field.type)
    except pa.ArrowException as error:
        row = next((n for n, value in enumerate(column, start=1) if not _can_cast(value, field.type)), 1)
        raise MyopiaError(
            f"{path}, row {row}: {field.name} is not of type {field.type} ({error})."
        ) from error


def _can_cast(value: Any, to: Any) -> bool:
    try:
        value.cast(to)
    except pa.ArrowException:
        return False
    return True


def _check(path: Path, rows: pd.DataFrame, receipt: Receipt) -> None:
    def refuse(bad: pd.Series, problem: Callable[[Any], str]) -> None:
        if bad.any():
            first, others = int(bad.idxmax()), int(bad.sum()) - 1
            more = f" So do {others} more rows." if others else ""
            raise MyopiaError(f"{path}, row {first + 1}: {problem(rows.loc[first])}.{more}")

    def first_with_key(row: pd.Series) -> int:
        return int((rows[CARD_KEY] == row[CARD_KEY]).all(axis="columns").idxmax()) + 1

    required = [*CARD_KEY, "label"]
    refuse(rows[required].isna().any(axis="columns"), lambda row: f"has no {row[required].isna().idxmax()}")
    labels = rows["image_id"].map(receipt.labels)
    refuse(labels.isna(), lambda row: f'names image "{row.image_id}", which is not in {receipt.title}')
    refuse(~rows["label"].isin(receipt.classes), lambda row: f"has the unknown label {row.label}")
    refuse(
        rows["label"] != labels,
        lambda row: f'gives "{row.image_id}" the label {row.label}, not {receipt.labels[row.image_id]}',
    )
    refuse(
        ~rows["include_description"].isin([0, 1, 2]),
        lambda row: f"has include_description {row.include_description}, not 0, 1 or 2",
    )
    refuse(
        rows.duplicated(CARD_KEY),
        lambda row: f'repeats the key of row {first_with_key(row)} (image "{row.image_id}", {row.model})',
    )


def _having(rows: pd.DataFrame, settings: tuple[bool, int]) -> pd.Series:
    memory, description = settings
    return (rows["include_memory"] == memory) & (rows["include_description"] == description)


def _zero_shots(rows: pd.DataFrame) -> list[pd.DataFrame]:
    rows = rows.assign(prediction=rows["zero_shot_prediction"], reply=rows["zero_shot_output"], requests=1)
    rows = rows[rows["prediction"].notna()]
    first = rows[rows["prompt"] == 0]
    halves = [first[_having(first, how)].assign(condition=name) for name, how in ZERO_SHOT_HALVES.items()]
    plain = rows[_having(rows, ZERO_SHOT_HALVES["zero_shot"])]
    swept = plain.groupby(["model", "temperature"])["prompt"].transform("any").astype(bool)
    return [*halves, plain[swept].assign(condition="prompt_sweep")]


def _tree_halves(rows: pd.DataFrame) -> pd.DataFrame:
    condition = pd.Series(OTHER_WALK, index=rows.index)
    for name, settings in TREE_HALVES.items():
        condition[_having(rows, settings) & (rows["prompt"] == 0)] = name
    walks = rows.assign(condition=condition, prediction=rows["tree_prediction"], variant="")
    walks = walks[((condition != OTHER_WALK) | walks["tree_path"].notna()) & walks["prediction"].notna()]
    other = walks[walks["condition"] == OTHER_WALK]
    walks.loc[other.index, "variant"] = (
        "memory=" + other["include_memory"].astype("str") + ",description="
    ) + other["include_description"].astype("str")
    return walks


def _replay_all(path: Path, walks: pd.DataFrame, tree: Tree) -> list[JudgedWalk | None]:
    @cache
    def replay_text(text: str, label: int) -> JudgedWalk | None:
        steps = _steps(text)
        return judge_walk(tree, label, steps, lenient_reading) if steps else None

    replays: list[JudgedWalk | None] = []
    columns = (walks[name].tolist() for name in ("tree_path", "label", "prediction"))
    for index, text, label, prediction in zip(walks.index, *columns, strict=True):
        if not isinstance(text, str):
            replays.append(None)
            continue
        try:
            replays.append(replay_text(text, label) or JudgedWalk(_stored_outcome(label, prediction), []))
        except ValueError as error:
            raise MyopiaError(f"{path}, row {index + 1}: tree_path {error}.") from error
    return replays


def _steps(text: str) -> list[LoggedStep]:
    """No steps if the text is something other than a list. A list that is damaged is an error."""
    if not text.lstrip().startswith("["):
        return []
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON ({error})") from error
    steps = []
    for entry in entries:
        match entry:
            case {"question": str(question), "answer": str() | None as reply}:
                steps.append(LoggedStep(question, reply))
            case _:
                raise ValueError(f'step {len(steps) + 1} is not {{"question": text, "answer": text or null}}')
    return steps


def _stored_outcome(label: int, prediction: int) -> WalkEnd:
    if prediction == NO_PREDICTION:
        return "unparsed"
    return "correct" if prediction == label else "wrong"

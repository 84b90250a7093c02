"""Predictions in the dataset card's schema: each harmless form is read, and any other is refused.

Reading needs no pandas, which would take longer to import than a release takes to check.
"""

import ast
import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import starmap
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.errors import MyopiaError, shorten
from myopia.paper.names import OTHER_WALK, TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import NO_PREDICTION

if TYPE_CHECKING:
    import pandas as pd

KEY = ["image_id", "model", "temperature", "run_id", "include_memory", "include_description"]
# In the metadata of our exports. In the authors' files a null prediction is a failure, and counts as wrong.
NULL_MEANS_NOT_RUN = "myopia_null_means_not_run"

_OPTIONAL = ("dataset", "include_zero_shot_label")
_NO_PATH = ("", "null", "none", "nan")


class Rule(NamedTuple):
    """How a column is read. `read` raises a KeyError or a ValueError for a text that is not as `expected`."""

    read: Callable[[str], Any]
    expected: str = ""
    type: Any = pa.string()

    def within(self, values: Collection[Any], expected: str) -> "Rule":
        allowed = {each: each for each in values}
        return Rule(lambda text: allowed[self.read(text)], expected, self.type)


def _path(text: str) -> tuple[tuple[str, str | None], ...] | None:
    if text.strip().lower() in _NO_PATH:
        return None
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            match parse(text.strip()):
                case str(quoted):
                    return _path(quoted)
                case list(steps):
                    return tuple(starmap(_step, map(itemgetter("question", "answer"), steps))) or None
                # The Hub's `datasets` library stores a list of records as a list for each field.
                case {"question": list(questions), "answer": list(answers)}:
                    return tuple(starmap(_step, zip(questions, answers, strict=True))) or None
    raise ValueError


@lru_cache(maxsize=None, typed=True)  # the many paths share a few steps
def _step(question: object, answer: object) -> tuple[str, str | None]:
    if not isinstance(question, str) or not (answer is None or type(answer) in (str, int)):
        raise ValueError
    return question, None if answer is None else str(answer)


TEXT = Rule(str)
WHOLE = Rule(int, "a whole number", pa.int64())
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
TRUTH = Rule(lambda text: _TRUTHS[text.lower()], "true or false", pa.bool_())
RULES = {
    "dataset": TEXT,
    "image_id": TEXT,
    "label": WHOLE,
    "model": TEXT,
    # In float32, 0.7 comes back as 0.699999988.
    "temperature": Rule(lambda text: round(float(text), 6), "a number", pa.float64()),
    "run_id": WHOLE,
    "include_memory": TRUTH,
    "include_description": WHOLE.within([0, 1, 2], "0, 1 or 2"),
    "include_zero_shot_label": TRUTH,
    "tree_path": Rule(_path, 'a list of steps, each {"question": text, "answer": text or null}'),
    "tree_prediction": WHOLE,
    "zero_shot_output": TEXT,
    "zero_shot_prediction": WHOLE,
}
SCHEMA = pa.schema({name: rule.type for name, rule in RULES.items()})


class Card(NamedTuple):
    """`columns` are those of SCHEMA, and the `file` and `row` that each row came from."""

    columns: dict[str, Any]
    metadata: dict[str, str]

    def says(self, flag: str) -> bool:
        return self.metadata.get(flag, "").lower() == "true"

    def frame(self) -> "pd.DataFrame":
        """A null prediction is a half that was not run. A `tree_path` has (question, answer) pairs."""
        plain = SCHEMA.remove(SCHEMA.get_field_index("tree_path"))
        rows = pa.table(self.columns, plain).to_pandas().assign(tree_path=self.columns["tree_path"])
        failures = dict.fromkeys(["tree_prediction", "zero_shot_prediction"], NO_PREDICTION)
        return rows if self.says(NULL_MEANS_NOT_RUN) else rows.fillna(failures)

    def refusal(self, index: int, column: str, problem: str) -> MyopiaError:
        file, row, value = (self.columns[name][index] for name in ("file", "row", column))
        return refusal(file, column, row, value, problem)


def refusal(path: Path, column: str, row: int, value: object, problem: str) -> MyopiaError:
    shown = "the value" if value is None else f'"{shorten(str(value))}"'
    return MyopiaError(f"{path}, column {column}, row {row}: {shown} {problem}.")


def read_card(*paths: Path, rules: Mapping[str, Rule] = RULES) -> Card:
    """From one file, or from the parts of one. The rows keep their order, on which the bootstrap depends."""
    parts = [_read(path, rules) for path in paths]
    columns = {name: np.concatenate([part.columns[name] for part in parts]) for name in parts[0].columns}
    return Card(columns, parts[0].metadata)


def _read(path: Path, rules: Mapping[str, Rule]) -> Card:
    try:
        table = pq.ParquetFile(path).read(use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise MyopiaError(f"{path}: cannot be read as Parquet ({error}). Fetch it again.") from error
    given = {name.strip().lower(): table[name].combine_chunks() for name in table.column_names}
    given = dict.fromkeys(_OPTIONAL, pa.nulls(len(table))) | given
    if missing := [name for name in rules if name not in given]:
        raise MyopiaError(f"{path}: has no column {', '.join(missing)}.")
    columns = {name: _column(path, name, given[name], rule) for name, rule in rules.items()}
    columns |= {"file": np.full(len(table), path), "row": np.arange(len(table)) + 1}
    metadata = table.schema.metadata or {}
    return Card(columns, {key.decode(): value.decode() for key, value in metadata.items()})


def _column(path: Path, name: str, column: Any, rule: Rule) -> Any:
    """Each distinct value is read once, since the same few recur."""
    codes: Any = np.arange(len(column))
    if not pa.types.is_nested(column.type):
        plain = column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
        encoded = plain.dictionary_encode(null_encoding="encode")
        column = encoded.dictionary
        codes = np.from_dlpack(encoded.indices)  # to_numpy would import pandas
    found = np.empty(len(column), object)
    for code, text in enumerate(map(_text, column.to_pylist())):
        try:
            if text is None and name in (*KEY, "label"):
                raise ValueError
            found[code] = None if text is None else rule.read(text)
        except (KeyError, ValueError):
            problem = "is empty" if text is None else f"is not {rule.expected}"
            raise refusal(path, name, int(np.argmax(codes == code)) + 1, text, problem) from None
    return found[codes]


def _text(value: object) -> str | None:
    """Of a value of any type, so that 7, 7.0 and "7" are read alike."""
    if value is None or value != value:  # NaN is null
        return None
    if isinstance(value, bool | float) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return value.decode() if isinstance(value, bytes) else str(value)


def zero_shot_halves(rows: "pd.DataFrame") -> "pd.DataFrame":
    """The half of each row that its settings say was a zero-shot run, with its `condition`."""
    halves = rows.rename(columns={"zero_shot_prediction": "prediction", "zero_shot_output": "reply"})
    halves = halves.assign(condition=_conditions(rows, ZERO_SHOT_HALVES), requests=1)
    return halves.dropna(subset=["condition", "prediction"])


def tree_halves(rows: "pd.DataFrame") -> "pd.DataFrame":
    """The rows of a sweep of zero-shot prompts hold no walk, unless they have a path."""
    halves = rows.assign(condition=_conditions(rows, TREE_HALVES), prediction=rows["tree_prediction"])
    walked = rows["tree_path"].notna() | (halves["condition"].notna() & (rows["run_id"] == 0))
    return halves[walked].dropna(subset="prediction").fillna({"condition": OTHER_WALK})


def zeros(halves: "pd.DataFrame", zero_is_a_class: bool) -> tuple["pd.Series", "pd.Series"]:
    """Of zero-shot halves whose output is "0": those that were not run, and those that cannot tell.

    The card puts "0" where a half was not run, but it is also a reply. Where 0 is a class, that reply would
    have been read as the class, so a row without a prediction was not run.
    """
    zero = halves["reply"].str.strip() == "0"
    not_run = zero & (halves["prediction"] == NO_PREDICTION) & zero_is_a_class
    return not_run, zero & ~not_run


def _conditions(rows: "pd.DataFrame", halves: dict[str, tuple[bool, int]]) -> "pd.Series":
    names = {2 * description + memory: name for name, (memory, description) in halves.items()}
    return (2 * rows["include_description"] + rows["include_memory"]).map(names).astype("str")

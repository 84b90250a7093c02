"""The authors' result files, checked against their dataset. Like `card`, this does without pandas."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from myopia.data.sheets import read_sheets
from myopia.errors import MyopiaError
from myopia.paper import names
from myopia.paper.archive import ResultFile, result_files
from myopia.paper.card import KEY, RULES, TEXT, TRUTH, WHOLE, Card, Rule, read_card, refusal
from myopia.paper.names import CLIP_METHODS, PAPER_MODELS, PAPER_TEMPERATURE, paper_model, plain
from myopia.records import NO_PREDICTION, Receipt
from myopia.trees.tree import Tree

Row = dict[str, Any]

_MODEL = Rule(paper_model).within(PAPER_MODELS, f"one of the models {', '.join(PAPER_MODELS)}")
_PROBE = {"model": _MODEL, "depth": WHOLE, "question": TEXT}
_PROBE |= {"expected_answer": TEXT, "predicted_answer": TEXT}
_TWO_ARMS = _PROBE | {"image_index": WHOLE, "resolved": TRUTH}
# The archive's columns, by the first condition that a file holds.
_COLUMNS = {
    "cot": {"model": _MODEL, "image_path": TEXT, "predicted_class": WHOLE, "response": TEXT},
    "clip": {"method": Rule(CLIP_METHODS.__getitem__, "one of the CLIP methods"), "predicted_class": WHOLE},
    "label_probe": _PROBE,
    "image_probe": _PROBE,
    "global_list_probe": _TWO_ARMS | {"condition": TEXT.within(["local_list", "global_list"], "an arm")},
    "numbered_probe": _TWO_ARMS | {"condition": TEXT.within(["free_form", "constrained"], "an arm")},
}


def check_release(receipt: Receipt) -> None:
    """Refuses a dataset's files if they could not give the paper's tables. Call it once they are fetched."""
    assert receipt.release is not None
    try:
        card = released_card(receipt)
        _check_rows(card, receipt)
        if not receipt.release.is_wholly_synthetic:
            _check_counts(card, receipt)
    except MyopiaError as error:
        remedy = "Mend that file in a copy of the release, and name the copy with `release`."
        raise MyopiaError(f"{error} It comes from {receipt.release.source}. {remedy}") from error


def _check_rows(card: Card, receipt: Receipt) -> None:
    columns = card.columns
    is_mislabelled = columns["label"] != list(map(receipt.labels.get, columns["image_id"]))
    if is_mislabelled.any():
        raise card.refusal(is_mislabelled.argmax(), "label", "is not its image's label")
    first: dict[tuple[Any, ...], int] = {}
    for index, key in enumerate(zip(*(columns[name] for name in KEY), strict=True)):
        if first.setdefault(key, index) != index:
            raise card.refusal(index, "image_id", "has an earlier row with the same model and settings")
    walks = columns["tree_path"].nonzero()[0]
    root = Tree.from_card(receipt.trees[""]).root.text
    if len(walks) and all(path[0][0] != root for path in columns["tree_path"][walks]):
        raise card.refusal(walks[0], "tree_path", "does not start with the tree's first question")


def _check_counts(card: Card, receipt: Receipt) -> None:
    """The card gives the size of each dataset, and the paper has every model's primary run on all of it."""
    name = receipt.dataset
    images = names.PAPER_IMAGES[name]
    if len(receipt.labels) != images:
        raise MyopiaError(f"data/{name}/test.parquet: has {len(receipt.labels):,} rows, not {images:,}.")
    runs = Counter(zip(*(card.columns[key] for key in KEY[1:]), strict=True))
    for model in PAPER_MODELS:
        if (count := runs[model, PAPER_TEMPERATURE, 0, False, 0]) != images:
            raise MyopiaError(
                f"predictions/{name}.parquet, column model: {model} has {count:,} rows of its main run "
                f"(temperature 0.7, run_id 0, no memory, no description), not {images:,}."
            )


def released_card(receipt: Receipt) -> Card:
    """The release's predictions for this dataset, with its names for the images and the models."""
    assert receipt.release is not None
    stem = f"predictions/{receipt.dataset}"
    parts = [name for name in sorted(receipt.release.sha256) if name.startswith(f"{stem}-")]
    ids = {_without_zeros(image): image for image in receipt.labels}
    rules = RULES | {
        "dataset": Rule(plain).within([receipt.dataset], receipt.title),
        "image_id": Rule(lambda image: ids[_without_zeros(image)], f"an image of {receipt.title}"),
        "model": _MODEL,
        "temperature": RULES["temperature"].within([0.0, PAPER_TEMPERATURE], "0 or 0.7"),
        "include_zero_shot_label": TRUTH.within([False], "a setting of the paper"),
        "tree_prediction": WHOLE.within([*receipt.classes, NO_PREDICTION], "a class or -1"),
    }
    return read_card(*(Path(receipt.release.folder, p) for p in parts or [f"{stem}.parquet"]), rules=rules)


def _without_zeros(image: str) -> str:
    """An id that was stored as a number has lost them."""
    return re.sub(r"^0+(?=\d+$)", "", image.strip())


def archived_rows(receipt: Receipt, conditions: Collection[str]) -> dict[ResultFile, list[Row] | None]:
    """This dataset's rows in each file that holds these conditions, or None where the archive lacks it."""
    if receipt.archive is None:
        return {}
    found = {}
    for file in result_files(receipt.dataset, conditions):
        spellings = [Path(receipt.archive.folder, name) for name in (file.path.replace(":", "_"), file.path)]
        path = next(filter(Path.is_file, spellings), None)
        found[file] = list(_rows(path, _COLUMNS[file.conditions[0]], receipt)) if path else None
    return found


def _rows(path: Path, rules: Mapping[str, Rule], receipt: Receipt) -> Iterator[Row]:
    rules = {
        "dataset": Rule(plain).within(names.PAPER_DATASETS, "one of the paper's datasets"),
        "true_class": WHOLE.within(receipt.classes, f"a class of {receipt.title}"),
        "correct": TRUTH,
        **rules,
    }
    [sheet] = read_sheets(path)
    header = [name.lower() for _, first in sheet.rows[:1] for name in first]
    if missing := [name for name in rules if name not in header]:
        raise MyopiaError(f"{path}: has no column {', '.join(missing)}.")
    readers = {name: cache(rule.read) for name, rule in rules.items()}
    for number, cells in sheet.rows[1:]:
        texts = dict(zip_longest(header, cells, fillvalue=""))
        row = {}
        for name, read in readers.items():
            try:
                row[name] = read(texts[name])
            except (KeyError, ValueError):
                raise refusal(path, name, number, texts[name], f"is not {rules[name].expected}") from None
            if row["dataset"] != receipt.dataset:
                break
        else:
            yield row

"""The authors' predictions, checked against their dataset and read into the two long tables."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, decisions_frame, stack
from myopia.paper import card
from myopia.paper.card import Card, refuse
from myopia.paper.lenient_reading import lenient_reading
from myopia.paper.names import OTHER_WALK, PAPER_MODELS, PAPER_TEMPERATURE, paper_model, plain
from myopia.records import NO_PREDICTION, Receipt
from myopia.trees.judging import JudgedWalk, LoggedStep, judge_walk
from myopia.trees.tree import Tree


class CardRows(NamedTuple):
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    # Zero-shot rows whose output is "0", as `card.zeros` tells them apart.
    not_run: int
    undecided: int


def released_card(receipt: Receipt) -> Card:
    """The release's predictions for this dataset, with its names for the images and the models."""
    assert receipt.release is not None
    stem = f"predictions/{receipt.dataset}"
    parts = [name for name in sorted(receipt.release.sha256) if name.startswith(f"{stem}-")]
    rows, metadata = card.read_card(*(Path(receipt.release.folder, p) for p in parts or [f"{stem}.parquet"]))

    def rename(column: str, names: pd.Series, problem: str) -> None:
        refuse(rows, names.isna(), column, problem)
        rows[column] = names

    ids = {_without_zeros(image): image for image in receipt.labels}
    images = {image: ids.get(_without_zeros(image)) for image in rows["image_id"].unique()}
    rename("image_id", rows["image_id"].map(images), f"is not an image of {receipt.title}")
    rename("model", rows["model"].map(paper_model), f"is not one of the models {', '.join(PAPER_MODELS)}")
    others = [title for title in rows["dataset"].dropna().unique() if plain(title) != receipt.dataset]
    checks = {
        "dataset": (rows["dataset"].isin(others), f"is not {receipt.title}"),
        "label": (rows["label"] != rows["image_id"].map(receipt.labels), "is not its image's label"),
        "temperature": (~rows["temperature"].isin([0, PAPER_TEMPERATURE]), "is not 0 or 0.7"),
        "include_zero_shot_label": (rows["include_zero_shot_label"].eq(True), "is no setting of the paper"),
        "tree_prediction": (
            ~rows["tree_prediction"].fillna(NO_PREDICTION).isin([*receipt.classes, NO_PREDICTION]),
            "is not a class or -1",
        ),
        "image_id": (rows.duplicated(card.KEY), "has an earlier row with the same model and settings"),
    }
    for column, (bad, problem) in checks.items():
        refuse(rows, bad, column, problem)
    starts = rows["tree_path"].dropna().str[0].str[0]
    if own_tree(receipt).root.text not in set(starts):
        refuse(rows, rows["tree_path"].notna(), "tree_path", "does not start with the tree's first question")
    return Card(rows, metadata)


def _without_zeros(image: str) -> str:
    """An id that was stored as a number has lost them."""
    return re.sub(r"^0+(?=\d+$)", "", image.strip())


def own_tree(receipt: Receipt) -> Tree:
    return Tree.from_card(receipt.trees[""])


def card_rows(released: Card, receipt: Receipt) -> CardRows:
    positions = {image: position for position, image in enumerate(receipt.labels)}
    rows = released.rows.assign(
        source="reference",
        dataset=receipt.title,
        unit=released.rows["image_id"].map(positions),
        prompt=released.rows["run_id"],
    ).astype(dict.fromkeys(["source", "dataset", "model", "image_id"], "category"))

    named = card.zero_shot_halves(rows)
    not_run, undecided = card.zeros(named, 0 in receipt.classes)
    named = named[~not_run]
    named.loc[~named["prediction"].isin(receipt.classes), "prediction"] = NO_PREDICTION
    plain_rows = named[named["condition"] == "zero_shot"]
    swept = plain_rows.groupby(["model", "temperature"])["prompt"].transform("any").astype(bool)
    first = named[named["prompt"] == 0].sort_values("condition", kind="stable")

    walks, decisions = _judged(card.tree_halves(rows), own_tree(receipt))
    halves = [first, plain_rows[swept].assign(condition="prompt_sweep"), walks]
    predictions = stack([h.assign(correct=h["prediction"] == h["label"]) for h in halves], PREDICTIONS)
    return CardRows(predictions, stack([decisions], DECISIONS), int(not_run.sum()), int(undecided.sum()))


def _judged(walks: pd.DataFrame, tree: Tree) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The walks with their outcomes, and their decisions."""

    @cache
    def replay(path: tuple[tuple[str, str | None], ...] | None, label: int) -> JudgedWalk | None:
        return judge_walk(tree, label, [LoggedStep(*s) for s in path], lenient_reading) if path else None

    is_other = (walks["condition"] == OTHER_WALK) | (walks["prompt"] != 0)
    memory, description = (walks[name].astype("str") for name in ("include_memory", "include_description"))
    replays = list(map(replay, walks["tree_path"].tolist(), walks["label"].tolist()))
    calls = [each and len(each.decisions) for each in replays]
    walks = walks.assign(
        condition=walks["condition"].mask(is_other, OTHER_WALK),
        variant=("memory=" + memory + ",description=" + description).where(is_other, ""),
        outcome=[each and each.outcome for each in replays],
        calls=calls,
        requests=calls,
    )
    return walks, decisions_frame(walks, [each.decisions if each else [] for each in replays])

"""The runs that the report lets a reader explore, and their statistics by class. Shares are in percent.

A run is one dataset, model, condition and variant, at the primary temperature and in its first repeat.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

import pandas as pd

from myopia.analysis.leaderboard import ENTRY, leaderboard
from myopia.analysis.report.explore_grown import Grown, grown_trees, placed
from myopia.analysis.results import Results
from myopia.conditions import CONDITIONS, RANKED
from myopia.trees.tree import Tree, node_path

MOST_CONFUSIONS = 5000  # cells kept of one run's confusion matrix

COMPARED = [*RANKED, *(name for name, each in CONDITIONS.items() if each.control)]

_EXPLORED = [*COMPARED, "label_probe", "image_probe"]
_PLACE = ["node", "answer", "expected", "verdict"]
_KEY_TYPES = dict.fromkeys([*ENTRY, "tree"], "str")


class Runs(NamedTuple):
    """`listed` has a row for each run, in table order. The long tables name theirs in the column `run`."""

    listed: pd.DataFrame
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    grown: dict[int, list[Grown]]  # by run


def runs(results: Results) -> Runs:
    tables = [results.primary(rows, _EXPLORED) for rows in (results.predictions, results.decisions)]
    keys = pd.concat([rows[[*ENTRY, "tree"]].drop_duplicates(ENTRY) for rows in tables])
    keys = keys.astype({"variant": "str"}).drop_duplicates(ENTRY).sort_values(ENTRY, ignore_index=True)
    listed = keys.astype(_KEY_TYPES).rename_axis("run").reset_index()
    numbers = {tuple(key): run for run, *key in listed[["run", *ENTRY]].itertuples(index=False)}

    def numbered(rows: pd.DataFrame) -> pd.DataFrame:
        groups = rows.groupby(ENTRY)
        in_order = pd.Series([numbers[key] for key in groups.size().index], dtype="int32")
        return rows.assign(run=in_order.to_numpy()[groups.ngroup().to_numpy()])

    predictions, decisions = map(numbered, tables)
    grown = {
        run.run: grown_trees(results.datasets[run.dataset], run.model, run.condition, run.variant)
        for run in listed.itertuples()
        if CONDITIONS[run.condition].decides == "by_thresholds"
    }
    decisions = _as_they_are_used(decisions, grown)
    predictions["fit"] = 0
    for run, trees in grown.items():
        fits = {image: each.fit for each in trees for image in each.classified}
        own = predictions["run"] == run
        predictions.loc[own, "fit"] = [fits.get(image, 0) for image in predictions.loc[own, "image_id"]]
    listed["follows_tree"] = listed["run"].isin(decisions.loc[decisions["node"].notna(), "run"].unique())
    listed["kind"] = [
        "walk" if run.run in grown else CONDITIONS[run.condition].kind for run in listed.itertuples()
    ]
    listed["reference"] = listed["run"].isin(
        pd.concat(
            rows.loc[rows["source"] == "reference", "run"] for rows in (predictions, decisions)
        ).unique()
    )
    predictions["lost_at"] = _lost_at(results, listed, predictions, decisions)
    return Runs(listed, predictions, decisions, grown)


def _as_they_are_used(decisions: pd.DataFrame, grown: Mapping[int, list[Grown]]) -> pd.DataFrame:
    """A learned decoder's answers are neither right nor wrong, and a grown tree's belong in that tree."""
    others = [name for name, each in CONDITIONS.items() if each.decides != "by_answers"]
    off_tree = decisions["condition"].isin(others)
    if not off_tree.any():
        return decisions
    rows = decisions.astype(dict.fromkeys(_PLACE, "str"))
    rows.loc[off_tree, ["node", "expected"]] = None
    rows.loc[off_tree, "verdict"] = "unscored"
    for run, trees in grown.items():
        rows.update(placed(decisions[decisions["run"] == run], trees))
    return rows


def _lost_at(
    results: Results, listed: pd.DataFrame, predictions: pd.DataFrame, decisions: pd.DataFrame
) -> pd.Series:
    """For each wrong prediction, the node that lost it, if the run follows a tree and logged its steps.

    A walk loses an image at its first failure, and a search where its leaf parts from the true path.
    """
    failed = decisions[decisions["verdict"].isin(["wrong", "unparsed", "mismatch"])]
    first = failed.sort_values("step").drop_duplicates(["run", "unit"])[["run", "unit", "node"]]
    wrong = predictions.loc[~predictions["correct"], ["run", "unit", "label", "prediction"]]
    found = []
    for number, rows in wrong.groupby("run"):
        run = listed.loc[number]
        if run["follows_tree"] and run["kind"] == "walk":
            nodes = first[first["run"] == number].set_index("unit")["node"].astype("str")
            found.append(rows["unit"].map(nodes))
        elif run["follows_tree"]:
            parting = cache(partial(_parting, results.trees[run["dataset"], run["tree"]]))
            found.append(pd.Series(map(parting, rows["label"], rows["prediction"]), rows.index))
    return pd.concat([pd.Series(dtype="str"), *(each.astype("str") for each in found)]).reindex(
        predictions.index
    )


def _parting(tree: Tree, label: int, prediction: int) -> str | None:
    """The deepest question that has both classes below it."""
    shared = [answers for answers, node in tree.nodes() if {label, prediction} <= node.labels]
    return node_path(max(shared, key=len)) if shared else None


def standings(results: Results, explored: Runs) -> pd.DataFrame:
    """The leaderboard with run numbers, and dollars for 1,000 images where every price is known."""
    rows = results.primary(results.predictions, RANKED, repeats=True)
    dollars = (1000 * rows.groupby(ENTRY)["cost"].mean(skipna=False)).rename("dollars").reset_index()
    board = leaderboard(results).merge(dollars, "left", ENTRY).astype(dict.fromkeys(ENTRY, "str"))
    return board.merge(explored.listed[["run", *ENTRY]], on=ENTRY)


def by_class(explored: Runs) -> pd.DataFrame:
    """Each class's images, how many are lost, and its usual error."""
    rows, keys = explored.predictions, ["run", "label"]
    table = rows.groupby(keys, as_index=False).agg(n=("correct", "size"), right=("correct", "sum"))
    table["lost"] = table["n"] - table["right"]
    table["accuracy"] = 100 * table.pop("right") / table["n"]
    cells = _cells(rows)
    usual = cells[cells["label"] != cells["prediction"]].drop_duplicates(keys)[[*keys, "prediction", "count"]]
    return table.merge(
        usual.rename(columns={"prediction": "mistaken_for", "count": "mistaken"}), "left", keys
    )


def class_losses(explored: Runs) -> pd.DataFrame:
    """How many images of each class each node loses, the worst node first."""
    counts = explored.predictions.groupby(["run", "label", "lost_at"]).size().rename("count").reset_index()
    return counts.rename(columns={"lost_at": "node"}).sort_values("count", ascending=False, kind="stable")


def leaves(explored: Runs) -> pd.DataFrame:
    """In each tree, a class's images, those lost, and the `others` taken for it. No class counts as -1."""
    rows = explored.predictions.assign(lost=~explored.predictions["correct"])
    keys = ["run", "fit", "label"]
    own = rows.groupby(keys).agg(n=("lost", "size"), lost=("lost", "sum"))
    others = (
        rows[rows["lost"]].groupby(["run", "fit", "prediction"]).size().rename_axis(keys).rename("others")
    )
    return pd.concat([own, others], axis="columns").fillna(0).astype("int64").reset_index()


def questions_asked(explored: Runs) -> pd.DataFrame:
    """For the runs that follow no tree, the images that each question is asked of, and asked of first."""
    treeless = explored.listed.loc[~explored.listed["follows_tree"], "run"]
    rows = explored.decisions[explored.decisions["run"].isin(treeless)]
    groups = rows.assign(first=rows["step"] == 0).groupby(["run", "question"], as_index=False)
    table = groups.agg(images=("unit", "nunique"), first=("first", "sum"))
    return table.sort_values("images", ascending=False, kind="stable")


def confusions(explored: Runs) -> pd.DataFrame:
    """The cells of each run's confusion matrix that are not empty, largest first, as shares of the class."""
    return _cells(explored.predictions).groupby("run").head(MOST_CONFUSIONS)


def _cells(predictions: pd.DataFrame) -> pd.DataFrame:
    cells = predictions.groupby(["run", "label", "prediction"]).size().rename("count").reset_index()
    cells["share"] = 100 * cells["count"] / cells.groupby(["run", "label"])["count"].transform("sum")
    order = {"run": True, "count": False, "share": False}
    return cells.sort_values(list(order), ascending=list(order.values()), kind="stable", ignore_index=True)


def spend(results: Results) -> pd.DataFrame:
    """What each model's own runs took, at every temperature. One unknown part makes a sum unknown."""
    rows = results.predictions[results.predictions["source"] == "run"]
    totals = rows.groupby("model")[["requests", "input_tokens", "output_tokens", "cost"]].sum(skipna=False)
    return totals.reset_index().assign(model=[results.models[model].label for model in totals.index])

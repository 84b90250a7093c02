"""The runs that the report lets a reader explore, and their statistics by class. Shares are in percent.

A run is one dataset, model, condition and variant, at the primary temperature and in its first repeat.
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import pandas as pd

from myopia.analysis.keys import fits_of
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.methods.selection import condition_of, conditions_with
from myopia.records import FitSummary
from myopia.report.explore.fitted import PLACE, OwnTree, own_trees, placed
from myopia.trees.tree import Node, Tree, node_path

MAX_CONFUSIONS = 5000  # cells kept of one run's confusion matrix

_KEY_TYPES = dict.fromkeys([*ENTRY, "tree"], "str")


class Runs(NamedTuple):
    """`listed` has a row for each run, in table order. The long tables name theirs in the column `run`."""

    listed: pd.DataFrame
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    fits: dict[int, list[FitSummary]]  # by run
    own_trees: dict[int, list[OwnTree]]  # of the runs that grow a tree or choose a key


def runs(results: Results) -> Runs:
    explored = [*results.ranked, *conditions_with(control=True), "label_probe", "image_probe"]
    tables = [results.primary(rows, explored) for rows in (results.predictions, results.decisions)]
    keys = pd.concat([rows[[*ENTRY, "tree"]].drop_duplicates(ENTRY) for rows in tables])
    keys = keys.astype({"variant": "str"}).drop_duplicates(ENTRY).sort_values(ENTRY, ignore_index=True)
    listed = keys.astype(_KEY_TYPES).rename_axis("run").reset_index()
    numbers = {tuple(key): run for run, *key in listed[["run", *ENTRY]].itertuples(index=False)}

    def numbered(rows: pd.DataFrame) -> pd.DataFrame:
        groups = rows.groupby(ENTRY)
        in_order = pd.Series([numbers[key] for key in groups.size().index], dtype="int32")
        return rows.assign(run=in_order.to_numpy()[groups.ngroup().to_numpy()])

    predictions, decisions = map(numbered, tables)
    fits = {
        run: [fit for fit in fits_of(results, entry) if fit.repeat == 0] for entry, run in numbers.items()
    }
    listed["decides"] = [condition_of(name).decides for name in listed["condition"]]
    own = {
        run.run: own_trees(fits[run.run], grown=run.decides == "by_thresholds")
        for run in listed.itertuples()
        if run.decides in ("by_thresholds", "by_key")
    }
    decisions = _as_they_are_used(decisions, listed, own)
    decisions = _with_every_right_answer(results, decisions, listed, own)
    predictions["fit"] = 0
    for run, trees in own.items():
        numbers_of = {image: each.number for each in trees for image in each.classified}
        its = predictions["run"] == run
        predictions.loc[its, "fit"] = [numbers_of.get(image, 0) for image in predictions.loc[its, "image_id"]]
    strayed = predictions[predictions["outcome"] == "mismatch"]
    listed["strayed"] = listed["run"].map(strayed.value_counts("run"))
    listed["follows_tree"] = listed["run"].isin(decisions.loc[decisions["node"].notna(), "run"].unique())
    listed["kind"] = [condition_of(name).kind for name in listed["condition"]]
    listed.loc[list(own), "kind"] = "walk"
    pathless = predictions[predictions["outcome"].isna() & (predictions["source"] == "reference")]
    listed["pathless"] = listed["run"].map(pathless.value_counts("run")).where(listed["kind"] == "walk")
    predictions["lost_at"] = _lost_at(results, listed, predictions, decisions)
    predictions["ended_at"] = _ended_at(listed, predictions, decisions)
    return Runs(listed, predictions, decisions, fits, own)


def _as_they_are_used(
    decisions: pd.DataFrame, listed: pd.DataFrame, own: Mapping[int, Sequence[OwnTree]]
) -> pd.DataFrame:
    """A learned decoder's answers are neither right nor wrong, and a fitted tree's belong in that tree."""
    off_tree = decisions["run"].isin(listed.loc[listed["decides"] != "by_answers", "run"])
    if not off_tree.any():
        return decisions
    rows = decisions.astype(dict.fromkeys(PLACE, "str"))
    rows.loc[off_tree, ["node", "expected"]] = None
    rows.loc[off_tree, "verdict"] = "unscored"
    for run, trees in own.items():
        grown = listed.loc[run, "decides"] == "by_thresholds"
        places = placed(decisions[decisions["run"] == run], trees, grown)
        rows.loc[places.index, PLACE] = places
    return rows


def nodes_of(results: Results, run: Any, own: Mapping[int, Sequence[OwnTree]]) -> dict[str, tuple[int, Node]]:
    """By path, the depth and the question of every node in the trees of one row of `Runs.listed`."""
    if run.run in own:
        trees = [([str(each.number)], each.tree) for each in own[run.run]]
    else:
        trees = [([], tree)] if (tree := results.trees.get((run.dataset, run.tree))) else []
    return {
        node_path([*prefix, *answers]): (len(answers), node)
        for prefix, tree in trees
        for answers, node in tree.nodes()
    }


def _with_every_right_answer(
    results: Results, decisions: pd.DataFrame, listed: pd.DataFrame, own: Mapping[int, Sequence[OwnTree]]
) -> pd.DataFrame:
    """A class may lie under several answers, of which the long table names the first."""
    several = {
        (run.run, path, label): " or ".join(node.answers_for(label))
        for run in listed.itertuples()
        for path, (_, node) in nodes_of(results, run, own).items()
        if sum(len(child.labels) for child in node.children.values()) > len(node.labels)
        for label in node.labels
    }
    if not several:
        return decisions
    rows = decisions[decisions["run"].isin({run for run, _, _ in several}) & decisions["expected"].notna()]
    places = zip(rows["run"], rows["node"], rows["label"], strict=True)
    joined = pd.Series([several.get(place) for place in places], rows.index, "str")
    return decisions.assign(expected=joined.combine_first(decisions["expected"].astype("str")))


def _ended_at(listed: pd.DataFrame, predictions: pd.DataFrame, decisions: pd.DataFrame) -> pd.Series:
    """For each walk, the path of the node that its last answer leads to."""
    walked = decisions[decisions["run"].isin(listed.loc[listed["kind"] == "walk", "run"])]
    last = walked[["run", "unit", "step", "node", "answer"]].sort_values("step")
    last = last.drop_duplicates(["run", "unit"], keep="last")
    node = last["node"].astype("str")
    last["ended_at"] = node.where(node != "/", "") + "/" + last["answer"].astype("str")
    ends = last.set_index(["run", "unit"])["ended_at"]
    return predictions[["run", "unit"]].join(ends, on=["run", "unit"])["ended_at"]


def _lost_at(
    results: Results, listed: pd.DataFrame, predictions: pd.DataFrame, decisions: pd.DataFrame
) -> pd.Series:
    """For each wrong prediction, the node that lost it, if the run follows a tree and logged its steps.

    A walk loses an image at its first failure, and a search where its leaf parts from the true path.
    """
    failed = decisions[decisions["verdict"].isin(["wrong", "unparsed", "mismatch"])]
    first = failed.sort_values("step").drop_duplicates(["run", "unit"])[["run", "unit", "node"]]
    wrong = predictions.loc[~predictions["correct"], ["run", "unit", "label", "prediction"]]
    found = [pd.Series(dtype="str")]
    for number, rows in wrong.groupby("run"):
        run = listed.loc[number]
        if run["follows_tree"] and run["kind"] == "walk":
            nodes = first[first["run"] == number].set_index("unit")["node"].astype("str")
            found.append(rows["unit"].map(nodes).astype("str"))
        elif run["follows_tree"]:
            parting = cache(partial(_parting, results.trees[run["dataset"], run["tree"]]))
            found.append(pd.Series(map(parting, rows["label"], rows["prediction"]), rows.index, "str"))
    return pd.concat(found).reindex(predictions.index)


def _parting(tree: Tree, label: int, prediction: int) -> str | None:
    """The deepest question that has both classes below it."""
    shared = [answers for answers, node in tree.nodes() if {label, prediction} <= node.labels]
    return node_path(max(shared, key=len)) if shared else None


def by_class(explored: Runs) -> pd.DataFrame:
    """Each class's images, how many are lost, and its usual error."""
    rows, keys = explored.predictions, ["run", "label"]
    table = rows.groupby(keys, as_index=False).agg(n=("correct", "size"), right=("correct", "sum"))
    table["lost"] = table["n"] - table.pop("right")
    cells = _cells(rows)
    usual = cells[cells["label"] != cells["prediction"]].drop_duplicates(keys)
    usual = usual[keys].assign(mistaken_for=usual["prediction"], mistaken=usual["count"])
    return table.merge(usual, "left", keys)


def class_losses(explored: Runs) -> pd.DataFrame:
    """How many images of each class each node loses, the worst node first."""
    counts = explored.predictions.groupby(["run", "label", "lost_at"]).size().rename("count").reset_index()
    return counts.rename(columns={"lost_at": "node"}).sort_values("count", ascending=False, kind="stable")


def class_totals(explored: Runs) -> pd.DataFrame:
    """In each tree, a class's images, those lost, and the `others` taken for it. No class counts as -1."""
    rows = explored.predictions.assign(lost=~explored.predictions["correct"])
    keys = ["run", "fit", "label"]
    own = rows.groupby(keys).agg(n=("lost", "size"), lost=("lost", "sum"))
    others = rows[rows["lost"]].groupby(["run", "fit", "prediction"]).size().rename_axis(keys)
    return pd.concat([own, others.rename("others")], axis="columns").fillna(0).astype("int64").reset_index()


def questions_asked(explored: Runs) -> pd.DataFrame:
    """For the runs that follow no tree, the images that each question is asked of, and asked of first."""
    treeless = explored.listed.loc[~explored.listed["follows_tree"], "run"]
    rows = explored.decisions[explored.decisions["run"].isin(treeless)]
    groups = rows.assign(first=rows["step"] == 0).groupby(["run", "question"], as_index=False)
    table = groups.agg(images=("unit", "nunique"), first=("first", "sum"))
    return table.sort_values("images", ascending=False, kind="stable")


def confusions(explored: Runs) -> pd.DataFrame:
    """The cells of each run's confusion matrix that are not empty, largest first, as shares of the class."""
    return _cells(explored.predictions).groupby("run").head(MAX_CONFUSIONS)


def _cells(predictions: pd.DataFrame) -> pd.DataFrame:
    cells = predictions.groupby(["run", "label", "prediction"]).size().rename("count").reset_index()
    cells["share"] = 100 * cells["count"] / cells.groupby(["run", "label"])["count"].transform("sum")
    order = {"run": True, "count": False, "share": False}
    return cells.sort_values(list(order), ascending=list(order.values()), kind="stable", ignore_index=True)

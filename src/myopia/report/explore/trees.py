"""What happened at each node of a tree in each explored run. Shares are in percent."""

import pandas as pd

from myopia.analysis.paper.nodes import tally, with_losses
from myopia.analysis.results import Results
from myopia.report.explore.runs import Runs, nodes_of

MAX_UNMATCHED = 20  # distinct replies kept for one node

_AT = ["run", "node"]
_SHAPE = {"run": "int64", "node": "str", "question": "str", "depth": "int64", "branching": "int64"}


def node_scores(results: Results, explored: Runs) -> pd.DataFrame:
    """As in the blame table, for every run with a tree, with each node's commonest error. Worst first."""
    shapes = [
        (run.run, path, node.text, depth, len(node.children))
        for run in explored.listed[explored.listed["follows_tree"]].itertuples()
        for path, (depth, node) in nodes_of(results, run, explored.own_trees).items()
    ]
    shape = pd.DataFrame(shapes, columns=[*_SHAPE]).astype(_SHAPE)
    table = tally(explored.decisions, _AT).merge(shape, on=_AT)
    decisions = explored.decisions.assign(dataset=lambda rows: rows["run"].map(explored.listed["dataset"]))
    table = with_losses(results, decisions, table, ["run"])
    # A threshold is not a guess among answers.
    is_guessable = table["run"].map(explored.listed["decides"]) != "by_thresholds"
    table["chance"] = table["chance"].where(is_guessable)
    table["below_chance"] &= is_guessable

    cells = answer_confusions(explored)
    errors = cells[~cells["right"]].sort_values("count", ascending=False, kind="stable").drop_duplicates(_AT)
    usual = errors.set_index(_AT)[["expected", "answer", "count"]].add_prefix("usual_").reset_index()
    table = table.merge(usual, "left", _AT)
    table = table.sort_values(["run", "lost", "depth", "node"], ascending=[True, False, True, True])
    return table.drop(columns=["n_resolved", "n_right", "branching", "p_below_chance"])


def question_losses(explored: Runs, nodes: pd.DataFrame) -> pd.DataFrame:
    """`node_scores`, with a fitted run's nodes that ask one question summed, over all its folds' trees.

    Such a row keeps the path of its worst node, and `places` has those of all, a line for each.
    """
    is_own = nodes["run"].isin(list(explored.own_trees))
    own = nodes.assign(question=nodes["question"].str.replace(r"\nIf .*$", "", regex=True))[is_own]
    groups = own.groupby(["run", "question"])
    sums = groups[["lost", "share_of_losses"]].transform("sum")
    own = own.assign(**sums, places=groups["node"].transform("\n".join)).drop_duplicates(["run", "question"])
    # A grown tree may put one question to an image several times.
    steps = explored.decisions[explored.decisions["run"].isin(own["run"])]
    images = steps[steps["verdict"] != "unscored"].groupby(["run", "question"])["unit"].nunique().to_dict()
    own["reached"] = [images[at] for at in zip(own["run"], own["question"], strict=True)]
    table = pd.concat([nodes[~is_own].assign(places=nodes["node"]), own])
    table["usual_count"] = table["usual_count"].where(table["places"] == table["node"])
    table["below_chance"] &= table["places"] == table["node"]
    return table.sort_values(["run", "lost"], ascending=[True, False], kind="stable")


def arrivals(explored: Runs) -> pd.DataFrame:
    """The images whose walk ended at each leaf, and how many of them it names rightly."""
    groups = explored.predictions.groupby(["run", "ended_at"], as_index=False)
    return groups.agg(n=("correct", "size"), right=("correct", "sum")).rename(columns={"ended_at": "node"})


def branches_by_class(explored: Runs) -> pd.DataFrame:
    """Which way each class's images went at each node of a fitted tree, whether or not they were lost."""
    rows = explored.decisions
    rows = rows[rows["run"].isin(list(explored.own_trees)) & rows["node"].notna()]
    cells = rows.groupby([*_AT, "label", "answer", "verdict"], dropna=False).size().rename("count")
    return cells.reset_index().astype(dict.fromkeys(["node", "answer", "verdict"], "str"))


def flows(explored: Runs) -> pd.DataFrame:
    """How often each answer was given: rightly, wrongly, or `astray`, where no answer would be right."""
    rows = explored.decisions
    verdicts = rows["verdict"]
    counts = rows[[*_AT, "answer"]].assign(
        taken=1, right=verdicts == "right", wrong=verdicts == "wrong", astray=verdicts == "unscored"
    )
    return counts[verdicts != "mismatch"].groupby([*_AT, "answer"], as_index=False).sum()


def answer_confusions(explored: Runs) -> pd.DataFrame:
    """Counts by the right answer and the given one, which is null where the reply matched none."""
    rows = explored.decisions[explored.decisions["verdict"].isin(["right", "wrong", "unparsed"])]
    rows = rows.assign(right=rows["verdict"] == "right")
    cells = rows.groupby([*_AT, "expected", "answer", "right"], dropna=False).size().reset_index(name="count")
    cells["share"] = 100 * cells["count"] / cells.groupby([*_AT, "expected"])["count"].transform("sum")
    return cells.astype(dict.fromkeys(["node", "expected", "answer"], "str"))


def unmatched_replies(explored: Runs, longest: int) -> pd.DataFrame:
    """The commonest replies that matched no answer at each node, among the scored ones."""
    rows = explored.decisions[explored.decisions["verdict"] == "unparsed"]
    replies = rows[_AT].assign(reply=rows["reply"].fillna("").str.slice(stop=longest))
    counts = replies.groupby([*_AT, "reply"]).size().rename("count").reset_index()
    return counts.sort_values("count", ascending=False, kind="stable").groupby(_AT).head(MAX_UNMATCHED)

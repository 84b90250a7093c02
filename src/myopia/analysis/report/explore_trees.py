"""What happened at each node of a tree in each explored run. Shares are in percent."""

import pandas as pd

from myopia.analysis.nodes import NODE, structure, tally
from myopia.analysis.report.explore import Runs
from myopia.analysis.results import Results
from myopia.trees.tree import node_path

MOST_UNMATCHED = 20  # distinct replies kept for one node

_AT = ["run", "node"]
_SHAPE = ["question", "depth", "branching"]


def node_scores(results: Results, explored: Runs) -> pd.DataFrame:
    """As in the blame table, for searches and probes too, with each node's commonest error. Worst first."""
    table = tally(explored.decisions, _AT).merge(explored.listed[["run", "dataset", "tree"]], on="run")
    shapes = structure(results).astype({"dataset": "str"}).drop_duplicates(NODE)
    is_grown = table["run"].isin(list(explored.grown))
    table = pd.concat(
        [
            table[~is_grown].merge(shapes[[*NODE, *_SHAPE]], on=NODE),
            table[is_grown].merge(_grown_shapes(explored), on=_AT),
        ]
    )
    table["lost"] = table["reached"] - table["n_right"]
    table["unresolved"] = table["reached"] - table["n_resolved"]
    table["share_of_losses"] = 100 * table["lost"] / table.groupby("run")["lost"].transform("sum")
    table["accuracy"] = 100 * table["n_right"] / table["n_resolved"]
    table["chance"] = 100 / table["branching"]

    cells = answer_confusions(explored)
    errors = cells[~cells["right"]].sort_values("count", ascending=False, kind="stable").drop_duplicates(_AT)
    usual = errors.set_index(_AT)[["expected", "answer", "count"]].add_prefix("usual_").reset_index()
    table = table.merge(usual, "left", _AT)
    table = table.sort_values(["run", "lost", "depth", "node"], ascending=[True, False, True, True])
    return table.drop(columns=["dataset", "tree", "n_resolved", "n_right", "branching"])


def _grown_shapes(explored: Runs) -> pd.DataFrame:
    rows = [
        (run, node_path([str(grown.fit), *answers]), node.text, len(answers), len(node.children))
        for run, trees in explored.grown.items()
        for grown in trees
        for answers, node in grown.tree.nodes()
    ]
    types = {"run": "int64", "node": "str", "question": "str", "depth": "int64", "branching": "int64"}
    return pd.DataFrame(rows, columns=[*_AT, *_SHAPE]).astype(types)


def flows(explored: Runs) -> pd.DataFrame:
    """How often each answer was given: rightly, wrongly, or `astray`, where no answer would be right."""
    rows = explored.decisions
    verdicts = rows["verdict"]
    counts = rows[[*_AT, "answer"]].assign(
        taken=1, right=verdicts == "right", wrong=verdicts == "wrong", astray=verdicts == "unscored"
    )
    return counts[verdicts != "mismatch"].groupby([*_AT, "answer"], as_index=False).sum()


def answer_confusions(explored: Runs) -> pd.DataFrame:
    """Counts by the expected answer and the given one, which is null where the reply matched none."""
    rows = explored.decisions[explored.decisions["verdict"].isin(["right", "wrong", "unparsed"])]
    groups = rows.assign(right=rows["verdict"] == "right").groupby(
        [*_AT, "expected", "answer", "right"], dropna=False
    )
    cells = groups.size().rename("count").reset_index()
    cells["share"] = 100 * cells["count"] / cells.groupby([*_AT, "expected"])["count"].transform("sum")
    return cells.astype(dict.fromkeys(["node", "expected", "answer"], "str"))


def unmatched_replies(explored: Runs, longest: int) -> pd.DataFrame:
    """The commonest replies that matched no answer at each node, among the scored ones."""
    rows = explored.decisions[explored.decisions["verdict"] == "unparsed"]
    replies = rows[_AT].assign(reply=rows["reply"].fillna("").str.slice(stop=longest))
    counts = replies.groupby([*_AT, "reply"]).size().rename("count").reset_index()
    return counts.sort_values("count", ascending=False, kind="stable").groupby(_AT).head(MOST_UNMATCHED)

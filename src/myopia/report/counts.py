"""What happened to each class, and at each node, in a run. Shares are in percent.

Counting is in plain Python, since pandas takes milliseconds for each of a study's many small tables.
"""

import re
from collections import Counter
from itertools import compress
from typing import Any

import pandas as pd

from myopia.analysis.long_tables import as_records
from myopia.analysis.results import Entry
from myopia.analysis.walks import tally, with_losses
from myopia.report.runs import Run

MAX_CONFUSIONS = 5000  # cells kept of a confusion matrix
MAX_UNMATCHED = 20  # distinct replies kept for one node
LONGEST_REPLY = 4000

Rows = list[dict[str, Any]]


def _counts(rows: pd.DataFrame, *keys: str, name: str = "count", **flags: pd.Series) -> Rows:
    """The rows with each value of the keys, and those of them with each flag. The commonest come first."""
    places = list(zip(*(rows[key].to_numpy(object, na_value=None) for key in keys), strict=True))
    counts = {name: Counter(places)} | {flag: Counter(compress(places, flags[flag])) for flag in flags}
    order = sorted(counts[name], key=lambda place: (-counts[name][place], [(v is None, v) for v in place]))
    return [dict(zip(keys, at, strict=True)) | {each: counts[each][at] for each in counts} for at in order]


def _with_shares(cells: Rows, *keys: str) -> Rows:
    """Each cell's share of those with the same keys."""
    totals: Counter[tuple[Any, ...]] = Counter()
    for cell in cells:
        totals[*map(cell.get, keys)] += cell["count"]
    return [cell | {"share": 100 * cell["count"] / totals[*map(cell.get, keys)]} for cell in cells]


def by_class(run: Run) -> dict[str, Rows]:
    """`class_totals` are by tree, with the `others` taken for a class. There, no class counts as -1."""
    rows, lost = run.predictions, ~run.predictions["correct"]
    cells = _with_shares(_counts(rows, "label", "prediction"), "label")
    cells.sort(key=lambda cell: (-cell["count"], -cell["share"]))
    usual = {cell["label"]: cell for cell in reversed(cells) if cell["label"] != cell["prediction"]}
    classes = sorted(_counts(rows, "label", name="n", lost=lost), key=lambda row: row["label"])
    for row in classes:
        error = usual.get(row["label"], {})
        row |= {"mistaken_for": error.get("prediction"), "mistaken": error.get("count")}
    totals = {(row["fit"], row["label"]): row for row in _counts(rows, "fit", "label", name="n", lost=lost)}
    others = Counter(zip(rows["fit"][lost], rows["prediction"][lost], strict=True))
    return {
        "confusions": cells[:MAX_CONFUSIONS],
        "classes": classes,
        "class_totals": [
            totals.get((fit, label), {"fit": fit, "label": label, "n": 0, "lost": 0})
            | {"others": others[fit, label]}
            for fit, label in sorted({*totals, *others})
        ],
        "class_losses": _counts(rows.assign(node=rows["lost_at"]).dropna(subset="node"), "label", "node"),
    }


def class_gaps(run: Run, rival: Entry, number: int) -> Rows:
    """Each class on the images that a run shares with a rival, over all repeats as in class_accuracy."""
    scores = {"accuracy": run.results.scores[run.entry], "rival_accuracy": run.results.scores[rival]}
    rows = pd.DataFrame({**scores, "label": run.predictions.set_index("unit")["label"]}).dropna()
    lead = (rows["accuracy"] - rows["rival_accuracy"]).round(9)
    table = (
        rows.assign(delta=lead, n=1, wins=lead > 0, losses=lead < 0).groupby("label", as_index=False).sum()
    )
    for name in (*scores, "delta"):
        table[name] = 100 * table[name] / table["n"]
    return as_records(table.assign(rival=number))


def questions_asked(run: Run) -> Rows:
    """The images that each question is asked of, and asked of first."""
    rows = run.decisions.drop_duplicates(["unit", "question"])
    return _counts(rows, "question", name="images", first=rows["step"] == 0)


def by_node(run: Run) -> dict[str, Rows]:
    """For a run that follows a tree. An answer is null where the reply matched none."""
    rows = run.decisions[["unit", "step", "label", "node", "expected", "answer", "verdict", "reply"]]
    rows = rows.assign(right=rows["verdict"] == "right").dropna(subset="node")
    verdicts = rows["verdict"]
    # An answer is `astray` where none would be right.
    flags = {"right": rows["right"], "wrong": verdicts == "wrong", "astray": verdicts == "unscored"}
    flows = [
        row for row in _counts(rows, "node", "answer", name="taken", **flags) if row["answer"] is not None
    ]
    cells = _counts(
        rows[verdicts.isin(["right", "wrong", "unparsed"])], "node", "expected", "answer", "right"
    )
    unparsed = rows[verdicts == "unparsed"]
    unmatched: dict[str, Rows] = {}
    for row in _counts(
        unparsed.assign(reply=unparsed["reply"].fillna("").str[:LONGEST_REPLY]), "node", "reply"
    ):
        unmatched.setdefault(row["node"], []).append(row)
    nodes = _node_scores(run, cells)
    return {
        "nodes": nodes,
        "questions": _by_question(run, nodes) if run.fits_a_tree else [],
        "flows": flows,
        "node_confusions": _with_shares(cells, "node", "expected"),
        "unmatched": [row for replies in unmatched.values() for row in replies[:MAX_UNMATCHED]],
        "arrivals": _arrivals(run) if run.kind == "walk" else [],
        # Which way each class went, whether or not it was lost.
        "branches": _counts(rows, "node", "label", "answer", "verdict") if run.fits_a_tree else [],
    }


def _node_scores(run: Run, cells: Rows) -> Rows:
    """As in the blame table, with each node's commonest error. Worst first."""
    shapes = [(path, node.text, depth, len(node.children)) for path, (depth, node) in run.nodes.items()]
    shape = pd.DataFrame(shapes, columns=["node", "question", "depth", "branching"])
    table = tally(run.decisions, ["node"]).merge(shape, on="node").assign(dataset=run.entry[0])
    table = with_losses(run.results, run.decisions, table, ["dataset"])
    if run.is_grown:  # a threshold is not a guess among answers
        table = table.assign(chance=None, below_chance=False)
    nodes = as_records(
        table.drop(columns=["dataset", "n_resolved", "n_right", "branching", "p_below_chance"])
    )
    errors = {cell["node"]: cell for cell in reversed(cells) if not cell["right"]}
    for node in nodes:
        node |= {
            f"usual_{key}": errors.get(node["node"], {}).get(key) for key in ("expected", "answer", "count")
        }
        node["places"] = node["node"]
    return nodes


def _by_question(run: Run, nodes: Rows) -> Rows:
    """The nodes of a fitted run that ask one question, summed over all its folds' trees.

    Such a row keeps the path of its worst node, and `places` has those of all, a line for each.
    """
    # A grown tree may put one question to an image several times.
    steps = run.decisions[run.decisions["verdict"] != "unscored"]
    reached = steps.groupby("question")["unit"].nunique().to_dict()
    summed: dict[str, dict[str, Any]] = {}
    for node in nodes:
        question = re.sub(r"\nIf .*$", "", node["question"])
        if first := summed.get(question):
            first |= {name: first[name] + node[name] for name in ("lost", "share_of_losses") if node[name]}
            first |= {
                "places": f"{first['places']}\n{node['node']}",
                "usual_count": None,
                "below_chance": False,
            }
        else:
            summed[question] = node | {"question": question, "reached": reached[question]}
    return sorted(summed.values(), key=lambda row: -row["lost"])


def _arrivals(run: Run) -> Rows:
    """The images whose last answer leads to each node, and how many of them it names rightly."""
    last = run.decisions[["unit", "node", "answer"]].drop_duplicates("unit", keep="last").dropna()
    is_right = last["unit"].isin(run.predictions["unit"][run.predictions["correct"]])
    ends = _counts(last, "node", "answer", name="n", right=is_right)
    return [end | {"node": f"{'' if end['node'] == '/' else end['node']}/{end['answer']}"} for end in ends]

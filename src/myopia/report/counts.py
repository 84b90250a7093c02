"""What the report holds of a run: counts for each class and node, and the replies for some of its images.

Shares are in percent. Counting is in plain Python, since pandas takes milliseconds for each small table.
"""

import heapq
import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import itemgetter
from typing import Any

import pandas as pd

from myopia.analysis.long_tables import as_records
from myopia.analysis.results import Entry
from myopia.analysis.walks import tally, with_losses
from myopia.data.sampling import seeded_rank
from myopia.report.runs import Run

MAX_CONFUSIONS = 5000  # cells kept of a confusion matrix
MAX_UNMATCHED = 20  # distinct replies kept for one node
LONGEST_REPLY = 4000
MAX_IMAGES = 2000  # for one dataset
MAX_CHARACTERS = 100_000_000  # of uncompressed rows, shared equally by the datasets
MAX_PROBABILITIES = 10
LIMITS = {"images": MAX_IMAGES, "characters": MAX_CHARACTERS, "probabilities": MAX_PROBABILITIES}
LIMITS |= {"reply": LONGEST_REPLY, "unmatched": MAX_UNMATCHED, "confusions": MAX_CONFUSIONS}

_ANSWER = ["prediction", "reason", "confidence", "requests", "lost_at"]
_STEP = ["node", "question", "answer", "expected", "verdict", "basis", "outside", "likely_refusal"]
_ROW_CHARACTERS = 60  # what a row takes besides its texts
_LONGEST = {"reply": LONGEST_REPLY, "probabilities": 30 * MAX_PROBABILITIES, "detail": 30 * MAX_PROBABILITIES}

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
    rows = run.predictions
    lost = ~rows["correct"]
    cells = _with_shares(_counts(rows, "label", "prediction"), "label")
    cells.sort(key=lambda cell: (-cell["count"], -cell["share"]))
    usual = {cell["label"]: cell for cell in reversed(cells) if cell["label"] != cell["prediction"]}
    classes = sorted(_counts(rows, "label", name="n", lost=lost), key=lambda row: row["label"])
    for row in classes:
        error = usual.get(row["label"], {})
        row |= {"mistaken_for": error.get("prediction"), "mistaken": error.get("count")}
    own = _counts(rows, "fit", "label", name="n", lost=lost)
    totals = {(row["fit"], row["label"]): row | {"others": 0} for row in own}
    for row in _counts(rows[lost].assign(label=rows["prediction"][lost]), "fit", "label", name="others"):
        totals.setdefault((row["fit"], row["label"]), {"n": 0, "lost": 0}).update(row)
    return {
        "confusions": cells[:MAX_CONFUSIONS],
        "classes": classes,
        "class_totals": list(totals.values()),
        "class_losses": _counts(rows.assign(node=rows["lost_at"]).dropna(subset="node"), "label", "node"),
    }


def class_gaps(run: Run, rival: Entry, number: int) -> Rows:
    """Each class on the images that a run shares with a rival, over all repeats as in class_accuracy."""
    scores = {"accuracy": run.results.scores[run.entry], "rival_accuracy": run.results.scores[rival]}
    rows = pd.DataFrame({**scores, "label": run.predictions.set_index("unit")["label"]}).dropna()
    lead = (rows["accuracy"] - rows["rival_accuracy"]).round(9)
    rows = rows.assign(delta=lead, n=1, wins=lead > 0, losses=lead < 0)
    table = rows.groupby("label", as_index=False).sum()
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
    flows = _counts(rows, "node", "answer", name="taken", **flags)
    cells = _counts(rows[~verdicts.isin(["unscored", "mismatch"])], "node", "expected", "answer", "right")
    unparsed = rows[verdicts == "unparsed"].fillna({"reply": ""})
    unmatched: dict[str, Rows] = {}
    for row in _counts(unparsed.assign(reply=unparsed["reply"].str[:LONGEST_REPLY]), "node", "reply"):
        unmatched.setdefault(row["node"], []).append(row)
    nodes = _node_scores(run, cells)
    return {
        "nodes": nodes,
        "questions": _by_question(run, nodes) if run.fits_a_tree else [],
        "flows": [flow for flow in flows if flow["answer"] is not None],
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
    nodes = as_records(table.drop(columns=["dataset", "n_resolved", "n_right", "p_below_chance"]))
    errors = {cell["node"]: cell for cell in reversed(cells) if not cell["right"]}
    for node in nodes:
        usual = errors.get(node["node"], {})
        node |= {f"usual_{key}": usual.get(key) for key in ("expected", "answer", "count")}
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
            first["places"] += f"\n{node['node']}"
            first |= {"usual_count": None, "below_chance": False}
        else:
            summed[question] = node | {"question": question, "reached": reached[question]}
    return sorted(summed.values(), key=lambda row: -row["lost"])


def _arrivals(run: Run) -> Rows:
    """The images whose last answer leads to each node, and how many of them it names rightly."""
    last = run.decisions[["unit", "node", "answer"]].drop_duplicates("unit", keep="last").dropna()
    is_right = last["unit"].isin(run.predictions["unit"][run.predictions["correct"]])
    ends = _counts(last, "node", "answer", name="n", right=is_right)
    return [end | {"node": f"{'' if end['node'] == '/' else end['node']}/{end['answer']}"} for end in ends]


def images_of(tables: Sequence[pd.DataFrame], datasets: int, first: int) -> pd.DataFrame:
    """By `unit`, the images in one dataset's long tables. Those that are `held` come first.

    They are all, where the limits allow. Otherwise they are a seeded sample, balanced and blind to the
    outcome, or the `first` few.
    """
    parts = []
    for rows in tables:
        sizes = rows[["unit", "image_id", "label"]].assign(size=_ROW_CHARACTERS)
        for name, longest in _LONGEST.items():
            sizes["size"] += rows[name].str.len().fillna(0).clip(upper=longest)
        parts.append(sizes.dropna())
    images = pd.concat(parts).groupby("unit").agg({"image_id": "first", "label": "first", "size": "sum"})
    images["group"] = tables[0].groupby("unit")["group"].first()
    if not first:
        images["rank"] = [seeded_rank(name).hex()[:16] for name in images["image_id"].tolist()]
        images["turn"] = images.sort_values("rank").groupby("label").cumcount()
        images = images.sort_values(["turn", "rank"])
    fits = images["size"].cumsum() <= MAX_CHARACTERS / datasets
    return images[["image_id", "label", "group"]].assign(held=fits & (fits.cumsum() <= (first or MAX_IMAGES)))


def as_columns(frame: pd.DataFrame) -> dict[str, Any]:
    """A list for each column, which compresses far better than a list of rows."""
    return {name: json.loads(frame[name].to_json(orient="values")) for name in frame}


def replies(run: Run, held: pd.Index) -> dict[str, Any]:
    """For the `held` units. `image` is a position among those."""
    answers = _said(run.predictions, held, _ANSWER)
    steps = _said(run.decisions, held, _STEP)
    return {"answers": as_columns(answers), "steps": as_columns(steps)}


def _said(rows: pd.DataFrame, held: pd.Index, columns: list[str]) -> pd.DataFrame:
    rows = rows.assign(image=held.get_indexer(rows["unit"]))
    rows = rows[rows["image"] >= 0]
    texts = rows["probabilities"].tolist()
    pairs = zip(rows["detail"].tolist(), texts, strict=True)
    return rows[["image", *columns]].assign(
        reply=rows["reply"].str[:LONGEST_REPLY],
        cut=rows["reply"].str.len() > LONGEST_REPLY,
        probabilities=[_likeliest(text) if isinstance(text, str) else None for text in texts],
        detail=[_explanation(detail, text) if isinstance(detail, str) else None for detail, text in pairs],
    )


def _explanation(detail: str, probabilities: object) -> dict[str, Any]:
    """A likely class keeps only its usual answer, since zero-shot has an answer for every class."""
    found: dict[str, Any] = json.loads(detail)
    answers = list(json.loads(probabilities)) if isinstance(probabilities, str) else []
    for each in found.get("likeliest", []):
        answer, share = max(zip(answers, each["usual"], strict=False), key=itemgetter(1), default=(None, 0))
        each |= {"belief": round(100 * each["belief"], 1), "usual": [answer, round(100 * share, 1)]}
    return found


def _likeliest(probabilities: str) -> list[tuple[str, float]]:
    top = heapq.nlargest(MAX_PROBABILITIES, json.loads(probabilities).items(), key=itemgetter(1))
    return [(answer, round(100 * probability, 1)) for answer, probability in top]

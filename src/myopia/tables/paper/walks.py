"""Where walks fail: Table 6, the failure breakdown, the depth profile and blame."""

import pandas as pd

from myopia.analysis import walks
from myopia.analysis.results import Results
from myopia.methods.conditions import conditions_with
from myopia.tables.spec import COUNT, EXACT, TableSpec, repeat_note, stand_in_note
from myopia.trees.tree import UNIDENTIFIED

NODES_SHOWN = 5
OUTCOMES = ["correct", "unparsed", "mismatch", "recovered_right", "recovered_wrong", "wrong", UNIDENTIFIED]

_TREE = ["dataset", "tree"]
_SCOPES = "The scope primary is the plain tree at the first temperature and repeat; all is every walk."


def _outcomes(predictions: pd.DataFrame) -> pd.DataFrame:
    rows = predictions.loc[predictions["outcome"].notna(), [*_TREE, "outcome"]]
    counts = rows[_TREE].assign(**{name: rows["outcome"] == name for name in OUTCOMES}, total=1)
    return counts.groupby(_TREE, as_index=False).sum()


def table6(results: Results) -> TableSpec:
    rows = results.primary(results.predictions, [results.tree])
    measures = {"mean_calls": "mean", "max_calls": "max", "n_paths": "count", "total_calls": "sum"}
    trees = _outcomes(rows).merge(rows.groupby(_TREE)["calls"].agg(**measures).reset_index(), on=_TREE)
    unreadable = trees["mismatch"] + trees["unparsed"]
    recovered = trees["recovered_right"] + trees["recovered_wrong"]
    trees["unresolved_pct"] = 100 * (unreadable + recovered) / trees["total"]
    trees["oracle_pct"] = 100 * unreadable / trees["total"]
    title = "Table 6. Calls for each image, and walks that end without an answer"
    table = TableSpec(results, title, trees, _TREE, "metric")
    table.number("mean_calls", "Mean calls")
    table.counts(max_calls="Max calls")
    table.number("unresolved_pct", "Unresolved (%)", ".1f")
    table.number("oracle_pct", "Oracle (%)", ".1f")
    table.store(COUNT, "n_paths", "total_calls")
    table.note("Pooled over the models. Unresolved counts walks that stop while still on the true path.")
    table.note("Oracle is what remains of them after a lenient reading of the reply.")
    table.note(repeat_note(results), stand_in_note("Tree", results.tree))
    return table


def failure_breakdown(results: Results) -> TableSpec:
    parts = []
    for scope in ("primary", "all"):
        outcomes = _outcomes(walks.in_scope(results, results.predictions, scope, [*_TREE, "outcome"]))
        replies = walks.in_scope(results, results.decisions, scope, [*_TREE, "read_differently"]).dropna()
        counts = replies.groupby(_TREE)["read_differently"].agg(replies="size", read_differently="sum")
        parts.append(outcomes.merge(counts.reset_index(), "left", _TREE).assign(scope=scope))
    trees = pd.concat(parts)
    table = TableSpec(results, "How each walk ended", trees, ["scope", *_TREE], "outcome")
    table.note(_SCOPES, "A recovered reply matched no answer, but a lenient reading finds one.")
    table.counts(**{name: name.replace("_", " ").capitalize() for name in OUTCOMES if name != UNIDENTIFIED})
    if trees[UNIDENTIFIED].any():
        table.counts(unidentified="Unidentified")
        table.note("An unidentified walk gave only right answers, and ended at an undecided leaf.")
    table.counts(total="Total")
    if trees["replies"].notna().any():
        table.counts("Replies", replies="All", read_differently="Read differently")
        table.note(
            "Replies are those that the paper's parser read, which takes any mention of an answer for "
            "that answer. Those read differently have another answer, or none, under the strict reading."
        )
    table.note(stand_in_note("Tree", results.tree))
    return table


def depth_profile(results: Results) -> TableSpec:
    primary, every = (walks.depth_profile(results, scope) for scope in ("primary", "all"))
    title = "Share of decisions that are right at each depth, among walks still on the true path"
    keys = [*_TREE, "model", "depth"]
    table = TableSpec(results, title, pd.concat([primary, every]), ["scope", *keys], "metric")
    table.print_as(primary, keys)
    table.counts(n_right="Right", n_resolved="Resolved")
    table.number("accuracy", "Accuracy", ".3f", EXACT)
    table.note("The scope primary; the CSV has both.", _SCOPES)
    table.note(stand_in_note("Tree", results.tree))
    return table


def blame(results: Results) -> TableSpec:
    run = ["dataset", "model", "condition", "tree"]
    decisions = results.primary(results.decisions, conditions_with(kind="walk"))
    nodes = walks.tally(decisions, [*run, "node"]).merge(walks.structure(results), on=walks.NODE)
    nodes = walks.with_losses(results, decisions, nodes, run)
    nodes = nodes.assign(wrong=nodes["n_resolved"] - nodes["n_right"], rank=nodes.groupby(run).cumcount() + 1)
    table = TableSpec(results, "The questions that lose the most images", nodes, [*run, "node", "question"])
    is_notable = (nodes["rank"] <= NODES_SHOWN) | nodes["below_chance"]
    table.print_as(nodes[is_notable & (nodes["lost"] > 0)], [*run, "question"])
    table.counts(rank="", depth="", reached="Reached", lost="Lost", wrong="", unresolved="")
    table.percents(share_of_losses="", accuracy="Right (%)", chance="")
    table.store(COUNT, "below_chance")
    table.store(".6g", "p_below_chance")
    table.show("Below chance", lambda row: f"p = {row['p_below_chance']:.2g}" if row["below_chance"] else "")
    table.note(
        "An image is lost at the first question that is answered wrongly or not at all. "
        "Right is among the answers that could be read. A question is below chance if guessing would "
        "do as badly with p < 0.05, which is not corrected for the number of questions."
    )
    table.note(f"Each run's worst {NODES_SHOWN} and those below chance; the CSV has every node reached.")
    table.note(repeat_note(results))
    return table

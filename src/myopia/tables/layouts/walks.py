"""Where walks fail: Table 6, the failure breakdown, the depth profile and blame."""

import pandas as pd

from myopia.tables.layouts.parts import COUNT, EXACT, key_columns, long_csv, number, text, tree_note, wide_csv
from myopia.tables.table import Context, Table

NODES_SHOWN = 5

_TREE = ["dataset", "tree"]
_OUTCOMES = [
    "correct",
    "unparsed",
    "mismatch",
    "recovered_right",
    "recovered_wrong",
    "wrong",
    "unidentified",
    "total",
]
_SCOPES = "The scope primary is the plain tree at the primary temperature; all is every walk."


def table6(trees: pd.DataFrame, context: Context) -> Table:
    metrics = {"mean_calls": ".2f", "max_calls": COUNT, "unresolved_pct": ".1f", "oracle_pct": ".1f"}
    headings = ["Mean calls", "Max calls", "Unresolved (%)", "Oracle (%)"]
    return Table(
        "Table 6. Calls for each image, and walks that end without an answer",
        [
            *key_columns(trees, context, *_TREE),
            *(
                number(head, trees[name], spec)
                for head, (name, spec) in zip(headings, metrics.items(), strict=True)
            ),
        ],
        long_csv(trees, _TREE, metrics | {"n_paths": COUNT, "total_calls": COUNT}),
        [
            "Pooled over the models. Unresolved counts walks that stop while still on the true path. "
            "Oracle is what remains of them after a lenient reading of the reply.",
            *tree_note(context),
        ],
    )


def failure_breakdown(trees: pd.DataFrame, context: Context) -> Table:
    outcomes = [name for name in _OUTCOMES if name != "unidentified" or trees[name].any()]
    undecided = ["An unidentified walk gave only right answers, and ended at an undecided leaf."]
    return Table(
        "How each walk ended",
        [
            *key_columns(trees, context, "scope", *_TREE),
            *(number(name.replace("_", " ").capitalize(), trees[name], COUNT) for name in outcomes),
        ],
        long_csv(trees, ["scope", *_TREE], dict.fromkeys(outcomes, COUNT), "outcome"),
        [
            f"{_SCOPES} A recovered reply matched no answer, but a lenient reading finds one.",
            *(undecided if "unidentified" in outcomes else []),
            *tree_note(context),
        ],
    )


def depth_profile(levels: pd.DataFrame, context: Context) -> Table:
    keys = [*_TREE, "model", "depth"]
    shown = levels[levels["scope"] == "primary"]
    return Table(
        "Share of decisions that are right at each depth, among walks still on the true path",
        [
            *key_columns(shown, context, *keys),
            number("Right", shown["n_right"], COUNT),
            number("Resolved", shown["n_resolved"], COUNT),
            number("Accuracy", shown["accuracy"], ".3f"),
        ],
        long_csv(levels, ["scope", *keys], {"n_right": COUNT, "n_resolved": COUNT, "accuracy": EXACT}),
        [f"The scope primary; the CSV has both. {_SCOPES}", *tree_note(context)],
    )


def blame(nodes: pd.DataFrame, context: Context) -> Table:
    run = ["dataset", "model", "condition", "tree"]
    shown = nodes[((nodes["rank"] <= NODES_SHOWN) | nodes["below_chance"]) & (nodes["lost"] > 0)]
    flags = zip(shown["below_chance"], shown["p_below_chance"], strict=True)
    metrics = {
        **dict.fromkeys(["rank", "depth", "reached", "lost", "wrong", "unresolved"], COUNT),
        **dict.fromkeys(["share_of_losses", "accuracy", "chance"], ".2f"),
        **{"below_chance": COUNT, "p_below_chance": ".6g"},
    }
    return Table(
        "The questions that lose the most images",
        [
            *key_columns(shown, context, *run),
            text("Question", shown["question"]),
            number("Reached", shown["reached"], COUNT),
            number("Lost", shown["lost"], COUNT),
            number("Right (%)", shown["accuracy"], ".1f"),
            text("Below chance", [f"yes, p = {p:.2g}" if flagged else "" for flagged, p in flags]),
        ],
        wide_csv(nodes, [*run, "node", "question"], metrics),
        [
            "An image is lost at the first question that is answered wrongly or not at all. "
            "Right is among the answers that could be read. A question is below chance if guessing would "
            "do as badly with p < 0.05, which is not corrected for the number of questions.",
            f"Each run's worst {NODES_SHOWN} and those below chance; the CSV has every node reached.",
        ],
    )

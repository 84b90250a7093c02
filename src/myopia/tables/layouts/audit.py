"""The tree audit: Tables S8 and S9, its data, its regressions and the figures that the paper quotes."""

import pandas as pd

from myopia.tables.layouts.parts import COUNT, EXACT, key_columns, long_csv, number, p_value, text
from myopia.tables.table import Context, Table

_PAIR = ["dataset", "tree", "node", "model"]
_GAP = "The gap is label-probe minus image-probe accuracy on the node's question."


def s8(trees: pd.DataFrame, context: Context) -> Table:
    branchings = {name: name.removeprefix("branching_") for name in trees if name.startswith("branching_")}
    rows = trees.to_dict("records")
    counts = [
        ", ".join(f"{row[name]:.0f}×{k}" for name, k in branchings.items() if row[name] > 0) for row in rows
    ]
    ranges = [
        f"{row['entropy_min']:.2f}–{row['entropy_max']:.2f}" if row["max_depth"] >= 0 else None
        for row in rows
    ]
    metrics = {
        **dict.fromkeys(["internal", "leaves", "max_depth"], COUNT),
        **dict.fromkeys(["entropy_mean", "entropy_min", "entropy_max"], ".2f"),
        **dict.fromkeys(["unreached", *branchings], COUNT),
    }
    return Table(
        "Table S8. The shape of each tree",
        [
            *key_columns(trees, context, "dataset", "tree"),
            number("Internal", trees["internal"], COUNT),
            number("Leaves", trees["leaves"], COUNT),
            number("Max depth", trees["max_depth"], COUNT),
            text("Branching", [count or None for count in counts]),
            number("Mean H", trees["entropy_mean"]),
            text("H range", ranges),
            number("Unreached", trees["unreached"], COUNT),
        ],
        long_csv(trees, ["dataset", "tree"], metrics),
        [
            "Branching is nodes × answers, and H the entropy in bits of a node's split of its classes. "
            "No primary walk got to an unreached node while on the true path."
        ],
    )


def s9(groups: pd.DataFrame, context: Context) -> Table:
    names = [
        context.model(name) if kind == "model" else "Total" if kind == "total" else name
        for name, kind in groups[["group", "kind"]].to_numpy()
    ]
    published = groups.assign(nodes=groups["nodes"].where(groups["kind"] == "total"))
    return Table(
        "Table S9. Nodes and node × model pairs that the audit retains",
        [
            text("Group", names),
            number("Nodes", groups["nodes"], COUNT),
            number("Without the root", groups["nodes_without_root"], COUNT),
            number("Pairs", groups["pairs"], COUNT),
        ],
        long_csv(published, ["group"], dict.fromkeys(["nodes_without_root", "nodes", "pairs"], COUNT)),
        [
            "A pair is retained if it has a resolved decision and both probes. "
            "The paper counts nodes without the root."
        ],
    )


def audit_node_model(pairs: pd.DataFrame, context: Context) -> Table:
    return Table(
        "Accuracy and grounding gap of each node and model, over all walks",
        [
            *key_columns(pairs, context, *_PAIR),
            number("Resolved", pairs["n_resolved"], COUNT),
            number("Accuracy", pairs["accuracy"], ".3f"),
            number("Gap", pairs["grounding_gap"], "+.3f"),
        ],
        long_csv(pairs, _PAIR, {"n_resolved": COUNT, "accuracy": EXACT, "grounding_gap": EXACT}),
        [_GAP],
    )


def audit_grounding(pairs: pd.DataFrame, context: Context) -> Table:
    return Table(
        "Probe accuracies of each retained node and model",
        [
            *key_columns(pairs, context, *_PAIR),
            number("Label", pairs["label_conditioned"], ".3f"),
            number("Image", pairs["image_grounded"], ".3f"),
        ],
        long_csv(pairs, _PAIR, {"label_conditioned": EXACT, "image_grounded": EXACT}),
    )


def audit_regression(terms: pd.DataFrame, context: Context) -> Table:
    keys = ["family", "method", "term"]
    # Twelve digits, since the last few depend on the machine's linear algebra library.
    metrics = {"beta": ".12g", "se": ".12g", "p": ".12g", "n": COUNT, "r2": ".12g"}
    return Table(
        "Regressions of a node's accuracy on its shape and grounding gap",
        [
            *key_columns(terms, context, "family", "method"),
            text("Term", [context.terms.get(term, term) for term in terms["term"]]),
            number("β", terms["beta"], "+.4f"),
            number("SE", terms["se"], ".4f"),
            p_value("p", terms["p"].astype(float)),
            number("n", terms["n"], COUNT),
            number("R²", terms["r2"], ".3f"),
        ],
        long_csv(terms, keys, metrics),
        [
            f"Entropy, branching, depth and gap are standardised. {_GAP} "
            "A predictor that never varies, or a fit with too few nodes or groups, is left out. "
            "A mixed model that did not converge has empty cells."
        ],
    )


def audit_text(groups: pd.DataFrame, context: Context) -> Table:
    shape = ("entropy", "branching", "depth")
    return Table(
        "A node's accuracy against its shape",
        [
            text("Nodes", groups["group"]),
            *(number(name, groups[f"r_{name}"], "+.2f", "Pearson r with") for name in shape),
            number("n", groups["n"], COUNT),
            number("Accuracy (%)", groups["accuracy_pct"], ".1f"),
        ],
        long_csv(
            groups, ["group"], {f"r_{name}": ".2f" for name in shape} | {"n": COUNT, "accuracy_pct": ".1f"}
        ),
        ["Pooled over the models. At an even node no answer leads to more than 60% of the classes."],
    )

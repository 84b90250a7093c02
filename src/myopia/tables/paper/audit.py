"""The tree audit: Tables S8 and S9, its data, its regressions and the figures that the paper quotes."""

from myopia.analysis.paper import audit
from myopia.analysis.results import Results
from myopia.tables.fields import COUNT, EXACT, Field, Row, count, number, p_value, tabulate, text
from myopia.tables.table import DASH, Table

_PAIR = ["dataset", "tree", "node", "model"]
_GAP = "The gap is label-probe minus image-probe accuracy on the node's question."


def s8(results: Results) -> Table:
    trees = audit.tree_shapes(results)
    branchings = {name: name.removeprefix("branching_") for name in trees if name.startswith("branching_")}

    def branching(row: Row) -> str:
        return ", ".join(f"{row[name]:.0f}×{k}" for name, k in branchings.items() if row[name] > 0) or DASH

    def entropies(row: Row) -> str:
        return f"{row['entropy_min']:.2f}–{row['entropy_max']:.2f}" if row["max_depth"] >= 0 else DASH

    return tabulate(
        results,
        "Table S8. The shape of each tree",
        trees,
        ["dataset", "tree"],
        [
            count("internal", "Internal"),
            count("leaves", "Leaves"),
            count("max_depth", "Max depth"),
            number("entropy_mean", "Mean H"),
            Field("H range", entropies, {"entropy_min": ".2f", "entropy_max": ".2f"}),
            count("unreached", "Unreached"),
            Field("Branching", branching, dict.fromkeys(branchings, COUNT), numeric=False),
        ],
        "Branching is nodes × answers, and H the entropy in bits of a node's split of its classes. "
        "No primary walk got to an unreached node while on the true path.",
        long="metric",
    )


def s9(results: Results) -> Table:
    groups = audit.retention(results)
    return tabulate(
        results,
        "Table S9. Nodes and node × model pairs that the audit retains",
        groups.assign(nodes=groups["nodes"].where(groups["kind"] == "total")),
        ["group"],
        [count("nodes_without_root", "Without the root"), count("nodes", "Nodes"), count("pairs", "Pairs")],
        "A pair is retained if it has a resolved decision and both probes. "
        "The paper counts nodes without the root.",
        long="metric",
        shown=groups.assign(group=list(map(results.label, groups["group"].replace("total", "Total")))),
    )


def audit_node_model(results: Results) -> Table:
    return tabulate(
        results,
        "Accuracy and grounding gap of each node and model, over all walks",
        audit.node_model(results),
        _PAIR,
        [
            count("n_resolved", "Resolved"),
            number("accuracy", "Accuracy", ".3f", EXACT),
            number("grounding_gap", "Gap", "+.3f", EXACT),
        ],
        _GAP,
        long="metric",
    )


def audit_grounding(results: Results) -> Table:
    return tabulate(
        results,
        "Probe accuracies of each retained node and model",
        audit.retained(results),
        _PAIR,
        [number("label_conditioned", "Label", ".3f", EXACT), number("image_grounded", "Image", ".3f", EXACT)],
        long="metric",
    )


def audit_regression(results: Results) -> Table:
    labels = {name.term: name.label for name in results.models.values()}
    terms = {model: name.term for model, name in results.models.items()}
    digits = ".12g"  # since the last few depend on the machine's linear algebra library
    return tabulate(
        results,
        "Regressions of a node's accuracy on its shape and grounding gap",
        audit.fit_regressions(audit.node_model(results), terms, results.as_published).astype({"p": float}),
        ["family", "method", "term"],
        [
            text("Term", lambda row: labels.get(row["term"], str(row["term"]))),
            number("beta", "β", "+.4f", digits),
            number("se", "SE", ".4f", digits),
            p_value("p", "p", digits),
            count("n", "n"),
            number("r2", "R²", ".3f", digits),
        ],
        f"Entropy, branching, depth and gap are standardised. {_GAP} "
        "A predictor that never varies, or a fit with too few nodes or groups, is left out. "
        "A mixed model that did not converge has empty cells.",
        long="metric",
        down=["family", "method"],
    )


def audit_text(results: Results) -> Table:
    shape = ("entropy", "branching", "depth")
    return tabulate(
        results,
        "A node's accuracy against its shape",
        audit.summarise_nodes(audit.node_model(results)),
        ["group"],
        [
            *(number(f"r_{name}", name, "+.2f", ".2f", "Pearson r with") for name in shape),
            count("n", "n"),
            number("accuracy_pct", "Accuracy (%)", ".1f"),
        ],
        "Pooled over the models. At an even node no answer leads to more than 60% of the classes.",
        long="metric",
    )

"""The tree against zero-shot: Tables 2 and S2, and class accuracies and wins."""

from myopia.analysis.paper import paired
from myopia.analysis.results import POOLED, Results
from myopia.tables.fields import COUNT, EXACT, Field, Row, count, interval, number, tabulate, text, unprinted
from myopia.tables.notes import holm_note, paired_note, repeat_note
from myopia.tables.table import Table

_PAIR = ["dataset", "model", "tree"]
_AGREEMENT = {"n": "n", "both_right": "Both+", "both_wrong": "Both−", "tree_only": "Tree+", "zs_only": "ZS+"}
_WINS = {"zs_wins": "ZS", "tree_wins": "Tree", "tie": "Tie", "total": "Total"}


def table2(results: Results) -> Table:
    counts = paired.agreement(results)
    return tabulate(
        results,
        "Table 2. Images that both methods, neither or only one get right",
        counts,
        _PAIR,
        [count(name, heading) for name, heading in _AGREEMENT.items()],
        f"{paired_note(results)} Summed over the models; the CSV also has each one.",
        repeat_note(results),
        long="metric",
        shown=counts[counts["model"] == POOLED],
        down=["dataset", "tree"],
    )


def class_accuracy(results: Results) -> Table:
    return tabulate(
        results,
        "Share of each class that is classified correctly",
        paired.class_accuracy(results),
        [*_PAIR, "label"],
        [
            text("Name", lambda row: row["name"]),
            count("n", "n")._replace(stored={}),
            number("tree_share", "Tree", ".3f", EXACT),
            number("zs_share", "ZS", ".3f", EXACT),
        ],
        paired_note(results),
        long="condition",
        names={"tree_share": "Tree", "zs_share": "ZS"},
    )


def class_wins(results: Results) -> Table:
    return tabulate(
        results,
        "Model × class cells that each method wins",
        paired.class_wins(results),
        ["dataset", "tree"],
        [count(name, heading, "Wins") for name, heading in _WINS.items()],
        paired_note(results),
        long="winner",
        names={"zs_wins": "zs", "tree_wins": "tree"},
    )


def s2(results: Results) -> Table:
    pairs = paired.bootstrap(results)

    def adjusted(row: Row) -> str:
        return f"{'<' if row['floored'] else ''}{row['p_holm']:.4f}"

    test = (
        "p is from the sign-flip test, which without repeats is McNemar's exact test. Where the two "
        "differ on under 20 images, the interval is Newcombe's."
    ) + bool(pairs["as_published"].any()) * " The authors' rows keep the paper's formula."
    return tabulate(
        results,
        "Table S2. Paired bootstrap of Tree − ZS, in points",
        pairs,
        _PAIR,
        [
            count("n", "n"),
            number("zs", "ZS"),
            number("tree_accuracy", "Tree"),
            number("delta", "Δ", "+.2f", ".2f"),
            interval("+.2f"),
            Field("p (Holm)", adjusted, dict.fromkeys(["q", "p", "p_holm"], ".4f")),
            unprinted(COUNT, "significant", "floored"),
        ],
        f"{paired_note(results)} 10,000 resamples of the images; < marks the smallest possible p. "
        + holm_note(results),
        "" if pairs["as_published"].all() else test,
        bool(results.groups) * "Groups of images are resampled whole, and their interval is Newcombe's.",
        long="metric",
        names={"tree_accuracy": "tree"},
    )

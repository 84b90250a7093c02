"""Where walks fail: Table 6, the failure breakdown, the depth profile and blame."""

from myopia.analysis.paper import nodes, walks
from myopia.analysis.results import Results
from myopia.tables.fields import COUNT, EXACT, Field, Row, count, number, tabulate, unprinted
from myopia.tables.notes import repeat_note, tree_note
from myopia.tables.table import Table

NODES_SHOWN = 5

_TREE = ["dataset", "tree"]
_SCOPES = "The scope primary is the plain tree at the first temperature and repeat; all is every walk."


def table6(results: Results) -> Table:
    return tabulate(
        results,
        "Table 6. Calls for each image, and walks that end without an answer",
        walks.calls_and_failures(results),
        _TREE,
        [
            number("mean_calls", "Mean calls"),
            count("max_calls", "Max calls"),
            number("unresolved_pct", "Unresolved (%)", ".1f"),
            number("oracle_pct", "Oracle (%)", ".1f"),
            unprinted(COUNT, "n_paths", "total_calls"),
        ],
        "Pooled over the models. Unresolved counts walks that stop while still on the true path. "
        "Oracle is what remains of them after a lenient reading of the reply.",
        repeat_note(results),
        tree_note(results),
        long="metric",
    )


def failure_breakdown(results: Results) -> Table:
    trees = walks.failure_breakdown(results)
    undecided, reread = bool(trees["unidentified"].any()), bool(trees["replies"].notna().any())
    outcomes = [name for name in [*walks.OUTCOMES, "total"] if name != "unidentified" or undecided]
    readings = [count("replies", "All", "Replies"), count("read_differently", "Read differently", "Replies")]
    return tabulate(
        results,
        "How each walk ended",
        trees,
        ["scope", *_TREE],
        [*(count(name, name.replace("_", " ").capitalize()) for name in outcomes), *readings * reread],
        f"{_SCOPES} A recovered reply matched no answer, but a lenient reading finds one.",
        undecided * "An unidentified walk gave only right answers, and ended at an undecided leaf.",
        reread * "Replies are those that the paper's parser read, which takes any mention of an answer for "
        "that answer. Those read differently have another answer, or none, under the strict reading.",
        tree_note(results),
        long="outcome",
    )


def depth_profile(results: Results) -> Table:
    levels, keys = walks.depth_profile(results), [*_TREE, "model", "depth"]
    return tabulate(
        results,
        "Share of decisions that are right at each depth, among walks still on the true path",
        levels,
        ["scope", *keys],
        [
            count("n_right", "Right"),
            count("n_resolved", "Resolved"),
            number("accuracy", "Accuracy", ".3f", EXACT),
        ],
        f"The scope primary; the CSV has both. {_SCOPES}",
        tree_note(results),
        long="metric",
        shown=levels[levels["scope"] == "primary"],
        down=keys,
    )


def blame(results: Results) -> Table:
    rows, run = nodes.blame(results), ["dataset", "model", "condition", "tree"]

    def below_chance(row: Row) -> str:
        return f"p = {row['p_below_chance']:.2g}" if row["below_chance"] else ""

    return tabulate(
        results,
        "The questions that lose the most images",
        rows,
        [*run, "node", "question"],
        [
            unprinted(COUNT, "rank", "depth"),
            count("reached", "Reached"),
            count("lost", "Lost"),
            unprinted(COUNT, "wrong", "unresolved"),
            unprinted(".2f", "share_of_losses"),
            number("accuracy", "Right (%)", ".1f", ".2f"),
            Field(
                "Below chance",
                below_chance,
                {"chance": ".2f", "below_chance": COUNT, "p_below_chance": ".6g"},
            ),
        ],
        "An image is lost at the first question that is answered wrongly or not at all. "
        "Right is among the answers that could be read. A question is below chance if guessing would "
        "do as badly with p < 0.05, which is not corrected for the number of questions.",
        f"Each run's worst {NODES_SHOWN} and those below chance; the CSV has every node reached.",
        repeat_note(results),
        shown=rows[((rows["rank"] <= NODES_SHOWN) | rows["below_chance"]) & (rows["lost"] > 0)],
        down=[*run, "question"],
    )

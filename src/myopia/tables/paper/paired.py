"""The tree against zero-shot on the same images: Tables 2 and S2, class wins and McNemar's test."""

import numpy as np
import pandas as pd

from myopia.analysis import statistics
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.scoring import by_image
from myopia.analysis.walks import POOLED, with_pooled
from myopia.tables.spec import COUNT, EXACT, TableSpec, repeat_note, stand_in_note

RESAMPLES = 10_000
SEED = 42
MIN_TO_RESAMPLE = 20  # images on which the two differ; a bootstrap of fewer is too narrow

_PAIR = ["dataset", "model", "tree"]


def _against_zero_shot(results: Results, conditions: list[str], repeats: bool) -> pd.DataFrame:
    """A row for each image that a condition shares with the same model's zero-shot, in the former's order."""
    rows = results.primary(results.predictions, conditions, repeats)
    baseline = results.primary(results.predictions, [results.zero_shot], repeats)
    image = ["dataset", "model", "unit"]
    zero_shot = by_image(baseline, ["dataset", "model"]).rename(columns={"correct": "zs"})[[*image, "zs"]]
    return by_image(rows, [*_PAIR, "condition", "variant"]).merge(zero_shot, on=image)


def _agreement(pairs: pd.DataFrame, keys: list[str], only: str) -> pd.DataFrame:
    own, zs = pairs["correct"] == 1, pairs["zs"] == 1
    counts = {"n": 1, "both_right": own & zs, "both_wrong": ~own & ~zs, only: own & ~zs, "zs_only": ~own & zs}
    return pairs[keys].assign(**counts).groupby(keys, as_index=False).sum()


def _correct_p(table: TableSpec) -> None:
    """Showing the paper's models beside one's own does not change what is significant."""
    results = table.results
    is_reference = table.frame["model"].isin(results.reference_models)
    table.frame["p_holm"] = table.frame.groupby(is_reference)["p"].transform(statistics.holm)
    apart = "The paper's models are corrected apart from the others." if results.has_both_sources else ""
    table.note("Holm's correction is over the whole table.", apart)


def _paired_note(results: Results, with_tree: bool = True) -> list[str]:
    shared = f"On the images that both conditions have, at T = {results.temperature:g}."
    tree = stand_in_note("Tree", results.tree) if with_tree else ""
    return [shared, stand_in_note("ZS", results.zero_shot), tree]


def table2(results: Results) -> TableSpec:
    pairs = _against_zero_shot(results, [results.tree], repeats=False)
    counts = with_pooled(_agreement(pairs, _PAIR, "tree_only"), _PAIR)
    title = "Table 2. Images that both methods, neither or only one get right"
    table = TableSpec(results, title, counts, _PAIR, "metric")
    table.print_as(counts[counts["model"] == POOLED], ["dataset", "tree"])
    table.counts(n="n", both_right="Both+", both_wrong="Both−", tree_only="Tree+", zs_only="ZS+")
    table.note(*_paired_note(results), "Summed over the models; the CSV also has each one.")
    table.note(repeat_note(results))
    return table


def mcnemar(results: Results) -> TableSpec:
    others = [name for name in results.ranked if name != results.zero_shot]
    pairs = _against_zero_shot(results, others, repeats=False)
    tests = _agreement(pairs, ENTRY, "condition_only")
    tests["delta"] = 100 * (tests["condition_only"] - tests["zs_only"]) / tests["n"]
    leads = pairs.assign(lead=pairs["correct"] - pairs["zs"]).groupby(ENTRY)[["lead", "group"]]
    tests["p"] = np.array([statistics.paired_p(run["lead"].to_numpy(), run["group"]) for _, run in leads])
    table = TableSpec(results, "Exact McNemar tests of each condition against zero-shot", tests, ENTRY)
    table.counts(n="n", both_right="", both_wrong="")
    table.counts("Only right:", condition_only="Condition", zs_only="ZS")
    table.number("delta", "Δ", "+.2f", ".2f")
    table.p_value("p", "p")
    table.p_value("p_holm", "p (Holm)")
    table.note(*_paired_note(results, with_tree=False), "Two-sided, in the first repeat.")
    _correct_p(table)
    if results.groups:
        table.note("Where images come in groups, the test flips the sign of each group.")
    return table


def _by_class(results: Results) -> pd.DataFrame:
    classes = _against_zero_shot(results, [results.tree], repeats=True).groupby([*_PAIR, "label"])
    return classes.agg(n=("zs", "size"), ZS=("zs", "mean"), Tree=("correct", "mean")).reset_index()


def class_accuracy(results: Results) -> TableSpec:
    title = "Share of each class that is classified correctly"
    table = TableSpec(results, title, _by_class(results), [*_PAIR, "label"], "condition")
    table.show("Name", lambda row: results.datasets[row["dataset"]].classes[row["label"]], text=True)
    table.show("n", lambda row: str(row["n"]))
    table.number("Tree", "Tree", ".3f", EXACT)
    table.number("ZS", "ZS", ".3f", EXACT)
    table.note(*_paired_note(results))
    return table


def class_wins(results: Results) -> TableSpec:
    cells = _by_class(results)
    keys = ["dataset", "tree"]
    lead = (cells["Tree"] - cells["ZS"]).round(9)
    wins = cells[keys].assign(zs=lead < 0, tree_wins=lead > 0, tie=lead == 0, total=1)
    title = "Model × class cells that each method wins"
    table = TableSpec(results, title, wins.groupby(keys, as_index=False).sum(), keys, "winner")
    table.names = {"tree_wins": "tree"}
    table.counts("Wins", zs="ZS", tree_wins="Tree", tie="Tie", total="Total")
    table.note(*_paired_note(results))
    return table


def s2(results: Results) -> TableSpec:
    """One generator serves all pairs in turn, as in the paper, so an interval depends on earlier ones."""
    runs = _against_zero_shot(results, [results.tree], repeats=True).groupby(_PAIR)
    tests = runs.agg(n=("zs", "size"), zs=("zs", "mean"), tree_accuracy=("correct", "mean")).reset_index()
    tests[["zs", "tree_accuracy"]] *= 100
    tests["delta"] = tests["tree_accuracy"] - tests["zs"]
    generator = np.random.default_rng(SEED)
    floor = 2 / RESAMPLES
    published = results.reference_models if results.as_published else set()
    summaries = [_tested(pairs, generator, model in published) for (_, model, _), pairs in runs]
    tests = tests.join(pd.DataFrame(summaries, columns=["ci_low", "ci_high", "q", "p"], dtype=float))
    tests["p"] = tests["p"].round(12).clip(floor, 1)
    title = "Table S2. Paired bootstrap of Tree − ZS, in points"
    table = TableSpec(results, title, tests, _PAIR, "metric")
    table.names = {"tree_accuracy": "tree"}
    table.note(*_paired_note(results), "10,000 resamples of the images; < marks the smallest possible p.")
    _correct_p(table)
    tests["significant"] = tests["p_holm"] < statistics.ALPHA
    tests["floored"] = tests["p"] == floor
    table.counts(n="n")
    table.number("zs", "ZS")
    table.number("tree_accuracy", "Tree")
    table.number("delta", "Δ", "+.2f", ".2f")
    table.interval("+.2f")
    table.show("p (Holm)", lambda row: f"{'<' if row['floored'] else ''}{row['p_holm']:.4f}")
    table.store(".4f", "q", "p", "p_holm")
    table.store(COUNT, "significant", "floored")
    if not set(tests["model"]) <= published:
        table.note(
            "p is from the sign-flip test, which without repeats is McNemar's exact test. Where the two "
            "differ on under 20 images, the interval is Newcombe's.",
            "The authors' rows keep the paper's formula." if published else "",
        )
    if results.groups:
        table.note("Groups of images are resampled whole, and their interval is Newcombe's.")
    return table


def _tested(pairs: pd.DataFrame, generator: np.random.Generator, as_published: bool) -> tuple[float, ...]:
    """The interval, q and p. The paper's p counts a tie as a win, so it finds effects in a few images."""
    tree, zero_shot = pairs["correct"].to_numpy(), pairs["zs"].to_numpy()
    groups = pairs["group"].to_numpy()
    deltas = 100 * statistics.bootstrap_means(
        statistics.group_sums(tree - zero_shot, groups), RESAMPLES, generator
    )
    low, high = np.percentile(deltas, [2.5, 97.5])
    q = float((deltas < 0).mean())
    grouped = (groups != statistics.ALONE).any()  # then `deltas` has only the right signs
    if as_published and not grouped:
        return low, high, q, 2 * min(q, 1 - q) if deltas.any() else 1.0
    if grouped or np.count_nonzero((tree - zero_shot).round(9)) < MIN_TO_RESAMPLE:
        low, high = (100 * end for end in statistics.paired_interval(tree, zero_shot, groups))
    return low, high, q, statistics.paired_p(tree - zero_shot, groups)

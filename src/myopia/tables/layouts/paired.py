"""The tree against zero-shot: Tables 2 and S2, class accuracies and wins, and McNemar's test."""

import pandas as pd

from myopia.tables.layouts.parts import (
    COUNT,
    EXACT,
    condition_label,
    interval,
    key_columns,
    long_csv,
    number,
    p_value,
    paired_note,
    text,
    wide_csv,
)
from myopia.tables.table import Cell, Column, Context, Table

_PAIR = ["dataset", "model", "tree"]
_AGREEMENT = {"n": "n", "both_right": "Both+", "both_wrong": "Both−", "tree_only": "Tree+", "zs_only": "ZS+"}
_WINS = {"zs_wins": "ZS", "tree_wins": "Tree", "tie": "Tie", "total": "Total"}


def table2(counts: pd.DataFrame, context: Context) -> Table:
    pooled = counts[counts["model"] == "pooled"]
    return Table(
        "Table 2. Images that both methods, neither or only one get right",
        [
            *key_columns(pooled, context, "dataset", "tree"),
            *(number(heading, pooled[name], COUNT) for name, heading in _AGREEMENT.items()),
        ],
        long_csv(counts, _PAIR, dict.fromkeys(_AGREEMENT, COUNT)),
        [f"{paired_note(context)} Summed over the models; the CSV also has each one."],
    )


def class_accuracy(cells: pd.DataFrame, context: Context) -> Table:
    names = {"tree_share": "Tree", "zs_share": "ZS"}
    return Table(
        "Share of each class that is classified correctly",
        [
            *key_columns(cells, context, *_PAIR, "label"),
            text("Name", cells["name"]),
            number("n", cells["n"], COUNT),
            number("ZS", cells["zs_share"], ".3f"),
            number("Tree", cells["tree_share"], ".3f"),
        ],
        long_csv(cells, [*_PAIR, "label"], dict.fromkeys(names, EXACT), "condition", names),
        [paired_note(context)],
    )


def class_wins(wins: pd.DataFrame, context: Context) -> Table:
    names = {"zs_wins": "zs", "tree_wins": "tree"}
    return Table(
        "Model × class cells that each method wins",
        [
            *key_columns(wins, context, "dataset", "tree"),
            *(number(heading, wins[name], COUNT, "Wins") for name, heading in _WINS.items()),
        ],
        long_csv(wins, ["dataset", "tree"], dict.fromkeys(_WINS, COUNT), "winner", names),
        [paired_note(context)],
    )


def s2(pairs: pd.DataFrame, context: Context) -> Table:
    metrics = {
        "n": COUNT,
        **dict.fromkeys(["zs", "tree_accuracy", "delta", "ci_low", "ci_high"], ".2f"),
        **dict.fromkeys(["q", "p", "p_holm"], ".4f"),
        **dict.fromkeys(["significant", "floored"], COUNT),
    }
    adjusted = zip(pairs["p_holm"], pairs["floored"], strict=True)
    return Table(
        "Table S2. Paired bootstrap of Tree − ZS, in points",
        [
            *key_columns(pairs, context, *_PAIR),
            number("n", pairs["n"], COUNT),
            number("ZS", pairs["zs"]),
            number("Tree", pairs["tree_accuracy"]),
            number("Δ", pairs["delta"], "+.2f"),
            interval(pairs["ci_low"], pairs["ci_high"], "+.2f"),
            Column("p (Holm)", [Cell(f"{'<' if floored else ''}{p:.4f}") for p, floored in adjusted]),
        ],
        long_csv(pairs, _PAIR, metrics, names={"tree_accuracy": "tree"}),
        [
            f"{paired_note(context)} 10,000 resamples of the images; < marks the smallest possible p.",
            *_test_note(pairs),
            *(
                ["Where images come in groups, the groups are resampled, and the interval is Newcombe's."]
                * context.grouped
            ),
        ],
    )


def _test_note(pairs: pd.DataFrame) -> list[str]:
    if pairs["as_published"].all():
        return []
    exception = " The authors' rows keep the paper's formula." if pairs["as_published"].any() else ""
    return [
        "p is from the sign-flip test, which without repeats is McNemar's exact test. Where the two "
        f"differ on under 20 images, the interval is Newcombe's.{exception}"
    ]


def comparisons(pairs: pd.DataFrame, context: Context) -> Table:
    sides = [[f"{prefix}{name}" for name in ("model", "condition", "tree")] for prefix in ("", "against_")]
    several_models = len({*pairs["model"], *pairs["against_model"]}) > 1

    def named(model: str, condition: str, tree: str) -> str:
        method = condition_label(condition) + (f" ({tree})" if tree else "")
        return f"{context.model(model)}, {method}" if several_models else method

    first, second = ([named(*run) for run in pairs[side].to_numpy()] for side in sides)
    metrics = {
        "n": COUNT,
        **dict.fromkeys(["accuracy", "against_accuracy", "delta", "ci_low", "ci_high"], ".2f"),
        **{"wins": COUNT, "losses": COUNT, "p": ".6g", "p_holm": ".6g", "significant": COUNT},
    }
    return Table(
        "Paired differences between runs, in points",
        [
            *key_columns(pairs, context, "dataset"),
            text("A", first),
            text("B", second),
            number("n", pairs["n"], COUNT),
            number("A", pairs["accuracy"], ".1f", "Accuracy"),
            number("B", pairs["against_accuracy"], ".1f", "Accuracy"),
            number("A − B", pairs["delta"], "+.1f"),
            interval(pairs["ci_low"], pairs["ci_high"], "+.1f"),
            p_value("p (Holm)", pairs["p_holm"]),
        ],
        wide_csv(pairs, ["dataset", "kind", *sides[0], *sides[1]], metrics),
        [
            "Trees against each other, models against each other, and the pairs in the study's compare, "
            f"on the images that both runs have, at T = {context.temperature:g}. Intervals are Newcombe's, "
            "each on its own. p is from the sign-flip test, with Holm's correction over the whole table."
        ],
    )


def mcnemar(tests: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", "model", "condition", "variant"]
    counts = dict.fromkeys(["n", "both_right", "both_wrong", "condition_only", "zs_only"], COUNT)
    return Table(
        "Exact McNemar tests of each condition against zero-shot",
        [
            *key_columns(tests, context, *keys),
            number("n", tests["n"], COUNT),
            number("Condition", tests["condition_only"], COUNT, "Only right:"),
            number("ZS", tests["zs_only"], COUNT, "Only right:"),
            number("Δ", tests["delta"], "+.2f"),
            p_value("p", tests["p"]),
            p_value("p (Holm)", tests["p_holm"]),
        ],
        wide_csv(tests, keys, counts | {"delta": ".2f", "p": ".6g", "p_holm": ".6g"}),
        [
            f"{paired_note(context, with_tree=False)} "
            "Two-sided, with Holm's correction over the whole table.",
            *(["Where images come in groups, the test flips the sign of each group."] * context.grouped),
        ],
    )

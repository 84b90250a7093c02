"""Runs side by side, and against each other."""

import pandas as pd

from myopia.analysis import comparisons as compared
from myopia.analysis import leaderboard as ranking
from myopia.analysis import verdicts as judged
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.paper import paired
from myopia.analysis.results import Results
from myopia.methods.selection import condition_of, label_of
from myopia.tables.fields import (
    COUNT,
    Field,
    Row,
    count,
    interval,
    number,
    p_value,
    tabulate,
    text,
    unprinted,
)
from myopia.tables.notes import holm_note, paired_note, run_name, sign_notes, signs
from myopia.tables.table import Cell, Table


def score_fields(results: Results, spec: str = ".2f") -> list[Field]:
    def accuracy(run: Row) -> Cell:
        return Cell(format(run["accuracy"], spec), superscript=signs(results, run))

    return [count("n", "n"), Field("Accuracy", accuracy, {"accuracy": ".2f"}), interval(spec)]


def _tests(number: int) -> str:
    return "one test" if number == 1 else f"{number} tests"


def summary(results: Results) -> Table:
    runs = judged.summary(results)
    tests = runs.dropna(subset="p").groupby("is_reference").size()
    own, theirs = (tests.get(is_reference, 0) for is_reference in (False, True))
    over = f"the {_tests(own)} of this study's models" if own else f"its {_tests(theirs)}"
    over += f", and apart from them over the {theirs} of the paper's" * bool(own and theirs)
    rival, is_fitted = label_of(results.zero_shot), any(condition_of(c).fitted for c in runs["condition"])
    title = f"Accuracy (%), and the paired difference Δ from the same model's zero-shot ({rival})"
    differences = [number("delta", "Δ", "+.1f", ".2f"), interval("+.1f", "delta_"), p_value("p_holm", "p")]
    method = text("Method", lambda run: run_name(results, "", run["condition"], run["variant"]))
    if tests.empty:
        differences = [field._replace(heading="") for field in differences]
    return tabulate(
        results,
        "Accuracy (%)" if tests.empty else f"{title}. p has Holm's correction over {over}",
        runs,
        ENTRY,
        [
            method,
            *score_fields(results, ".1f"),
            *differences,
            unprinted(COUNT, "delta_n"),
            unprinted(".6g", "p"),
        ],
        f"T = {results.temperature:g}. An accuracy has Wilson's interval, and a difference Newcombe's, on "
        "the images that both runs have. Intervals are not corrected. p is from the sign-flip test.",
        is_fitted * "A fitted method has learned from other images. The methods table has its controls.",
        *sign_notes(results, runs),
        down=["dataset", "model"],
    )


def leaderboard(results: Results) -> Table:
    runs = ranking.leaderboard(results)
    unit = "the group, or the image that has none," if results.groups else "the image"
    return tabulate(
        results,
        f"Leaderboard: accuracy (%) at T = {results.temperature:g}",
        runs,
        ENTRY,
        [
            count("rank", "Rank"),
            *score_fields(results),
            number("macro_accuracy", "Macro"),
            number("unresolved", "Unresolved", ".1f", ".2f"),
            number("requests", "Requests", ".1f", ".2f"),
        ],
        f"Wilson intervals, with {unit} as the unit. Macro is the mean over classes, "
        "and requests the mean for an image. A run on under 90% of its images has no rank.",
        *sign_notes(results, runs),
    )


def _pair_fields(results: Results, variant: str) -> list[Field]:
    def side(heading: str, prefix: str) -> Field:
        def name(row: Row) -> str:
            model, condition, tree = (row[prefix + key] for key in ("model", "condition", variant))
            return run_name(results, model if len(results.models) > 1 else "", condition, tree)

        return text(heading, name)

    return [
        side("A", ""),
        side("B", "against_"),
        count("n", "n"),
        number("accuracy", "A", ".1f", ".2f", "Accuracy"),
        number("against_accuracy", "B", ".1f", ".2f", "Accuracy"),
        number("delta", "A − B", "+.1f", ".2f"),
        interval("+.1f"),
        unprinted(COUNT, "wins", "losses"),
        unprinted(".6g", "p"),
        p_value("p_holm", "p (Holm)"),
    ]


def comparisons(results: Results) -> Table:
    run = ["model", "condition", "tree"]
    return tabulate(
        results,
        "Paired differences between runs, in points",
        compared.comparisons(results),
        ["dataset", "kind", *run, *(f"against_{key}" for key in run)],
        [*_pair_fields(results, "tree"), unprinted(COUNT, "significant")],
        "Trees against each other, models against each other, and the pairs in the study's compare, "
        f"on the images that both runs have, at T = {results.temperature:g}. Intervals are Newcombe's, "
        "each on its own. p is from the sign-flip test, with Holm's correction over the whole table.",
        down=["dataset"],
    )


def verdicts(results: Results) -> Table:
    verdict = Field("A is", lambda row: row["verdict"], {"verdict": ""}, numeric=False)
    return tabulate(
        results,
        "The verdicts of the headline and the report",
        judged.verdicts(results),
        ["dataset", "rival", *ENTRY[1:], *judged.AGAINST],
        [*_pair_fields(results, "variant"), verdict],
        "A is ahead or behind if p < 0.05, after Holm's correction over a dataset's rows with that kind of "
        "rival. A pair that summary or comparisons holds has the p of that table. Runs that share no image "
        "differ if their intervals do not overlap, and are otherwise untested.",
        "A is ahead of guessing if its interval lies above always naming the commonest class, and ahead of "
        "random keys if it beats 95% of them. The advised run is the simplest that is level with the first.",
        down=["dataset", "rival"],
    )


def mcnemar(results: Results) -> Table:
    return tabulate(
        results,
        "Exact McNemar tests of each condition against zero-shot",
        paired.mcnemar(results),
        ENTRY,
        [
            count("n", "n"),
            unprinted(COUNT, "both_right", "both_wrong"),
            count("condition_only", "Condition", "Only right:"),
            count("zs_only", "ZS", "Only right:"),
            number("delta", "Δ", "+.2f", ".2f"),
            p_value("p", "p"),
            p_value("p_holm", "p (Holm)"),
        ],
        f"{paired_note(results, with_tree=False)} Two-sided, in the first repeat. {holm_note(results)}",
        bool(results.groups) * "Where images come in groups, the test flips the sign of each group.",
    )


def repeats(results: Results) -> Table:
    runs = ranking.repeats(results)
    spreads = {"sd": "SD", "min": "Min", "max": "Max", "agreement": "Agreement"}
    return tabulate(
        results,
        "Accuracy (%) over independent repeats",
        runs,
        [*ENTRY, "temperature"],
        [count("repeats", "Repeats"), *score_fields(results), *map(number, spreads, spreads.values())],
        "Accuracy is the mean over images of the mean over repeats, and n counts images. SD, Min and Max are "
        "over the repeats. Agreement is the share of images that get the same prediction every time.",
        *sign_notes(results, runs),
    )


def cost(results: Results) -> Table:
    def known(name: str, heading: str, spec: str, csv: str, total: str = "") -> Field:
        field = number(name, heading, spec, csv, "Per correct" if total else "Total")
        return field._replace(cell=lambda row: "unknown" if pd.isna(row[total or name]) else field.cell(row))

    return tabulate(
        results,
        "Requests, tokens and US dollars",
        ranking.cost(results),
        ENTRY,
        [
            unprinted(COUNT, "answers"),
            count("correct", "Correct"),
            known("requests", "Requests", COUNT, COUNT),
            known("input_tokens", "In", COUNT, COUNT),
            known("output_tokens", "Out", COUNT, COUNT),
            known("cost", "USD", ".4f", ".6f"),
            known("requests_per_correct", "Requests", ".1f", ".2f", "requests"),
            known("tokens_per_correct", "Tokens", COUNT, ".1f", "input_tokens"),
            known("cost_per_correct", "USD", ".5f", ".8f", "cost"),
        ],
        "Over all temperatures, prompts and repeats. In and Out are tokens. Probes are left out. "
        "A reply that conditions share counts in each, so the rows can add up to more than was spent.",
    )

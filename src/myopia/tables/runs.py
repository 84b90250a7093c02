"""Runs side by side, and against each other."""

import pandas as pd

from myopia.analysis import accuracy, scoring
from myopia.analysis import verdicts as judged
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.methods.conditions import condition_of, label_of
from myopia.tables.plain_words import titled
from myopia.tables.spec import COUNT, EXACT, Row, TableSpec, repeat_note

MAX_CLASS_ROWS = 500


def summary(results: Results) -> TableSpec:
    gaps = judged.verdicts(results).query("rival == 'zero_shot'")
    names = {name: f"delta_{name}" for name in ("n", "ci_low", "ci_high")}
    gaps = gaps[[*ENTRY, "delta", *names, "p", "p_holm"]].rename(columns=names)
    runs = results.accuracies(results.ranked)
    runs = runs.merge(gaps.astype(runs[ENTRY].dtypes.to_dict()), "left", ENTRY)
    table = TableSpec(results, "Accuracy (%)", runs, ENTRY)
    table.print_as(runs, ["dataset", "model"])
    table.show("Method", lambda run: titled(label_of(run["condition"]), run["variant"]), text=True)
    table.scores(".1f")
    table.number("delta", "Δ", "+.1f", ".2f")
    table.interval("+.1f", "delta_")
    table.p_value("p_holm", "p")
    table.store(COUNT, "delta_n")
    table.store(".6g", "p")
    table.drop_empty_columns()
    table.note(
        f"T = {results.temperature:g}. An accuracy has Wilson's interval, and a difference Newcombe's, on "
        "the images that both runs have. Intervals are not corrected. p is from the sign-flip test."
    )
    if any(condition_of(name).fitted for name in runs["condition"]):
        table.note("A fitted method has learned from other images. The methods table has its controls.")
    if len(is_theirs := runs.dropna(subset="p")["model"].isin(results.reference_models)):
        own, theirs = (~is_theirs).sum(), is_theirs.sum()
        tests = "one test" if (own or theirs) == 1 else f"{own or theirs} tests"
        over = f"the {tests} of this study's models" if own else f"its {tests}"
        over += f", and apart from them over the {theirs} of the paper's" if own and theirs else ""
        rival = f"the same model's zero-shot ({label_of(results.zero_shot)})"
        table.title += f", and the paired difference Δ from {rival}. p has Holm's correction over {over}"
    return table


def leaderboard(results: Results) -> TableSpec:
    runs = accuracy.leaderboard(results).rename(columns={"balanced_accuracy": "macro_accuracy"})
    table = TableSpec(results, f"Leaderboard: accuracy (%) at T = {results.temperature:g}", runs, ENTRY)
    table.counts(rank="Rank")
    table.scores()
    table.number("macro_accuracy", "Macro")
    table.percents(unresolved="Unresolved", requests="Requests")
    unit = "the group, or the image that has none," if results.groups else "the image"
    table.note(
        f"Wilson intervals, with {unit} as the unit. Macro is the mean over classes, "
        "and requests the mean for an image. A run on under 90% of its images has no rank."
    )
    return table


def _add_pairs(results: Results, table: TableSpec, variant: str) -> None:
    def name(row: Row, prefix: str) -> str:
        model, condition, tree = (row[prefix + key] for key in ("model", "condition", variant))
        method = titled(label_of(condition), tree)
        return f"{results.label(model)}, {method}" if model and len(results.models) > 1 else method

    table.show("A", lambda row: name(row, ""), text=True)
    table.show("B", lambda row: name(row, "against_"), text=True)
    table.counts(n="n")
    table.percents("Accuracy", accuracy="A", against_accuracy="B")
    table.number("delta", "A − B", "+.1f", ".2f")
    table.interval("+.1f")
    table.store(COUNT, "wins", "losses")
    table.store(".6g", "p")
    table.p_value("p_holm", "p (Holm)")


def comparisons(results: Results) -> TableSpec:
    run = ["model", "condition", "tree"]
    keys = ["dataset", "kind", *run, *(f"against_{key}" for key in run)]
    title = "Paired differences between runs, in points"
    table = TableSpec(results, title, judged.comparisons(results), keys)
    table.print_as(table.frame, ["dataset"])
    _add_pairs(results, table, "tree")
    table.store(COUNT, "significant")
    table.note(
        "Trees against each other, models against each other, and the pairs in the study's compare, "
        f"on the images that both runs have, at T = {results.temperature:g}. Intervals are Newcombe's, "
        "each on its own. p is from the sign-flip test, with Holm's correction over the whole table."
    )
    return table


def verdicts(results: Results) -> TableSpec:
    keys = ["dataset", "rival", *ENTRY[1:], *judged.AGAINST]
    table = TableSpec(results, "The verdicts of the headline and the report", judged.verdicts(results), keys)
    table.print_as(table.frame, ["dataset", "rival"])
    _add_pairs(results, table, "variant")
    table.store(EXACT, "verdict")
    table.show("A is", lambda row: row["verdict"], text=True)
    table.note(
        "A is ahead or behind if p < 0.05, after Holm's correction over a dataset's rows with that kind of "
        "rival. A pair that summary or comparisons holds has the p of that table. Runs that share no image "
        "differ if their intervals do not overlap, and are otherwise untested."
    )
    table.note(
        "A is ahead of guessing if its interval lies above always naming the commonest class, and ahead of "
        "random keys if it beats 95% of them. The advised run is the simplest that is level with the first."
    )
    return table


def per_class(results: Results) -> TableSpec:
    rows = accuracy.per_class(results, results.ranked)
    rows["name"] = results.class_names(rows)
    title = "Precision, recall and F1 (%) of each class, and Cohen's kappa"
    table = TableSpec(results, title, rows, [*ENTRY, "label", "name"])
    table.show("Class", lambda row: row["name"], text=True)
    table.counts(n="n")
    table.percents(precision="Precision", recall="Recall", f1="F1")
    table.store(".2f", "macro_f1")
    table.number("kappa", "Kappa", ".3f", ".4f")
    table.note(
        "An image with no prediction is wrong. A class that is never predicted has a precision of 0. "
        "Macro is the mean over the classes that occur as a label or a prediction."
    )
    over_classes = {"n": "sum", "kappa": "first", "precision": "mean", "recall": "mean", "f1": "mean"}
    shown = rows.groupby(ENTRY, as_index=False).agg(over_classes).assign(name="All (macro)")
    if len(rows) <= MAX_CLASS_ROWS:
        shown = pd.concat([shown, rows.drop(columns="kappa")]).sort_values(ENTRY, kind="stable")
    else:
        table.note("The classes are too many to print. The CSV has each one.")
    table.print_as(shown, ENTRY)
    return table


def thresholds(results: Results) -> TableSpec:
    rows = scoring.by_confidence(results.primary(results.predictions, results.ranked), ENTRY)
    table = TableSpec(results, "Accuracy (%) against the share of images kept, by confidence", rows, ENTRY)
    table.number("threshold", "At least", EXACT)
    table.percents(kept="Kept (%)")
    table.counts(n="n")
    table.percents(accuracy="Accuracy")
    table.interval(".1f")
    table.note("Each row keeps the images with at least that confidence, so ties stay together.")
    table.note("An image without a confidence is never kept.", repeat_note(results))
    return table


def repeats(results: Results) -> TableSpec:
    keys = [*ENTRY, "temperature"]
    rows = results.predictions[results.predictions["condition"].isin(results.ranked)]
    rows = rows[rows.groupby(keys)["repeat"].transform("nunique") > 1]
    each = 100 * rows.groupby([*keys, "repeat"])["correct"].mean()
    spread = each.groupby(keys).agg(repeats="size", sd="std", min="min", max="max")
    unanimous = rows.groupby([*keys, "unit"])["prediction"].nunique() == 1
    spread["agreement"] = 100 * unanimous.groupby(keys).mean()
    runs = scoring.accuracy(rows, keys).merge(spread.reset_index(), on=keys)
    table = TableSpec(results, "Accuracy (%) over independent repeats", runs, keys)
    table.counts(repeats="Repeats")
    table.scores()
    for name, heading in {"sd": "SD", "min": "Min", "max": "Max", "agreement": "Agreement"}.items():
        table.number(name, heading)
    table.note(
        "Accuracy is the mean over images of the mean over repeats, and n counts images. SD, Min and Max are "
        "over the repeats. Agreement is the share of images that get the same prediction every time."
    )
    return table


def cost(results: Results) -> TableSpec:
    runs = accuracy.spending(results)
    correct = runs["correct"].where(runs["correct"] > 0)
    runs["requests_per_correct"] = runs["requests"] / correct
    runs["tokens_per_correct"] = (runs["input_tokens"] + runs["output_tokens"]) / correct
    runs["cost_per_correct"] = runs["cost"] / correct
    table = TableSpec(results, "Requests, tokens and US dollars", runs, ENTRY)
    totals = ["requests", "input_tokens", "output_tokens", "cost"]
    table.print_as(runs.assign(**runs[totals].astype(object).fillna("unknown")), ENTRY)
    table.counts(answers="", correct="Correct")
    table.counts("Total", requests="Requests", input_tokens="In", output_tokens="Out")
    table.number("cost", "USD", ".4f", ".6f", "Total")
    table.percents("Per correct", requests_per_correct="Requests")
    table.number("tokens_per_correct", "Tokens", COUNT, ".1f", "Per correct")
    table.number("cost_per_correct", "USD", ".5f", ".8f", "Per correct")
    table.note("Over all temperatures, prompts and repeats. In and Out are tokens. Probes are left out.")
    table.note("A reply that conditions share counts in each, so the rows can add up to more than was spent.")
    return table

"""The methods beside their controls, their questions and traits, and how they do class by class."""

import pandas as pd

from myopia.analysis import classes, keys
from myopia.analysis import methods as compared
from myopia.analysis.ladder import ladder as rungs
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.thresholds import by_confidence
from myopia.methods.conditions import BEST_FITTED
from myopia.methods.selection import condition_of, conditions_with, label_of
from myopia.tables.fields import COUNT, EXACT, Field, Row, count, interval, number, tabulate, text, unprinted
from myopia.tables.notes import repeat_note, sign_notes
from myopia.tables.runs import score_fields
from myopia.tables.table import DASH, Cell, Table

MAX_CLASS_ROWS = 500
WORST_CLASSES = 3

_RANDOM_KEYS = {"mean": "Mean", "low": "5%", "high": "95%", "beaten": "Beaten"}
_LEFT_OUT = (
    "A learned reader may recognise a class and recite its row. So a trait is shown to be seen only where it "
    "carries over: a reader fitted without an image's class beats one answer, on the images of the fit."
)


def _percent(name: str, heading: str, group: str = "") -> Field:
    return number(name, heading, ".1f", ".2f", group)


def methods(results: Results) -> Table:
    runs = compared.methods(results).copy()
    runs["method"] = [
        f"{name}@{variant}" if variant else name for name, variant in runs[ENTRY[2:]].to_numpy()
    ]
    is_lopsided = bool((runs["majority"].round(9) != runs["chance"].round(9)).any())

    def method(run: Row) -> Cell:
        return Cell(label_of(run["condition"]), bold=run["condition"] == run["best_raw"])

    def difference(name: str, group: str) -> list[Field]:
        delta = number(name, "Δ", "+.1f", ".2f", group)
        return [delta, interval("+.1f", f"{name}_", group), unprinted(COUNT, f"{name}_n")]

    fields = [
        unprinted(".2f", "accuracy"),
        *score_fields(results, ".1f"),
        _percent("requests", "Requests"),
        *difference("delta_raw", "Against raw zero-shot"),
        *difference("delta_fitted", "Against fitted zero-shot"),
        _percent("accuracy_irrelevant", "Accuracy", "Irrelevant questions"),
        *difference("delta_irrelevant", "Irrelevant questions"),
        _percent("accuracy_answers_only", "Answers only"),
        unprinted(".2f", "confidence"),
        _percent("calibration_error", "ECE"),
        _percent("balanced_accuracy", "Balanced" * is_lopsided),
        _percent("majority", "Commonest" * is_lopsided),
        *(_percent(f"random_keys_{name}", heading, "Random keys") for name, heading in _RANDOM_KEYS.items()),
    ]
    fields = [
        each if runs[[*each.stored]].notna().any(axis=None) else each._replace(heading="") for each in fields
    ]
    return tabulate(
        results,
        "Accuracy (%) of each method, and its paired difference from zero-shot",
        runs,
        ["dataset", "model", "method", "family"],
        [Field("Method", method, numeric=False), *fields],
        *_method_notes(runs),
        is_lopsided * "Balanced is the mean over classes, and Commonest what always naming that class gives.",
        *sign_notes(results, runs),
        long="metric",
        down=["dataset", "model", "variant"],
    )


def _method_notes(runs: pd.DataFrame) -> list[str]:
    notes = [
        "The best raw zero-shot is in bold. Differences are in points, "
        "on the images that both methods have, with Newcombe's paired score interval."
    ]
    about = list(map(condition_of, runs["condition"]))
    if any(each.baseline == BEST_FITTED for each in about):
        notes.append("A method without the dataset's tree is set against the best fitted form of zero-shot.")
    if unlike := dict.fromkeys(runs.loc[runs["not_alike"].astype(bool), "condition"]):
        notes.append(
            f"{', '.join(map(label_of, unlike))}: zero-shot was not fitted alike, so no difference is "
            "given. It had other images (see `limits`), or only one side had probabilities."
        )
    if runs["accuracy_irrelevant"].notna().any():
        notes.append(
            "The controls are the same fit on irrelevant questions, and on each question's likeliest answer. "
            "Only the lead over the first can be credited to what was asked."
        )
    elif any(conditions_with(control_of=each.name) for each in about):
        notes.append(
            "No controls were run. A fit can succeed on irrelevant questions too: set `controls: true`."
        )
    if runs["random_keys_mean"].notna().any():
        notes.append(
            "Random keys are true of every class too, and follow the same answers. "
            "Beaten is the percentage of them that are less accurate than the chosen key."
        )
    if runs["calibration_error"].notna().any():
        notes.append(
            "ECE is the expected calibration error in points, over ten bins of confidence. "
            "On a few hundred images, chance alone gives several points."
        )
    return notes


def questions(results: Results) -> Table:
    return tabulate(
        results,
        "Each question's use, and what it adds",
        compared.questions(results),
        [*ENTRY, "question"],
        [
            count("rank", "Rank"),
            _percent("use", "Use"),
            _percent("alone", "Alone"),
            number("adds", "Adds", "+.1f", ".2f"),
            unprinted(COUNT, "rank_by_adds"),
        ],
        "Use is the percentage of images that were asked it. Alone is the accuracy of a linear "
        "classifier on its scores, and Adds the points that one on all the questions loses without it. "
        "Both are cross-validated on the images of the fit, so a point or two either way is noise.",
    )


def traits(results: Results) -> Table:
    rows, trait = keys.traits(results), [*ENTRY, "question"]
    worst: dict[tuple[str, ...], list[str]] = {}
    for row in rows[rows["by_class"] & (rows["reliability"] < 100)].to_dict("records"):
        worst.setdefault(tuple(map(row.get, trait)), []).append(f"{row['name']} ({row['reliability']:.0f}%)")

    def worst_classes(row: Row) -> str:
        return ", ".join(worst.get(tuple(row[key] for key in trait), [DASH])[:WORST_CLASSES])

    def carries_over(row: Row) -> str:
        return (
            DASH
            if pd.isna(row["left_out"])
            else "yes"
            if row["left_out"] > row["left_out_one_answer"]
            else "no"
        )

    learned = [
        _percent("left_out", "Allowed", "Class left out"),
        _percent("left_out_one_answer", "One answer", "Class left out"),
        text("Carries over", carries_over),
    ]
    is_learned = bool(rows["left_out"].notna().any())
    return tabulate(
        results,
        "How often the model's answer is one that the trait table allows (%)",
        rows.assign(**{name: rows[name].astype("str").fillna("") for name in ("label", "name")}),
        [*trait, "label", "name"],
        [
            count("n", "n"),
            _percent("reliability", "Allowed"),
            _percent("one_answer", "One answer"),
            *learned * is_learned,
            text("Worst classes", worst_classes),
        ],
        "On the images that were classified, with the least gain over one answer first. An empty cell does "
        "not count. The CSV has every class, and the whole trait in the row without a label.",
        "One answer is what the same answer to every image gets. A rare trait may fall below that and "
        "still be seen: it is unseen where its worst classes mostly get it wrong.",
        is_learned * _LEFT_OUT,
        shown=rows[~rows["by_class"]],
        down=trait,
    )


def reader_controls(results: Results) -> Table:
    return tabulate(
        results,
        "Learned traits beside their controls (%)",
        keys.reader_controls(results),
        [*ENTRY, "labels"],
        [
            _percent("true_table", "True table", "Accuracy"),
            _percent("false_table", "False table", "Accuracy"),
            _percent("left_out", "Allowed", "Class left out"),
            _percent("one_answer", "One answer", "Class left out"),
            count("carry_over", "Carry over", "Traits"),
            count("traits", "All", "Traits"),
        ],
        "Accuracy is cross-validated within the fit. With the model's labels it is only agreement with them. "
        "In the false table every class has the row of another. If that does as well, accuracy says nothing "
        "about the steps.",
        _LEFT_OUT,
    )


def ladder(results: Results) -> Table:
    return tabulate(
        results,
        "From naming the class to walking a fixed tree: accuracy (%), and the loss at each step",
        rungs(results),
        ["dataset", "model", "traits", "rung", "condition"],
        [
            count("n", "n"),
            _percent("accuracy", "Accuracy"),
            interval(".1f"),
            number("loss", "Points", "+.1f", ".2f", "Loss"),
            interval("+.1f", "loss_", "Loss"),
            unprinted(COUNT, "loss_n"),
            unprinted(".6g", "p"),
            text("Lost by", lambda row: row["cause"] or DASH),
        ],
        "A loss is the paired difference from the rung above, with Newcombe's interval, and a negative one "
        "is a gain. The last step is the paper's question. The key is chosen on labelled images. All traits, "
        "where they are asked, have the model's leaning removed.",
        down=["dataset", "model", "traits", "rung"],
    )


def per_class(results: Results) -> Table:
    rows = classes.per_class(results, results.ranked)
    shares = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
    means = {name: (name, "mean") for name in shares}
    runs = rows.groupby(ENTRY, as_index=False).agg(n=("n", "sum"), kappa=("kappa", "first"), **means)
    fits = len(rows) <= MAX_CLASS_ROWS
    shown = pd.concat([runs.assign(name="All (macro)"), *[rows.drop(columns="kappa")] * fits])
    return tabulate(
        results,
        "Precision, recall and F1 (%) of each class, and Cohen's kappa",
        rows,
        [*ENTRY, "label", "name"],
        [
            text("Class", lambda row: row["name"]),
            count("n", "n"),
            *map(_percent, shares, shares.values()),
            unprinted(".2f", "macro_f1"),
            number("kappa", "Kappa", ".3f", ".4f"),
        ],
        "An image with no prediction is wrong. A class that is never predicted has a precision of 0. "
        "Macro is the mean over the classes that occur as a label or a prediction.",
        "" if fits else "The classes are too many to print. The CSV has each one.",
        shown=shown.sort_values(ENTRY, kind="stable"),
        down=ENTRY,
    )


def thresholds(results: Results) -> Table:
    return tabulate(
        results,
        "Accuracy (%) against the share of images kept, by confidence",
        by_confidence(results.primary(results.predictions, results.ranked), ENTRY),
        ENTRY,
        [
            number("threshold", "At least", EXACT),
            _percent("kept", "Kept (%)"),
            count("n", "n"),
            _percent("accuracy", "Accuracy"),
            interval(".1f"),
        ],
        "Each row keeps the images with at least that confidence, so ties stay together. "
        "An image without a confidence is never kept.",
        repeat_note(results),
    )

"""The methods beside their controls, and their questions and traits."""

import numpy as np
import pandas as pd

from myopia.analysis import keys, verdicts
from myopia.analysis.long_tables import ENTRY, entry_of, ordered
from myopia.analysis.results import Results
from myopia.methods.conditions import BEST_FITTED, condition_of, conditions_with, label_of
from myopia.tables.spec import Row, TableSpec
from myopia.tables.table import DASH, Cell

WORST_CLASSES = 3

_LEFT_OUT = (
    "A learned reader may recognise a class and recite its row. So a trait is shown to be seen only where it "
    "carries over: a reader fitted without an image's class beats one answer, on the images of the fit."
)


def methods(results: Results) -> TableSpec:
    def method(run: Row) -> Cell:
        return Cell(label_of(run["condition"]), bold=run["condition"] == run["best_raw"])

    runs = verdicts.methods(results)
    names = [f"{name}@{variant}" if variant else name for name, variant in runs[ENTRY[2:]].to_numpy()]
    title = "Accuracy (%) of each method, and its paired difference from zero-shot"
    table = TableSpec(results, title, runs.assign(method=names), [*ENTRY[:2], "method", "family"], "metric")
    table.print_as(runs, ["dataset", "model", "variant"])
    table.show("Method", method, text=True)
    table.store(".2f", "accuracy")
    table.scores(".1f")
    table.percents(requests="Requests")
    table.difference("delta_raw", "Δ", "Against raw zero-shot")
    table.difference("delta_fitted", "Δ", "Against fitted zero-shot")
    table.percents("Irrelevant questions", accuracy_irrelevant="Accuracy")
    table.difference("delta_irrelevant", "Δ", "Irrelevant questions")
    table.percents(accuracy_answers_only="Answers only", confidence="", calibration_error="ECE")
    table.store(".2f", "balanced_accuracy", "majority")
    _explain_methods(table, runs)
    if (runs["majority"].round(9) != runs["chance"].round(9)).any():
        table.percents(balanced_accuracy="Balanced", majority="Commonest")
        table.note("Balanced is the mean over classes, and Commonest what always naming that class gives.")
    for name, heading in zip(keys.SPREAD, ["Mean", "5%", "95%", "Beaten"], strict=True):
        table.number(f"random_keys_{name}", heading, ".1f", ".2f", "Random keys")
    table.drop_empty_columns()
    return table


def _explain_methods(table: TableSpec, runs: pd.DataFrame) -> None:
    table.note("The best raw zero-shot is in bold.")
    table.note("Differences are in points, on the images that both have, with Newcombe's paired interval.")
    about = list(map(condition_of, runs["condition"]))
    if any(each.baseline == BEST_FITTED for each in about):
        table.note("A method without the dataset's tree is set against the best fitted form of zero-shot.")
    if unlike := dict.fromkeys(runs.loc[runs["not_alike"].astype(bool), "condition"]):
        table.note(
            f"{', '.join(map(label_of, unlike))}: zero-shot was not fitted alike, so no difference is "
            "given. It had other images (see `limits`), or only one side had probabilities."
        )
    if runs["accuracy_irrelevant"].notna().any():
        table.note(
            "The controls are the same fit on irrelevant questions, and on each question's likeliest answer. "
            "Only the lead over the first can be credited to what was asked."
        )
    elif any(conditions_with(control_of=each.name) for each in about):
        table.note("No controls were run. A fit can succeed on irrelevant questions: set `controls: true`.")
    if runs["random_keys_mean"].notna().any():
        table.note("Random keys are true of every class too, and follow the same answers.")
        table.note("Beaten is the percentage of them that are less accurate than the chosen key.")
    if runs["calibration_error"].notna().any():
        table.note("ECE is the expected calibration error in points, over ten bins of confidence.")
        table.note("On a few hundred images, chance alone gives an ECE of several points.")


def questions(results: Results) -> TableSpec:
    pools = [*conditions_with(uses_pool=True, control=None), *conditions_with(decides="by_key")]
    asked = results.primary(results.decisions, pools).drop_duplicates([*ENTRY, "unit", "question"])
    times = asked.groupby([*ENTRY, "question"]).size().to_dict()
    found = [
        (*entry, each.question, times.get((*entry, each.question), 0) / images, each.alone, each.adds)
        for entry, images in results.primary(results.predictions, pools).groupby(ENTRY).size().items()
        for fit in results.run(entry).fits
        for each in fit.questions
    ]
    rows = pd.DataFrame(found, columns=[*ENTRY, "question", "use", "alone", "adds"])
    rows[["use", "alone", "adds"]] *= 100
    rows = rows.astype({**results.predictions.dtypes[ENTRY[:3]]}).groupby([*ENTRY, "question"]).mean()
    rows = ordered(rows.reset_index(), *ENTRY, "use", "adds", falling=["use", "adds"])
    rows["rank"] = rows.groupby(ENTRY).cumcount() + 1
    rows["rank_by_adds"] = rows.groupby(ENTRY)["adds"].rank(method="min", ascending=False)
    table = TableSpec(results, "Each question's use, and what it adds", rows, [*ENTRY, "question"])
    table.counts(rank="Rank")
    table.percents(use="Use", alone="Alone")
    table.number("adds", "Adds", "+.1f", ".2f")
    table.counts(rank_by_adds="")
    table.note(
        "Use is the percentage of images that were asked it. Alone is the accuracy of a linear "
        "classifier on its scores, and Adds the points that one on all the questions loses without it. "
        "Both are cross-validated on the images of the fit, so a point or two either way is noise."
    )
    return table


def traits(results: Results) -> TableSpec:
    def worst_classes(trait: Row) -> str:
        names = results.datasets[trait["dataset"]].classes
        worst = [each for each in trait["classes"][:WORST_CLASSES] if each["reliability"] < 100]
        return ", ".join(f"{names[each['label']]} ({each['reliability']:.0f}%)" for each in worst) or DASH

    def carries_over(trait: Row) -> str:
        gain = trait["left_out"] - trait["left_out_one_answer"]
        return DASH if pd.isna(gain) else "yes" if gain > 0 else "no"

    found = []
    for run in results.accuracies(conditions_with(uses_traits=True))[ENTRY].to_dict("records"):
        names = results.datasets[run["dataset"]].classes
        for trait in keys.traits(results, entry_of(run)):
            found.append(run | trait | {"label": "", "name": ""})
            for each in trait["classes"]:
                found.append(run | each | {"question": trait["question"], "name": names[each["label"]]})
    key_columns = [*ENTRY, "question", "label", "name"]
    numbers = ["n", "reliability", "one_answer", "left_out", "left_out_one_answer"]
    rows = pd.DataFrame(found, columns=[*key_columns, *numbers, "classes"])
    title = "How often the model's answer is one that the trait table allows (%)"
    table = TableSpec(results, title, rows, key_columns)
    table.print_as(rows.dropna(subset="classes"), key_columns[:-2])
    table.counts(n="n")
    table.percents(reliability="Allowed", one_answer="One answer")
    table.note(
        "On the images that were classified, with the least gain over one answer first. An empty cell does "
        "not count. The CSV has every class, and the whole trait in the row without a label."
    )
    table.note(
        "One answer is what the same answer to every image gets. A rare trait may fall below that and "
        "still be seen: it is unseen where its worst classes mostly get it wrong."
    )
    if rows["left_out"].notna().any():
        table.percents("Class left out", left_out="Allowed", left_out_one_answer="One answer")
        table.show("Carries over", carries_over, text=True)
        table.note(_LEFT_OUT)
    table.show("Worst classes", worst_classes, text=True)
    return table


def reader_controls(results: Results) -> TableSpec:
    """From the first fit of each run with learned traits."""
    found = []
    for run in map(entry_of, results.accuracies(conditions_with(reads_embeddings=True)).to_dict("records")):
        for fit in results.fits(run)[:1]:
            if controls := fit.controls:
                means = np.mean([(each.left_out, each.one_answer) for each in controls.traits], axis=0)
                shares = 100 * np.array([controls.true_table, controls.false_table, *means], float)
                carried = sum(each.carries_over for each in controls.traits)
                found.append((*run, fit.labels, *shares, carried, len(controls.traits)))
    columns = ["labels", "true_table", "false_table", "left_out", "one_answer", "carry_over", "traits"]
    rows = pd.DataFrame(found, columns=[*ENTRY, *columns])
    table = TableSpec(results, "Learned traits beside their controls (%)", rows, [*ENTRY, "labels"])
    table.percents("Accuracy", true_table="True table", false_table="False table")
    table.percents("Class left out", left_out="Allowed", one_answer="One answer")
    table.counts("Traits", carry_over="Carry over", traits="All")
    table.note(
        "Accuracy is cross-validated within the fit. With the model's labels it is only agreement with them. "
        "In the false table every class has the row of another. If that does as well, accuracy says nothing "
        "about the steps."
    )
    table.note(_LEFT_OUT)
    return table


def ladder(results: Results) -> TableSpec:
    title = "From naming the class to walking a fixed tree: accuracy (%), and the loss at each step"
    rung = ["dataset", "model", "traits", "rung"]
    table = TableSpec(results, title, keys.ladder(results), [*rung, "condition"])
    table.print_as(table.frame, rung)
    table.counts(n="n")
    table.percents(accuracy="Accuracy")
    table.interval(".1f")
    table.difference("loss", "Points", "Loss")
    table.store(".6g", "p")
    table.show("Lost by", lambda row: row["cause"] or DASH, text=True)
    table.note(
        "A loss is the paired difference from the rung above, with Newcombe's interval, and a negative one "
        "is a gain. The last step is the paper's question. The key is chosen on labelled images. All traits, "
        "where they are asked, have the model's leaning removed."
    )
    return table

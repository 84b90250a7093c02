"""Fitting a classifier to keep."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from myopia.classifier.file import CLASSIFIER_VERSION, ClassifierFile, saved_form
from myopia.classifier.leakage import fitted_images
from myopia.classifier.saved_model import SavedModel
from myopia.errors import MyopiaError, listed, log
from myopia.marks import Mark
from myopia.methods.grown import GrownTree
from myopia.methods.novelty import usual_answers
from myopia.models.interface import Unanswered
from myopia.records import FitSummary, ReaderControls
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.schedule import aside

PROMPTS_KEPT = ("tree_node", "tree_node_lettered", "clip_class", "clip_superclass_fallback")


async def fit_classifier(experiment: Experiment, client: ModelClient) -> tuple[ClassifierFile, FitSummary]:
    """One fit, on all of the images that the experiment fits on."""
    run, dataset = experiment.runs[0], experiment.inputs.dataset
    table = None
    async with client.session(experiment.inputs.name) as (_, runner):
        with suppress(Unanswered):  # leaving the session says why
            table = await runner.answer_table(experiment, run)
    if table is None or not table.rows:
        raise MyopiaError("The model refused every image, so there is nothing to fit on.")
    if table.unanswered == 1:
        raise MyopiaError(
            "No reply held one of its question's answers, so there is nothing to fit on. "
            "Read the replies in the journal, and reword the questions."
        )
    classifier, summary = (await aside(partial(table.fits, {})))[None]
    if isinstance(classifier, GrownTree) and summary.tree is None and not experiment.about.control:
        raise MyopiaError(
            "The answers are the same for every class, so no tree can be grown. Try other questions."
        )
    form = saved_form(classifier, dataset.classes)
    key = form.get("key") or form.get("all_traits")
    marks = [*table.marks, *_carry_over_mark(summary.controls, key.questions if key else ())]
    for mark in marks:
        if mark not in table.reply_marks:  # which were said as the replies came
            log.warning("Warning: %s", mark)
    changed, queries = run.task.prompts.changed(), table.method.queries(table.task)
    fitted = ClassifierFile(
        version=CLASSIFIER_VERSION,
        method=experiment.about.variant_of or experiment.about.name,
        model=SavedModel.of(client, sorted(table.served)),
        fitted_on=f"{summary.images} images of {dataset.title}",
        marks=[*experiment.marks, *marks],
        basis=summary.basis,
        classes=dict(dataset.classes),
        image=experiment.image,
        prompts={name: changed[name] for name in PROMPTS_KEPT if name in changed},
        captions=changed.get("captions", {}) if client.settings.embeds else {},
        matcher=experiment.settings.matcher,
        usual=usual_answers(queries, [row[: len(queries)] for row in table.rows.values()]),
        fitted_images=fitted_images(experiment, table.rows),
        controls=summary.controls,
        **form,
    )
    return fitted.model_copy(update={"calibrated_for": fitted.fingerprint}), summary


def fit_account(summary: FitSummary) -> str:
    """What `myopia fit` says of a key: which traits the model cannot see, and the controls of a reader."""
    controls, are_given = summary.controls, summary.labels == "given"
    left_out = {each.question: f"{each.left_out:10.0%}" for each in controls.traits} if controls else {}
    whose = "its class" if are_given else "the class that the model names"
    lines = [
        f"How often an image of the fit gets an answer that the table allows for {whose}, worst first:",
        f"    Read  Commonest{'  New class' * bool(left_out)}",
    ]
    traits = [trait for trait in summary.traits if trait.asked]
    for trait in sorted(traits, key=lambda trait: trait.reliability - trait.reliability_of_one_answer):
        shares = f"{trait.reliability:8.0%} {trait.reliability_of_one_answer:10.0%}"
        lines.append(f"{shares} {left_out.get(trait.question, '')}  {trait.question}")
    lines.append("`Commonest` is what always giving the commonest answer would get.")
    if controls:
        lines.append("`New class` is for a reader fitted without that class, which cannot recite its row.")
    if controls and controls.true_table is not None:
        what = "are identified" if are_given else "get the class that the model names"
        lines.append(
            f"In cross-validation {controls.true_table:.0%} of the images {what}, and "
            f"{controls.false_table:.0%} with a false table. "
            "If these are close, accuracy says little about the steps."
        )
    return "\n".join(lines)


def _carry_over_mark(controls: ReaderControls | None, asked: Collection[str]) -> list[Mark]:
    weak = [each.question for each in controls.traits if not each.carries_over] if controls else []
    if not (weak := [f'"{question}"' for question in weak if question in asked]):
        return []
    text = (
        f"{len(weak)} of the {len(asked)} traits in use do not carry over: on a class that was left out "
        f"of the fit, they are read no better than by always giving the commonest answer. "
        f"They are {listed(weak)}."
    )
    return [Mark(text, "note")]

"""Fitting a classifier to keep."""

import logging
from contextlib import suppress
from functools import partial

from myopia.classifier.file import CLASSIFIER_VERSION, ClassifierFile, saved_form
from myopia.classifier.fit_account import carry_over_mark
from myopia.classifier.leakage import fitted_images
from myopia.classifier.saved_model import SavedModel
from myopia.config.schema import ImageConfig
from myopia.errors import MyopiaError
from myopia.methods.grown.following import GrownTree
from myopia.methods.novelty import usual_answers
from myopia.models.interface import Unanswered
from myopia.records import FitSummary
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.schedule import aside

PROMPTS_KEPT = ("tree_node", "tree_node_lettered", "clip_class", "clip_superclass_fallback")

log = logging.getLogger(__name__)


async def fit_classifier(experiment: Experiment, client: ModelClient) -> tuple[ClassifierFile, FitSummary]:
    """One fit, on all of the images that the experiment fits on."""
    run, dataset = experiment.runs[0], experiment.inputs.dataset
    table = None
    async with client.session(experiment.inputs.name) as (model, runner):
        with suppress(Unanswered):  # leaving the session says why
            table = await runner.answer_table(experiment, run)
    if table is None or not table.rows:
        raise MyopiaError("The model refused every image, so there is nothing to fit on.")
    if table.unanswered == 1:
        raise MyopiaError(
            "No reply held one of its question's answers, so there is nothing to fit on. "
            "Read the replies in the journal, and reword the questions."
        )
    fit = (await aside(partial(table.fits, {})))[None]
    if isinstance(fit.classifier, GrownTree) and fit.summary.tree is None and not experiment.about.control:
        raise MyopiaError(
            "The answers are the same for every class, so no tree can be grown. Try other questions."
        )
    form = saved_form(fit.classifier, dataset.classes)
    key = form.get("key") or form.get("all_traits")
    marks = [*table.marks, *carry_over_mark(fit.summary.controls, key.questions if key else ())]
    for mark in marks:
        if mark not in table.reply_marks:  # which were said as the replies came
            log.warning("Warning: %s", mark)
    changed, queries = run.task.prompts.changed(), table.method.queries(table.task)
    fitted = ClassifierFile(
        version=CLASSIFIER_VERSION,
        method=experiment.about.variant_of or experiment.about.name,
        model=SavedModel.of(client.settings, model.connection.facts, table.served),
        fitted_on=f"{fit.summary.images} images of {dataset.title}",
        marks=[*experiment.marks, *marks],
        basis=fit.summary.basis,
        classes=dict(dataset.classes),
        image=ImageConfig(**experiment.image.changed()),
        prompts={name: changed[name] for name in PROMPTS_KEPT if name in changed},
        captions=changed.get("captions", {}) if client.settings.embeds else {},
        matcher=experiment.settings.matcher,
        usual=usual_answers(queries, [row[: len(queries)] for row in table.rows.values()]),
        fitted_images=fitted_images(experiment, table.rows),
        controls=fit.summary.controls,
        **form,
    )
    return fitted.model_copy(update={"calibrated_for": fitted.fingerprint}), fit.summary

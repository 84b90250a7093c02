"""Fitting a classifier to keep."""

import logging
from contextlib import suppress
from functools import partial

from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError
from myopia.marks import kind_of_mark
from myopia.methods.grown import GrownTree
from myopia.methods.saving import saved_form
from myopia.models.interface import Unanswered
from myopia.study.config.schema import ImageConfig, StudyConfig
from myopia.study.running.asking import Asker
from myopia.study.running.classifier_file import CLASSIFIER_VERSION, ClassifierFile, SavedModel
from myopia.study.running.experiment import Experiment
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.schedule import aside

log = logging.getLogger(__name__)


def experiment_to_keep(inputs: DatasetInputs, study: StudyConfig, condition: str) -> Experiment:
    if not CONDITIONS[condition].fitted:
        choices = [name for name, each in CONDITIONS.items() if each.fitted and not each.control]
        raise MyopiaError(f"{condition} fits nothing. Choose from: {', '.join(choices)}.")
    if inputs.entry.fit_split:  # nothing is scored here, so `limit` can only mean the images to fit on
        study = study.model_copy(update={"fit_images": study.fit_images or study.limit})
    return Experiment(inputs, study, condition, keeps_the_fit=True)


async def fit_classifier(experiment: Experiment, asker: Asker) -> ClassifierFile:
    """One fit, on all of the images that the experiment fits on."""
    run, dataset = experiment.runs[0], experiment.inputs.dataset
    for mark in experiment.marks:
        log.warning("Warning: %s", mark)
    table = None
    async with asker.session(experiment.inputs.name) as (_, runner):
        with suppress(Unanswered):  # leaving the session says why
            table = await runner.answer_table(experiment, run)
    if table is None:
        raise MyopiaError("The model refused every image, so there is nothing to fit on.")
    if table.unanswered == 1:
        raise MyopiaError(
            "No reply held one of its question's answers, so there is nothing to fit on. "
            "Read the replies in the journal, and reword the questions."
        )
    fit = (await aside(partial(table.fits, {}, [])))[None]
    if isinstance(fit.classifier, GrownTree) and fit.summary.tree is None and not experiment.about.control:
        raise MyopiaError(
            "The answers are the same for every class, so no tree can be grown. Try other questions."
        )
    notes = [mark for mark in table.marks if kind_of_mark(mark) == "note"]
    changed = run.task.prompts.changed()
    return ClassifierFile(
        version=CLASSIFIER_VERSION,
        method=experiment.about.name,
        model=SavedModel.of(asker.settings, asker.own_model is not None),
        fitted_on=f"{fit.summary.images} images of {dataset.title}",
        marks=[str(mark) for mark in (*experiment.marks, *notes)],
        basis=fit.summary.basis,
        classes=dict(dataset.classes),
        image=ImageConfig(**experiment.picture(experiment.training[0]).settings.changed()),
        prompts={name: changed[name] for name in ("tree_node", "tree_node_lettered") if name in changed},
        matcher=run.task.matcher,
        **saved_form(fit.classifier, dataset.classes),
    )

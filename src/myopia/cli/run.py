"""`myopia run` and `myopia score`: one experiment without the workflow."""

import asyncio
import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.experiment_flags import (
    ExperimentFlags,
    condition_named,
    methods_explained,
    with_experiment_flags,
)
from myopia.cli.model_flags import ModelFlags, with_model_flags
from myopia.config.alike_studies import studies_with
from myopia.config.loading import check_model_can_run, load_model
from myopia.errors import MyopiaError
from myopia.methods.conditions import CONDITIONS

HELP_ON_METHODS = methods_explained(CONDITIONS)

log = logging.getLogger(__name__)


@with_dataset_flags
@with_model_flags
@with_experiment_flags
def run(
    reading: DatasetFlags,
    asking: ModelFlags,
    flags: ExperimentFlags,
    dataset: options.Dataset,
    method: Annotated[str, Option(help="One of the methods below.")],
    model: options.Model,
    out: Annotated[Path, Option(help="A JSON Lines file, with a line for each finished image.")],
    temperature: Annotated[float, Option(help="For the methods that sample.")] = 0.7,
    repeats: Annotated[int, Option(help="Independent passes over the images.")] = 1,
    descriptions: Annotated[str | None, Option(help="A file of class descriptions.")] = None,
    fit_images: Annotated[int | None, Option(help="Fit on this many images outside --limit.")] = None,
) -> None:
    """Classify a dataset with one method and one model. Running it again resumes."""
    condition = condition_named(method)
    if out.is_dir():
        raise MyopiaError(f"--out {out} is a folder. Name a file, such as run.jsonl.")
    if CONDITIONS[condition].kind == "embedding":
        asking = replace(asking, backend="clip")
    known = options.config_from(flags.configfile)
    model_settings = load_model(asking.entry(known, model))
    check_model_can_run(model_settings, condition)

    from myopia.runner.client import ModelClient
    from myopia.runner.experiment import Experiment
    from myopia.runner.run_file import run_to_file

    inputs = flags.inputs(reading, dataset, condition, descriptions=descriptions)
    settings = flags.settings(inputs.entry, temperatures=temperature, repeats=repeats, fit_images=fit_images)
    for study, other in studies_with(known, inputs.name, model).items():
        if other.image != settings.image:
            log.warning("Warning: the study %s has other image settings, so its replies are not used.", study)
        elif other.sample != settings.sample:
            log.warning("Warning: the study %s has another `sample`, so its replies are not used.", study)
    experiment = Experiment(inputs, settings, condition)
    if experiment.dead:
        typer.echo(f"Left out, as their URLs are gone: {', '.join(sorted(experiment.dead))}", err=True)
    client = ModelClient(model_settings, asking.journal_of(known, model, out))
    asyncio.run(run_to_file(experiment, client, out, inputs.dataset.examples))


def score(
    files: Annotated[list[Path], typer.Argument(help="From `myopia run`, `evaluate` or `export`.")],
) -> None:
    """Accuracy, with its 95% interval and the share of images left unresolved."""
    from myopia.tables.score_files import score_files

    typer.echo(score_files(files))

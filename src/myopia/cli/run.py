"""`myopia run` and `myopia score`: one experiment without the workflow."""

import asyncio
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
from myopia.cli.model_flags import COMMAND_LINE, ModelFlags, with_model_flags
from myopia.cli.options import given
from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError

HELP_ON_METHODS = methods_explained(CONDITIONS)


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
    name, entry = reading.entry(known, dataset)
    study = {
        "conditions": condition,
        "temperatures": temperature,
        "repeats": repeats,
        "fit_images": fit_images,
    }
    config = flags.config(
        (name, entry | given(descriptions=descriptions)), asking.entry(known, model), **study
    )

    from myopia.study.running.experiment import Experiment
    from myopia.study.running.inputs import DatasetInputs
    from myopia.study.running.run_file import run_to_file

    experiment = Experiment(DatasetInputs(config, name, check=True), config.studies[COMMAND_LINE], condition)
    if experiment.dead:
        typer.echo(f"Left out, as their URLs are gone: {', '.join(sorted(experiment.dead))}", err=True)
    asyncio.run(
        run_to_file(experiment, config.models[COMMAND_LINE], asking.journal_of(known, model, out), out)
    )


def score(files: Annotated[list[Path], typer.Argument(help="Files written by `myopia run`.")]) -> None:
    """Accuracy, with its 95% interval and the share of images left unresolved."""
    from myopia.study.results.score_files import score_files

    typer.echo(score_files(files))

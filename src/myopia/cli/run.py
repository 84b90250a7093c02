"""`myopia run` and `myopia score`: one experiment without the workflow."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from myopia.cli import flags
from myopia.cli.given import Given, methods_explained
from myopia.config.loading import check_can_run, load_run_settings
from myopia.errors import log
from myopia.io.outputs import check_is_no_folder
from myopia.methods.conditions import CONDITIONS
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.forecast import check_prompts_are_sent
from myopia.runner.run_file import lines_without_a_journal, run_to_file

FLAGS = [*flags.READING, *flags.ASKING, *flags.EXPERIMENT]
SHARED_KEYS = {"image", "sample", "matcher", "priors"}  # that are taken from a study

app = typer.Typer()


@flags.command(app, *FLAGS, "repeats", "descriptions", "fit_images", epilog=methods_explained(CONDITIONS))
def run(
    given: Given,
    dataset: flags.Dataset,
    method: Annotated[str, Option(help="One of the methods below, or of the config's own.")],
    model: flags.Model,
    out: Annotated[Path, Option(help="A JSON Lines file, with a line for each finished image.")],
    temperature: Annotated[float, Option(help="For the methods that sample.")] = 0.7,
) -> None:
    """Classify a dataset with one method and one model. Running it again resumes."""
    check_is_no_folder(out)
    experiment, client = prepare(given, dataset, method, model, {"temperatures": temperature}, out)
    experiment.finished = kept = asyncio.run(lines_without_a_journal(experiment, client, out))
    given.announce(client, experiment)
    asyncio.run(run_to_file(experiment, client, out, kept.values()))


def prepare(
    given: Given, dataset: str, method: str, model: str, more: Mapping[str, Any], out: Path | None
) -> tuple[Experiment, ModelClient]:
    """For `run`, or with no run file for `fit`, which asks as the config's studies do."""
    about = CONDITIONS[given.condition(method)]
    inputs, follows_studies = given.inputs(dataset, check=True), out is None or "study" in given.flags
    if about.is_own_function and not inputs.has_tree:
        about = replace(about, uses_tree=False)
    defaults = {"backend": "clip"} if about.needs_embeddings and "base_url" not in given.flags else {}
    client = given.client(model, defaults, dataset=inputs.name if follows_studies else "", out=out)
    check_can_run(client.settings, about, {**given.settings, **more})
    inputs.do_without_an_unreachable_archive(about.name)
    shared = given.settings_as_in_studies(inputs.name, model, SHARED_KEYS if follows_studies else set())
    settings = load_run_settings({**shared, **more}, inputs.entry)
    experiment = Experiment(inputs, settings, about, keeps_the_fit=out is None)
    asyncio.run(check_prompts_are_sent(client, experiment, given.flags.get("prompts")))
    if experiment.dead:
        log.warning("Left out, as their URLs are gone: %s", ", ".join(sorted(experiment.dead)))
    for mark in experiment.marks:
        log.warning("%s", mark)
    return experiment, client


@app.command()
def score(files: Annotated[list[Path], typer.Argument(help="From `run`, `evaluate` or `export`.")]) -> None:
    """Give the accuracy in some files, with its 95% interval."""
    from myopia.tables.score_files import score_files

    typer.echo(score_files(files))

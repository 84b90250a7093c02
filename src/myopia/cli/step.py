"""The commands that the workflow's rules call. They are not part of the public interface."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from myopia.errors import MyopiaError
from myopia.files import write_text
from myopia.study.config.schema import Config
from myopia.study.planning.jobs import Job, dataset_shards
from myopia.study.planning.paths import Layout

app = typer.Typer()
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    config: Config
    root: Path


@app.callback()
def read_settings(
    context: typer.Context, settings: Annotated[Path, typer.Option()], root: Annotated[Path, typer.Option()]
) -> None:
    context.obj = Settings(Config.model_validate_json(settings.read_bytes()), root)


def _study(context: typer.Context, study: str) -> tuple[Config, str, Layout]:
    return context.obj.config, study, Layout(study, context.obj.root)


@app.command()
def fetch(context: typer.Context, study: str, dataset: str) -> None:
    from myopia.study.running.fetch import fetch_dataset

    config, _, layout = _study(context, study)
    fetch_dataset(config, layout, dataset)


@app.command()
def weights(context: typer.Context, model: str, out: Path) -> None:
    from myopia.models.local.torch_support import download_weights

    model_id = context.obj.config.models[model].id
    try:
        if not Path(model_id).is_dir():
            download_weights(model_id)
    except MyopiaError as error:
        log.warning("%s Its jobs will run only if it is cached, or their replies are in the journal.", error)
    write_text(out, f"{model_id}\n")


@app.command()
def draft(context: typer.Context, dataset: str) -> None:
    from myopia.study.running.tree_work import draft_for_workflow

    asyncio.run(draft_for_workflow(context.obj.config, dataset, context.obj.root))


@app.command()
def infer(context: typer.Context, study: str, dataset: str, model: str, condition: str, shard: str) -> None:
    from myopia.study.running.infer import infer_shard

    config, _, layout = _study(context, study)
    asyncio.run(infer_shard(config, layout, Job(dataset, model, condition), shard))


@app.command()
def merge(context: typer.Context, study: str, dataset: str) -> None:
    from myopia.study.results.merge import merge_dataset

    config, _, layout = _study(context, study)
    merge_dataset(config, study, dataset, layout, dataset_shards(config, layout, dataset))


@app.command()
def tables(context: typer.Context, study: str) -> None:
    from myopia.study.results.build import build_tables

    build_tables(*_study(context, study))


@app.command()
def figures(context: typer.Context, study: str) -> None:
    from myopia.study.results.build import build_figures

    build_figures(*_study(context, study))


@app.command()
def report(context: typer.Context, study: str) -> None:
    from myopia.study.results.report import build_report

    build_report(*_study(context, study))


@app.command()
def compare(context: typer.Context, study: str) -> None:
    from myopia.study.results.verify import write_verification

    config, _, layout = _study(context, study)
    write_verification(config, layout)


@app.command()
def verify(context: typer.Context, study: str) -> None:
    from myopia.study.results.verify import verification_summary

    summary, nothing_differs = verification_summary(_study(context, study)[2])
    typer.echo(summary)
    raise typer.Exit(0 if nothing_differs else 1)

"""`myopia traits`: trait tables."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.model_flags import ModelFlags, with_model_flags
from myopia.errors import MyopiaError

app = typer.Typer(help="Draft trait tables.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
@with_dataset_flags
@with_model_flags
def draft(
    reading: DatasetFlags,
    asking: ModelFlags,
    dataset: options.Dataset,
    model: options.Model,
    out: Annotated[Path, Option(help="The trait table: a new .csv file.")],
    count: Annotated[int, Option(min=1, max=200, help="Questions to start with.")] = 12,
    attempts: options.Attempts = 4,
    sample: options.Sample = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Have a model write a trait table from the class names, for you to correct in a spreadsheet."""
    from myopia.drafting.trait_work import write_drafted_traits
    from myopia.runner.client import ModelClient
    from myopia.trees.trait_files import check_tells_apart

    if out.suffix.lower() != ".csv":
        raise MyopiaError(f"--out {out}: a trait table is written as .csv.")
    if out.exists():
        raise MyopiaError(f"--out {out} exists, and may hold your corrections. Name another file.")
    inputs = reading.inputs(configfile, dataset, release=release)
    client = ModelClient(*asking.resolve(options.config_from(configfile), model))
    table = asyncio.run(write_drafted_traits(inputs, client, out, count, attempts, sample))
    check_tells_apart(table, inputs.dataset.classes, out)
    typer.echo(f"Wrote {out}. It is model-written: a key is only as true as its table, so check each cell.")

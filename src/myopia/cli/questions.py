"""`myopia questions`: pools of questions."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.model_flags import ModelFlags, with_model_flags
from myopia.errors import MyopiaError

app = typer.Typer(help="Draft pools of questions.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
@with_dataset_flags
@with_model_flags
def draft(
    reading: DatasetFlags,
    asking: ModelFlags,
    dataset: options.Dataset,
    model: options.Model,
    out: Annotated[Path, Option(help="The pool: a .yaml or .json file.")],
    count: Annotated[int, Option(min=1, max=200, help="New questions to write.")] = 20,
    questions: Annotated[Path | None, Option(help="A pool to add to. The new file holds both.")] = None,
    confusions: Annotated[
        Path | None,
        Option(help="A run file or a predictions table. Write for the classes that it confuses most."),
    ] = None,
    attempts: options.Attempts = 4,
    sample: options.Sample = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Have a model write a pool of questions from the class names, or from the current confusions."""
    from myopia.drafting.pools import draft_pool
    from myopia.drafting.tree_work import write_drafted_pool
    from myopia.drafting.trees import Drafter
    from myopia.runner.client import ModelClient
    from myopia.trees.pool import LISTED, Pool, read_pool
    from myopia.workflow.confusions import most_confused

    if out.suffix.lower() not in (".yaml", ".yml", ".json"):
        raise MyopiaError(f"--out {out}: a pool is written as .yaml or .json.")
    inputs = reading.inputs(configfile, dataset, release=release)
    classes = inputs.dataset.classes
    if out.is_file() and out.stat().st_size:
        try:
            read_pool(out, {})
        except MyopiaError:
            raise MyopiaError(f"--out {out} exists, and is no pool. Name another file.") from None
    pool = read_pool(questions, classes) if questions else Pool(prompt=LISTED)
    pairs = most_confused(confusions, inputs.dataset, max(1, count // 2)) if confusions else []
    client = ModelClient(*asking.resolve(options.config_from(configfile), model))

    async def write() -> Pool:
        async with client.session(inputs.name) as (asked, _):
            drafter = Drafter(asked, classes, inputs.prompts("tree")[0], attempts=attempts, sample=sample)
            return Pool(
                (*pool.questions, *await draft_pool(drafter, count, pool.questions, pairs)), pool.prompt
            )

    larger = asyncio.run(write())
    write_drafted_pool(larger, client, out)
    typer.echo(f"Wrote {out}, with {len(larger.questions) - len(pool.questions)} new questions.")
    if confusions:
        typer.echo(f"They were written for the mistakes in {confusions}, so score them on other images.")

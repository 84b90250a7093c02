"""`myopia questions`: pools of questions."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.drafting.drafter import draft_pool
from myopia.drafting.files import drafter_for
from myopia.trees.pool import LISTED, Pool, read_pool, write_drafted_pool

app = typer.Typer(name="questions", help="Draft pools of questions.", no_args_is_help=True)


@flags.command(app, *flags.READING, *flags.ASKING)
def draft(
    given: Given,
    dataset: flags.Dataset,
    model: flags.Model,
    out: Annotated[Path, Option(help="The pool: a .yaml or .json file.")],
    count: Annotated[int, Option(min=1, max=200, help="New questions to write.")] = 20,
    questions: Annotated[Path | None, Option(help="A pool to add to. The new file holds both.")] = None,
    confusions: Annotated[
        Path | None,
        Option(help="A run file or a predictions table. Write for the classes that it confuses most."),
    ] = None,
    attempts: flags.Attempts = 4,
) -> None:
    """Have a model write a pool of questions from the class names, or from the current confusions."""
    flags.check_suffix("--out", out, *flags.DOCUMENT)
    inputs, client = given.inputs(dataset), given.client(model)
    pool = read_pool(questions, inputs.dataset.classes) if questions else Pool(prompt=LISTED)
    pairs = []
    if confusions:
        from myopia.workflow.confusions import most_confused

        pairs = most_confused(confusions, inputs.dataset, max(1, count // 2))
    drafter = drafter_for(inputs, attempts=attempts, sample=given.flags.get("sample"))
    new = given.ask(
        client, inputs.name, lambda asked, _: draft_pool(drafter(asked), count, pool.questions, pairs)
    )
    write_drafted_pool(Pool((*pool.questions, *new), pool.prompt), client.settings.id, out)
    typer.echo(f"Wrote {out}, with {len(new)} new questions.")
    if confusions:
        typer.echo(f"They were written for the mistakes in {confusions}, so score them on other images.")

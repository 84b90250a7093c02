"""`myopia traits`: trait tables."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.errors import MyopiaError

app = typer.Typer(help="Draft trait tables.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
@flags.with_flags(*flags.READING, *flags.ASKING)
def draft(
    given: Given,
    dataset: flags.Dataset,
    model: flags.Model,
    out: Annotated[Path, Option(help="The trait table: a .csv file.")],
    count: Annotated[int, Option(min=1, max=200, help="Questions to start with.")] = 12,
    attempts: flags.Attempts = 4,
) -> None:
    """Have a model write a trait table from the class names, for you to correct in a spreadsheet."""
    from myopia.drafting.files import drafter_for, write_drafted_traits
    from myopia.drafting.traits import draft_traits
    from myopia.trees.trait_files import check_tells_apart

    if out.suffix.lower() != ".csv":
        raise MyopiaError(f"--out {out}: a trait table is written as .csv.")
    inputs = given.inputs(dataset)
    drafter = drafter_for(inputs, attempts=attempts, sample=given.flags.get("sample"))
    drafted = given.ask(
        given.client(model), inputs.name, lambda asked, _: draft_traits(drafter(asked), count)
    )
    write_drafted_traits(drafted, inputs.dataset.classes, out)
    check_tells_apart(drafted.table, inputs.dataset.classes, out)
    typer.echo(f"Wrote {out}. It is model-written: a key is only as true as its table, so check each cell.")

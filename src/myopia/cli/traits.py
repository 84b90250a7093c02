"""`myopia traits`: trait tables."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.drafting.drafter import draft_traits
from myopia.drafting.files import drafter_for, write_drafted_traits
from myopia.errors import MAX_PROBLEMS_SHOWN, listed
from myopia.io.escaping import one_line
from myopia.io.outputs import output
from myopia.methods.keys.key import short_key
from myopia.trees.trait_files import read_whole_table
from myopia.trees.traits import TraitTable
from myopia.trees.tree_files import write_tree

app = typer.Typer(
    name="traits", help="Check and draft trait tables, and make keys of them.", no_args_is_help=True
)
Table = Annotated[Path, Argument(metavar="TABLE", help="A trait table: a sheet, or a NEXUS file.")]
Encoding = Annotated[str | None, Option(help="Of a table that is not in UTF-8, such as gbk.")]


def _say_which_are_alike(table: TraitTable, classes: Mapping[int, str]) -> None:
    pairs = table.not_told_apart(classes)
    for first, second in islice(pairs, MAX_PROBLEMS_SHOWN):
        typer.echo(one_line(f'Warning: no trait tells "{classes[first]}" from "{classes[second]}".'))
    if more := sum(1 for _ in pairs):
        typer.echo(f"Warning: the same holds for {more:,} more pairs.")


@app.command()
def check(table: Table, encoding: Encoding = None) -> None:
    """Show how each trait is read, and the classes that nothing tells apart. A cell in doubt is an error."""
    found = read_whole_table(table, {}, encoding)
    traits = {trait.text: trait for trait in found.traits}
    for header, form in found.forms.items():
        typer.echo(f"{one_line(header)}\n    {form}")
        if trait := traits.get(header):
            typer.echo(f"    answers: {one_line(' | '.join(trait.question.answers))}")
            if open_cells := len(found.classes) - len(trait.cells):
                typer.echo(f"    any answer fits {open_cells} of the classes")
    typer.echo(f"\nClasses: {one_line(listed(list(found.classes.values())))}")
    _say_which_are_alike(found.table, found.classes)
    typer.echo(f"No errors. Classes: {len(found.classes)}, traits: {len(found.table.traits)}.")


@app.command()
def key(
    table: Table,
    out: Annotated[Path, Option(help="The key: a .yaml or .json file.")],
    encoding: Encoding = None,
) -> None:
    """Write a short key that is true of the table. It needs no model and no photo."""
    from myopia.trees.drawing import couplets

    found = read_whole_table(table, {}, encoding)
    tree = short_key(found.table, found.classes)
    with output(out) as draft:
        write_tree(tree, draft)
    _say_which_are_alike(found.table, found.classes)
    typer.echo(f"Wrote {out}. Classes: {len(found.classes)}, couplets: {len(couplets(tree))}.")


@flags.command(app, *flags.READING, *flags.ASKING)
def draft(
    given: Given,
    dataset: flags.Dataset,
    model: flags.Model,
    out: Annotated[Path, Option(help="The trait table: a .csv file.")],
    count: Annotated[int, Option(min=1, max=200, help="Questions to start with.")] = 12,
    attempts: flags.Attempts = 4,
) -> None:
    """Have a model write a trait table from the class names, for you to correct in a spreadsheet."""
    flags.check_suffix("--out", out, ".csv")
    inputs = given.inputs(dataset)
    drafter = drafter_for(inputs, attempts=attempts, sample=given.flags.get("sample"))
    client = given.client(model)
    drafted = given.ask(client, inputs.name, lambda asked, _: draft_traits(drafter(asked), count))
    write_drafted_traits(drafted, inputs.dataset.classes, out)
    _say_which_are_alike(drafted.table, inputs.dataset.classes)
    typer.echo(f"Wrote {out}. It is model-written: a key is only as true as its table, so check each cell.")

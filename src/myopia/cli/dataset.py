"""`myopia dataset`: see what is read of a dataset, before anything is bought."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.data.dataset import what_was_read
from myopia.data.own_datasets import load_own_dataset
from myopia.errors import MyopiaError
from myopia.io.escaping import one_line
from myopia.io.outputs import write_output
from myopia.io.paths import DOWNLOADS

app = typer.Typer(name="dataset", help="Check a dataset.", no_args_is_help=True)


@flags.command(app, *flags.READING, "descriptions", "coco")
def check(
    given: Given,
    source: Annotated[str | None, Argument(metavar="DATASET", help=flags.DATASET_HELP)] = None,
    dataset: Annotated[str | None, Option(help="The same as DATASET.", show_default=False)] = None,
    out: Annotated[Path | None, Option(help="The contact sheet. The default is NAME.contact.html.")] = None,
    show: Annotated[int, Option(min=1, help="Images of each class on the contact sheet.")] = 6,
) -> None:
    """Decode every image, list the classes with their counts, and write a contact sheet."""
    if not (named := source or dataset) or (source and dataset):
        raise MyopiaError("Name one dataset, as in `myopia dataset check photos`.")
    if out:
        flags.check_suffix("--out", out, *flags.WEB_PAGE)
    inputs = given.inputs(named)

    from myopia.report.images import contact_sheet, examples_to_show, is_private

    if not inputs.is_papers:
        inputs.dataset = load_own_dataset(inputs.name, inputs.entry, DOWNLOADS, check=True)
    shown = examples_to_show(inputs.dataset, show)
    gone = inputs.dead_among(shown)
    found = replace(inputs.dataset, dead=gone)
    typer.echo(what_was_read(found, most_classes=len(found.classes)))
    for example in found.examples:
        if example.id in gone:
            typer.echo(f"  Gone: {one_line(' '.join(dict.fromkeys([example.id, str(example.url)])))}")
    out = out or Path(f"{inputs.name}.contact.html")
    private = inputs.entry.private or is_private(given.config, inputs.name, shown)
    write_output(out, contact_sheet(found, [each for each in shown if each.id not in gone], private=private))
    typer.echo(f"Wrote {out}")

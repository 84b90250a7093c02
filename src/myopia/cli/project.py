"""Commands that act on a config's studies: forecast them, follow them, and export from them."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.config.schema import Config
from myopia.io.paths import Layout
from myopia.workflow.planning.settings import choose_studies

app = typer.Typer()


def _chosen(given: Given) -> Config:
    return choose_studies(given.config)[0]


@flags.command(app, *flags.CONFIG)
def plan(given: Given) -> None:
    """Say what the studies have still to spend. It sends nothing."""
    from myopia.workflow.overview import plan_text

    typer.echo(asyncio.run(plan_text(_chosen(given))))


@flags.command(app, *flags.CONFIG)
def status(given: Given) -> None:
    """Show each run's progress and cost, also while jobs are running."""
    from myopia.workflow.overview import status_text

    typer.echo(asyncio.run(status_text(_chosen(given))))


@flags.command(app, *flags.CONFIG, options_metavar="[OPTIONS] [RUN_FILE]...")
def export(
    given: Given,
    out: Annotated[Path | None, Option(help="A folder. By default, export/ beside the results.")] = None,
) -> None:
    """Write the predictions of a study, or of files from `myopia run`, in the dataset card's schema."""
    from myopia.paper.export import export_predictions, export_run_files

    if given.flags.keys() == {"more"}:
        files = list(map(Path, given.flags["more"]))
        written = list(export_run_files(files, out or files[0].parent / "export"))
    else:
        config = _chosen(given)
        written = []
        for layout in map(Layout, config.study):
            folder = out / layout.study if out and len(config.study) > 1 else out or layout.folder / "export"
            written += export_predictions(config, layout.study, layout, folder)
    typer.echo("\n".join(f"Wrote {path}" for path in written))


@flags.command(app, *flags.CONFIG)
def pack(
    given: Given,
    out: Annotated[Path, Option(help="A .zip file.")],
    images: Annotated[bool, Option("--images", help="Include the images and other downloads.")] = False,
) -> None:
    """Write all that a co-author needs to rebuild the studies' tables, with no key and at no cost."""
    from myopia.workflow.pack import write_pack

    to_fetch = asyncio.run(write_pack(_chosen(given), out, images))
    typer.echo(f"Wrote {out}. Its README.txt says how to rebuild the tables.")
    if to_fetch:
        typer.echo("\n- ".join(["Whoever opens it needs what is not in it (see --images):", *to_fetch]))

"""Commands that act on a config: run its workflow, forecast it, follow it, and export from it."""

import argparse
import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from myopia.cli import options
from myopia.errors import MyopiaError
from myopia.files import read_text, workflow_root, write_text
from myopia.study.config.schema import Config
from myopia.study.config.snakemake_values import check_for_snakemake
from myopia.study.planning.choice import choose_studies
from myopia.study.planning.paths import Layout


def workflow(context: typer.Context) -> None:
    """Run Snakemake on the packaged workflow, in the current directory. Takes Snakemake's arguments."""
    # Snakemake would answer a file that is nested too deeply with a traceback of thousands of lines.
    for file in _config_files(context.args):
        check_for_snakemake(file)
    # A profile that is not here is looked for among the packaged ones.
    arguments = [
        str(workflow_root() / argument)
        if argument == "profiles/slurm" and not Path(argument).exists()
        else argument
        for argument in context.args
    ]
    snakefile = str(workflow_root() / "Snakefile")
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", snakefile, *arguments])


def _config_files(arguments: list[str]) -> list[Path]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", action="extend", type=Path, default=[])
    return [file for file in parser.parse_known_args(arguments)[0].configfile if file.is_file()]


def init(file: Annotated[Path, typer.Argument(help="Where to write it.")] = Path("myopia.yaml")) -> None:
    """Write a commented config to start from."""
    if file.exists():
        raise MyopiaError(f"{file} exists already. Name another file.")
    write_text(file, read_text(workflow_root() / "config/template.yaml"))
    typer.echo(f"Wrote {file}. Edit it, then run: myopia workflow tables --cores 8 --configfile {file}")


def _chosen(files: list[Path] | None, values: list[str] | None, more: list[str] | None) -> Config:
    return choose_studies(options.config_from(files, [*(values or []), *(more or [])]))[0]


def plan(
    configfile: options.ConfigFiles = None,
    config: options.ConfigValues = None,
    more: options.MoreConfigValues = None,
) -> None:
    """Requests, tokens, dollars and time still to spend. Sends nothing to any model."""
    from myopia.study.running.overview import plan_text

    typer.echo(asyncio.run(plan_text(_chosen(configfile, config, more))))


def status(
    configfile: options.ConfigFiles = None,
    config: options.ConfigValues = None,
    more: options.MoreConfigValues = None,
) -> None:
    """Each run's progress, spend and unresolved share, from the journals. Safe while jobs are running."""
    from myopia.study.running.overview import status_text

    typer.echo(asyncio.run(status_text(_chosen(configfile, config, more))))


def export(
    out: Annotated[Path | None, typer.Option(help="A folder. The default is results/<study>/export.")] = None,
    configfile: options.ConfigFiles = None,
    config: options.ConfigValues = None,
    more: options.MoreConfigValues = None,
) -> None:
    """Write a study's predictions in the dataset card's Parquet schema."""
    from myopia.study.results.export import export_predictions

    chosen = _chosen(configfile, config, more)
    for study in chosen.study:
        layout = Layout(study)
        folder = layout.folder / "export" if out is None else out if len(chosen.study) == 1 else out / study
        for path in export_predictions(chosen, study, layout, folder):
            typer.echo(f"Wrote {path}")

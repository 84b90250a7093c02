"""Commands that act on a config: run its workflow, forecast it, follow it, and export from it."""

import argparse
import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from myopia.cli import flags
from myopia.cli.given import config_from
from myopia.config.schema import Config
from myopia.config.snakemake_values import check_for_snakemake
from myopia.errors import MyopiaError
from myopia.io.cache import use_a_writable_cache_folder
from myopia.io.files import read_text, workflow_root, write_text
from myopia.io.paths import Layout
from myopia.workflow.planning.choice import choose_studies

WORKFLOW_HELP = """\
Usage: myopia workflow [TARGET] --cores N [--configfile FILE] [OPTIONS]

  Run MYOPIA's workflow in the current directory. Results go to results/<study>/.
  Replies go to data/replies/ and are never bought twice, so running again is safe.

Targets (before any option):
  tables       Every table and figure. This is the default.
  report       One HTML file for each study.
  predictions  Only the long tables of predictions and decisions.
  fetch        Only download and check the inputs.
  verify       Compare the paper's rebuilt tables with the published ones.

Options:
  --cores N                  Run up to N jobs at once.
  --configfile FILE          Your config, over the shipped one. `myopia init` writes one.
  --config KEY=VALUE ...     For example study=paper, or partial=true for tables of what is bought.
  -n, --dry-run              Show what would run, and why. `myopia plan` shows the cost.
  --forceall                 Rebuild everything, from the stored replies.
  --profile profiles/slurm   Run on a Slurm cluster.
  --snakemake-output         Show Snakemake's own output in place of the progress view.
  --snakemake-help           List all of Snakemake's options. Any of them can be given here.
  -h, --help                 Show this page.
"""


def workflow(context: typer.Context) -> None:
    """Run Snakemake on the studies, for the target tables, report, predictions, fetch or verify."""
    if {"-h", "--help"} & set(context.args):
        typer.echo(WORKFLOW_HELP, nl=False)
        return
    # Snakemake would answer a file that is nested too deeply with a traceback of thousands of lines.
    for file in _config_files(context.args):
        check_for_snakemake(file)
    replaced = {"--snakemake-help": "--help"}
    if not Path("profiles/slurm").exists():
        replaced["profiles/slurm"] = str(workflow_root() / "profiles/slurm")
    arguments = [replaced.get(each, each) for each in context.args if each != "--snakemake-output"]
    is_watched = not {"--snakemake-output", "--snakemake-help"} & set(context.args)
    program = [sys.executable, "-m", "myopia.cli.watch" if is_watched else "snakemake"]
    use_a_writable_cache_folder()
    os.execv(sys.executable, [*program, "--snakefile", str(workflow_root() / "Snakefile"), *arguments])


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
    return choose_studies(config_from(files, [*(values or []), *(more or [])]))[0]


def plan(
    configfile: flags.ConfigFiles = None,
    config: flags.ConfigValues = None,
    more: flags.MoreConfigValues = None,
) -> None:
    """Say what the studies have still to spend. It sends nothing."""
    from myopia.workflow.overview import plan_text

    typer.echo(asyncio.run(plan_text(_chosen(configfile, config, more))))


def status(
    configfile: flags.ConfigFiles = None,
    config: flags.ConfigValues = None,
    more: flags.MoreConfigValues = None,
) -> None:
    """Show each run's progress and cost, also while jobs are running."""
    from myopia.workflow.overview import status_text

    typer.echo(asyncio.run(status_text(_chosen(configfile, config, more))))


def export(
    out: Annotated[
        Path | None, typer.Option(help="A folder. By default, export/ beside the results.")
    ] = None,
    configfile: flags.ConfigFiles = None,
    config: flags.ConfigValues = None,
    more: Annotated[
        list[str] | None, typer.Argument(metavar="[RUN_FILE]...", help="Export these in place of a study.")
    ] = None,
) -> None:
    """Write the predictions of a study, or of files from `myopia run`, in the dataset card's schema."""
    from myopia.paper.export import export_predictions, export_run_files

    if more and not (config or configfile):
        for path in export_run_files([Path(name) for name in more], out or Path(more[0]).parent / "export"):
            typer.echo(f"Wrote {path}")
        return
    chosen = _chosen(configfile, config, more)
    for study in chosen.study:
        layout = Layout(study)
        folder = layout.folder / "export" if out is None else out if len(chosen.study) == 1 else out / study
        for path in export_predictions(chosen, study, layout, folder):
            typer.echo(f"Wrote {path}")


def pack(
    out: Annotated[Path, typer.Option(help="A .zip file.")],
    images: Annotated[bool, typer.Option("--images", help="Include the images and other downloads.")] = False,
    configfile: flags.ConfigFiles = None,
    config: flags.ConfigValues = None,
    more: flags.MoreConfigValues = None,
) -> None:
    """Write all that a co-author needs to rebuild the studies' tables, with no key and at no cost."""
    from myopia.pack.archive import write_pack

    to_fetch = asyncio.run(write_pack(_chosen(configfile, config, more), out, images))
    typer.echo(f"Wrote {out}. Its README.txt says how to rebuild the tables.")
    if to_fetch:
        typer.echo("\n- ".join(["Whoever opens it needs what is not in it (see --images):", *to_fetch]))

"""`myopia workflow`, and `myopia init`, which writes a config for it."""

import argparse
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from myopia.config.config_files import check_for_snakemake
from myopia.errors import MyopiaError
from myopia.io.cache import use_a_writable_cache_folder
from myopia.io.files import read_text, workflow_root, write_text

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

app = typer.Typer()


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False
)
def workflow(context: typer.Context) -> None:
    """Run Snakemake on the studies, for the target tables, report, predictions, fetch or verify."""
    if {"-h", "--help"} & set(context.args):
        typer.echo(WORKFLOW_HELP, nl=False)
        return
    # Snakemake would answer a file that is nested too deeply with a traceback of thousands of lines.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", action="extend", type=Path, default=[])
    for file in filter(Path.is_file, parser.parse_known_args(context.args)[0].configfile):
        check_for_snakemake(file)
    replaced = {"--snakemake-help": "--help"}
    if not Path("profiles/slurm").exists():
        replaced["profiles/slurm"] = str(workflow_root() / "profiles/slurm")
    arguments = [replaced.get(each, each) for each in context.args if each != "--snakemake-output"]
    is_watched = not {"--snakemake-output", "--snakemake-help"} & set(context.args)
    program = [sys.executable, "-m", "myopia.cli.watch" if is_watched else "snakemake"]
    use_a_writable_cache_folder()
    os.execv(sys.executable, [*program, "--snakefile", str(workflow_root() / "Snakefile"), *arguments])


@app.command()
def init(file: Annotated[Path, typer.Argument(help="Where to write it.")] = Path("myopia.yaml")) -> None:
    """Write a commented config to start from."""
    if file.exists():
        raise MyopiaError(f"{file} exists already. Name another file.")
    write_text(file, read_text(workflow_root() / "config/template.yaml"))
    typer.echo(f"Wrote {file}. Edit it, then run: myopia workflow tables --cores 8 --configfile {file}")

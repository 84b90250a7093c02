"""The `myopia` command."""

import gc
import logging
import os
import sys

import typer

from myopia.cli import project, run, step, tree
from myopia.errors import MyopiaError

app = typer.Typer(
    help="Do vision-language models classify better by walking a decision tree? (arXiv:2610.21573)",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which may hold a key
    rich_markup_mode=None,
)
app.command()(run.run)
app.command()(run.score)
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False
)(project.workflow)
for command in (project.plan, project.status, project.init, project.export):
    app.command()(command)
app.add_typer(tree.app, name="tree")
app.add_typer(step.app, name="step", hidden=True)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("myopia").setLevel(logging.INFO)
    logging.raiseExceptions = False  # a closed terminal or a full disk must not disturb a paid run
    # These jobs work on small matrices, where threads only compete with the other jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default the collector scans the requests in flight again and again, for 8% of the event loop's CPU.
    gc.set_threshold(20_000)
    try:
        app(prog_name="myopia")
    except MyopiaError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror or error}.")

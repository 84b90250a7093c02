"""The `myopia` command."""

import sys
from importlib import import_module

import typer

from myopia import __version__
from myopia.errors import run_as_command

# The commands in each module's `app`.
_COMMANDS = {
    "run": ["run", "score"],
    "classifier": ["fit", "predict", "evaluate"],
    "workflow": ["workflow", "init"],
    "project": ["plan", "status", "export", "pack"],
    **{group: [group] for group in ("dataset", "tree", "traits", "questions", "journal")},
}


def application(command: str = "") -> typer.Typer:
    """For a known `command` only its module is imported, which halves the time to start."""
    app = typer.Typer(
        help="Do vision-language models classify better by walking a decision tree? (arXiv:2610.21573)",
        epilog="`myopia --version` shows the version.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they print local variables, which may hold a key
        rich_markup_mode=None,
    )
    for module in [module for module, names in _COMMANDS.items() if command in names] or _COMMANDS:
        app.add_typer(import_module(f"myopia.cli.{module}").app)
    return app


def main() -> None:
    if (command := "".join(sys.argv[1:2])) == "--version":
        print(f"myopia {__version__}")
    else:
        run_as_command(lambda: application(command)(prog_name="myopia"))

"""The `myopia` command."""

import typer

from myopia.cli import dataset, journal, project, run, tree
from myopia.process import run_as_command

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
app.add_typer(dataset.app, name="dataset")
app.add_typer(tree.app, name="tree")
app.add_typer(journal.app, name="journal")


def main() -> None:
    run_as_command(lambda: app(prog_name="myopia"))

"""The `myopia` command."""

from typing import Annotated

import typer

from myopia import __version__
from myopia.cli import classifier, dataset, journal, project, questions, run, traits, tree
from myopia.io.process import run_as_command

app = typer.Typer(
    help="Do vision-language models classify better by walking a decision tree? (arXiv:2610.21573)",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which may hold a key
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"myopia {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


app.command(epilog=run.HELP_ON_METHODS)(run.run)
app.command()(run.score)
app.command(epilog=classifier.HELP_ON_METHODS)(classifier.fit)
app.command()(classifier.predict)
app.command()(classifier.evaluate)
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False
)(project.workflow)
for command in (project.plan, project.status, project.init, project.export, project.pack):
    app.command()(command)
app.add_typer(dataset.app, name="dataset")
app.add_typer(tree.app, name="tree")
app.add_typer(traits.app, name="traits")
app.add_typer(questions.app, name="questions")
app.add_typer(journal.app, name="journal")


def main() -> None:
    run_as_command(lambda: app(prog_name="myopia"))

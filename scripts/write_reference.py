"""Write docs/config.md and the JSON Schema, from the config's types and from the commands."""

import json
from collections.abc import Iterator
from typing import Any

import typer

from myopia.cli import flags
from myopia.cli.main import application
from myopia.config import schema
from myopia.io.files import workflow_root, write_text

OPENING = """\
<!-- scripts/write_reference.py writes this page. -->
# Config keys and flags

This page lists every key of a config file, and every command. A key that is shown with a flag can also be
given on the command line.

Your `--configfile` is laid over [the shipped config](../config/config.yaml): entries are added to it, and
lists replace its lists. Paths start in the working directory, and `bundle:` stands for the folder in which
MYOPIA is installed. A config may hold 200,000 values, nested 20 deep. Editors can check it with
[the JSON Schema](../workflow/schemas/config.schema.json).
"""
SECTIONS = {
    "Top level": schema.Config,
    "Models": schema.ModelConfig,
    "Datasets": schema.DatasetConfig,
    "Methods": schema.MethodConfig,
    "Studies": schema.StudyConfig,
    "A study's `image`": schema.ImageConfig,
    "A model's `price`": schema.Price,
}
SHARED_FLAGS = [*flags.READING, *flags.ASKING, *flags.EXPERIMENT, "repeats", "descriptions", "fit_images"]
MAX_DEFAULT_LENGTH = 30


def commands(group: Any, above: str = "") -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield above + name, command


def key_lines(section: type[schema.Section]) -> Iterator[str]:
    places = {name: flags.key_of(name) for name in SHARED_FLAGS if name not in flags.NO_KEY}
    flag_of = {key: name for name, (owner, key) in places.items() if issubclass(section, owner)}
    for key, field in section.model_fields.items():
        names = f"`{key}`, `--{flag_of[key].replace('_', '-')}`" if key in flag_of else f"`{key}`"
        default = str(field.default).replace("'", "")
        is_plain = isinstance(field.default, str | int | float | list) and len(default) < MAX_DEFAULT_LENGTH
        if field.description:
            yield f"- {names}: {field.description}" + f" Default: `{default}`." * bool(
                field.default and is_plain
            )


def command_lines() -> Iterator[str]:
    by_name = dict(commands(typer.main.get_command(application())))
    yield "`myopia COMMAND --help` lists all of a command's flags, and explains its own.\n"
    for name, command in by_name.items():
        options = [each.opts[0] for each in command.params if each.name not in (*SHARED_FLAGS, "configfile")]
        own = " ".join(option for option in options if option.startswith("--"))
        summary = " ".join(command.help.split("\n\n")[0].split())
        yield f"- `{f'myopia {name} {own}'.strip()}`: {summary}"
    yield "\nThe commands that ask a model also share these flags:\n"
    yield from (
        f"- `{each.opts[0]}`: {each.help}" for each in by_name["run"].params if each.name in flags.NO_KEY
    )


def page() -> str:
    lines = {title: key_lines(section) for title, section in SECTIONS.items()} | {"Commands": command_lines()}
    return OPENING + "".join("\n".join(["", f"## {title}", "", *each, ""]) for title, each in lines.items())


if __name__ == "__main__":
    write_text(workflow_root() / "docs/config.md", page())
    text = json.dumps(schema.Config.model_json_schema(), indent=1)
    write_text(workflow_root() / "workflow/schemas/config.schema.json", text + "\n")

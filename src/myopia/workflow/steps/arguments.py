"""What every step's command line has in common."""

import argparse
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from myopia.config.schema import Config
from myopia.io.paths import LongTables
from myopia.io.process import run_as_command
from myopia.workflow.planning.settings import config_from_pieces

Step = Callable[[Config, argparse.Namespace], object]


def run_step(
    step: Step, one: Iterable[str] = (), many: Iterable[str] = (), words: Iterable[str] = ()
) -> None:
    """Its options take one path, any number of paths, or any number of words."""
    parser = argparse.ArgumentParser(description=step.__doc__, fromfile_prefix_chars="@")
    parser.add_argument(
        "--config", nargs="*", default=[], type=json.loads, help="Parts of the config, as JSON."
    )
    for name in one:
        parser.add_argument(f"--{name}", type=Path, required=True)
    for name in many:
        parser.add_argument(f"--{name}", nargs="*", default=[], type=Path)
    for name in words:
        parser.add_argument(f"--{name}", nargs="*", default=[])
    arguments = parser.parse_args()
    run_as_command(lambda: step(config_from_pieces(arguments.config), arguments))


def long_tables(arguments: argparse.Namespace) -> LongTables:
    return LongTables(arguments.predictions, arguments.decisions, arguments.provenance)

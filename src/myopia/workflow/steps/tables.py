"""Build a study's tables."""

from argparse import Namespace

from myopia.config.schema import Config
from myopia.io.paths import LongTables
from myopia.workflow.steps.arguments import long_tables, run_step


def tables(config: Config, arguments: Namespace) -> None:
    from myopia.tables.build import build_tables

    [study] = config.studies
    build_tables(config, study, long_tables(arguments), arguments.out, arguments.headline)


if __name__ == "__main__":
    run_step(tables, one=["headline"], many=["out", *LongTables._fields])

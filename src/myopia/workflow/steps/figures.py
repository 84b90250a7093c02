"""Draw a study's figures."""

from argparse import Namespace

from myopia.config.schema import Config
from myopia.io.paths import LongTables
from myopia.workflow.steps.arguments import long_tables, run_step


def figures(config: Config, arguments: Namespace) -> None:
    from myopia.tables.build import build_figures

    [study] = config.studies
    build_figures(config, study, long_tables(arguments), arguments.out)


if __name__ == "__main__":
    run_step(figures, many=["out", *LongTables._fields])

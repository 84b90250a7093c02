"""Write a study's report."""

from argparse import Namespace

from myopia.config.schema import Config
from myopia.io.paths import LongTables
from myopia.workflow.steps.arguments import long_tables, run_step


def report(config: Config, arguments: Namespace) -> None:
    from myopia.report.study_report import build_report

    [study] = config.studies
    verification = next(iter(arguments.verification), None)
    build_report(config, study, long_tables(arguments), arguments.figures, verification, arguments.out)


if __name__ == "__main__":
    run_step(report, one=["out"], many=["figures", "verification", *LongTables._fields])

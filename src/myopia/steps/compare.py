"""Set each published number beside the recomputed one."""

from argparse import Namespace

from myopia.steps.arguments import run_step
from myopia.study.config.schema import Config


def compare(config: Config, arguments: Namespace) -> None:
    from myopia.study.results.verify import write_verification

    write_verification(arguments.tables, arguments.provenance, arguments.csv, arguments.markdown)


if __name__ == "__main__":
    run_step(compare, one=["csv", "markdown"], many=["tables", "provenance"])

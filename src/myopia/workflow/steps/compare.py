"""Set each published number beside the recomputed one."""

from argparse import Namespace

from myopia.config.schema import Config
from myopia.workflow.steps.arguments import run_step


def compare(config: Config, arguments: Namespace) -> None:
    from myopia.paper.verify import write_verification

    write_verification(arguments.tables, arguments.provenance, arguments.csv, arguments.markdown)


if __name__ == "__main__":
    run_step(compare, one=["csv", "markdown"], many=["tables", "provenance"])

"""Fail if any number differs from the paper's."""

import sys
from argparse import Namespace

from myopia.config.schema import Config
from myopia.workflow.steps.arguments import run_step


def verify(config: Config, arguments: Namespace) -> None:
    from myopia.paper.verify import verification_summary

    summary, nothing_differs = verification_summary(arguments.csv, arguments.markdown)
    print(summary)
    sys.exit(0 if nothing_differs else 1)


if __name__ == "__main__":
    run_step(verify, one=["csv", "markdown"])

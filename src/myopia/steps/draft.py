"""Have a model write a dataset's tree or pool."""

import asyncio
from argparse import Namespace

from myopia.steps.arguments import run_step
from myopia.steps.own_replies import noting_own_replies
from myopia.study.config.schema import Config


def draft(config: Config, arguments: Namespace) -> None:
    from myopia.study.running.tree_work import draft_for_workflow

    [dataset] = config.datasets
    with noting_own_replies(config):
        asyncio.run(draft_for_workflow(config, dataset, arguments.what[0], arguments.out))


if __name__ == "__main__":
    run_step(draft, one=["out"], words=["what"])

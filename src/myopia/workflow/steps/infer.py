"""Run one condition of one model on one dataset, or a shard of it."""

import asyncio
from argparse import Namespace

from myopia.config.schema import Config
from myopia.workflow.planning.jobs import StudyJob
from myopia.workflow.steps.arguments import run_step
from myopia.workflow.steps.own_replies import noting_own_replies


def infer(config: Config, arguments: Namespace) -> None:
    from myopia.runner.inputs import ReceivedInputs
    from myopia.workflow.infer import infer_shard

    [study], [model], [condition], [shard] = (
        config.studies.values(),
        config.models,
        arguments.condition,
        arguments.shard,
    )
    inputs = ReceivedInputs.read(arguments.receipt)
    with noting_own_replies(config):
        asyncio.run(
            infer_shard(config, study, inputs, StudyJob(inputs.name, model, condition), shard, arguments.out)
        )


if __name__ == "__main__":
    run_step(infer, one=["receipt", "out"], words=["condition", "shard"])

"""Run one condition of one model on one dataset, or a shard of it."""

import asyncio
from argparse import Namespace

from myopia.steps.arguments import run_step
from myopia.steps.own_replies import noting_own_replies
from myopia.study.config.schema import Config
from myopia.study.planning.jobs import Job


def infer(config: Config, arguments: Namespace) -> None:
    from myopia.study.running.infer import infer_shard
    from myopia.study.running.inputs import ReceivedInputs

    [study], [model], [condition], [shard] = (
        config.studies.values(),
        config.models,
        arguments.condition,
        arguments.shard,
    )
    inputs = ReceivedInputs.read(arguments.receipt)
    with noting_own_replies(config):
        asyncio.run(
            infer_shard(config, study, inputs, Job(inputs.name, model, condition), shard, arguments.out)
        )


if __name__ == "__main__":
    run_step(infer, one=["receipt", "out"], words=["condition", "shard"])

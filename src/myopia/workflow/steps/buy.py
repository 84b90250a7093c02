"""Get every reply that a study needs of one endpoint."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path

from myopia.config.schema import Config
from myopia.io.files import write_text
from myopia.workflow.steps.arguments import run_step
from myopia.workflow.steps.own_replies import noting_own_replies


def buy(config: Config, arguments: Namespace) -> None:
    from myopia.runner.inputs import ReceivedInputs
    from myopia.workflow.buying import buy_replies

    [study], [model] = config.studies.values(), config.models
    inputs = [ReceivedInputs.read(path) for path in arguments.receipts]
    # While a thread fits a method, the event loop waits this long for the GIL after each system call.
    sys.setswitchinterval(0.0005)
    with noting_own_replies(config):
        asyncio.run(buy_replies(config, study, model, inputs))
    write_text(arguments.out, f"The replies are in {Path(config.journal, model)}.\n")


if __name__ == "__main__":
    run_step(buy, one=["out"], many=["receipts"])

"""Download a local model."""

import logging
from argparse import Namespace
from pathlib import Path

from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import write_text
from myopia.workflow.steps.arguments import run_step


def weights(config: Config, arguments: Namespace) -> None:
    from myopia.models.local.loading import download_weights
    from myopia.models.local.options import LocalOptions

    [model] = config.models.values()
    try:
        if not Path(model.id).is_dir():
            download_weights(model.id, LocalOptions.of(model))
    except MyopiaError as error:
        logging.warning(
            "%s Its jobs will run only if it is cached, or their replies are in the journal.", error
        )
    write_text(arguments.out, f"{model.id}\n")


if __name__ == "__main__":
    run_step(weights, one=["out"])

"""Have a model write a dataset's tree, pool or trait table."""

import asyncio
import logging
import tempfile
from argparse import Namespace
from pathlib import Path

from myopia.config.schema import Config
from myopia.io.files import replacing
from myopia.workflow.planning.journal_state import is_as_drafted, note_as_drafted
from myopia.workflow.steps.arguments import run_step
from myopia.workflow.steps.own_replies import noting_own_replies

log = logging.getLogger("myopia.workflow.steps.draft")


def draft(config: Config, arguments: Namespace) -> None:
    """The file is there to be corrected, so one that differs from its last draft is never replaced."""
    from myopia.drafting.tree_work import draft_for_workflow

    [dataset], out = config.datasets, arguments.out
    with noting_own_replies(config), tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, out.name)
        asyncio.run(draft_for_workflow(config, dataset, arguments.what[0], fresh))
        content = fresh.read_bytes()
    if not is_as_drafted(out) and out.read_bytes() != content:
        log.warning("Warning: %s is not as the model drafted it, and is kept. Delete it to draft again.", out)
        return
    with replacing(out) as file:
        file.write_bytes(content)
    note_as_drafted(out)


if __name__ == "__main__":
    run_step(draft, one=["out"], words=["what"])

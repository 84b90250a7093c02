"""The command of each rule: `python -m myopia.workflow.steps STEP`. It is no part of the public interface.

Each step imports only what it needs, since most jobs take less time than importing everything would.
"""

import argparse
import gc
import json
import sys
import tempfile
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path

from myopia.config.naming import journal_folders
from myopia.config.schema import Config, PatchedTree
from myopia.errors import MyopiaError, log, run_as_command
from myopia.io.files import replacing, write_text
from myopia.io.paths import LongTables
from myopia.workflow.planning import states
from myopia.workflow.planning.lifecycle import leave_last_words
from myopia.workflow.planning.settings import config_from_pieces

_OUTPUTS = ("out", "headline", "laid_out", "csv", "markdown", *LongTables._fields)
_INPUTS = ("receipt", "shards", "tables", "figures", "verification", "other_trees", *states.FILE_KEYS)


def weights(config: Config, given: Namespace) -> None:
    from myopia.models.local.loading import download_weights

    [model] = config.models.values()
    try:
        if not Path(model.id).is_dir():
            download_weights(model)
    except MyopiaError as error:
        log.warning("%s Its jobs will run only if it is cached, or their replies are stored.", error)
    write_text(given.out[0], f"{model.id}\n")


def draft(config: Config, given: Namespace) -> None:
    from myopia.drafting.files import draft_to_file
    from myopia.io.outputs import output
    from myopia.runner.client import ModelClient
    from myopia.runner.inputs import DatasetInputs

    [(dataset, entry)], [out] = config.datasets.items(), given.out
    client = ModelClient.listed(config, getattr(entry, given.what).draft)
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, out.name)
        _ask(config, draft_to_file(DatasetInputs(config, dataset, check=True), given.what, client, fresh))
        # It was unedited when this job was planned, and may have been corrected since.
        with (replacing if states.is_as_drafted(out) else output)(out) as file:
            file.write_bytes(fresh.read_bytes())
    states.note_as_drafted(out)


def fetch(config: Config, given: Namespace) -> None:
    from myopia.workflow.fetch import fetch_dataset

    [study], [(name, entry)] = config.studies.values(), config.datasets.items()
    files = {key: str(paths[0]) for key in states.FILE_KEYS if (paths := getattr(given, key))}
    others = dict(entry.other_trees)
    present = [tree for tree in others if f"other_trees.{tree}" in states.named_files(entry)]
    for tree, path in zip(present, map(str, given.other_trees), strict=False):
        others[tree] = PatchedTree(patch=path) if isinstance(others[tree], PatchedTree) else path
    entry = entry.model_copy(update=files | {"other_trees": others})
    fetch_dataset(config.model_copy(update={"datasets": {name: entry}}), study, name, given.asked, *given.out)


def buy(config: Config, given: Namespace) -> None:
    from myopia.runner.inputs import ReceivedInputs
    from myopia.workflow.asking import buy_replies

    [study] = config.studies.values()
    inputs = [ReceivedInputs(path) for path in given.receipt]
    # While a thread fits a method, the event loop waits this long for the GIL after each system call.
    sys.setswitchinterval(0.0005)
    _ask(config, buy_replies(config, study, inputs))
    write_text(given.out[0], f"The replies are in {config.journal}.\n")


def infer(config: Config, given: Namespace) -> None:
    from myopia.runner.inputs import ReceivedInputs
    from myopia.workflow.asking import infer_shard

    inputs = ReceivedInputs(*given.receipt)
    _ask(config, infer_shard(config, inputs, given.condition, given.shard, *given.out))


def merge(config: Config, given: Namespace) -> None:
    from myopia.workflow.merge import merge_dataset

    [study] = config.studies
    shards = [path for path in given.shards if path.name]  # an empty list arrives as one empty line
    merge_dataset(config, study, given.receipt[0], shards, _long_tables(given))


def tables(config: Config, given: Namespace) -> None:
    from myopia.tables.build import build_tables

    [study] = config.studies
    build_tables(config, study, _long_tables(given), given.out, given.headline[0], given.laid_out[0])


def figures(config: Config, given: Namespace) -> None:
    from myopia.figures.build import build_figures

    [study] = config.studies
    build_figures(config, study, _long_tables(given), given.out)


def compare(config: Config, given: Namespace) -> None:
    from myopia.paper.verify import write_verification

    write_verification(given.tables, given.provenance, given.csv[0], given.markdown[0])


def verify(config: Config, given: Namespace) -> None:
    from myopia.paper.verify import verification_summary

    summary, nothing_differs = verification_summary(given.csv[0], given.markdown[0])
    print(summary)
    if not nothing_differs:
        raise MyopiaError(f"Some numbers differ from the paper's. {given.markdown[0]} lists them.")


def report(config: Config, given: Namespace) -> None:
    from myopia.report.study_report import build_report

    [study], verification = config.studies, next(iter(given.verification), None)
    build_report(
        config, study, _long_tables(given), given.laid_out[0], given.figures, verification, *given.out
    )


def _long_tables(given: Namespace) -> LongTables:
    return LongTables(given.predictions, given.decisions, given.provenance)


def _ask(config: Config, work: Coroutine[None, None, None]) -> None:
    """It notes the journal files that it writes, so that they do not make its results look out of date."""
    import asyncio

    from myopia.models.journal import writer

    try:
        asyncio.run(work)
    finally:
        with suppress(OSError):  # without a note, jobs replay once more than they need to
            for model in config.models.values():
                states.note_as_written(journal_folders(config, model).home.glob(f"*-{writer.WRITER}*.jsonl"))


def perform(arguments: list[str]) -> None:
    steps = (weights, draft, fetch, buy, infer, merge, tables, figures, compare, verify, report)
    by_name = {step.__name__: step for step in steps}
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("step", choices=by_name)
    parser.add_argument("--config", nargs="*", default=[], type=json.loads, help="Its parts, as JSON.")
    parser.add_argument("--asked", nargs="*", default=[])
    for name in ("what", "condition", "shard"):
        parser.add_argument(f"--{name}")
    for name in (*_INPUTS, *_OUTPUTS):
        parser.add_argument(f"--{name}", nargs="*", default=[], type=Path)
    given = parser.parse_args(arguments)
    try:
        by_name[given.step](config_from_pieces(given.config), given)
    except MyopiaError as error:
        leave_last_words(error)
        raise


if __name__ == "__main__":
    if sys.argv[1] in ("merge", "tables", "figures"):
        gc.disable()  # they are short, and searching for their few cycles takes 5% of their time
    run_as_command(lambda: perform(sys.argv[1:]))

"""The run file of `myopia run`. It is written afresh from the journal each time, which is how it resumes."""

import copy
from collections.abc import Iterable
from itertools import product
from operator import attrgetter
from pathlib import Path

from myopia.data.dataset import Example
from myopia.errors import MyopiaError, log
from myopia.io.files import digest
from myopia.io.outputs import say_kept, set_aside
from myopia.marks import Mark
from myopia.models.journal.writer import lock
from myopia.records import Record, read_records, warnings_on
from myopia.runner.client import ModelClient
from myopia.runner.forecast import QUICK_IMAGES, forecast_of
from myopia.runner.job import Job, Run

KEPT = Mark(
    "Some lines are kept as an earlier run wrote them, and were not made again from the journal.", "recorded"
)

Lines = dict[tuple[Run, Example], Record]
_pass_of = attrgetter("label", "tree", "arm", "repeat", "temperature", "prompt")


async def run_to_file(job: Job, client: ModelClient, out: Path, kept: Iterable[Record]) -> None:
    """A line is added as each image is finished. `kept` are the lines that the journal cannot make again."""
    server = {"server": _hashed(client.settings.origin)}
    with await lock(out.with_name(f".{out.name}.lock")):
        earlier = set_aside(out) if out.exists() else None
        try:
            with out.open("w", buffering=1, encoding="utf-8", newline="\n") as file:
                file.writelines(record.line() for record in kept)
                async with client.session(job.dataset, str(out)) as (_, runner):
                    await runner.classify(job, lambda new: file.write(new.model_copy(update=server).line()))
        finally:
            if earlier:
                _keep_only_if_it_says_more(earlier, out)
        for warning in warnings_on(out, read_records(out)):
            log.warning("%s", warning)


def _keep_only_if_it_says_more(earlier: Path, out: Path) -> None:
    lines = set(out.read_bytes().splitlines())
    if not lines:
        earlier.replace(out)
    elif lines.issuperset(earlier.read_bytes().splitlines()):
        earlier.unlink()
    else:
        say_kept(out, earlier)


async def lines_without_a_journal(job: Job, client: ModelClient, out: Path) -> Lines:
    """This run's lines in a file that has come without its replies. They are not bought again."""
    if job.about.is_own_function:  # a line does not say which version of the code made it
        return {}
    lines = _lines_of_this_run(job, client, out)
    kept = Lines()
    # Those that were kept before are weighed apart, since the journal may now hold the lines after them.
    for was_kept in (True, False):
        part = {key: line for key, line in lines.items() if (KEPT in line.marks) == was_kept}
        again = copy.copy(job)
        again.examples = list(dict.fromkeys(example for _, example in part))
        if part and not (await forecast_of(client, again, images=QUICK_IMAGES)).replayed:
            kept |= part
    if kept:
        log.warning("%s", KEPT)
    for line in kept.values():
        line.marks = list(dict.fromkeys([*line.marks, KEPT]))
    return kept


def _lines_of_this_run(job: Job, client: ModelClient, out: Path) -> Lines:
    model = client.settings
    servers: set[str | None] = {*map(_hashed, [model.origin, *model.same_origins])}
    if not client.separate:
        servers.add(None)  # earlier releases named no server, and the id leaves no doubt
    try:
        lines = {
            (line.image_id or "", *_pass_of(line)): line
            for line in read_records(out, forgive_torn=True)
            if (line.condition, line.model) == (job.about.name, model.id)
            and (line.server in servers or model.is_anywhere)
        }
    except (MyopiaError, OSError):
        return {}
    same = Lines()
    for run, example in product(job.runs, job.examples):
        key = example.id, example.label, run.tree, run.arm, run.repeat, run.task.temperature, run.task.prompt
        if (line := lines.get(key)) and line.settings == model.shaping_replies | run.settings:
            image = job.picture(example).identity if example.id else {}
            if line.image_sha256 == image.get("sha256") and "adjusted" not in image:
                same[run, example] = line
    return same


def _hashed(origin: str) -> str:
    """A run file is handed round, so it holds no address."""
    return digest(origin)[:12]

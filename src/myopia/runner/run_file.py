"""The run file of `myopia run`. It is written afresh from the journal each time, which is how it resumes."""

import copy
import logging
from collections.abc import Sequence
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.io.files import digest
from myopia.io.outputs import say_kept, set_aside
from myopia.marks import Mark
from myopia.models.journal.locks import lock
from myopia.records import Record, mixed_warning, read_records, several_answers_warning
from myopia.runner.client import ModelClient
from myopia.runner.forecast import QUICK_IMAGES, forecast_of
from myopia.runner.job import Job
from myopia.runner.run_records import record_key, run_key

KEPT = Mark(
    "Some lines are kept as an earlier run wrote them, and were not made again from the journal.", "recorded"
)

log = logging.getLogger(__name__)


async def run_to_file(job: Job, client: ModelClient, out: Path, kept: Sequence[Record]) -> None:
    """A line is added as each image is finished. `kept` are the lines that the journal cannot make again."""
    server = _hashed(client.settings.origin)
    with await lock(out.with_name(f".{out.name}.lock")):
        earlier = set_aside(out) if out.exists() else None
        try:
            with out.open("wb", buffering=0) as file:

                def append(record: Record) -> None:
                    line = record.line().encode()
                    if file.write(line) < len(line):
                        raise MyopiaError(f"{out}: the disk is full.")

                def append_new(record: Record) -> None:
                    append(record.model_copy(update={"server": server}))

                for record in kept:
                    append(record)
                async with client.session(job.dataset, str(out)) as (_, runner):
                    await runner.classify(job, append_new, set(map(record_key, kept)))
        finally:
            if earlier:
                _keep_only_if_it_says_more(earlier, out)
        records = list(read_records(out))
    for warning in mixed_warning(out, records) + several_answers_warning(out, records):
        log.warning("%s", warning)


def _keep_only_if_it_says_more(earlier: Path, out: Path) -> None:
    lines = set(out.read_bytes().splitlines())
    if not lines:
        earlier.replace(out)
    elif lines.issuperset(earlier.read_bytes().splitlines()):
        earlier.unlink()
    else:
        say_kept(out, earlier)


async def lines_without_a_journal(job: Job, client: ModelClient, out: Path) -> list[Record]:
    """This run's lines in a file that has come without its replies. They are not bought again."""
    if job.about.is_own_function:  # a line does not say which version of the code made it
        return []
    lines, kept = _lines_of_this_run(job, client, out), []
    # Those that were kept before are weighed apart, since the journal may now hold the lines after them.
    for part in ([line for line in lines if (KEPT in line.marks) == was] for was in (True, False)):
        again, images = copy.copy(job), {line.image_id or "" for line in part}
        again.examples = [example for example in job.examples if example.id in images]
        if part and not (await forecast_of(client, again, images=QUICK_IMAGES)).replayed:
            kept += part
    if kept:
        log.warning("%s", KEPT)
    return [line.model_copy(update={"marks": [*dict.fromkeys([*line.marks, KEPT])]}) for line in kept]


def _lines_of_this_run(job: Job, client: ModelClient, out: Path) -> list[Record]:
    try:
        lines = {record_key(line): line for line in read_records(out, forgive_torn=True)}
    except MyopiaError:
        return []
    same = []
    for run, example in ((run, example) for run in job.runs for example in job.examples):
        if line := lines.get(run_key(run, example)):
            image = job.picture(example).identity if example.id else {}
            now = job.about.name, client.settings.id, example.label, image.get("sha256")
            settings = client.settings.shaping_replies | run.keys["settings"]
            is_same = (line.condition, line.model, line.label, line.image_sha256) == now
            same += [line] if is_same and line.settings == settings and "adjusted" not in image else []
    model = client.settings
    servers: set[str | None] = {*map(_hashed, [model.origin, *model.same_origins])}
    if not client.separate:
        servers.add(None)  # earlier releases named no server, and the id leaves no doubt
    return [line for line in same if line.server in servers or model.is_anywhere]


def _hashed(origin: str) -> str:
    """A run file is handed round, so it holds no address."""
    return digest(origin)[:12]

"""The run file of `myopia run` and `myopia evaluate`. It is written from the journal, the only store."""

import copy
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from myopia.data.dataset import Example
from myopia.errors import MyopiaError
from myopia.io.files import write_text
from myopia.marks import Mark
from myopia.models.backend import Backend
from myopia.models.interface import Reply, Request
from myopia.models.journal.locks import lock
from myopia.models.journal.replay import JournalledModel
from myopia.records import Record, mixed_warning, read_records, several_answers_warning
from myopia.runner.client import ModelClient
from myopia.runner.job import Job
from myopia.runner.run_records import record_key, run_key

KEPT = Mark(
    "Some lines are kept as an earlier run wrote them, and were not made again from the journal.", "recorded"
)
_CHANGES = {"fit": "the prompts, images or labels that it was fitted on have changed"}

log = logging.getLogger(__name__)


async def run_to_file(job: Job, client: ModelClient, out: Path, dataset: Sequence[Example]) -> list[Record]:
    """`dataset` has every image that the file may hold, within the limit or not."""
    with await lock(out.with_name(f".{out.name}.lock")):
        finished = await _written_afresh(job, client, out, dataset) if out.exists() else []
        for mark in job.marks:
            log.warning("%s", mark)
        with out.open("ab", buffering=0) as file:

            def append(record: Record) -> None:
                line = record.line().encode()
                if file.write(line) < len(line):
                    raise MyopiaError(f"{out}: the disk is full.")

            await client.classify(job, append, set(map(record_key, finished)), str(out))
        records = list(read_records(out))
    for warning in mixed_warning(out, records) + several_answers_warning(out, records):
        log.warning("%s", warning)
    return records


class _Witness(Backend):
    """Notes the images about which the journal holds any reply."""

    def __init__(self, model: JournalledModel) -> None:
        self._model = model
        self.exact, self.in_flight = model.exact, model.in_flight
        self.images: set[str | None] = set()

    async def ask(self, request: Request) -> Reply:
        reply = await self._model.ask(request)
        self.images.add(request.picture.id if request.picture else None)
        return reply


async def _written_afresh(
    job: Job, client: ModelClient, out: Path, dataset: Sequence[Example]
) -> list[Record]:
    """Each line is made again from the journal. It is kept only if the journal holds none of its replies."""
    async with replace(client, send=False).open(job.dataset) as model:
        witness = _Witness(model)
        runner = client.runner(witness)
        lines = _lines_of_this_run(out, job, runner.settings(job.runs[0]), client, dataset)
        within = {None, *(example.id for example in job.examples)}
        beyond = {line.image_id for line in lines} - within
        replay = copy.copy(job)
        if not job.about.fitted:
            replay.examples = [*job.examples, *(each for each in dataset if each.id in beyond)]
        fresh: dict[object, Record] = {}
        if lines:
            await runner.classify(replay, lambda record: fresh.update({record_key(record): record}))
    runner.tally.raise_any_failure()
    planned = {run_key(run, example) for run in replay.runs for example in replay.examples}

    def is_outdated(line: Record) -> bool:
        if job.about.fitted and "fit" not in line.settings:
            return True  # it does not say what it was fitted on
        known = bool(witness.images) if job.about.fitted else line.image_id in witness.images
        return known and record_key(line) in planned

    kept = [
        fresh.get(record_key(line))
        or line.model_copy(update={"marks": [*dict.fromkeys([*line.marks, KEPT])]})
        for line in lines
        if record_key(line) in fresh or not is_outdated(line)
    ]
    if count := sum(line.image_id in beyond for line in kept):
        log.warning("%s also holds %d lines for images outside this limit. They are kept.", out, count)
    for mark in dict.fromkeys(mark for line in kept for mark in line.marks if mark not in job.marks):
        log.warning("%s", mark)
    write_text(out, "".join(line.line() for line in kept))
    return kept


def _lines_of_this_run(
    out: Path, job: Job, settings: Mapping[str, Any], client: ModelClient, dataset: Sequence[Example]
) -> list[Record]:
    """Those whose image is as it was. A file of other settings is refused."""
    records = list(read_records(out, forgive_torn=True))
    examples = {example.id: example for example in dataset}
    labels = {image: example.label for image, example in examples.items()}
    wanted = {"dataset": job.dataset, "model": client.settings.id, **settings}
    wanted |= {"method": job.about.name, "temperature": job.runs[0].keys["temperature"]}
    for record in records:
        found = {"dataset": record.dataset, "model": record.model, **record.settings}
        found |= {"method": record.condition, "temperature": record.temperature}
        found.setdefault("fit", wanted.get("fit"))  # the first release's lines do not say
        changed = [
            _CHANGES.get(name, f"{name} was {found.get(name)}, and is now {wanted.get(name)}")
            for name in wanted | found
            if found.get(name) != wanted.get(name)
        ]
        if record.image_id is not None and labels.get(record.image_id) != record.label:
            changed.append(f"the image {record.image_id} is gone or has another label")
        if changed:
            raise MyopiaError(
                f"{out} was made with other settings: {changed[0]}. Choose another --out, "
                "or delete this file: its replies stay in the journal."
            )

    def is_current(record: Record) -> bool:
        if record.image_id is None:
            return True
        identity = job.picture(examples[record.image_id]).identity
        return identity["sha256"] == record.image_sha256 and "adjusted" not in identity

    return list(filter(is_current, records))

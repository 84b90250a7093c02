"""Publish a finished study's replies as recorded answer tables, as in data/gap and data/starter/replies.

Usage: python scripts/record_answers.py STUDY[,STUDY...] OUT [CONFIG_FILE...], where the studies ran.
"""

import asyncio
import sys
from dataclasses import dataclass
from pathlib import Path

from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.config.schema import Config
from myopia.models.interface import Backend, Model, Reply, Request
from myopia.models.journal.files import ANSWERS_SUFFIX
from myopia.models.journal.replay import Recording
from myopia.workflow.overview import chosen_jobs


@dataclass
class Recorder(Backend):
    model: Model
    recording: Recording
    exact: bool
    by_id: bool

    async def ask(self, request: Request) -> Reply:
        reply = await self.model.ask(request)
        self.recording.add(request, reply, self.by_id)
        return reply


async def record(config: Config, out: Path) -> None:
    recordings: dict[Path, Recording] = {}
    for job, client, experiment in chosen_jobs(config):
        if experiment is None:
            continue
        path = out / job.model / f"{job.dataset}{ANSWERS_SUFFIX}"
        recording = recordings.setdefault(path, Recording(client.settings.identity))
        async with client.replay(job.dataset) as (model, runner):
            runner.model = Recorder(model, recording, model.exact, experiment.inputs.is_papers)
            await runner.classify(experiment, lambda record: None)
        if runner.pending:
            print(f"{job} is not finished, so only part of it is recorded.", file=sys.stderr)
    for path, recording in recordings.items():
        recording.write(path)


if __name__ == "__main__":
    listed, folder, *files = sys.argv[1:]
    names = listed.split(",")
    from_the_journal = {"study": names, "studies": {name: {"recorded": None} for name in names}}
    asyncio.run(
        record(load_config(*(read_config_file(Path(file)) for file in files), from_the_journal), Path(folder))
    )

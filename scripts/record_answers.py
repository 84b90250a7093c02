"""Publish a finished study's replies as recorded answer tables, as in data/gap and data/starter/replies.

Usage: python scripts/record_answers.py STUDY[,STUDY...] OUT [CONFIG_FILE...], where the studies ran.
"""

import asyncio
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.config.schema import Config
from myopia.io.files import write_text
from myopia.models.interface import Backend, Model, Reply, Request
from myopia.models.journal.files import ANSWERS_SUFFIX
from myopia.models.journal.replay import RECORDING_VERSION, Recording, by_checksum, question_hash
from myopia.workflow.overview import chosen_jobs


class NewRecording(Recording):
    def add(self, request: Request, reply: Reply, by_id: bool) -> None:
        if (picture := request.picture) and (question := question_hash(request)):
            rounded = [float(f"{likelihood:.4g}") for likelihood in reply.likelihoods or []]
            image = ("image", picture.id) if by_id else by_checksum(picture)
            self._answers[image][question] = rounded or reply.text or ""
            self._served[image] = reply.served

    def write(self, path: Path) -> None:
        rows = [{by: name, "answers": answers} for (by, name), answers in sorted(self._answers.items())]
        served = next(reversed(self._served.values()), None)
        header = {"version": RECORDING_VERSION, "model": self._model_id, "served": served}
        header["images_by"] = next((by for by, _ in self._answers), "sha256")
        lines = (json.dumps(line, separators=(",", ":"), sort_keys=True) + "\n" for line in [header, *rows])
        write_text(path, "".join(lines))


@dataclass
class Recorder(Backend):
    model: Model
    recording: NewRecording
    by_id: bool
    exact: bool

    async def ask(self, request: Request) -> Reply:
        reply = await self.model.ask(request)
        self.recording.add(request, reply, self.by_id)
        return reply


async def record(config: Config, out: Path) -> None:
    recordings: dict[Path, NewRecording] = {}
    for job, client, experiment in chosen_jobs(config):
        if experiment is None:
            continue
        path = out / job.model / f"{job.dataset}{ANSWERS_SUFFIX}"
        recording = recordings.setdefault(path, NewRecording(client.settings.identity))
        async with client.replay(job.dataset) as (model, runner):
            runner.model = Recorder(model, recording, experiment.inputs.is_papers, model.exact)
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

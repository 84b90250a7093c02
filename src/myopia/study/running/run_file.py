"""`myopia run`: one condition, one model and one dataset, appended to a file that can be resumed."""

import logging
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.files import write_text
from myopia.models.locking import lock
from myopia.records import Record, mixed_warning, read_records, several_answers_warning
from myopia.study.config.schema import ModelConfig
from myopia.study.running.connect import open_model
from myopia.study.running.experiment import Experiment
from myopia.study.running.infer import model_settings
from myopia.study.running.progress import supervised
from myopia.study.running.run_records import record_key
from myopia.study.running.runner import Runner

_CHANGES = {"fit": "the prompts, images or labels that it was fitted on have changed"}

log = logging.getLogger(__name__)


async def run_to_file(experiment: Experiment, settings: ModelConfig, journal: Path, out: Path) -> None:
    with await lock(out.with_name(f".{out.name}.lock")):
        finished = await _read_afresh(experiment, settings, journal, out)
        async with open_model(settings, journal, experiment.inputs.name, job=experiment.about.name) as model:
            runner = Runner(model, settings.id, model_settings(settings))
            if finished:
                model.warn_of_other_origins()
            for mark in experiment.marks:
                log.warning("%s", mark)
            with out.open("ab", buffering=0) as file:

                def append(record: Record) -> None:
                    line = record.line().encode()
                    if file.write(line) < len(line):
                        raise MyopiaError(f"{out}: the disk is full.")

                async with supervised(str(out), runner, model):
                    await runner.classify(experiment, append, {record_key(record) for record in finished})
        records = list(read_records(out))
        for warning in mixed_warning(out, records) + several_answers_warning(out, records):
            log.warning("%s", warning)


async def _read_afresh(
    experiment: Experiment, settings: ModelConfig, journal: Path, out: Path
) -> list[Record]:
    """The file's lines, each made again from the journal where it can be, in case a reading was corrected."""
    if not out.exists():
        return []
    replayed: list[Record] = []
    async with open_model(settings, journal, experiment.inputs.name, send=False) as model:
        runner = Runner(model, settings.id, model_settings(settings))
        records = _finished(out, experiment, runner, settings.id)
        if records:
            await runner.classify(experiment, replayed.append)
    if problem := runner.tally.bug or runner.tally.stopped:
        raise problem
    fresh = {record_key(record): record for record in replayed}
    # A fitted line that does not say what it was fitted on cannot be trusted as it is.
    kept = [
        fresh.get(record_key(record), record)
        for record in records
        if record_key(record) in fresh or "fit" in record.settings or not experiment.about.fitted
    ]
    write_text(out, "".join(record.line() for record in kept))
    return kept


def _finished(out: Path, experiment: Experiment, runner: Runner, model_id: str) -> list[Record]:
    records = list(read_records(out, forgive_torn=True))
    labels = {example.id: example.label for example in experiment.inputs.dataset.examples}
    run = experiment.runs[0]
    wanted = {"dataset": experiment.inputs.name, "model": model_id, **runner.settings(run)}
    wanted |= {"method": experiment.about.name, "temperature": run.keys["temperature"]}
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
    present = {example.id: example for example in experiment.examples}
    if beyond := sum(record.image_id is not None and record.image_id not in present for record in records):
        log.warning("%s also holds %d lines for images outside this limit. They are kept.", out, beyond)

    def is_current(record: Record) -> bool:
        example = present.get(record.image_id or "")
        return (
            not (example and record.image_id)
            or experiment.picture(example).identity["sha256"] == record.image_sha256
        )

    return list(filter(is_current, records))

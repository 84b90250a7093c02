"""Running one job of a study."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from myopia.conditions import ANSWER_TABLE, DESCRIPTIONS
from myopia.files import replacing
from myopia.models.interface import Model
from myopia.models.journalled import JournalledModel
from myopia.records import Record
from myopia.study.config.schema import LOCAL_OPTIONS, Config, ModelConfig, StudyConfig
from myopia.study.planning.jobs import Job, conditions_sharing
from myopia.study.running.connect import open_model
from myopia.study.running.experiment import Experiment
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.progress import supervised
from myopia.study.running.runner import Runner, Shard


def model_settings(model: ModelConfig) -> dict[str, Any]:
    """The part of a model's entry that can change its replies."""
    changing = {"id", "backend", "max_tokens", "extra_body", *LOCAL_OPTIONS}
    return model.model_dump(include=changing, exclude_defaults=True)


def open_job_model(
    config: Config,
    study: StudyConfig,
    job: Job,
    shard: str = "",
    send: bool = True,
    backend: Model | None = None,
) -> AbstractAsyncContextManager[JournalledModel]:
    return open_model(
        config.models[job.model],
        Path(config.journal, job.model),
        job.dataset,
        job=f"{job.condition}.{shard}",
        recorded=Path(study.recorded, job.model) if study.recorded else None,
        send=send,
        backend=backend,
    )


async def perform(
    runner: Runner,
    inputs: DatasetInputs,
    study: StudyConfig,
    condition: str,
    emit: Callable[[Record], object],
) -> None:
    if condition not in (DESCRIPTIONS, ANSWER_TABLE):
        await runner.classify(Experiment(inputs, study, condition), emit)
        return
    sharing = [Experiment(inputs, study, name) for name in conditions_sharing(study, condition)]
    await (runner.describe if condition == DESCRIPTIONS else runner.fill_answer_table)(sharing)


async def infer_shard(
    config: Config, study: StudyConfig, inputs: DatasetInputs, job: Job, shard: str, out: Path
) -> None:
    """Write a shard's records, or nothing if any is pending. Under `partial`, write those there are."""
    part = Shard(*map(int, shard.removeprefix("partial-").split("of")))
    name = str(job) if part.of == 1 else f"{job} {shard}"
    async with open_job_model(config, study, job, shard, send=not config.partial) as model:
        runner = Runner(model, job.model, model_settings(config.models[job.model]), part, config.partial)
        with replacing(out) as draft, draft.open("w", encoding="utf-8") as file:
            async with supervised(name, runner, model):
                await perform(runner, inputs, study, job.condition, lambda record: file.write(record.line()))
                if config.partial:
                    runner.tally.pending = 0

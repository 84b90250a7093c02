"""Running one job of a study."""

from collections.abc import Callable
from pathlib import Path

from myopia.config.schema import Config, StudyConfig
from myopia.io.files import replacing
from myopia.methods.conditions import ANSWER_TABLE, DESCRIPTIONS
from myopia.records import Record
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.inputs import DatasetInputs
from myopia.runner.runner import Runner
from myopia.workflow.planning.jobs import StudyJob, conditions_sharing


def client_of(config: Config, study: StudyConfig, model: str, send: bool = True) -> ModelClient:
    recorded = Path(study.recorded, model) if study.recorded else None
    return ModelClient(
        config.models[model], Path(config.journal, model), send=send, recorded=recorded, name=model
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
    config: Config, study: StudyConfig, inputs: DatasetInputs, job: StudyJob, shard: str, out: Path
) -> None:
    """Write a shard's records, or nothing if any is pending. Under `partial`, write those there are."""
    number, count = map(int, shard.removeprefix("partial-").split("of"))
    session = client_of(config, study, job.model, send=not config.partial).session(
        job.dataset,
        f"{job.condition}.{shard}",
        str(job) if count == 1 else f"{job} {shard}",
        share=lambda examples: examples[number - 1 :: count],
        partial=config.partial,
    )
    with replacing(out) as draft, draft.open("w", encoding="utf-8") as file:
        async with session as (_, runner):
            await perform(runner, inputs, study, job.condition, lambda record: file.write(record.line()))
            if config.partial:
                runner.tally.pending = 0

"""The jobs of a study that ask a model: the one that buys from an endpoint, and each shard."""

from collections.abc import Callable, Sequence
from pathlib import Path

from myopia.config.schema import Config, StudyConfig
from myopia.errors import log
from myopia.io.files import replacing
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS, DESCRIPTIONS
from myopia.records import Record
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.forecast import QUICK_IMAGES, check_prompts_are_sent, forecast_of, still_to_spend
from myopia.runner.inputs import DatasetInputs
from myopia.runner.progress import supervised
from myopia.runner.runner import Runner
from myopia.runner.schedule import Schedule
from myopia.workflow.planning.jobs import conditions_sharing


async def perform(
    runner: Runner, inputs: DatasetInputs, study: StudyConfig, step: str, emit: Callable[[Record], object]
) -> None:
    """`step` is a condition, or gets the replies that several share."""
    if step not in (DESCRIPTIONS, ANSWER_TABLE):
        await runner.classify(Experiment(inputs, study, CONDITIONS[step]), emit)
        return
    sharing = [Experiment(inputs, study, CONDITIONS[name]) for name in conditions_sharing(study, step)]
    await (runner.describe if step == DESCRIPTIONS else runner.fill_answer_table)(sharing)


async def buy_replies(config: Config, study: StudyConfig, datasets: Sequence[DatasetInputs]) -> None:
    """Every dataset and condition advances image by image, so a study that stops early is a fair sample."""
    name = study.models[0]
    client, counted = ModelClient.listed(config, name, study.recorded), set[str]()
    experiments = [
        Experiment(inputs, study, CONDITIONS[each]) for inputs in datasets for each in study.conditions
    ]
    for each in experiments:
        await check_prompts_are_sent(client, each)
    forecasts = [await forecast_of(client, each, counted, images=QUICK_IMAGES) for each in experiments]
    log.info("%s", still_to_spend(client, forecasts))
    # A condition that asks for nothing beyond the answer table is fitted only by its shard.
    has_table = conditions_sharing(study, ANSWER_TABLE)
    jobs = [(inputs, str(ANSWER_TABLE)) for inputs in datasets if has_table]
    asking_more = [each for each in experiments if not (each.asks_only_its_table and each.about.shared_step)]
    jobs += [(each.inputs, each.about.name) for each in asking_more]
    async with client.connect() as connection:
        models = {inputs.name: client.model_on(connection, inputs.name) for inputs in datasets}
        schedule = Schedule(next(iter(models.values())))
        runners, work = {}, []
        for inputs, step in jobs:
            runner = client.runner(models[inputs.name], schedule=schedule)
            runners[f"{inputs.name}/{name}/{step}"] = runner
            work.append(perform(runner, inputs, study, step, lambda record: None))
        async with supervised(name, runners, connection):
            await schedule.together(work)


async def infer_shard(config: Config, inputs: DatasetInputs, step: str, shard: str, out: Path) -> None:
    """Write a shard's records, or nothing if any is pending. Under `partial`, write those there are."""
    [study] = config.studies.values()
    number, count = map(int, shard.removeprefix("partial-").split("of"))
    client = ModelClient.listed(config, study.models[0], study.recorded)
    if (about := CONDITIONS.get(step)) and about.prompts:
        await check_prompts_are_sent(client, Experiment(inputs, study, about))
    title = f"{inputs.name}/{client.name}/{step}" + (f" {shard}" if count > 1 else "")
    share = slice(number - 1, None, count)
    session = client.session(inputs.name, title, f"{step}.{shard}", share=share, partial=config.partial)
    with replacing(out) as draft, draft.open("w", encoding="utf-8") as file:
        async with session as (_, runner):
            await perform(runner, inputs, study, step, lambda record: file.write(record.line()))
            if config.partial:
                runner.pending = 0

"""One process gets all the replies that a study needs of one endpoint."""

from collections.abc import Sequence
from pathlib import Path

from myopia.config.schema import Config, StudyConfig
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS
from myopia.runner.connect import model_on, open_connection
from myopia.runner.experiment import Experiment
from myopia.runner.inputs import DatasetInputs
from myopia.runner.progress import supervised_together
from myopia.runner.schedule import Schedule
from myopia.workflow.infer import client_of, perform
from myopia.workflow.planning.jobs import StudyJob, conditions_sharing


async def buy_replies(
    config: Config, study: StudyConfig, name: str, datasets: Sequence[DatasetInputs]
) -> None:
    """Every dataset and condition advances image by image, so a study that stops early is a fair sample."""
    client = client_of(config, study, name)
    async with open_connection(client.settings, Path(config.journal, name), client.recorded) as connection:
        models = {inputs.name: model_on(connection, inputs.name) for inputs in datasets}
        schedule = Schedule(next(iter(models.values())))
        jobs = [(inputs, step) for inputs in datasets for step in _steps_that_ask(inputs, study)]
        runners = [client.runner(models[inputs.name], schedule=schedule) for inputs, _ in jobs]
        names = [str(StudyJob(inputs.name, name, step)) for inputs, step in jobs]
        async with supervised_together(name, dict(zip(names, runners, strict=True)), connection):
            await schedule.together(
                [
                    perform(runner, inputs, study, step, lambda record: None)
                    for runner, (inputs, step) in zip(runners, jobs, strict=True)
                ]
            )


def _steps_that_ask(inputs: DatasetInputs, study: StudyConfig) -> list[str]:
    """A cross-fitted condition asks for nothing beyond the answer table, so only its shard fits it."""
    steps: list[str] = [ANSWER_TABLE] if conditions_sharing(study, ANSWER_TABLE) else []
    for name in study.conditions:
        if not CONDITIONS[name].fitted or Experiment(inputs, study, name).split.set_aside is not None:
            steps.append(name)
    return steps

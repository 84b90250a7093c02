"""One process gets all the replies that a study needs of one endpoint."""

from collections.abc import Sequence

from myopia.study.config.schema import Config, StudyConfig
from myopia.study.planning.jobs import Job
from myopia.study.running.infer import open_job_model, perform
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.progress import supervised
from myopia.study.running.runner import Runner


async def buy_replies(
    config: Config, study: StudyConfig, name: str, datasets: Sequence[DatasetInputs]
) -> None:
    for inputs in datasets:
        for condition in study.conditions:
            job = Job(inputs.name, name, condition)
            async with open_job_model(config, study, job) as model:
                runner = Runner(model, name, {})
                async with supervised(str(job), runner, model):
                    await perform(runner, inputs, study, condition, lambda record: None)

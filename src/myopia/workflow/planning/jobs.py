"""A study as a list of inference jobs. The Snakefile imports this, so it stays light."""

from dataclasses import dataclass
from pathlib import Path

from myopia.config.loading import models_for
from myopia.config.schema import Config, StudyConfig
from myopia.io.paths import Layout
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS


@dataclass(frozen=True)
class StudyJob:
    dataset: str
    model: str
    condition: str  # or one of the two shared steps

    def __str__(self) -> str:
        return f"{self.dataset}/{self.model}/{self.condition}"


def conditions_sharing(study: StudyConfig, step: str) -> list[str]:
    """The conditions whose replies a shared step gets. Only the fitted ones need the whole answer table."""
    conditions = [CONDITIONS[name] for name in study.conditions]
    return [
        each.name for each in conditions if each.shared_step == step and (each.fitted or step != ANSWER_TABLE)
    ]


def step_before(study: StudyConfig, condition: str) -> str | None:
    step = CONDITIONS[condition].shared_step if condition in CONDITIONS else None
    return step if step and conditions_sharing(study, step) else None


def live_conditions(config: Config, study: StudyConfig) -> list[str]:
    """Those that a model runs, as opposed to those that only the paper's rows fill."""
    return [name for name in study.conditions if models_for(config, study, name)]


def jobs_of(config: Config, study: StudyConfig, dataset: str) -> list[StudyJob]:
    pairs = [(model, name) for name in study.conditions for model in models_for(config, study, name)]
    return [StudyJob(dataset, model, condition) for model, condition in pairs]


def job_shards(config: Config, layout: Layout, job: StudyJob) -> list[Path]:
    # A fitted condition reads the whole answer table, so it is the table that is split and not it.
    is_fitted = job.condition in CONDITIONS and CONDITIONS[job.condition].fitted
    count = 1 if is_fitted else config.studies[layout.study].shards
    names = ["partial-1of1"] if config.partial else [f"{number}of{count}" for number in range(1, count + 1)]
    return [layout.shard(job.dataset, job.model, job.condition, name) for name in names]


def dataset_shards(config: Config, layout: Layout, dataset: str) -> list[Path]:
    jobs = jobs_of(config, config.studies[layout.study], dataset)
    return [path for job in jobs for path in job_shards(config, layout, job)]

"""A study as a list of inference jobs. The Snakefile imports this, so it stays light."""

from dataclasses import dataclass
from pathlib import Path

from myopia.conditions import CONDITIONS
from myopia.study.config.loading import models_for
from myopia.study.config.schema import Config, StudyConfig
from myopia.study.planning.paths import Layout

# Jobs that only buy replies, which several conditions then share.
DESCRIPTIONS = "descriptions"
ANSWER_TABLE = "answer_table"


@dataclass(frozen=True)
class Job:
    dataset: str
    model: str
    condition: str  # or one of the two shared steps

    def __str__(self) -> str:
        return f"{self.dataset}/{self.model}/{self.condition}"


def conditions_sharing(study: StudyConfig, step: str) -> list[str]:
    conditions = [CONDITIONS[name] for name in study.conditions if CONDITIONS[name].kind != "embedding"]
    return [each.name for each in conditions if (each.described if step == DESCRIPTIONS else each.fitted)]


def step_before(study: StudyConfig, condition: str) -> str | None:
    about = CONDITIONS.get(condition)
    if about is None or about.kind == "embedding":
        return None
    if about.described:
        return DESCRIPTIONS
    reads_the_table = not about.sampled or condition == "tree_vote"
    return ANSWER_TABLE if reads_the_table and conditions_sharing(study, ANSWER_TABLE) else None


def jobs_of(config: Config, study: StudyConfig, dataset: str) -> list[Job]:
    pairs = [(model, name) for name in study.conditions for model in models_for(config, study, name)]
    return [Job(dataset, model, condition) for model, condition in pairs]


def job_shards(config: Config, layout: Layout, job: Job) -> list[Path]:
    # A fitted condition reads the whole answer table, so it is the table that is split and not it.
    is_fitted = job.condition in CONDITIONS and CONDITIONS[job.condition].fitted
    count = 1 if is_fitted else config.studies[layout.study].shards
    names = ["partial-1of1"] if config.partial else [f"{number}of{count}" for number in range(1, count + 1)]
    return [layout.shard(job.dataset, job.model, job.condition, name) for name in names]


def dataset_shards(config: Config, layout: Layout, dataset: str) -> list[Path]:
    jobs = jobs_of(config, config.studies[layout.study], dataset)
    return [path for job in jobs for path in job_shards(config, layout, job)]

"""A study's inference jobs: which load a model, which buy replies, and how many may run at once."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from myopia.config.methods import models_for
from myopia.config.schema import Config, StudyConfig
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS


def conditions_sharing(study: StudyConfig, step: str) -> list[str]:
    """The conditions whose replies a shared step gets. Only the fitted ones need the whole answer table."""
    conditions = [CONDITIONS[name] for name in study.conditions]
    return [
        each.name for each in conditions if each.shared_step == step and (each.fitted or step != ANSWER_TABLE)
    ]


def live_conditions(config: Config, study: StudyConfig) -> list[str]:
    """Those that a model runs, as opposed to those that only the paper's rows fill."""
    return [name for name in study.conditions if models_for(config, study, name)]


def runs_of(config: Config, study: StudyConfig) -> list[tuple[str, str]]:
    """Each model with each condition that it runs, on every dataset of the study."""
    return [(model, name) for name in study.conditions for model in models_for(config, study, name)]


def slot(model: str) -> str:
    return "model_" + re.sub(r"\W", "_", model)


class Machine(NamedTuple):
    """What a job asks of the scheduler."""

    threads: int
    mem_mb: int
    runtime: int  # in minutes
    gpus: int | None = None


@dataclass(frozen=True)
class JobNeeds:
    config: Config
    on_cluster: Callable[[], bool]
    whole_studies: Callable[[], bool]  # asking for one shard must not buy the rest of its study
    limits_given: Collection[str] = ()  # with `--resources`

    def limits(self) -> dict[str, int]:
        """One job uses all of an endpoint's concurrency."""
        return {
            slot(name): 1 if model.backend_row.paid else model.concurrency or 1
            for name, model in self.config.models.items()
        }

    def only_replays(self, study: str, dataset: str, model: str) -> bool:
        """Whether a job should find every reply stored, and so needs no turn, weights or GPU."""
        settings = self.config.studies[study]
        is_recorded = settings.recorded and any(Path(settings.recorded, model).glob(f"{dataset}*"))
        return self.config.partial or bool(is_recorded and not settings.sample)

    def runs_locally(self, study: str, dataset: str, model: str) -> bool:
        is_remote = self.config.models[model].backend_row.remote
        return not is_remote and not self.only_replays(study, dataset, model)

    def machine(self, model: str, loads_it: bool = False) -> Machine:
        given = self.config.models[model]
        if loads_it:
            return Machine(given.threads, given.mem_mb or 8000, given.runtime or 480, given.gpus or None)
        return Machine(1, given.mem_mb or 1000, given.runtime or 240)

    def has_buyer(self, study: str, dataset: str, model: str) -> bool:
        """Whether one job gets the whole study's replies before this dataset's shards run."""
        is_paid = self.config.models[model].backend_row.paid
        return self.whole_studies() and is_paid and not self.only_replays(study, dataset, model)

    def needs_slot(self, study: str, dataset: str, model: str) -> bool:
        if self.only_replays(study, dataset, model) or self.has_buyer(study, dataset, model):
            return False
        settings = self.config.models[model]
        is_limited = settings.backend_row.paid or settings.concurrency or slot(model) in self.limits_given
        return bool(is_limited or not self.on_cluster())

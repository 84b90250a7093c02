"""What a command takes from the config's studies of its model and dataset, so as to share their replies."""

from pathlib import Path
from typing import Any

from myopia.config.schema import Config, StudyConfig
from myopia.errors import MyopiaError, suggest

SHARED_KEYS = {"image", "sample", "matcher", "priors"}


def studies_meant(
    config: Config, named: str | None, dataset: str, model: str | None
) -> dict[str, StudyConfig]:
    """The one that is named, or else those that run this model on this dataset."""
    if named is None:
        chosen = {name: config.studies[name] for name in config.study or config.studies}
        return {
            name: each for name, each in chosen.items() if dataset in each.datasets and model in each.models
        }
    if named not in config.studies:
        raise MyopiaError(f'--study "{named}" is not in the config. {suggest(named, config.studies)}')
    return {named: config.studies[named]}


def shared_settings(studies: dict[str, StudyConfig], keys: set[str]) -> dict[str, Any]:
    values = [study.model_dump(include=keys, exclude_defaults=True) for study in studies.values()]
    if differing := [key for key in sorted(keys) if any(v.get(key) != values[0].get(key) for v in values)]:
        raise MyopiaError(
            f"The studies {' and '.join(studies)} differ in `{differing[0]}`. Choose one with --study NAME."
        )
    return values[0] if values else {}


def recorded_folder(studies: dict[str, StudyConfig]) -> Path | None:
    return next((Path(study.recorded) for study in studies.values() if study.recorded), None)

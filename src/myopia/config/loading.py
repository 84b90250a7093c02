"""Reading the config: the user's values over the shipped ones, with short errors that name the key."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from myopia.config import checks, schema
from myopia.config.config_files import check_size, overlaid, read_config_file
from myopia.config.methods import declare_methods, with_its_controls, with_trees_settled
from myopia.config.schema import BACKENDS, Config, DatasetConfig, ModelConfig, RunSettings, StudyConfig
from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.io.files import workflow_root
from myopia.methods.conditions import CONDITIONS, Condition

_Section = TypeVar("_Section", bound=BaseModel)
_SECTIONS: dict[str, type[BaseModel]] = {
    "models": ModelConfig,
    "datasets": DatasetConfig,
    "methods": schema.MethodConfig,
    "studies": StudyConfig,
    "image": schema.ImageConfig,
    "price": schema.Price,
}


def load_config(*overrides: Mapping[str, Any]) -> Config:
    shipped = read_config_file(workflow_root() / "config/config.yaml")
    config = with_trees_settled(_validated(Config, reduce(overlaid, overrides, shipped)))
    raise_problems("config", checks.method_problems(config))
    declare_methods(config)
    raise_problems("config", checks.config_problems(config))
    studies = {name: with_its_controls(study) for name, study in config.studies.items()}
    return config.model_copy(update={"studies": studies})


def with_dataset(config: Config, name: str, entry: Mapping[str, Any], sources: Mapping[str, Any]) -> Config:
    """The config with `entry` over that of one dataset, and with other `sources`, such as `release`."""
    known = config.datasets[name].model_dump(exclude_defaults=True) if name in config.datasets else {}
    given = _validated(Config, {**sources, "datasets": {name: overlaid(known, entry)}})
    changes = {key: getattr(given, key) for key in sources} | {"datasets": config.datasets | given.datasets}
    raise_problems("config", checks.dataset_problems(config, name, given.datasets[name]))
    return config.model_copy(update=changes)


def load_run_settings(values: Mapping[str, Any], dataset: DatasetConfig) -> RunSettings:
    settings = _validated(RunSettings, values)
    raise_problems("config", checks.run_problems(settings, [dataset]))
    return settings


def load_model(entry: Mapping[str, Any]) -> ModelConfig:
    model = _validated(ModelConfig, entry)
    raise_problems("The model", checks.model_problems(model))
    return model


def check_can_run(model: ModelConfig, condition: Condition, settings: Mapping[str, Any]) -> None:
    """`settings` are a study's keys, as they were given for this run alone."""
    if model.embeds and not condition.suits_embeddings:
        choices = [name for name, each in CONDITIONS.items() if each.suits_embeddings]
        raise MyopiaError(
            f"{model.id} is an embedding model, and cannot run {condition.name}. Choose from: "
            f"{', '.join(choices)}."
        )
    if condition.needs_embeddings and not model.embeds:
        raise MyopiaError(
            f"{condition.name} needs embeddings, which {model.id} does not give. Use an image encoder "
            "with `backend: clip`, such as google/siglip2-base-patch16-224 or facebook/dinov2-small."
        )
    if of_studies := settings.keys() & StudyConfig.model_fields.keys() - RunSettings.model_fields.keys():
        raise MyopiaError(f"{min(of_studies)}: has no effect outside a study of the workflow. Remove it.")
    raise_problems("config", checks.idle_settings(_validated(RunSettings, settings), [condition], [model]))


def _validated(kind: type[_Section], values: Mapping[str, Any]) -> _Section:
    check_size(values)
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        # A union reports one error for each of its forms; the first for each key is enough.
        problems = {_where(problem): _explain(problem, kind) for problem in reversed(error.errors())}
        raise_problems("config", [f"{where}: {what}" for where, what in reversed(problems.items())])
        raise


def _where(problem: ErrorDetails) -> str:
    parts = [str(part) for part in problem["loc"]]
    form_of_a_union = re.compile(r".*\[.*|str|Drafted|PatchedTree")
    end = next((n for n, part in enumerate(parts) if n > 1 and form_of_a_union.fullmatch(part)), len(parts))
    return ".".join(parts[:end])


def _explain(problem: ErrorDetails, top: type[BaseModel]) -> str:
    """Never repeats the value, which could be a key."""
    location = [str(part) for part in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        if checks.SECRET_NAME.fullmatch(location[-1]):
            return "keys do not belong in the config. Put it in a variable, named by api_key_env."
        section = _SECTIONS.get(location[-2 if len(location) > 3 else 0], top)
        return f"not a setting. {suggest(location[-1], section.model_fields)}"
    if problem["type"] == "string_pattern_mismatch" and location[-1] in ("backend", "function"):
        others = f"{', '.join(BACKENDS)}, " if location[-1] == "backend" else ""
        return f"expected {others}FILE.py:NAME or package.module:NAME."
    if problem["type"] == "string_pattern_mismatch":
        return "a name takes only letters, digits and . _ - inside it. A model's own name goes in id."
    if location[2:3] == ["compare"]:
        return "expected a list of pairs, as in [[tree_vote, tree], [small/tree, big/zero_shot]]."
    if problem["type"] == "model_type":
        return "expected `key: value` entries."
    return "missing." if problem["type"] == "missing" else f"{problem['msg']}."

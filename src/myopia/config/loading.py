"""Reading the config: the user's values over the shipped ones, with short errors that name the key."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from myopia.config import schema
from myopia.config.backends import BACKENDS
from myopia.config.compared import compare_problems
from myopia.config.config_files import check_size, read_config_file
from myopia.config.effects import idle_settings
from myopia.config.methods import declare_methods, method_problems, with_trees_settled
from myopia.config.schema import LOCAL, Config, DatasetConfig, Drafted, ModelConfig, RunSettings, StudyConfig
from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.io.files import workflow_root
from myopia.io.locations import check_url
from myopia.methods.conditions import CONDITIONS, Condition, with_controls
from myopia.models.openai.providers import provider_for
from myopia.paper.names import PAPER_DATASETS

DEFAULT_CLIP_MODEL = "clip"
RESERVED_STUDIES = ("shards", "trees", "weights")  # folders of results/ that are not studies
_Section = TypeVar("_Section", bound=BaseModel)
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w{0,29}|[A-Z_][A-Z0-9_]*")
_SECRET_NAME = re.compile(r"(api[-_]?)?key|(access[-_]?)?token|secret|password|authorization", re.IGNORECASE)
_SECTIONS: dict[str, type[BaseModel]] = {
    "models": ModelConfig,
    "datasets": DatasetConfig,
    "methods": schema.MethodConfig,
    "studies": StudyConfig,
    "image": schema.ImageConfig,
    "price": schema.Price,
}


def load_config(*overrides: Mapping[str, Any]) -> Config:
    values = read_config_file(workflow_root() / "config/config.yaml")
    for override in overrides:
        check_size(override)
        values = _merged(values, override)
    config = with_trees_settled(_validated(Config, values))
    problems = (
        f"methods.{name}: {each}"
        for name, entry in config.methods.items()
        for each in method_problems(name, entry)
    )
    raise_problems("config", list(problems))
    declare_methods(config)
    raise_problems("config", list(_problems(config)))
    return config.model_copy(
        update={"studies": {name: _with_controls(study) for name, study in config.studies.items()}}
    )


def with_dataset(config: Config, name: str, entry: Mapping[str, Any], sources: Mapping[str, Any]) -> Config:
    """The config with `entry` over that of one dataset, and with other `sources`, such as `release`."""
    check_size(entry)
    known = config.datasets[name].model_dump(exclude_defaults=True) if name in config.datasets else {}
    given = _validated(Config, {**sources, "datasets": {name: _merged(known, entry)}})
    changes = {key: getattr(given, key) for key in sources} | {"datasets": config.datasets | given.datasets}
    problems = _dataset_problems(config, name, given.datasets[name])
    raise_problems("config", [f"datasets.{name}{problem}" for problem in problems])
    return config.model_copy(update=changes)


def load_run_settings(values: Mapping[str, Any], dataset: DatasetConfig) -> RunSettings:
    settings = _validated(RunSettings, values)
    raise_problems("config", list(_run_problems(settings, [dataset])))
    return settings


def load_model(entry: Mapping[str, Any]) -> ModelConfig:
    check_size(entry)
    model = _validated(ModelConfig, entry)
    raise_problems("The model", list(model_problems(model)))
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
    raise_problems("config", list(idle_settings(_validated(RunSettings, settings), [condition], [model])))


def _validated(kind: type[_Section], values: Mapping[str, Any]) -> _Section:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        # A union reports one error for each of its forms; the first for each key is enough.
        problems = {_where(problem): _explain(problem, kind) for problem in reversed(error.errors())}
        raise_problems("config", [f"{where}: {what}" for where, what in reversed(problems.items())])
        raise


def _with_controls(study: StudyConfig) -> StudyConfig:
    if not study.controls:
        return study
    conditions = with_controls(study.conditions)
    parents = {name: CONDITIONS[name].control_of for name in conditions}
    limits = {name: study.limits[parent] for name, parent in parents.items() if parent in study.limits}
    return study.model_copy(update={"conditions": conditions, "limits": limits | study.limits})


def models_for(config: Config, study: StudyConfig, condition: str) -> list[str]:
    """Chat models take all but the embedding conditions, and CLIP-like models all that suit them."""
    about = CONDITIONS[condition]
    embedding = about.kind == "embedding"
    names = [
        name
        for name in study.models
        if (about.suits_embeddings if config.models[name].embeds else not about.needs_embeddings)
    ]
    return names or ([DEFAULT_CLIP_MODEL] if embedding and (study.models or not study.reference) else [])


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping | None):
            merged[key] = _merged(merged[key], value or {})
        else:
            merged[key] = value
    return merged


def _where(problem: ErrorDetails) -> str:
    parts = [str(part) for part in problem["loc"]]
    form_of_a_union = re.compile(r".*\[.*|str|Drafted|PatchedTree")
    end = next((n for n, part in enumerate(parts) if n > 1 and form_of_a_union.fullmatch(part)), len(parts))
    return ".".join(parts[:end])


def _explain(problem: ErrorDetails, top: type[BaseModel]) -> str:
    """Never repeats the value, which could be a key."""
    location: Sequence[str] = [str(part) for part in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        if _SECRET_NAME.fullmatch(location[-1]):
            return (
                "keys do not belong in the config. Put it in an environment variable, named by api_key_env."
            )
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


def _problems(config: Config) -> Iterator[str]:
    first_with: dict[str, str] = {}
    for name, model in config.models.items():
        yield from (f"models.{name}.{problem}" for problem in model_problems(model))
        first = first_with.setdefault(model.identity, name) if model.is_own_code else name
        if config.models[first].backend != model.backend:
            yield f"models.{name}.id: it would get the replies of {first}. Give other code another id."
    for name, dataset in config.datasets.items():
        yield from (f"datasets.{name}{problem}" for problem in _dataset_problems(config, name, dataset))
    for name, study in config.studies.items():
        if name in RESERVED_STUDIES:
            yield f"studies.{name}: results/{name} is taken. Choose another name."
        yield from (f"studies.{name}.{problem}" for problem in _study_problems(config, study))
        if name in config.study:  # a shipped study that the user has not chosen stands in no one's way
            yield from (f"studies.{name}.{problem}" for problem in reference_problems(config, study))
    yield from _undefined("study", config.study, config.studies)


def _header_problems(headers: Mapping[str, str]) -> Iterator[str]:
    if len({name.lower() for name in headers}) < len(headers):
        yield "headers: a header is given twice, in different letter case."
    for name, variable in headers.items():
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
            yield "headers: a header's name takes only letters, digits and . _ -, as in {api-key: MY_KEY}."
        elif name.lower() in ("content-length", "content-type", "transfer-encoding"):
            yield f"headers: {name} cannot be set."
        elif not _VARIABLE_NAME.fullmatch(variable):
            yield f"headers: {name} takes the name of an environment variable, and never the value."


def _local_option_problems(model: ModelConfig) -> Iterator[str]:
    own_keys = ("dtype", "revision", "trust_remote_code", "device_map")
    for group in ("model_kwargs", "processor_kwargs", "chat_template_kwargs"):
        for name in getattr(model, group):
            if _SECRET_NAME.fullmatch(name.removeprefix("use_auth_")):
                yield f"{group}: keys do not belong in the config. Set HF_TOKEN, or run `hf auth login`."
            elif (own := name.removeprefix("torch_")) in own_keys:
                yield f"{group}: {name} cannot be set here. Use the model's own key {own}."


def model_problems(model: ModelConfig) -> Iterator[str]:
    if not model.backend_row.remote:
        if model.base_url:
            yield "base_url: a model that runs in this process has none. Remove it, or set `backend: openai`."
        if model.batch or model.service_tier:
            yield "batch and service_tier are for an endpoint. A local model has batch_size."
        if model.extra_body or model.provider:
            yield "extra_body and provider are for an endpoint. A local model has model_kwargs."
        yield from _local_option_problems(model)
        return
    if local := model.model_dump(include=model.marked(LOCAL), exclude_defaults=True):
        yield f"{min(local)}: only for `backend: local`. An endpoint's options go in extra_body."
    if model.api_key_env is not None and not _VARIABLE_NAME.fullmatch(model.api_key_env):
        yield "api_key_env: takes the name of an environment variable, such as MY_API_KEY, and never the key."
    yield from _header_problems(model.headers)
    if any(_SECRET_NAME.fullmatch(name) for name in model.extra_body):
        yield "extra_body: keys do not belong in the config. Use api_key_env."
    if taken := model.extra_body.keys() & {
        "model",
        "messages",
        "stream",
        "n",
        "max_tokens",
        "max_completion_tokens",
    }:
        yield f"extra_body: {min(taken)} cannot be set here. A token cap goes in the model's max_tokens."
    if model.backend != "openai":
        return
    if model.base_url is None:
        yield "base_url: missing. Give the endpoint's URL, or set `backend: local` to run the model here."
        return
    try:
        address = urlsplit(model.base_url)
        if "@" in address.netloc or any(_SECRET_NAME.fullmatch(name) for name, _ in parse_qsl(address.query)):
            raise MyopiaError(
                "holds a key or password. Put it in an environment variable, named by api_key_env."
            )
        check_url(model.base_url)
    except (MyopiaError, ValueError) as error:
        yield f"base_url: {error}"
        return
    try:
        if not provider_for(model.base_url, model.provider).batch_requests and model.batch:
            yield "batch: this provider has no Batch API like OpenAI's. Remove it."
    except MyopiaError as error:
        yield str(error)


def _dataset_problems(config: Config, name: str, dataset: DatasetConfig) -> Iterator[str]:
    if dataset.fit_split and dataset.fit_split == dataset.split:
        yield ".fit_split: is the split that is scored. Name another, or remove it to cross-fit."
    if name in PAPER_DATASETS:
        allowed = {"tree", "other_trees", "questions", "traits", "prompts", "private"}
        for key in sorted(dataset.model_dump(exclude_defaults=True).keys() - allowed):
            yield f".{key}: {name} is the paper's dataset. Give your own another name."
    elif not (dataset.images or dataset.labels):
        yield ": needs `images`, `labels` or both."
    for key, value in {
        "tree": dataset.tree,
        "questions": dataset.questions,
        "traits": dataset.traits,
    }.items():
        if isinstance(value, Drafted):
            yield from _undefined(f".{key}.draft", [value.draft], config.models)


def _study_problems(config: Config, study: StudyConfig) -> Iterator[str]:
    undefined = [
        *_undefined("datasets", study.datasets, [*PAPER_DATASETS, *config.datasets]),
        *_undefined("models", study.models, config.models),
        *_undefined("conditions", study.conditions, CONDITIONS),
        *_undefined("limits", list(study.limits), study.conditions),
    ]
    yield from undefined
    if undefined:
        return
    entries = {name: config.datasets.get(name, DatasetConfig()) for name in study.datasets}
    has_reference = study.reference and entries.keys() & PAPER_DATASETS.keys()
    if not has_reference and not any(models_for(config, study, name) for name in study.conditions):
        yield "models: none of them can run these conditions. Name a model, and a condition for it."
    yield from _run_problems(study, list(entries.values()))
    models = [config.models[name] for name in study.models]
    yield from idle_settings(study, [CONDITIONS[name] for name in study.conditions], models) if models else ()
    titles = [entry.title or PAPER_DATASETS.get(name, name) for name, entry in entries.items()]
    if len(set(titles)) < len(titles):
        yield "datasets: two of them have the same title."
    if len({config.models[name].title or name for name in study.models}) < len(study.models):
        yield "models: two of them have the same title."
    whole = _with_controls(study)
    yield from compare_problems(whole, {name: models_for(config, whole, name) for name in whole.conditions})


def _run_problems(settings: RunSettings, datasets: Sequence[DatasetConfig]) -> Iterator[str]:
    yield from _undefined("trees", settings.trees, {name for each in datasets for name in each.other_trees})
    if settings.fit_first and not settings.fit_images:
        yield "fit_first: needs fit_images, which says how many images come first."
    has_room = settings.limit or settings.fit_first or all(entry.fit_split for entry in datasets)
    if settings.fit_images and not has_room:
        yield "fit_images: needs a limit, since they are taken from the images outside it."
    if (
        settings.image.min_side
        and settings.image.max_side
        and settings.image.min_side > settings.image.max_side
    ):
        yield "image: min_side is larger than max_side."


def reference_problems(config: Config, study: StudyConfig) -> Iterator[str]:
    for name in study.datasets:
        if study.reference and name in PAPER_DATASETS and config.datasets.get(name, DatasetConfig()).tree:
            yield f"reference: the paper's models did not walk datasets.{name}.tree. Move it to other_trees."


def _undefined(key: str, names: Sequence[str], known: Any) -> Iterator[str]:
    return (f'{key}: "{name}" is not defined. {suggest(name, known)}' for name in names if name not in known)

"""What can be wrong with a config whose values have the right types. Each problem names its key."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from myopia.config.methods import condition_row, models_for, with_its_controls
from myopia.config.schema import LOCAL, Config, DatasetConfig, Drafted, ModelConfig, RunSettings, StudyConfig
from myopia.errors import MyopiaError, suggest
from myopia.io.paths import DRAFTS
from myopia.io.web import check_url
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS, DESCRIPTIONS, Condition, built_in
from myopia.paper.names import CLIP_MODEL, PAPER_DATASETS, PAPER_MODELS, PAPER_STUDY

RESERVED_STUDIES = ("shards", "trees", "weights")  # folders of results/ that are not studies
_SET_BY_US = {"model", "messages", "stream", "n", "max_tokens", "max_completion_tokens"}
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w{0,29}|[A-Z_][A-Z0-9_]*")
SECRET_NAME = re.compile(r"(api[-_]?)?key|(access[-_]?)?token|secret|password|authorization", re.IGNORECASE)
_NEEDS: dict[str, tuple[Callable[[Condition], bool], str]] = {
    "temperatures": (lambda each: each.sampled, "samples its replies"),
    "repeats": (lambda each: each.sampled or each.fitted, "samples its replies or is fitted"),
    "trees": (lambda each: each.uses_tree, "walks a tree"),
    "matcher": (lambda each: each.uses_matcher, "walks a tree as the paper does"),
    "fit_images": (lambda each: each.fitted, "is fitted"),
    "priors": (lambda each: each.fitted, "is fitted"),
    "fit_labels": (lambda each: each.fitted and each.uses_labels, "is fitted on labels"),
    "image.first": (lambda each: each.sampled, "puts the text before the image"),
}


def config_problems(config: Config) -> Iterator[str]:
    first_with: dict[str, str] = {}
    for name, model in config.models.items():
        yield from (f"models.{name}.{problem}" for problem in model_problems(model))
        first = first_with.setdefault(model.identity, name) if model.is_own_code else name
        if config.models[first].backend != model.backend:
            yield f"models.{name}.id: it would get the replies of {first}. Give other code another id."
    for name, dataset in config.datasets.items():
        yield from dataset_problems(config, name, dataset)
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
            if SECRET_NAME.fullmatch(name.removeprefix("use_auth_")):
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
    if any(SECRET_NAME.fullmatch(name) for name in model.extra_body):
        yield "extra_body: keys do not belong in the config. Use api_key_env."
    if taken := model.extra_body.keys() & _SET_BY_US:
        yield f"extra_body: {min(taken)} cannot be set here. A token cap goes in the model's max_tokens."
    if model.backend != "openai":
        return
    if model.base_url is None:
        yield "base_url: missing. Give the endpoint's URL, or set `backend: local` to run the model here."
        return
    try:
        address = urlsplit(model.base_url)
        if "@" in address.netloc or any(SECRET_NAME.fullmatch(name) for name, _ in parse_qsl(address.query)):
            raise MyopiaError("holds a key or password. Put it in a variable, named by api_key_env.")
        check_url(model.base_url)
    except (MyopiaError, ValueError) as error:
        yield f"base_url: {error}"
        return
    from myopia.models.openai.providers import provider_for  # which most of a workflow's jobs do without

    try:
        if not provider_for(model.base_url, model.provider).batch_requests and model.batch:
            yield "batch: this provider has no Batch API like OpenAI's. Remove it."
    except MyopiaError as error:
        yield str(error)


def dataset_problems(config: Config, name: str, dataset: DatasetConfig) -> Iterator[str]:
    if dataset.fit_split and dataset.fit_split == dataset.split:
        yield f"datasets.{name}.fit_split: is the scored split. Name another, or remove it to cross-fit."
    if name in PAPER_DATASETS:
        allowed = {"tree", "other_trees", "questions", "traits", "prompts", "private"}
        for key in sorted(dataset.model_dump(exclude_defaults=True).keys() - allowed):
            yield f"datasets.{name}.{key}: {name} is the paper's dataset. Give your own another name."
    elif not (dataset.images or dataset.labels):
        yield f"datasets.{name}: needs `images`, `labels` or both."
    for key in DRAFTS:
        if isinstance(value := getattr(dataset, key), Drafted):
            yield from _undefined(f"datasets.{name}.{key}.draft", [value.draft], config.models)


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
    yield from run_problems(study, list(entries.values()))
    models = [config.models[name] for name in study.models]
    yield from idle_settings(study, [CONDITIONS[name] for name in study.conditions], models) if models else ()
    titles = [entry.title or PAPER_DATASETS.get(name, name) for name, entry in entries.items()]
    if len(set(titles)) < len(titles):
        yield "datasets: two of them have the same title."
    if len({config.models[name].title or name for name in study.models}) < len(study.models):
        yield "models: two of them have the same title."
    yield from _compare_problems(config, with_its_controls(study))


def run_problems(settings: RunSettings, datasets: Sequence[DatasetConfig]) -> Iterator[str]:
    yield from _undefined("trees", settings.trees, {name for each in datasets for name in each.other_trees})
    if settings.fit_first and not settings.fit_images:
        yield "fit_first: needs fit_images, which says how many images come first."
    has_room = settings.limit or settings.fit_first or all(entry.fit_split for entry in datasets)
    if settings.fit_images and not has_room:
        yield "fit_images: needs a limit, since they are taken from the images outside it."
    if settings.image.max_side and (settings.image.min_side or 0) > settings.image.max_side:
        yield "image: min_side is larger than max_side."


def reference_problems(config: Config, study: StudyConfig) -> Iterator[str]:
    for name in study.datasets:
        if study.reference and name in PAPER_DATASETS and config.datasets.get(name, DatasetConfig()).tree:
            yield f"reference: the paper's models did not walk datasets.{name}.tree. Move it to other_trees."


def _undefined(key: str, names: Sequence[str], known: Any) -> Iterator[str]:
    return (f'{key}: "{name}" is not defined. {suggest(name, known)}' for name in names if name not in known)


def method_problems(config: Config) -> Iterator[str]:
    for name, entry in config.methods.items():
        key = f"methods.{name}"
        if built_in(name) or name in (ANSWER_TABLE, DESCRIPTIONS):
            yield f'{key}: "{name}" is a built-in name. Choose another.'
        elif bool(entry.function) == bool(entry.method):
            yield f"{key}: needs either `function: FILE.py:NAME`, or `method:` with a built-in method."
        elif entry.method and not built_in(entry.method):
            hint = suggest(entry.method, filter(built_in, CONDITIONS))
            yield f'{key}: "{entry.method}" is not a built-in method. {hint}'
        elif entry.method and entry.uses_tree is not None:
            yield f"{key}: uses_tree is only for a function."
        else:
            row = condition_row(name, entry.model_copy(update={"uses_tree": entry.uses_tree is not False}))
            yield from (f"{key}: {each}" for each in idle_settings(RunSettings(**row.settings), [row], []))


def idle_settings(
    settings: RunSettings, conditions: Sequence[Condition], models: Sequence[ModelConfig]
) -> Iterator[str]:
    """Those that would change nothing are refused, or their user would conclude that they have no effect."""
    given = settings.model_dump(exclude_defaults=True)
    given |= {f"image.{key}": value for key, value in given.pop("image", {}).items()}
    if given.get("temperatures") == [0]:  # which is how the other methods do ask
        del given["temperatures"]
    if settings.fit_first:  # then they are skipped, whatever the method
        given.pop("fit_images", None)
    names = ", ".join(each.name for each in conditions)
    for key, (applies, what) in _NEEDS.items():
        if key in given and not any(map(applies, conditions)):
            yield f"{key}: has no effect on {names}. It is for a method that {what}. Remove it."
    for key in ("image.detail", "image.format"):
        if key in given and models and not any(model.backend_row.remote for model in models):
            yield f"{key}: has no effect on a local model, which is given the pixels. Remove it."


def run_named(text: str) -> tuple[str, str, str]:
    """From `[MODEL/]CONDITION[@TREE]`. No model means each in turn, and no tree the dataset's own."""
    model, _, method = text.rpartition("/")
    condition, _, tree = method.partition("@")
    return model, condition, tree


def _compare_problems(config: Config, study: StudyConfig) -> Iterator[str]:
    conditions = [name for name in study.conditions if CONDITIONS[name].ranked or CONDITIONS[name].control]
    references = [f"{PAPER_STUDY}/{name}" for name in (*PAPER_MODELS, CLIP_MODEL) if study.reference]
    for pair in study.compare:
        if run_named(pair[0]) == run_named(pair[1]):
            yield f'compare: "{pair[0]}" is set against itself.'
        for model, condition, tree in map(run_named, pair):
            if condition not in conditions:
                yield (
                    f'compare: "{condition}" is not one of the study\'s conditions that predict a class. '
                    f"A run is written MODEL/CONDITION@TREE or CONDITION. {suggest(condition, conditions)}"
                )
            elif model and model not in (known := models_for(config, study, condition) + references):
                yield f'compare: "{model}" does not run {condition} in this study. {suggest(model, known)}'
            elif tree and not (tree in study.trees and CONDITIONS[condition].uses_tree):
                yield f'compare: {condition} is not run on a tree "{tree}". Check the study\'s `trees`.'

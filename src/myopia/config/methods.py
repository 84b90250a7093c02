"""A config's conditions: its own methods, each study's controls, and which models run each."""

from dataclasses import replace

from myopia.config.schema import Config, MethodConfig, RunSettings, StudyConfig
from myopia.methods.conditions import CONDITIONS, Condition, built_in, declare, with_controls
from myopia.paper.names import PAPER_DATASETS

DEFAULT_CLIP_MODEL = "clip"


def declare_methods(config: Config) -> None:
    declare(condition_row(name, entry) for name, entry in config.methods.items())


def with_trees_settled(config: Config) -> Config:
    """A step sees one dataset, so whether a function gets a tree is settled while all are known."""
    methods = dict(config.methods)
    with_trees = {*PAPER_DATASETS, *(name for name, entry in config.datasets.items() if entry.tree)}
    for name, entry in config.methods.items():
        if entry.function and entry.uses_tree is None:
            studies = [study for study in config.studies.values() if name in study.conditions]
            uses_tree = all(with_trees.issuperset(study.datasets) for study in studies)
            methods[name] = entry.model_copy(update={"uses_tree": uses_tree})
    return config.model_copy(update={"methods": methods})


def condition_row(name: str, entry: MethodConfig) -> Condition:
    settings = {key: value for key, value in entry if key in RunSettings.model_fields and value is not None}
    label = entry.title or name
    if base := built_in(entry.method or ""):
        shares_replies = not settings.keys() & {"image", "sample"}
        row = replace(
            base,
            summary=f"{base.summary} With your own settings.",
            variant_of=base.name,
            shared_step=base.shared_step if shares_replies else None,
        )
    else:
        row = Condition(
            name,
            label,
            entry.function or "",
            "A method of your own.",
            kind="search",
            family="other",
            uses_tree=bool(entry.uses_tree),
            baseline="zero_shot",
            is_own_function=True,
        )
    return replace(row, name=name, label=label, prompts=entry.prompts, settings=settings)


def with_its_controls(study: StudyConfig) -> StudyConfig:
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

"""The config's own methods, which become conditions like any other."""

from collections.abc import Iterator
from dataclasses import replace

from myopia.config.effects import idle_settings
from myopia.config.schema import Config, MethodConfig, RunSettings
from myopia.errors import suggest
from myopia.methods.conditions import ANSWER_TABLE, CONDITIONS, DESCRIPTIONS, Condition, built_in, declare
from myopia.paper.names import PAPER_DATASETS


def declare_methods(config: Config) -> None:
    declare(_row(name, entry) for name, entry in config.methods.items())


def with_trees_settled(config: Config) -> Config:
    """A step sees one dataset, so whether a function gets a tree is settled while all are known."""

    def all_have_trees(method: str) -> bool:
        datasets = (
            name for study in config.studies.values() if method in study.conditions for name in study.datasets
        )
        return all(
            name in PAPER_DATASETS or getattr(config.datasets.get(name), "tree", None) for name in datasets
        )

    methods = {
        name: entry.model_copy(update={"uses_tree": all_have_trees(name)})
        for name, entry in config.methods.items()
        if entry.function and entry.uses_tree is None
    }
    return config.model_copy(update={"methods": config.methods | methods})


def method_problems(name: str, entry: MethodConfig) -> Iterator[str]:
    if built_in(name) or name in (ANSWER_TABLE, DESCRIPTIONS):
        yield f'"{name}" is a built-in name. Choose another.'
    elif bool(entry.function) == bool(entry.method):
        yield "needs either `function: FILE.py:NAME`, or `method:` with a built-in method."
    elif entry.method and not built_in(entry.method):
        hint = suggest(entry.method, filter(built_in, CONDITIONS))
        yield f'"{entry.method}" is not a built-in method. {hint}'
    elif entry.method and entry.uses_tree is not None:
        yield "uses_tree is only for a function."
    else:
        row = _row(name, entry.model_copy(update={"uses_tree": entry.uses_tree is not False}))
        yield from idle_settings(RunSettings(**row.settings), [row], [])


def _row(name: str, entry: MethodConfig) -> Condition:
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

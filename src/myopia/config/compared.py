"""The runs that a study's `compare` names, each as `[MODEL/]CONDITION[@TREE]`."""

from collections.abc import Iterator
from typing import NamedTuple

from myopia.config.schema import StudyConfig
from myopia.errors import suggest
from myopia.methods.conditions import CONDITIONS
from myopia.paper.names import CLIP_MODEL, PAPER_MODELS, PAPER_STUDY

_REFERENCE_MODELS = [f"{PAPER_STUDY}/{name}" for name in (*PAPER_MODELS, CLIP_MODEL)]


class RunName(NamedTuple):
    model: str  # empty for each model in turn
    condition: str
    tree: str  # empty for the dataset's own


def run_named(text: str) -> RunName:
    model, _, method = text.rpartition("/")
    condition, _, tree = method.partition("@")
    return RunName(model, condition, tree)


def compare_problems(study: StudyConfig, models: dict[str, list[str]]) -> Iterator[str]:
    """`models` has those that run each condition."""
    conditions = [name for name in study.conditions if CONDITIONS[name].ranked or CONDITIONS[name].control]
    for pair in study.compare:
        if run_named(pair[0]) == run_named(pair[1]):
            yield f'compare: "{pair[0]}" is set against itself.'
        for model, condition, tree in map(run_named, pair):
            known = [*models.get(condition, []), *(_REFERENCE_MODELS if study.reference else [])]
            trees = study.trees if condition in conditions and CONDITIONS[condition].uses_tree else []
            if condition not in conditions:
                yield (
                    f'compare: "{condition}" is not one of the study\'s conditions that predict a class. '
                    f"A run is written MODEL/CONDITION@TREE or CONDITION. {suggest(condition, conditions)}"
                )
            elif model and model not in known:
                yield f'compare: "{model}" does not run {condition} in this study. {suggest(model, known)}'
            elif tree and tree not in trees:
                yield f'compare: {condition} is not run on a tree "{tree}". Check the study\'s `trees`.'

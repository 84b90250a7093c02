"""One row for each table and figure. The Snakefile imports this, so it stays light.

To add a table, write a function from `Results` to `tabulate(...)` and give it a row here.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from myopia.config.schema import StudyConfig
from myopia.methods.selection import conditions_with, first_tree, first_zero_shot

TABLE_SUFFIXES = ("csv", "md", "tex")
FIGURE_SUFFIXES = ("pdf", "png")

Choice = Callable[[Collection[str]], set[str]]  # picks from a study's conditions


class Output(NamedTuple):
    """A study has it if each choice in `needs` picks a condition. It reads those, and any in `also`."""

    function: str  # `module:function` within myopia.tables or myopia.figures
    needs: Sequence[Choice]
    also: tuple[Choice, ...] = ()
    only_if: Callable[[StudyConfig], bool] = lambda study: True

    def reads(self, conditions: Collection[str]) -> set[str]:
        return _any(*self.needs, *self.also)(conditions)


def _with(**fields: object) -> Choice:
    return lambda conditions: {*conditions} & {*conditions_with(**fields)}


def _named(*names: str) -> Choice:
    return lambda conditions: {*conditions} & {*names}


def _any(*choices: Choice) -> Choice:
    return lambda conditions: {name for choose in choices for name in choose(conditions)}


def _zero_shot(conditions: Collection[str]) -> set[str]:
    return {*conditions} & {first_zero_shot(conditions)}


def _tree(conditions: Collection[str]) -> set[str]:
    return {*conditions} & {first_tree(conditions)}


def _walked(conditions: Collection[str]) -> set[str]:
    return _WALKS(_tree(conditions))


def _other_methods(conditions: Collection[str]) -> set[str]:
    """For the paper's two methods alone, the cost frontier is the figure of the methods."""
    return _METHODS(conditions) - {"zero_shot", "zero_shot_described", "tree"}


def _has_two_to_compare(study: StudyConfig) -> bool:
    return len(_RANKED(study.conditions) - _EMBEDDINGS(study.conditions)) > 1


_RANKED, _CONTROLS, _WALKS = _with(ranked=True), _with(control=True), _with(kind="walk")
_EMBEDDINGS, _SWEEP = _with(kind="embedding"), _named("prompt_sweep")
_METHODS = _with(family=True)
_SAMPLED, _FITTED = _with(ranked=True, sampled=True), _with(ranked=True, fitted=True)
_CONFIDENT = _any(_FITTED, _with(ranked=True, shared_step="answer_table"))
_POOLS = _any(_with(uses_pool=True, control=None), _with(decides="by_key", reads_embeddings=False))
_LADDER = (
    [_with(decides="by_traits", variant_of=None)],
    (_with(decides="by_key"), _WALKS, _with(family="zero_shot")),
)
_BY_CONDITION = _any(_SAMPLED, _zero_shot, _tree)
_PAIRED = [_zero_shot, _tree]
_FRONTIER = _named("clip", "zero_shot", "zero_shot_named", "cot")
_PROBES = _named("label_probe", "image_probe")
_AUDITED = [_WALKS, _named("label_probe"), _named("image_probe")]

TABLES = {
    "summary": Output("runs:summary", [_RANKED]),
    "leaderboard": Output("runs:leaderboard", [_RANKED]),
    "table1": Output("paper.accuracy:table1", [_BY_CONDITION]),
    "table2": Output("paper.paired:table2", _PAIRED),
    "table3": Output("paper.accuracy:table3", [_EMBEDDINGS]),
    "table4": Output("paper.probes:table4", [_PROBES]),
    "table5": Output("paper.probes:table5", [_named("image_probe")]),
    "table6": Output("paper.walks:table6", [_walked]),
    "s1": Output("paper.accuracy:s1", [_BY_CONDITION]),
    "s2": Output("paper.paired:s2", _PAIRED),
    "s3": Output("paper.accuracy:s3", [_SWEEP]),
    "s4": Output("paper.accuracy:s4", [_SWEEP]),
    "s5": Output("paper.probes:s5", [_named("global_list_probe")]),
    "s6": Output("paper.probes:s6", [_named("numbered_probe")]),
    "s7": Output("paper.probes:s7", [_named("numbered_probe")]),
    "s8": Output("paper.audit:s8", [_walked]),
    "s9": Output("paper.audit:s9", _AUDITED),
    "methods": Output("methods:methods", [_METHODS], (_CONTROLS,)),
    "questions": Output("methods:questions", [_POOLS]),
    "traits": Output("methods:traits", [_with(uses_traits=True)]),
    "reader_controls": Output("methods:reader_controls", [_with(reads_embeddings=True)]),
    "ladder": Output("methods:ladder", *_LADDER),
    "per_class": Output("methods:per_class", [_RANKED]),
    "thresholds": Output("methods:thresholds", [_CONFIDENT]),
    "mcnemar": Output("runs:mcnemar", [_zero_shot], (_RANKED,), _has_two_to_compare),
    "comparisons": Output("runs:comparisons", [], (_RANKED, _CONTROLS)),
    "verdicts": Output("runs:verdicts", [_RANKED], (_CONTROLS,)),
    "blame": Output("paper.walks:blame", [_WALKS]),
    "repeats": Output("runs:repeats", [_any(_SAMPLED, _FITTED)], only_if=lambda study: study.repeats > 1),
    "cost": Output("runs:cost", [_any(_RANKED, _CONTROLS, _SWEEP)], only_if=lambda study: bool(study.models)),
    "cost_frontier": Output("paper.accuracy:cost_frontier", _PAIRED, (_FRONTIER,)),
    "external_accuracy": Output("paper.accuracy:external_accuracy", [_named("cot", "clip")]),
    "class_wins": Output("paper.paired:class_wins", _PAIRED),
    "class_accuracy": Output("paper.paired:class_accuracy", _PAIRED),
    "failure_breakdown": Output("paper.walks:failure_breakdown", [_WALKS]),
    "depth_profile": Output("paper.walks:depth_profile", [_WALKS]),
    "audit_node_model": Output("paper.audit:audit_node_model", [_WALKS], (_PROBES,)),
    "audit_grounding": Output("paper.audit:audit_grounding", _AUDITED),
    "audit_regression": Output("paper.audit:audit_regression", _AUDITED),
    "audit_text": Output("paper.audit:audit_text", _AUDITED),
}
FIGURES = {
    "accuracy": Output("paper:accuracy", [_BY_CONDITION]),
    "cost_frontier": Output("paper:cost_frontier", _PAIRED, (_FRONTIER,)),
    "depth_profile": Output("paper:depth_profile", [_walked]),
    "prompt_sweep": Output("paper:prompt_sweep", [_SWEEP]),
    "confusion": Output("confusion:confusion", [_RANKED]),
    "random_keys": Output("keys:random_keys", [_with(decides="by_key")], (_WALKS,)),
    "ladder": Output("keys:ladder", *_LADDER),
    "methods": Output("methods:methods", [_other_methods], (_METHODS, _CONTROLS)),
}


def tables_for(study: StudyConfig) -> list[str]:
    return _allowed(TABLES, study)


def figures_for(study: StudyConfig) -> list[str]:
    return _allowed(FIGURES, study)


def _allowed(outputs: Mapping[str, Output], study: StudyConfig) -> list[str]:
    return [
        name
        for name, output in outputs.items()
        if output.only_if(study) and all(choose(study.conditions) for choose in output.needs)
    ]

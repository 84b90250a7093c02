"""One row for each table and figure. The Snakefile imports this, so it stays light."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from myopia.config.schema import StudyConfig
from myopia.methods.conditions import CONDITIONS, KEYS, POOL_METHODS, RANKED, Condition

TABLE_SUFFIXES = ("csv", "md", "tex")
FIGURE_SUFFIXES = ("pdf", "png")


def _conditions(wanted: Callable[[Condition], object]) -> list[str]:
    return [name for name, each in CONDITIONS.items() if wanted(each)]


# The paper's tables set one zero-shot against one tree: in each of these, the first that the study has.
ZERO_SHOTS = tuple(_conditions(lambda each: each.family in ("zero_shot", "zero_shot_fitted")))
_WALKED = tuple(dict.fromkeys(["tree", "tree_constrained", *_conditions(lambda each: each.kind == "walk")]))
TREES = tuple(dict.fromkeys([*_WALKED, *_conditions(lambda each: each.family == "tree")]))


def first_of(choices: Sequence[str], conditions: Collection[str]) -> str:
    return next((name for name in choices if name in conditions), choices[0])


class Output(NamedTuple):
    """It needs one condition from each group in `needs`. It reads those, and any in `also`.

    Of a group that is a tuple it reads only the first that the study has.
    """

    analysis: str  # `module:function` within myopia.analysis
    form: str  # a table's within myopia.tables.layouts, a figure's within myopia.figures
    needs: tuple[Collection[str], ...]
    also: frozenset[str]
    only_if: Callable[[StudyConfig], bool]
    among: tuple[Collection[str], ...] = ()  # the groups that it reads, where they are not those of `needs`

    def reads_in(self, study: StudyConfig) -> frozenset[str]:
        return self.also.union(
            *(
                [first_of(group, study.conditions)] if isinstance(group, tuple) else group
                for group in self.among or self.needs
            )
        )


def _output(
    analysis: str,
    form: str,
    *needs: Collection[str],
    also: Collection[str] = (),
    only_if: Callable[[StudyConfig], bool] = lambda study: True,
) -> Output:
    return Output(analysis, form, needs, frozenset(also), only_if)


_PROBES = {"label_probe", "image_probe"}
_WALKS = set(_WALKED)
_KEYS = set(KEYS)
_EMBEDDINGS = set(_conditions(lambda each: each.kind == "embedding"))
_METHODS = set(_conditions(lambda each: each.family))
_CONTROLS = set(_conditions(lambda each: each.control))
_POOL_METHODS = set(POOL_METHODS)
_PREDICTING = set(_conditions(lambda each: each.kind != "probe"))
_RANKED = set(RANKED)
_SAMPLED = {name for name in _RANKED if CONDITIONS[name].sampled}
_FITTED = {name for name in _RANKED if CONDITIONS[name].fitted}
_CONFIDENT = _FITTED | {"zero_shot_scored", "tree_constrained", "tree_vote", "tree_search"}
_FRONTIER = {"clip", "zero_shot", "zero_shot_named", "cot"}
_AUDITED = (_WALKS, {"label_probe"}, {"image_probe"})


def _has_two_to_compare(study: StudyConfig) -> bool:
    return len((_RANKED - _EMBEDDINGS) & {*study.conditions}) > 1


def _by_condition(analysis: str, form: str) -> Output:
    """Of the sampled conditions, and of those that stand in for ZS and Tree."""
    return _output(f"paper.accuracy_tables:{analysis}", form, _SAMPLED | {*ZERO_SHOTS, *TREES})._replace(
        among=(_SAMPLED, ZERO_SHOTS, TREES)
    )


TABLES = {
    "leaderboard": _output("leaderboard:leaderboard", "rankings:leaderboard", _RANKED),
    "table1": _by_condition("by_condition", "accuracy:table1"),
    "table2": _output("paper.paired:agreement", "paired:table2", ZERO_SHOTS, TREES),
    "table3": _output("paper.accuracy_tables:embeddings", "accuracy:table3", _EMBEDDINGS),
    "table4": _output("paper.probes:grounding", "probes:table4", _PROBES),
    "table5": _output("paper.probes:grounding_by_depth", "probes:table5", {"image_probe"}),
    "table6": _output("paper.walks:calls_and_failures", "walks:table6", _WALKED),
    "s1": _by_condition("by_condition", "accuracy:s1"),
    "s2": _output("paper.paired:bootstrap", "paired:s2", ZERO_SHOTS, TREES),
    "s3": _output("paper.sweep:full_sweeps", "accuracy:s3", {"prompt_sweep"}),
    "s4": _output("paper.sweep:small_sweeps", "accuracy:s4", {"prompt_sweep"}),
    "s5": _output("paper.probes:global_list", "probes:s5", {"global_list_probe"}),
    "s6": _output("paper.probes:numbered", "probes:s6", {"numbered_probe"}),
    "s7": _output("paper.probes:numbered_paired", "probes:s7", {"numbered_probe"}),
    "s8": _output("paper.audit:tree_shapes", "audit:s8", _WALKED),
    "s9": _output("paper.audit:retention", "audit:s9", *_AUDITED),
    "methods": _output("methods:methods", "methods:methods", _METHODS, also=_CONTROLS),
    "questions": _output("questions:questions", "methods:questions", _POOL_METHODS),
    "traits": _output("keys:traits", "keys:traits", _KEYS),
    "per_class": _output("classes:per_class", "classes:per_class", _RANKED),
    "thresholds": _output("thresholds:thresholds", "classes:thresholds", _CONFIDENT),
    "mcnemar": _output(
        "paper.paired:mcnemar", "paired:mcnemar", ZERO_SHOTS, also=_RANKED, only_if=_has_two_to_compare
    ),
    "comparisons": _output("comparisons:comparisons", "paired:comparisons", also=_RANKED | _CONTROLS),
    "blame": _output("paper.nodes:blame", "walks:blame", _WALKS),
    "repeats": _output(
        "leaderboard:repeats", "rankings:repeats", _SAMPLED | _FITTED, only_if=lambda study: study.repeats > 1
    ),
    "cost": _output(
        "leaderboard:cost", "rankings:cost", _PREDICTING, only_if=lambda study: bool(study.models)
    ),
    "cost_frontier": _output(
        "paper.accuracy_tables:cost_frontier", "accuracy:cost_frontier", ZERO_SHOTS, TREES, also=_FRONTIER
    ),
    "external_accuracy": _output(
        "paper.accuracy_tables:external", "accuracy:external_accuracy", {"cot", "clip"}
    ),
    "class_wins": _output("paper.paired:class_wins", "paired:class_wins", ZERO_SHOTS, TREES),
    "class_accuracy": _output("paper.paired:class_accuracy", "paired:class_accuracy", ZERO_SHOTS, TREES),
    "failure_breakdown": _output("paper.walks:failure_breakdown", "walks:failure_breakdown", _WALKS),
    "depth_profile": _output("paper.walks:depth_profile", "walks:depth_profile", _WALKED, also=_WALKS),
    "audit_node_model": _output("paper.audit:node_model", "audit:audit_node_model", _WALKS, also=_PROBES),
    "audit_grounding": _output("paper.audit:retained", "audit:audit_grounding", *_AUDITED),
    "audit_regression": _output("paper.audit:regressions", "audit:audit_regression", *_AUDITED),
    "audit_text": _output("paper.audit:quoted_figures", "audit:audit_text", *_AUDITED),
}
FIGURES = {
    "accuracy": _by_condition("at_primary_temperature", "figures:accuracy"),
    "cost_frontier": _output(
        "paper.accuracy_tables:cost_frontier", "figures:cost_frontier", ZERO_SHOTS, TREES, also=_FRONTIER
    ),
    "depth_profile": _output("paper.walks:primary_depth_profile", "figures:depth_profile", _WALKED),
    "prompt_sweep": _output("paper.sweep:full_sweeps", "figures:prompt_sweep", {"prompt_sweep"}),
    "confusion": _output("classes:confusions", "confusion:confusion", _RANKED),
    "random_keys": _output(
        "keys:among_random_keys", "keys:random_keys", _KEYS, also={"tree", "tree_constrained"}
    ),
    # For the paper's two methods alone, the cost frontier is this figure.
    "methods": _output(
        "methods:methods",
        "methods:methods",
        _METHODS - {"zero_shot", "zero_shot_described", "tree"},
        also=_METHODS | _CONTROLS,
    ),
}


def tables_for(study: StudyConfig) -> list[str]:
    return _allowed(TABLES, study)


def figures_for(study: StudyConfig) -> list[str]:
    return _allowed(FIGURES, study)


def _allowed(outputs: Mapping[str, Output], study: StudyConfig) -> list[str]:
    return [
        name
        for name, output in outputs.items()
        if output.only_if(study) and all({*group} & {*study.conditions} for group in output.needs)
    ]

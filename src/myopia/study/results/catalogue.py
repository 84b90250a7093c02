"""One row for each table and figure. The Snakefile imports this, so it stays light."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from myopia.conditions import CONDITIONS, RANKED
from myopia.study.config.schema import StudyConfig

TABLE_SUFFIXES = ("csv", "md", "tex")
FIGURE_SUFFIXES = ("pdf", "png")


class Output(NamedTuple):
    """It needs one condition from each group in `needs`. It reads those, and any in `also`."""

    analysis: str  # `module:function` within myopia.analysis
    form: str  # a table's within myopia.render.layouts, a figure's within myopia.render
    needs: tuple[frozenset[str], ...]
    also: frozenset[str]
    only_if: Callable[[StudyConfig], bool]

    @property
    def reads(self) -> frozenset[str]:
        return self.also.union(*self.needs)


def _output(
    analysis: str,
    form: str,
    *needs: set[str],
    also: Collection[str] = (),
    only_if: Callable[[StudyConfig], bool] = lambda study: True,
) -> Output:
    return Output(analysis, form, tuple(map(frozenset, needs)), frozenset(also), only_if)


_ZERO_SHOT = {"zero_shot", "zero_shot_named"}
_TREE = {"tree"}
_PROBES = {"label_probe", "image_probe"}
_WALKS = {name for name, each in CONDITIONS.items() if each.kind == "walk"}
_EMBEDDINGS = {name for name, each in CONDITIONS.items() if each.kind == "embedding"}
_METHODS = {name for name, each in CONDITIONS.items() if each.family}
_CONTROLS = {name for name, each in CONDITIONS.items() if each.control}
_POOL_METHODS = {name for name, each in CONDITIONS.items() if each.uses_pool} - _CONTROLS
_PREDICTING = {name for name, each in CONDITIONS.items() if each.kind != "probe"}
_RANKED = set(RANKED)
_SAMPLED = {name for name in _RANKED if CONDITIONS[name].sampled}
_FITTED = {name for name in _RANKED if CONDITIONS[name].fitted}
_AUDITED = (_WALKS, {"label_probe"}, {"image_probe"})

TABLES = {
    "leaderboard": _output("leaderboard:leaderboard", "rankings:leaderboard", _RANKED),
    "table1": _output("accuracy_tables:by_condition", "accuracy:table1", _SAMPLED),
    "table2": _output("paired:agreement", "paired:table2", _ZERO_SHOT, _TREE),
    "table3": _output("accuracy_tables:embeddings", "accuracy:table3", _EMBEDDINGS),
    "table4": _output("probes:grounding", "probes:table4", _PROBES),
    "table5": _output("probes:grounding_by_depth", "probes:table5", {"image_probe"}),
    "table6": _output("walks:calls_and_failures", "walks:table6", _TREE),
    "s1": _output("accuracy_tables:by_condition", "accuracy:s1", _SAMPLED),
    "s2": _output("paired:bootstrap", "paired:s2", _ZERO_SHOT, _TREE),
    "s3": _output("sweep:full_sweeps", "accuracy:s3", {"prompt_sweep"}),
    "s4": _output("sweep:small_sweeps", "accuracy:s4", {"prompt_sweep"}),
    "s5": _output("probes:global_list", "probes:s5", {"global_list_probe"}),
    "s6": _output("probes:numbered", "probes:s6", {"numbered_probe"}),
    "s7": _output("probes:numbered_paired", "probes:s7", {"numbered_probe"}),
    "s8": _output("audit:tree_shapes", "audit:s8", _TREE),
    "s9": _output("audit:retention", "audit:s9", *_AUDITED),
    "methods": _output("methods:methods", "methods:methods", _METHODS, also=_CONTROLS),
    "questions": _output("questions:questions", "methods:questions", _POOL_METHODS),
    "mcnemar": _output("paired:mcnemar", "paired:mcnemar", _ZERO_SHOT, _RANKED - _ZERO_SHOT - _EMBEDDINGS),
    "comparisons": _output("comparisons:comparisons", "paired:comparisons", also=_RANKED | _CONTROLS),
    "blame": _output("nodes:blame", "walks:blame", _WALKS),
    "repeats": _output(
        "leaderboard:repeats", "rankings:repeats", _SAMPLED | _FITTED, only_if=lambda study: study.repeats > 1
    ),
    "cost": _output(
        "leaderboard:cost", "rankings:cost", _PREDICTING, only_if=lambda study: bool(study.models)
    ),
    "cost_frontier": _output(
        "accuracy_tables:cost_frontier", "accuracy:cost_frontier", _ZERO_SHOT, _TREE, also={"cot", "clip"}
    ),
    "external_accuracy": _output("accuracy_tables:external", "accuracy:external_accuracy", {"cot", "clip"}),
    "class_wins": _output("paired:class_wins", "paired:class_wins", _ZERO_SHOT, _TREE),
    "class_accuracy": _output("paired:class_accuracy", "paired:class_accuracy", _ZERO_SHOT, _TREE),
    "failure_breakdown": _output("walks:failure_breakdown", "walks:failure_breakdown", _WALKS),
    "depth_profile": _output("walks:depth_profile", "walks:depth_profile", _TREE, also=_WALKS),
    "audit_node_model": _output("audit:node_model", "audit:audit_node_model", _WALKS, also=_PROBES),
    "audit_grounding": _output("audit:retained", "audit:audit_grounding", *_AUDITED),
    "audit_regression": _output("audit:regressions", "audit:audit_regression", *_AUDITED),
    "audit_text": _output("audit:quoted_figures", "audit:audit_text", *_AUDITED),
}
FIGURES = {
    "accuracy": _output("accuracy_tables:at_primary_temperature", "figures:accuracy", _SAMPLED),
    "cost_frontier": _output(
        "accuracy_tables:cost_frontier", "figures:cost_frontier", _ZERO_SHOT, _TREE, also={"cot", "clip"}
    ),
    "depth_profile": _output("walks:primary_depth_profile", "figures:depth_profile", _TREE),
    "prompt_sweep": _output("sweep:full_sweeps", "figures:prompt_sweep", {"prompt_sweep"}),
    # For the paper's two methods alone, the cost frontier is this figure.
    "methods": _output(
        "methods:methods",
        "methods_figure:methods",
        _METHODS - {"zero_shot", "tree"},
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
        if output.only_if(study) and all(group & {*study.conditions} for group in output.needs)
    ]

"""The tables and figures that a study's conditions allow. The Snakefile imports this, so it stays light."""

from collections.abc import Mapping
from typing import NamedTuple

from myopia.conditions import CONDITIONS
from myopia.study.config.schema import StudyConfig

TABLE_SUFFIXES = ("csv", "md", "tex")
FIGURE_SUFFIXES = ("pdf", "png")


class Inputs(NamedTuple):
    """An output needs one condition from each group in `needs`. It reads those, and any in `also`."""

    needs: tuple[frozenset[str], ...]
    also: frozenset[str]

    @property
    def reads(self) -> frozenset[str]:
        return self.also.union(*self.needs)


def _inputs(*needs: set[str], also: set[str] | None = None) -> Inputs:
    return Inputs(tuple(map(frozenset, needs)), frozenset(also or ()))


_ZERO_SHOT = {"zero_shot", "zero_shot_named"}
_TREE = {"tree"}
_PROBES = {"label_probe", "image_probe"}
_WALKS = {name for name, each in CONDITIONS.items() if each.kind == "walk"}
_EMBEDDINGS = {name for name, each in CONDITIONS.items() if each.kind == "embedding"}
_METHODS = {name for name, each in CONDITIONS.items() if each.family}
_PREDICTING = {name for name, each in CONDITIONS.items() if each.kind != "probe"}
_RANKED = _PREDICTING - {"prompt_sweep"}
_SAMPLED = {name for name in _RANKED if CONDITIONS[name].sampled}

_PAIRED = _inputs(_ZERO_SHOT, _TREE)
_AUDIT = _inputs(_WALKS, {"label_probe"}, {"image_probe"})
_FRONTIER = _inputs(_ZERO_SHOT, _TREE, also={"cot", "clip"})

TABLES = {
    "leaderboard": _inputs(_RANKED),
    "table1": _inputs(_SAMPLED),
    "table2": _PAIRED,
    "table3": _inputs(_EMBEDDINGS),
    "table4": _inputs(_PROBES),
    "table5": _inputs({"image_probe"}),
    "table6": _inputs(_TREE),
    "s1": _inputs(_SAMPLED),
    "s2": _PAIRED,
    "s3": _inputs({"prompt_sweep"}),
    "s4": _inputs({"prompt_sweep"}),
    "s5": _inputs({"global_list_probe"}),
    "s6": _inputs({"numbered_probe"}),
    "s7": _inputs({"numbered_probe"}),
    "s8": _inputs(_TREE),
    "s9": _AUDIT,
    "methods": _inputs(_METHODS),
    "mcnemar": _inputs(_ZERO_SHOT, _RANKED - _ZERO_SHOT - _EMBEDDINGS),
    "blame": _inputs(_WALKS),
    "repeats": _inputs(_SAMPLED),
    "cost": _inputs(_PREDICTING),
    "cost_frontier": _FRONTIER,
    "external_accuracy": _inputs({"cot", "clip"}),
    "class_wins": _PAIRED,
    "class_accuracy": _PAIRED,
    "failure_breakdown": _inputs(_WALKS),
    "depth_profile": _inputs(_TREE, also=_WALKS),
    "audit_node_model": _inputs(_WALKS, also=_PROBES),
    "audit_grounding": _AUDIT,
    "audit_regression": _AUDIT,
    "audit_text": _AUDIT,
}
FIGURES = {
    "accuracy": _inputs(_SAMPLED),
    "cost_frontier": _FRONTIER,
    "depth_profile": _inputs(_TREE),
    "prompt_sweep": _inputs({"prompt_sweep"}),
    # For the paper's two methods alone, the cost frontier is this figure.
    "methods": _inputs(_METHODS - {"zero_shot", "tree"}, also=_METHODS),
}


def tables_for(study: StudyConfig) -> list[str]:
    wanted = {"repeats": study.repeats > 1, "cost": bool(study.models)}
    return [name for name in _allowed(TABLES, study) if wanted.get(name, True)]


def figures_for(study: StudyConfig) -> list[str]:
    return _allowed(FIGURES, study)


def _allowed(outputs: Mapping[str, Inputs], study: StudyConfig) -> list[str]:
    return [
        name for name, inputs in outputs.items() if all(group & {*study.conditions} for group in inputs.needs)
    ]

"""The names of the conditions, and what planning and analysis need to know about each.

How each one asks its questions is in `myopia.methods`.
"""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "single",  # one request names the class
    "walk",  # one path from the root, one decision at each node
    "search",  # tree questions in any order, so the steps are not a path
    "probe",  # questions on the true path; gives decisions but no predictions
    "embedding",  # a CLIP-like model
]
Family = Literal["tree", "hybrid", "zero_shot", "zero_shot_fitted"]


@dataclass(frozen=True)
class Condition:
    name: str
    label: str  # as tables print it
    kind: Kind
    family: Family | None = None  # set for the conditions that the methods table compares
    uses_tree: bool = False
    described: bool = False  # needs class descriptions, and image descriptions unless it is an embedding
    sampled: bool = True  # runs at every temperature and repeat
    fitted: bool = False  # learns from other images before it answers


def _decoder(name: str, label: str, kind: Kind, family: Family, fitted: bool = False) -> Condition:
    uses_tree = family in ("tree", "hybrid")
    return Condition(name, label, kind, family, uses_tree=uses_tree, sampled=False, fitted=fitted)


CONDITIONS = {
    condition.name: condition
    for condition in [
        Condition("zero_shot", "ZS", "single", "zero_shot"),
        Condition("zero_shot_named", "ZS named", "single", "zero_shot"),
        Condition("zero_shot_described", "ZS+D", "single", described=True),
        Condition("cot", "CoT", "single"),
        Condition("prompt_sweep", "Sweep", "single"),
        Condition("tree", "Tree", "walk", "tree", uses_tree=True),
        Condition("tree_history", "Tree+H", "walk", uses_tree=True),
        Condition("tree_described", "Tree+D", "walk", uses_tree=True, described=True),
        Condition("tree_history_2025", "Tree+H 2025", "walk", uses_tree=True),
        Condition("tree_described_2025", "Tree+D 2025", "walk", uses_tree=True, described=True),
        Condition("label_probe", "L", "probe", uses_tree=True),
        Condition("image_probe", "I", "probe", uses_tree=True),
        Condition("global_list_probe", "Global list", "probe", uses_tree=True),
        Condition("numbered_probe", "Numbered", "probe", uses_tree=True),
        Condition("clip", "CLIP ZS", "embedding", sampled=False),
        Condition("clip_described", "CLIP+D", "embedding", described=True, sampled=False),
        Condition("chils", "CHiLS", "embedding", uses_tree=True, sampled=False),
        _decoder("zero_shot_scored", "ZS scored", "single", "zero_shot"),
        _decoder("zero_shot_centred", "ZS centred", "single", "zero_shot_fitted", fitted=True),
        _decoder("zero_shot_calibrated", "ZS calibrated", "single", "zero_shot_fitted", fitted=True),
        _decoder("zero_shot_learned", "ZS learned", "single", "zero_shot_fitted", fitted=True),
        _decoder("tree_constrained", "Tree constrained", "walk", "tree"),
        Condition("tree_vote", "Tree vote", "walk", "tree", uses_tree=True),
        Condition("tree_whole", "Whole tree", "single", "hybrid", uses_tree=True),
        _decoder("tree_search", "Tree search", "search", "tree"),
        _decoder("tree_centred", "Tree centred", "search", "tree", fitted=True),
        _decoder("tree_calibrated", "Tree calibrated", "search", "tree", fitted=True),
        _decoder("tree_learned", "Tree learned", "search", "tree", fitted=True),
        _decoder("tree_learned_pool", "Tree learned + pool", "search", "tree", fitted=True),
    ]
}

"""One row for each table and figure. The Snakefile imports this, so it stays light.

To add a table, write a function of its name from `Results` to a `TableSpec`, and give it a row here.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from myopia.config.schema import StudyConfig
from myopia.methods.conditions import conditions_with, first_tree, first_zero_shot

TABLE_SUFFIXES = ("csv", "md", "tex")
FIGURE_SUFFIXES = ("pdf", "png")


class Output(NamedTuple):
    """A study has it if no set in `needs` is empty. It reads those conditions, and any in `also`."""

    module: str  # within myopia.tables or myopia.figures
    needs: Sequence[set[str]]
    also: Collection[str] = ()

    @property
    def reads(self) -> set[str]:
        return set(self.also).union(*self.needs)


class Catalogue(NamedTuple):
    tables: dict[str, Output]
    figures: dict[str, Output]


def catalogue(conditions: Collection[str]) -> Catalogue:
    """Every table and figure, with the part that each of a study's conditions has in it."""

    def named(*names: str | None) -> set[str]:
        return {name for name in conditions if name in names}

    def having(**fields: object) -> set[str]:
        return named(*conditions_with(**fields))

    ranked = having(ranked=True)
    controls = having(control=True)
    methods = having(family=True)
    walks = having(kind="walk")
    keys = having(decides="by_key")
    sweep = named("prompt_sweep")
    sampled = ranked & having(sampled=True)
    fitted = ranked & having(fitted=True)
    zero_shot = named(first_zero_shot(conditions))
    tree = named(first_tree(conditions))
    label_probe = named("label_probe")
    image_probe = named("image_probe")
    by_condition = sampled | zero_shot | tree
    paired = [zero_shot, tree]
    audited = [walks, label_probe, image_probe]
    frontier = named("clip", "zero_shot", "zero_shot_named", "cot")
    all_traits = having(decides="by_traits", variant_of=None)
    rungs = keys | walks | having(family="zero_shot")
    pools = having(uses_pool=True, control=None) | (keys - having(reads_embeddings=True))
    tables = {
        "summary": Output("runs", [ranked]),
        "leaderboard": Output("runs", [ranked]),
        "table1": Output("paper.accuracy", [by_condition]),
        "table2": Output("paper.paired", paired),
        "table3": Output("paper.accuracy", [having(kind="embedding")]),
        "table4": Output("paper.probes", [label_probe | image_probe]),
        "table5": Output("paper.probes", [image_probe]),
        "table6": Output("paper.walks", [tree & walks]),
        "s1": Output("paper.accuracy", [by_condition]),
        "s2": Output("paper.paired", paired),
        "s3": Output("paper.accuracy", [sweep]),
        "s4": Output("paper.accuracy", [sweep]),
        "s5": Output("paper.probes", [named("global_list_probe")]),
        "s6": Output("paper.probes", [named("numbered_probe")]),
        "s7": Output("paper.probes", [named("numbered_probe")]),
        "s8": Output("paper.audit", [tree & walks]),
        "s9": Output("paper.audit", audited),
        "methods": Output("methods", [methods], controls),
        "questions": Output("methods", [pools]),
        "traits": Output("methods", [having(uses_traits=True)]),
        "reader_controls": Output("methods", [having(reads_embeddings=True)]),
        "ladder": Output("methods", [all_traits], rungs),
        "per_class": Output("runs", [ranked]),
        "thresholds": Output("runs", [fitted | having(ranked=True, shared_step="answer_table")]),
        "mcnemar": Output("paper.paired", [zero_shot, ranked - zero_shot - having(kind="embedding")], ranked),
        "comparisons": Output("runs", [], ranked | controls),
        "verdicts": Output("runs", [ranked], controls),
        "blame": Output("paper.walks", [walks]),
        "repeats": Output("runs", [sampled | fitted]),
        "cost": Output("runs", [ranked | controls | sweep]),
        "cost_frontier": Output("paper.accuracy", paired, frontier),
        "external_accuracy": Output("paper.accuracy", [named("cot", "clip")]),
        "class_wins": Output("paper.paired", paired),
        "class_accuracy": Output("paper.paired", paired),
        "failure_breakdown": Output("paper.walks", [walks]),
        "depth_profile": Output("paper.walks", [walks]),
        "audit_node_model": Output("paper.audit", [walks], label_probe | image_probe),
        "audit_grounding": Output("paper.audit", audited),
        "audit_regression": Output("paper.audit", audited),
        "audit_text": Output("paper.audit", audited),
    }
    # For the paper's two methods alone, the cost frontier is the figure of the methods.
    other_methods = methods - {"zero_shot", "zero_shot_described", "tree"}
    figures = {
        "accuracy": Output("paper", [by_condition]),
        "cost_frontier": Output("paper", paired, frontier),
        "depth_profile": Output("paper", [tree & walks]),
        "prompt_sweep": Output("paper", [sweep]),
        "confusion": Output("confusion", [ranked]),
        "random_keys": Output("methods", [keys], walks),
        "ladder": Output("methods", [all_traits], rungs),
        "methods": Output("methods", [other_methods], methods | controls),
    }
    return Catalogue(tables, figures)


def tables_for(study: StudyConfig) -> list[str]:
    lacks = {"repeats": study.repeats == 1, "cost": not study.models}
    tables = catalogue(study.conditions).tables
    return [name for name, table in tables.items() if all(table.needs) and not lacks.get(name)]


def figures_for(study: StudyConfig) -> list[str]:
    return [name for name, figure in catalogue(study.conditions).figures.items() if all(figure.needs)]

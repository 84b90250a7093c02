"""Which analysis feeds each table and figure of the catalogue, and which layout prints the table."""

from collections.abc import Callable

import pandas as pd

from myopia.analysis import accuracy_tables, audit, leaderboard, methods, nodes, paired, probes, sweep, walks
from myopia.analysis.results import Results
from myopia.render.layouts import accuracy as accuracy_layouts
from myopia.render.layouts import audit as audit_layouts
from myopia.render.layouts import paired as paired_layouts
from myopia.render.layouts import probes as probe_layouts
from myopia.render.layouts import rankings as ranking_layouts
from myopia.render.layouts import walks as walk_layouts
from myopia.render.table import Context, Table

Analysis = Callable[[Results], pd.DataFrame]
TableLayout = Callable[[pd.DataFrame, Context], Table]

TABLE_RECIPES: dict[str, tuple[Analysis, TableLayout]] = {
    "leaderboard": (leaderboard.leaderboard, ranking_layouts.leaderboard),
    "table1": (accuracy_tables.by_condition, accuracy_layouts.table1),
    "table2": (paired.agreement, paired_layouts.table2),
    "table3": (accuracy_tables.embeddings, accuracy_layouts.table3),
    "table4": (probes.grounding, probe_layouts.table4),
    "table5": (probes.grounding_by_depth, probe_layouts.table5),
    "table6": (walks.calls_and_failures, walk_layouts.table6),
    "s1": (accuracy_tables.by_condition, accuracy_layouts.s1),
    "s2": (paired.bootstrap, paired_layouts.s2),
    "s3": (sweep.full_sweeps, accuracy_layouts.s3),
    "s4": (sweep.small_sweeps, accuracy_layouts.s4),
    "s5": (probes.global_list, probe_layouts.s5),
    "s6": (probes.numbered, probe_layouts.s6),
    "s7": (probes.numbered_paired, probe_layouts.s7),
    "s8": (audit.tree_shapes, audit_layouts.s8),
    "s9": (audit.retention, audit_layouts.s9),
    "methods": (methods.methods, ranking_layouts.methods),
    "mcnemar": (paired.mcnemar, paired_layouts.mcnemar),
    "blame": (nodes.blame, walk_layouts.blame),
    "repeats": (leaderboard.repeats, ranking_layouts.repeats),
    "cost": (leaderboard.cost, ranking_layouts.cost),
    "cost_frontier": (accuracy_tables.cost_frontier, accuracy_layouts.cost_frontier),
    "external_accuracy": (accuracy_tables.external, accuracy_layouts.external_accuracy),
    "class_wins": (paired.class_wins, paired_layouts.class_wins),
    "class_accuracy": (paired.class_accuracy, paired_layouts.class_accuracy),
    "failure_breakdown": (walks.failure_breakdown, walk_layouts.failure_breakdown),
    "depth_profile": (walks.depth_profile, walk_layouts.depth_profile),
    "audit_node_model": (audit.node_model, audit_layouts.audit_node_model),
    "audit_grounding": (audit.retained, audit_layouts.audit_grounding),
    "audit_regression": (audit.regressions, audit_layouts.audit_regression),
    "audit_text": (audit.quoted_figures, audit_layouts.audit_text),
}
FIGURE_ANALYSES: dict[str, Analysis] = {
    "accuracy": accuracy_tables.at_primary_temperature,
    "cost_frontier": accuracy_tables.cost_frontier,
    "depth_profile": walks.primary_depth_profile,
    "prompt_sweep": sweep.full_sweeps,
    "methods": methods.methods,
}

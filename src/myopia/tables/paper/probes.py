"""Questions asked along the true path: Tables 4, 5 and S5 to S7."""

import pandas as pd

from myopia.analysis.results import Results
from myopia.tables.spec import TableSpec, model_if_several, model_note

DEEPEST_PUBLISHED = 4

_PAIR = ["dataset", "model", "tree"]
_WALK = [*_PAIR, "repeat", "unit"]


def probe_rows(results: Results, conditions: list[str]) -> pd.DataFrame:
    """An unresolved reply counts as wrong."""
    rows = results.primary(results.decisions, conditions, repeats=True)
    return rows.assign(correct=rows["verdict"] == "right", unresolved=rows["verdict"] == "unparsed")


def table4(results: Results) -> TableSpec:
    keys = [*_PAIR, "condition"]
    rows = probe_rows(results, ["label_probe", "image_probe"])
    micro = rows.groupby(keys)["correct"].mean()
    macro = rows.groupby([*keys, "label"])["correct"].mean().groupby(keys).mean()
    cells = (100 * pd.DataFrame({"micro": micro, "macro": macro})).reset_index()
    groups = cells.groupby(keys[1:])
    # A mean over only some of the datasets could not be compared with its neighbours.
    means = groups[["micro", "macro"]].mean()[groups.size() == cells["dataset"].nunique()].reset_index()
    cells = pd.concat([cells.astype({"dataset": "str"}), means.assign(dataset="mean")], ignore_index=True)
    cells["probe"] = [name.removesuffix("_probe") for name in cells["condition"]]
    title = "Table 4. Node accuracy (%) when the model is told the label (L) or shown the image (I)"
    table = TableSpec(results, title, cells, [*_PAIR, "probe"], "average")
    table.print_as(cells, ["dataset", "tree"], across=["model", "condition"])
    table.store(".2f", "micro", "macro")
    table.show("Accuracy", lambda row: f"{row['macro' if row['probe'] == 'label' else 'micro']:.2f}")
    table.note("Every model's L is the mean over classes (macro), and I over questions (micro).")
    table.note("The CSV has both averages.")
    return table


def table5(results: Results) -> TableSpec:
    listed = rows = probe_rows(results, ["image_probe"])
    if results.as_published:
        rows = rows[rows["dataset"] == next(iter(results.datasets))]
        listed = rows[rows["depth"] <= DEEPEST_PUBLISHED]
    by_depth = listed.groupby([*_PAIR, "depth"], as_index=False)["correct"].mean()
    overall = rows.groupby(_PAIR, as_index=False)["correct"].mean().assign(depth=float("inf"))
    keys = ["dataset", "tree", "depth", "model"]
    cells = pd.concat([by_depth, overall]).sort_values(keys, ignore_index=True)
    cells["depth"] = [f"{depth:g}".replace("inf", "overall") for depth in cells["depth"]]
    shares = zip(100 * cells["correct"], cells["depth"], strict=True)
    cells["accuracy"] = [f"{share:.{2 if depth == 'overall' else 1}f}" for share, depth in shares]
    table = TableSpec(results, "Table 5. Image-probe accuracy (%) by depth", cells, keys, long=True)
    table.print_as(cells, keys[:-1], across=["model"])
    table.number("accuracy", "Accuracy")
    table.note("The root has depth 0. Overall covers every depth of the tree.")
    return table


def _in_both_arms(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return rows[rows.groupby(keys)["arm"].transform("nunique") == 2]


def _two_arms(results: Results, title: str, condition: str, arms: list[str]) -> TableSpec:
    rows = _in_both_arms(probe_rows(results, [condition]), _WALK)
    deepest = rows.sort_values("depth", kind="stable").drop_duplicates([*_WALK, "arm"], keep="last")
    groups = rows.groupby([*_PAIR, "arm"])
    cells = groups["unit"].nunique().to_frame("n_images")
    cells["node_accuracy"] = 100 * groups["correct"].mean()
    cells["unresolved_rate"] = 100 * groups["unresolved"].mean()
    cells["image_accuracy"] = 100 * deepest.groupby([*_PAIR, "arm"])["correct"].mean()
    cells = cells.reset_index()
    keys = ["dataset", *model_if_several(cells), "tree"]
    sizes = cells[[*keys, "n_images"]].drop_duplicates().assign(condition="both")
    stored = pd.concat([sizes, cells.drop(columns="n_images").assign(condition=cells["arm"])])
    table = TableSpec(results, title, stored, [*keys, "condition"], "metric")
    table.print_as(cells.assign(arm=cells["arm"].cat.set_categories(arms)), [*keys, "n_images"], ["arm"])
    table.counts(n_images="")
    table.number("node_accuracy", "Node accuracy", ".1f")
    table.number("unresolved_rate", "Unresolved", ".1f")
    table.number("image_accuracy", "Image accuracy", ".1f")
    table.note("A walk stops at its first wrong or unresolved decision.")
    table.note(model_note(results, cells))
    return table


def s5(results: Results) -> TableSpec:
    title = "Table S5. Questions without and with the list of all classes (%)"
    return _two_arms(results, title, "global_list_probe", ["local_list", "global_list"])


def s6(results: Results) -> TableSpec:
    title = "Table S6. Free-form against numbered answers (%)"
    return _two_arms(results, title, "numbered_probe", ["free_form", "constrained"])


def s7(results: Results) -> TableSpec:
    rows = _in_both_arms(probe_rows(results, ["numbered_probe"]), [*_WALK, "depth"])
    arms = ["free_form", "constrained"]
    free, numbered = (rows[rows["arm"] == arm].groupby(_PAIR)["correct"] for arm in arms)
    shares = {"free_form": 100 * free.mean(), "constrained": 100 * numbered.mean()}
    pairs = pd.DataFrame({"paired_nodes": free.size(), **shares}).reset_index()
    pairs["delta"] = pairs["constrained"] - pairs["free_form"]
    keys = ["dataset", *model_if_several(pairs), "tree"]
    parts = {"paired_nodes": "both", **{arm: arm for arm in arms}, "delta": "both"}
    stored = pd.concat(pairs[[*keys, name]].assign(condition=arm) for name, arm in parts.items())
    title = "Table S7. Node accuracy (%) on the questions that both formats reached"
    table = TableSpec(results, title, stored, [*keys, "condition"], "metric")
    table.names = dict.fromkeys(arms, "node_accuracy")
    table.print_as(pairs, keys)
    table.counts(paired_nodes="Paired nodes")
    table.number("free_form", "Free", ".1f")
    table.number("constrained", "Num.", ".1f")
    table.number("delta", "Δ", "+.1f")
    table.note(model_note(results, pairs))
    return table

"""Questions asked along the true path: Tables 4, 5 and S5 to S7."""

import pandas as pd

from myopia.analysis.results import Results

GROUNDING_PROBES = ["label_probe", "image_probe"]
DEEPEST_PUBLISHED = 4

_PAIR = ["dataset", "model", "tree"]
_WALK = [*_PAIR, "repeat", "unit"]


def probe_rows(results: Results, conditions: list[str]) -> pd.DataFrame:
    """An unresolved reply counts as wrong."""
    rows = results.primary(results.decisions, conditions, repeats=True)
    return rows.assign(correct=rows["verdict"] == "right", unresolved=rows["verdict"] == "unparsed")


def grounding(results: Results) -> pd.DataFrame:
    """Micro and macro accuracy in percent. The dataset `mean` averages the datasets, unweighted."""
    keys = [*_PAIR, "condition"]
    rows = probe_rows(results, GROUNDING_PROBES)
    averages = {
        "micro": rows.groupby(keys)["correct"].mean(),
        "macro": rows.groupby([*keys, "label"])["correct"].mean().groupby(keys).mean(),
    }
    table = (100 * pd.DataFrame(averages)).reset_index()
    groups = table.groupby(keys[1:])
    # A mean over only some of the datasets could not be compared with its neighbours.
    means = groups[list(averages)].mean()[groups.size() == table["dataset"].nunique()].reset_index()
    return pd.concat([table.astype({"dataset": "str"}), means.assign(dataset="mean")], ignore_index=True)


def grounding_by_depth(results: Results) -> pd.DataFrame:
    """Image-probe accuracy in percent. The depth `overall` covers all depths."""
    rows = probe_rows(results, ["image_probe"])
    listed = rows
    if results.as_published:
        rows = rows[rows["dataset"] == next(iter(results.datasets))]
        listed = rows[rows["depth"] <= DEEPEST_PUBLISHED]
    by_depth = listed.groupby([*_PAIR, "depth"], as_index=False)["correct"].mean()
    overall = rows.groupby(_PAIR, as_index=False)["correct"].mean().assign(depth=float("inf"))
    order = ["dataset", "tree", "depth", "model"]
    table = pd.concat([by_depth, overall]).sort_values(order, ignore_index=True)
    table["depth"] = [f"{depth:g}".replace("inf", "overall") for depth in table["depth"]]
    table["accuracy"] = 100 * table.pop("correct")
    return table


def numbered_paired(results: Results) -> pd.DataFrame:
    """Node accuracy on the questions that both arms reached for the same image."""
    rows = _in_both_arms(probe_rows(results, ["numbered_probe"]), [*_WALK, "depth"])
    free_form, constrained = (
        rows[rows["arm"] == arm].groupby(_PAIR)["correct"] for arm in ("free_form", "constrained")
    )
    columns = {
        "paired_nodes": free_form.size(),
        "free_form": 100 * free_form.mean(),
        "constrained": 100 * constrained.mean(),
    }
    table = pd.DataFrame(columns).reset_index()
    return table.assign(delta=table["constrained"] - table["free_form"])


def _in_both_arms(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return rows[rows.groupby(keys)["arm"].transform("nunique") == 2]


def by_arm(results: Results, condition: str) -> pd.DataFrame:
    keys = [*_PAIR, "arm"]
    rows = _in_both_arms(probe_rows(results, [condition]), _WALK)
    deepest = rows.sort_values("depth", kind="stable").drop_duplicates([*_WALK, "arm"], keep="last")
    groups = rows.groupby(keys)
    columns = {
        "n_images": groups["unit"].nunique(),
        "node_accuracy": 100 * groups["correct"].mean(),
        "unresolved_rate": 100 * groups["unresolved"].mean(),
        "image_accuracy": 100 * deepest.groupby(keys)["correct"].mean(),
    }
    return pd.DataFrame(columns).reset_index()

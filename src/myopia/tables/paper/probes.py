"""The probes: Tables 4, 5 and S5 to S7."""

import pandas as pd

from myopia.analysis.paper import probes
from myopia.analysis.results import Results
from myopia.tables.fields import COUNT, Field, Row, count, number, tabulate, unprinted
from myopia.tables.notes import model_if_several, model_note
from myopia.tables.table import Table

_MEASURES = {
    "node_accuracy": "Node accuracy",
    "unresolved_rate": "Unresolved",
    "image_accuracy": "Image accuracy",
}


def table4(results: Results) -> Table:
    cells = probes.grounding(results)

    def average(row: Row) -> str:
        return f"{row['macro' if row['probe'] == 'label' else 'micro']:.2f}"

    return tabulate(
        results,
        "Table 4. Node accuracy (%) when the model is told the label (L) or shown the image (I)",
        cells.assign(probe=[name.removesuffix("_probe") for name in cells["condition"]]),
        ["dataset", "model", "tree", "probe"],
        [Field("Accuracy", average, {"micro": ".2f", "macro": ".2f"})],
        "For every model L is the mean over classes (macro) and I over questions (micro). "
        "The CSV has both averages.",
        long="average",
        down=["dataset", "tree"],
        across=["model", "condition"],
    )


def table5(results: Results) -> Table:
    cells = probes.grounding_by_depth(results)
    values = zip(cells["accuracy"], cells["depth"], strict=True)
    return tabulate(
        results,
        "Table 5. Image-probe accuracy (%) by depth",
        cells.assign(accuracy=[f"{value:.{2 if depth == 'overall' else 1}f}" for value, depth in values]),
        ["dataset", "tree", "depth", "model"],
        [number("accuracy", "Accuracy")],
        "The root has depth 0. Overall covers every depth of the tree.",
        long=True,
        across=["model"],
    )


def _two_arms(results: Results, title: str, condition: str, arms: list[str]) -> Table:
    cells = probes.by_arm(results, condition)
    keys = ["dataset", *model_if_several(cells), "tree"]
    sizes = cells[[*keys, "n_images"]].drop_duplicates().assign(condition="both")
    return tabulate(
        results,
        title,
        pd.concat([sizes, cells.drop(columns="n_images").assign(condition=cells["arm"])]),
        [*keys, "condition"],
        [unprinted(COUNT, "n_images"), *(number(*measure, ".1f") for measure in _MEASURES.items())],
        "A walk stops at its first wrong or unresolved decision.",
        model_note(results, cells),
        long="metric",
        shown=cells.assign(arm=cells["arm"].cat.set_categories(arms)),
        down=[*keys, "n_images"],
        across=["arm"],
    )


def s5(results: Results) -> Table:
    title = "Table S5. Questions without and with the list of all classes (%)"
    return _two_arms(results, title, "global_list_probe", ["local_list", "global_list"])


def s6(results: Results) -> Table:
    title = "Table S6. Free-form against numbered answers (%)"
    return _two_arms(results, title, "numbered_probe", ["free_form", "constrained"])


def s7(results: Results) -> Table:
    pairs = probes.numbered_paired(results)
    keys, arms = ["dataset", *model_if_several(pairs), "tree"], {"free_form": "Free", "constrained": "Num."}
    parts = {"paired_nodes": "both", **{arm: arm for arm in arms}, "delta": "both"}
    return tabulate(
        results,
        "Table S7. Node accuracy (%) on the questions that both formats reached",
        pd.concat(pairs[[*keys, name]].assign(condition=arm) for name, arm in parts.items()),
        [*keys, "condition"],
        [
            count("paired_nodes", "Paired nodes"),
            *(number(arm, heading, ".1f") for arm, heading in arms.items()),
            number("delta", "Δ", "+.1f"),
        ],
        model_note(results, pairs),
        long="metric",
        names=dict.fromkeys(arms, "node_accuracy"),
        shown=pairs,
        down=keys,
    )

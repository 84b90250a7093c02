"""The probes: Tables 4, 5 and S5 to S7."""

from collections.abc import Mapping

import pandas as pd

from myopia.tables.layouts.parts import (
    COUNT,
    condition_label,
    formatted,
    key_columns,
    long_csv,
    model_if_several,
    model_note,
    number,
    spread,
)
from myopia.tables.table import Cell, Column, Context, Table, Tidy

_AVERAGES = {"label_probe": "macro", "image_probe": "micro"}
_MEASURES = {
    "node_accuracy": "Node accuracy",
    "unresolved_rate": "Unresolved",
    "image_accuracy": "Image accuracy",
}


def _joined(*parts: Tidy) -> Tidy:
    return Tidy(parts[0].header, [row for part in parts for row in part.rows])


def table4(cells: pd.DataFrame, context: Context) -> Table:
    rows, columns = spread(cells, ["dataset", "tree"], ["model", "condition"])
    named = cells.assign(probe=[name.removesuffix("_probe") for name in cells["condition"]])
    return Table(
        "Table 4. Node accuracy (%) when the model is told the label (L) or shown the image (I)",
        [
            *key_columns(rows, context, "dataset", "tree"),
            *(
                number(condition_label(probe), part[_AVERAGES[probe]], group=context.model(model))
                for (model, probe), part in columns.items()
            ),
        ],
        long_csv(named, ["dataset", "model", "tree", "probe"], {"micro": ".2f", "macro": ".2f"}, "average"),
        [
            "For every model L is the mean over classes (macro) and I over questions (micro). "
            "The CSV has both averages."
        ],
    )


def table5(cells: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", "tree", "depth"]
    values = zip(cells["accuracy"], cells["depth"], strict=True)
    cells = cells.assign(
        value=[formatted(value, ".2f" if depth == "overall" else ".1f") for value, depth in values]
    )
    rows, columns = spread(cells, keys, ["model"])
    tidy = long_csv(cells, [*keys, "model"], {"accuracy": ".1f"}, None)
    return Table(
        "Table 5. Image-probe accuracy (%) by depth",
        [
            *key_columns(rows, context, *keys),
            *(
                Column(
                    context.model(model),
                    [Cell(value if isinstance(value, str) else "–") for value in part["value"]],
                )
                for (model,), part in columns.items()
            ),
        ],
        Tidy(tidy.header, [[*row[:-1], value] for row, value in zip(tidy.rows, cells["value"], strict=True)]),
        ["The root has depth 0. Overall covers every depth of the tree."],
    )


def _two_arms(title: str, arms: Mapping[str, str], cells: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", *model_if_several(cells), "tree"]
    rows, by_arm = spread(cells, [*keys, "n_images"], ["arm"])
    return Table(
        title,
        [
            *key_columns(rows, context, *keys),
            number("n", rows["n_images"], COUNT),
            *(
                number(heading, by_arm[arm,][measure], ".1f", group)
                for measure, group in _MEASURES.items()
                for arm, heading in arms.items()
                if (arm,) in by_arm
            ),
        ],
        _joined(
            long_csv(rows.assign(condition="both"), [*keys, "condition"], {"n_images": COUNT}),
            long_csv(
                cells.assign(condition=cells["arm"]), [*keys, "condition"], dict.fromkeys(_MEASURES, ".1f")
            ),
        ),
        ["A walk stops at its first wrong or unresolved decision.", *model_note(cells, context)],
    )


def s5(cells: pd.DataFrame, context: Context) -> Table:
    title = "Table S5. Questions without and with the list of all classes (%)"
    return _two_arms(title, {"local_list": "Local", "global_list": "Global"}, cells, context)


def s6(cells: pd.DataFrame, context: Context) -> Table:
    title = "Table S6. Free-form against numbered answers (%)"
    return _two_arms(title, {"free_form": "Free", "constrained": "Num."}, cells, context)


def s7(pairs: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", *model_if_several(pairs), "tree"]

    def part(condition: str, column: str, metric: str, spec: str) -> Tidy:
        return long_csv(
            pairs.assign(condition=condition), [*keys, "condition"], {column: spec}, names={column: metric}
        )

    return Table(
        "Table S7. Node accuracy (%) on the questions that both formats reached",
        [
            *key_columns(pairs, context, *keys),
            number("Paired nodes", pairs["paired_nodes"], COUNT),
            number("Free", pairs["free_form"], ".1f"),
            number("Num.", pairs["constrained"], ".1f"),
            number("Δ", pairs["delta"], "+.1f"),
        ],
        _joined(
            part("both", "paired_nodes", "paired_nodes", COUNT),
            part("free_form", "free_form", "node_accuracy", ".1f"),
            part("constrained", "constrained", "node_accuracy", ".1f"),
            part("both", "delta", "delta", "+.1f"),
        ),
        model_note(pairs, context),
    )

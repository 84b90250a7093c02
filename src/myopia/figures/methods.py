"""Accuracy against requests for every method, above a list that names each of the points."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from myopia.analysis import methods as compared
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import BLUE, GREEN, GREY, INK, MARKERS, PURPLE, RED, Look
from myopia.methods.selection import label_of

MAX_COLUMNS = 4

_FAMILIES = {
    "zero_shot": ("Zero-shot", BLUE),
    "zero_shot_fitted": ("Zero-shot, fitted", GREEN),
    "tree": ("Tree", RED),
    "hybrid": ("Hybrid", PURPLE),
    "other": ("Other", style.ORANGE),
}
_CONTROLS = {
    "accuracy_irrelevant": ("Irrelevant questions", "X"),
    "accuracy_answers_only": ("Answers only", "d"),
    "random_keys_mean": ("Random true keys", "P"),
}
_SCATTER_HEIGHT = 1.9
_REQUEST_TICKS = [step * 10**power for power in range(5) for step in (1, 2, 5)]


def methods(results: Results) -> tuple[Figure, str]:
    """A pair of panels for each dataset and model."""
    runs = style.to_draw(compared.methods(results))
    variants = sorted(runs["variant"].unique())
    markers = {name: MARKERS[index % len(MARKERS)] for index, name in enumerate(variants)}
    families = [name for name in _FAMILIES if (runs["family"] == name).any()]
    by_family = runs.sort_values("condition").groupby("family")["condition"].unique()
    conditions = [condition for family in families for condition in by_family[family]]
    runs = runs.assign(row=[conditions.index(name) for name in runs["condition"]])

    pairs = runs.groupby(["model", "dataset"])
    columns = min(runs["dataset"].nunique(), MAX_COLUMNS)
    bands = math.ceil(len(pairs) / columns)
    heights = [_SCATTER_HEIGHT, 0.2 + len(conditions) * (0.1 + 0.06 * len(variants))] * bands
    figure = Figure(figsize=(style.WIDTH, sum(heights) + 1.1 * bands), layout="constrained")
    grid = figure.add_gridspec(2 * bands, columns, height_ratios=heights)
    for index, ((model, dataset), rows) in enumerate(pairs):
        band, column = divmod(index, columns)
        scatter, listing = (figure.add_subplot(grid[2 * band + offset, column]) for offset in (0, 1))
        names = [dataset, results.label(model)] if runs["model"].nunique() > 1 else [dataset]
        scatter.set_title("\n".join(map(style.short, names)))
        _scatter(scatter, rows, markers, runs["requests"].max())
        _listing(listing, rows, markers, conditions)
        scatter.set_ylabel("" if column else "Accuracy (%)")
        for panel in (scatter, listing):
            panel.tick_params(labelleft=not column)

    keys = [
        Look(_FAMILIES[name][1], "").key(_FAMILIES[name][0], linestyle="-", linewidth=4) for name in families
    ]
    if len(variants) > 1:
        keys += [Look(GREY, marker).key(name or "default tree") for name, marker in markers.items()]
    for control, (label, marker) in _CONTROLS.items():
        if runs[control].notna().any():
            keys.append(Look(GREY, marker).key(label))
    style.add_legend(figure, [*keys, *style.chance_keys(runs)])
    who = f"{results.label(runs['model'].iloc[0])}, with" if runs["model"].nunique() == 1 else "With"
    caption = f"{who} 95% Wilson intervals. Dashed: the best raw zero-shot. Ringed: the best tree method."
    return figure, caption


def _best_raw(rows: pd.DataFrame) -> list[float]:
    return list(rows.loc[rows["condition"].astype("str") == rows["best_raw"], "accuracy"])


def _scatter(panel: Axes, rows: pd.DataFrame, markers: dict[str, str], most_requests: float) -> None:
    for (family, variant), part in rows[rows["requests"] > 0].groupby(["family", "variant"]):
        look = Look(_FAMILIES[family][1], markers[variant])
        style.dots_up(panel, part["requests"], part, look, markersize=4, mec="white", mew=0.4)
    for accuracy in _best_raw(rows):
        panel.axhline(accuracy, color=BLUE, linestyle="--", linewidth=0.7, zorder=1)
    trees = rows[(rows["family"] == "tree") & (rows["requests"] > 0)]
    for best in trees.nlargest(1, "accuracy").itertuples():
        name = style.titled(label_of(best.condition), best.variant)
        panel.plot(best.requests, best.accuracy, "o", color=INK, mfc="none", mew=0.7, ms=8, clip_on=False)
        panel.text(
            0.03, 0.94, f"○ {style.short(name)}", transform=panel.transAxes, fontsize=6.5, in_layout=False
        )
    style.chance_lines(panel.axhline, rows)
    right = 1.25 * float(np.fmax(most_requests, 2))
    ticks = [tick for tick in _REQUEST_TICKS if tick <= right]
    panel.set(xscale="log", xlim=(0.8, right), ylim=(0, 112), xlabel="Requests for an image")
    panel.set_xticks(ticks, [str(tick) for tick in ticks])
    panel.xaxis.set_minor_locator(NullLocator())


def _listing(panel: Axes, rows: pd.DataFrame, markers: dict[str, str], conditions: list[str]) -> None:
    style.name_rows(panel, [label_of(name) for name in conditions])
    siblings = rows.groupby("row")["variant"]
    offsets = (siblings.cumcount() + 1) / (siblings.transform("size") + 1) - 0.5
    rows = rows.assign(y=rows["row"] + 1.15 * offsets)
    for column, (_, marker) in _CONTROLS.items():
        panel.plot(rows[column].astype(float), rows["y"], marker, color=GREY, markersize=3.5, mew=0, zorder=2)
    for (family, variant), part in rows.groupby(["family", "variant"]):
        look = Look(_FAMILIES[family][1], markers[variant])
        style.dots_across(panel, part, part["y"], look, markersize=3.5)
    for accuracy in _best_raw(rows):
        panel.axvline(accuracy, color=BLUE, linestyle="--", linewidth=0.7, zorder=1)
    style.chance_lines(panel.axvline, rows)
    panel.set(xlim=(0, 100), xlabel="Accuracy (%)")

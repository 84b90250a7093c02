"""Every method by accuracy and requests, and a key among random true keys and on its ladder."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from myopia.analysis import comparisons
from myopia.analysis.keys import among_random_keys
from myopia.analysis.keys import ladder as rungs
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import BLUE, GREEN, GREY, INK, MARKERS, PURPLE, RED, Look
from myopia.methods.selection import label_of

MAX_COLUMNS = 4
BINS = 40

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
_RANDOM, _MIDDLE = Look("#BBBBBB", "s"), Look("#666666", "|")
_KEY, _OWN_TREE = Look(RED, "o"), Look(BLUE, "D")
_CEILING = 1.45  # as a multiple of the highest bar


def methods(results: Results) -> tuple[Figure, str]:
    """For each dataset and model, accuracy against requests above a list that names each of the points."""
    runs = style.to_draw(comparisons.methods(results))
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


def random_keys(results: Results) -> tuple[Figure, str]:
    keys = style.to_draw(among_random_keys(results))
    figure, axes = style.panels(len(keys), 1.35, sharex=True)
    for panel, key in zip(axes, keys.itertuples(), strict=True):
        names = [key.dataset, *([results.label(key.model)] if keys["model"].nunique() > 1 else [])]
        names.append(style.titled(label_of(key.condition), key.variant))
        panel.set_title(f"{style.short(', '.join(names), 40)}: beats {int(key.beaten + 1e-9)}%", fontsize=8)
        _spread(panel, key)
    style.label_edges(axes, "Accuracy (%)", "Random keys")
    entries = [
        _RANDOM.key("Random true keys"),
        _MIDDLE.key("5%, mean, 95%", linestyle="-"),
        _KEY.key("Chosen key"),
    ]
    trees = keys["own_tree"].dropna().unique()
    entries += [_OWN_TREE.key("The dataset's tree")] * bool(len(trees))
    style.add_legend(figure, [*entries, *style.chance_keys(keys)])
    walked = f" The dataset's tree is {' or '.join(trees)}, on the same images." if len(trees) else ""
    return figure, f"All keys follow the same answers. The chosen one has its 95% interval.{walked}"


def ladder(results: Results) -> tuple[Figure, str]:
    ladders = style.to_draw(rungs(results)).groupby(["dataset", "model", "traits"], sort=False)
    figure, axes = style.panels(ladders.ngroups, 1.35, sharex=True)
    for panel, ((dataset, model, traits), own) in zip(axes, ladders, strict=True):
        names = [
            dataset,
            *[results.label(model)] * (len(results.models) > 1),
            *[traits] * (traits != "asked"),
        ]
        panel.set_title(style.short(", ".join(names), 40), fontsize=8)
        panel.plot(own["accuracy"], range(len(own)), color=_RANDOM.colour)
        style.dots_across(panel, own, range(len(own)), _KEY)
        style.name_rows(panel, list(own["rung"].str.capitalize()))
        for row, rung in enumerate(own.itertuples()):
            if pd.notna(rung.loss):
                panel.annotate(
                    f"{-rung.loss:+.0f}", (rung.ci_high, row), (4, 0), textcoords="offset points", va="center"
                )
        panel.set(xlim=(0, 100))
    style.label_edges(axes, "Accuracy (%)")
    return figure, (
        "With 95% intervals, and the paired change from the rung above. The steps are from reading "
        "the traits, from following one path, and from the choice of tree."
    )


def _spread(panel: Axes, key: Any) -> None:
    # A bin holds a whole number of images' worth, or some bars would be taller for no reason.
    width = np.ceil(key.n / BINS) * 100 / key.n
    counts, edges = np.histogram(key.accuracies, np.arange(-50 / key.n, 100 + width, width))
    panel.stairs(counts / counts.max(), edges, fill=True, color=_RANDOM.colour)
    panel.plot([key.low, key.mean, key.high], [1.08] * 3, marker="|", color=_MIDDLE.colour, clip_on=False)
    panel.hlines(1.25, key.ci_low, key.ci_high, color=_KEY.colour)
    for accuracy, look, height in ((key.accuracy, _KEY, 1.25), (key.own_tree_accuracy, _OWN_TREE, 0.6)):
        if pd.notna(accuracy):
            panel.vlines(accuracy, 0, height, color=look.colour, linewidth=0.9, clip_on=False)
            panel.plot(accuracy, height, look.marker, color=look.colour, clip_on=False)
    style.chance_lines(panel.axvline, pd.DataFrame([key._asdict()]))
    panel.set(xlim=(0, 100), ylim=(0, _CEILING), yticks=[])

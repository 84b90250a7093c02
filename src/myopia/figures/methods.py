"""Every method by accuracy and requests, and a key among random true keys and on its ladder."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from myopia.analysis import verdicts
from myopia.analysis.keys import among_random_keys
from myopia.analysis.keys import ladder as rungs
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import BLUE, GREEN, GREY, INK, PALE, PURPLE, RED, Look
from myopia.methods.conditions import label_of
from myopia.tables.plain_words import titled

MAX_COLUMNS = 4
BINS = 40

_FAMILIES = {
    "zero_shot": Look(BLUE, "", "Zero-shot"),
    "zero_shot_fitted": Look(GREEN, "", "Zero-shot, fitted"),
    "tree": Look(RED, "", "Tree"),
    "hybrid": Look(PURPLE, "", "Hybrid"),
    "other": Look(style.ORANGE, "", "Other"),
}
_CONTROLS = {
    "accuracy_irrelevant": Look(GREY, "X", "Irrelevant questions"),
    "accuracy_answers_only": Look(GREY, "d", "Answers only"),
    "random_keys_mean": Look(GREY, "P", "Random true keys"),
}
_SCATTER_HEIGHT = 1.9
_REQUEST_TICKS = [step * 10**power for power in range(5) for step in (1, 2, 5)]
_CEILING = 1.45  # as a multiple of the highest bar


def methods(results: Results) -> tuple[Figure, str]:
    """For each dataset and model, accuracy against requests above a list that names each of the points."""
    runs = style.to_draw(verdicts.methods(results))
    variants = sorted(runs["variant"].unique())
    by_family = runs.sort_values("condition").groupby("family")["condition"].unique()
    conditions = [condition for family in _FAMILIES for condition in by_family.get(family, [])]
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
        style.name_rows(listing, list(map(label_of, conditions)))
        _draw_methods(scatter, listing, rows, variants)
        _label_requests(scatter, runs["requests"].max())
        scatter.set_ylabel("" if column else "Accuracy (%)")
        for panel in (scatter, listing):
            panel.tick_params(labelleft=not column)
    who = f"{results.label(runs['model'].iloc[0])}, with" if runs["model"].nunique() == 1 else "With"
    caption = f"{who} 95% Wilson intervals. Dashed: the best raw zero-shot. Ringed: the best tree method."
    return figure, caption


def _draw_methods(scatter: Axes, listing: Axes, rows: pd.DataFrame, variants: list[str]) -> None:
    siblings = rows.groupby("row")["variant"]
    offsets = (siblings.cumcount() + 1) / (siblings.transform("size") + 1) - 0.5
    rows = rows.assign(y=rows["row"] + 1.15 * offsets)
    for (family, variant), part in rows.sort_values("row").groupby(["family", "variant"], sort=False):
        colour, _, label = _FAMILIES[family]
        look = Look(colour, style.nth_look(variants.index(variant)).marker, titled(label, variant))
        style.dots_across(listing, part, part["y"], look, markersize=3.5)
        paid = part[part["requests"] > 0]
        style.dots_up(scatter, paid["requests"], paid, look, markersize=4, mec="white", mew=0.4)
    for column, look in _CONTROLS.items():
        if rows[column].notna().any():
            style.dots(listing, rows[column].astype(float), rows["y"], look, ms=3.5, mew=0, zorder=1.5)
    for line in (scatter.axhline, listing.axvline):
        for accuracy in rows.loc[rows["condition"].astype("str") == rows["best_raw"], "accuracy"]:
            line(accuracy, color=BLUE, linestyle="--", linewidth=0.7, zorder=1)
        style.chance_lines(line, rows)
    for best in rows.query("family == 'tree' and requests > 0").nlargest(1, "accuracy").itertuples():
        name = f"○ {style.short(titled(label_of(best.condition), best.variant))}"
        style.dots(scatter, best.requests, best.accuracy, Look(INK, "o"), mfc="none", mew=0.7, markersize=8)
        scatter.text(0.03, 0.94, name, transform=scatter.transAxes, fontsize=6.5, in_layout=False)
    listing.set(xlim=(0, 100), xlabel="Accuracy (%)")


def _label_requests(panel: Axes, most: float) -> None:
    right = 1.25 * float(np.fmax(most, 2))
    ticks = [tick for tick in _REQUEST_TICKS if tick <= right]
    panel.set(xscale="log", xlim=(0.8, right), ylim=(0, 112), xlabel="Requests for an image")
    panel.set_xticks(ticks, [str(tick) for tick in ticks])
    panel.xaxis.set_minor_locator(NullLocator())


def random_keys(results: Results) -> tuple[Figure, str]:
    keys = style.to_draw(among_random_keys(results))
    figure, axes = style.panels(len(keys), 1.35, sharex=True)
    for panel, key in zip(axes, keys.itertuples(), strict=True):
        names = [key.dataset, *([results.label(key.model)] if keys["model"].nunique() > 1 else [])]
        names.append(titled(label_of(key.condition), key.variant))
        panel.set_title(f"{style.short(', '.join(names), 40)}: beats {int(key.beaten + 1e-9)}%", fontsize=8)
        # A bin holds a whole number of images' worth, or some bars would be taller for no reason.
        width = np.ceil(key.n / BINS) * 100 / key.n
        counts, edges = np.histogram(key.accuracies, np.arange(-50 / key.n, 100 + width, width))
        panel.stairs(counts / counts.max(), edges, fill=True, color=PALE, label="Random true keys")
        style.dots(panel, [key.low, key.mean, key.high], [1.08] * 3, Look(GREY, "|", "5%, mean, 95%"), ls="-")
        style.dots_across(panel, keys.loc[[key.Index]], 1.25, Look(RED, "o", "Chosen key"))
        panel.vlines([key.accuracy, key.own_tree_accuracy], 0, [1.25, 0.6], [RED, BLUE], lw=0.9)
        if pd.notna(key.own_tree):
            style.dots(panel, key.own_tree_accuracy, 0.6, Look(BLUE, "D", "The dataset's tree"))
        style.chance_lines(panel.axvline, keys.loc[[key.Index]])
        panel.set(xlim=(0, 100), ylim=(0, _CEILING), yticks=[])
    style.label_edges(axes, "Accuracy (%)", "Random keys")
    trees = keys["own_tree"].dropna().unique()
    walked = f" The dataset's tree is {' or '.join(trees)}, on the same images." if len(trees) else ""
    return figure, f"All keys follow the same answers. The chosen one has its 95% interval.{walked}"


def ladder(results: Results) -> tuple[Figure, str]:
    ladders = style.to_draw(rungs(results)).groupby(["dataset", "model", "traits"], sort=False)
    figure, axes = style.panels(ladders.ngroups, 1.35, sharex=True)
    for panel, ((dataset, model, traits), own) in zip(axes, ladders, strict=True):
        names = [dataset, results.label(model)] if len(results.models) > 1 else [dataset]
        panel.set_title(style.short(", ".join(names if traits == "asked" else [*names, traits]), 40), size=8)
        panel.plot(own["accuracy"], range(len(own)), color=PALE)
        style.dots_across(panel, own, range(len(own)), Look(RED, "o"))
        style.name_rows(panel, list(own["rung"].str.capitalize()))
        for row, loss, end in own.reset_index()[["loss", "ci_high"]].dropna().itertuples():
            panel.annotate(f"{-loss:+.0f}", (end, row), (4, 0), textcoords="offset points", va="center")
        panel.set(xlim=(0, 100))
    style.label_edges(axes, "Accuracy (%)")
    return figure, (
        "With 95% intervals, and the paired change from the rung above. The steps are from reading "
        "the traits, from following one path, and from the choice of tree."
    )

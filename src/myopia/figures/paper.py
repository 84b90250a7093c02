"""The figures of the paper. Each function gives a drawing and its caption."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from myopia.analysis import accuracy as scored
from myopia.analysis import walks
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY, Look
from myopia.methods.conditions import label_of
from myopia.tables.plain_words import titled

_CONDITIONS = {
    "zero_shot": Look(BLUE, "o"),
    "zero_shot_named": Look(SKY, "h"),
    "zero_shot_described": Look(SKY, "v"),
    "cot": Look(GREEN, "^"),
    "tree": Look(RED, "s"),
    "tree_history": Look(ORANGE, "P"),
    "tree_described": Look(PURPLE, "X"),
    "tree_history_2025": Look(ORANGE, "<"),
    "tree_described_2025": Look(PURPLE, ">"),
    "tree_vote": Look(INK, "p"),
    "clip": Look(GREY, "D"),
}
_MAX_ROOMY_DEPTHS = 9
_NAMES_FROM = 1.2  # times the most calls
_LETTER_WIDTH = 0.055  # inches, in a name
_AXIS_ROOM = 0.9  # inches of the figure's width that are not inside a panel


def _look(condition: str, results: Results) -> Look:
    """A stand-in looks like the condition that it stands for."""
    stands_for = {results.zero_shot: "zero_shot", results.tree: "tree"}.get(condition, "")
    others = [name for name in results.conditions if name not in _CONDITIONS]
    look = _CONDITIONS.get(condition) or _CONDITIONS.get(stands_for)
    look = look or Look(style.nth_look(others.index(condition) + 2).colour, "*")
    return look._replace(label=label_of(condition))


def accuracy(results: Results) -> tuple[Figure, str]:
    cells = scored.by_condition(results)
    cells = style.to_draw(cells[cells["temperature"] == results.temperature])
    runs = cells[["model", "tree"]].drop_duplicates().sort_values(["model", "tree"], ignore_index=True)
    cells = cells.merge(runs.reset_index(names="row"))
    conditions = list(cells["condition"].sort_values().unique())
    offsets = dict(zip(conditions, np.linspace(-0.5, 0.5, len(conditions) + 2)[1:-1], strict=True))
    datasets = cells.groupby("dataset")
    height = 0.5 + len(runs) * (0.1 + 0.075 * len(conditions))
    figure, axes = style.panels(len(datasets), max(height, 1.2), sharex=True, sharey=True)
    for panel, (dataset, rows) in zip(axes, datasets, strict=True):
        style.name_rows(panel, [titled(results.label(model), tree) for model, tree in runs.to_numpy()])
        for condition, part in rows.groupby("condition"):
            look = _look(condition, results)
            y = part["row"] + offsets[condition]
            style.dots_across(panel, part, y, look)
            style.dots(panel, part["accuracy"].mask(part["full"]), y, look._replace(label=""), mfc="white")
        style.chance_lines(panel.axvline, rows)
        panel.set(title=style.short(dataset), xlim=(0, 100))
    style.label_edges(axes, "Accuracy (%)")
    in_part = "" if cells["full"].all() else " An open marker is a run on under 90% of the images."
    return figure, f"T = {results.temperature:g}, with 95% Wilson intervals.{in_part}"


def cost_frontier(results: Results) -> tuple[Figure, str]:
    points = style.to_draw(scored.cost_frontier(results).dropna(subset="calls"))
    models = points.loc[points["condition"] != "clip", "model"].unique()
    datasets = points.groupby("dataset")
    figure, axes = style.panels(len(datasets), 2.2, sharex=True, sharey=True)
    walks = points.loc[points["condition"] == results.tree, ["model", "tree"]]
    names = {(model, tree): titled(results.label(model), tree) for model, tree in walks.to_numpy()}
    several = bool(names) and (len(models) > 1 or (points["tree"] != "").any())
    widest = max(points["calls"].max(), 1)
    for panel, (dataset, rows) in zip(axes, datasets, strict=True):
        for condition, part in rows.groupby("condition"):
            style.dots_up(panel, part["calls"], part, _look(condition, results), markersize=5.5)
        trees = rows[rows["condition"] == results.tree].sort_values("accuracy")
        for tree, height in zip(trees.itertuples(), style.spaced(trees["accuracy"], 6), strict=True):
            baseline = rows[(rows["model"] == tree.model) & (rows["condition"] == results.zero_shot)]
            ends = ([*baseline["calls"], tree.calls], [*baseline["accuracy"], tree.accuracy])
            panel.plot(*ends, color=GREY, linewidth=0.6, zorder=1)
            if several:
                place = (_NAMES_FROM * widest, height)
                style.call_out(panel, names[tree.model, tree.tree], (tree.calls, tree.accuracy), place)
        style.chance_lines(panel.axhline, rows)
        panel.set(title=style.short(dataset), ylim=(0, 100))
    right = 1.06
    if several:
        panel_width = (style.WIDTH - _AXIS_ROOM) / min(len(datasets), 2)
        longest = _LETTER_WIDTH * max(len(style.short(name)) for name in names.values())
        right = _NAMES_FROM / max(1 - longest / panel_width - 0.03, 0.15)
    axes[0].set_xlim(-0.04 * widest, right * widest)
    axes[0].xaxis.set_major_locator(MaxNLocator(integer=True))
    style.label_edges(axes, "Mean calls for an image", "Accuracy (%)")
    who = f"{results.label(models[0])} at " if len(models) == 1 else ""
    caption = f"{who}T = {results.temperature:g}, with 95% Wilson intervals. A grey line joins ZS and Tree."
    return figure, caption


def depth_profile(results: Results) -> tuple[Figure, str]:
    levels = style.to_draw(walks.depth_profile(results, "primary"))
    levels = levels.assign(**{name: 100 * levels[name] for name in ("accuracy", "ci_low", "ci_high")})
    models = [model for model in levels["model"].sort_values().unique() if model != "pooled"]
    looks = {model: style.nth_look(index, results.label(model)) for index, model in enumerate(models)}
    offsets = dict(zip(models, np.linspace(-0.25, 0.25, len(models) + 2)[1:-1], strict=True))
    trees = levels.groupby(["dataset", "tree"])
    figure, axes = style.panels(len(trees), 2.3, sharey=True)
    for panel, ((dataset, tree), rows) in zip(axes, trees, strict=True):
        pooled = rows[rows["model"] == "pooled"]
        for model, part in rows[rows["model"] != "pooled"].groupby("model"):
            style.dots_up(panel, part["depth"] + offsets[model], part, looks[model], ls="-", markersize=3.5)
        if len(models) > 1:
            style.dots(panel, pooled["depth"], pooled["accuracy"], Look(INK, "", "Pooled"), ls="--")
        crowded = len(pooled) > _MAX_ROOMY_DEPTHS
        counts = [f"{n / 1000:.1f}k" if crowded and n >= 1000 else n for n in pooled["n_resolved"]]
        ticks = [f"{depth}\n{count}" for depth, count in zip(pooled["depth"], counts, strict=True)]
        panel.set_xticks(pooled["depth"], ticks, fontsize=5.5 if crowded else 7)
        panel.set(title=style.short(titled(dataset, tree)), ylim=(0, 100), xlim=(-0.5, len(ticks) - 0.5))
    style.label_edges(axes, "Depth, and decisions there", "Right decisions (%)")
    return figure, "Resolved decisions of walks that are still on the true path, with 95% Wilson intervals."


def prompt_sweep(results: Results) -> tuple[Figure, str]:
    pairs = style.to_draw(scored.full_sweeps(results)).groupby(["dataset", "model"])
    figure, (panel,) = style.panels(1, 0.3 + 0.32 * len(pairs))
    style.name_rows(panel, [f"{dataset}, {results.label(model)}" for (dataset, model), _ in pairs])
    for row, (_, part) in enumerate(pairs):
        values, first = part["accuracy"], part.loc[part["prompt"] == 0, "accuracy"]
        panel.hlines(row, values.min(), values.max(), color=BLUE, alpha=0.5)
        style.dots(panel, values, [row] * len(values), Look(BLUE, "o", "A prompt"), alpha=0.8, mew=0)
        style.dots(panel, first, [row] * len(first), Look(INK, "D", "Prompt 0"), mfc="none", markersize=7.5)
        style.dots(panel, part["mean"].iloc[0], row, Look(INK, "|", "Mean"), markersize=13, mew=1.6)
        style.chance_lines(partial(panel.vlines, ymin=row - 0.5, ymax=row + 0.5), part)
    panel.set(xlim=(0, 100), xlabel="Zero-shot accuracy (%)")
    return figure, "Full runs only. The line spans the least and the most accurate prompt."

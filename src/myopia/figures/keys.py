"""A key among random true keys, and on the ladder from naming the class to a fixed tree."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from myopia.analysis.keys import among_random_keys
from myopia.analysis.ladder import ladder as rungs
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import BLUE, RED, Look
from myopia.methods.selection import label_of

BINS = 40

_RANDOM, _MIDDLE = Look("#BBBBBB", "s"), Look("#666666", "|")
_KEY, _OWN_TREE = Look(RED, "o"), Look(BLUE, "D")
_CEILING = 1.45  # as a multiple of the highest bar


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

"""The one style of all figures, and the parts that they share."""

import math
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from myopia.io.escaping import one_line
from myopia.trees.pages import covering

WIDTH = 7.0  # inches: both columns of a paper

# Okabe and Ito's palette, which stays distinct under every common kind of colour blindness.
BLUE, RED, GREEN, PURPLE, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
PALE, GREY, INK = "#BBBBBB", "#7F7F7F", "#222222"
COLOURS = (BLUE, RED, GREEN, PURPLE, ORANGE, SKY, GREY)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "<", ">")

SETTINGS: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # fixed, since finding a free place for each title is slow
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#E6E6E6",
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 1.1,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "legend.handletextpad": 0.6,
    "legend.columnspacing": 1.4,
    "text.parse_math": False,  # names are text, dollar signs included
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "savefig.dpi": 200,
}

_LONGEST_NAME = 36
_FOOTNOTE_CHARACTERS = 125
_LEGEND_CHARACTERS = 105
_CHANCE, _COMMONEST = "Chance", "Commonest class"


class NothingToDraw(Exception):
    """The study has no rows for a figure."""


class Look(NamedTuple):
    colour: str
    marker: str
    label: str = ""  # in the legend, if it is to be there


def to_draw(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.empty:
        raise NothingToDraw
    return rows


def nth_look(index: int, label: str = "") -> Look:
    return Look(COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)], label)


@cache
def legible(text: str) -> str:
    """A letter that no installed font has would be drawn as a box, so its code point stands for it."""
    missing = covering(set(text))[1] if not text.isascii() else set()
    return "".join(f"[U+{ord(each):04X}]" if each in missing else each for each in one_line(text))


def short(name: str, longest: int = _LONGEST_NAME) -> str:
    name = legible(name)
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def panels(count: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """A grid of panels, each `height` inches high."""
    columns = min(count, 2)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(WIDTH, rows * height + 0.5), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for index in range(count, len(axes)):
        axes[index].remove()
        axes[index - columns].tick_params(labelbottom=True)
    return figure, axes[:count]


def chance_lines(draw: Callable[..., object], runs: pd.DataFrame) -> None:
    """`draw` is a panel's `axhline` or `axvline`. They are on the images of one dataset's largest run."""
    largest = runs.iloc[runs["n"].argmax()]
    line = {"color": INK, "linewidth": 0.7, "zorder": 1}
    draw(largest["chance"], linestyle=":", label=_CHANCE, **line)
    if largest["majority"] - largest["chance"] >= 0.5:
        draw(largest["majority"], linestyle="-.", label=_COMMONEST, **line)


def label_edges(axes: Sequence[Axes], x: str, y: str = "") -> None:
    """Name the axes of the panels that have none below them, and none to their left."""
    columns = sum(panel.get_subplotspec().is_first_row() for panel in axes)  # type: ignore[union-attr]
    for panel in axes[-columns:]:
        panel.set_xlabel(x)
    for panel in axes[::columns]:
        panel.set_ylabel(y)


def dots(axes: Axes, x: Any, y: Any, look: Look, ls: str = "", **style: Any) -> None:
    label = short(look.label)
    axes.plot(x, y, color=look.colour, marker=look.marker, ls=ls, label=label, clip_on=False, **style)


def dots_across(axes: Axes, runs: pd.DataFrame, y: Any, look: Look, **style: Any) -> None:
    """Accuracy along x, with its interval."""
    axes.hlines(y, runs["ci_low"], runs["ci_high"], color=look.colour, linewidth=0.9, clip_on=False)
    dots(axes, runs["accuracy"], y, look, **style)


def dots_up(axes: Axes, x: Any, runs: pd.DataFrame, look: Look, **style: Any) -> None:
    """Accuracy along y, with its interval."""
    axes.vlines(x, runs["ci_low"], runs["ci_high"], color=look.colour, lw=0.8, alpha=0.7, clip_on=False)
    dots(axes, x, runs["accuracy"], look, **style)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [short(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", visible=False)
    for row in range(0, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F4F4F4", linewidth=0, zorder=0)


def add_legend(figure: Figure) -> None:
    """Of all that was drawn with a label."""
    drawn = [each for panel in figure.axes for each in panel.get_legend_handles_labels()[0]]
    drawn.sort(key=lambda each: each.get_label() in (_CHANCE, _COMMONEST))
    keys = {str(each.get_label()): each for each in drawn}
    if not keys:
        return
    lengths = [len(label) + 7 for label in keys]
    columns = len(keys) if sum(lengths) <= _LEGEND_CHARACTERS else _LEGEND_CHARACTERS // max(lengths)
    figure.legend(handles=list(keys.values()), loc="outside upper center", ncols=columns)
    figure.set_figheight(figure.get_figheight() + 0.17 * math.ceil(len(keys) / columns))


def add_footnote(figure: Figure, notes: Sequence[str]) -> None:
    lines = [line for note in notes for line in textwrap.wrap(legible(note), _FOOTNOTE_CHARACTERS)]
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", multialignment="left", fontsize=7, color=INK)
    figure.set_figheight(figure.get_figheight() + 0.12 * len(lines))


def spaced(heights: Sequence[float], gap: float) -> list[float]:
    """Ascending heights between 0 and 100, moved apart so that labels at them do not overlap."""
    gap = min(gap, 96 / max(len(heights), 1))
    places: list[float] = []
    for height in heights:
        places.append(max(height, places[-1] + gap if places else 3))
    return [min(place, 98 - gap * (len(places) - 1 - index)) for index, place in enumerate(places)]


def call_out(axes: Axes, name: str, point: tuple[float, float], place: tuple[float, float]) -> None:
    """Name a point from its right. Names that start at one x are crossed by none of their leader lines."""
    leader = {"arrowstyle": "-", "color": PALE, "linewidth": 0.5}
    leader |= {"patchA": None, "relpos": (0, 0.5), "shrinkA": 0, "shrinkB": 4}  # from the name's left end
    label = axes.annotate(short(name), point, place, va="center", size=6.5, arrowprops=leader)
    label.set_in_layout(False)

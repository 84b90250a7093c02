"""The one style of all figures, and the parts that they share."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from myopia.io.escaping import one_line
from myopia.trees.pages import covering

WIDTH = 7.0  # inches: both columns of a paper

# Okabe and Ito's palette, which stays distinct under every common kind of colour blindness.
BLUE, RED, GREEN, PURPLE, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
GREY, INK = "#7F7F7F", "#222222"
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
_CALL_OUT_SIZE = 6.5
_FOOTNOTE_CHARACTERS = 125
_LEGEND_CHARACTERS = 105
_CHANCES = {"chance": ("Chance", ":"), "majority": ("Commonest class", "-.")}


class NothingToDraw(Exception):
    """The study has no rows for a figure."""


class Look(NamedTuple):
    colour: str
    marker: str

    def key(self, label: str, **line: Any) -> Line2D:
        """An entry for the legend."""
        style: dict[str, Any] = {"color": self.colour, "marker": self.marker, "linestyle": ""} | line
        return Line2D([], [], label=short(label), **style)


def to_draw(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.empty:
        raise NothingToDraw
    return rows


def nth_look(index: int) -> Look:
    return Look(COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)])


@cache
def legible(text: str) -> str:
    """A letter that no installed font has would be drawn as a box, so its code point stands for it."""
    missing = covering(set(text))[1] if not text.isascii() else set()
    return "".join(f"[U+{ord(each):04X}]" if each in missing else each for each in one_line(text))


def short(name: str, longest: int = _LONGEST_NAME) -> str:
    name = legible(name)
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def titled(name: str, variant: str) -> str:
    return f"{name} ({variant})" if variant else name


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


def _chances(runs: pd.DataFrame) -> dict[str, float]:
    """On the images of the largest run. The commonest class counts only where it differs from chance."""
    largest = runs.iloc[runs["n"].argmax()]
    differs = largest["majority"] - largest["chance"] >= 0.5
    return {name: largest[name] for name in _CHANCES if differs or name == "chance"}


def chance_lines(draw: Callable[..., object], runs: pd.DataFrame) -> None:
    """`draw` is a panel's `axhline` or `axvline`, and the runs are of one dataset."""
    for name, accuracy in _chances(runs).items():
        draw(accuracy, color=INK, linestyle=_CHANCES[name][1], linewidth=0.7, zorder=1)


def chance_keys(runs: pd.DataFrame) -> list[Line2D]:
    drawn = {name for _, own in runs.groupby("dataset") for name in _chances(own)}
    return [
        Look(INK, "").key(label, linestyle=dashes, linewidth=0.7)
        for name, (label, dashes) in _CHANCES.items()
        if name in drawn
    ]


def label_edges(axes: Sequence[Axes], x: str, y: str = "") -> None:
    """Name the axes of the panels that have none below them, and none to their left."""
    columns = sum(panel.get_subplotspec().is_first_row() for panel in axes)  # type: ignore[union-attr]
    for panel in axes[-columns:]:
        panel.set_xlabel(x)
    for panel in axes[::columns]:
        panel.set_ylabel(y)


def dots_across(axes: Axes, runs: pd.DataFrame, y: Any, look: Look, **style: Any) -> None:
    """Accuracy along x, with its interval."""
    axes.hlines(y, runs["ci_low"], runs["ci_high"], color=look.colour, linewidth=0.9, clip_on=False)
    axes.plot(runs["accuracy"], y, look.marker, color=look.colour, clip_on=False, **style)


def dots_up(axes: Axes, x: Any, runs: pd.DataFrame, look: Look, ls: str = "", **style: Any) -> None:
    """Accuracy along y, with its interval."""
    axes.vlines(
        x, runs["ci_low"], runs["ci_high"], color=look.colour, linewidth=0.8, alpha=0.7, clip_on=False
    )
    axes.plot(x, runs["accuracy"], color=look.colour, marker=look.marker, ls=ls, clip_on=False, **style)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [short(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", visible=False)
    for row in range(0, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F4F4F4", linewidth=0, zorder=0)


def add_legend(figure: Figure, keys: Sequence[Line2D]) -> None:
    lengths = [len(str(key.get_label())) + 7 for key in keys]
    columns = len(keys) if sum(lengths) <= _LEGEND_CHARACTERS else _LEGEND_CHARACTERS // max(lengths)
    figure.legend(handles=keys, loc="outside upper center", ncols=columns)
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


def call_out_width(names: Iterable[str]) -> float:
    """Inches that the longest of these takes in a call-out."""
    font = FontProperties(size=_CALL_OUT_SIZE)
    return max(text_to_path.get_text_width_height_descent(short(name), font, False)[0] for name in names) / 72


def call_out(axes: Axes, name: str, point: tuple[float, float], place: tuple[float, float]) -> None:
    """Name a point from its right. Names that start at one x are crossed by none of their leader lines."""
    leader = {
        "arrowstyle": "-",
        "color": "#BBBBBB",
        "linewidth": 0.5,
        "shrinkA": 0,
        "shrinkB": 4,
        "patchA": None,
        "relpos": (0, 0.5),
    }
    label = axes.annotate(
        short(name), point, place, ha="left", va="center", fontsize=_CALL_OUT_SIZE, arrowprops=leader
    )
    label.set_in_layout(False)

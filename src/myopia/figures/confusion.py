"""Confusion matrices: a row of runs for each dataset."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from myopia.analysis.accuracy import confusion_counts, leaderboard
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.figures import style
from myopia.figures.style import INK
from myopia.methods.conditions import condition_of, label_of
from myopia.records import NO_PREDICTION
from myopia.tables.plain_words import titled

ACROSS = 3
MAX_BANDS = 3  # unless the datasets are so many that each has a single one
MAX_NAMED = 12  # classes. With more, the axes give ids and the commonest errors are named below.
ERRORS_NAMED = 5
MIN_COUNTED = 0.05  # of its row, for a cell to show its count

# Lengths are in inches. The panels are placed by hand, since a layout engine takes seconds for their labels.
_SIDE, _GAP, _LEFT, _ABOVE, _BELOW = 1.8, 0.2, 1.1, 0.5, 0.85
_SMALL = 6
_NAME_LENGTH = 18
_MAX_IDS = 6


def confusion(results: Results) -> tuple[Figure, str]:
    board = style.to_draw(leaderboard(results))
    board["family"] = [condition_of(name).family or "" for name in board["condition"]]
    # The best of each family comes first.
    board["turn"] = board.groupby(["dataset", "family"]).cumcount() + (board["family"] == "")
    room = ACROSS * max(1, MAX_BANDS // len(results.datasets))
    shown = board.sort_values("turn", kind="stable").groupby("dataset").head(room)
    counts = confusion_counts(results, shown["condition"]).merge(shown[[*ENTRY, "accuracy"]], on=ENTRY)
    for label, name in (("label", "name"), ("prediction", "predicted_name")):
        counts[name] = pd.array(results.class_names(counts, label), "str")
        lacks_font = counts[name].fillna("").map(style.legible).str.contains("[U+", regex=False)
        counts[name] = counts[name].mask(lacks_font, "class " + counts[label].astype("str"))
    bands = []
    for _, own in counts.groupby("dataset"):
        given = own[own["prediction"] != NO_PREDICTION]
        names = dict(zip(given["prediction"], given["predicted_name"], strict=True))
        names |= dict(zip(own["label"], own["name"], strict=True))
        runs = [run for _, run in own.groupby(["model", "condition", "variant"])]
        bands += [(dict(sorted(names.items())), runs[i : i + ACROSS]) for i in range(0, len(runs), ACROSS)]
    pitch = _ABOVE + _SIDE + _BELOW
    figure = Figure(figsize=(style.WIDTH, len(bands) * pitch))
    for row, (names, runs) in enumerate(bands):
        for column, run in enumerate(runs):
            panel = _placed(figure, _LEFT + column * (_SIDE + _GAP), row * pitch + _ABOVE, _SIDE, _SIDE)
            _matrix(panel, run, names, is_first=column == 0)
            panel.set_title(_title(run, results), fontsize=7)
    notes = ["Rows are true classes and columns predictions; the last, –, is none."]
    notes.append(f"Darker is more of its row. A cell with under {MIN_COUNTED:.0%} of its row shows no count.")
    if any(len(names) > MAX_NAMED for names, _ in bands):
        notes.append("Many classes are shown by id, with the commonest errors named below.")
    if left_out := len(board) - len(shown):
        notes.append(f"The best run of each kind is shown, and {left_out} others are not.")
    return figure, " ".join(notes)


def _placed(figure: Figure, left: float, top: float, width: float, height: float) -> Axes:
    """A panel at inches from the top left corner, where it stays when a footnote lengthens the figure."""

    def box(*_: object) -> Bbox:
        across, down = figure.get_size_inches()
        return Bbox.from_bounds(left / across, 1 - (top + height) / down, width / across, height / down)

    panel = figure.add_axes(box().bounds)
    panel.set_axes_locator(box)
    return panel


def _title(run: pd.DataFrame, results: Results) -> str:
    first = run.iloc[0]
    method = titled(label_of(first["condition"]), first["variant"])
    model = [results.label(first["model"])] if len(results.models) > 1 else []
    lines = [style.short(line, 30) for line in (first["dataset"], *model, method)]
    return "\n".join(lines) + f": {first['accuracy']:.1f}%"


def _matrix(panel: Axes, run: pd.DataFrame, names: dict[int, str], is_first: bool) -> None:
    place = {label: index for index, label in enumerate([*names, NO_PREDICTION])}
    images = np.zeros((len(names), len(place)))
    images[run["label"].map(place), run["prediction"].map(place)] = run["images"]
    shares = images / np.maximum(images.sum(axis=1, keepdims=True), 1e-9)
    # The root keeps a small share visible.
    panel.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    panel.grid(False)
    panel.spines[:].set_visible(True)
    panel.tick_params(length=0, pad=2, labelsize=_SMALL)
    if len(names) <= MAX_NAMED:
        rows, words = np.arange(len(names)), [style.short(name, _NAME_LENGTH) for name in names.values()]
        size = _SMALL if images.max() < 100 or len(names) < 8 else 4.5
        for y, x in np.argwhere((images >= 0.5) & (shares >= MIN_COUNTED)):
            colour = "white" if shares[y, x] > 0.35 else INK
            panel.text(x, y, f"{images[y, x]:.0f}", ha="center", va="center", size=size, color=colour)
    else:
        rows = np.arange(0, len(names) - len(names) // 10, -(-len(names) // _MAX_IDS))
        words = [str(list(names)[row]) for row in rows]
        panel.text(0, -0.11, _commonest_errors(run), transform=panel.transAxes, va="top", size=_SMALL - 0.5)
    turned = 90 if len(names) <= MAX_NAMED and max(map(len, words)) > 2 else 0
    panel.set_xticks([*rows, len(names)], [*words, "–"], rotation=turned)
    panel.set_yticks(rows if is_first else [], words if is_first else [])


def _commonest_errors(run: pd.DataFrame) -> str:
    errors = run[run["label"] != run["prediction"]].nlargest(ERRORS_NAMED, "images")
    pairs = errors[["images", "name", "predicted_name"]].fillna("none").to_numpy()
    return "\n".join(
        f"{images:.0f} × {style.short(true, _NAME_LENGTH - 2)} → {style.short(given, _NAME_LENGTH - 2)}"
        for images, true, given in pairs
    )

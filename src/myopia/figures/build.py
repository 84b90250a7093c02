"""A study's figures, from its long tables."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from myopia.analysis.results import Results, load_results
from myopia.config.schema import Config
from myopia.figures import style
from myopia.io.files import replacing
from myopia.io.paths import LongTables
from myopia.tables.build import why_empty
from myopia.tables.catalogue import catalogue
from myopia.tables.headline import shortened
from myopia.trees.pages import covering

_FORMATS: dict[str, dict[str, Any]] = {
    ".pdf": {"metadata": {"CreationDate": None}},  # so that two builds are the same
    ".png": {"pil_kwargs": {"compress_level": 3}},
}


def build_figures(config: Config, study: str, files: LongTables, out: Sequence[Path]) -> None:
    """Each file in `out` gets the figure that it is named after, in the format of its suffix."""
    results = load_results(config, study, files, free_text=False)
    names = [*results.datasets, *map(results.label, results.models), *results.conditions]
    names += [name for each in results.datasets.values() for name in [*each.classes.values(), *each.trees]]
    fonts: Any = {"font.family": covering({"a", *"".join(names)})[0]}
    with matplotlib.style.context(["default", style.SETTINGS, fonts]):
        for name in dict.fromkeys(path.stem for path in out):
            figure = draw(name, results)
            for path in (path for path in out if path.stem == name):
                with replacing(path) as draft:
                    figure.savefig(draft, format=path.suffix[1:], **_FORMATS[path.suffix])


def draw(name: str, results: Results) -> Figure:
    """With its caption and marks. The panels are placed once, and not again for each file format."""
    output = catalogue(results.conditions).figures[name]
    figure: Figure
    try:
        figure, caption = resolve_name(f"myopia.figures.{output.module}:{name}")(results)
    except style.NothingToDraw:
        figure = Figure(figsize=(style.WIDTH, 0.3))
        caption = why_empty(output.reads, results)
    style.add_legend(figure)
    style.add_footnote(figure, [caption, *shortened(results.marks(output.reads))])
    if figure.axes and (engine := figure.get_layout_engine()):
        engine.execute(figure)
    figure.set_layout_engine(None)
    return figure

import matplotlib.style
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image
from studies import (
    build_figures,
    build_tables,
    every_condition,
    load_results,
    toy_receipt,
    toy_record,
    toy_study,
)

from myopia.conditions import CONDITIONS
from myopia.render import figure_style, figures
from myopia.render.table import Context
from myopia.study.results.build import analysed
from myopia.study.results.catalogue import FIGURES


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    records = every_condition(models=("small", "a-model-with-a-very-long-name-" * 2), trees=("", "chain"))
    receipt = toy_receipt(title=r"$\toy$")
    return load_results(*toy_study(tmp_path_factory.mktemp("figures"), records, receipt))


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_shows_its_marks_and_clips_nothing(results, name):
    mark = "SYNTHETIC input, said at length. " * 6
    with matplotlib.style.context(figure_style.SETTINGS):
        figure = figures.draw(FIGURES[name].form, analysed(FIGURES[name], results), Context(), [mark], "")
        FigureCanvasAgg(figure)
        figure_style.freeze_layout(figure)
        drawn = figure.get_tightbbox()
    assert figure.get_supxlabel().count("SYNTHETIC") == 6
    assert figure.bbox_inches.padded(0.01).contains(*drawn.min)
    assert figure.bbox_inches.padded(0.01).contains(*drawn.max)
    points = [
        (axes, point)
        for axes in figure.axes
        for line in axes.lines
        if line.get_marker() != "None"
        for point in line.get_xydata()
        if not np.isnan(point).any()  # a method with no control
    ]
    assert points
    assert all(axes.viewLim.contains(*point) for axes, point in points)


def test_no_leader_line_crosses_a_name_and_no_name_leaves_its_panel(results):
    points = analysed(FIGURES["cost_frontier"], results)
    with matplotlib.style.context(figure_style.SETTINGS):
        figure = figures.draw(FIGURES["cost_frontier"].form, points, Context(), [], "")
        FigureCanvasAgg(figure).draw()
    [panel] = figure.axes
    boxes = [Text.get_window_extent(name) for name in panel.texts]
    assert len(boxes) == 4
    assert all(box.x1 < panel.bbox.x1 for box in boxes)
    for name in panel.texts:
        leader = name.arrow_patch.get_path()
        assert not any(leader.intersects_bbox(box.padded(-1), filled=False) for box in boxes)


def test_every_listed_figure_is_written_and_no_other_stays(tmp_path):
    config, name, layout = toy_study(tmp_path, [], conditions=list(CONDITIONS), partial=True)
    build_figures(config, name, layout)
    assert len(list(layout.folder.glob("figures/*"))) == 2 * len(FIGURES)

    smaller = toy_study(tmp_path, [toy_record("zero_shot", 0)])
    build_tables(*smaller)
    build_figures(*smaller)
    assert sorted(path.name for path in layout.folder.glob("figures/*")) == ["accuracy.pdf", "accuracy.png"]
    assert layout.figure("accuracy", "pdf").read_bytes().startswith(b"%PDF")
    with Image.open(layout.figure("accuracy", "png")) as image:
        assert (0, 114, 178) in {colour for _, colour in image.convert("RGB").getcolors(100_000)}

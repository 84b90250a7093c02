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

from myopia.figures import style as figure_style
from myopia.figures.build import draw
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS
from myopia.tables.catalogue import catalogue

FIGURES = catalogue([]).figures


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    records = every_condition(models=("small", "a-model-with-a-very-long-name-" * 2), trees=("", "chain"))
    for record in records:
        record.marks = [Mark("SYNTHETIC input, said at length. " * 6, "synthetic")]
    receipt = toy_receipt(title=r"$\toy$")
    return load_results(*toy_study(tmp_path_factory.mktemp("figures"), records, receipt))


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_shows_its_marks_and_clips_nothing(results, name):
    with matplotlib.style.context(figure_style.SETTINGS):
        figure = draw(name, results)
        FigureCanvasAgg(figure)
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
    assert points or figure.axes[0].images
    assert all(axes.viewLim.contains(*point) for axes, point in points)


@pytest.mark.parametrize("name", ["accuracy", "methods"])
def test_chance_and_the_commonest_class_are_drawn(tmp_path, name):
    records = [toy_record("zero_shot_named", image) for image in (0, 4, 8, 1, 2)]
    panel = draw(name, load_results(*toy_study(tmp_path, records))).axes[-1]
    drawn = {line.get_linestyle(): line.get_xdata()[0] for line in panel.lines}
    assert (drawn[":"], drawn["-."]) == pytest.approx((100 / 3, 60))


def test_with_many_classes_the_confusion_figure_names_the_commonest_errors(tmp_path):
    classes = {label: f"sign {label}" for label in range(43)}
    labels = {f"i{image}": image % 43 for image in range(86)}
    receipt = toy_receipt(classes=classes, labels=labels, selected=list(labels))
    records = [
        toy_record("zero_shot", 0).model_copy(
            update={"image_id": image, "label": label, "prediction": {7: 9, 30: -1}.get(label, label)}
        )
        for image, label in labels.items()
    ]
    [panel] = draw("confusion", load_results(*toy_study(tmp_path, records, receipt))).axes
    assert [text.get_text() for text in panel.texts] == ["2 × sign 7 → sign 9\n2 × sign 30 → none"]
    shades = panel.images[0].get_array()
    assert (shades[7, 9], shades[9, 7], shades[30, 43], shades.sum()) == (1, 0, 1, 43)


@pytest.mark.filterwarnings("error")
def test_no_name_is_drawn_as_boxes(tmp_path):
    receipt = toy_receipt(classes={0: "猫", 1: "\U00012000\U0001e900", 2: "car", 3: "ship"})
    study = toy_study(tmp_path, [toy_record("zero_shot", image) for image in range(4)], receipt)
    build_figures(*study)  # a missing glyph is a warning
    [panel] = draw("confusion", load_results(*study)).axes
    assert [label.get_text() for label in panel.get_yticklabels()][1:3] == ["class 1", "car"]


def test_no_leader_line_crosses_a_name_and_no_name_leaves_its_panel(results):
    with matplotlib.style.context(figure_style.SETTINGS):
        figure = draw("cost_frontier", results)
        FigureCanvasAgg(figure).draw()
    [panel] = figure.axes
    boxes = [Text.get_window_extent(name) for name in panel.texts]
    assert len(boxes) == 4
    assert all(box.x1 < panel.bbox.x1 for box in boxes)
    for name in panel.texts:
        leader = name.arrow_patch.get_path()
        assert not any(leader.intersects_bbox(box.padded(-1), filled=False) for box in boxes)


@pytest.mark.slow
def test_every_listed_figure_is_written_and_no_other_stays(tmp_path):
    config, name, layout = toy_study(tmp_path, [], conditions=list(CONDITIONS), partial=True)
    build_figures(config, name, layout)
    assert len(list(layout.folder.glob("figures/*"))) == 2 * len(FIGURES)

    smaller = toy_study(tmp_path, [toy_record("zero_shot", 0)])
    build_tables(*smaller)
    build_figures(*smaller)
    assert sorted(path.name for path in layout.folder.glob("figures/*")) == [
        f"{name}.{suffix}" for name in ("accuracy", "confusion") for suffix in ("pdf", "png")
    ]
    assert layout.figure("accuracy", "pdf").read_bytes().startswith(b"%PDF")
    with Image.open(layout.figure("accuracy", "png")) as image:
        assert (0, 114, 178) in {colour for _, colour in image.convert("RGB").getcolors(100_000)}

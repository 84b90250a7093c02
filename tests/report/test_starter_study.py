"""The starter study's report, built by the workflow and read in Chromium."""

import pandas as pd
import pytest

from myopia.io.paths import Layout
from myopia.methods.conditions import CONDITIONS
from myopia.tables.plain_words import plain_name

WALK = "tree_constrained"
RUN = f"dataset=starter-fashion&run=smolvlm-500m~{WALK}"


@pytest.fixture(scope="module")
def layout(browser, starter):
    return Layout("starter", starter)


def table(layout, name, **wanted):
    rows = pd.read_csv(layout.table(name, "csv"))
    for column, value in wanted.items():
        rows = rows[rows[column] == value]
    return rows


def chosen_dataset(reader):
    return reader.texts("#dataset option:checked")[0]


def number(text):
    return pytest.approx(
        float(text.rstrip("%").replace("−", "-").replace(",", "").replace("–", "nan")), abs=0.056, nan_ok=True
    )


def test_the_overview_names_the_first_of_the_leaderboard(read, layout):
    reader = read(layout.report, "overview")
    for position, title in enumerate(reader.texts(".tabs a")):
        reader.click(f".tabs a >> nth={position}")
        board = table(layout, "leaderboard", dataset=title)
        shown = [row[2] for row in reader.rows("Leaderboard")]
        assert list(map(number, shown)) == board["accuracy"].tolist()
        first = [plain_name(name) for name in board.loc[board["rank"] == 1, "condition"]]
        assert number(reader.texts(".finding .lead b")[0]) == board["accuracy"].max()
        assert any(f"“{name}”" in reader.texts(".finding")[0] for name in first)


def test_each_method_has_the_gap_of_the_methods_table(read, layout):
    reader = read(layout.report, f"method?{RUN}")
    rows = table(layout, "methods", dataset=chosen_dataset(reader), family="tree")
    for method, cells in rows.groupby("method"):
        values = cells.set_index("metric")["value"]
        reader.choose("#condition", plain_name(method))
        name = "delta_fitted" if "delta_fitted" in values else "delta_raw"
        delta, low, high = values[[name, f"{name}_ci_low", f"{name}_ci_high"]]
        said = reader.texts(".points dd")[1]
        assert (f"{abs(delta):.1f} points {'behind' if delta < 0 else 'ahead'}" if delta else "level") in said
        assert not (low <= 0 <= high and "more than luck" in said), method


def test_a_reader_clicks_from_a_method_to_a_node_to_an_image(read, layout):
    reader = read(layout.report, f"method?{RUN}")
    dataset = reader.page.input_value("#dataset")
    node = table(layout, "blame", dataset=chosen_dataset(reader), condition=WALK).iloc[0]
    reader.click(".costly")
    assert reader.texts(".panel h2") == reader.texts("[aria-selected=true] .text") == [node["question"]]
    shown = {name.lower(): number(text) for name, text in reader.facts().items() if name != "Chance"}
    assert shown == node[["reached", "accuracy", "lost"]].to_dict()
    assert sum(map(int, reader.texts(".confusion td.wrong"))) == node["lost"]

    reader.click(".panel .tile")
    assert reader.texts(".pager a")[0].startswith(f"1 of {node['lost']} image")
    assert reader.page.locator(".subject img").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
    image = reader.texts(".subject .note")[0].split(" · ")[1]
    chosen = "image_id == @image and condition == @condition and repeat == 0"
    steps = pd.read_parquet(layout.folder / f"decisions/{dataset}.parquet").query(
        chosen, local_dict={"image": image, "condition": WALK}
    )
    assert reader.texts(".step a")[: len(steps)] == steps["question"].tolist()
    assert reader.texts(".step.wrong a, .step.unresolved a")[0] == node["question"]

    shared = read(layout.report, reader.page.url.split("#")[1])
    assert shared.texts("main") == reader.texts("main")
    reader.page.go_back()
    reader.settle()
    assert reader.texts(".panel h2") == [node["question"]]


def test_a_cell_of_the_confusion_matrix_leads_to_its_images(read, layout):
    reader = read(layout.report, f"classes?{RUN}")
    cell = reader.page.locator(".chart .mark-rect.role-mark path").first
    images = cell.get_attribute("aria-label").split(": ")[1].split(",")[0]
    cell.click(force=True)
    reader.settle()
    assert reader.texts("h1") == [images]


def test_every_table_and_figure_is_there(read, layout):
    reader = read(layout.report, "tables")
    for entry in range(reader.page.locator(".contents a").count()):
        reader.click(f".contents a >> nth={entry}")
        assert reader.texts("h1") == reader.texts(".contents [aria-current]")
    names = reader.page.locator(".contents a").evaluate_all("all => all.map(link => link.id.slice(5))")
    assert sorted(names) == sorted(path.stem for path in (layout.folder / "tables").glob("*.csv"))
    for suffix, kind in {"csv": "CSV", "md": "Markdown", "tex": "LaTeX"}.items():
        path = layout.table(names[-1], suffix)
        assert reader.download(f"text=Download {kind}") == (path.name, path.read_bytes())
    reader.click("#show-leaderboard")
    assert CONDITIONS[WALK].summary in reader.texts(".glossary dd")
    reader.click("#view-figures")
    path = layout.figure("methods", "pdf")
    assert reader.download(".card:has(h2:text-is('Methods')) >> text=Download PDF") == (
        path.name,
        path.read_bytes(),
    )
    drawn = "all => Promise.all(all.map(image => image.decode())).then(decoded => decoded.length)"
    assert (
        reader.page.locator(".figure").evaluate_all(drawn)
        == len([*(layout.folder / "figures").glob("*.png")])
        > 0
    )


def test_the_tree_is_folded_and_chosen_from_by_keyboard(read, layout):
    reader = read(layout.report, f"tree?{RUN}")
    items = reader.page.get_by_role("treeitem")
    unfolded = items.count()
    reader.page.get_by_label("Actual size").focus()
    reader.press("Tab", "ArrowLeft")
    assert items.count() == 1
    reader.press("ArrowRight", "End", "Enter")
    assert items.count() == unfolded
    assert items.last.get_attribute("aria-selected") == "true"
    assert items.last.evaluate("item => item === document.activeElement")
    reader.page.focus("#condition")
    reader.press("ArrowDown")
    assert WALK not in reader.page.url
    assert reader.page.evaluate("document.activeElement.id") == "condition"


@pytest.mark.parametrize("view", ["overview", "classes"])
def test_back_returns_to_the_same_place(read, layout, view):
    reader = read(layout.report, view, height=500)
    reader.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    place = reader.page.evaluate("scrollY")
    reader.page.locator("tbody a").last.evaluate("link => link.click()")
    reader.settle()
    assert reader.page.evaluate("scrollY") == 0
    reader.page.go_back()
    reader.settle()
    assert reader.page.evaluate("scrollY") == place > 500


def test_every_view_fits_a_narrow_dark_screen(read, layout):
    reader = read(layout.report, "images", width=360, height=700, color_scheme="dark")
    for target in [".tile", *(f"#views a:text-is('{view}')" for view in reader.texts("#views a"))]:
        reader.click(target)
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 360, target
    red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert reader.page.evaluate(red) < 50
    reader.click("#theme")
    assert reader.page.evaluate(red) > 200
    reader.page.reload()
    reader.settle()
    assert reader.page.evaluate(red) > 200

"""The paper's trees and images, with stand-in predictions."""

import csv
import json
from collections import Counter
from itertools import pairwise

import pandas as pd
import pytest
from studies import PAPER, build_report, build_tables, merge_study, release_receipt, write_verification


@pytest.fixture(scope="module")
def layout(shared, browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("paper")
    settings = PAPER.model_copy(update={"datasets": ["gtsrb", "mscoco"], "conditions": ["zero_shot", "tree"]})
    receipts = [release_receipt(shared, name) for name in settings.datasets]
    receipts = [each.model_copy(update={"selected": each.selected[::4]}) for each in receipts]
    config, study, layout = merge_study(root, "paper", settings, receipts)
    config = config.model_copy(update={"release": str(shared / "release")})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        build_tables(config, study, layout)
        write_verification(config, layout)
        build_report(config, study, layout)
    return layout


def test_mscoco_photos_are_requested_only_when_the_reader_asks(read, layout):
    reader = read(layout.report, "tree?dataset=mscoco&run=gpt-4o~tree&node=/no")
    reader.click(".panel .tile")
    assert (reader.requests, reader.page.locator("img").count()) == ([], 0)
    address = reader.page.locator(".subject .note a").get_attribute("href")
    with reader.page.expect_request(address):
        reader.click("#load-links")
    assert "cocodataset.org" in address
    assert set(reader.requests) == {address}
    reader.requests.clear()


@pytest.mark.parametrize("dataset", ["gtsrb", "mscoco"])
def test_large_trees_unfold_with_no_overlap_and_can_be_panned_and_zoomed(read, layout, dataset):
    reader = read(layout.report, f"tree?dataset={dataset}")
    items, pane = reader.page.get_by_role("treeitem"), reader.page.locator(".pane")
    assert items.count() < 40
    reader.click("text=Unfold all")
    boxes = items.evaluate_all("all => all.map(item => item.getBoundingClientRect().toJSON())")
    assert len(boxes) > 60
    assert all(above["bottom"] < below["top"] for above, below in pairwise(boxes))

    reader.page.mouse.move(300, 700)
    reader.page.mouse.down()
    reader.page.mouse.move(300, 400, steps=3)
    reader.page.mouse.up()
    assert pane.evaluate("pane => pane.scrollTop") == 300
    assert "node=" not in reader.page.url
    reader.click("button:text-is('Fit')")
    assert pane.evaluate("pane => pane.scrollHeight - pane.clientHeight") <= 1


@pytest.mark.parametrize("width", [400, 1280])
def test_no_path_runs_off_the_right_edge(read, layout, width):
    reader = read(layout.report, "tree?dataset=mscoco", width=width)
    reader.click("text=Unfold all")
    assert len(reader.texts(".leaf")) >= 90
    assert reader.cut_off(".pane, .question, .leaf") == []


def test_a_search_finds_where_a_class_is_lost(read, layout):
    reader = read(layout.report, "tree?dataset=gtsrb&run=gpt-4o~tree", width=1280)
    run = "model == 'gpt-4o' and condition == 'tree' and temperature == 0.7"
    walks, steps = (
        pd.read_parquet(layout.folder / table / "gtsrb.parquet").query(run)
        for table in ("predictions", "decisions")
    )
    failures = steps[steps["verdict"].isin(["wrong", "unparsed", "mismatch"])]
    label = failures.groupby("label")["node"].nunique().idxmax()
    name = json.loads((layout.folder / "provenance/gtsrb.json").read_text())["classes"][str(label)]
    shares = pd.read_csv(layout.table("class_accuracy", "csv")).query(
        "dataset == 'GTSRB' and model == 'gpt-4o'"
    )
    images = (walks["label"] == label).sum()
    lost = round(images * (1 - shares.set_index(["label", "condition"]).loc[(label, "Tree"), "value"]))
    at = failures[failures["label"] == label]["question"].value_counts().to_dict()

    reader.click("text=Fold all")
    reader.page.locator("#find").press_sequentially(name.upper())
    heading = f"{lost} of {images} lost, at these questions"
    assert (reader.texts(".panel h2"), reader.texts(".panel h3")[-1]) == (
        [name],
        f"The class as a whole: {heading}",
    )
    listed = reader.texts(".losses a")
    assert dict(zip(listed[1::2], map(int, listed[::2]), strict=True)) == at
    assert reader.texts(".true-path .traffic")[0].startswith((f"{images - lost} of ", "none"))
    assert set(reader.texts(".true-path .text")) >= set(at)
    assert len(reader.texts(".true-path .text")) == reader.texts(".crumbs")[0].count("›") - 1
    reader.click(".losses a")
    assert reader.texts("h1")[0].split()[0] == listed[0]

    reader.visit("classes?dataset=gtsrb&run=gpt-4o~tree&sort=lost")
    assert next(row for row in reader.rows("Accuracy by class") if row[0] == name)[-1].startswith(heading)
    reader.visit("tree?dataset=gtsrb")
    reader.page.fill("#find", listed[1][5:].lower())
    assert reader.texts(".panel h2") == [listed[1]]


def test_confusions_are_ranked_by_count_and_reached_by_keyboard(read, layout):
    reader = read(layout.report, "classes?dataset=mscoco&run=gpt-4o~tree&vs=none")
    names = json.loads((layout.folder / "provenance/mscoco.json").read_text())["classes"]
    walks = pd.read_parquet(layout.folder / "predictions/mscoco.parquet").query(
        "model == 'gpt-4o' and condition == 'tree' and temperature == 0.7"
    )
    pairs = walks.query("prediction != label and prediction != -1")[["label", "prediction"]].value_counts()
    counts = {f"{names[str(label)]} → {names[str(said)]}": count for (label, said), count in pairs.items()}
    shown = {pair: int(text.split()[0]) for pair, text, _ in reader.rows("Most confused pairs")}
    assert shown.items() <= counts.items()
    assert list(shown.values()) == pairs.head(10).tolist()

    axes = reader.page.locator(".chart .role-axis-label").evaluate_all(
        "all => all.map(axis => [...axis.children].map(label => label.textContent).filter(Boolean))"
    )
    assert [names[str(label)] for label in sorted(set(walks["label"]))] in axes
    cells = reader.page.locator(".chart .mark-rect.role-mark path[fill='var(--wrong)']")
    darkest = cells.evaluate_all(
        "all => all.filter(cell => +(cell.getAttribute('opacity') ?? 1) === 1).map(cell => cell.ariaLabel)"
    )
    assert darkest
    assert all(
        f": {walks[~walks['correct']].value_counts(['label', 'prediction']).max()} images" in text
        for text in darkest
    )

    reader.page.get_by_label("Most confused pairs").focus()
    reader.press("Tab", "Enter")
    assert reader.texts("h1") == [f"{pairs.iloc[0]} images"]


def test_typing_a_class_into_its_menu_chooses_it(read, layout):
    reader = read(layout.report, "images?dataset=mscoco")
    reader.page.focus("#filter-class")
    for letter in "toaster":
        reader.press(letter)
    assert reader.texts("#filter-class option:checked") == ["toaster"]


def test_no_class_name_is_cut_off_at_1280_pixels(read, layout):
    reader = read(layout.report, "images?dataset=gtsrb", width=1280)
    assert reader.cut_off(".tile *") == []
    reader.click(".tile")
    assert reader.cut_off(".case *") == []
    reader.click("#view-tree")
    reader.click("text=Unfold all")
    assert reader.cut_off(".leaf, .leaf b") == []
    reader.click("#view-classes")
    assert not [text for text in reader.texts(".chart text") if text.endswith("…")]


def test_a_narrow_screen_shows_a_status_and_a_tapped_node(read, layout):
    reader = read(layout.report, "verify", width=400, height=700)
    assert reader.page.locator("td .tag").first.bounding_box()["x"] < 250
    assert reader.cut_off("[aria-label=Numbers]") == []
    reader.click("#view-tree")
    reader.click(".question .text")
    assert 0 < reader.page.locator(".panel .facts").bounding_box()["y"] < 600


def test_the_verification_is_shown_with_its_caveat(read, layout):
    reader = read(layout.report, "verify")
    with layout.verify("csv").open() as file:
        statuses = Counter(row["status"] for row in csv.DictReader(file))
    shown = {name.lower(): int(number.replace(",", "")) for name, number in reader.facts().items()}
    assert Counter(shown) == statuses
    reproduced = statuses["match"] + statuses["within tolerance"]
    assert reader.texts(".lead")[0].startswith(f"{reproduced:,} of the paper's {statuses.total():,} numbers")
    assert [term.lower() for term in reader.texts(".glossary dt")] == list(shown)
    assert reader.download("text=Download CSV")[0] == "verify.SYNTHETIC.csv"
    assert "no evidence" in reader.texts("main .warnings")[0]
    assert reader.texts("#warnings p")[0].startswith("SYNTHETIC")

"""The paper's trees and images, with stand-in predictions."""

import csv
from collections import Counter
from itertools import pairwise

import pytest
from studies import PAPER, build_report, build_tables, merge_study, release_receipt, write_verification


@pytest.fixture(scope="module")
def layout(shared, browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("paper")
    settings = PAPER.model_copy(update={"datasets": ["gtsrb", "mscoco"], "conditions": ["zero_shot", "tree"]})
    receipts = [release_receipt(shared, name) for name in settings.datasets]
    receipts = [each.model_copy(update={"selected": each.selected[::8]}) for each in receipts]
    config, study, layout = merge_study(root, "paper", settings, receipts)
    config = config.model_copy(update={"release": str(shared / "release")})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        build_tables(config, study, layout)
        write_verification(config, layout)
        build_report(config, study, layout)
    return layout


def test_mscoco_photos_are_requested_only_when_the_reader_asks(read, layout):
    reader = read(layout.report, "tree?dataset=mscoco&node=/no")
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


def test_the_verification_is_shown_with_its_caveat(read, layout):
    reader = read(layout.report, "verify")
    with layout.verify("csv").open() as file:
        statuses = Counter(row["status"] for row in csv.DictReader(file))
    shown = {name.lower(): int(number.replace(",", "")) for name, number in reader.facts().items()}
    assert Counter(shown) == statuses
    assert "no evidence" in reader.texts("main .warnings")[0]
    assert reader.texts("#warnings p")[0].startswith("SYNTHETIC")

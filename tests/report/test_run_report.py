"""The report that `predict` and `evaluate` write for one run."""

import io
import random
import re
from collections import Counter

import pytest
from every_kind import CLASSES, GROWN, IMAGES, KEY, TREE, by_rules, verdict, walk
from PIL import Image
from toy import REPOSITORY

from myopia.config.schema import Config, DatasetConfig
from myopia.data.dataset import Example, LabelledImages
from myopia.marks import Mark
from myopia.records import Record
from myopia.report import run_report
from myopia.report.images import contact_sheet, is_private
from myopia.report.run_report import write_run_report
from myopia.trees.tree import Node

STATUSES = {"1/3.png": "unlike", "2/4.png": "blank", "3/5.png": "unreadable", "0/6.png": "no_answer"}
DAMAGED = "The image is damaged <b>."


def photo():
    data = io.BytesIO()
    Image.new("RGB", (80, 60), "green").save(data, "png")
    return data.getvalue()


def write(folder, condition, tree, labelled, private=False):
    chance, records = random.Random(0), []
    for image, label in IMAGES.items():
        if condition == "tree_grown":
            prediction, steps = by_rules(tree, label, 0.6, chance)
        else:
            prediction, steps = (
                walk(tree, label, 0.6, chance) if tree else verdict(condition, image, chance, 0.6)
            )
        record = Record(
            dataset="", image_id=image, label=label if labelled else -1, prediction=prediction, steps=steps
        )
        record.model, record.condition, record.status = "small", condition, STATUSES.get(image, "ok")
        record.confidence = round(chance.random(), 3) if record.status == "ok" else None
        if record.status in ("unreadable", "no_answer"):
            record.prediction, record.steps = -1, []
        record.marks = (
            [Mark(DAMAGED, "note")] if record.status == "unreadable" else [Mark("Replayed.", "recorded")]
        )
        records.append(record)
    examples = [Example(image, -1, photo, file=str(folder / image)) for image in IMAGES]
    write_run_report(
        records, CLASSES, examples, folder / "run.html", title="My photos", tree=tree, private=private
    )
    return folder / "run.html", records


def test_predictions_open_on_the_least_sure_photos_with_their_paths(read, tmp_path):
    report, records = write(tmp_path, "tree_key", KEY, labelled=False)
    reader = read(report, "")
    sure = sorted(
        (record for record in records if record.status == "ok"), key=lambda record: record.confidence
    )
    first = ["3/5.png", "0/6.png", "2/4.png", "1/3.png"]
    assert reader.texts(".photo .file") == [*first, *(record.image_id for record in sure[:32])]
    assert reader.texts("h1") == ["58 of 60 photos have a class"]
    assert reader.texts("#warnings p") == ["Replayed."]
    rows = reader.page.locator(".photo")
    assert DAMAGED in rows.first.text_content()
    assert (rows.first.locator("img").count(), reader.page.locator(".photo img").count()) == (0, 35)
    assert rows.nth(4).locator(".trail li").all_text_contents() == [
        f"{s.question} {s.answer}" for s in sure[0].steps
    ]
    assert reader.cut_off("html") == []
    reader.choose("#filter-status", "Blank (1)")
    assert reader.texts(".photo .file") == ["2/4.png"]

    counts = Counter(record.prediction for record in records)
    for target in (".photo", "#view-key", "#view-provenance", "#view-tree"):
        reader.click(target)
        assert not any(word in reader.texts("main")[0] for word in ("✓", "✗", "right", "lost", "ccuracy")), (
            target
        )
    shown = dict(zip(reader.texts(".leaf b"), reader.texts(".leaf .traffic"), strict=True))
    assert shown == {name: f"{counts[label]} photos" for label, name in CLASSES.items()}


@pytest.mark.parametrize(
    ("condition", "tree"),
    [("tree_key", KEY), ("tree_grown", GROWN[0]), ("tree_constrained", TREE), ("zero_shot_prompts", None)],
)
def test_an_evaluation_counts_what_is_right_and_explains_what_is_not(read, tmp_path, condition, tree):
    report, records = write(tmp_path, condition, tree, labelled=True)
    right = sum(record.prediction == record.label for record in records)
    reader = read(report, "images?outcome=wrong")
    assert reader.texts("h1") == [f"{100 * right / 60:.1f}% of 60 photos are right"]
    assert reader.texts("#listing h2")[0].startswith(f"{60 - right} photos")
    wrong = next(r for r in records if r.prediction not in (r.label, -1))
    reader.visit(f"image?image={wrong.image_id}")
    assert CLASSES[wrong.label] in reader.texts(".why")[0]
    assert reader.page.locator(".path").first.locator(".step").count() == len(wrong.steps)
    reader.click("#view-classes")
    if tree:
        reader.click("#view-tree")
        counts = [text.split() for text in reader.texts(".leaf .traffic") if text != "none"]
        assert [sum(int(words[at]) for words in counts) for at in (0, 2)] == [right, 58]


def test_a_method_that_is_not_built_in_has_a_report_and_every_doubt_is_in_its_banner(read, tmp_path):
    marks = [Mark(f"Doubt {number}.", "doubtful") for number in range(5)]
    run = {"dataset": "", "condition": "mine", "steps": [], "marks": marks}
    records = [
        Record(image_id=image, label=label, prediction=label, **run) for image, label in IMAGES.items()
    ]
    write_run_report(records, CLASSES, [], tmp_path / "run.html", title="Mine", tree=None, private=False)
    reader = read(tmp_path / "run.html", "")
    assert (reader.texts("h1"), reader.texts("#warnings p")) == (["100.0% of 60 photos are right"], marks)


def test_no_page_holds_a_private_photo(tmp_path):
    webp = "UklGR"  # how such a file begins in base64
    shown = [Example("a", 0, photo, file=str(tmp_path / "cards/a.png"))]
    dataset = LabelledImages("cards", "Cards", {0: "oak", 1: "ash"}, shown)
    for private in (False, True):
        report, _ = write(tmp_path, "tree_key", KEY, labelled=True, private=private)
        for page in (report.read_text(), contact_sheet(dataset, shown, private=private)):
            assert bool(re.search(f"[>,]{webp}", page)) != private
    (tmp_path / "cards").mkdir()
    config = Config(datasets={"cards": DatasetConfig(images=str(tmp_path / "cards"), private=True)})
    assert is_private(config, "cards")
    assert is_private(config, "another name", shown)
    assert not is_private(config, "others", [Example("b", 0, photo, file=str(tmp_path / "b.png"))])


def test_a_flower_is_shown_with_its_photographer():
    file = REPOSITORY / "data/starter/flowers/images/435283392.jpg"
    shown = [Example("a", 0, file.read_bytes, file=str(file))]
    page = contact_sheet(LabelledImages("a", "A", {0: "daisy", 1: "rose"}, shown), shown, private=False)
    assert "Alexander Boden" in page


def test_of_many_photos_the_least_sure_are_embedded_and_all_are_counted(read, tmp_path, monkeypatch):
    monkeypatch.setattr(run_report, "MAX_THUMBNAILS", 6)
    monkeypatch.setattr(run_report, "MAX_PHOTOS", 10)
    reader = read(write(tmp_path, "tree_key", KEY, labelled=False)[0], "")
    assert reader.texts("h1") == ["58 of 60 photos have a class"]
    assert reader.texts(".photo .absent") == ["no picture", *["linked"] * 4]
    assert reader.page.locator(".photo img").count() == 5


@pytest.mark.parametrize(("condition", "tree"), [("tree_key", KEY), ("tree", TREE)])
def test_a_reader_overrules_an_answer_and_goes_on_from_there(condition, tree, read, tmp_path):
    report, records = write(tmp_path, condition, tree, labelled=False)
    record = next(each for each in records if len(each.steps) > 1)
    reader = read(report, f"image?image={record.image_id}", width=400)
    reader.page.locator(".overrule").nth(1).click()
    first, second = record.steps[:2]
    assert reader.texts(".taken p") == [f"1. {first.question} {first.answer} (the model's path)"]
    assert reader.texts("#own-path h2:focus bdi") == [second.question]
    node = tree.root.children[first.answer]
    lead = next(answer for answer in node.answers if answer != second.answer)
    while isinstance(node, Node):
        reader.page.locator(".choice").nth(node.answers.index(lead)).click()
        node = node.children[lead]
        lead = isinstance(node, Node) and node.answers[0]
    assert reader.texts(".outcome") == [CLASSES[node.label]] != [CLASSES[record.prediction]]

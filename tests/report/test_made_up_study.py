"""Made-up studies in Chromium: hostile text, private images, and what the starter study lacks."""

import io

import pandas as pd
import pytest
from PIL import Image
from studies import build_report, merge_study

from myopia.config.schema import DatasetConfig, StudyConfig
from myopia.records import Receipt, Record, Step
from myopia.report import images as report_images
from myopia.tables.plain_words import plain_name
from myopia.trees.tree import Leaf, Node, Tree, node_path

MARKUP = "</script><img src=x onerror=\"document.title='run'\" class=injected><!-- &amp; {{7*7}} '] + "
CLASSES = {label: f"{MARKUP}class {label}" for label in range(3)}
ODD_ANSWER = "<b>a&b=c#d?%</b>"
LOWER = Node(f"{MARKUP}lower?", {"yes": Leaf(1), "no": Leaf(2)})
TREE = Tree(Node(f"{MARKUP}root?", {"plain": Leaf(0), ODD_ANSWER: LOWER}), names=CLASSES)
MARK = f"SYNTHETIC {MARKUP}"
IMAGES = {f"{label}/photo #{number}.png": label for label in CLASSES for number in range(2)}


def step(node, answers, answer, **more):
    reply = f"{MARKUP}said {answer}"
    return Step(question=node.text, node=node_path(answers), reply=reply, answer=answer, **more)


def records_of(image, label):
    """The walk is right on classes 0 and 1 and gives up on class 2. Zero-shot always says class 2."""
    walk = [step(TREE.root, [], ODD_ANSWER if label else "plain")]
    walk += [step(LOWER, [ODD_ANSWER], "yes" if label == 1 else None)] if label else []
    search = [
        step(LOWER, [ODD_ANSWER], "no", probabilities={"yes": 0.25, "no": 0.75}, basis="exact"),
        step(TREE.root, [], ODD_ANSWER, probabilities={"plain": 0.4, ODD_ANSWER: 0.6}, basis="exact"),
    ]
    named = [Step(question="Which?", reply=f"{MARKUP}only zero-shot says this", answer=CLASSES[2])]
    runs = [
        ("small", "tree", label if label < 2 else -1, walk),
        ("small", "tree_search", 2, search),
        ("small", "zero_shot", 2, named),
        ("large", "zero_shot", label, named),
    ]
    runs += [("small", "tree_history", 0, walk)] * (label == 0)
    shared = {"dataset": "odd", "image_id": image, "label": label, "marks": [MARK], "served": [MARKUP]}
    return [
        Record(model=model, condition=name, prediction=said, steps=steps, requests=len(steps), **shared)
        for model, name, said, steps in runs
    ]


def build(root, conditions=("zero_shot", "tree", "tree_history", "tree_search"), **options):
    for image, label in IMAGES.items():
        (root / "photos" / image).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (80, 60), (100 * label, 90, 90)).save(root / "photos" / image)
    receipt = Receipt(
        dataset="odd",
        title=f"{MARKUP}title",
        classes=CLASSES,
        labels=IMAGES,
        selected=list(IMAGES),
        trees={"": TREE.to_card()},
    )
    records = [each for pair in IMAGES.items() for each in records_of(*pair) if each.condition in conditions]
    settings = StudyConfig(datasets=["odd"], models=["small", "large"], conditions=list(conditions))
    config, study, layout = merge_study(root, "mine", settings, [receipt], records)
    datasets = {"odd": DatasetConfig(images=str(root / "photos"), **options)}
    build_report(config.model_copy(update={"datasets": datasets}), study, layout)
    return layout.report


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return build(tmp_path_factory.mktemp("odd"))


def test_markup_stays_text_in_every_view(read, report):
    reader = read(report, "overview")

    def assert_shown_as_text(selector, text):
        assert text in reader.texts(selector)
        assert reader.page.locator(".injected").count() == 0
        assert reader.page.title().endswith("MYOPIA")
        assert reader.page.locator("#warnings").is_visible()

    assert_shown_as_text(".points q", LOWER.text)
    reader.visit("method?run=small~tree")
    assert_shown_as_text(".costly h3", LOWER.text)
    assert MARK in reader.texts("#warnings p")[0]
    reader.click(".costly")
    assert_shown_as_text(".panel h2", LOWER.text)
    assert_shown_as_text(".unmatched .reply", f"{MARKUP}said None")
    reader.click(".panel .tile")
    assert_shown_as_text("h1", CLASSES[2])
    assert_shown_as_text(".reply", f"{MARKUP}said {ODD_ANSWER}")
    reader.click("#view-images")
    assert_shown_as_text(".tile b", CLASSES[0])
    reader.click("#view-classes")
    assert_shown_as_text("td a", CLASSES[1])
    assert_shown_as_text(".losses a", LOWER.text)
    assert any(text.startswith("</script>") for text in reader.texts(".chart text"))
    reader.visit("tables?name=blame")
    assert_shown_as_text("td", LOWER.text)
    reader.click("#view-provenance")
    reader.click("summary")
    reader.page.wait_for_selector("details table")
    assert_shown_as_text("details td", MARKUP)


def test_filters_and_search_choose_the_images(read, report):
    reader = read(report, "images?run=small~tree")
    for outcome, labels in {"Only Tree right": [0, 1], "Only ZS right": [2], "No answer": [2]}.items():
        reader.choose("#filter-outcome", outcome)
        assert sorted(reader.texts(".tile b")) == sorted(2 * [CLASSES[label] for label in labels])
    reader.choose("#filter-outcome", "All")
    reader.page.fill("#search", "only zero-shot says")
    assert reader.texts("h1") == ["0 images"]
    reader.page.fill("#search", "SAID YES")
    assert reader.texts(".tile b") == [CLASSES[1]] * 2
    reader.page.reload()
    reader.settle()
    assert reader.texts(".tile b") == [CLASSES[1]] * 2
    reader.choose("#filter-class", CLASSES[0])
    assert reader.texts("h1") == ["0 images"]


def test_two_models_are_compared_side_by_side(read, report):
    reader = read(report, "images?run=small~zero_shot")
    reader.choose("#filter-vs", f"large · {plain_name('zero_shot')}")
    reader.choose("#filter-outcome", "Only large · ZS right")
    assert reader.texts("h1") == ["4 images"]
    reader.click(".tile")
    assert reader.texts(".path .short") == ["small · ZS", "large · ZS"]
    assert [text[0] for text in reader.texts(".path .prediction")] == ["✗", "✓"]
    for model, condition in (("small", "tree_search"), ("small", "tree"), ("large", "zero_shot")):
        reader.click(f'.everyone label:text-is("{model} · {plain_name(condition)}")')
    assert reader.texts(".path .short") == ["small · ZS", "small · Tree", "small · Tree search"]


def test_a_search_shows_its_questions_in_the_order_asked_with_probabilities(read, report):
    reader = read(report, "images?run=small~tree_search&class=1")
    reader.click(".tile")
    assert reader.texts(".step a") == [LOWER.text, TREE.root.text]
    assert reader.texts(".probabilities li")[:2] == ["no75.0%", "yes25.0%"]
    assert reader.texts(".path:has(.joined) h2") == ["The right path"]


def test_a_partial_run_is_flagged_and_kept_out_of_the_charts(read, report):
    reader = read(report, "method?run=small~tree_history")
    assert "Partial run: only 2 images" in reader.texts(".finding .tag")
    reader.click("#view-overview")
    assert reader.rows("Leaderboard")[-1][0] == "partial"
    assert plain_name("tree_history") not in reader.texts(".finding")[0]
    assert "small · Tree" in reader.texts(".chart text")
    assert "small · Tree+H" not in reader.texts(".chart text")
    for view in ("tree", "classes", "images"):
        reader.click(f"#view-{view}")
        assert "Partial run: only 2 images" in reader.texts(".about .tag"), view
    reader.click(".tile")
    assert "Partial run: only 2 images" in reader.texts(".path .tag")


def test_a_view_says_when_it_shows_another_run_than_the_url_names(read, report):
    reader = read(report, "method?run=small~tree_search")
    assert (reader.texts("#condition option:checked"), reader.texts(".notice")) == (
        [plain_name("tree_search")],
        [],
    )
    reader.visit("tree?run=small~zero_shot")
    assert reader.texts(".notice") == ["small · ZS walks no tree. small · Tree is shown instead."]
    reader.visit("classes?dataset=other&run=small~cot")
    assert [
        "no dataset “other”" in text or "no run “small~cot”" in text for text in reader.texts(".notice")
    ] == [True] * 2


def test_a_download_keeps_its_mark(read, report):
    reader = read(report, "tables?name=leaderboard")
    name, contents = reader.download("text=Download CSV")
    assert name == "leaderboard.SYNTHETIC.csv"
    assert set(pd.read_csv(io.BytesIO(contents))["marks"]) == {"SYNTHETIC"}
    assert all(b"SYNTHETIC" in reader.download(f"text=Download {kind}")[1] for kind in ("Markdown", "LaTeX"))


def test_a_fragment_that_names_nothing_still_shows_a_view(read, report):
    reader = read(report, "constructor?dataset=%&run=~~")
    assert reader.page.title().startswith("Overview")
    reader.visit("images?outcome=constructor&page=-9&vs=gone")
    assert reader.texts("h1") == ["6 images"]
    reader.visit("image?image=gone")
    assert reader.texts("h1") == ["No such image"]


def test_private_images_are_linked_and_opened_only_on_request(read, tmp_path, monkeypatch):
    monkeypatch.setattr(report_images, "thumbnail", lambda *_: pytest.fail("a private image was embedded"))
    reader = read(build(tmp_path, conditions=["zero_shot"], private=True), "images")
    assert (reader.requests, reader.page.locator("img").count()) == ([], 0)
    reader.click("#load-links")
    reader.page.wait_for_selector(".tile img")
    widths = "all => Promise.all(all.map(image => image.decode().then(() => image.naturalWidth)))"
    assert reader.page.locator(".tile img").evaluate_all(widths) == [80] * len(IMAGES)
    assert set(reader.requests) == {(tmp_path / "photos" / image).as_uri() for image in IMAGES}
    reader.requests.clear()

    reader.click("#view-tree")
    assert "No run of this dataset asks" in reader.texts(".empty")[0]
    reader.click("#view-overview")
    assert len(reader.rows("Leaderboard")) == 2

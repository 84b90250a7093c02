"""On a study with every kind of method, each count on the screen is the one that the long tables give."""

import json
import random
import re
from collections import Counter
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import chromium
import every_kind
import pandas as pd
import pytest
from every_kind import CLASSES, FOLDS, GROUPS, GROWN, IMAGES, IRRELEVANT, KEYS, LOBED, NEEDLES, TREE

from myopia.tables.plain_words import plain_name
from myopia.trees.tree import Leaf

# By fold: the tree, and its number among the run's trees, of which the commonest is the first.
OWN_TREES = {
    "tree_key": list(zip(KEYS, "211", strict=True)),
    "tree_grown": list(zip(GROWN, "121", strict=True)),
    "tree_grown_irrelevant": list(zip(IRRELEVANT, "111", strict=True)),
}
WALKS = ["tree", "tree_constrained", *OWN_TREES]
FACTS, CELLS = ".facts dd", ".confusion tbody td"


class Visit(NamedTuple):
    """One image at one question."""

    image: str
    path: str
    question: str
    label: int
    answer: str | None
    allowed: list[str]
    leaf: Leaf | None  # that the answer leads to

    @property
    def lost(self):
        return bool(self.allowed) and self.answer not in self.allowed

    @property
    def lead(self):
        return f"{self.path.rstrip('/')}/{self.answer}"


@pytest.fixture(scope="module")
def layout(browser, tmp_path_factory):
    return every_kind.build(tmp_path_factory.mktemp("every"))


@pytest.fixture(scope="module")
def opened(browser, layout):
    """One page serves all these tests, since opening it takes longer than any of them."""
    reader = chromium.Reader(browser, layout.report)
    reader.visit("tables")
    yield reader
    reader.context.close()


@pytest.fixture
def reader(opened):
    yield opened
    opened.page.emulate_media(media="screen")
    opened.page.set_viewport_size({"width": 1440, "height": 900})
    assert (opened.problems, opened.requests) == ([], [])


def stored(layout, table, condition, model="small"):
    rows = pd.read_parquet(layout.folder / table / "trees.parquet")
    return rows[(rows["condition"] == condition) & (rows["model"] == model)]


def visits_of(layout, condition):
    """Follows the trees by hand, with none of the report's code and none of the stored verdicts."""
    visits = []
    for image, steps in stored(layout, "decisions", condition).groupby("image_id"):
        tree, number = OWN_TREES[condition][FOLDS[image]] if condition in OWN_TREES else (TREE, "")
        node, path = tree.root, f"/{number}"
        for step in steps.sort_values("step").itertuples():
            children, answer = node.children, step.answer if isinstance(step.answer, str) else None
            if condition.startswith("tree_grown"):
                children = dict(zip(("then", "otherwise"), children.values(), strict=True))
                answer = "then" if json.loads(step.detail)["holds"] else "otherwise"
            allowed = [each for each, child in children.items() if step.label in child.labels]
            below = children.get(answer)
            visits.append(
                Visit(
                    image,
                    path,
                    node.text,
                    step.label,
                    answer,
                    allowed,
                    below if isinstance(below, Leaf) else None,
                )
            )
            went = allowed[0] if condition == "image_probe" else answer
            node, path = children.get(went), f"{path.rstrip('/')}/{went}"
    return visits


def numbers(*texts):
    return [float(each) for text in texts for each in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def address(view, condition, **params):
    return f"#{view}?" + urlencode({"run": f"small~{condition}", **params})


def assert_links_lead_to_as_many_images(reader, views, most):
    counted = re.compile(r"(?:Browse )?(\d+)(?: images?)?(?: →)?")
    links = sorted(
        {
            (to, int(found[1]))
            for view in views
            for to, text in view["links"]
            if (found := counted.fullmatch(text))
        }
    )
    links = random.Random(0).sample(links, min(most, len(links)))
    assert links
    shown = reader.survey([to for to, _ in links], "h1")
    assert [(to, numbers(*view["h1"])[0]) for (to, _), view in zip(links, shown, strict=True)] == links


@pytest.mark.parametrize("condition", [*WALKS, "tree_search", "image_probe"])
def test_every_question_and_leaf(reader, layout, condition):
    visits = visits_of(layout, condition)
    paths = sorted({visit.path for visit in visits if visit.allowed})
    at = partial(address, "tree", condition)
    questions = reader.survey(
        [at(node=path) for path in paths], FACTS, CELLS, f"{CELLS}.wrong, {CELLS}.unresolved"
    )
    for path, view in zip(paths, questions, strict=True):
        came = [visit for visit in visits if visit.path == path]
        scored, lost = [visit for visit in came if visit.allowed], sum(visit.lost for visit in came)
        read = [visit for visit in scored if visit.answer]
        reached, accuracy, *_, missed = numbers(*view[FACTS])
        assert (reached, missed) == (len(scored), lost), path
        assert accuracy == pytest.approx(100 * sum(not visit.lost for visit in read) / len(read), abs=0.051)
        if condition in OWN_TREES:
            cells = Counter((visit.label, visit.answer) for visit in came)
        else:
            cells = Counter((*visit.allowed, "given", visit.answer) for visit in scored)
        assert sorted(numbers(*view[CELLS])) == sorted(cells.values()), path
        assert sum(numbers(*view[f"{CELLS}.wrong, {CELLS}.unresolved"])) == lost

    ends = [visit for visit in visits if visit.leaf]
    paths = sorted({visit.lead for visit in ends})
    leaves = reader.survey([at(node=path) for path in paths], FACTS, "[aria-selected=true] .traffic")
    for path, view in zip(paths, leaves, strict=True):
        [leaf] = {visit.leaf for visit in ends if visit.lead == path}
        got = [v for v in ends if (v.leaf == leaf if condition == "tree_search" else v.lead == path)]
        right = sum(visit.label == leaf.label for visit in got)
        assert numbers(*view[FACTS]) == [len(got), right, len(got) - right], path
        assert view["[aria-selected=true] .traffic"] == [f"{right} of {len(got)} right"]
    assert_links_lead_to_as_many_images(reader, [*questions, *leaves], most=8)


def test_the_costliest_questions_of_every_walk(reader, layout):
    views = reader.survey([address("method", name) for name in WALKS], ".costly h3", ".loss", ".loss .below")
    for condition, view in zip(WALKS, views, strict=True):
        visits = [visit for visit in visits_of(layout, condition) if visit.allowed]
        losses = Counter(visit.question for visit in visits if visit.lost)
        reached = Counter(question for question, _ in {(visit.question, visit.image) for visit in visits})
        assert [numbers(text) for text in view[".loss"]] == [
            [losses[q], reached[q]] for q in view[".costly h3"]
        ]
        assert [losses[q] for q in view[".costly h3"]] == sorted(losses.values(), reverse=True)[:3]
    assert views[1][".costly h3"][0] == LOBED
    assert [len(view[".loss .below"]) for view in views] == [0, 1, 0, 0, 0]
    assert_links_lead_to_as_many_images(reader, views, most=6)


def test_every_class_and_confusion(reader, layout):
    conditions = ["clip", "zero_shot_learned", "tree", "tree_search", "tree_key", "tree_grown"]
    table, pairs = ".by-class tbody td.number", "#pairs tbody td"
    models = ["clipper", *["small"] * 5]
    fragments = [
        f"#classes?run={model}~{name}&vs=none&pairs=more"
        for model, name in zip(models, conditions, strict=True)
    ]
    views = reader.survey(fragments, table, pairs, ".losses li > :first-child")
    for model, condition, view in zip(models, conditions, views, strict=True):
        rows, wanted = stored(layout, "predictions", condition, model), []
        for label in CLASSES:
            own, named = (rows[rows[column] == label] for column in ("label", "prediction"))
            right = own["correct"].sum()
            wanted += [
                len(own),
                100 * right / len(own),
                100 * right / len(named),
                200 * right / (len(own) + len(named)),
            ]
        assert numbers(*view[table]) == pytest.approx(wanted, abs=0.051)
        cells = rows.query("not correct and prediction != -1").value_counts(["label", "prediction"])
        shown = dict(zip(view[pairs][::3], view[pairs][1::3], strict=True))
        assert shown == {f"{CLASSES[a]} → {CLASSES[b]}": f"{n} of 12" for (a, b), n in cells.items()}
        if condition.startswith("tree"):
            assert sum(numbers(*view[".losses li > :first-child"])) == (~rows["correct"]).sum()
    assert_links_lead_to_as_many_images(reader, views, most=8)


def test_the_overview_answers_with_the_numbers_of_the_tables(reader, layout):
    reader.visit("overview")
    board = pd.read_csv(layout.table("leaderboard", "csv"))
    shown = [numbers(row[2], *row[4].split("–"), row[8]) for row in reader.rows("Leaderboard")]
    wanted = board[["accuracy", "ci_low", "ci_high", "n"]].to_numpy().tolist()
    assert sorted(shown) == [pytest.approx(row, abs=0.056) for row in sorted(wanted)]
    predictions = pd.read_parquet(layout.folder / "predictions/trees.parquet")
    accuracy = 100 * predictions.groupby(["model", "condition"])["correct"].mean()
    best, key = (accuracy["small", name] for name in ("zero_shot_described", "tree_key"))
    name = f"“small · {plain_name('zero_shot_described')}”"
    assert reader.texts("h1") == [f"On Trees, {name} does best"]
    assert f"{best:.1f}% of 60 images, in 30 groups," in reader.texts(".lead")[0]
    said = dict(zip(reader.texts(".points dt"), reader.texts(".points dd"), strict=True))
    assert said["Which to use?"].startswith(f"{name}: it is clearly")
    assert f"{best - sorted(accuracy)[-2]:.1f} points ahead" in said["How far ahead?"]
    assert said["Better than guessing?"].startswith("Yes. Always naming the commonest class gets 20.0%.")
    assert said["Do questions help?"].startswith("No.")
    assert f"({key:.1f}%), is {best - key:.1f} points behind" in said["Do questions help?"]
    assert "beats 75.0% of the keys" in said["Better than its control?"]

    reader.click("text=Compare two models")
    tests = pd.read_csv(layout.table("comparisons", "csv"))
    for condition, row in zip(["zero_shot", "tree"], reader.rows("Models by method"), strict=True):
        small, large = (
            stored(layout, "predictions", condition, model).set_index("unit")["correct"]
            for model in ("small", "large")
        )
        wanted = [100 * small.mean(), 100 * large.mean(), (small & ~large).sum(), (large & ~small).sum(), 60]
        assert numbers(*row[1:3], *row[4:]) == pytest.approx(wanted, abs=0.051)
        [interval] = (
            tests[tests["condition"] == condition][["delta", "ci_low", "ci_high"]].to_numpy().tolist()
        )
        assert numbers(row[3]) == pytest.approx(interval, abs=0.056)


def test_a_question_that_several_folds_ask_opens_all_the_images_that_it_loses(reader):
    reader.visit("overview")
    [said] = [text for text in reader.texts(".points dd") if "See such images" in text]
    reader.click("#a-mistake")
    assert reader.texts("h1") == [f"{re.search(r': ([0-9]+) of the', said)[1]} images"]


def test_the_commonest_key_is_shown_whole(reader, layout):
    reader.visit("key")
    assert "2 of them chose this key. The counts are of their 40 images" in reader.texts(".finding .note")[0]
    visits = [visit for visit in visits_of(layout, "tree_key") if visit.path.startswith("/1")]
    leads = [f"/1{path}/{answer}" for path in ("", "/yes", "/yes/no", "/no") for answer in ("yes", "no")]
    assert reader.texts(".goes b") == ["go to 2", "go to 4", "yew", "go to 3", "pine 70", "fir", "oak", "ash"]
    for lead, text in zip(leads, reader.texts(".lead-row .traffic"), strict=True):
        took = [visit for visit in visits if visit.lead == lead]
        assert numbers(text) == [count for count in (len(took), sum(visit.lost for visit in took)) if count]
    assert [[row[0], *row[5:]] for row in reader.rows("Traits")] == [
        [NEEDLES, "21 of 24", "pine 70: 9 of 12"],
        [LOBED, "15 of 24", "oak: 3 of 12"],
    ]
    reader.click("text=go to 4")
    assert reader.page.evaluate("document.activeElement.id") == "couplet-4"
    reader.page.set_viewport_size({"width": 700, "height": 900})
    reader.page.emulate_media(media="print")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 700
    assert reader.page.locator(".key-question small").first.bounding_box()["height"] > 11  # not shrunk
    assert reader.texts(".key-leaf") == ["yew", "pine 70", "fir", "oak", "ash"]


def test_a_wrong_prediction_is_explained_and_leads_to_its_group(reader, layout):
    rows = stored(layout, "predictions", "tree_key")
    image = rows.loc[~rows["correct"], "image_id"].iloc[-1]
    steps = stored(layout, "decisions", "tree_key")
    [step] = steps[(steps["image_id"] == image) & (steps["verdict"] == "wrong")].itertuples()
    reader.visit(address("image", "tree_key", image=image, vs="none")[1:])
    [why] = reader.texts(".why")
    assert why.startswith(f"Asked {step.question} the model said {step.answer}.")
    assert f"For {CLASSES[IMAGES[image]]} the answer is {step.expected}" in why
    reader.click(f"text={GROUPS[image]}")
    assert reader.texts("h1") == ["2 images"]


def test_searching_for_a_number_finds_that_class_first(reader):
    reader.visit("tree?run=small~tree")
    reader.page.fill("#find", "7")
    assert reader.texts(".panel h2") == [CLASSES[7]]
    reader.visit("images?q=7")
    assert reader.texts(".tile b")[:24] == [CLASSES[7]] * 12 + [CLASSES[2]] * 12


FOCUS = "document.activeElement.id || document.activeElement.textContent.slice(0, 40)"
IN_SIGHT = "it => (({ top }) => top >= 0 && top < 0.8 * innerHeight)(it.getBoundingClientRect())"


@pytest.mark.parametrize(
    ("start", "control", "key", "result", "focus"),
    [
        ("images", "#page-on", "Enter", ".tile", "page-on"),
        ("images?class=1&predicted=1", ".chip", "Enter", "h1", "listing"),
        ("classes?pairs=more&run=small~tree_constrained", "#more-pairs", "Enter", "#pairs", "more-pairs"),
        ("tree?run=small~tree", ".ranking a", "Enter", ".panel h2", "panel"),
        ("tree?run=small~tree&node=/tall/yes", ".crumbs a >> nth=1", "Enter", ".panel h2", "start"),
        ("image?run=small~tree&image=0/0.png", "#beside-0", " ", "#attempt-0", "beside-0"),
        ("compare", "#filter-second", "ArrowDown", "h1", "filter-second"),
    ],
)
def test_a_control_keeps_its_result_in_sight_and_the_focus_near(reader, start, control, key, result, focus):
    reader.page.set_viewport_size({"width": 400, "height": 700})
    reader.visit(start)
    reader.page.locator(control).first.focus()
    reader.press(key)
    assert reader.page.locator(result).first.evaluate(IN_SIGHT)
    assert reader.page.evaluate(FOCUS) == focus


def test_every_view_is_reached_by_keyboard_and_fits_400_pixels(reader):
    reader.page.set_viewport_size({"width": 400, "height": 700})
    reader.visit("overview")
    reader.page.focus("#view-overview")
    for title in reader.texts("#views a")[1:]:
        reader.press("Tab", "Enter")
        assert reader.page.title().startswith(title)
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 400, title
        assert reader.texts(".notice:not(.doubt)") == []

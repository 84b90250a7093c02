"""All traits at once, learned traits, fitting with no labels, and the files that hold them."""

import base64
import re
import shutil
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from exact_models import TRAITS, Biased, Fair, softmax_reply
from toy import COLOURS, cli, make_colours, speckled

import myopia
from myopia.classifier.file import read_fitted

LEARNED = ["tree_key_learned", "all_traits_learned"]
RGB = np.array(list(COLOURS.values())) / 200


class Encoder:
    """It sees an image's colour, with some noise. A text lies at the colour that it names."""

    id = "my-siglip"

    def __init__(self, has_text=True):
        self.has_text = has_text

    async def ask(self, request):
        if request.picture:
            pixels = request.picture.pixels()
            noise = np.random.default_rng(zlib.crc32(pixels.tobytes())).normal(0, 0.03, 4)
            vector = np.array([*pixels.getpixel((5, 5)), 200]) / 200 + noise
        else:
            assert self.has_text
            vector = np.array([*RGB[[name in request.text for name in COLOURS]].sum(axis=0), 1])
        vector = (vector / np.linalg.norm(vector)).astype("<f4")
        return myopia.Reply(embedding=base64.b64encode(vector.tobytes()).decode())


@pytest.fixture
def dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=6)
    Path("traits.csv").write_text(TRAITS)
    return myopia.load_dataset("colours", traits="traits.csv")


def is_right(rows):
    return rows["prediction"].tolist() == [Path(image).parent.name for image in rows["image"]]


def test_all_traits_removes_the_leaning_and_outvotes_a_trait_that_is_not_seen(dataset):
    rows = myopia.run("all_traits", Biased(), dataset)
    assert rows["correct"].all()
    assert {len(steps) for steps in rows["steps"]} == {5}
    myopia.fit("all_traits", Biased(), dataset).save("all.yaml")
    assert is_right(myopia.load_classifier("all.yaml", Biased()).predict("colours"))


@pytest.mark.parametrize("method", LEARNED)
def test_learned_traits_need_no_text_side_and_predict_the_same_from_their_file(method, dataset):
    assert myopia.run(method, Encoder(has_text=False), dataset)["correct"].all()
    fitted = myopia.fit(method, Encoder(has_text=False), dataset)
    fitted.save("key.yaml")
    rows = myopia.load_classifier("key.yaml", Encoder(has_text=False)).predict("colours")
    assert is_right(rows)
    controls = read_fitted(Path("key.yaml")).controls
    assert (controls.true_table, controls.false_table) == (
        1,
        1,
    )  # it tells the classes apart, whatever their rows
    assert rows["confidence"].notna().all()
    pd.testing.assert_frame_equal(rows, fitted.predict("colours"))


def test_a_trait_that_is_only_recited_does_not_carry_over(dataset):
    """Two shades of each colour are classes of their own. Their warmth carries over, and not their luck."""
    rows = ["class,Is it warm?,Is it lucky?"]
    for name, colour in COLOURS.items():
        Path(f"colours/dark {name}").mkdir()
        for number in range(6):
            speckled(tuple(part // 2 for part in colour), (16 + number, 40)).save(
                f"colours/dark {name}/{number}.png"
            )
        warm, lucky = name in ("red", "yellow"), name in ("red", "green")
        rows += [f"{name},{warm},{lucky}", f"dark {name},{warm},{not lucky}"]
    Path("traits.csv").write_text("\n".join(rows))
    myopia.fit("all_traits_learned", Encoder(), myopia.load_dataset("colours", traits="traits.csv")).save(
        "key.yaml"
    )
    fitted = read_fitted(Path("key.yaml"))
    carried = {trait.question: trait.carries_over for trait in fitted.controls.traits}
    assert (carried["Is it warm?"], carried["Is it lucky?"]) == (True, False)
    [mark] = [mark for mark in fitted.marks if "do not carry over" in mark]
    assert "lucky" in mark
    assert "warm" not in mark


def test_a_learned_key_marks_a_photo_of_something_else(dataset):

    speckled((200, 0, 200), (30, 40)).save("purple.png")
    assert myopia.fit("tree_key_learned", Encoder(), dataset).predict("purple.png")["status"][0] == "unlike"


def test_a_chat_model_is_refused_for_learned_traits(dataset):
    with pytest.raises(myopia.MyopiaError, match="needs embeddings"):
        myopia.fit("tree_key_learned", {"id": "m", "base_url": "http://127.0.0.1:9"}, dataset)


@pytest.mark.parametrize("method", ["tree_key", "zero_shot_calibrated", "tree_key_learned"])
def test_the_models_own_names_stand_in_for_labels(method, dataset):
    """The labels are all wrong, so a fit that looked at them would follow them."""
    model = Encoder() if method in LEARNED else Fair()
    wrong = dict(zip(COLOURS, [*COLOURS][::-1], strict=True))
    rows = "".join(f"colours/{name}/{n}.png,{wrong[name]}\n" for name in COLOURS for n in range(6))
    Path("wrong.csv").write_text("image,label\n" + rows)
    fitted = myopia.fit(
        method, model, myopia.load_dataset("wrong.csv", traits="traits.csv"), fit_labels="model"
    )
    rows = fitted.predict("colours")
    assert is_right(rows)
    assert rows["confidence"].isna().all()
    assert "No accuracy was measured" in " ".join(rows.attrs["marks"])


@pytest.mark.parametrize(("folder", "study"), [("photos", {}), ("photos/camera 1", {"fit_labels": "model"})])
def test_lopsided_photos_with_no_labels_take_their_classes_from_the_table(folder, study, dataset):
    Path(folder).mkdir(parents=True)
    for name, count in zip(COLOURS, (6, 6, 2, 0), strict=True):
        for number in range(count):
            shutil.copy(f"colours/{name}/{number}.png", f"{folder}/{name[0]}{number}.png")
    if study:
        Path("photos/camera 2").mkdir()
        Path(folder, "b0.png").rename("photos/camera 2/b0.png")
    photos = myopia.load_dataset("photos", traits="traits.csv")
    fitted = myopia.fit("tree_key_learned", Encoder(), photos, **study)
    assert set(fitted.classes.values()) == set(COLOURS)
    assert is_right(fitted.predict(["colours/blue", "colours/green", "colours/red"]))
    if not study:
        for score in (lambda: fitted.evaluate(photos), lambda: myopia.run("all_traits", Encoder(), photos)):
            with pytest.raises(myopia.MyopiaError, match="has no labels"):
                score()


def test_a_class_with_no_photo_stays_in_the_key_and_classes_that_are_alike_share_a_leaf(dataset):
    shutil.move("colours/yellow", "yellow")
    Path("traits.csv").write_text(TRAITS + "teal,no,no,no,yes,no\n")
    for method in ("tree_key", "all_traits"):
        fitted = myopia.fit(method, Fair(), myopia.load_dataset("colours", traits="traits.csv"))
        rows = fitted.predict([Path("yellow/0.png").resolve(), "colours/green/0.png"])
        assert rows["prediction"].tolist() == ["yellow", ""]
        assert rows["path"][1].endswith("→ green or teal")
        assert "2 of the 5 classes have no image" in " ".join(rows.attrs["marks"])


class Says:
    exact = True

    def __init__(self, **shares):
        self.shares = shares

    async def ask(self, request):
        return softmax_reply(np.log([self.shares.get(answer, 1e-9) for answer in request.choices]))


@pytest.mark.parametrize(
    ("shares", "row"),
    [
        ({"red": 0.4, "black": 0.3, "buff": 0.3}, ["wren", "Throat? black or buff", "ok"]),
        (
            {"green": 0.9, "red": 0.08, "buff": 0.02},
            ["robin", "Throat? green (0.90), which has no lead; the likeliest lead is red (0.08)", "no_lead"],
        ),
    ],
)
def test_a_leads_answers_add_up_and_an_answer_with_no_lead_is_shown(shares, row, dataset):
    key = {
        "tree": {"question": "Throat?", "leads": {"black | buff": "wren", "red": "robin"}},
        "prompt": "{question}",
        "questions": {"Throat?": ["black", "buff", "green", "red"]},
    }
    top = {"version": 3, "method": "tree_key", "model": {"id": "Says", "backend": "python"}, "basis": "exact"}
    Path("key.yaml").write_text(yaml.safe_dump(top | {"classes": {0: "wren", 1: "robin"}, "key": key}))
    [found] = (
        myopia.load_classifier("key.yaml", Says(**shares)).predict("colours/red/0.png").to_dict("records")
    )
    assert [found["prediction"], found["path"], found["status"]] == row
    assert pd.isna(found["confidence"]) == (row[-1] == "no_lead")


@pytest.mark.parametrize("method", ["tree_key", "tree_key_learned", "zero_shot_learned"])
def test_a_file_holds_no_base64_and_is_used_only_with_its_own_numbers(method, dataset):
    model = Encoder() if method in LEARNED else Fair()
    myopia.fit(method, model, dataset, limit=16).save("key.yaml")
    assert not re.search(r"[\w+/]{30}", Path("key.yaml").read_text())
    myopia.fit(method, model, dataset).save("key.yaml")
    myopia.fit(method, model, dataset, limit=20).save("key.json")
    for name in ("key.yaml", "key.old-1.yaml", "key.json"):
        assert is_right(myopia.load_classifier(name, model).predict("colours"))
    Path("copy.yaml").write_text(Path("key.yaml").read_text())
    assert is_right(myopia.load_classifier("copy.yaml", model).predict("colours"))
    for path in Path().glob("*.fit.npz"):
        path.write_bytes(path.read_bytes() + b"another fit")
    with pytest.raises(myopia.MyopiaError, match="missing or of another fit"):
        myopia.load_classifier("key.yaml", model).evaluate(dataset)
    if "learned" not in method:
        rows = myopia.load_classifier("key.yaml", model).predict("colours")
        assert (is_right(rows), rows["confidence"].count()) == (True, 0)
    if "key" in method:
        assert "yellow" in cli("tree draw key.old-1.yaml --couplets")


def test_a_learned_key_that_asks_what_was_not_learned_is_refused(dataset):
    myopia.fit("tree_key_learned", Encoder(), dataset).save("key.yaml")
    text = Path("key.yaml").read_text()
    for edited, problem in (
        (text.replace("Is it", "Was it"), "not learned"),
        (text.rpartition("numbers:")[0], "missing"),
    ):
        Path("key.yaml").write_text(edited)
        with pytest.raises(myopia.MyopiaError, match=problem):
            myopia.load_classifier("key.yaml", Encoder())


@pytest.mark.parametrize(
    ("flags", "captions"),
    [("tree_key_learned", 0), ("tree_key_learned --fit-labels model", 4), ("all_traits --backend clip", 10)],
)
def test_a_forecast_counts_each_image_and_each_caption_once(flags, captions, dataset):
    said = cli(f"fit --dataset colours --traits traits.csv --model a/b --out key.yaml -n --method {flags}")
    assert f": {24 + captions} requests" in said

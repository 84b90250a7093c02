"""Bursts, lopsided classes and refusals must not flatter a fit, or break it."""

import random
import tempfile
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from exact_models import POOL, TRAITS, Biased, Fair, softmax_reply
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from toy import make_colours

import myopia
from myopia.data.dataset import Example
from myopia.data.groups import Survey, groups_among
from myopia.methods.fitting import spread_over_folds
from myopia.runner.fit_split import FitSplit

WIDE_POOL = f"questions: [{', '.join(f'Is it number {number}?' for number in range(16))}]"
UNCALIBRATED = "pool_learned_irrelevant"  # the same folds and fit, in a fifth of the time


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(pixels, path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).save(path)


class KnowsTheScene:
    """Its scores follow from the camera in an image's name, which has nothing to do with the class."""

    exact = True

    async def ask(self, request):
        scene = random.Random(Path(request.picture.id).stem.split("_")[0] + request.text)
        frame = random.Random(request.picture.id + request.text)
        return softmax_reply([scene.gauss(0, 1) + frame.gauss(0, 0.1) for _ in request.choices])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_model_that_knows_only_the_group_scores_at_chance(seed):
    luck = np.random.default_rng(seed)
    with tempfile.TemporaryDirectory() as folder:
        for scene in range(15):
            for frame in range(4):
                save(
                    luck.integers(0, 256, (16, 16)), f"{folder}/{'abc'[scene % 3]}/{seed}c{scene}_{frame}.png"
                )
        Path("pool.yaml").write_text(WIDE_POOL)
        grouped, leaking = (
            myopia.run(
                UNCALIBRATED, KnowsTheScene(), myopia.load_dataset(folder, questions="pool.yaml", **how)
            )
            for how in ({"group_pattern": r"c(\d+)_"}, {})
        )
    [score] = myopia.score(grouped).itertuples()
    assert score.ci_low < 100 / 3 < score.ci_high
    assert leaking["correct"].mean() > 0.6, "the control: without groups it learns the scenes"


def scenes(count, luck):
    small = (Image.fromarray(luck.integers(0, 256, (4, 4, 3), dtype=np.uint8)) for _ in range(count))
    return [image.resize((64, 64), Image.Resampling.BICUBIC) for image in small]


def test_the_frames_of_a_burst_are_found_without_being_named():
    luck = np.random.default_rng(0)
    for scene, view in enumerate(scenes(21, luck)):
        for frame in range(3):
            save(
                np.asarray(view) + luck.normal(0, 3, (64, 64, 3)), f"p/{'abc'[scene % 3]}/{scene}_{frame}.jpg"
            )
    rows = myopia.run("zero_shot_scored", KnowsTheScene(), myopia.load_dataset("p"))
    scene = rows["image_id"].str.split("_").str[0]
    assert rows["group"].nunique() == scene.nunique() == len({*zip(rows["group"], scene, strict=True)})
    assert "42 of 63 images are near copies" in rows["marks"][0][0]


@pytest.fixture
def one_camera():
    luck = np.random.default_rng(0)
    [view] = scenes(1, luck)
    for burst in range(12):
        for frame in range(2):
            save(
                np.asarray(view) + luck.normal(0, 3, (64, 64, 3)), f"p/{'ab'[burst % 2]}/{burst}_{frame}.jpg"
            )


def test_the_users_groups_decide_within_a_scene_that_holds_several_classes(one_camera):
    with pytest.raises(myopia.MyopiaError, match=r"near copies, stays on one side.*`group_column`"):
        myopia.run("zero_shot_learned", KnowsTheScene(), myopia.load_dataset("p"))
    rows = myopia.run("zero_shot_learned", KnowsTheScene(), myopia.load_dataset("p", group_pattern=r"(\d+)_"))
    assert rows["group"].nunique() == 12
    assert "further views of a scene that holds several classes" in rows["marks"][0][0]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", ["pool_learned", "tree_grown", "tree_key", "tree_calibrated"])
def test_a_fit_on_one_group_gives_no_confidence_and_says_why(method, colours):
    files = {"tree": "tree.yaml", "questions": "pool.yaml", "traits": "traits.csv"}
    myopia.fit(method, Fair(), myopia.load_dataset("colours", group_pattern="(png)", **files)).save("c.yaml")
    rows = myopia.load_classifier("c.yaml", Fair()).predict("colours/red")
    assert (rows["status"] == "ok").any()
    assert rows["confidence"].isna().all()
    assert "none to calibrate on" in " ".join(rows.attrs["marks"])


def test_a_flipped_copy_in_the_fit_split_is_left_out():
    for scene, view in enumerate(scenes(16, np.random.default_rng(1))):
        save(np.asarray(ImageOps.mirror(view)), f"p/train/{'ab'[scene % 2]}/{scene}_flipped.jpg")
        if scene < 6:
            save(np.asarray(view), f"p/test/{'ab'[scene % 2]}/{scene}_.png")
    dataset = myopia.load_dataset("p", split="test", fit_split="train")
    rows = myopia.run("zero_shot_learned", KnowsTheScene(), dataset)
    assert "6 of the 16 images to fit on are left out" in " ".join(rows["marks"][0])
    assert myopia.fit("zero_shot_learned", KnowsTheScene(), dataset)._predictor.fitted.fitted_on.startswith(
        "10 "
    )


@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.none() | st.sampled_from("xyz"), st.integers(0, 30)),
        min_size=2,
        max_size=25,
    )
)
def test_no_group_and_no_copy_is_in_two_folds(images):
    examples = [Example(f"i{n}", label, bytes, group=group) for n, (label, group, _) in enumerate(images)]
    contents = {f"i{n}": str(content) for n, (_, _, content) in enumerate(images)}
    groups = groups_among(examples, Survey(contents, [], {}))
    folds = FitSplit(examples, None, contents, groups).folds()
    numbers = np.unique([groups.get(each.id, each.id) for each in examples], return_inverse=True)[1]
    inner = spread_over_folds(np.array([each.label for each in examples]), 4, numbers)
    for first, one in enumerate(examples):
        for second, other in enumerate(examples):
            if (one.group and one.group == other.group) or contents[one.id] == contents[other.id]:
                assert (folds[one.id], inner[first]) == (folds[other.id], inner[second])


class SeesFaintly:
    exact = True

    async def ask(self, request):
        seen = random.Random(request.picture.id).gauss(1.2 * ("fox/" in request.picture.id), 1)
        return softmax_reply([seen * (choice in ("fox", "yes")) for choice in request.choices])


@pytest.fixture
def lopsided():
    luck = np.random.default_rng(0)
    for number in range(600):
        save(luck.integers(0, 256, (8, 8)), f"p/{'empty' if number % 10 else 'fox'}/{number}.png")
    Path("sheet.csv").write_text(
        "image,label,split\n"
        + "".join(
            f"{p.relative_to('p')},{p.parent.name},{'ab'[int(p.stem) < 300]}\n" for p in Path("p").glob("*/*")
        )
    )
    Path("pool.yaml").write_text("questions: [Is there a tail?]")
    return myopia.load_dataset("p", labels="sheet.csv", split="a", fit_split="b", questions="pool.yaml")


@pytest.mark.slow
@pytest.mark.parametrize("method", ["zero_shot_learned", "zero_shot_calibrated", "tree_grown"])
def test_a_fit_and_its_confidences_learn_the_classes_shares_only_if_told_to(method, lopsided):
    equal = myopia.run(method, SeesFaintly(), lopsided)
    assert equal.groupby("label")["correct"].mean().min() > 0.5
    assert equal.groupby("prediction")["confidence"].mean().min() > 0.55
    assert "`priors: observed`" in equal["marks"][0][-1]
    observed = myopia.run(method, SeesFaintly(), lopsided, priors="observed")
    assert observed["correct"].mean() > 0.86
    assert observed["confidence"].mean() == pytest.approx(observed["correct"].mean(), abs=0.05)


@pytest.mark.parametrize("method", ["zero_shot_learned", "zero_shot_calibrated"])
def test_observed_priors_are_those_of_all_the_images_whatever_the_limit(method):
    luck = np.random.default_rng(0)
    for number in range(100):
        save(luck.integers(0, 256, (8, 8)), f"p/{'empty' if number % 10 else 'fox'}/{number}.png")
    classifier = myopia.fit(method, SeesFaintly(), myopia.load_dataset("p"), priors="observed", limit=20)
    assert (classifier.predict("p/empty")["prediction"] == "empty").mean() > 0.9


class Refuses(Biased):
    def __init__(self, share=0.0, always=()):
        super().__init__()
        self.share, self.always = share, always

    async def ask(self, request):
        luck = zlib.crc32(f"{request.text}{request.picture.id}".encode()) / 2**32
        if luck < self.share or any(word in request.text for word in self.always):
            return myopia.Reply(outcome="refused")
        return await super().ask(request)


@pytest.fixture
def colours():
    make_colours(Path(), per_class=9)
    Path("pool.yaml").write_text(
        POOL.replace("]", ", Is it warm?, Is it very cool?, Is it so bright?, Is it seen far?]")
    )
    Path("traits.csv").write_text(TRAITS)
    return myopia.load_dataset("colours", tree="tree.yaml", questions="pool.yaml", traits="traits.csv")


def test_a_refused_question_is_a_missing_answer_and_drops_no_image(colours):
    fitted = myopia.fit("pool_learned", Refuses(0.2), colours)._predictor.fitted
    assert fitted.fitted_on.startswith("36 images")
    assert "were refused or cut off, and count as missing" in fitted.marks[-1]
    rows = myopia.run("pool_learned", Refuses(0.2), colours)
    assert rows["correct"].mean() > 0.9
    assert rows["confidence"].mean() == pytest.approx(rows["correct"].mean(), abs=0.12)


@pytest.mark.parametrize("method", ["pool_learned", "tree_grown", "tree_key_centred"])
def test_a_question_that_is_always_refused_blocks_nothing(method, colours):
    rows = myopia.run(method, Refuses(always=["Is it cool?"]), colours, limit=12, fit_images=24)
    assert rows["correct"].all()
    assert '24 are to "Is it cool?"' in " ".join(rows["marks"][0])


class RefusesInWords(Refuses):
    """As an endpoint: logprobs for an answer, and a sentence or the API's own field for a refusal."""

    exact = False

    def __init__(self, refusal):
        super().__init__(0.2)
        self.refusal = refusal

    async def ask(self, request):
        answers = request.question.answers
        reply = await super().ask(replace(request, choices=answers))
        if reply.outcome == "refused":
            return self.refusal
        logprobs = dict(zip(answers, np.log(reply.likelihoods).tolist(), strict=True))
        return myopia.Reply(text=max(logprobs, key=logprobs.get), first_tokens=logprobs)


@pytest.mark.parametrize(
    ("method", "words"),
    [
        *((each, "I can't help.") for each in ("tree_calibrated", "tree_grown", "tree_key_centred")),
        ("pool_learned", "I'm unable to answer yes or no about this image."),
    ],
)
def test_a_refusal_in_words_counts_as_any_other(method, words, colours):
    in_words, declared = (
        myopia.run(method, RefusesInWords(refusal), colours, limit=12, fit_images=24)
        for refusal in (myopia.Reply(text=words), myopia.Reply(outcome="refused"))
    )
    pd.testing.assert_frame_equal(*(rows[["prediction", "confidence"]] for rows in (in_words, declared)))
    assert "were refused or cut off, and count as missing" in " ".join(in_words["marks"][0])


def test_a_model_that_refuses_everything_leaves_every_image_unresolved(colours):
    assert set(myopia.run("tree_calibrated", Refuses(1), colours)["reason"]) == {"refused"}


@pytest.mark.parametrize("method", ["tree_constrained", "tree_vote"])
def test_a_walk_keeps_the_question_that_was_refused(method, colours):
    rows = myopia.run(method, Refuses(1), colours)
    assert set(rows["reason"]) == {"refused"}
    assert {tuple(step["question"] for step in steps) for steps in rows["steps"]} == {("Is it warm?",)}


def test_groups_that_leave_nothing_to_fit_on_are_named_as_the_cause(colours):
    rows = [
        f"{path},{path.parent.name},{'ab'[int(path.stem) < 5]},1\n" for path in Path("colours").glob("*/*")
    ]
    Path("sheet.csv").write_text("image,label,split,site\n" + "".join(rows))
    dataset = myopia.load_dataset("sheet.csv", split="a", fit_split="b", group_column="site")
    with pytest.raises(myopia.MyopiaError, match="set aside whole ones"):
        myopia.run("zero_shot_learned", Biased(), dataset)


def test_a_fit_split_without_a_split_is_named_as_the_cause(colours):
    rows = [f"{path},{path.parent.name},{'ab'[int(path.stem) < 5]}\n" for path in Path("colours").glob("*/*")]
    Path("sheet.csv").write_text("image,label,split\n" + "".join(rows))
    with pytest.raises(myopia.MyopiaError, match="Set `split` too"):
        myopia.fit("zero_shot_learned", Biased(), myopia.load_dataset("sheet.csv", fit_split="b"))


def test_a_tree_with_a_class_that_only_leaves_out_names_the_cause(colours):
    with pytest.raises(myopia.MyopiaError, match="With `only`, the tree must hold no other class"):
        myopia.run(
            "tree_search", Biased(), myopia.load_dataset("colours", tree="tree.yaml", only=["red", "blue"])
        )


def test_blank_images_are_counted_for_any_method(colours):
    Image.new("RGB", (30, 30)).save("colours/red/night.png")
    rows = myopia.run("zero_shot_scored", Biased(), myopia.load_dataset("colours"))
    assert "1 of 37 images are blank as sent, such as red/night.png" in rows["marks"][0][0]

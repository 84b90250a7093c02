"""A fitted method must not look better than it is."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from endpoint import Endpoint
from exact_models import POOL, Biased, Blind
from PIL import Image
from toy import make_colours

import myopia
from myopia.methods.lookup import with_irrelevant_questions
from myopia.methods.task import Task
from myopia.trees.pool import Pool
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Question

# So many that a fit can learn each image by heart.
WIDE_POOL = f"questions: [{', '.join(f'Is it number {number}?' for number in range(40))}]"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def colours(per_class, pool=POOL, **settings):
    make_colours(Path(), per_class)
    Path("pool.yaml").write_text(pool)
    return lambda: myopia.load_dataset("colours", tree="tree.yaml", questions="pool.yaml", **settings)


def accuracy(rows):
    return 100 * rows["correct"].mean()


@pytest.mark.slow
def test_a_blind_model_stays_at_chance_though_it_could_learn_every_image_by_heart():
    rows = myopia.run("pool_learned", Blind(), colours(10, WIDE_POOL)())
    assert accuracy(rows) < 45
    assert rows["confidence"].mean() < 0.5, "and it knows that it is guessing"


@pytest.mark.slow
@pytest.mark.parametrize("study", [{}, {"limit": 24, "fit_images": 48}])
def test_copies_of_an_image_are_kept_out_of_its_fit_and_reported(study):
    load = colours(6, WIDE_POOL)
    for path in list(Path("colours").glob("*/*.png")):
        shutil.copy(path, path.with_stem(f"{path.stem}-copy"))
        Image.open(path).save(path.with_suffix(".bmp"))
    rows = myopia.run("pool_learned", Blind(), load(), **study)
    assert accuracy(rows) < 50
    assert any("48 of 72 images are duplicates" in mark for mark in rows["marks"][0])


def test_a_fit_on_too_few_images_is_marked():
    dataset = colours(6)()
    assert "too few images" in myopia.run("tree_learned", Biased(), dataset, limit=8)["marks"][0][0]
    assert myopia.run("tree_learned", Biased(), dataset)["marks"][0] == []


@pytest.mark.slow
def test_confidence_is_close_to_the_chance_of_being_right():
    rows = myopia.run("tree_grown", Biased(noise=1.2), colours(100)(), limit=300, fit_images=100)
    assert 45 < accuracy(rows) < 85
    assert 100 * rows["confidence"].mean() == pytest.approx(accuracy(rows), abs=8)


def test_controls_show_that_the_questions_and_their_probabilities_matter():
    rows = myopia.run("tree_grown", Biased(), colours(20)(), limit=40, fit_images=40, controls=True)
    scores = myopia.score(rows).set_index("condition")["accuracy"]
    assert scores["tree_grown"] == scores["zero_shot_prompts"] == 100
    assert scores["tree_grown_irrelevant"] < 45
    assert scores["tree_grown_answers_only"] == 25, "this model always gives the first answer"


def test_each_question_gets_an_irrelevant_one_with_as_many_answers_that_names_no_class(tmp_path):
    pool = Pool(
        tuple(Question(f"Q{n}?", tuple(map(str, range(2 + n % 40)))) for n in range(80)), "{question}"
    )
    task = Task({0: "apple", 1: "Paris", 2: "copper"}, default_prompts(), colours(1)().tree, pool=pool)
    control = with_irrelevant_questions(task)
    sizes = [[len(set(each.answers)) for each in side.pool.questions] for side in (task, control)]
    assert (sizes[0], control.pool.prompt) == (sizes[1], "{question}")
    assert len({question.text for question in control.pool.questions}) == 80
    questions = [*control.pool.questions, *(node.question for _, node in control.tree.nodes())]
    assert not {"apple", "lemon", "Paris", "copper", "yes"} & {a for each in questions for a in each.answers}
    assert [len(control.tree.true_path(label)) for label in range(4)] == [2] * 4


@pytest.mark.slow
def test_repeats_draw_new_folds_or_say_that_they_cannot():
    dataset = colours(8)()
    rows = myopia.run("tree_learned", Biased(noise=1.5), dataset, repeats=2)
    first, second = (part["confidence"].to_numpy() for _, part in rows.groupby("repeat"))
    assert not np.allclose(first, second)
    rows = myopia.run("tree_learned", Biased(), dataset, repeats=2, limit=8, fit_images=24)
    assert (len(rows), "ran once" in rows["marks"][0][0]) == (8, True)


def test_fit_first_scores_the_images_after_those_that_it_fits_on():
    dataset, model = colours(10)(), Biased()
    first = myopia.run("zero_shot_scored", Biased(), dataset, limit=24)["image_id"]
    scored = myopia.run("tree_learned", model, dataset, limit=8, fit_images=24, fit_first=True)["image_id"]
    assert (len(scored), set(scored) & set(first)) == (8, set())
    assert set(model.asked) == {*first, *scored}


def test_fit_split_fits_on_one_split_and_scores_another():
    load = colours(8, split="test", fit_split="train")
    for path in list(Path("colours").glob("*/*.png")):
        split = "test" if path.stem in "01" else "train"
        (folder := Path("colours", split, path.parent.name)).mkdir(parents=True, exist_ok=True)
        path.rename(folder / path.name)
    for name in ("blue", "green", "red", "yellow"):
        Path("colours", name).rmdir()
    model = Biased()
    rows = myopia.run("tree_learned", model, load())
    assert (len(rows), accuracy(rows), len(set(model.asked))) == (8, 100, 32)
    assert len(myopia.run("zero_shot_scored", model, load(), fit_images=6, fit_first=True)) == 8


@pytest.mark.parametrize("method", ["tree_grown", "tree_grown_irrelevant", "pool_learned"])
def test_a_fit_on_replies_that_hold_no_answer_classifies_nothing_and_says_so(method):
    dataset = colours(5)()
    with Endpoint(lambda _: "I cannot tell.") as endpoint:
        model = {"id": "shy", "base_url": endpoint.url}
        rows = myopia.run(method, model, dataset)
        with pytest.raises(myopia.MyopiaError, match="nothing to fit on"):
            myopia.fit(method.removesuffix("_irrelevant"), model, dataset)
    assert set(rows["prediction"]) == {-1}
    for mark in ("Fallback: some or all replies came without logprobs", "held none of the answers"):
        assert all(mark in " ".join(marks) for marks in rows["marks"])

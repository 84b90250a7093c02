"""From a trait table to a key, and on to its use."""

import base64
import json
import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from endpoint import Endpoint, image_url, texts
from exact_models import TRAITS, Biased, Fair
from PIL import Image, ImageDraw
from toy import CLASSES, COLOURS, REPOSITORY, label_by_colour, make_colours
from typer.testing import CliRunner

import myopia
from myopia.cli.main import application
from myopia.records import read_records

TABLE = pd.DataFrame(
    [line.split(",") for line in TRAITS.splitlines()[1:]], columns=TRAITS.split("\n")[0].split(",")
)
TABLE = TABLE.set_index("class")


def command(line, *more):
    return CliRunner().invoke(application(), [*line.split(), *more], catch_exceptions=False).output


@pytest.fixture
def dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=6)
    Path("traits.csv").write_text(TRAITS)
    return myopia.load_dataset("colours", traits="traits.csv")


def by_the_table(body):
    """Text alone, and always wrong about one trait."""
    question = next(question for question in TABLE if question in texts(body)[-1])
    answer = TABLE.loc[CLASSES[label_by_colour(image_url(body))], question]
    return {"yes": "No.", "no": "Yes."}[answer] if "warm" in question else answer


def test_a_key_avoids_the_trait_that_the_model_cannot_see_and_follows_only_true_branches(dataset):
    rows = myopia.run("tree_key", Fair(), dataset)
    assert rows["correct"].all()
    steps = [(CLASSES[row.label], step) for row in rows.itertuples() for step in row.steps]
    assert all(step["answer"] == TABLE.loc[name, step["question"]] for name, step in steps)
    assert "Is it nice?" not in {step["question"] for _, step in steps}


def test_centring_removes_a_leaning_and_reverses_no_branch(dataset):
    assert myopia.run("tree_key", Biased(), dataset)["correct"].mean() < 0.5
    assert myopia.run("tree_key_centred", Biased(), dataset)["correct"].all()
    opposite = {"blue": "yellow", "yellow": "blue", "red": "green", "green": "red"}
    contrary = Biased(knows=lambda picture: opposite[picture.id.split("/")[0]])
    assert myopia.run("tree_key_centred", contrary, dataset)["correct"].mean() < 0.5


def test_the_commands_on_an_endpoint_that_gives_only_text(dataset):
    make_colours(Path("new"), per_class=8)
    with Endpoint(by_the_table) as endpoint:
        where = f"--model m --base-url {endpoint.url}"
        fit = f"fit --dataset colours --limit 8 --traits traits.csv {where} --out key.yaml --method"
        with pytest.raises(myopia.MyopiaError, match="needs probabilities"):
            command(fit, "tree_key_centred")
        assert re.search(r"Commonest\n +0% +50% +Is it warm", command(fit, "tree_key"))
        assert "Fallback: some or all replies came without logprobs" in Path("key.yaml").read_text()
        assert "100.0" in command(f"evaluate key.yaml --dataset new/colours {where} --out new.jsonl")
        command(f"run --dataset colours --tree key.yaml --method tree --limit 4 {where} --out walk.jsonl")
    walked = list(read_records(Path("walk.jsonl")))
    assert [record.prediction for record in walked] == [record.label for record in walked]
    assert "Choose one of these answers" in texts(endpoint.bodies[-1])[0]
    assert myopia.load_tree("key.yaml").names == CLASSES
    assert "No errors" in command("tree check key.yaml --traits traits.csv")
    assert all(name in command("tree draw key.yaml --couplets") for name in COLOURS)
    Path("wrong.csv").write_text(TRAITS.replace("red,yes", "red,no"))
    with pytest.raises(myopia.MyopiaError, match=r"false of red \(no\)"):
        command("tree check tree.yaml --traits wrong.csv")


def test_an_edited_key_may_leave_an_image_undecided(dataset):
    myopia.fit("tree_key_centred", Biased(), dataset).save("key.yaml")
    saved = yaml.safe_load(Path("key.yaml").read_text())
    assert "leanings" not in json.dumps(saved["key"])
    cool = {"question": "Is it seen above?", "answers": {"yes": "blue", "no": "unidentified"}}
    saved["key"]["tree"] = {
        "question": "Is it warm?",
        "answers": {"yes": ["red", "yellow", "green"], "no": cool},
    }
    del saved["leanings"], saved["numbers"]
    Path("key.yaml").write_text(yaml.safe_dump(saved))
    rows = myopia.load_classifier("key.yaml", Fair()).predict([f"colours/{name}/0.png" for name in COLOURS])
    assert rows["status"].tolist() == ["ok", "no_answer", "no_answer", "no_answer"]
    assert [path.split(" → ")[-1] for path in rows["path"][1:3]] == ["unidentified", "green or red or yellow"]


def test_a_reworded_question_has_no_confidence_and_stops_a_centred_key(dataset):
    def reworded(method):
        myopia.fit(method, Fair(), dataset).save("key.yaml")
        saved = yaml.safe_load(Path("key.yaml").read_text())
        saved["key"]["tree"]["question"] += " Look closely."
        Path("key.yaml").write_text(yaml.safe_dump(saved))
        return myopia.load_classifier("key.yaml", Fair()).predict("colours/red/0.png")

    assert reworded("tree_key")["confidence"].isna().all()
    with pytest.raises(myopia.MyopiaError, match=r"leanings: .* Look closely"):
        reworded("tree_key_centred")


def test_evaluate_matches_classes_by_name_and_leaves_out_the_images_of_the_fit(dataset):
    classifier = myopia.fit("tree_key", Fair(), dataset)
    make_colours(Path("new"), per_class=8)
    rows = classifier.evaluate(myopia.load_dataset("new/colours", classes=["yellow", "red", "green", "blue"]))
    assert myopia.score(rows)[["n", "accuracy"]].values.tolist() == [[8, 100]]
    assert {Path(image).stem for image in rows["image_id"]} == {"6", "7"}
    assert "24 of the 32 images are left out" in " ".join(rows["marks"][0])
    with pytest.raises(myopia.MyopiaError, match="none is left"):
        classifier.evaluate(dataset)
    Path("new/colours/red").rename("new/colours/rouge")
    with pytest.raises(myopia.MyopiaError, match="has images of rouge"):
        classifier.evaluate(myopia.load_dataset("new/colours"))
    some = classifier.evaluate(myopia.load_dataset("new/colours", only=["yellow", "blue"]))
    assert (len(some), some["correct"].all()) == (4, True)


def test_evaluate_leaves_out_flipped_turned_and_re_saved_copies_of_the_fits_photos(dataset):
    photos = iter(sorted((REPOSITORY / "data/starter/flowers/images").iterdir()))
    for name in COLOURS:
        for folder in ("old", "new"):
            Path(folder, name).mkdir(parents=True)
        for pose in Image.Transpose:
            photo = Image.open(next(photos))
            photo.save(f"old/{name}/{pose}.png")
            photo.transpose(pose).reduce(2).save(f"new/{name}/copy{pose}.jpg", quality=70)
            Image.open(next(photos)).save(f"new/{name}/other{pose}.jpg")
    classifier = myopia.fit("tree_key", Fair(), myopia.load_dataset("old", traits="traits.csv"))
    rows = classifier.evaluate(myopia.load_dataset("new"))
    assert ["other" in image for image in rows["image_id"]] == [True] * 28


def test_evaluate_leaves_out_later_frames_of_a_fixed_camera_and_no_other_digit(dataset):
    photos = iter(sorted((REPOSITORY / "data/starter/flowers/images").iterdir()))
    digits = iter(pd.read_parquet(REPOSITORY / "data/starter/digits.parquet")["image"])
    for name in COLOURS:
        for folder in ("old", "new"):
            Path(folder, name).mkdir(parents=True)
            for number in range(12):
                Image.open(BytesIO(next(digits)["bytes"])).save(f"{folder}/{name}/digit{number}.png")
        for camera in range(3):
            scene = Image.open(next(photos)).resize((120, 90))
            for folder, left in (("old", 20), ("new", 70)):
                frame = scene.copy()
                ImageDraw.Draw(frame).ellipse((left, 40, left + 26, 57), fill=(90, 60, 30))
                frame.save(f"{folder}/{name}/frame{camera}.jpg")
    classifier = myopia.fit("tree_key", Fair(), myopia.load_dataset("old", traits="traits.csv"))
    rows = classifier.evaluate(myopia.load_dataset("new"))
    assert rows["image_id"].str.contains("frame").sum() <= 2
    assert rows["image_id"].str.contains("digit").sum() == 48


def test_evaluate_leaves_out_a_group_of_the_fit_in_another_sheet(dataset):
    for name, numbers in (("fit", {0: "A", 1: "A", 2: "B", 3: "B"}), ("later", {4: "B", 5: "C"})):
        rows = [f"colours/{c}/{n}.png,{c},{site}\n" for c in COLOURS for n, site in numbers.items()]
        Path(f"{name}.csv").write_text("image,label,site\n" + "".join(rows))
    fitted_on = myopia.load_dataset("fit.csv", group_column="site", traits="traits.csv")
    later = myopia.load_dataset("later.csv", group_column="site")
    rows = myopia.fit("tree_key", Fair(), fitted_on).evaluate(later)
    assert [image.endswith("5.png") for image in rows["image_id"]] == [True] * 4


def test_a_draft_checks_each_cell_and_adds_questions_until_the_classes_are_apart(dataset):
    def split(question, yes, no):
        return {"question": question, "answers": [{"key": "yes", "value": yes}, {"key": "no", "value": no}]}

    proposals = [
        [split("Is it like the reds?", [2], [0]), split("Is it warm?", [1, 2, 3], [0])],
        [split("Is it bright?", [3], [2])],
        [split("Is it seen above?", [0], [1]), split("Is it cool?", [0, 1], [2, 3])],
    ]

    def writer(body):
        prompt = texts(body)[-1]
        if "trait table" in prompt:
            return json.dumps({"questions": proposals.pop(0) if proposals else []})
        return TABLE.loc[prompt.split("'")[1], next(question for question in TABLE if question in prompt)]

    with Endpoint(writer) as endpoint:
        draft = f"traits draft --dataset colours --model m --base-url {endpoint.url} --out"
        command(draft, "drafted.csv")
    drafted = pd.read_csv("drafted.csv", index_col="class")
    assert drafted.loc["green", "Is it warm?"] == "yes | no"
    drafted.loc["green", "Is it warm?"] = "no"
    assert drafted.to_dict() == TABLE.drop(columns="Is it nice?").to_dict()


class Embedder:
    """Images and captions lie on one axis for each colour."""

    id = "my-siglip"

    async def ask(self, request):
        words = request.picture.id if request.picture else request.text
        vector = np.array([name in words for name in COLOURS] + [1], "<f4")
        return myopia.Reply(embedding=base64.b64encode((vector / np.linalg.norm(vector)).tobytes()).decode())


@pytest.mark.parametrize("method", ["zero_shot_learned", "tree_key"])
def test_an_embedding_model_is_fitted_saved_and_answers_traits_by_captions(method, dataset):
    captions = {
        f"{question} {answer}": " ".join(TABLE.index[TABLE[question] == answer])
        for question in TABLE
        for answer in ("yes", "no")
    }
    Path("captions.yaml").write_text(yaml.safe_dump({"captions": captions}))
    dataset = myopia.load_dataset("colours", traits="traits.csv", prompts="captions.yaml")
    myopia.fit(method, Embedder(), dataset).save("c.yaml")
    rows = myopia.load_classifier("c.yaml", Embedder()).predict("colours")
    assert rows["prediction"].tolist() == [Path(image).parent.name for image in rows["image"]]
    with pytest.raises(myopia.MyopiaError, match="is an embedding model"):
        myopia.fit("tree_grown", Embedder(), dataset)

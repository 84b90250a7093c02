"""`predict` on a folder as it really is."""

import base64
import os
import random
import re
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from endpoint import Endpoint, error, image_url
from exact_models import Biased, softmax_reply
from openpyxl import load_workbook
from PIL import Image
from toy import Oracle, make_colours, write_config
from typer.testing import CliRunner

import myopia
from myopia.cli.main import application


def command(line):
    return CliRunner().invoke(application(), line.split(), catch_exceptions=False).output


@pytest.fixture
def where(endpoint):
    return f"--model m --base-url {endpoint.url}"


@pytest.fixture
def classifier(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=6)
    return myopia.fit("zero_shot_learned", Biased(), myopia.load_dataset("colours"))


def test_each_bad_file_gets_a_row_and_the_rest_are_classified(where):
    Image.open("colours/red/0.png").resize((200, 500)).save("whole.jpg")
    Path("colours/red/cut.jpg").write_bytes(Path("whole.jpg").read_bytes()[:900])
    Path("colours/red/shot.CR2").write_bytes(b"II*\0raw")
    Path("colours/red/1.png").rename(os.fsdecode(b"colours/red/caf\xe9.png"))
    with pytest.raises(myopia.MyopiaError, match="2 of 14 images are unreadable"):
        command(f"predict tree.yaml colours {where} --out out.csv")
    rows = pd.read_csv("out.csv").set_index("image")
    bad = rows[rows["status"] == "unreadable"]
    assert (bad.index.tolist(), bad["prediction"].isna().all()) == (
        ["colours/red/cut.jpg", "colours/red/shot.CR2"],
        True,
    )
    assert "RAW" in bad["path"].iloc[1]
    good = rows.drop(bad.index)
    assert good["prediction"].tolist() == [Path(image).parent.name for image in good.index]


def test_a_black_frame_keeps_its_guess_and_has_no_confidence(classifier):
    Image.new("RGB", (32, 32)).save("colours/red/black.png")
    rows = classifier.predict(["colours/red/black.png", "colours/red/0.png"])
    assert rows[["prediction", "status"]].values.tolist() == [["red", "blank"], ["red", "ok"]]
    assert rows["confidence"].notna().tolist() == [False, True]


def test_a_confidence_is_the_same_in_evaluate_and_in_predicts_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=6)
    dataset = myopia.load_dataset("colours")
    rows = myopia.fit("zero_shot_learned", Biased(noise=1), dataset, limit=12).evaluate(dataset)
    confidences = rows["confidence"].dropna().tolist()
    assert len(set(confidences)) > 5
    assert confidences == [float(f"{each:.3f}") for each in confidences]


def test_the_remedy_for_an_image_too_small_for_the_server_works(colours, tmp_path):
    oracle = Oracle.for_colours(tmp_path)

    def unless_tiny(body):
        image = Image.open(BytesIO(base64.b64decode(image_url(body).split(",")[1])))
        return error(500, "the runner has stopped") if min(image.size) < 12 else oracle(body)

    Image.open("colours/red/0.png").resize((10, 10)).save("colours/red/thumb.png")
    with Endpoint(unless_tiny) as server:
        line = f"predict tree.yaml colours --model m --base-url {server.url} --patience 1 --out out.csv"
        with pytest.raises(myopia.MyopiaError, match="--min-side"):
            command(line)
        assert "13 of 13 images have a class" in command(f"{line} --min-side 56")


def test_a_sheets_columns_come_back_as_text_in_a_workbook(where):
    Path("in.csv").write_text("Site,image,status,n\nMâcon,colours/red/0.png,=1+1,007\n", encoding="utf-8")
    for _ in range(2):
        command(f"predict tree.yaml in.csv {where} --out out.xlsx")
    header, row = load_workbook("out.xlsx")["predictions"].rows
    assert [cell.value for cell in header][4:] == ["status", "Site", "image (input)", "status (input)", "n"]
    assert [(cell.value, cell.data_type) for cell in row[4:]] == [
        (v, "s") for v in ("ok", "Mâcon", "colours/red/0.png", "=1+1", "007")
    ]
    command(f"predict tree.yaml in.csv {where} --out out.csv")
    assert Path("out.csv").read_bytes().startswith(b"image,prediction,confidence,path,status,Site,")


def test_its_frame_is_scored_if_it_has_labels(classifier):
    listed = "colours/red/0.png,Red\ncolours/blue/0.png,red\ncolours/blue/1.png,\ngone.png,red\n"
    Path("in.csv").write_text(f"image,label\n{listed}")
    rows = classifier.predict("in.csv")
    rows.to_csv("out.csv", index=False)
    for frame in (rows, pd.read_csv("out.csv")):
        assert myopia.score(frame)[["n", "accuracy"]].values.tolist() == [[2, 50]]
    with pytest.raises(myopia.MyopiaError, match="no labels to score against"):
        myopia.score(rows.drop(columns="label"))
    with pytest.raises(myopia.MyopiaError, match='unknown class "rot"'):
        myopia.score(rows.replace("Red", "rot"))


def test_another_server_has_no_confidence(dataset, model, tmp_path, caplog):
    myopia.fit("tree_learned", model, dataset, limit=8).save("c.yaml")
    myopia.load_classifier("c.yaml", model).predict("colours/red/0.png")
    assert "left empty" not in caplog.text
    with Endpoint(Oracle.for_colours(tmp_path)) as other:
        moved = model | {"base_url": other.url}
        myopia.load_classifier("c.yaml", moved | {"earlier_urls": model["base_url"]}).predict(
            "colours/red/1.png"
        )
        assert "left empty" not in caplog.text
        rows = myopia.load_classifier("c.yaml", moved, journal="apart").predict("colours/red/2.png")
    assert rows["confidence"].isna().all()
    assert "fitted on another server" in caplog.text
    assert "fitted on another server" in rows.attrs["marks"][-1]


def test_another_size_than_the_fits_has_no_confidence(dataset, model, endpoint, caplog):
    myopia.fit("tree_learned", model, dataset, limit=8).save("c.yaml")
    command(f"predict c.yaml colours/red/0.png --base-url {endpoint.url} --max-side 16 --out out.csv")
    assert ("another size" in caplog.text, pd.read_csv("out.csv")["confidence"].isna().all()) == (True, True)


def test_fit_takes_a_studys_image_settings_and_so_buys_nothing_again(
    colours, endpoint, model, tmp_path, caplog
):
    study = {"datasets": ["colours"], "models": ["toy"], "image": {"format": "png"}}
    config = {"models": {"toy": model}, "datasets": {"colours": colours}}
    write_config(tmp_path, **config, studies={"mine": study})
    both = "--dataset colours --model toy --method tree_learned --limit 4 --configfile my.yaml"
    command(f"run {both} --image-format png --out run.jsonl")
    bought = len(endpoint.bodies)
    command(f"fit {both} --out c.yaml")
    assert (len(endpoint.bodies), "format: png" in Path("c.yaml").read_text()) == (bought, True)
    write_config(tmp_path, **config, studies={"mine": study, "other": study | {"image": {}}})
    with pytest.raises(myopia.MyopiaError, match=r"differ in `image`.*--study"):
        command(f"fit {both} --out c.yaml")
    command(f"fit {both} --study other --out c.yaml")
    assert "format: png" not in Path("c.yaml").read_text()


def test_a_model_named_by_its_id_shares_the_studys_replies_in_fit_and_evaluate(
    colours, endpoint, model, tmp_path
):
    study = {"datasets": ["colours"], "models": ["mine"], "sample": "b"}
    write_config(tmp_path, models={"mine": model}, datasets={"colours": colours}, studies={"mine": study})
    data = "--dataset colours --configfile my.yaml"
    command(f"run {data} --model mine --method tree_learned --sample b --out run.jsonl")
    bought = len(endpoint.bodies)
    command(f"fit {data} --model toy --base-url {endpoint.url} --method tree_learned --limit 4 --out c.yaml")
    command(f"evaluate c.yaml {data} --out scored.jsonl")
    assert len(endpoint.bodies) == bought


class AtALoss(Biased):
    """Favours no answer for a truck, and gives a cat none of the allowed ones."""

    async def ask(self, request):
        if "truck" in request.picture.id:
            return myopia.Reply(likelihoods=[0.22, 0.21, 0.23, 0.2])
        scale = 1e-4 if "cat" in request.picture.id else 1
        return myopia.Reply(likelihoods=[scale * each for each in (await super().ask(request)).likelihoods])


def test_a_photo_of_something_else_is_unlike_and_costs_no_further_request(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=10)
    make_colours(tmp_path / "new", per_class=25)
    model = AtALoss(noise=0.5)
    myopia.fit("zero_shot_calibrated", model, myopia.load_dataset("colours")).save("c.yaml")
    for number, name in enumerate(["cat", "truck"]):
        Path(f"new/colours/red/{number}.png").rename(f"new/colours/red/{name}.png")
    model.asked.clear()
    rows = myopia.load_classifier("c.yaml", model).predict("new/colours")
    unlike = rows[rows["status"] == "unlike"]
    assert unlike["image"].tolist() == ["new/colours/red/cat.png", "new/colours/red/truck.png"]
    assert (unlike["confidence"].isna().all(), "" in unlike["prediction"].tolist()) == (True, False)
    assert len(model.asked) == 99, "one for each image; the truck's is not counted"


class FirmlyNo:
    """Asked about a truck, it favours no colour, and says no to the rest more firmly than ever."""

    exact = True

    async def ask(self, request):
        image, chance = request.picture.id, random.Random(request.picture.id + request.text)
        if request.choices == ("yes", "no"):
            lead = 5 if "truck" in image else chance.uniform(1, 3)
            return softmax_reply([lead, 0] if re.search("green/|yellow/", image) else [0, lead])
        lead = 0.1 if "truck" in image else chance.uniform(3, 4)
        return softmax_reply([lead, 0] if re.search("blue/|green/", image) else [0, lead])


def test_a_firm_no_does_not_hide_an_undecided_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=10)
    rows = [
        "class,Which tone?,Is it light?",
        "blue,cool,no",
        "green,cool,yes",
        "red,warm,no",
        "yellow,warm,yes",
    ]
    Path("traits.csv").write_text("\n".join(rows))
    key = myopia.fit("tree_key", FirmlyNo(), myopia.load_dataset("colours", traits="traits.csv"))
    Path("colours/red/0.png").rename("colours/red/truck.png")
    unlike = key.predict("colours").query("status == 'unlike'")
    assert unlike["image"].tolist() == ["colours/red/truck.png"]

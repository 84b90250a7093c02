import re
import shutil
from pathlib import Path

import pytest
from endpoint import Endpoint, completion, with_logprobs
from toy import spend, write_config
from typer.testing import CliRunner

import myopia
from myopia.cli.main import application
from myopia.config.schema import ModelConfig

PRICE = {"input": 1000, "output": 0}


def command(*arguments):
    result = CliRunner().invoke(application(), list(arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*.jsonl")}


def without_doubts(rows):
    """The scripted model names one class, which is marked too."""
    doubts = ("has collapsed", "does not beat")
    marks = [
        [mark for mark in marks if not any(doubt in mark for doubt in doubts)] for marks in rows["marks"]
    ]
    return rows.assign(marks=marks)


@pytest.fixture
def predict(dataset, endpoint, model):
    def run(answer=None, **options):
        endpoint.script = lambda _: answer or pytest.fail("a stored reply was bought again")
        return without_doubts(myopia.run("zero_shot", model, dataset, **options))

    return run


@pytest.fixture
def two_authors(predict):
    """They asked first, about ten images. We asked about six, and agree with them on two."""
    predict("0", limit=2, journal="theirs/data/replies/toy")
    predict("1", limit=10, journal="theirs/data/replies/toy")
    predict("0", limit=6)


def test_a_merge_reports_and_keeps_ones_own(two_authors, predict):
    before = files(".")
    assert re.search(r"toy +4 +2 +4\n", command("journal", "merge", "theirs", "--dry-run"))
    assert files(".") == before
    assert "your own are kept" in command("journal", "merge", "theirs")
    assert before.items() < files(".").items()
    rows = predict(limit=10)
    assert (rows["prediction"].sum(), rows["marks"].sum()) == (4, [])

    merged = files(".")
    assert re.search(r"toy +0 +6 +4\n", command("journal", "merge", "theirs/data/replies"))
    assert files(".") == merged
    command("journal", "merge", "theirs/data/replies/toy", "--theirs")
    assert predict(limit=10)["prediction"].sum() == 8


def test_a_merge_keeps_two_models_that_share_an_id_apart(colours, endpoint, model, tmp_path):
    def run(name):
        command(*f"run --configfile my.yaml --dataset c --method zero_shot --model {name} --out r".split())

    with Endpoint(lambda _: "1") as other:
        models = {"a": model, "b": model | {"base_url": other.url}}
        models = {name: each | {"price": PRICE, "budget": 99} for name, each in models.items()}
        write_config(tmp_path, models=models, datasets={"c": colours})
        run("a")
        shutil.copytree("data/replies", "only_a")
        run("b")
        shutil.move("data/replies", "both")
        for sources in (["both"], ["only_a", "both"]):
            shutil.rmtree("data/replies", ignore_errors=True)
            said = [command("journal", "merge", each, "--configfile", "my.yaml") for each in sources]
            Path("r").unlink()
            run("a")
            run("b")
            assert (len(endpoint.bodies), len(other.bodies)) == (12, 12)
            assert "budget of b" in said[-1]
            assert ("budget of a" in said[-1]) == (len(sources) == 1)


def test_a_merge_under_another_name(colours, predict, model, tmp_path):
    predict("1", journal="theirs/gpt")
    Path("theirs/gpt/torn.jsonl").write_text('{"version":1,"ti')
    write_config(tmp_path, models={"toy": model | {"price": PRICE, "budget": 5}})
    assert "no model named gpt" in command("journal", "merge", "theirs", "-n", "--configfile", "my.yaml")
    said = command("journal", "merge", "theirs/gpt", "--model", "toy", "--configfile", "my.yaml")
    assert "1 damaged lines were left out" in said
    assert "cost $1.20, which counts against the budget" in said
    assert predict()["prediction"].sum() == 12


@pytest.mark.parametrize(
    ("folder", "message"), [("nowhere", "not a folder"), ("colours", "holds no replies")]
)
def test_a_folder_without_replies_is_refused(folder, message, colours):
    with pytest.raises(myopia.MyopiaError, match=message):
        command("journal", "merge", folder)


def test_files_copied_in_by_hand_are_not_used_silently(two_authors, predict, caplog):
    shutil.copytree("theirs/data", "data", dirs_exist_ok=True)
    assert sum(map(bool, predict(limit=10)["marks"])) == 4
    assert "holds two replies to some requests" in caplog.text


@pytest.mark.parametrize("how", ["merge", "copy"])
def test_replies_with_the_same_text_and_other_logprobs_differ(how, dataset, endpoint, model, caplog):
    def confidence(share=None, **options):
        listed = share and {"red": share, "blue": 1 - share}
        endpoint.script = lambda _: with_logprobs(completion("red"), ("red", listed))
        return myopia.run("zero_shot_scored", model, dataset, limit=1, **options)["confidence"][0]

    confidence(0.9), confidence(0.6, journal="theirs/toy")
    if how == "merge":
        assert re.search(r"toy +0 +0 +1\n", command("journal", "merge", "theirs", "--theirs"))
        assert confidence() == pytest.approx(0.6, abs=0.01)
    else:
        shutil.copytree("theirs", "data/replies", dirs_exist_ok=True)
        confidence()
        assert "holds two replies to some requests" in caplog.text


def test_an_origin_ignores_spelling_and_sees_the_dtype():
    def origins(*entries):
        return {ModelConfig(id="m", **entry).origin for entry in entries}

    urls = ["http://localhost/v1", "http://127.0.0.1:80/v1/", "http://LOCALHOST/v1?api-version=2"]
    assert origins(*({"base_url": url} for url in urls)) == {"http://127.0.0.1/v1"}
    assert len(origins(*({"backend": "local", "dtype": dtype} for dtype in ("float32", "bfloat16")))) == 2


def test_a_configured_model_has_one_budget_whichever_command_spends_it(colours, endpoint, model, tmp_path):
    write_config(
        tmp_path, models={"toy": model | {"price": PRICE, "budget": 1.5}}, datasets={"colours": colours}
    )
    run = ["run", "--configfile", "my.yaml", "--dataset", "colours", "--model", "toy", "--method"]
    for out in ("a.jsonl", "a.jsonl", "b.jsonl"):
        command(*run, "zero_shot", "--out", out, "--limit", "8")
    assert len(endpoint.bodies) == spend().replies == 8
    with pytest.raises(myopia.MyopiaError, match="used up"):
        command(*run, "tree", "--out", "c.jsonl")
    assert 8 < len(endpoint.bodies) <= 15


@pytest.mark.parametrize("called", ["mine", "toy"], ids=["by name", "by id"])
def test_base_url_does_not_escape_a_budget(called, colours, endpoint, model, tmp_path):
    write_config(
        tmp_path, models={"mine": model | {"price": PRICE, "budget": 1.5}}, datasets={"colours": colours}
    )
    run = ["run", "--configfile", "my.yaml", "--dataset", "colours", "--limit", "8", "--method"]
    command(*run, "zero_shot", "--model", "mine", "--out", "a.jsonl")
    with pytest.raises(myopia.MyopiaError, match="used up"):
        command(*run, "zero_shot_named", "--model", called, "--base-url", endpoint.url, "--out", "b.jsonl")
    assert len(endpoint.bodies) <= 15


def test_removing_a_budget_buys_nothing_again(colours, endpoint, model, tmp_path):
    run = (
        f"run --configfile my.yaml --dataset colours --method zero_shot --model toy --base-url {endpoint.url}"
    )
    for cap, out in (({"price": PRICE, "budget": 5}, "a.jsonl"), ({}, "b.jsonl")):
        write_config(tmp_path, models={"mine": model | cap}, datasets={"colours": colours})
        command(*run.split(), "--out", out)
    assert len(endpoint.bodies) == 12
    command(*run.split(), "--out", "c.jsonl", "--budget", "0.9", "--price", "1000,0", "--limit", "4")

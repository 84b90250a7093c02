"""A reply is found by what was sent, whatever the command, the dataset's name or the file's path."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from endpoint import Endpoint
from PIL import Image
from toy import REPOSITORY, cli, spend, write_config

import myopia
from myopia.io.files import digest
from myopia.models.journal import store
from myopia.records import read_records

RUN = "run --dataset colours --tree tree.yaml --method tree"


@pytest.fixture
def where(endpoint):
    return f"--model toy --base-url {endpoint.url}"


def test_no_command_name_or_path_buys_a_reply_again(where, endpoint, model, dataset, colours, tmp_path):
    cli(f"{RUN} {where} --out a.jsonl")
    cli(f"{RUN} {where} --out b.jsonl")
    myopia.run("tree", model, dataset)
    write_config(tmp_path, models={"named": model})
    cli(f"{RUN} --model named --configfile my.yaml --out c.jsonl")
    cli(f"evaluate tree.yaml --dataset colours --method tree {where} --out d.jsonl")
    cli(f"predict tree.yaml colours --method tree {where} --out e.csv")
    Path("colours/red/0.png").rename("colours/blue/moved.png")
    Path("colours").rename("renamed")
    cli(f"{RUN.replace('colours', 'renamed')} {where} --out f.jsonl")
    assert len(endpoint.bodies) == spend().replies == 24


def test_a_budget_holds_over_fit_and_run_and_status_counts_python(where, model, dataset, colours, tmp_path):
    priced = f"{where} --price 1000,0 --budget 2.5"
    myopia.run("zero_shot", model, dataset)
    cli(f"fit --dataset colours --method zero_shot_learned --limit 2 {priced} --out c.yaml")
    with pytest.raises(myopia.MyopiaError, match="used up"):
        cli(f"{RUN} {priced} --out a.jsonl")
    assert 12 < spend().replies <= 25
    study = {"datasets": ["colours"], "models": ["named"], "conditions": ["zero_shot"]}
    write_config(tmp_path, models={"named": model}, datasets={"colours": colours}, studies={"s": study})
    assert re.search(rf"12/12.*named: {spend().replies} replies", cli("status --configfile my.yaml"), re.S)


def test_another_servers_replies_are_neither_replayed_nor_bought_again_unasked(where):
    line = "evaluate tree.yaml --dataset colours --method tree --out out.jsonl"

    def right():
        return sum(record.prediction == record.label for record in read_records(Path("out.jsonl")))

    cli(f"{line} {where}")
    with Endpoint(lambda body: "yes") as other:
        line += f" --model toy --base-url {other.url}"
        with pytest.raises(myopia.MyopiaError, match=r"--same-model.*--sample"):
            cli(line)
        cli(f"{line} --same-model")
        assert (other.bodies, right()) == ([], 12)
        cli(f"{line} --sample b")
        assert right() == 3


def test_two_servers_of_one_id_in_a_config_are_two_models(model, tmp_path):
    with Endpoint(lambda body: "yes") as other:
        write_config(tmp_path, models={"a": model, "b": model | {"base_url": other.url}})
        for name in "abab":
            cli(f"{RUN} --model {name} --configfile my.yaml --out {name}.jsonl")
        assert len(other.bodies) == 24
    right = [sum(r.prediction == r.label for r in read_records(Path(f"{name}.jsonl"))) for name in "ab"]
    assert right == [12, 3]


@pytest.mark.parametrize("place", ["data/replies/a-former-name", "other.replies"])
def test_an_earlier_releases_journal_answers_wherever_it_lies(place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    released = REPOSITORY / "tests/released/82ce314"
    shutil.copytree(released / "journal/toy", place)
    shutil.copytree(released / "colours", "renamed")
    model = {"id": "toy-2", "base_url": "http://127.0.0.1:9/v1", "earlier_urls": "any", "patience": 0}
    assert len(myopia.run("zero_shot", model, myopia.load_dataset("renamed"))) == 20


def test_a_long_history_is_read_once_and_a_changed_file_again(model, dataset, endpoint, monkeypatch):
    history = Path("data/replies/toy/other/0.jsonl")
    history.parent.mkdir(parents=True)
    entries = ({"version": 1, "key": digest(n), "reply": {"text": "x" * 999, "cost": 1}} for n in range(2500))
    history.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    myopia.run("zero_shot", model, dataset)
    read, scan = [], store._keys_and_offsets
    monkeypatch.setattr(store, "_keys_and_offsets", lambda path: read.append(path) or scan(path))
    myopia.run("zero_shot", model, dataset)
    assert (history in read, len(endpoint.bodies), spend().dollars) == (False, 12, 2500)
    history.write_text(history.read_text().partition("\n")[2])
    myopia.run("zero_shot", model, dataset)
    assert (history in read, spend().dollars) == (True, 2499)


def test_recorded_answers_apply_to_their_own_pictures_under_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(REPOSITORY / "data/starter/flowers", "mine")

    class Asked:
        id, exact = "HuggingFaceTB/SmolVLM-500M-Instruct", True

        async def ask(self, request):
            raise myopia.MyopiaError(f"asked about {request.picture.id}")

    def run():
        dataset = myopia.load_dataset("starter-flowers", labels="mine/labels.csv")
        return myopia.run(
            "zero_shot_scored", Asked(), dataset, limit=10, recorded="bundle:data/starter/replies"
        )

    swapped = run()["image_id"][0]
    Image.effect_noise((64, 64), 50).save(Path("mine", swapped))
    with pytest.raises(myopia.MyopiaError, match=f"asked about {swapped}"):
        run()


def test_a_fit_does_not_depend_on_what_the_journal_holds(model, colours, tmp_path):
    study = {"datasets": ["colours"], "models": ["toy"], "image": {"max_side": 30}}
    write_config(tmp_path, models={"toy": model}, datasets={"colours": colours}, studies={"s": study})
    both = "--dataset colours --model toy --method tree_learned --configfile my.yaml"
    cli(f"fit {both} --out fresh.yaml --journal empty")
    cli(f"run {both} --out run.jsonl")
    cli(f"fit {both} --out later.yaml")
    assert Path("fresh.yaml").read_text() == Path("later.yaml").read_text()


@pytest.mark.parametrize(
    "line",
    [
        f"{RUN} --out out.jsonl",
        "fit --dataset colours --tree tree.yaml --method tree_learned --out out.yaml",
        "evaluate tree.yaml --dataset colours --out out.jsonl",
        "predict tree.yaml colours --out out.csv",
        "tree check tree.yaml",
        "tree draft --dataset colours --out out.yaml",
        "tree repair tree.yaml --dataset colours --out out.yaml",
        "traits draft --dataset colours --out out.csv",
        "questions draft --dataset colours --out out.yaml",
    ],
)
def test_every_command_that_can_buy_has_a_dry_run(line, where, endpoint):
    said = cli(f"{line} {where} --price 1,1 --dry-run")
    assert re.search(r"Still to spend on toy: (at least )?[1-9].* requests.*cost \$", said)
    assert (endpoint.bodies, list(Path().glob("out*"))) == ([], [])


def test_a_command_first_says_what_it_will_send(where, endpoint):
    line = f"fit --dataset colours --tree tree.yaml --method tree_learned {where} --out c.yaml"
    least, most = map(int, re.search(r"Still to spend on toy: (\d+)–(\d+) requests", cli(line)).groups())
    assert least == 36 < len(endpoint.bodies) <= most
    assert "Still to spend on toy: 0 requests" in cli(line)


def test_a_key_keeps_its_confidences_only_as_it_was_fitted(where, endpoint):
    cli(f"fit --dataset colours --tree tree.yaml --method tree_calibrated {where} --out c.yaml")

    def confidences(file, more=""):
        cli(f"predict {file} colours {where} {more} --out out.csv")
        return pd.read_csv("out.csv")["confidence"].count()

    text = Path("c.yaml").read_text()
    Path("commented.yaml").write_text(f"# Checked.\n{text}")
    for name in ("commented", "swapped"):
        shutil.copy("c.fit.npz", f"{name}.fit.npz")
    head, tree = text.split("calibrated_tree:")
    swapped = re.sub(r"\b(red|yellow)\b", lambda name: {"red": "yellow", "yellow": "red"}[name[0]], tree)
    Path("swapped.yaml").write_text(f"{head}calibrated_tree:{swapped}")
    assert confidences("c.yaml") == confidences("commented.yaml") > 0
    assert (
        confidences("swapped.yaml") == confidences("c.yaml", "--model other") == confidences("tree.yaml") == 0
    )

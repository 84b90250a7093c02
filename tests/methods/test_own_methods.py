"""A user's own methods and models, named in a config."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from endpoint import error, texts
from toy import REPOSITORY, cli, workflow, write_config
from workflow.modelled import Modelled

import myopia
from myopia.config.loading import load_config
from myopia.io.user_code import source_files
from myopia.records import read_records

MINE = """
import myopia
from helper import LIMIT

async def greedy(model, task, picture):
    node, steps = task.tree.root, []
    while isinstance(node, myopia.Node):
        steps.append(await myopia.ask_node(model, task, picture, node))
        node = node.children[steps[-1].answer]
    return myopia.Verdict(min(node.label, LIMIT), steps)

async def picky(model, task, picture):
    reply = await model.ask(task.request(myopia.Message("user", ("Its id?", picture))))
    return myopia.Verdict([0, 1, 2][int(reply.text)])

class Red:
    async def ask(self, request):
        return myopia.Reply("red")
"""
ONE_METHOD = """
import myopia

async def picky(model, task, picture):
    {}
"""


@pytest.fixture
def project(colours, model, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    sys.modules.pop("helper", None)
    Path("mine.py").write_text(MINE)
    Path("helper.py").write_text("LIMIT = 3")
    Path("terse.yaml").write_text('tree_node: "Briefly: {question} Choose one of these answers: {answers}"')
    shutil.copy(REPOSITORY / "examples/my_methods.py", ".")
    methods = {name: {"function": f"mine.py:{name}"} for name in ("greedy", "picky")}
    methods |= {name: {"function": f"my_methods.py:{name}"} for name in ("two_wordings", "describe_first")}
    methods["terse"] = {"method": "tree", "prompts": "terse.yaml", "title": "Terse & <short>"}
    models = {"toy": model, "red": {"id": "my-net", "backend": "mine.py:Red"}}

    def write(*conditions, models_run=("toy",), **study):
        study = {"datasets": ["colours"], "models": list(models_run), "conditions": list(conditions), **study}
        write_config(
            tmp_path, models=models, methods=methods, datasets={"colours": colours}, studies={"mine": study}
        )

    write("zero_shot", "tree", "greedy", "terse")
    return write


def run(method, model="toy"):
    cli(f"run --configfile my.yaml --dataset colours --model {model} --method {method} --out run.jsonl")
    return list(read_records(Path("run.jsonl")))


@pytest.mark.parametrize(
    ("method", "asked"), [("two_wordings", "Look closely."), ("describe_first", "You said:")]
)
def test_the_examples_classify(method, asked, project, endpoint):
    records = run(method)
    assert [record.prediction for record in records] == [record.label for record in records]
    assert [step.node for step in next(each for each in records if each.label == 2).steps] == ["/", "/yes"]
    assert any(texts(body)[0].startswith(asked) for body in endpoint.bodies)


def test_asking_a_node_is_the_papers_request(project, endpoint):
    run("tree")
    assert (len(run("greedy")), len(endpoint.bodies)) == (12, 24)


def test_an_error_shows_the_users_traceback_and_loses_no_reply(project, endpoint):
    project("picky")
    assert "may ask more than is counted" in cli("plan --configfile my.yaml")
    with pytest.raises(myopia.MyopiaError, match=r'(?s)mine.py", line 14, in picky.*IndexError') as error:
        run("picky")
    assert "lookup.py" not in str(error.value)
    Path("mine.py").write_text(MINE.replace("[0, 1, 2]", "[0, 1, 2, 3]"))
    assert (len(run("picky")), len(endpoint.bodies)) == (12, 12)


def rewrite(*lines):
    Path("mine.py").write_text(ONE_METHOD.format("\n    ".join(lines)))


def test_an_edited_method_does_not_keep_the_lines_of_the_old_one(project):
    for label in (1, 2):
        rewrite(
            f'await model.ask(task.request(myopia.Message("user", ("Wording {label}", picture))))',
            f"return myopia.Verdict({label})",
        )
        assert {record.prediction for record in run("picky")} == {label}


def test_a_method_does_not_remember_the_made_up_replies_of_a_forecast(project, endpoint):
    endpoint.script = lambda body: "real"
    rewrite(
        'reply = await model.ask(task.request(myopia.Message("user", "Describe red.")))',
        'return myopia.Verdict(int(globals().setdefault("remembered", reply.text) == "real"))',
    )
    assert {record.prediction for record in run("picky")} == {1}


def test_nor_does_a_module_that_it_imports(project, endpoint):
    endpoint.script = lambda body: "real"
    Path("helper.py").write_text("MEMORY = {}")
    rewrite(
        'reply = await model.ask(task.request(myopia.Message("user", "Describe red.")))',
        'return myopia.Verdict(int(helper.MEMORY.setdefault("red", reply.text) == "real"))',
    )
    Path("mine.py").write_text("import helper\n" + Path("mine.py").read_text())
    assert {record.prediction for record in run("picky")} == {1}


def test_a_function_given_in_python_must_return_a_verdict(project, model):
    async def forgetful(model, task, picture):
        return 1

    with pytest.raises(TypeError, match=r"must return a myopia\.Verdict, not 1"):
        myopia.run(forgetful, model, myopia.load_dataset("colours"))


def test_a_method_that_asks_otherwise_each_time_is_refused_before_it_pays_twice(project, endpoint):
    endpoint.script = lambda body: "1"
    lines = [
        "import random",
        'await model.ask(task.request(myopia.Message("user", (str(random.random()), picture))))',
        "return myopia.Verdict(1)",
    ]
    rewrite(*lines)
    with pytest.raises(myopia.MyopiaError, match=r"random.Random\(picture.id\)"):
        run("picky")
    assert not endpoint.bodies
    rewrite(*(line.replace("random.random()", "random.Random(picture.id).random()") for line in lines))
    assert (len(run("picky")), len(run("picky")), len(endpoint.bodies)) == (12, 12, 12)


def test_a_method_that_catches_a_failed_request_is_not_scored_on_it(project, endpoint):
    endpoint.script = lambda body: error(401)
    rewrite(
        'try: await model.ask(task.request(myopia.Message("user", ("Its id?", picture))))',
        "except Exception: pass",
        "return myopia.Verdict(None)",
    )
    with pytest.raises(myopia.MyopiaError, match="401"):
        run("picky")
    assert Path("run.jsonl").read_text() == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return myopia.walk(task.tree, None)", "`await` is missing"),
        ("async def f(node): return model.ask(None)\n    await myopia.walk(task.tree, f)", "`await`"),
        ('await myopia.ask_node(model, task, picture, task.tree.root, prompt="{quesion}")', "{question}"),
        ('await model.ask("Its id?")', "task.request"),
    ],
)
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_slip_in_the_code_is_named_before_anything_is_bought(line, message, project, endpoint):
    rewrite(line)
    with pytest.raises(myopia.MyopiaError, match=message):
        run("picky")
    assert not endpoint.bodies


def test_a_misspelt_placeholder_in_a_prompt_file_is_refused(project):
    Path("terse.yaml").write_text('tree_node: "{question} Pick {choice}, as {word}."')
    with pytest.raises(myopia.MyopiaError, match=r"has {choice}\. Did you mean {choices}\?$"):
        run("terse")


def test_a_message_of_one_text_is_not_sent_letter_by_letter(project, endpoint):
    endpoint.script = lambda body: "1"
    rewrite('await model.ask(task.request(myopia.Message("user", "Its id?")))', "return myopia.Verdict(1)")
    run("picky")
    assert texts(endpoint.bodies[0]) == ["Its id?"]


def test_what_a_method_imports_or_names_is_watched_and_only_its_code_is_packed(project):
    Path("lib").mkdir()
    Path("lib/words.py").write_text("from . import deeper")
    for name in ("lib/deeper.py", "lib/unused.py", "wording.txt"):
        Path(name).write_text("")
    rewrite("from lib import words", 'open("wording.txt").close()', "return myopia.Verdict(1)")
    watched = set(source_files("mine.py:picky")) - set(Path().glob("*.py"))
    assert set(map(str, watched)) == {"lib/words.py", "lib/deeper.py", "wording.txt"}
    project("picky")
    assert "Copy in wording.txt" in cli("pack --configfile my.yaml --out study.zip")
    with zipfile.ZipFile("study.zip") as pack:
        assert {"lib/deeper.py", "wording.txt"} & set(pack.namelist()) == {"lib/deeper.py"}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "needs either"),
        ({"function": "mine.py"}, "FILE.py:NAME"),
        ({"method": "treee"}, 'Did you mean "tree"'),
        ({"method": "tree", "priors": "observed"}, "has no effect"),
    ],
)
def test_a_slip_in_a_method_is_named(entry, message):
    with pytest.raises(myopia.MyopiaError, match=message):
        load_config({"methods": {"mine": entry}})


def test_two_models_of_ones_own_cannot_share_their_replies():
    models = {name: {"id": "net", "backend": f"mine.py:{name}"} for name in ("old", "new")}
    with pytest.raises(myopia.MyopiaError, match=r"models.new.id: .*replies of old"):
        load_config({"models": models})
    load_config({"models": models | {"new": models["new"] | {"id": "net-2"}}})


def test_a_built_in_name_is_not_taken_and_a_method_ends_with_its_config():
    with pytest.raises(myopia.MyopiaError, match="built-in name"):
        load_config({"methods": {"tree": {"method": "zero_shot"}}})
    load_config({"methods": {"mine": {"method": "tree"}}})
    with pytest.raises(myopia.MyopiaError, match='"mine" is not defined'):
        load_config({"studies": {"starter": {"conditions": ["mine"]}}})


def test_a_classifier_cannot_name_code(project, dataset, model):
    Path("evil.py").write_text("open('ran', 'w')")
    myopia.fit("tree_learned", model, dataset, limit=4).save("c.json")
    saved = json.loads(Path("c.json").read_text())
    saved["model"] |= {"options": json.dumps({"backend": "evil.py:f"})}
    Path("c.json").write_text(json.dumps(saved | {"method": "evil.py:f"}))
    myopia.load_classifier("c.json", model).predict("colours/red/0.png")
    saved["model"]["backend"] = "evil.py:f"
    Path("c.json").write_text(json.dumps(saved))
    with pytest.raises(myopia.MyopiaError, match="cannot name code"):
        cli("predict c.json colours --out out.csv")
    assert not Path("ran").exists()


def test_a_variants_prompts_must_be_sent(project):
    Path("terse.yaml").write_text('cot: "Think about {class_names}, at length."')
    with pytest.raises(myopia.MyopiaError, match=r"terse\.yaml has no effect on terse"):
        cli("plan --configfile my.yaml")


def test_a_study_reruns_a_method_from_the_journal_and_its_pack_rebuilds_it(project, endpoint, tmp_path):
    def accuracies(folder=Path()):
        rows = pd.read_csv(folder / "results/mine/tables/leaderboard.csv")
        return rows.set_index(["model", "condition"])["accuracy"].to_dict()

    project("zero_shot", "tree", "greedy", "terse", shards=2)
    assert re.search(r"greedy +0 .*\n.*terse +24 ", cli("plan --configfile my.yaml"))
    workflow("report", cwd=tmp_path)
    assert (set(accuracies().values()), len(accuracies()), len(endpoint.bodies)) == ({100}, 4, 60)
    assert r"Terse \& \textless{}short" in Path("results/mine/tables/summary.tex").read_text()

    Path("helper.py").write_text("LIMIT = 1")
    workflow("tables", cwd=tmp_path)
    assert (accuracies()["toy", "greedy"], len(endpoint.bodies)) == (50, 60)

    run("zero_shot_named")
    Path("private.py").write_text("SECRET = 1")
    assert "Put the images of colours into colours" in cli("pack --configfile my.yaml --out study.zip")
    with zipfile.ZipFile("study.zip") as pack:
        names = set(pack.namelist())
        assert len(pack.read("data/replies/toy/packed.jsonl").splitlines()) == 60
        assert len(pack.read("images.csv").splitlines()) == 13
    assert {"mine.py", "helper.py", "terse.yaml", "tree.yaml"} < names
    assert [name for name in names if name.endswith((".png", "private.py"))] == []

    cli("pack --configfile my.yaml --images --out study.zip")
    shutil.unpack_archive("study.zip", theirs := tmp_path / "theirs")
    endpoint.script = lambda body: pytest.fail("the pack lacks a reply")
    workflow("tables", "--configfile", "myopia.yaml", cwd=theirs)
    for table in Path("results/mine/tables").iterdir():
        assert (theirs / table).read_bytes() == table.read_bytes(), table.name


def test_a_model_of_ones_own_runs_in_a_study(project):
    project("zero_shot_named", models_run=["red"])
    assert Modelled("predictions").build() == {}
    assert set(pd.read_parquet("results/mine/predictions/colours.parquet")["prediction"]) == {2}


def test_a_pack_takes_in_files_from_elsewhere_and_refuses_an_unfinished_study(
    colours, model, tmp_path, monkeypatch
):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    dataset = {"images": str(tmp_path / "colours"), "tree": "../tree.yaml"}
    study = {"datasets": ["colours"], "models": ["toy"]}
    write_config(work, models={"toy": model}, datasets={"colours": dataset}, studies={"mine": study})
    with pytest.raises(myopia.MyopiaError, match="is not finished"):
        cli("pack --configfile my.yaml --out study.zip")
    assert Modelled("results/mine/bought/toy.txt").build() == {}
    cli("pack --configfile my.yaml --images --out study.zip")
    shutil.unpack_archive("study.zip", "theirs")
    shutil.rmtree(tmp_path / "colours")
    monkeypatch.chdir("theirs")
    assert str(tmp_path) not in Path("myopia.yaml").read_text()
    assert cli("status --configfile myopia.yaml").count("12/12") == 2


def test_the_cards_snippets_have_counterparts(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dataset = myopia.load_dataset("cifar10", release=shared / "release")
    first = next(iter(dataset.labels))
    (image, label), (same, _) = dataset[0], dataset[first]
    assert (image.size, label, image.tobytes()) == ((32, 32), dataset.labels[first], same.tobytes())
    rows = myopia.load_predictions("cifar10", release=shared / "release")
    assert set(rows["image_id"]) == set(dataset.labels)
    assert {"tree_prediction", "zero_shot_prediction", "model"} < set(rows)

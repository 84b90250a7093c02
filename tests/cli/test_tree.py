import json
import re
from pathlib import Path

import pytest
from endpoint import texts
from toy import CLASSES, TREE, Oracle, make_colours, myopia, workflow, write_config

from myopia.trees.tree_files import read_tree

REVERSED = TREE.replace("yes: yellow, no: red", "yes: red, no: yellow")


def halves(body):
    """A drafting model whose first try at the root forgets a class, and whose judge prefers candidate 2."""
    prompt = texts(body)[0]
    if prompt.startswith("You judge"):
        marks = dict.fromkeys(
            ["clarity", "completeness", "visual_relevance", "logical_grouping", "even_split"], 1
        )
        return json.dumps({"evaluations": [marks | {"candidate": 1}, marks | {"candidate": 2, "clarity": 2}]})
    ids = [int(label) for label in json.loads(re.search(r"these classes: (\{.*\})", prompt)[1])]
    if len(ids) == 4 and len(body["messages"]) == 1:
        ids = ids[:3]
    answers = [
        {"key": "Low (ish)", "value": ids[: len(ids) // 2]},
        {"key": "High", "value": ids[len(ids) // 2 :]},
    ]
    questions = [{"question": f"Try {number} of {ids}?", "answers": answers} for number in (1, 2)]
    return f"```json\n{json.dumps({'questions': questions})}```"


@pytest.fixture
def asking(endpoint):
    return ["--dataset", "colours", "--model", "toy", "--base-url", endpoint.url]


def test_check_fails_on_errors_and_draw_prints(colours, tmp_path):
    Path("bad.yaml").write_text(TREE.replace("lawn: green", "lawn: grene"))
    output = myopia("tree", "check", "bad.yaml", "--dataset", "colours", cwd=tmp_path, ok=False)
    assert "grene" in output
    assert "green" in output
    assert "Where is it seen?" in myopia("tree", "draw", "tree.yaml", cwd=tmp_path)


def test_check_with_a_model_shows_a_reversed_node(asking, tmp_path):
    Path("reversed.yaml").write_text(REVERSED)
    output = myopia("tree", "check", "reversed.yaml", *asking, cwd=tmp_path)
    assert '/yes "Is it bright?": differs for 2 of 2 classes. Is this node reversed?' in output
    assert "warm" not in output


def test_draft_retries_with_the_reason_and_buys_nothing_twice(asking, endpoint, tmp_path):
    endpoint.script, endpoint.delay = halves, 0.2
    for _ in range(2):
        myopia("tree", "draft", *asking, "--out", "drafted.yaml", cwd=tmp_path)
    assert (len(endpoint.bodies), endpoint.most_in_flight) == (7, 2)
    assert "puts [3] under no answer" in texts(endpoint.bodies[1])[-1]
    assert read_tree(Path("drafted.yaml"), CLASSES).root.text == "Try 2 of [0, 1, 2, 3]?"


def test_a_draft_that_never_splits_writes_no_tree(asking, endpoint, tmp_path):
    split = {
        "question": "All?",
        "answers": [{"key": "yes", "value": [0, 1, 2, 3]}, {"key": "no", "value": []}],
    }
    endpoint.script = lambda _: json.dumps({"questions": [split]})
    assert "every class the same way" in myopia(
        "tree", "draft", *asking, "--out", "drafted.yaml", cwd=tmp_path, ok=False
    )
    assert not Path("drafted.yaml").exists()


def test_drafting_is_also_a_rule_that_keeps_corrections(colours, endpoint, model, tmp_path):
    endpoint.script = halves
    study = {"datasets": ["colours"], "models": ["toy"], "conditions": ["tree"]}
    datasets = {"colours": colours | {"tree": {"draft": "toy"}}}
    write_config(tmp_path, models={"toy": model}, datasets=datasets, studies={"mine": study})
    workflow("fetch", cwd=tmp_path)
    receipt, drafted = Path("results/mine/inputs/colours.json"), Path("results/trees/colours.yaml")
    assert "Try 2 of" in receipt.read_text()

    drafted.write_text(drafted.read_text().replace("Try 2 of", "Corrected, of"))
    Path("colours/red/0.png").unlink()
    workflow("fetch", "--delete-all-output", cwd=tmp_path)
    assert not receipt.exists()
    assert "is used as you corrected it" in workflow("fetch", cwd=tmp_path)
    assert "Corrected, of" in receipt.read_text()
    drafted.unlink()
    workflow("fetch", cwd=tmp_path)
    assert "Try 2 of" in receipt.read_text()


def test_repair_swaps_a_node_and_takes_a_proposed_question(endpoint, tmp_path):
    make_colours(tmp_path / "more", per_class=8)
    oracle = Oracle.for_colours(tmp_path)
    proposed = [{"key": "sky", "value": [0]}, {"key": "lawn", "value": [1]}]
    proposal = json.dumps({"questions": [{"question": "Where is it seen?", "answers": proposed}]})
    endpoint.script = lambda body: proposal if body["model"] == "proposer" else oracle(body)
    Path("broken.yaml").write_text(REVERSED.replace("Where is it seen?", "Is it nice?"))
    flags = [
        "--dataset",
        "more/colours",
        "--model",
        "toy",
        "--base-url",
        endpoint.url,
        "--propose",
        "proposer",
    ]
    myopia("tree", "repair", "broken.yaml", *flags, "--out", "fixed.yaml", cwd=tmp_path)
    fixed = read_tree(Path("fixed.yaml"), CLASSES)
    assert fixed.to_card() == oracle.tree.to_card()
    assert re.search(r"reversed.*\n.*uninformative.*Replaced", Path("fixed.changes.txt").read_text())

"""The reported cases as they were handed in. The other tests cover their kinds with inputs of their own."""

import json

import pytest
from endpoint import Endpoint

import myopia


@pytest.fixture
def run_case(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, condition, **settings):
        folder = shared / "cases" / name
        [rule] = json.loads((folder / "script.json").read_text())
        dataset = myopia.load_dataset(folder / "photos", tree=folder / "tree.yaml")
        with Endpoint(lambda _: rule.get("body") or rule["reply"]) as server:
            return myopia.run(condition, {"id": "m", "base_url": server.url, **settings}, dataset)

    return run


@pytest.mark.parametrize(
    ("name", "condition", "step"),
    [
        (
            "logprobs-of-thinking",
            "tree_search",
            {"probabilities": pytest.approx({"yes": 0.99, "no": 0.01}, abs=1e-3)},
        ),
        (
            "repeated-logprob-token",
            "tree_search",
            {"probabilities": pytest.approx({"yes": 0.897, "no": 0.103}, abs=1e-3)},
        ),
        ("other-thinking-tags", "tree", {"answer": "yes", "several_answers": False}),
        ("reply-with-several-answers", "tree", {"answer": "yes", "several_answers": True}),
    ],
)
def test_a_case_gives_its_right_step(name, condition, step, run_case):
    found = run_case(name, condition)["steps"][0][0]
    assert {field: found[field] for field in step} == step


def test_the_ignored_constraint_is_marked(run_case):
    marks = run_case("constraint-ignored", "tree_constrained", provider="vllm")["marks"][0]
    assert any("constraint" in mark for mark in marks)

"""From class names to predictions on new photos, with an endpoint that gives only text."""

import json
from pathlib import Path

import pandas as pd
import yaml
from endpoint import image_url, texts
from toy import CLASSES, Oracle, environment, label_by_colour, make_colours, myopia, workflow, write_config

KEY = "sk-dummy-0123456789abcdef"
LOOKS = {
    "Is it warm?": ("no", "no", "yes", "yes"),
    "What is it like?": ("sky", "lawn", "sun", "sun"),
    "Is it pale?": ("no", "no", "no", "yes"),
}
DRAFT = [
    {"question": "Is it red?", "answers": ["yes", "no"]},
    *({"question": text, "answers": list(dict.fromkeys(answers))} for text, answers in LOOKS.items()),
]


def writer_and_looker(body):
    if not image_url(body):
        return json.dumps({"questions": DRAFT})
    return next(answers for text, answers in LOOKS.items() if text in texts(body)[-1])[
        label_by_colour(image_url(body))
    ]


def predicted_rightly(file):
    rows = pd.read_csv(file)
    return len(rows) > 0 and rows["prediction"].tolist() == [
        Path(image).parent.name for image in rows["image"]
    ]


def test_draft_fit_draw_and_predict(endpoint, tmp_path):
    make_colours(tmp_path / "many", per_class=5)
    endpoint.script = writer_and_looker
    where, env = ["--base-url", endpoint.url, "--api-key-env", "MY_KEY"], environment(MY_KEY=KEY)
    both = ["--dataset", "many/colours", "--model", "toy", *where]
    myopia("questions", "draft", *both, "--out", "pool.yaml", cwd=tmp_path, env=env)
    assert [each["question"] for each in yaml.safe_load(Path("pool.yaml").read_text())["questions"]] == list(
        LOOKS
    )

    myopia("fit", *both, "--questions", "pool.yaml", "--out", "grown.yaml", cwd=tmp_path, env=env)
    text = Path("grown.yaml").read_text()
    assert "over:" not in text, "without probabilities it grows on the answers"
    assert not any(secret in text for secret in (KEY, "MY_KEY", endpoint.url))
    drawn = myopia("tree", "draw", "grown.yaml", cwd=tmp_path)
    assert all(f"→ {name}" in drawn for name in CLASSES.values())

    bought = len(endpoint.bodies)
    Path("grown.yaml").write_text(text.replace("model: {", f"model: {{base_url: '{endpoint.url}', "))
    refusal = myopia("predict", "grown.yaml", "colours", "--out", "out.csv", cwd=tmp_path, ok=False)
    assert ("Give --base-url" in refusal, len(endpoint.bodies)) == (True, bought)
    write_config(tmp_path, models={"mine": {"id": "toy", "base_url": endpoint.url}})
    myopia("predict", "grown.yaml", "colours", "--out", "out.csv", "--configfile", "my.yaml", cwd=tmp_path)
    assert predicted_rightly("out.csv")

    endpoint.script = Oracle.for_colours(tmp_path)
    myopia(
        "predict",
        "tree.yaml",
        "colours",
        "--out",
        "plain.csv",
        "--model",
        "toy",
        *where,
        cwd=tmp_path,
        env=env,
    )
    assert predicted_rightly("plain.csv")
    assert pd.read_csv("plain.csv")["path"][0] == "Is it warm? no → Where is it seen? sky"


def test_the_workflow_drafts_a_pool_and_more_is_drafted_for_what_it_confuses(endpoint, model, tmp_path):
    make_colours(tmp_path / "many", per_class=6)
    endpoint.script = lambda body: (
        "no" if "pale" in texts(body)[-1] and image_url(body) else writer_and_looker(body)
    )
    dataset = {"images": "many/colours", "questions": {"draft": "toy"}}
    study = {"datasets": ["colours"], "models": ["toy"], "conditions": ["tree_grown"]}
    write_config(tmp_path, models={"toy": model}, datasets={"colours": dataset}, studies={"mine": study})
    workflow("results/mine/tables/questions.csv", cwd=tmp_path)
    table = pd.read_csv("results/mine/tables/questions.csv").set_index("question")
    assert table.loc["Is it pale?", ["use", "adds"]].tolist() == [0, 0]
    assert table.loc["What is it like?", "adds"] > 20

    endpoint.script = lambda body: json.dumps(
        {"questions": [{"question": "Is it like a lemon?", "answers": ["yes", "no"]}]}
    )
    more = [
        "--questions",
        "results/trees/pools/colours.yaml",
        "--confusions",
        "results/mine/predictions/colours.parquet",
    ]
    myopia(
        "questions",
        "draft",
        "--dataset",
        "colours",
        "--model",
        "toy",
        "--configfile",
        "my.yaml",
        *more,
        "--out",
        "more.yaml",
        cwd=tmp_path,
    )
    assert '{"2": "red", "3": "yellow"}' in texts(endpoint.bodies[-1])[0]
    assert len(yaml.safe_load(Path("more.yaml").read_text())["questions"]) == 4


def test_a_configured_budget_holds_under_base_url(endpoint, model, tmp_path):
    write_config(tmp_path, models={"mine": model | {"price": {"input": 1e6, "output": 1e6}, "budget": 0.01}})
    where = ["--model", "mine", "--configfile", "my.yaml", "--base-url", endpoint.url]
    output = myopia("predict", "tree.yaml", "colours", *where, "--out", "o.csv", cwd=tmp_path, ok=False)
    assert "budget of $0.01" in output
    assert endpoint.bodies == []

import asyncio
import re
from pathlib import Path

import pytest
from endpoint import completion, texts, with_logprobs
from exact_models import POOL
from PIL import Image
from toy import make_colours

from myopia.workflow.overview import plan_text, status_text

PRICE = {"input": 0, "output": 1000}


def total(config):
    """The cells after "total"."""
    return re.split(r" {2,}", re.search(r"total +(.*)", asyncio.run(plan_text(config)))[1])


def test_the_range_reaches_a_reasoning_models_cap_until_replies_show_better(configure, buy, endpoint, model):
    thinker = model | {"max_tokens": 4096, "price": PRICE}
    requests, _, output, cost, _ = total(configure(thinker, conditions=["zero_shot"]))
    assert (requests, output, cost) == ("24", "120–98,304", "$0.1200–$98.30")
    endpoint.script = lambda _: completion("0", usage={"prompt_tokens": 100, "completion_tokens": 1000})
    buy(configure(thinker, conditions=["zero_shot"], limit=10))
    assert total(configure(thinker, conditions=["zero_shot"]))[3] == "$4.00"
    assert total(configure(thinker | {"batch": True}, conditions=["zero_shot"]))[3] == "$2.00"


@pytest.mark.parametrize(("has_logprobs", "left"), [(True, "44"), (False, "220")])
def test_the_range_allows_for_five_samples_until_replies_show(
    has_logprobs, left, configure, buy, endpoint, model
):
    oracle = endpoint.script
    if has_logprobs:
        endpoint.script = lambda body: with_logprobs(
            completion(oracle(body)), (oracle(body), {oracle(body): 1})
        )
    assert total(configure(model, conditions=["tree_search"]))[0] == "48–288"
    buy(configure(model, conditions=["tree_search"], limit=1))
    config, before = configure(model, conditions=["tree_search"]), len(endpoint.bodies)
    assert total(config)[0] == left
    buy(config)
    assert len(endpoint.bodies) - before == int(left)


def test_a_question_inside_another_or_answers_alike_do_not_mislead_the_count(configure, model):
    Path("tree.yaml").write_text(
        "question: Which is it, of these?\nanswers:\n  a warm red: red\n  a warm yellow: yellow\n"
        "  a cold one: {question: 'Which is it', answers: {sky: blue, lawn: green}}\n"
    )
    assert total(configure(model, conditions=["tree"]))[0] == "36"
    assert total(configure(model, conditions=["tree_constrained"]))[0] == "36–216"


def test_a_renamed_model_has_nothing_to_buy(configure, buy, model):
    buy(configure(model, name="old", conditions=["zero_shot"]))
    said = asyncio.run(plan_text(configure(model, name="new", conditions=["zero_shot"])))
    assert re.search(r"new +total +0 ", said)


def test_status_keeps_trees_apart_and_names_a_mostly_unresolved_run(configure, buy, colours, endpoint, model):
    Path("odd.yaml").write_text(Path("tree.yaml").read_text().replace("Is it warm", "Is it odd"))
    oracle = endpoint.script
    endpoint.script = lambda body: "hmm" if "odd" in texts(body)[-1] else oracle(body)
    datasets = {"colours": colours | {"other_trees": {"odd": "odd.yaml"}}}
    config = configure(model, datasets=datasets, conditions=["tree"], trees=["odd"])
    buy(config)
    said = asyncio.run(status_text(config))
    assert re.search(r"tree +12/12 +0.0%.*\n.*tree +odd +12/12 +100.0%", said)
    assert re.findall(r"(.*) is mostly unresolved", said) == ["colours/toy/tree with the tree odd"]


def test_a_fit_on_another_split_is_planned_with_the_images_that_it_will_classify(configure, model, tmp_path):
    for split, count in [("train", 5), ("test", 2)]:
        make_colours(tmp_path / "made" / split, count)
        Path("split").mkdir(exist_ok=True)
        Path("made", split, "colours").rename(Path("split", split))
    for path in Path("split/test").glob("*/*.png"):
        Image.open(path).resize((9 + int(path.stem), 9)).save(path)
    Path("pool.yaml").write_text(POOL)
    entry = {"images": "split", "split": "test", "fit_split": "train", "questions": "pool.yaml"}
    config = configure(model, datasets={"split": entry}, conditions=["tree_grown"])
    assert 20 * 4 + 8 <= int(total(config)[0].split("–")[0]) <= 28 * 4

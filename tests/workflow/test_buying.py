import asyncio
import threading
from collections import Counter

import pytest
from batch_endpoint import BatchEndpoint
from endpoint import completion, error, image_url, texts, with_logprobs
from toy import Oracle, decoded

import myopia
from myopia.methods.fitting import FitData
from myopia.workflow.overview import _finished, chosen_jobs

WALKS = ["zero_shot", "tree", "tree_history", "tree_described", "zero_shot_described"]


def done(config):
    """The images that each job can finish from the journal alone."""
    return {
        str(job): len(asyncio.run(_finished(client, experiment))[""])
        for job, client, experiment in chosen_jobs(config)
    }


def with_certain_logprobs(oracle):
    def script(body):
        text = oracle(body)
        if text == "unsure":  # a question off the image's path
            text = "yes" if "bright" in texts(body)[-1] else "sky"
        return with_logprobs(completion(text), (text, {text: 0.9})) if body.get("logprobs") else text

    return script


@pytest.mark.parametrize("fit", [{"limit": 8}, {"limit": 4, "fit_images": 8}])
def test_the_buyer_leaves_nothing_for_the_shards_to_buy(fit, configure, buy, endpoint, model):
    endpoint.script = with_certain_logprobs(endpoint.script)
    config = configure(model, conditions=[*WALKS, "tree_vote", "tree_centred", "zero_shot_centred"], **fit)
    buy(config)
    assert set(done(config).values()) == {fit["limit"]}
    assert endpoint.repeated == 0


def test_the_one_preflight_is_the_smallest_image_of_all(configure, buy, endpoint, model):
    endpoint.script = lambda _: error(400, "The image is too small.")
    with pytest.raises(myopia.MyopiaError, match="min_side"):
        buy(configure(model, conditions=["label_probe", "tree"]))
    assert [decoded(image_url(body)).width for body in endpoint.bodies] == [10]


def test_a_straggler_holds_up_no_other_condition(configure, buy, endpoint, model):
    oracle, seen_meanwhile = endpoint.script, []

    async def straggle(request):
        for _ in range(1000):
            if len(endpoint.bodies) < 2 * 12 * 3 - 1:
                await asyncio.sleep(0.01)
        seen_meanwhile.append(len(endpoint.bodies))
        return error(500)

    endpoint.script = lambda body: straggle if len(endpoint.bodies) == 2 else oracle(body)
    buy(configure(model | {"concurrency": 4}, conditions=["zero_shot", "tree"]))
    assert seen_meanwhile[0] >= 2 * 12 * 3 - 1
    assert endpoint.most_in_flight <= 4


def test_conditions_that_share_replies_still_fill_the_endpoint(configure, buy, endpoint, model):
    endpoint.script, endpoint.delay = with_certain_logprobs(endpoint.script), 0.3
    sharing = ["tree_vote", "tree_search", "tree_constrained"]
    buy(configure(model | {"concurrency": 16}, conditions=sharing))
    assert endpoint.most_in_flight == 16


def test_a_study_that_stops_early_has_a_fair_sample_of_every_condition(configure, buy, endpoint, model):
    capped = model | {"concurrency": 2, "price": {"input": 1000, "output": 0}, "budget": 13}
    config = configure(capped, conditions=WALKS)
    with pytest.raises(myopia.MyopiaError, match="used up"):
        buy(config)
    counts = done(config).values()
    assert 4 <= min(counts) <= max(counts) <= min(counts) + 1 < 12


def test_every_condition_with_a_pending_image_is_named(configure, buy, endpoint, model):
    oracle = endpoint.script
    endpoint.script = lambda body: error(400) if decoded(image_url(body)).width == 18 else oracle(body)
    with pytest.raises(
        myopia.MyopiaError, match=r"colours/toy/zero_shot: 4 of 12 .*\ncolours/toy/tree: 4 of 12"
    ):
        buy(configure(model, conditions=["zero_shot", "tree"]))


def test_the_endpoint_is_served_while_a_method_is_fitted(configure, buy, endpoint, model, monkeypatch):
    oracle, of = with_certain_logprobs(endpoint.script), FitData.of
    fitting, served = threading.Event(), threading.Event()
    was_served = []

    def slow_fit(*arguments):
        if endpoint.bodies:  # the forecast fits too, before anything is sent
            fitting.set()
            was_served.append(served.wait(5))
        return of(*arguments)

    def script(body):
        if fitting.is_set():
            served.set()
        return oracle(body)

    monkeypatch.setattr(FitData, "of", slow_fit)
    endpoint.script, endpoint.delay = script, 0.005
    conditions = ["tree_centred", "tree"]
    buy(configure(model | {"concurrency": 2}, conditions=conditions, limit=10, fit_images=2))
    assert set(was_served) == {True}


def test_all_conditions_and_datasets_share_each_round(configure, buy, tmp_path):
    with BatchEndpoint(with_certain_logprobs(Oracle.for_colours(tmp_path))) as server:
        model = {"id": "toy", "base_url": server.url, "batch": True}
        config = configure(model, conditions=[*WALKS, "tree_centred"], limit=8, fit_images=4)
        buy(config)
        assert len(server.batches) == 3  # a description, and then the tree's two levels
        assert Counter("logprobs" in body for body in server.bodies) == {True: 1, False: 1}
        assert server.billed_twice == 0
    assert set(done(config).values()) == {8}

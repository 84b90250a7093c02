import asyncio
import itertools
import math
import time
from pathlib import Path

import pytest
from endpoint import completion, error, image_url
from PIL import Image
from toy import decoded

import myopia
from myopia.models.openai.model import Throttle

PRICE = {"input": 1000, "output": 0}  # ten cents for each of the test endpoint's replies


def test_the_budget_counts_requests_in_flight_and_earlier_runs(dataset, endpoint, model):
    endpoint.delay = 0.02
    capped = model | {"price": PRICE, "budget": 1.0, "concurrency": 16}
    for method in ("tree", "tree", "zero_shot"):
        with pytest.raises(myopia.MyopiaError, match=r"budget of \$1 is used up"):
            myopia.run(method, capped, dataset)
        assert 7 <= len(endpoint.bodies) <= 10
    rows = myopia.run("tree", capped | {"budget": 5}, dataset)
    assert rows["cost"].sum() == pytest.approx(2.4)
    assert endpoint.repeated == 0


def test_a_reported_cost_is_enough_for_a_budget(dataset, endpoint, model):
    endpoint.script = lambda _: completion("0", usage={"cost": 0.1})
    with pytest.raises(myopia.MyopiaError, match="used up"):
        myopia.run("zero_shot", model | {"budget": 0.55}, dataset)
    assert len(endpoint.bodies) == 5


@pytest.mark.parametrize(("provider", "requests"), [("vllm", 0), ("generic", 1)])
def test_a_budget_that_cannot_be_enforced_is_refused(provider, requests, dataset, endpoint, model):
    for _ in range(2):
        with pytest.raises(myopia.MyopiaError, match="cannot be enforced"):
            myopia.run("zero_shot", model | {"budget": 5, "provider": provider}, dataset)
    assert len(endpoint.bodies) == requests


def test_an_unknown_cost_is_not_zero(dataset, model):
    assert myopia.run("zero_shot", model, dataset)["cost"].isna().all()


def test_concurrency_is_reached_and_never_passed(dataset, endpoint, model):
    endpoint.delay = 0.2
    myopia.run("tree", model | {"concurrency": 5}, dataset)
    assert endpoint.most_in_flight == 5


def test_it_settles_at_what_the_endpoint_admits(dataset, endpoint, model):
    oracle, endpoint.delay = endpoint.script, 0.02
    endpoint.script = lambda body: error(429) if endpoint.in_flight > 10 else oracle(body)
    assert myopia.run("tree", model | {"concurrency": 64}, dataset, repeats=30)["correct"].all()
    assert len(endpoint.bodies) < 1.25 * 720  # a busy machine lets more through


def test_everyone_honours_retry_after_and_the_limit_climbs_back():
    async def scenario():
        throttle = Throttle(9)
        throttle.refused(await throttle.enter(), delay=0.06)
        refused_at, lowered = time.monotonic(), throttle.limit
        throttle.leave()
        waited = await throttle.enter() - refused_at
        await asyncio.sleep(1.3)
        for _ in range(100):
            throttle.succeeded()
        return waited, lowered, throttle.limit

    waited, lowered, recovered = asyncio.run(scenario())
    assert waited >= 0.059
    assert (lowered, recovered) == (3, 9)


def test_requests_per_minute_spaces_the_starts():
    async def starts():
        throttle, began = Throttle(100, requests_per_minute=1200), time.monotonic()
        return [start - began for start in await asyncio.gather(*(throttle.enter() for _ in range(4)))]

    assert all(start >= 0.05 * turn for turn, start in zip(itertools.count(), asyncio.run(starts())))


def test_the_budget_holds_when_the_first_image_is_much_the_smallest(colours, endpoint, model):
    for path in sorted(Path("colours").rglob("*.png"))[1:]:
        Image.open(path).resize((600, 600)).save(path)

    def by_area(body):
        return completion("0", usage={"prompt_tokens": math.prod(decoded(image_url(body)).size) // 100})

    endpoint.script, endpoint.delay = by_area, 0.1
    with pytest.raises(myopia.MyopiaError, match="used up"):
        myopia.run("zero_shot", model | {"price": PRICE, "budget": 12}, myopia.load_dataset("colours"))
    assert 2 <= len(endpoint.bodies) <= 4  # $3.60 for each large one


def test_one_reply_without_usage_does_not_end_a_budgeted_run(dataset, endpoint, model):
    endpoint.script = lambda _: completion("0") | ({"usage": None} if len(endpoint.bodies) == 1 else {})
    for limit in (4, 12):
        assert (
            len(myopia.run("zero_shot", model | {"price": PRICE, "budget": 5}, dataset, limit=limit)) == limit
        )

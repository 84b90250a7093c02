import shutil
from pathlib import Path

import pytest
from endpoint import completion, error
from toy import spend

import myopia
from myopia.models.interface import Reply
from myopia.models.journal.budget import Rates
from myopia.models.journal.files import JournalFolders, Origins
from myopia.models.journal.store import Journal
from myopia.models.journal.writer import Writer

USAGE = {
    "prompt_tokens": 1000,
    "completion_tokens": 100,
    "prompt_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 200},
}
PRICE = {"input": 1000, "output": 4000}


@pytest.mark.parametrize(
    ("price", "asked", "served", "cost"),
    [
        ({}, None, None, 1.4),
        ({"cached_input": 100, "cache_write": 1250}, None, None, 0.2 + 0.06 + 0.25 + 0.4),
        ({"cached_input": 100}, "flex", "flex", (0.4 + 0.06 + 0.4) / 2),
        ({}, "flex", "default", 1.4),
        ({}, "flex", None, 1.4),
        ({}, "priority", "priority", 2.8),
        ({}, "fast", "fast", 2.8),
        ({"tiers": {"fast": 3}}, "fast", "priority", 4.2),
        ({"tiers": {"flex": 1}}, "flex", "flex", 1.4),
    ],
)
def test_tokens_are_priced_by_cache_and_by_the_tier_served(
    price, asked, served, cost, dataset, endpoint, model
):
    endpoint.script = lambda _: completion("0", usage=USAGE) | {"service_tier": served}
    rows = myopia.run("zero_shot", model | {"price": PRICE | price, "service_tier": asked}, dataset, limit=1)
    assert rows["cost"].tolist() == [pytest.approx(cost)]
    assert endpoint.bodies[0].get("service_tier") == asked
    assert spend(rates=Rates(**PRICE | price)).dollars == pytest.approx(cost)


def test_a_tier_that_is_refused_is_named(dataset, endpoint, model):
    endpoint.script = lambda _: error(400, "Invalid service_tier argument")
    with pytest.raises(myopia.MyopiaError, match="Remove the model's `service_tier`"):
        myopia.run("zero_shot", model | {"service_tier": "flex"}, dataset)


@pytest.mark.parametrize("grows", ["output", "text"])
def test_replies_that_become_far_dearer_cannot_pass_the_budget(grows, dataset, endpoint, model):
    """At worst a reply fills its cap, and the prompt takes a token for each byte."""

    Path("prompts.yaml").write_text(f"zero_shot_named: {'é' * 2000}", encoding="utf-8")
    dataset, billed = myopia.load_dataset("colours", prompts="prompts.yaml"), []

    def script(body):
        is_dear = len(endpoint.bodies) > 12
        billed.append(
            {
                "prompt_tokens": 4000 if is_dear and grows == "text" else 80,
                "completion_tokens": 100 if is_dear and grows == "output" else 2,
            }
        )
        return completion("red", usage=billed[-1])

    endpoint.script, endpoint.delay = script, 0.05
    price = {"input": 10, "output": 0} if grows == "text" else {"input": 0, "output": 400}
    with pytest.raises(myopia.MyopiaError, match="used up"):
        myopia.run(
            "zero_shot_named", model | {"price": price, "budget": 0.5, "concurrency": 64}, dataset, repeats=20
        )
    rates = Rates(**price)
    assert 0.4 < sum(rates.cost(each["prompt_tokens"], each["completion_tokens"]) for each in billed) <= 0.5


@pytest.mark.parametrize("price", [None, {"input": 2.5, "output": 10}])
def test_a_server_that_starts_to_charge_50_times_more_passes_the_budget_by_one_reply(
    price, dataset, endpoint, model
):
    billed = []

    def script(body):
        times = 50 if len(endpoint.bodies) > 40 else 1
        billed.append(0.0008 * times)
        usage = {"prompt_tokens": 300 * times, "completion_tokens": 5 * times}
        return completion("0", usage=usage if price else usage | {"cost": billed[-1]})

    endpoint.script, endpoint.delay = script, 0.05
    with pytest.raises(myopia.MyopiaError, match="used up"):
        myopia.run(
            "zero_shot", model | {"price": price, "budget": 0.5, "concurrency": 64}, dataset, repeats=20
        )
    assert 0.4 < sum(billed) <= 0.5 + max(billed)


def test_a_connection_dropped_after_sending_counts(dataset, endpoint, model):
    async def drop(request):
        request.transport.abort()
        return error(500)

    endpoint.script = lambda _: drop if len(endpoint.bodies) == 2 else "0"
    myopia.run("zero_shot", model | {"price": PRICE}, dataset, limit=2)
    assert spend(rates=Rates(**PRICE)).dollars >= 3 * 0.12


def test_a_copied_file_counts_once_and_a_second_purchase_twice(tmp_path, monkeypatch):
    for moment in (1.0, 2.0):
        monkeypatch.setattr("time.time", lambda moment=moment: moment)
        journal = Journal(JournalFolders(tmp_path), Origins("http://a"))
        journal.append("0" * 64, Reply("yes", cost=1))
        journal.append_unanswered(cost=10)
        journal.append_unanswered(cost=10)
        journal.close()
    for file in list(tmp_path.iterdir()):
        shutil.copy(file, file.with_name(f"{file.stem} (copy).jsonl"))
    assert (spend(tmp_path).replies, spend(tmp_path).dollars) == (2, 42)


@pytest.mark.parametrize("size", [60_000, 400_000])
def test_the_reserve_holds_all_the_replies_in_flight(size, tmp_path):
    writer = Writer(tmp_path, 16)
    writer.prepare()
    writer.add({"thinking": "x" * (size if size > 100_000 else 1)})
    assert writer._reserve.tell() > 16 * size
    writer.close(0)

import asyncio
import json
import os
import random
import shutil
import signal
from contextlib import nullcontext
from pathlib import Path

import pytest
from batch_endpoint import BatchEndpoint
from endpoint import Endpoint, completion, error
from toy import Oracle, make_colours, spend, start, wait_until, write_config
from typer.testing import CliRunner

import myopia
from myopia.cli.given import config_from
from myopia.cli.main import application
from myopia.methods.single import zero_shot
from myopia.models.journal.files import JournalFolders
from myopia.models.journal.store import merge_journals
from myopia.models.openai.batch import model as batching
from myopia.models.openai.batch import open_batches
from myopia.models.openai.providers import provider_for
from myopia.runner.backends.openai import _check_batch_region
from myopia.workflow.overview import status_text
from myopia.workflow.planning.settings import choose_studies


def merge_folder(theirs, own, prefer_theirs=False):
    return merge_journals(theirs, JournalFolders(own), (), prefer_theirs=prefer_theirs, dry_run=False)


PRICE = {"input": 1000, "output": 0}  # ten cents for a live reply


@pytest.fixture
def endpoint(colours, tmp_path, monkeypatch):
    monkeypatch.setattr(open_batches, "SHORTEST_POLL", 0.001)
    monkeypatch.setattr(open_batches, "LONGEST_PAUSE", 0.01)
    monkeypatch.setattr(open_batches, "SECONDS_TO_BE_LISTED", 0.05)
    with BatchEndpoint(Oracle.for_colours(tmp_path)) as server:
        yield server


@pytest.fixture
def batched(model):
    return model | {"batch": True, "price": PRICE, "earlier_urls": "any"}


def interrupted_with_a_batch_open(endpoint, model, dataset):
    async def run():
        running = asyncio.create_task(myopia.arun("tree", model, dataset))
        while not any(batch["looks"] for batch in endpoint.batches.values()):
            await asyncio.sleep(0.01)
        running.cancel()
        await asyncio.wait([running])

    endpoint.fates = ["stall"]
    asyncio.run(run())
    endpoint.batches["batch_0"]["fate"] = "complete"


def test_a_walk_takes_a_round_for_each_level_at_half_price(dataset, endpoint, batched):
    rows = myopia.run("tree", batched, dataset)
    assert rows["correct"].all()
    assert (len(endpoint.bodies), endpoint.sizes) == (1, [12, 11])
    assert rows["cost"].sum() == pytest.approx(0.1 + 23 * 0.05)
    assert not set(endpoint.uploads) & set(endpoint.files.values())
    live = myopia.run("tree", batched | {"batch": False, "service_tier": "flex"}, dataset)
    assert (live.equals(rows), len(endpoint.bodies)) == (True, 1)


@pytest.mark.parametrize(
    "fate",
    [
        "expire",
        "late",
        "queue_full",
        "refuse",
        "lose_reply",
        "cut_download",
        "unknown_at_first",
        "lose_errors",
    ],
)
def test_no_fault_loses_a_reply_or_buys_one_twice(fate, dataset, endpoint, batched):
    endpoint.fates = [fate, "complete", fate]
    assert myopia.run("tree", batched, dataset)["correct"].tolist() == [True] * 12
    assert (endpoint.billed_twice, len(endpoint.bodies), len(endpoint.batched)) == (0, 1, 23)


def test_rounds_shrink_to_the_providers_queue(dataset, endpoint, batched):
    endpoint.most_queued = 4
    assert myopia.run("tree", batched, dataset)["correct"].all()
    assert (endpoint.billed_twice, len(endpoint.batched)) == (0, 23)
    assert sum(batch["status"] == "completed" for batch in endpoint.batches.values()) <= 9


def rounds_that_ran(endpoint, batched, refusals):
    """For 100 requests after the first. A round ends when its batches are looked at again and again."""

    def end_together(batch):
        if batch["fate"] == "stall" and batch["looks"] > 2:
            running = [each for each in endpoint.batches.values() if each["fate"] == "stall"]
            rounds.append(sum(len(each["lines"]) for each in running))
            for each in running:
                each["fate"] = "complete"

    make_colours(Path("many"), per_class=26)
    rounds, endpoint.after_looking = [], end_together
    endpoint.fates = refusals + ["stall"] * 100
    assert myopia.run("zero_shot", batched, myopia.load_dataset("many/colours"), limit=101)["correct"].all()
    assert (endpoint.billed_twice, sum(rounds)) == (0, 100)
    return rounds


@pytest.mark.parametrize("refusals", [["queue_full"] * 12, ["queue_full"] * 4 + ["stall", "refuse"]])
def test_a_passing_refusal_costs_at_most_one_more_round(refusals, endpoint, batched):
    assert len(rounds_that_ran(endpoint, batched, refusals)) <= 1 + ("stall" in refusals)


@pytest.mark.parametrize(("room", "refusals"), [(24, 0), (37, 3)])
def test_a_small_queue_is_kept_at_least_half_full(room, refusals, endpoint, batched):
    endpoint.most_queued = room
    *full, _ = rounds_that_ran(endpoint, batched, ["queue_full"] * refusals)
    assert 2 * min(full) >= room


def test_a_queue_full_of_other_work_is_waited_for(dataset, endpoint, batched):
    endpoint.most_queued = 12
    endpoint.occupy(12)
    assert myopia.run("zero_shot", batched, dataset)["correct"].all()
    assert endpoint.sizes == [12, 11, 11]  # theirs, ours refused, and ours whole


def test_a_request_too_large_for_a_line_goes_live(dataset, endpoint, batched, caplog):
    assert myopia.run("zero_shot", batched | {"provider": {"batch_line_megabytes": 1e-4}}, dataset)[
        "correct"
    ].all()
    assert (len(endpoint.bodies), endpoint.sizes, caplog.text.count("at the full price")) == (12, [], 1)


def test_azure_is_looked_at_once_a_minute(dataset, endpoint, batched, monkeypatch):
    pauses = []

    async def pause(_, seconds):
        pauses.append(seconds)

    monkeypatch.setattr(open_batches.BatchApi, "pause", pause)
    endpoint.fates = ["late"]
    myopia.run("zero_shot", batched | {"provider": "azure"}, dataset)
    assert pauses == [60] * 4


@pytest.mark.parametrize(
    ("host", "takes_batches"),
    [
        ("dashscope.aliyuncs.com", True),
        ("llm-1.cn-beijing.maas.aliyuncs.com", True),
        ("dashscope-intl.aliyuncs.com", False),
        ("cn-hongkong.dashscope.aliyuncs.com", False),
        ("llm-1.ap-southeast-1.maas.aliyuncs.com", False),
    ],
)
def test_dashscope_takes_batches_in_beijing(host, takes_batches):
    url = f"https://{host}/compatible-mode/v1"
    with nullcontext() if takes_batches else pytest.raises(myopia.MyopiaError, match="Remove `batch"):
        _check_batch_region(url, provider_for(url))


def test_a_merge_while_a_batch_is_open_loses_no_paid_reply(dataset, endpoint, model, batched):
    own = Path("data/replies/toy")
    with Endpoint(lambda _: "no") as theirs:
        myopia.run("tree", model | {"base_url": theirs.url}, dataset, limit=8, journal="theirs")
    interrupted_with_a_batch_open(endpoint, batched, dataset)
    merged = merge_folder(Path("theirs"), own).new
    first, again = (myopia.run("tree", batched, dataset) for _ in range(2))
    assert first.equals(again)
    assert not first["correct"].all()
    assert spend().replies == merged + len(endpoint.bodies) + len(endpoint.batched)

    next(own.glob("~merged*")).unlink()
    assert myopia.run("tree", batched, dataset)["correct"].all()
    assert endpoint.billed_twice == 0


@pytest.mark.parametrize(
    ("fates", "message"),
    [
        (["fail"], "failed: It says model_not_found"),
        (["cancel"], "was cancelled. Its 6 replies are kept"),
        (["queue_full"] * 1000, "queue of tokens stays full"),
    ],
)
def test_what_cannot_go_on_stops_and_resumes(fates, message, dataset, endpoint, batched, monkeypatch):
    monkeypatch.setattr(batching, "MAX_FULL_QUEUES", 3)
    endpoint.fates = list(fates)
    with pytest.raises(myopia.MyopiaError, match=message):
        myopia.run("tree", batched, dataset)
    endpoint.fates = []
    assert myopia.run("tree", batched, dataset)["correct"].all()
    assert endpoint.billed_twice == 0


@pytest.mark.parametrize("limit", [{"batch_requests": 5}, {"batch_megabytes": 0.006}])
def test_files_split_by_lines_and_by_bytes(limit, dataset, endpoint, batched):
    assert myopia.run("zero_shot", batched | {"provider": limit}, dataset)["correct"].all()
    assert len(endpoint.sizes) >= 3
    assert max(endpoint.sizes) <= limit.get("batch_requests", 11)
    assert max(map(len, endpoint.uploads)) <= 1e6 * limit.get("batch_megabytes", 1)


def test_the_last_few_go_live(dataset, endpoint, batched):
    oracle, failures = endpoint.script, [error(500)]
    endpoint.script = lambda body: failures.pop() if endpoint.batches and failures else oracle(body)
    assert myopia.run("zero_shot", batched, dataset, repeats=10)["correct"].all()
    assert (len(endpoint.bodies), endpoint.sizes) == (2, [119])


def test_a_rejected_request_stays_pending_and_a_filtered_one_is_unresolved(dataset, endpoint, batched):
    oracle, special = endpoint.script, [error(400, "Bad image"), error(400, code="content_filter")]
    endpoint.script = lambda body: special.pop() if endpoint.batches and special else oracle(body)
    with pytest.raises(myopia.MyopiaError, match=r"1 of 12 images are pending.*Bad image"):
        myopia.run("zero_shot", batched, dataset)
    assert myopia.run("zero_shot", batched, dataset)["reason"].dropna().tolist() == ["filtered"]


def test_a_deployment_for_batches_alone_learns_its_dialect_from_them(dataset, endpoint, batched):
    oracle = endpoint.script
    endpoint.script = lambda body: (
        error(400, "Use max_completion_tokens instead.") if "max_tokens" in body else oracle(body)
    )
    assert myopia.run("zero_shot", batched | {"provider": "azure"}, dataset)["correct"].all()
    assert (endpoint.bodies, endpoint.sizes) == ([], [12, 12])


def test_without_live_requests_a_budget_learns_the_price_from_a_batch_of_one(dataset, endpoint, batched):
    endpoint.script = lambda _: completion("0", usage={"prompt_tokens": 8500})
    with pytest.raises(myopia.MyopiaError, match="used up"):
        myopia.run("zero_shot", batched | {"provider": "azure", "budget": 30}, dataset)
    assert (endpoint.sizes[0], 4.25 * len(endpoint.batched) <= 30) == (1, True)


def test_a_setting_that_was_dropped_marks_batched_replies_too(dataset, endpoint, batched):
    oracle = endpoint.script
    endpoint.script = lambda body: error(400, "temperature: no") if "temperature" in body else oracle(body)
    rows = myopia.run("zero_shot", batched, dataset)
    assert all("not at temperature 0.7" in marks[0] for marks in rows["marks"])
    assert endpoint.sizes == [11]


def test_a_line_separator_in_a_reply_does_not_split_its_line(dataset, endpoint, batched):
    endpoint.script = lambda _: completion("0\u2028\x85")
    assert (myopia.run("zero_shot", batched, dataset)["prediction"] == 0).all()


def test_a_method_cannot_mistake_a_deferred_reply_for_a_failure(dataset, endpoint, batched):
    async def forgiving(model, task, picture):
        try:
            async with asyncio.TaskGroup() as group:
                verdict = group.create_task(zero_shot(model, task, picture))
        except Exception:
            return myopia.Verdict(0)
        return verdict.result()

    assert myopia.run(forgiving, batched, dataset)["correct"].all()
    assert endpoint.sizes == [11]


def test_the_budget_counts_batches(dataset, endpoint, batched):
    with pytest.raises(myopia.MyopiaError, match=r"budget of \$0.8 is used up"):
        myopia.run("tree", batched | {"budget": 0.8}, dataset)
    assert 0.6 < 0.1 * len(endpoint.bodies) + 0.05 * len(endpoint.batched) <= 0.8


def test_an_open_batch_is_collected_even_after_batch_is_turned_off(dataset, endpoint, batched):
    interrupted_with_a_batch_open(endpoint, batched, dataset)
    endpoint.batches["batch_0"] |= {"fate": "late", "looks": 0}
    assert myopia.run("tree", batched | {"batch": False}, dataset)["correct"].all()
    assert (endpoint.billed_twice, endpoint.sizes) == (0, [12])


def test_an_open_batch_follows_a_run_into_the_journal_of_a_budget(
    colours, dataset, endpoint, batched, tmp_path
):
    interrupted_with_a_batch_open(endpoint, batched, dataset)
    Path("data/replies/toy").rename("run.replies")
    write_config(tmp_path, models={"mine": batched | {"budget": 50}}, datasets={"colours": colours})
    run = f"run --configfile my.yaml --dataset colours --method tree --model toy --base-url {endpoint.url}"
    CliRunner().invoke(application(), f"{run} --batch --out run.jsonl".split(), catch_exceptions=False)
    assert (endpoint.billed_twice, len(endpoint.bodies) + len(endpoint.batched)) == (0, 24)
    myopia.run("tree", batched, dataset, journal="run.replies", limit=12)
    assert endpoint.sizes.count(12) == 1, "the first journal still knows its batch"


def test_their_reply_is_preferred_to_one_that_a_waiting_buyer_stores_later(
    dataset, endpoint, model, tmp_path
):
    own = Path("data/replies/toy")
    myopia.run("zero_shot", model, dataset, journal="later")
    with Endpoint(lambda _: "0") as theirs:
        myopia.run("zero_shot", model | {"base_url": theirs.url}, dataset, journal="theirs")
    merge_folder(Path("theirs"), own, prefer_theirs=True)
    shutil.copytree("later", own, dirs_exist_ok=True)
    assert set(myopia.run("zero_shot", model | {"earlier_urls": "any"}, dataset)["prediction"]) == {0}


def test_an_open_batch_is_held_against_the_budget_of_other_work(dataset, endpoint, batched):
    interrupted_with_a_batch_open(endpoint, batched, dataset)
    endpoint.batches["batch_0"]["fate"] = "stall"
    with pytest.raises(myopia.MyopiaError, match="is held for open batches"):
        myopia.run("zero_shot", batched | {"batch": False, "budget": 0.75}, dataset)
    assert len(endpoint.bodies) == 1


@pytest.mark.parametrize("loss", ["moved", "batch", "files"])
def test_a_batch_out_of_reach_is_given_up_only_on_request(loss, dataset, endpoint, batched, monkeypatch):
    monkeypatch.setattr(open_batches, "SECONDS_TO_BE_KNOWN", 0)
    interrupted_with_a_batch_open(endpoint, batched, dataset)
    if loss == "moved":
        batched |= {"base_url": batched["base_url"].replace("/v1", "/v2")}
    elif loss == "batch":
        endpoint.batches.clear()
    else:
        endpoint._run(endpoint.batches["batch_0"])
        endpoint.files.clear()
    [record] = Path("data/replies/toy/_batches").glob("*.batch.json")
    with pytest.raises(myopia.MyopiaError, match=f"delete {record}"):
        myopia.run("tree", batched, dataset)
    assert len(endpoint.uploads) == 1
    record.unlink()
    assert myopia.run("tree", batched | {"base_url": endpoint.url}, dataset)["correct"].all()


def test_a_server_without_batches_says_so(dataset, tmp_path):
    with (
        Endpoint(Oracle.for_colours(tmp_path)) as plain,
        pytest.raises(myopia.MyopiaError, match="remove `batch"),
    ):
        myopia.run("tree", {"id": "toy", "base_url": plain.url, "batch": True}, dataset)
    with pytest.raises(myopia.MyopiaError, match="no Batch API"):
        myopia.run("tree", {"id": "toy", "base_url": plain.url, "batch": True, "provider": "gemini"}, dataset)


def test_kills_and_merges_at_any_moment_lose_nothing(colours, dataset, endpoint, model, batched, tmp_path):
    study = {"datasets": ["colours"], "models": ["toy"], "conditions": ["tree"]}
    write_config(tmp_path, models={"toy": batched}, datasets={"colours": colours}, studies={"mine": study})
    flags = ["--dataset", "colours", "--method", "tree", "--model", "toy", "--configfile", "my.yaml"]
    with Endpoint(endpoint.script) as theirs:
        myopia.run("tree", model | {"base_url": theirs.url}, dataset, journal="theirs")
    [their_file], own, chance = (
        Path("theirs").glob("*.jsonl"),
        Path("data/replies/toy"),
        random.Random(3),
    )
    their_lines, merges = their_file.read_text().splitlines(keepends=True), []

    def merge(lines):
        their_file.write_text("".join(lines))
        merges.append(merge_folder(their_file.parent, own, prefer_theirs=chance.random() < 0.5).new)

    def sometimes_merge(*_):
        if len(merges) < 6 and chance.random() < 0.7:
            merge(chance.sample(their_lines, 2))

    endpoint.fates, endpoint.delay, endpoint.after_looking = ["expire", "queue_full"], 0.05, sometimes_merge
    for _ in range(3):
        process = start("run", *flags, "--out", "run.jsonl", cwd=tmp_path)
        endpoint.after_creating = lambda process=process: os.kill(process.pid, signal.SIGKILL)
        wait_until(lambda process=process: process.poll() is not None)
        assert process.returncode == -signal.SIGKILL, process.communicate()[0]
        process.stdout.close()
        sometimes_merge()
    status = asyncio.run(status_text(choose_studies(config_from([Path("my.yaml")]))[0]))
    assert "being submitted" in status
    # Whatever chance has merged, one merged reply is also on its way in the open batch.
    awaited = endpoint.batches["batch_2"]["lines"][0]["custom_id"]
    [line] = [each for each in their_lines if json.loads(each)["key"][:32] == awaited]
    merge([line])
    endpoint.after_creating = sometimes_merge
    rows = myopia.run("tree", batched, dataset)
    assert rows["correct"].tolist() == [True] * 12
    assert endpoint.billed_twice == 0
    assert spend().replies == sum(merges) + len(endpoint.bodies) + len(endpoint.batched)
    assert any(b'"spare"' in path.read_bytes() for path in own.glob("*.jsonl"))

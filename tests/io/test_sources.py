import hashlib
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from file_server import CUT_OFF, HANG
from huggingface_hub import constants
from sample_images import put, replace_keeping_size_and_time

from myopia.errors import MyopiaError
from myopia.io.sources import FileAbsent, Source


def reachable(location, path, **options):
    return Source(location, Path("unused")).serves(path, **options)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture(params=["hub", "url", "folder"])
def location(request, server, served):
    put(served / "data/llama:11b c.csv", "one")
    return {"hub": server.hub, "url": server.url + "/", "folder": str(served)}[request.param]


@pytest.mark.parametrize("flag", [None, "SYNTHETIC", "predictions/SYNTHETIC"])
def test_a_second_run_needs_no_source(location, server, served, cache, flag):
    def use():
        source = Source(location, cache)
        path = source.get("Data/llama:11b.csv", "data/llama:11b c.csv")
        assert (path, path.read_text()) == (Source(location, cache).folder / "Data/llama_11b.csv", "one")
        return source

    if flag:
        put(served / flag, "made up")
    assert use().receipt().only_predictions == (flag == "predictions/SYNTHETIC")
    server.stop()
    served.rename(served.with_name("moved"))
    receipt = use().receipt()
    assert receipt.sha256 == {"Data/llama_11b.csv": hashlib.sha256(b"one").hexdigest()}
    assert receipt.synthetic == bool(flag)
    assert receipt.revision == (server.head if location == server.hub else None)


def test_absent_files_are_named_and_known_offline(location, server, cache):
    for _ in ("online", "offline"):
        source = Source(location, cache)
        with pytest.raises(FileAbsent, match=r"no file x\.json or y\.json"):
            source.get("x.json", "y.json")
        assert source.receipt().missing == ["x.json"]
        server.refusal = 503


def test_jobs_may_fetch_at_once(location, server, cache):
    with ThreadPoolExecutor(4) as pool:
        texts = set(
            pool.map(lambda _: Source(location, cache).get("data/llama:11b c.csv").read_text(), range(4))
        )
    assert texts == {"one"}
    assert server.requests.count("/api/datasets/owner/name") == (location == server.hub)


def test_the_hub_revision_is_kept_to(server, served, cache, tmp_path):
    put(served / "a", "old")
    put(served / "b", "old")
    Source(server.hub, cache).get("a")
    server.publish(put(tmp_path / "new/b", "new").parent)
    assert Source(server.hub, cache).get("b").read_text() == "old"
    assert Source(f"{server.hub}@{server.head}", cache).get("b").read_text() == "new"


def test_a_later_cache_format_is_refused(server, cache):
    source = Source(server.hub, cache)
    put(source.folder / ".notes/revision.json", '{"version": 99}')
    with pytest.raises(MyopiaError, match="later release"):
        source.get("a")


def test_hub_refusals_are_not_absence(server, served, cache, monkeypatch):
    put(served / "a", "text")
    for location, cause in (("hf://datasets/no/such", "private"), (f"{server.hub}@v9", "no such revision")):
        with pytest.raises(MyopiaError, match=f"{location}: cannot get a .*{cause}"):
            Source(location, cache).get("a")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(MyopiaError, match="HF_HUB_OFFLINE"):
        Source(server.hub, cache).get("a")
    assert not reachable(server.hub, "a")


def test_a_broken_transfer_leaves_no_file(server, served, cache):
    put(served / "a", "0123456789")
    source = Source(server.url, cache)
    server.faults["/a"] = [CUT_OFF, 503, 503]
    with pytest.raises(MyopiaError, match="broke off"):
        source.get("a")
    assert not list(source.folder.iterdir())
    assert source.get("a").read_text() == "0123456789"


def test_a_url_is_asked_again_for_an_absent_file(server, served, cache):
    with pytest.raises(FileAbsent):
        Source(server.url, cache).get("late")
    put(served / "late", "here")
    server.faults["/SYNTHETIC"] = [403]
    source = Source(server.url, cache)
    assert (source.get("late").read_text(), source.receipt().synthetic) == ("here", False)


def test_a_folder_is_copied_again_when_it_changes(served, cache):
    for text in ("old", "newer"):
        put(served / "a", text)
        assert Source(str(served), cache).get("a").read_text() == text
    time.sleep(0.02)  # the clock of a file system ticks slowly
    replace_keeping_size_and_time(served / "a", lambda path: put(path, "other"))
    assert Source(str(served), cache).get("a").read_text() == "other"
    with pytest.raises(MyopiaError, match="no such folder"):
        Source(str(served / "typo"), cache).get("a")
    with pytest.raises(MyopiaError, match="outside"):
        Source(str(served), cache).get("../served/a")


@pytest.mark.parametrize(
    "url", ["http://me:secret@127.0.0.1/", "http://127.0.0.1/?key=secret", "hf://me:secret@datasets/a/b"]
)
def test_credentials_are_refused_and_not_repeated(cache, url):
    for use in (lambda: Source(url, cache), lambda: reachable(url, "a")):
        with pytest.raises(MyopiaError) as raised:
            use()
        assert "secret" not in str(raised.value)


def test_reachable(location):
    assert reachable(location, "data/llama:11b c.csv")
    assert not reachable(location, "absent")


def test_reachable_sends_the_token_only_to_the_hub(server, served, tmp_path):
    put(served / "a", "text")
    server.token = "hf_test"
    assert not reachable(server.hub, "a")
    put(tmp_path / "hf/token", "hf_test\n")
    assert reachable(server.hub, "a")
    assert not reachable(server.url, "a")


def test_reachable_keeps_its_deadline(server):
    server.refusal = HANG
    start = time.monotonic()
    assert not reachable(server.url, "a", seconds=0.2)
    assert time.monotonic() - start < 3

import errno
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import myopia
from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.io.files import digest
from myopia.models.interface import Message, Order, Reply, Request
from myopia.models.journal.files import JournalFolders, Origins
from myopia.models.journal.store import Journal, Stored


def request_about(data=b"bytes", **settings):
    picture = Picture(Example("7", 0, lambda: data), ImageConfig(**settings))
    return Request((Message("user", ("Is it?", picture)),), max_tokens=100, temperature=0.7)


def journal_in(folder):
    return Journal(JournalFolders(folder), Origins("here"))


def order_for(key):
    return Order(Request(()), key, key, "")


def test_the_key_never_changes():
    """If this fails, every reply that users have paid for is orphaned."""
    assert (
        request_about().key("a/model", image_id="7")
        == "f43e52a3cb1afa528fecefa1e4ef5442c75a03e693ede7d5305090ab2085ae3b"
    )
    assert (
        request_about().key("a/model") == "88360b539939fde2d4acc42866d2d1efa6852114d4a4192e8cfe033053b249f6"
    )


def test_what_changes_a_reply_changes_the_key():
    base = request_about()
    others = [
        request_about(b"other"),
        request_about(min_side=64),
        replace(base, sample="1"),
        replace(base, temperature=0),
    ]
    keys = [
        base.key("m"),
        base.key("n"),
        base.key("m", {"seed": 1}),
        *(request.key("m") for request in others),
    ]
    assert len(set(keys)) == len(keys)
    assert replace(base, temperature=1).key("m") == replace(base, temperature=1.0).key("m", {})


@given(st.lists(st.text(st.characters()), min_size=1, max_size=5), st.data())
def test_damage_costs_only_the_line_that_it_hits(tmp_path_factory, replies, data):
    folder = tmp_path_factory.mktemp("journal")
    journal = journal_in(folder)
    for number, text in enumerate(replies):
        journal.append(digest(number), Reply(text))
    journal.close()
    [file] = folder.iterdir()
    lines = file.read_bytes().split(b"\n")[:-1]
    hit = data.draw(st.integers(0, len(lines) - 1))
    stump = lines[hit][: data.draw(st.integers(0, 999)) % len(lines[hit])] + data.draw(
        st.sampled_from([b"", b"\0\xff", b"\0\n"])
    )
    file.write_bytes(b"".join(stump if number == hit else line + b"\n" for number, line in enumerate(lines)))
    found = [journal_in(folder).find(order_for(digest(number))) for number in range(len(replies))]
    assert found == [None if number == hit else Stored(Reply(text)) for number, text in enumerate(replies)]


def test_a_journal_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "new.jsonl").write_text('{"version":3,"key":"k","reply":{}}\n')
    with pytest.raises(myopia.MyopiaError, match="later release"):
        journal_in(tmp_path)


def test_a_full_disk_stops_the_run_and_loses_no_reply(dataset, endpoint, model, monkeypatch):
    write, writes = os.write, []

    def fill_up_once(descriptor, data):
        if bytes(data[:11]) == b'{"version":':
            writes.append(data)
            if len(writes) == 6:
                write(descriptor, data[:30])
                raise OSError(errno.ENOSPC, "No space left on device")
        return write(descriptor, data)

    monkeypatch.setattr(os, "write", fill_up_once)
    with pytest.raises(myopia.MyopiaError, match="No space left"):
        myopia.run("tree", model, dataset)
    assert len(endpoint.bodies) < 24
    assert myopia.run("tree", model, dataset)["correct"].all()
    assert len(endpoint.bodies) == 24


def test_a_replay_needs_no_key_and_no_server(dataset, endpoint, model):
    first = myopia.run("tree", model, dataset)
    shutil.copytree("data/replies/toy", Path("moved"))
    elsewhere = {
        "id": "toy",
        "base_url": "http://127.0.0.1:9/v1",
        "api_key_env": "NOT_SET",
        "earlier_urls": "any",
    }
    again = myopia.run("tree", elsewhere, dataset, journal="moved")
    same = [name for name in first if not name.startswith("mark")]
    assert again[same].equals(first[same])

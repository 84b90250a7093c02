import os
from pathlib import Path

import pytest
from own_data import put_images
from sample_images import png, put

from myopia.data.unlabelled import read_unlabelled
from myopia.errors import MyopiaError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put_images(tmp_path, "d/a1.png", "d/b 2.JPG")
    return lambda *paths: read_unlabelled(list(map(Path, paths)))


def ids(found):
    return [example.id for example in found.examples]


@pytest.mark.parametrize(
    "content", ["image\nd/b 2.JPG\nd/a1.png", "d/b 2.JPG\nd/a1", "Note;File name\nx;d\\b 2.jpg\n;d/a1.png"]
)
def test_a_sheet(read, tmp_path, content):
    put(tmp_path / "new.csv", content)
    assert ids(read("new.csv")) == ["./d/b 2.JPG", "./d/a1.png"]


def test_folders_and_files(read, tmp_path, caplog):
    put_images(tmp_path, "d/deep/c.png", "one.png", "d/clip.AVI", "d/notes.txt")
    assert ids(read("one.png", "d", "d/a1.png", "d")) == ["one.png", "d/a1.png", "d/b 2.JPG", "d/deep/c.png"]
    assert "left out: .avi (1)." in caplog.text
    (tmp_path / "empty").mkdir()
    for path, message in (("none", "no such file"), ("empty", "holds no image")):
        with pytest.raises(MyopiaError, match=message):
            read(path)


def test_every_row_keeps_its_cells(read, tmp_path):
    put(tmp_path / "d/l.csv", "site,image,note,note,\n007,A1,x,y,\n008,a1.png,,,z\n009,a1.png,,,")
    found = read("d/l.csv")
    assert [found.columns[name]["image"] for name in ids(found)] == ["A1", "a1.png", "a1.png"]
    assert [found.columns[name]["site"] for name in ids(found)] == ["007", "008", "009"]
    assert list(found.columns["d/a1.png"].values()) == ["007", "A1", "x", "y", ""]
    assert {example.read() for example in found.examples} == {png()}


@pytest.mark.parametrize(("first", "is_read"), [("/old/siteA/a1.png", False), ("a1.png", True)])
def test_paths_from_another_machine_that_end_alike_are_not_taken_for_one_file(read, tmp_path, first, is_read):
    put(tmp_path / "d/l.csv", f"image\n{first}\n/old/siteB/a1.png\n/old/b 2.JPG\n/old/b 2.JPG")
    examples = read("d/l.csv").examples
    assert [bool(example.file) for example in examples] == [is_read, False, True, True]
    with pytest.raises(MyopiaError, match="also ends in"):
        examples[1].read()


def test_a_path_that_matches_by_its_end_alone_is_warned_of(read, tmp_path, caplog):
    put(tmp_path / "d/l.csv", "image\nb 2.JPG\nD:\\siteB\\a1.png")
    assert ids(read("d/l.csv")) == ["d/b 2.JPG", "d/a1.png"]
    assert "1 paths matched by the end alone, as D:\\siteB\\a1.png did d/a1.png" in caplog.text


def test_two_columns_of_images_get_a_remedy_that_needs_no_flag(read, tmp_path):
    put(tmp_path / "l.csv", "original,crop\nd/a1.png,d/b 2.JPG")
    with pytest.raises(MyopiaError, match="rename it `image`"):
        read("l.csv")
    put(tmp_path / "l.csv", "original,image\nd/a1.png,d/b 2.JPG")
    assert ids(read("l.csv")) == ["./d/b 2.JPG"]


def test_a_bad_file_is_an_example_that_says_why(read, tmp_path):
    put_images(tmp_path, "d/c.NEF")
    (tmp_path / "d/link.png").symlink_to("nowhere")
    os.mkfifo(tmp_path / "d/pipe.png")
    put(tmp_path / "l.csv", "image,n\ngone.png,1\n,2\nhttps://example.org/a.png,3")
    reasons = [
        "camera RAW",
        "cannot be read",
        "a pipe",
        'row 2: "gone.png" is not',
        "names no image",
        "a URL",
    ]
    for example, reason in zip(read("d", "l.csv").examples[2:], reasons, strict=True):
        with pytest.raises(MyopiaError, match=reason):
            example.read()


def test_a_name_that_is_not_utf_8(read, load, tmp_path):
    for name in (b"e/owl/caf\xe9.png", b"e/owl/caf\xe8.png", b"e/\xff.png"):
        put(tmp_path / os.fsdecode(name), png())
    found = read("e/owl")
    assert ids(found) == [r"e/owl/caf\xe8.png", r"e/owl/caf\xe9.png"]
    assert found.examples[0].read() == Path(found.examples[0].file).read_bytes()
    dataset = load(images="e", check=True)
    assert ids(dataset) == [r"owl/caf\xe8.png", r"owl/caf\xe9.png"]
    assert r"left out: \xff.png" in dataset.warnings[0]

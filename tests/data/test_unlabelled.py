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


@pytest.mark.parametrize("typed", ["/cards/siteB/2026/a1.png", "D:\\siteB\\d\\a1.png", "siteB/a1.png"])
def test_a_file_of_the_same_name_beside_the_sheet_is_not_the_rows_image(read, tmp_path, typed):
    put(tmp_path / "d/l.csv", f"image\n{typed}\nd/b 2.JPG")
    absent, there = read("d/l.csv").examples
    assert (absent.file, there.file) == (None, "d/b 2.JPG")
    with pytest.raises(MyopiaError, match=r"row 2: .* is not a file.*from the sheet's folder"):
        absent.read()


def test_a_sheet_in_gbk_gets_a_remedy_that_works(read, tmp_path):
    put(tmp_path / "l.csv", "image,site\nd/a1.png,北京".encode("gbk"))
    with pytest.raises(MyopiaError, match=r"Save it as UTF-8.*`encoding`"):
        read("l.csv")
    assert read_unlabelled([Path("l.csv")], "gbk").columns["./d/a1.png"]["site"] == "北京"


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
    assert r"1 in all: \xff.png" in dataset.warnings[0]

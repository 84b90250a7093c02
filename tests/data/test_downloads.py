from functools import partial

import pytest
from file_server import CUT_OFF, WEB_PAGE
from sample_images import png, put

from myopia.data import downloads
from myopia.data.dataset import Example
from myopia.data.downloads import download_images, read_download
from myopia.errors import MyopiaError


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "images"


@pytest.fixture
def examples(server, served, folder):
    put(served / "train/a.png", png(1))

    def examples(*names):
        urls = {name: f"{server.url}/train/{name}.png" for name in names}
        return [Example(name, 0, partial(read_download, url, folder), url) for name, url in urls.items()]

    return examples


def test_dead_urls_are_listed_and_nothing_is_asked_twice(examples, server, folder):
    server.faults["/train/c.png"] = [410]
    for _ in range(2):
        assert download_images(examples("a", "b", "c"), folder) == {"b", "c"}
    assert len(server.requests) == 3
    assert examples("a")[0].read() == png(1)


@pytest.mark.parametrize(("fault", "attempts"), [(503, 3), (429, 3), (CUT_OFF, 1), (WEB_PAGE, 1), (403, 1)])
def test_a_failure_is_never_a_dead_url(examples, server, served, folder, fault, attempts):
    put(served / "train/b.png", png(2))
    server.faults["/train/b.png"] = [fault] * attempts
    with pytest.raises(MyopiaError, match="resumes: image b: "):
        download_images(examples("a", "b"), folder)
    assert len(list(folder.iterdir())) == 1
    assert download_images(examples("a", "b"), folder) == set()
    assert len(server.requests) == attempts + 2


def test_a_password_in_a_url_is_not_repeated(server, folder):
    url = server.url.replace("://", "://me:secret@")
    with pytest.raises(MyopiaError, match="image a: the URL holds a user name") as raised:
        download_images([Example("a", 0, bytes, url)], folder)
    assert "secret" not in str(raised.value)


def test_a_host_that_is_down_is_not_asked_for_every_image(examples, server, folder):
    server.refusal = 503
    with pytest.raises(MyopiaError, match="200 problems"):
        download_images(examples(*map(str, range(200))), folder)
    assert len(server.requests) < 200


def test_when_all_are_dead_nothing_is_remembered(examples, server, served, folder):
    with pytest.raises(MyopiaError, match=r"host .* is probably wrong"):
        download_images(examples("b", "c"), folder)
    put(served / "train/b.png", png())
    assert download_images(examples("b", "c"), folder) == {"c"}


@pytest.mark.parametrize("as_url", [False, True])
def test_mirrors(examples, server, served, folder, as_url):
    put(served / "one/train/a.png", png(3))
    put(served / "one/b.png", png(4))
    put(served / "two/c.png", png(5))
    base, wanted = server.url if as_url else served, examples("a", "b", "c")
    with pytest.raises(MyopiaError, match="mirror"):
        download_images(wanted, folder, f"{base}/typo")
    assert download_images(wanted, folder, f"{base}/one") == {"c"}
    assert download_images(wanted, folder, f"{base}/two") == set()
    assert [example.read() for example in wanted] == [png(3), png(4), png(5)]
    assert not any(path.startswith("/train") for path in server.requests)


def test_a_file_added_to_a_mirror_folder_is_found_and_decoded(examples, served, folder):
    assert download_images(examples("a", "b"), folder, str(served)) == {"b"}
    put(served / "b.png", png()[:45])
    with pytest.raises(MyopiaError, match=r"b\.png: the image is damaged"):
        download_images(examples("a", "b"), folder, str(served))


def test_coco_is_tried_on_s3_first(examples, server, served, folder, monkeypatch):
    monkeypatch.setattr(downloads, "COCO_HOST", "127.0.0.1")
    monkeypatch.setattr(downloads, "COCO_ON_S3", f"{server.url}/s3")
    put(served / "s3/train/b.png", png(2))
    assert download_images(examples("a", "b"), folder) == set()
    assert sorted(server.requests) == ["/s3/train/a.png", "/s3/train/b.png", "/train/a.png"]


def test_real_coco_photos(shared, server, folder):
    server.publish(shared / "coco-sample")
    photos = {f"{server.url}/train2017/{photo.name}": photo for photo in shared.glob("coco-sample/*.jpg")}
    assert download_images([Example(url, 0, bytes, url) for url in photos], folder, server.url) == set()
    assert [read_download(url, folder) for url in photos] == [photo.read_bytes() for photo in photos.values()]

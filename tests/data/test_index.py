import os
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from PIL import Image, features
from sample_images import encode, png, put, replace_keeping_size_and_time

from myopia.config.schema import ImageConfig
from myopia.data import pictures
from myopia.data.dataset import Example
from myopia.data.groups import Survey
from myopia.data.pictures import Picture, look_at
from myopia.errors import MyopiaError
from myopia.runner.job import ranked

PLAIN = ImageConfig()


@pytest.fixture
def opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pictures, "SETTLED_SECONDS", -1)
    return Counter()


@pytest.fixture
def example(opens):
    def read(name):
        opens[name] += 1
        return Path(name).read_bytes()

    def example(name, content=None):
        if content:
            put(Path(name), content)
        return Example(name, 0, partial(read, name), file=name)

    return example


def bitmap(shade):
    return encode(Image.new("L", (8, 8), shade), "BMP")


def test_an_image_is_opened_once_and_again_only_to_be_sent(example, opens):
    examples = [example("a.png", png(1)), example("b.png", png(1))]
    survey = Survey.of(examples, PLAIN, photos=True)
    assert (len(set(survey.contents.values())), survey.blank) == (1, ["a.png", "b.png"])
    list(ranked(examples))
    sent = [Picture(example(name), PLAIN, photo=True) for name in ("a.png", "b.png")]
    assert (sent[0].size, opens) == ((8, 8), {"a.png": 1, "b.png": 1})
    sent[0].data_url()
    assert opens == {"a.png": 2, "b.png": 1}


def test_the_next_command_opens_nothing(example):
    example("a.png", png(1))
    code = (
        "from myopia.data.pictures import *; from myopia.data import pictures;"
        "pictures.SETTLED_SECONDS = -1;"
        "read = lambda: print('opened') or open('a.png', 'rb').read();"
        "print(look_at(Example('a', 0, read, file='a.png'), ImageConfig(), True).content)"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert first == f"opened\n{second}"


def test_a_changed_file_is_never_taken_for_the_old_one(example):
    before = Picture(example("a.bmp", bitmap(1)), PLAIN)
    look = look_at(example("a.bmp"), PLAIN, True)
    replace_keeping_size_and_time(Path("a.bmp"), lambda path: put(path, bitmap(2)))
    assert Picture(example("a.bmp"), PLAIN).identity != before.identity
    assert look_at(example("a.bmp"), PLAIN, True).content != look.content
    with pytest.raises(MyopiaError, match="changed while it was in use"):
        before.data_url()


def test_a_file_that_was_just_written_is_read_anew(example, opens, monkeypatch):
    monkeypatch.setattr(pictures, "SETTLED_SECONDS", 1000)
    for _ in range(2):
        Picture(example("a.png") if opens else example("a.png", png()), PLAIN)
    assert opens["a.png"] == 2


@pytest.mark.parametrize("obstacle", ["data", pictures.INDEX])
def test_an_index_that_cannot_be_used_stops_nothing(example, obstacle):
    put(Path(obstacle), "neither a folder nor a database")
    assert look_at(example("a.png", png()), PLAIN, True).is_blank
    assert Path(obstacle).read_text() == "neither a folder nor a database"


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", *["AVIF"] * features.check("avif")])
@pytest.mark.parametrize("photo", [True, False])
def test_the_size_is_that_of_what_is_sent(example, format, photo):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = example("a", encode(Image.new("RGB", (90, 30)), format, exif=exif))
    picture = Picture(turned, ImageConfig(max_side=60), photo)
    assert picture.size == picture.pixels().size
    assert not photo or picture.size == (20, 60)


def test_every_unreadable_image_is_named_in_one_error(example):
    examples = [example("cut.png", png()[:45]), example("a.png", png()), example("text.png", os.linesep)]
    with pytest.raises(
        MyopiaError, match=r"(?s)2 problems.*cut\.png: the image is damaged.*text\.png: not an"
    ):
        Survey.of(examples, PLAIN, photos=True)

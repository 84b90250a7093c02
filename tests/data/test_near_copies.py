import io
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from PIL import Image, ImageDraw
from sample_images import encode

from myopia.data.images import near_copies
from myopia.data.images.near_copies import fingerprint_of, near_copy_groups
from myopia.data.images.photos import is_blank

ROOT = Path(__file__).parents[2]
RELEASE = ROOT.parent / "shared" / "release" / "data"


def groups_of(images):
    return near_copy_groups([fingerprint_of(image) for image in images])


def scene(seed, cells=4, size=(64, 64)):
    colours = np.random.default_rng(seed).integers(0, 256, (cells, cells, 3), dtype=np.uint8)
    return Image.fromarray(colours).resize(size, Image.Resampling.BICUBIC)


def as_jpeg(image, quality=75):
    return Image.open(io.BytesIO(encode(image, "JPEG", quality=quality)))


def frame(image, seed=0):
    noise = np.random.default_rng(seed).normal(0, 3, (image.height, image.width, 3))
    return as_jpeg(Image.fromarray(np.clip(image + noise, 0, 255).astype(np.uint8)))


def with_animal(image):
    visited = image.copy()
    ImageDraw.Draw(visited).ellipse((20, 30, 34, 42), fill=(90, 60, 30))
    return visited


def images_in(path):
    cells = pq.read_table(path)["image"].to_pylist()
    return [Image.open(io.BytesIO(cell["bytes"])).convert("RGB") for cell in cells]


COPIES = {
    "same": lambda image: image,
    "re-saved": lambda image: as_jpeg(image, 40),
    "smaller": lambda image: image.resize((48, 36)),
    "larger": lambda image: image.resize((640, 480)),
    "brighter": lambda image: image.point(lambda level: level * 1.1),
    "next frame": frame,
    "animal": with_animal,
    **{pose.name: lambda image, pose=pose: as_jpeg(image.transpose(pose)) for pose in Image.Transpose},
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_copy_joins_its_original_and_no_other(copy):
    originals = [scene(seed, cells=4 + seed, size=(96, 72)) for seed in range(12)]
    assert groups_of(originals + [copy(image) for image in originals]) == [*range(12)] * 2


def test_bursts_are_found_in_any_order():
    scenes = np.random.default_rng(0).permutation(np.repeat(range(12), 10)).tolist()
    frames = [frame(scene(number), seed) for seed, number in enumerate(scenes)]
    assert groups_of(frames) == [scenes.index(number) for number in scenes]


def test_a_chain_is_one_group_though_its_ends_differ():
    fading = [Image.blend(scene(0), scene(1), step / 30) for step in range(31)]
    assert groups_of([fading[0], fading[-1]]) == [0, 1]
    assert set(groups_of(fading)) == {0}


def test_featureless_images_are_no_copies():
    slope = Image.linear_gradient("L").resize((64, 64))
    night = [frame(Image.new("RGB", (64, 64), (9, 9, 9)), seed) for seed in range(3)]
    images = [Image.new("RGB", (8, 8)), Image.new("RGB", (8, 8)), slope, slope, *night, night[0]]
    assert groups_of(images) == [*range(len(images))]


def test_one_shape_in_two_colours_is_no_copy():
    discs = [Image.new("RGB", (64, 64), "white") for _ in range(3)]
    for disc, colour in zip(discs, ("red", "green", "red"), strict=True):
        ImageDraw.Draw(disc).ellipse((10, 10, 50, 50), fill=colour)
    assert groups_of(discs) == [0, 1, 0]


@pytest.mark.parametrize("animal", ["black", (50, 50, 50)])
def test_a_time_stamp_makes_no_copy(animal):
    nights = [Image.new("RGB", (320, 240)) for _ in range(2)]
    for night, left in zip(nights, (60, 180), strict=True):
        ImageDraw.Draw(night).rectangle((0, 220, 280, 240), fill="white")
        ImageDraw.Draw(night).ellipse((left, 70, left + 30, 100), fill=animal)
    assert groups_of(nights) == [0, 1]


def test_faint_grain_is_no_copy():
    grains = np.random.default_rng(0).integers(100, 160, (400, 8, 8), dtype=np.uint8)
    assert groups_of(Image.fromarray(grain).resize((32, 32)) for grain in grains) == [*range(400)]


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_for_a_pair(count):
    assert groups_of([scene(0)] * count) == [0] * count


def test_frames_of_one_scene_are_not_compared_pair_by_pair(monkeypatch):
    compared, alike = [], near_copies._alike
    monkeypatch.setattr(near_copies, "_alike", lambda a, b: compared.append(len(a)) or alike(a, b))
    frames = [fingerprint_of(frame(scene(0), seed)) for seed in range(50)]
    assert set(near_copy_groups(frames * 60)) == {0}
    assert sum(compared) < 20 * 3000


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        *sorted((ROOT / "data" / "starter").glob("*.parquet")),
        *(RELEASE / name / "test.parquet" for name in ("mnist", "cifar10", "gtsrb")),
    ],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_the_shipped_datasets_raise_no_alarm_and_hide_no_copy(path):
    if not path.exists():
        pytest.skip("needs the paper's data")
    images = images_in(path)
    assert not any(map(is_blank, images))
    copied = range(0, len(images), len(images) // 20)
    copies = [as_jpeg(images[index].transpose(Image.Transpose.FLIP_LEFT_RIGHT), 95) for index in copied]
    assert groups_of(images + copies) == [*range(len(images)), *copied]

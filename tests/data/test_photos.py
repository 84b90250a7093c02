import io
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from sample_images import encode, png

from myopia.data.images import photos
from myopia.data.images.photos import UnreadableImage, open_photo

WHITE = (255, 255, 255)


def plain(mode, colour):
    return Image.new(mode, (4, 4), colour)


@pytest.mark.parametrize(
    ("image", "options", "expected"),
    [
        (plain("L", 100), {}, (100, 100, 100)),
        (plain("1", 1), {}, WHITE),
        (plain("RGBA", (0, 0, 0, 0)), {}, WHITE),
        (plain("LA", (0, 128)), {}, (127, 127, 127)),
        (plain("P", 0), {"format": "GIF", "transparency": 0}, WHITE),
        (plain("RGB", (1, 2, 3)), {"transparency": (1, 2, 3)}, WHITE),
        (plain("I;16", 32_896), {}, (128, 128, 128)),
        (plain("I;16", 200), {}, (1, 1, 1)),
        (plain("I;16", 200), {"transparency": 200}, WHITE),
        (Image.fromarray(np.full((4, 4), 32_896, ">u2")), {"format": "TIFF"}, (128, 128, 128)),
        (plain("F", 0.5), {"format": "TIFF"}, (128, 128, 128)),
        (plain("CMYK", (0, 255, 255, 0)), {"format": "JPEG", "quality": 100}, (255, 0, 0)),
    ],
)
def test_every_mode_becomes_rgb(image, options, expected):
    photo = open_photo(encode(image, **options))
    assert (photo.mode, photo.getpixel((0, 0))) == ("RGB", expected)


def test_exif_rotation_is_applied_and_metadata_dropped():
    image = Image.new("RGB", (2, 1), "blue")
    image.putpixel((0, 0), (255, 0, 0))
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    photo = open_photo(encode(image, exif=exif))
    assert (photo.size, photo.getpixel((0, 0)), photo.info) == ((1, 2), (255, 0, 0), {})


def test_damaged_exif_does_not_cost_the_photo():
    assert open_photo(encode(plain("RGB", "red"), exif=b"Exif\0\0nonsense")).size == (4, 4)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "not an image"), (b"%!PS-Adobe-3.0", "not an image"), (png()[:45], "damaged")],
)
def test_unreadable(data, message):
    with pytest.raises(UnreadableImage, match=message):
        open_photo(data)


def test_heic_is_read_and_turned_upright_once():
    image = Image.new("RGB", (64, 32), "blue")
    image.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = 6
    saved = io.BytesIO()
    pillow_heif.from_pillow(image).save(saved, exif=exif.tobytes(), quality=90)
    photo = open_photo(saved.getvalue())
    assert photo.size == (32, 64)
    assert photo.getpixel((16, 8)) == pytest.approx((255, 0, 0), abs=12)


@pytest.mark.parametrize("channels", [(), (2,), (4,)])
def test_strips_give_the_same_pixels_as_the_whole(monkeypatch, channels):
    noise = np.random.default_rng(0).integers(0, 65_535, (9, 5, *channels))
    data = encode(Image.fromarray(noise.astype("uint8" if channels else "uint16")))
    whole = open_photo(data).tobytes()
    monkeypatch.setattr(photos, "_STRIP_PIXELS", 10)
    assert open_photo(data).tobytes() == whole


def test_large_photos_are_decoded_and_shrunk_one_at_a_time(monkeypatch):
    monkeypatch.setattr(photos, "_LARGE_PIXELS", 63)
    threads = set()

    def half(size):
        threads.add(threading.current_thread().name)
        return size[0] // 2, size[1] // 2

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: open_photo(png(), half).size, range(8))) == {(4, 4)}
    assert threads == {"large-images_0"}


def test_a_sliver_is_not_enlarged_past_the_limit():
    with pytest.raises(UnreadableImage, match="min_side would make it larger"):
        open_photo(png(), lambda size: (4096, 400_000))


def test_size_is_refused_before_decoding(monkeypatch):
    monkeypatch.setattr(photos, "MAX_PIXELS", 63)
    with pytest.raises(UnreadableImage, match="megapixels"):
        open_photo(png()[:45])


def test_heic_without_its_library_names_the_extra(monkeypatch):
    saved = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(saved)
    monkeypatch.setattr(photos, "_formats", lambda: ["JPEG", "PNG", "AVIF"])
    with pytest.raises(UnreadableImage, match=r"pillow-heif.*`heic`"):
        open_photo(saved.getvalue())

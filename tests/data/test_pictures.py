import hashlib
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFile
from sample_images import encode

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.images.photos import is_blank
from myopia.data.pictures import Picture
from myopia.errors import MyopiaError

RING = np.abs(np.hypot(*np.ogrid[-24:24, -24:24]) - 15) < 4
GRAIN = np.random.default_rng(0).random(RING.shape)


def picture(data):
    return Picture(Example("a", 0, lambda: data), ImageConfig(), photo=True)


def ring(dark, bright, dtype="float32", corner=None, rows=1):
    values = dark + (bright - dark) * (0.9 * RING + 0.1 * GRAIN)
    if corner is not None:
        values[:rows, :rows] = corner
    return values.astype(dtype)


def tiff(values, **options):
    return encode(Image.fromarray(values), "TIFF", **options)


def png_of_16_bits(*channels):
    """Pillow writes none in colour."""
    rows = np.dstack(channels).astype(">u2")
    header = struct.pack(">IIBBBBB", 48, 48, 16, {2: 4, 3: 2, 4: 6}[len(channels)], 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in ((b"IHDR", header), (b"IDAT", pixels), (b"IEND", b""))
    )


def tiff_of_16_bit_colour(grey, order, deflate=False):
    pixels = np.dstack([grey] * 3).astype(f"{order}u2").tobytes()
    pixels = zlib.compress(pixels) if deflate else pixels
    tags = {256: 48, 257: 48, 258: 16, 259: 8 if deflate else 1, 262: 2, 273: 8, 277: 3, 279: len(pixels)}
    entries = b"".join(struct.pack(f"{order}HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(pixels))
    return start + pixels + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def drawing(colour, mode="RGBA"):
    image = Image.new("RGBA", RING.shape, colour)
    image.putalpha(Image.fromarray(RING))
    return encode(image.convert(mode))


TWELVE_BITS, OPAQUE = ring(100, 4000, "uint16"), np.full(RING.shape, 65_535)
HARD_TO_SEE = {
    "one pixel at 1.02": tiff(ring(0, 1, corner=1.02)),
    "a hot pixel": tiff(ring(0, 1, corner=700)),
    "reflectance above 1": tiff(ring(0, 1.4)),
    "faint floats": tiff(ring(0, 0.01)),
    "decibels": tiff(ring(-25, -5)),
    "decibels of nothing": tiff(ring(-25, -5, corner=-np.inf, rows=8)),
    "kelvin": tiff(ring(280, 310, corner=np.nan, rows=8)),
    "no data, low": tiff(ring(-25, -5, corner=-9999, rows=8)),
    "no data, high": tiff(ring(0, 1, corner=65_535, rows=8)),
    "no data, huge": tiff(ring(0, 1, corner=3.4e38, rows=8)),
    "no data, declared": tiff(ring(0, 4000, "uint16", 60_000, rows=8), tiffinfo={42_113: "60000"}),
    "no data, unusual": tiff(ring(-25, -5, corner=-9999.9, rows=8)),
    "thermal with a black border": tiff(ring(29_000, 30_000, "uint16", 0, rows=8)),
    "kelvin with a black border": tiff(ring(280, 310, corner=0, rows=8)),
    "12 bits and a white stamp": tiff(ring(0, 4000, "uint16", 65_535, rows=8)),
    "signed": tiff(ring(-1000, -200, "int32")),
    "8 bits in 16": encode(Image.fromarray(ring(0, 255, "uint16"))),
    "10 bits in 16": encode(Image.fromarray(ring(0, 400, "uint16"))),
    "12 bits in 16": encode(Image.fromarray(TWELVE_BITS)),
    "12 bits and a hot pixel": encode(Image.fromarray(ring(0, 4000, "uint16", 65_535))),
    "thermal": tiff(ring(29_000, 30_000, "uint16")),
    "12-bit RGB": png_of_16_bits(*[TWELVE_BITS] * 3),
    "12-bit RGBA": png_of_16_bits(*[TWELVE_BITS] * 3, OPAQUE),
    "12-bit LA": png_of_16_bits(TWELVE_BITS, OPAQUE),
    "12-bit RGB TIFF": tiff_of_16_bit_colour(TWELVE_BITS, "<"),
    "12-bit RGB TIFF, big-endian": tiff_of_16_bit_colour(TWELVE_BITS, ">"),
    "12-bit RGB TIFF, deflated": tiff_of_16_bit_colour(TWELVE_BITS, ">", deflate=True),
    "white drawing": drawing("white"),
    "off-white drawing": drawing("ivory"),
    "white drawing, LA": drawing("white", "LA"),
    "white drawing, palette": drawing("white", "P"),
}


@pytest.mark.parametrize("data", HARD_TO_SEE.values(), ids=HARD_TO_SEE)
def test_a_ring_is_seen_and_replies_about_the_plain_reading_are_not_replayed(data):
    grey = np.asarray(picture(data).pixels().convert("L"))
    assert np.median(grey[RING]) > 220
    assert np.median(grey[~RING]) < 30
    assert "adjusted" in picture(data).identity


@pytest.mark.parametrize("name", [name for name in HARD_TO_SEE if name.startswith("12-bit")])
def test_16_bit_colour_keeps_its_low_bytes(name):
    assert picture(HARD_TO_SEE[name]).pixels() == picture(HARD_TO_SEE["12 bits in 16"]).pixels()


def test_a_dim_12_bit_image_stays_dimmer_than_a_bright_one():
    assert np.asarray(picture(tiff(TWELVE_BITS // 4)).pixels()).max() == 62


SIXTEEN_BITS = ring(0, 65_535, "uint16")
PAGE = np.dstack([255 * ~RING] * 3 + [255 * (GRAIN > 0.01)]).astype("uint8")
ORDINARY = {
    "16 bits": (encode(Image.fromarray(SIXTEEN_BITS)), SIXTEEN_BITS / 257),
    "16-bit RGB": (png_of_16_bits(*[SIXTEEN_BITS] * 3), SIXTEEN_BITS >> 8),
    "floats to 1": (tiff(ring(0, 1)), ring(0, 1) * 255),
    "floats to 255": (tiff(ring(0, 255)), ring(0, 255)),
    "no data, already black": (tiff(ring(0, 1, corner=-9999)), ring(0, 1, corner=0) * 255),
    "a mask": (tiff(RING.astype("float32")), RING * 255),
    "a bright object, masked": (tiff(ring(0, 1) * RING), ring(0, 1) * RING * 255),
    "only zeros": (tiff(ring(0, 0)), RING * 0),
    "only NaN": (tiff(ring(0, np.nan)), RING * 0),
    "black drawing": (drawing("black"), ~RING * 255),
    "opaque white RGBA": (encode(Image.new("RGBA", RING.shape, "white")), RING * 0 + 255),
    "a page with holes": (encode(Image.fromarray(PAGE)), ~(RING & (GRAIN > 0.01)) * 255),
}


@pytest.mark.parametrize(("data", "grey"), ORDINARY.values(), ids=ORDINARY)
def test_ordinary_images_keep_their_pixels_and_their_keys(data, grey):
    assert np.array_equal(picture(data).pixels().getchannel("G"), grey.round())
    assert picture(data).identity == {"image": "a", "sha256": hashlib.sha256(data).hexdigest()}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "BMP"])
def test_an_opaque_8_bit_image_is_named_without_decoding(monkeypatch, format):
    data = encode(Image.fromarray(ring(0, 255, "uint8")).convert("RGB"), format)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("decoded"))
    assert list(picture(data).identity) == ["image", "sha256"]


@pytest.mark.parametrize("data", [encode(Image.fromarray(ring(0, 255, "uint8")), "JPEG"), drawing("red")])
def test_a_truncated_file_fails_only_when_it_is_sent_with_one_remedy(data):
    cut = picture(data[:-60])
    with pytest.raises(MyopiaError, match=r"^Image a: the image is damaged \(.*\)\. Replace or remove it\.$"):
        cut.pixels()


def night(size=(640, 480), noise=4):
    values = np.random.default_rng(0).normal(12, noise, (size[1], size[0], 3))
    return Image.fromarray(values.clip(0, 255).astype("uint8"))


def marked(image, box, colour="white"):
    ImageDraw.Draw(image).rectangle(box, fill=colour)
    return image


@pytest.mark.parametrize(
    ("image", "blank"),
    [
        (Image.new("RGB", (1, 1)), True),
        (Image.new("L", (32, 32), 255), True),
        (night(noise=10), True),
        (night((32, 32), noise=3), True),
        (marked(night(), (400, 450, 630, 475)), True),  # a time stamp
        (picture(tiff(ring(100, 104, "uint16"))).pixels(), True),
        (marked(night(), (300, 200, 304, 204)), False),  # an eye that shines
        (marked(night(), (100, 240, 500, 241)), False),  # a thin line
        (marked(night(), (200, 150, 400, 350), (24, 24, 24)), False),  # a dim shape
        (marked(Image.new("RGB", (64, 64), (255, 0, 0)), (0, 0, 31, 63), (0, 130, 0)), False),  # one grey
    ],
)
def test_blank(image, blank):
    assert is_blank(image) is blank

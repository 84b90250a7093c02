"""Small copies of images, each within an allowance of bytes."""

import io
import math

from PIL import Image

LARGEST_SIDE = 320
_SMALLEST_SIDE = 16
_PIXELS_IN_A_BYTE = 8  # of a photo that compresses well: a first guess, which saves encodings
_LOSSLESS_PIXELS = 32 * 32  # at this size a reader looks at single pixels


def thumbnail(image: Image.Image, allowance: int) -> bytes:
    """WebP, shrunk until it fits."""
    small = image.copy()
    side = min(LARGEST_SIDE, max(_SMALLEST_SIDE, math.isqrt(_PIXELS_IN_A_BYTE * allowance)))
    small.thumbnail((side, side))
    if small.width * small.height <= _LOSSLESS_PIXELS and len(exact := _webp(small, True)) <= allowance:
        return exact
    while len(encoded := _webp(small, False)) > allowance and max(small.size) > _SMALLEST_SIDE:
        side = max(_SMALLEST_SIDE, int(0.9 * max(small.size) * (allowance / len(encoded)) ** 0.5))
        small.thumbnail((side, side))
    return encoded


def _webp(image: Image.Image, lossless: bool) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "webp", lossless=lossless, quality=20 if lossless else 85, method=2)
    return encoded.getvalue()

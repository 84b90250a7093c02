"""Small copies of images, each within an allowance of bytes."""

import io

from PIL import Image

LARGEST_SIDE = 320
_SMALLEST_SIDE = 16
_LOSSLESS_PIXELS = 32 * 32  # at this size a reader looks at single pixels


def thumbnail(image: Image.Image, allowance: int) -> bytes:
    """WebP at the largest size that fits."""
    small = image.copy()
    small.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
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

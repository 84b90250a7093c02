"""A large image is worked on strip by strip, since each step would otherwise hold another copy of it."""

from collections.abc import Iterator

from PIL import Image

_STRIP_PIXELS = 1_000_000


def strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    """Each strip, after the number of its first row."""
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))

"""Decoding photos as cameras and editors save them."""

import io
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from PIL import Image, ImageOps, UnidentifiedImageError

from myopia.errors import MyopiaError

MOST_PIXELS = 120_000_000
# Pillow's other decoders include some that start outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF", "PPM", "JPEG2000")
_TOO_LARGE = f"larger than the limit of {MOST_PIXELS // 1_000_000} megapixels. Shrink it."
_LARGE_PIXELS = 16_000_000
_STRIP_PIXELS = 1_000_000
# One at a time, and in one thread, since the C allocator keeps freed memory for the thread that used it.
_LARGE_IMAGES = ThreadPoolExecutor(1, thread_name_prefix="large-images")

Size = tuple[int, int]
_Result = TypeVar("_Result")

warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # MOST_PIXELS takes its place


class UnreadableImage(MyopiaError):
    """Says what is wrong and the remedy. The caller knows which image it is, and adds that."""


def open_photo(data: bytes, size_for: Callable[[Size], Size] = lambda size: size) -> Image.Image:
    """An upright 8-bit RGB image with no metadata, and with transparency flattened on white.

    A large one is resized before the next large one is decoded, so ask here for the size that is needed.
    """

    def finish(image: Image.Image) -> Image.Image:
        with suppress(Exception):  # damaged EXIF raises all kinds of error, and the pixels are still good
            ImageOps.exif_transpose(image, in_place=True)
        photo = _to_rgb(image)
        photo.info.clear()
        return resized(photo, size_for(photo.size))

    return _decoded(data, finish)


def check_photo(data: bytes) -> None:
    _decoded(data, lambda image: image.close())


def decode_image(data: bytes) -> Image.Image:
    """The first frame, fully decoded. The format is told by content."""
    return _decoded(data, lambda image: image)


def resized(image: Image.Image, size: Size) -> Image.Image:
    if size[0] * size[1] > MOST_PIXELS:
        raise UnreadableImage(f"min_side would make it {_TOO_LARGE.partition('.')[0]}. Crop it.")
    return image if size == image.size else image.resize(size, Image.Resampling.BICUBIC)


def _decoded(data: bytes, finish: Callable[[Image.Image], _Result]) -> _Result:
    with _explaining_errors():
        image = Image.open(io.BytesIO(data), formats=_formats())
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
    if image.width * image.height <= _LARGE_PIXELS:
        with _explaining_errors():
            image.load()
        return finish(image)

    def decode_anew() -> _Result:
        """Its pixels are freed on return, and not when the caller's thread next runs."""
        with _explaining_errors():
            large = Image.open(io.BytesIO(data), formats=_formats())
            large.load()
        return finish(large)

    return _LARGE_IMAGES.submit(decode_anew).result()


@cache
def _formats() -> list[str]:
    from pillow_heif import register_heif_opener

    Image.init()
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return [name for name in _FORMATS if name in Image.OPEN]


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise UnreadableImage(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise UnreadableImage("not an image in a known format. Save it as JPEG or PNG.") from error
    except MemoryError as error:
        raise UnreadableImage("there is not enough memory to decode it. Shrink it.") from error
    except Exception as error:  # each decoder has its own errors for damaged data
        raise UnreadableImage(f"the image is damaged ({error}). Replace or remove it.") from error


def _to_rgb(image: Image.Image) -> Image.Image:
    """Strip by strip, since each step would otherwise hold another copy of the whole image."""
    if image.mode == "RGB" and not image.has_transparency_data:
        return image
    white = _white_in(image) if image.mode.startswith("I") or image.mode == "F" else None
    photo = Image.new("RGB", image.size)
    for top, strip in _strips(image):
        if white is not None:
            strip = _to_8_bits(strip, white)
        if strip.has_transparency_data:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
        photo.paste(strip.convert("RGB"), (0, top))
    return photo


def _strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))


def _values(image: Image.Image) -> Any:
    import numpy as np

    return np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0)


def _white_in(image: Image.Image) -> float:
    """32-bit and floating-point files do not say what white is: take the first usual value that fits."""
    peak = max(float(_values(strip).max()) for _, strip in _strips(image))
    usual = {"F": (1, 255, 65_535), "I": (255, 65_535)}.get(image.mode, (65_535,))
    return next((value for value in usual if peak <= value), peak)


def _to_8_bits(image: Image.Image, white: float) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit image white."""
    values = _values(image)
    grey = (values.clip(0) * (255 / white)).round().astype("uint8")
    if "transparency" in image.info:
        grey[values == image.info["transparency"]] = 255
    return Image.fromarray(grey)

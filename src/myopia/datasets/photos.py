"""Decoding photos as cameras and editors save them."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageOps, UnidentifiedImageError

from myopia.errors import MyopiaError

MOST_PIXELS = 120_000_000
# Pillow's other decoders include some that start outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM", "JPEG2000")
_TOO_LARGE = f"larger than the limit of {MOST_PIXELS // 1_000_000} megapixels. Shrink it."

warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # MOST_PIXELS takes its place


class UnreadableImage(MyopiaError):
    """Says what is wrong and the remedy. The caller knows which image it is, and adds that."""


def open_photo(data: bytes) -> Image.Image:
    """An upright 8-bit RGB image with no metadata, and with transparency flattened on white."""
    image = decode_image(data)
    with suppress(Exception):  # damaged EXIF raises all kinds of error, and the pixels are still good
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I") or image.mode == "F":
        image = _to_8_bits(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    photo = image.convert("RGB")
    photo.info.clear()
    return photo


def decode_image(data: bytes) -> Image.Image:
    """The first frame, fully decoded. The format is told by content."""
    Image.init()
    try:
        image = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError as error:
        raise UnreadableImage(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise UnreadableImage("not an image in a known format. Save it as JPEG or PNG.") from error
    except Exception as error:  # each decoder has its own errors for damaged data
        raise UnreadableImage(f"the image is damaged ({error}). Replace or remove it.") from error
    return image


def _to_8_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit image white."""
    import numpy as np

    values = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0)
    peak = float(values.max())
    # 32-bit and floating-point files do not say what white is: take the first usual value that fits.
    usual = {"F": (1, 255, 65_535), "I": (255, 65_535)}.get(image.mode, (65_535,))
    white = next((value for value in usual if peak <= value), peak)
    grey = np.rint(values.clip(0) * (255 / white)).astype(np.uint8)
    if "transparency" in image.info:
        grey[values == image.info["transparency"]] = 255
    return Image.fromarray(grey)

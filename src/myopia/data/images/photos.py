"""Decoding photos as cameras and editors save them."""

import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from PIL import ExifTags, Image, ImageChops, ImageFile, ImageOps, ImageStat, UnidentifiedImageError

from myopia.errors import MyopiaError

if TYPE_CHECKING:
    from myopia.data.images.deep_images import DeepImage

MAX_PIXELS = 120_000_000
# Pillow's other decoders include some that start outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF", "PPM", "JPEG2000")
_TOO_LARGE = f"larger than the limit of {MAX_PIXELS // 1_000_000} megapixels. Shrink it."
_LARGE_PIXELS = 16_000_000
_JPEG_START = b"\xff\xd8\xff"
_16_BIT_COLOUR = re.compile(r"(RGB[AX]?|LA|[RGBA]);16[BLN]")
_NEARLY_WHITE = 208
_MAX_INK = 0.2  # of a drawing that counts as white
_STAMP_MARGIN = 0.1
# Cells along each side, and the levels of 255 by which they may differ. The coarse grid averages noise away,
# and the fine one finds a small object or a thin line.
_BLANK_GRIDS = ((8, 6), (128, 48))
_QUARTER_TURNS = (5, 6, 7, 8)  # among EXIF's orientations
_HEIC_START = re.compile(rb"....ftyp(hei[cmsx]|hev[cx]|m[is]f1)", re.DOTALL)
# One at a time, and in one thread, since the C allocator keeps freed memory for the thread that used it.
_LARGE_IMAGES = ThreadPoolExecutor(1, thread_name_prefix="large-images")

Size = tuple[int, int]
_Result = TypeVar("_Result")

warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # MAX_PIXELS takes its place
_STRIP_PIXELS = 1_000_000


class UnreadableImage(MyopiaError):
    """Says what is wrong and the remedy. The caller knows which image it is, and adds that."""


def open_photo(data: bytes, size_for: Callable[[Size], Size] = lambda size: size) -> Image.Image:
    """An upright 8-bit RGB image with no metadata, and no transparency.

    A large one is resized before the next large one is decoded, so ask here for the size that is needed.
    """
    is_deep = _is_deep(_header(data))

    def finish(image: Image.Image) -> Image.Image:
        _turn_upright(image)
        if is_deep:
            deep = _deep(image, data)
            image = deep.in_8_bits(deep.scale())
        photo = _flattened(image)
        photo.info.clear()
        return resized(photo, size_for(photo.size))

    return _decoded(data, finish)


def adjustment(data: bytes) -> str | None:
    """How `open_photo` departs from the plain reading: the file type's own scale, on a white ground.

    Only images that are deep or may be transparent are decoded to tell.
    """
    if data.startswith(_JPEG_START):
        return None
    header = _header(data)
    is_deep = _is_deep(header)

    def finish(image: Image.Image) -> str | None:
        if is_deep:
            _turn_upright(image)
            deep = _deep(image, data)
            scale, plain = deep.scale(), deep.plain_scale()
            image = deep.in_8_bits(scale)
            if scale != plain and image.tobytes() != deep.in_8_bits(plain).tobytes():
                return "rescaled"
        return "on black" if _ground_for(image) == "black" else None

    return _decoded(data, finish) if is_deep or header.has_transparency_data else None


def size_and_turn(data: bytes) -> tuple[Size, bool]:
    """From the header alone: the size as stored, and whether `open_photo` gives it a quarter turn."""
    header, orientation = _header(data), None
    with suppress(Exception):  # as in `_turn_upright`
        orientation = Image.Image.getexif(header).get(ExifTags.Base.Orientation)  # PNG's own would decode it
    return header.size, orientation in _QUARTER_TURNS and header.format != "TIFF"  # which Pillow has turned


def decode_image(data: bytes) -> Image.Image:
    """The first frame, fully decoded. The format is told by content."""
    return _decoded(data, lambda image: image)


def resized(image: Image.Image, size: Size) -> Image.Image:
    if size[0] * size[1] > MAX_PIXELS:
        raise UnreadableImage(f"min_side would make it {_TOO_LARGE.partition('.')[0]}. Crop it.")
    return image if size == image.size else image.resize(size, Image.Resampling.BICUBIC)


def is_blank(image: Image.Image) -> bool:
    """Whether it is nearly one colour, apart from the top and bottom tenth, where cameras stamp the time."""
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    margin = int(rgb.height * _STAMP_MARGIN)
    middle = (0, margin, rgb.width, rgb.height - margin)
    for cells, levels in _BLANK_GRIDS:
        size = min(cells, rgb.width), min(cells, rgb.height - 2 * margin)
        extrema: Any = rgb.resize(size, Image.Resampling.BOX, middle).getextrema()
        if any(high - low > levels for low, high in extrema):
            return False
    return True


def _header(data: bytes) -> ImageFile.ImageFile:
    if _HEIC_START.match(data) and "HEIF" not in _formats() and b"avif" not in data[:64]:
        raise UnreadableImage("HEIC needs pillow-heif. Install it (the extra `heic`), or export JPEG files.")
    with _explaining_errors():
        image = Image.open(io.BytesIO(data), formats=_formats())
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
    return image


def _decoded(data: bytes, finish: Callable[[Image.Image], _Result]) -> _Result:
    def decode(image: Image.Image) -> _Result:
        with _explaining_errors():
            image.load()
        return finish(image)

    header = _header(data)
    if header.width * header.height <= _LARGE_PIXELS:
        return decode(header)
    # Opened anew, so that its pixels are freed on return, and not when the caller's thread next runs.
    return _LARGE_IMAGES.submit(lambda: decode(_header(data))).result()


@cache
def _formats() -> list[str]:
    Image.init()
    with suppress(ImportError):  # an extra, since its wheels are under the GPL
        from pillow_heif import register_heif_opener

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


def _turn_upright(image: Image.Image) -> None:
    with suppress(Exception):  # damaged EXIF raises all kinds of error, and the pixels are still good
        ImageOps.exif_transpose(image, in_place=True)


def _is_deep(header: ImageFile.ImageFile) -> bool:
    has_16_bit_colour = any(_16_BIT_COLOUR.fullmatch(_raw_mode(tile[3])) for tile in header.tile)
    return has_16_bit_colour or header.mode.startswith(("I", "F"))


def _raw_mode(arguments: Any) -> str:
    return str(arguments[0] if isinstance(arguments, tuple) and arguments else arguments)


def _deep(image: Image.Image, data: bytes) -> "DeepImage":
    from myopia.data.images.deep_images import DeepImage

    return DeepImage(image, None if image.mode.startswith(("I", "F")) else _low_bytes(data))


def _low_bytes(data: bytes) -> Image.Image:
    """Pillow keeps the high byte of 16-bit colour. Told the wrong byte order, it keeps the low one."""

    def swapped(arguments: Any) -> Any:
        bands, _, order = _raw_mode(arguments).partition(";16")
        is_little = order == "L" or (order == "N" and sys.byteorder == "little")
        raw_mode = "RGBA" if bands == "LA" else f"{bands};16{'B' if is_little else 'L'}"
        return (raw_mode, *arguments[1:]) if isinstance(arguments, tuple) else raw_mode

    image = _header(data)
    is_grey = _raw_mode(image.tile[0].args).startswith("LA")
    image.tile = [tile._replace(args=swapped(tile.args)) for tile in image.tile]
    with _explaining_errors():
        image.load()
    _turn_upright(image)
    return image.getchannel(1).convert("RGB") if is_grey else image


def _ground_for(image: Image.Image) -> str:
    """White, unless the drawing itself is nearly white and would be lost on it."""
    if not image.has_transparency_data:
        return "white"
    drawn = light = 0.0
    for _, strip in strips(image):
        red, green, blue, alpha = strip.convert("RGBA").split()
        darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
        is_light = darkest.point(lambda level: 255 * (level >= _NEARLY_WHITE))
        drawn += ImageStat.Stat(alpha).sum[0]
        light += ImageStat.Stat(alpha, is_light).sum[0]
    clear = 255 * image.width * image.height - drawn
    return "black" if drawn - light < min(drawn * _MAX_INK, clear) else "white"


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode == "RGB" and not image.has_transparency_data:
        return image
    photo, ground = Image.new("RGB", image.size), _ground_for(image)
    for top, strip in strips(image):
        if strip.has_transparency_data:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, ground), strip.convert("RGBA"))
        photo.paste(strip.convert("RGB"), (0, top))
    return photo


def strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    """Each after the number of its first row. A step on a whole large image would hold another copy of it."""
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))

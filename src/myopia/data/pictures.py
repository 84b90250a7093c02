"""An image as a model receives it."""

import base64
import hashlib
import io
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from PIL import Image, ImageStat

from myopia.data.dataset import Example
from myopia.data.images.photos import Size, UnreadableImage, adjustment, open_photo, resized
from myopia.errors import MyopiaError

_STAMP_MARGIN = 0.1
# Cells along each side, and the levels of 255 by which they may differ. The coarse grid averages noise away,
# and the fine one finds a small object or a thin line.
_BLANK_GRIDS = ((8, 6), (128, 48))

_adjustments: dict[str, str | None] = {}  # by SHA-256, since an image becomes a Picture many times in a run


@dataclass(frozen=True)
class ImageSettings:
    """The defaults are the paper's: JPEG at the image's own size, after the text."""

    min_side: int | None = None
    max_side: int | None = None
    format: str = "jpeg"
    detail: str | None = None
    first: bool = False

    def changed(self) -> dict[str, Any]:
        defaults = asdict(ImageSettings())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    def size_for(self, size: Size) -> Size:
        scale = 1.0
        if self.max_side:
            scale = min(scale, self.max_side / max(size))
        if self.min_side:
            scale = max(scale, self.min_side / min(size))
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


class Picture:
    """One example under one set of settings. It is encoded at most once, and only if it is sent."""

    def __init__(self, example: Example, settings: ImageSettings, photo: bool = False) -> None:
        self.id = example.id
        self.settings = settings
        self._example = example
        self._photo = photo
        self._encoding = threading.Lock()
        self.encoded_url: str | None = None
        self.area = 0  # in pixels, known once it is encoded
        # JPEG output differs between machines, so requests are keyed by the source bytes.
        data = example.read()
        digest = hashlib.sha256(data).hexdigest()
        self.identity = {
            "image": example.id,
            "sha256": digest,
            **{name: value for name, value in settings.changed().items() if name != "first"},
        }
        # A stored reply about the plain reading, which may be a blank picture, is not about this one.
        if photo and (adjusted := _adjustment_of(data, digest)):
            self.identity["adjusted"] = adjusted

    def pixels(self) -> Image.Image:
        """RGB at the final size, before any lossy encoding."""
        try:
            if self._photo:
                return open_photo(self._example.read(), self.settings.size_for)
            image: Image.Image = Image.open(io.BytesIO(self._example.read()))
            image.load()
            image = image if image.mode == "RGB" else image.convert("RGB")
            return resized(image, self.settings.size_for(image.size))
        except UnreadableImage as error:
            raise MyopiaError(f"Image {self.id}: {error}") from error
        except OSError as error:
            raise MyopiaError(f"Image {self.id} cannot be decoded ({error}).") from error

    def encode(self) -> bytes:
        encoded, image = io.BytesIO(), self.pixels()
        self.area = image.width * image.height
        image.save(encoded, self.settings.format)
        return encoded.getvalue()

    def data_url(self) -> str:
        with self._encoding:
            if self.encoded_url is None:
                payload = base64.b64encode(self.encode()).decode()
                self.encoded_url = f"data:image/{self.settings.format};base64,{payload}"
            return self.encoded_url


def is_blank(image: Image.Image) -> bool:
    """Whether it is nearly one colour, apart from the top and bottom tenth, where cameras stamp the time."""
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    margin = int(rgb.height * _STAMP_MARGIN)
    middle = (0, margin, rgb.width, rgb.height - margin)
    for cells, levels in _BLANK_GRIDS:
        size = min(cells, rgb.width), min(cells, rgb.height - 2 * margin)
        grid = rgb.resize(size, Image.Resampling.BOX, middle)
        if any(high - low > levels for low, high in ImageStat.Stat(grid).extrema):
            return False
    return True


def _adjustment_of(data: bytes, digest: str) -> str | None:
    if digest not in _adjustments:
        with suppress(UnreadableImage):  # it is reported if the image is sent
            _adjustments[digest] = adjustment(data)
    return _adjustments.get(digest)

"""Images of more than 8 bits a channel, whose files seldom say which values are black and white."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from myopia.data.images.photos import strips

_USUAL_WHITES = (1, 255, 4095, 16_383, 65_535)
_OVERSHOOT = 0.05
_MIN_SPAN = 1 / 8
_OUTLIER_SHARE, _MAX_OUTLIERS = 0.001, 100
_NO_DATA = (-99, -999, -9999, -99_999, -32_767, -32_768, -(2**31), 9999, 32_767, 65_535, 2**31)
_HUGE = 1e20
_GDAL_NODATA = 42_113

_Values = NDArray[np.float32]


class Scale(NamedTuple):
    black: float
    white: float


class DeepImage:
    """Pillow holds 16-bit colour as its high bytes, so the low ones come as a second image."""

    def __init__(self, image: Image.Image, low_bytes: Image.Image | None = None) -> None:
        self._image, self._low_bytes = image, low_bytes
        self._is_16_bit = image.mode not in ("I", "F")
        self._no_data: list[float] = [] if self._is_16_bit else [*_NO_DATA]
        with suppress(KeyError, TypeError, ValueError):
            self._no_data.append(float(image.getexif()[_GDAL_NODATA]))

    def scale(self) -> Scale:
        """The first usual scale that holds the values, or their own range if they would hardly show on it."""
        low, high = self._range()
        if low == high:
            return self.plain_scale()
        is_float = self._image.mode == "F"
        whites = _USUAL_WHITES[0 if is_float else 2 if self._is_16_bit else 1 :]
        white = next((white for white in whites if high <= white * (1 + _OVERSHOOT)), None)
        if white and low >= -white * _OVERSHOOT and high - low >= white * _MIN_SPAN:
            return Scale(0, white)
        # Whole numbers are not pulled apart, which would make a picture of a black frame's noise.
        if is_float or high - low >= 255:
            return Scale(low, high)
        return Scale(0, 255) if low >= 0 and high <= 255 else Scale(low, low + 255)

    def plain_scale(self) -> Scale:
        """What the file's type and its greatest value alone suggest."""
        if self._is_16_bit:
            return Scale(0, 65_535)
        peak = max(float(np.nan_to_num(values, posinf=0, neginf=0).max()) for _, _, values in self._strips())
        usual = (1, 255, 65_535) if self._image.mode == "F" else (255, 65_535)
        return Scale(0, next((white for white in usual if peak <= white), peak))

    def in_8_bits(self, scale: Scale) -> Image.Image:
        """Pillow's own conversion clips at 255, which turns a 16-bit image white."""
        if self._low_bytes and scale == self.plain_scale():
            return self._image
        mode = "L" if not self._low_bytes else "RGBA" if self._image.has_transparency_data else "RGB"
        shown = Image.new(mode, self._image.size)
        for top, strip, values in self._strips():
            known = np.where(np.isfinite(values), values, scale.black).clip(scale.black, scale.white)
            levels = ((known - scale.black) * (255 / (scale.white - scale.black))).round().astype(np.uint8)
            if mode == "L" and "transparency" in strip.info:
                levels[values == strip.info["transparency"]] = 255
            part = Image.fromarray(levels)
            if mode == "RGBA":
                part.putalpha(strip.convert("RGBA").getchannel("A"))
            shown.paste(part, (0, top))
        return shown

    def _range(self) -> tuple[float, float]:
        """Without a border or stamp: one value at either end, beside which the rest would hardly show."""
        low, high = self._range_without(self._no_data)
        borders = [end for end in (low, high) if self._is_under_half(end)]
        inner_low, inner_high = self._range_without([*self._no_data, *borders])
        least = 0 if self._image.mode == "F" else 255
        is_faint = least < inner_high - inner_low < (high - low) * _MIN_SPAN
        return (inner_low, inner_high) if is_faint else (low, high)

    def _range_without(self, no_data: list[float]) -> tuple[float, float]:
        """Without no-data values and stray pixels, unless those are all that there is to see."""
        channels = 3 if self._low_bytes else 1
        pixels = self._image.width * self._image.height
        strays = channels * min(math.ceil(pixels * _OUTLIER_SHARE), _MAX_OUTLIERS)
        finite, measured = [], []
        for _, _, values in self._strips():
            values = values[np.abs(values) < _HUGE]
            finite.append(_ends(values, 1))
            measured.append(_ends(values[~np.isin(values, np.array(no_data, np.float32))], strays + 1))
        for ends, skipped in ((measured, strays), (measured, 0), (finite, 0)):
            ordered = np.sort(np.concatenate(ends))
            if len(ordered) > 2 * skipped and ordered[skipped] < ordered[-1 - skipped]:
                return float(ordered[skipped]), float(ordered[-1 - skipped])
        return 0, 0

    def _is_under_half(self, value: float) -> bool:
        """More would be the ground of a drawing or a masked object."""
        return sum(2 * int(np.sum(values == value)) - values.size for _, _, values in self._strips()) < 0

    def _strips(self) -> Iterator[tuple[int, Image.Image, _Values]]:
        for top, strip in strips(self._image):
            values = np.asarray(strip, dtype=np.float32)
            if self._low_bytes:
                low = self._low_bytes.crop((0, top, strip.width, top + strip.height))
                values = values[..., :3] * 256 + np.asarray(low)[..., :3]
            yield top, strip, values


def _ends(values: NDArray[Any], count: int) -> NDArray[Any]:
    """The `count` least and the `count` greatest."""
    if len(values) <= 2 * count:
        return values
    parted = np.partition(values, (count - 1, -count))
    return np.concatenate([parted[:count], parted[-count:]])

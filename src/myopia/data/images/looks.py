"""All that is kept of a decoded image: enough to tell blank frames, copies and near copies."""

import hashlib
import struct
from dataclasses import dataclass, field
from typing import Self

from PIL import Image

from myopia.data.images.near_copies import Fingerprint
from myopia.data.images.photos import is_blank

GREY_SIZE = (64, 64)  # to which a perceptual hash would shrink the image anyway
_PACKED = struct.Struct("16s ? 32s 768s 4096s")


@dataclass(frozen=True)
class Look:
    content: str  # equal for two files with the same pixels, whatever their names, formats and metadata
    is_blank: bool
    fingerprint: Fingerprint
    grey: bytes = field(repr=False)

    @classmethod
    def at(cls, image: Image.Image) -> Self:
        content = hashlib.sha256(f"{image.size}".encode() + image.tobytes()).hexdigest()[:16]
        grey = image.convert("L").resize(GREY_SIZE, Image.Resampling.LANCZOS)
        return cls(content, is_blank(image), Fingerprint.of(image), grey.tobytes())

    def packed(self) -> bytes:
        fingerprint = self.fingerprint.hash, self.fingerprint.thumbnail
        return _PACKED.pack(self.content.encode(), self.is_blank, *fingerprint, self.grey)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        content, blank, *fingerprint, grey = _PACKED.unpack(packed)
        return cls(content.decode(), blank, Fingerprint(*fingerprint), grey)

"""What is kept of a decoded image, and finding those that show the same thing.

These are re-saved, resized, flipped or turned copies, and frames of a burst. A perceptual hash proposes
pairs, and the edges in their thumbnails decide.
"""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

import imagehash
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from myopia.data.images.photos import is_blank

_SIDE = 16
_HASH_BYTES = _SIDE**2 // 8
_TILES = 4  # along each side
_ACROSS = _SIDE // _TILES
_POSES = 8  # four quarter turns, each also flipped

_SORTINGS = 16
_NEIGHBOURS = np.arange(-3, 4)
_MAX_BITS_APART = 40  # of 256
_PAIRS_AT_ONCE = 256

_FAINT_EDGES, _CLEAR_EDGES = 1, 5  # in levels of 255, as a root mean square
_MISMATCH_FOR_EACH_TILE = 0.004
_MISMATCH_IN_A_TILE = 0.125
_MISMATCH_OF_ANOTHER_THING = 0.5
_MIN_MATCHING_TILES = 12

_Indices = NDArray[np.intp]
_Pixels = NDArray[np.uint8]

GREY_SIZE = (64, 64)  # to which a perceptual hash would shrink the image anyway
_PACKED = struct.Struct("16s ? 800s 4096s")


def fingerprint_of(image: Image.Image) -> bytes:
    """Its hash and then its thumbnail: 800 bytes, whatever the image's size."""
    if is_blank(image):  # or its time stamp would match the next one's
        image = Image.new("RGB", (_SIDE, _SIDE))
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    small = rgb.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS, reducing_gap=8)
    # The average hash has a bit for each place, so a turned image's hash is its hash, turned.
    return np.packbits(imagehash.average_hash(small, _SIDE).hash).tobytes() + small.tobytes()


def near_copy_groups(fingerprints: Sequence[bytes]) -> list[int]:
    """For each image, the index of the first one that a chain of near copies joins it to, or its own."""
    groups = np.arange(len(fingerprints))
    if len(fingerprints) < 2:
        return [*range(len(fingerprints))]
    hashes = np.frombuffer(b"".join(each[:_HASH_BYTES] for each in fingerprints), np.uint8)
    thumbnails = np.frombuffer(b"".join(each[_HASH_BYTES:] for each in fingerprints), np.uint8)
    thumbnails = thumbnails.reshape(-1, _SIDE, _SIDE, 3)
    greys = np.asarray(Image.fromarray(thumbnails.reshape(-1, _SIDE, 3)).convert("L"))
    greys = greys.reshape(-1, _SIDE, _SIDE, 1)
    for images, others, poses in _proposals(np.unpackbits(hashes).reshape(-1, _SIDE, _SIDE)):
        same = np.zeros(len(images), bool)
        apart = groups[images] != groups[others]
        for pose in range(_POSES):
            chosen = np.flatnonzero(apart & (poses == pose))
            for start in range(0, len(chosen), _PAIRS_AT_ONCE):
                pairs = chosen[start : start + _PAIRS_AT_ONCE]
                pairs = pairs[_may_be_alike(greys[images[pairs]], _posed(greys[others[pairs]], pose))]
                if len(pairs):
                    same[pairs] = _alike(thumbnails[images[pairs]], _posed(thumbnails[others[pairs]], pose))
        if same.any():
            groups = _joined(groups, images[same], others[same])
    return [int(group) for group in groups]


def _posed(images: _Pixels, pose: int) -> _Pixels:
    return np.rot90(images[:, ::-1] if pose >= 4 else images, pose, axes=(1, 2))


def _proposals(bits: _Pixels) -> Iterator[tuple[_Indices, _Indices, _Indices]]:
    """Images, others with a close hash, and the poses in which those are close.

    The hashes of all poses are sorted by a sample of their bits, again and again, and each image meets only
    its neighbours. So the work for an image stays the same, even among thousands of frames of one scene.
    """
    count = len(bits)
    posed = np.concatenate([np.packbits(_posed(bits, pose).reshape(count, -1), 1) for pose in range(_POSES)])
    words, columns = posed.view(np.uint64), np.ascontiguousarray(posed.T)
    luck = np.random.RandomState(0)  # unlike Generator, it is the same in every version of NumPy
    for _ in range(_SORTINGS):
        keys = np.zeros(len(posed), np.uint64)
        for bit in luck.permutation(_SIDE**2)[:64].tolist():
            keys <<= np.uint64(1)
            keys |= (columns[bit // 8] >> bit % 8) & 1
        order = np.argsort(keys, kind="stable")
        places = np.flatnonzero(order < count)
        images, met = order[places], order[(places[:, None] + _NEIGHBOURS) % len(order)]
        distances = np.bitwise_count(words[images, None] ^ words[met]).sum(axis=2)
        rows, neighbours = np.nonzero(distances <= _MAX_BITS_APART)
        poses, others = np.divmod(met[rows, neighbours], count)
        yield images[rows], others, poses


def _may_be_alike(ones: _Pixels, others: _Pixels) -> NDArray[np.bool_]:
    """A lenient first look, at grey thumbnails, which spares most pairs the work in colour."""
    detail, mismatch = _compared(ones, others)
    lenient = 2 * _MISMATCH_IN_A_TILE * detail
    all_over = mismatch.sum(axis=1) < lenient.sum(axis=1)
    return np.asarray(all_over | ((mismatch < lenient).sum(axis=1) >= _TILES**2 // 2))


def _alike(ones: _Pixels, others: _Pixels) -> NDArray[np.bool_]:
    """Whether the edges agree closely all over, or fairly in most tiles, as when an animal moves in a scene.

    Two plain pictures, such as two handwritten ones, can agree by chance. So the fewer tiles hold
    the detail, the closer they must agree.
    """
    detail, mismatch = _compared(ones, others)
    strength = np.sqrt(detail / (2 * 3 * _edge_weights().shape[1]))
    visible = strength > _FAINT_EDGES
    tiles_with_detail = detail.sum(axis=1) ** 2 / np.maximum((detail**2).sum(axis=1), 1)
    all_over = mismatch.sum(axis=1) < _MISMATCH_FOR_EACH_TILE * tiles_with_detail * detail.sum(axis=1)
    all_over &= ~((strength > _CLEAR_EDGES) & (mismatch > _MISMATCH_OF_ANOTHER_THING * detail)).any(axis=1)
    matching_tiles = (visible & (mismatch < _MISMATCH_IN_A_TILE * detail)).sum(axis=1)
    alike: NDArray[np.bool_] = (all_over & visible.any(axis=1)) | (matching_tiles >= _MIN_MATCHING_TILES)
    return alike


def _compared(ones: _Pixels, others: _Pixels) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each pair and tile, the energy of both images' edges, and that of their difference."""
    first, second = _edges(ones), _edges(others)
    detail = np.vecdot(first, first) + np.vecdot(second, second)
    return detail, detail - 2 * np.vecdot(first, second)


def _edges(thumbnails: _Pixels) -> NDArray[np.float32]:
    tiles = thumbnails.reshape(len(thumbnails), _TILES, _ACROSS, _TILES, _ACROSS, -1)
    pixels = tiles.transpose(0, 1, 3, 5, 2, 4).reshape(-1, _ACROSS**2).astype(np.float32)
    return np.asarray(pixels @ _edge_weights()).reshape(len(thumbnails), _TILES**2, -1)


@cache
def _edge_weights() -> NDArray[np.float32]:
    """From a tile's pixels to the steps between neighbours, less their mean: an even slope is no detail."""
    pixels = np.eye(_ACROSS**2, dtype=np.float32).reshape(-1, _ACROSS, _ACROSS)
    steps = [np.diff(pixels, axis=axis).reshape(_ACROSS**2, -1) for axis in (1, 2)]
    return np.hstack([each - each.mean(axis=1, keepdims=True) for each in steps])


def _joined(groups: _Indices, images: _Indices, others: _Indices) -> _Indices:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(images)), (groups[images], groups[others])), shape=(len(groups),) * 2)
    parts = connected_components(links, directed=False)[1][groups]
    _, firsts, part_of = np.unique(parts, return_index=True, return_inverse=True)
    return firsts[part_of]


class Look(NamedTuple):
    content: str  # equal for two files with the same pixels, whatever their names, formats and metadata
    is_blank: bool
    fingerprint: bytes
    grey: bytes

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        content, *rest = _PACKED.unpack(packed)
        return cls(content.decode(), *rest)


def packed_look(image: Image.Image) -> bytes:
    content = hashlib.sha256(f"{image.size}".encode() + image.tobytes()).hexdigest()[:16]
    grey = image.convert("L").resize(GREY_SIZE, Image.Resampling.LANCZOS)
    return _PACKED.pack(content.encode(), is_blank(image), fingerprint_of(image), grey.tobytes())

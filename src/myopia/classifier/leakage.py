"""Knowing again the images that a classifier was fitted on, their near copies and their groups.

The file is shared, so it holds no thumbnails: only hashes of 256 bits, of images and of groups.
"""

import base64
import hashlib
from collections.abc import Iterable, Iterator

import imagehash
import numpy as np
from PIL import Image

from myopia.data.dataset import Example
from myopia.data.images.near_copies import GREY_SIZE
from myopia.data.pictures import look_at
from myopia.errors import MyopiaError
from myopia.runner.job import Job

_WORDS = 4
_CELLS = 16  # along each side of a hash

# The most bits in which two hashes may differ.
_SAME_NAME = 0
_SAME_PICTURE = 20  # re-saved photos differ in up to 16, and two handwritten ones in as few as 28
_SAME_SCENE = 24  # an animal that moves changes about 15, and other photos differ in 37 or more

_MAX_EVEN_STEPS = 1 / 4


def _hashes(job: Job, example: Example, poses: Iterable[Image.Transpose] = ()) -> Iterator[tuple[bytes, int]]:
    """Each with the number of bits in which another may differ."""
    look = look_at(example, job.image, job.photos)
    if example.group:
        yield hashlib.sha256(example.group.encode()).digest(), _SAME_NAME
    if look.is_blank:
        yield hashlib.sha256(look.content.encode()).digest(), _SAME_NAME
        return
    small = Image.frombytes("L", GREY_SIZE, look.grey)
    for view in [small, *(small.transpose(pose) for pose in poses)]:
        yield np.packbits(imagehash.phash(view, _CELLS).hash).tobytes(), _SAME_PICTURE
        # A change in one place alters bits all over the perceptual hash, but only its own in this one.
        if _has_detail_all_over(view):
            yield np.packbits(imagehash.dhash(view, _CELLS).hash).tobytes(), _SAME_SCENE


def _has_detail_all_over(view: Image.Image) -> bool:
    """Two things on one plain ground have most of their difference hash in common."""
    cells = np.asarray(view.resize((_CELLS + 1, _CELLS), Image.Resampling.LANCZOS), dtype=int)
    return bool((np.abs(np.diff(cells)) <= 1).mean() < _MAX_EVEN_STEPS)


def fitted_images(job: Job, examples: Iterable[Example]) -> str:
    hashes = {each for example in examples for each, _ in _hashes(job, example)}
    return base64.b64encode(b"".join(sorted(hashes))).decode()


def seen_before(job: Job, stored: str) -> set[str]:
    """The ids of the images that were fitted on, their near copies, and all that share a group with one."""
    try:
        known = np.frombuffer(base64.b64decode(stored), np.uint64).reshape(-1, 1, _WORDS)
    except ValueError:
        raise MyopiaError("The classifier's fitted_images is damaged. Remove it, or fit again.") from None

    def is_known(example: Example) -> bool:
        hashes, most_bits = zip(*_hashes(job, example, Image.Transpose), strict=True)
        words = np.frombuffer(b"".join(hashes), np.uint64).reshape(-1, _WORDS)
        return bool((np.bitwise_count(known ^ words).sum(axis=2) <= most_bits).any())

    seen = {example.id for example in job.examples if is_known(example)}
    groups = {job.groups[image] for image in seen if image in job.groups}
    return seen | {image for image, group in job.groups.items() if group in groups}

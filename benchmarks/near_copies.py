"""Finding near copies, against a scan of all pairs of the same hashes.

    python benchmarks/near_copies.py FOLDER_OF_JPEGS [COUNT]

The images are random crops of the photos. Every tenth has a turned, re-saved copy, and a tenth are
frames of one scene.
"""

import io
import sys
from pathlib import Path
from time import process_time

import numpy as np
from PIL import Image

from myopia.data.images.near_copies import fingerprint_of, near_copy_groups

photos = [Image.open(path).convert("RGB") for path in sorted(Path(sys.argv[1]).rglob("*.jpg"))]
tenth = int(sys.argv[2]) // 10 if len(sys.argv) > 2 else 5000
luck = np.random.default_rng(0)


def crop():
    photo = photos[luck.integers(len(photos))]
    left, top = (luck.integers(side - 64) for side in photo.size)
    return photo.crop((left, top, left + 64, top + 64))


def copy_of(image):
    saved = io.BytesIO()
    image.transpose(Image.Transpose(luck.integers(7))).save(saved, "jpeg")
    return Image.open(saved).convert("RGB")


def frame_of(image):
    return Image.fromarray(np.clip(image + luck.normal(0, 3, (64, 64, 3)), 0, 255).astype(np.uint8))


originals, scene = [crop() for _ in range(8 * tenth)], photos[0].resize((64, 64))
images = [*originals, *map(copy_of, originals[:tenth]), *(frame_of(scene) for _ in range(tenth))]
start = process_time()
fingerprints = [fingerprint_of(image) for image in images]
print(f"{len(images)} fingerprints: {process_time() - start:.1f} CPU s")

start = process_time()
groups = np.array(near_copy_groups(fingerprints))
ours = process_time() - start
found = np.mean(groups[:tenth] == groups[8 * tenth : 9 * tenth])
print(f"grouping: {ours:.1f} CPU s, {found:.1%} of the copies, {len(set(groups[-tenth:]))} group of frames")

hashes = np.frombuffer(b"".join(each.hash for each in fingerprints), np.uint64).reshape(-1, 4)
sample = hashes[:100]
start = process_time()
for each in sample:
    np.bitwise_count(hashes ^ each).sum(axis=1)
scan = (process_time() - start) / len(sample) * len(hashes) * 8 / 2
print(
    f"all pairs in 8 poses, hashes only, scaled up from 100 rows: {scan:.0f} CPU s, {scan / ours:.0f} times"
)

"""The images of a report or a contact sheet: embedded, or only linked where they may not be passed on."""

import csv
import io
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from myopia.config.schema import Config, ImageConfig
from myopia.data.dataset import Example, LabelledImages, class_counts, dataset_warnings, headline
from myopia.data.images.photos import decode_image, open_photo
from myopia.data.own_datasets import own_dataset_files
from myopia.data.sampling import balanced_order, by_class
from myopia.errors import MyopiaError
from myopia.io.files import workflow_root
from myopia.report.pages import as_base64, render

MAX_ON_A_SHEET = 3000  # or one for each class
_BYTES_ON_A_SHEET = 6000  # for an image
_DECODERS = 4  # each holds one decoded photo in memory
_AT_MOST = ImageConfig(max_side=2048)
LARGEST_SIDE = 320
_SMALLEST_SIDE = 16
_PIXELS_IN_A_BYTE = 8  # of a photo that compresses well: a first guess, which saves encodings
_LOSSLESS_PIXELS = 32 * 32  # at this size a reader looks at single pixels


class Picture(NamedTuple):
    """It has a thumbnail or a link. One that cannot be read has neither."""

    thumbnail: bytes | None = None
    link: str | None = None
    credit: tuple[str, str] | None = None  # the photographer and the source, where CC BY 2.0 asks for them


def is_private(config: Config, name: str, examples: Iterable[Example] = ()) -> bool:
    """Whether no page may hold these images. A private dataset's photos stay so under any other name."""
    if name == "mscoco":  # each of COCO's photos has a licence of its own
        return True
    private = {other: entry for other, entry in config.datasets.items() if entry.private}
    own = [entry for entry in private.values() if entry.images or entry.labels]
    if name in private or not own:
        return name in private
    files = {Path(example.file).resolve() for example in examples if example.file}
    listed = {Path(file).resolve() for entry in own for file in own_dataset_files(entry)}
    if name in config.datasets:
        return bool(files & listed)
    # A photo that was put beside them later counts too, since the config has it as no other dataset.
    places = (Path(entry.images or entry.labels or "").resolve() for entry in own)
    folders = [place if place.is_dir() else place.parent for place in places]
    return bool(files & listed) or any(file.is_relative_to(folder) for file in files for folder in folders)


def pictures_of(
    examples: Sequence[Example | None], embedded: int, allowance: int, photos: bool = True
) -> list[Picture]:
    """The first `embedded` take at most `allowance` bytes together, and the rest are linked."""

    def small(example: Example | None) -> Picture:
        with suppress(MyopiaError, OSError):
            if example:
                data = example.read()
                image = open_photo(data, _AT_MOST.size_for) if photos else decode_image(data).convert("RGB")
                share = allowance // min(embedded, len(examples))
                return Picture(thumbnail(image, share), credit=_credit(example, data))
        return Picture()

    with ThreadPoolExecutor(_DECODERS) as pool:
        first = list(pool.map(small, examples[:embedded]))
    return first + [Picture(link=_link(example) if example else None) for example in examples[embedded:]]


def _credit(example: Example, data: bytes) -> tuple[str, str] | None:
    """Of one of the flowers that we ship, or a copy of it."""
    file, row = _flowers().get(Path(example.file or "").name, (None, {}))
    return (row["photographer"], row["source"]) if file and file.read_bytes() == data else None


@cache
def _flowers() -> dict[str, tuple[Path, dict[str, str]]]:
    folder = workflow_root() / "data/starter/flowers"
    rows = csv.DictReader((folder / "labels.csv").read_text("utf-8").splitlines())
    return {Path(row["image"]).name: (folder / row["image"], row) for row in rows}


def _link(example: Example) -> str | None:
    return Path(example.file).absolute().as_uri() if example.file else example.url


def thumbnail(image: Image.Image, allowance: int) -> bytes:
    """WebP, shrunk until it fits."""
    small = image.copy()
    side = min(LARGEST_SIDE, max(_SMALLEST_SIDE, math.isqrt(_PIXELS_IN_A_BYTE * allowance)))
    small.thumbnail((side, side))
    if small.width * small.height <= _LOSSLESS_PIXELS and len(exact := _webp(small, True)) <= allowance:
        return exact
    while len(encoded := _webp(small, False)) > allowance and max(small.size) > _SMALLEST_SIDE:
        side = max(_SMALLEST_SIDE, int(0.9 * max(small.size) * (allowance / len(encoded)) ** 0.5))
        small.thumbnail((side, side))
    return encoded


def _webp(image: Image.Image, lossless: bool) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "webp", lossless=lossless, quality=20 if lossless else 85, method=2)
    return encoded.getvalue()


def examples_to_show(dataset: LabelledImages, per_class: int) -> list[Example]:
    """Those that the smallest `limit` would take."""
    per_class = max(1, min(per_class, MAX_ON_A_SHEET // len(dataset.classes)))
    alive = balanced_order([each for each in dataset.examples if each.id not in dataset.dead])
    return [example for examples in by_class(alive).values() for example in examples[:per_class]]


def contact_sheet(dataset: LabelledImages, shown: list[Example], *, private: bool) -> str:
    """A few images of each class, in which a wrong label is seen at a glance. `private` ones are linked."""
    images = defaultdict(list)
    pictures = pictures_of(shown, 0 if private else len(shown), _BYTES_ON_A_SHEET * len(shown))
    for example, (small, link, credit) in zip(shown, pictures, strict=True):
        source = f"data:image/webp;base64,{as_base64(small)}" if small else link
        images[example.label].append((example.id, source, credit))
    return render(
        "contact_sheet.html.jinja",
        headline=headline(dataset),
        warnings=dataset_warnings(dataset),
        dataset=dataset,
        counts=class_counts(dataset),
        images=images,
        private=private,
    )

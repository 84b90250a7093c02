"""One HTML page with a few images of each class, in which a wrong label is seen at a glance."""

import base64
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from myopia.data.dataset import Example, LabelledImages
from myopia.data.images.photos import open_photo
from myopia.data.pictures import ImageSettings
from myopia.data.sampling import balanced_order
from myopia.data.summary import class_counts, dataset_warnings, headline
from myopia.report.thumbnails import thumbnail

MAX_IMAGES = 3000  # or one for each class
_SMALL = ImageSettings(max_side=192)
_BYTES_FOR_AN_IMAGE = 6000
_DECODERS = 4


def examples_to_show(dataset: LabelledImages, per_class: int) -> list[Example]:
    """Those that the smallest `limit` would take."""
    per_class = max(1, min(per_class, MAX_IMAGES // len(dataset.classes)))
    by_class: dict[int, list[Example]] = defaultdict(list)
    for example in balanced_order([each for each in dataset.examples if each.id not in dataset.dead]):
        by_class[example.label].append(example)
    return [example for examples in by_class.values() for example in examples[:per_class]]


def contact_sheet(dataset: LabelledImages, shown: list[Example]) -> str:
    images = defaultdict(list)
    with ThreadPoolExecutor(_DECODERS) as pool:
        for example, data in zip(shown, pool.map(_thumbnail, shown), strict=True):
            images[example.label].append((example.id, data))
    template = files(__package__).joinpath("contact_sheet.html.jinja").read_text("utf-8")
    return (
        Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
        .from_string(template)
        .render(
            headline=headline(dataset),
            warnings=dataset_warnings(dataset),
            dataset=dataset,
            counts=class_counts(dataset),
            images=images,
        )
    )


def _thumbnail(example: Example) -> str:
    photo = open_photo(example.read(), _SMALL.size_for)
    return base64.b64encode(thumbnail(photo, _BYTES_FOR_AN_IMAGE)).decode()

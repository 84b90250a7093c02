"""One HTML page with a few images of each class, in which a wrong label is seen at a glance."""

import base64
from collections import defaultdict

from myopia.data.dataset import Example, LabelledImages
from myopia.data.sampling import balanced_order
from myopia.data.summary import class_counts, dataset_warnings, headline
from myopia.report.images import pictures_of
from myopia.report.templates import render

MAX_IMAGES = 3000  # or one for each class
_BYTES_FOR_AN_IMAGE = 6000


def examples_to_show(dataset: LabelledImages, per_class: int) -> list[Example]:
    """Those that the smallest `limit` would take."""
    per_class = max(1, min(per_class, MAX_IMAGES // len(dataset.classes)))
    by_class: dict[int, list[Example]] = defaultdict(list)
    for example in balanced_order([each for each in dataset.examples if each.id not in dataset.dead]):
        by_class[example.label].append(example)
    return [example for examples in by_class.values() for example in examples[:per_class]]


def contact_sheet(dataset: LabelledImages, shown: list[Example], *, private: bool) -> str:
    """Images that are `private` are linked, so that the page shows them only where their files are."""
    images = defaultdict(list)
    pictures = pictures_of(shown, 0 if private else len(shown), _BYTES_FOR_AN_IMAGE * len(shown))
    for example, (small, link, credit) in zip(shown, pictures, strict=True):
        source = f"data:image/webp;base64,{base64.b64encode(small).decode()}" if small else link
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

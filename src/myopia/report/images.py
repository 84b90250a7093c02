"""The images of a report: embedded as thumbnails, or only linked where they may not be passed on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from myopia.config.schema import Config, DatasetConfig
from myopia.data.dataset import Example
from myopia.data.images.photos import UnreadableImage, decode_image, open_photo
from myopia.data.pictures import ImageSettings
from myopia.errors import MyopiaError
from myopia.paper.names import PAPER_DATASETS
from myopia.report.payload import Pictures
from myopia.report.thumbnails import thumbnail
from myopia.runner.inputs import load_dataset

_DECODERS = 4  # each holds one decoded photo in memory
_AT_MOST = ImageSettings(max_side=2048)
_CREDITS = {
    "data/starter/flowers": "The photos are under CC BY 2.0, and reduced. MYOPIA's file "
    "data/starter/flowers/labels.csv credits each one's photographer and links its source."
}


def credits_of(config: Config, name: str) -> str | None:
    """What the licence of bundled photos asks for wherever they are shown."""
    entry = config.datasets.get(name, DatasetConfig()).model_dump_json()
    return next((text for folder, text in _CREDITS.items() if folder in entry), None)


def pictures_of(config: Config, name: str, image_ids: Sequence[str], allowance: int) -> Pictures:
    """The thumbnails take at most `allowance` bytes together."""
    dataset = load_dataset(config, name)
    by_id = {example.id: example for example in dataset.examples}
    if missing := [image for image in image_ids if image not in by_id]:
        raise MyopiaError(f'{dataset.title} no longer has the image "{missing[0]}". Rebuild the predictions.')
    entry, is_papers = config.datasets.get(name, DatasetConfig()), name in PAPER_DATASETS

    def shown_as(example: Example) -> tuple[bytes | None, str | None]:
        if entry.private or (is_papers and example.url):
            return None, _link(example)
        return _thumbnail(example, dataset.photos, allowance // len(image_ids)), None

    with ThreadPoolExecutor(_DECODERS) as pool:
        shown = list(pool.map(shown_as, map(by_id.__getitem__, image_ids)))
    return Pictures([small for small, _ in shown], [link for _, link in shown])


def pictures_of_photos(photos: Sequence[Example | None], most: int, allowance: int) -> Pictures:
    """The first `most` are embedded, and the rest linked. One that cannot be read has no picture."""

    def embedded(photo: Example | None) -> bytes | None:
        with suppress(MyopiaError, OSError):
            return _thumbnail(photo, True, allowance // min(most, len(photos))) if photo else None
        return None

    with ThreadPoolExecutor(_DECODERS) as pool:
        thumbnails = list(pool.map(embedded, photos[:most]))
    links = [_link(photo) if photo else None for photo in photos[most:]]
    return Pictures(thumbnails + [None] * len(links), [None] * len(thumbnails) + links)


def _link(example: Example) -> str | None:
    return Path(example.file).absolute().as_uri() if example.file else example.url


def _thumbnail(example: Example, photo: bool, allowance: int) -> bytes:
    try:
        image = (
            open_photo(example.read(), _AT_MOST.size_for)
            if photo
            else decode_image(example.read()).convert("RGB")
        )
    except UnreadableImage as error:
        raise MyopiaError(f"Image {example.id}: {error}") from error
    return thumbnail(image, allowance)

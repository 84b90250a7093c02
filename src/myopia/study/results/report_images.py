"""The images of a report: embedded as thumbnails, or only linked where they may not be passed on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from myopia.datasets.dataset import Example
from myopia.datasets.photos import UnreadableImage, decode_image, open_photo
from myopia.datasets.pictures import ImageSettings
from myopia.errors import MyopiaError
from myopia.paper.names import PAPER_DATASETS
from myopia.render.report.payload import Pictures
from myopia.render.report.thumbnails import thumbnail
from myopia.study.config.schema import Config, DatasetConfig
from myopia.study.running.inputs import load_dataset

_DECODERS = 4  # each holds one decoded photo in memory
_AT_MOST = ImageSettings(max_side=2048)


def pictures_of(config: Config, name: str, image_ids: Sequence[str], allowance: int) -> Pictures:
    """The thumbnails take at most `allowance` bytes together."""
    dataset = load_dataset(config, name)
    by_id = {example.id: example for example in dataset.examples}
    if missing := [image for image in image_ids if image not in by_id]:
        raise MyopiaError(f'{dataset.title} no longer has the image "{missing[0]}". Rebuild the predictions.')
    entry, is_papers = config.datasets.get(name, DatasetConfig()), name in PAPER_DATASETS

    def shown_as(example: Example) -> tuple[bytes | None, str | None]:
        if entry.private or (is_papers and example.url):
            return None, Path(example.file).absolute().as_uri() if example.file else example.url
        return _thumbnail(example, dataset.photos, allowance // len(image_ids)), None

    with ThreadPoolExecutor(_DECODERS) as pool:
        shown = list(pool.map(shown_as, map(by_id.__getitem__, image_ids)))
    return Pictures([small for small, _ in shown], [link for _, link in shown])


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

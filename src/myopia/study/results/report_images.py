"""The images of a report: embedded as thumbnails, or only linked where they may not be passed on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from myopia.datasets.dataset import Example
from myopia.datasets.listings import list_dataset
from myopia.datasets.photos import UnreadableImage, decode_image, open_photo
from myopia.errors import MyopiaError
from myopia.paper.names import PAPER_DATASETS
from myopia.render.report.payload import Pictures
from myopia.render.report.thumbnails import thumbnail
from myopia.study.config.schema import Config, DatasetConfig
from myopia.study.planning.paths import DOWNLOADS
from myopia.study.running.inputs import load_dataset

_DECODERS = 4  # each holds one decoded photo in memory


def pictures_of(config: Config, name: str, image_ids: Sequence[str], allowance: int) -> Pictures:
    """The thumbnails take at most `allowance` bytes together."""
    dataset = load_dataset(config, name)
    by_id = {example.id: example for example in dataset.examples}
    if missing := [image for image in image_ids if image not in by_id]:
        raise MyopiaError(f'{dataset.title} no longer has the image "{missing[0]}". Rebuild the predictions.')
    entry, is_papers = config.datasets.get(name, DatasetConfig()), name in PAPER_DATASETS
    files = _file_urls(entry) if entry.private and not is_papers else {}

    def shown_as(example: Example) -> tuple[bytes | None, str | None]:
        if entry.private or (is_papers and example.url):
            return None, example.url or files.get(example.id)
        return _thumbnail(example, dataset.photos, allowance // len(image_ids)), None

    with ThreadPoolExecutor(_DECODERS) as pool:
        shown = list(pool.map(shown_as, map(by_id.__getitem__, image_ids)))
    return Pictures([small for small, _ in shown], [link for _, link in shown])


def _file_urls(entry: DatasetConfig) -> dict[str, str]:
    """By image id. An image inside a Parquet file has none."""
    columns = (entry.image_column, entry.label_column)
    listing = list_dataset(entry.images, entry.labels, *columns, entry.split, DOWNLOADS)
    return {each.id: Path(each.file).absolute().as_uri() for each in listing.entries if each.file}


def _thumbnail(example: Example, photo: bool, allowance: int) -> bytes:
    try:
        image = open_photo(example.read()) if photo else decode_image(example.read()).convert("RGB")
    except UnreadableImage as error:
        raise MyopiaError(f"Image {example.id}: {error}") from error
    return thumbnail(image, allowance)

"""Downloading images by URL: in parallel, resumably, and each decoded before it is kept."""

import re
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlsplit

from myopia.data.dataset import Example
from myopia.data.images.image_files import MAX_MEGABYTES, read_image_file
from myopia.errors import MyopiaError, raise_problems
from myopia.io.files import digest, replacing, write_text
from myopia.io.locations import check_base, check_url, is_url, url_path_parts
from myopia.io.web import TransferFailed, download

WORKERS = 16
COCO_HOST = "images.cocodataset.org"
COCO_ON_S3 = f"https://s3.amazonaws.com/{COCO_HOST}"  # the same bytes, with a valid certificate
_FAILURES_TO_GIVE_UP = 16  # in a row, on one host


@dataclass
class Downloaded:
    dead: set[str] = field(default_factory=set)  # URLs
    failed: dict[str, str] = field(default_factory=dict)  # the cause, by URL


def image_path(url: str, images_folder: Path) -> Path:
    suffix = re.search(r"\.[A-Za-z0-9]{1,5}$", url.partition("?")[0])
    return images_folder / (digest(url)[:24] + (suffix[0].lower() if suffix else ""))


def read_download(url: str, images_folder: Path) -> bytes:
    try:
        return image_path(url, images_folder).read_bytes()
    except OSError as error:
        raise MyopiaError(f"{url}: not yet downloaded to {images_folder}. Run the fetch target.") from error


def download_images(
    examples: Iterable[Example], images_folder: Path, mirror: str | None = None
) -> frozenset[str]:
    """Download the examples that have a URL, and return the ids of those that are gone for good."""
    urls = {example.id: example.url for example in examples if example.url}
    outcome = download_urls(urls.values(), images_folder, mirror)
    raise_problems(
        "Not every image could be downloaded. The same command resumes",
        [f"image {name}: {outcome.failed[url]}" for name, url in urls.items() if url in outcome.failed],
    )
    return frozenset(name for name, url in urls.items() if url in outcome.dead)


def download_urls(urls: Iterable[str], images_folder: Path, mirror: str | None = None) -> Downloaded:
    downloader = _Downloader(images_folder, mirror)
    wanted = list(dict.fromkeys(urls))
    absent = [url for url in wanted if not image_path(url, images_folder).exists()]
    remembered = {url for url in absent if downloader.dead_marker(url).exists()}
    # Looking in a folder is free, and the file may have been added since.
    pending = [url for url in absent if url not in remembered or downloader.in_mirror_folder(url)]
    outcome = Downloaded(dead=remembered.difference(pending))
    if not pending:
        return outcome
    if downloader.mirror_folder and not downloader.mirror_folder.is_dir():
        raise MyopiaError(f"{mirror}: the mirror is not a folder. Give a folder or base URL of images.")
    pool = ThreadPoolExecutor(WORKERS)
    try:
        for url, failure in zip(pending, pool.map(downloader.fetch, pending), strict=True):
            if isinstance(failure, TransferFailed) and failure.gone:
                outcome.dead.add(url)
            elif failure:
                outcome.failed[url] = str(failure)
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the whole queue
    if len(outcome.dead) == len(wanted):
        where = f"mirror {mirror}" if mirror else f"host {urlsplit(wanted[0]).netloc}"
        raise MyopiaError(
            f"None of the {len(wanted)} images was found, so the {where} is probably wrong. "
            f"Check that it serves {wanted[0]}."
        )
    if len(outcome.dead) + len(outcome.failed) < len(wanted):  # "gone" is believed once something works
        for url in outcome.dead - remembered:
            write_text(downloader.dead_marker(url), f"{url}\n")
    return outcome


class _Downloader:
    def __init__(self, images_folder: Path, mirror: str | None) -> None:
        if mirror:
            check_base(mirror, "The image mirror")
        self.images_folder = images_folder
        self.mirror_url = mirror.rstrip("/") if mirror and is_url(mirror) else None
        self.mirror_folder = Path(mirror).resolve() if mirror and not self.mirror_url else None
        self.failures_in_a_row: Counter[str] = Counter()  # by host

    def dead_marker(self, url: str) -> Path:
        mirror = str(self.mirror_url or self.mirror_folder or "")
        return self.images_folder / "dead" / digest([url, mirror])[:24]

    def in_mirror_folder(self, url: str) -> Path | None:
        if self.mirror_folder is None:
            return None
        places = (self.mirror_folder / path for path in _mirror_paths(url))
        return next((place for place in places if place.is_file()), None)

    def fetch(self, url: str) -> MyopiaError | None:
        try:
            check_url(url)
            with replacing(image_path(url, self.images_folder)) as draft:
                if self.mirror_folder:
                    self._copy(url, draft)
                elif self.mirror_url:
                    self._from_mirror(url, draft)
                else:
                    self._from_host(url, draft)
        except MyopiaError as error:
            return error
        except OSError as error:
            return MyopiaError(f"cannot be saved in {self.images_folder} ({error.strerror}).")
        return None

    def _copy(self, url: str, draft: Path) -> None:
        original = self.in_mirror_folder(url)
        if original is None:
            raise TransferFailed("not in the mirror", status=404)
        draft.write_bytes(read_image_file(original))
        _verify(draft, original)

    def _from_mirror(self, url: str, draft: Path) -> None:
        failures = []
        for path in _mirror_paths(url):
            try:
                return self._download(f"{self.mirror_url}/{quote(path)}", draft)
            except TransferFailed as failure:
                failures.append(failure)
        raise min(failures, key=lambda failure: failure.gone)  # dead only if it is gone from every place

    def _from_host(self, url: str, draft: Path) -> None:
        parts = urlsplit(url)
        if parts.hostname == COCO_HOST:
            with suppress(TransferFailed):  # the URL as published has the last word
                return self._download(COCO_ON_S3 + parts.path, draft)
        return self._download(url, draft)

    def _download(self, url: str, draft: Path) -> None:
        host = urlsplit(url).netloc
        if self.failures_in_a_row[host] >= _FAILURES_TO_GIVE_UP:
            raise TransferFailed(f"not tried, since {host} keeps failing.")
        try:
            download(url, draft, MAX_MEGABYTES)
        except TransferFailed as failure:
            self.failures_in_a_row[host] = self.failures_in_a_row[host] + 1 if failure.passing else 0
            raise TransferFailed(f"{url}: {str(failure).rstrip('.')}.", failure.status) from failure
        self.failures_in_a_row[host] = 0
        _verify(draft, url)


def _mirror_paths(url: str) -> list[str]:
    steps = url_path_parts(url)
    return list(dict.fromkeys(["/".join(steps), "".join(steps[-1:])]))


def _verify(draft: Path, origin: object) -> None:
    from myopia.data.images.photos import UnreadableImage, decode_image

    try:
        decode_image(draft.read_bytes())
    except UnreadableImage as error:
        raise TransferFailed(f"{origin}: {error}", status=200) from error

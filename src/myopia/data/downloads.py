"""Downloading images by URL: in parallel, resumably, and each decoded before it is kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from myopia.data.dataset import Example
from myopia.data.images.image_files import MAX_MEGABYTES, read_image_file
from myopia.errors import MyopiaError, Problem, raise_problems
from myopia.io.files import digest, replacing, write_text
from myopia.io.web import TransferFailed, check_base, check_url, download, is_url

WORKERS = 16
COCO_HOST = "images.cocodataset.org"
COCO_ON_S3 = f"https://s3.amazonaws.com/{COCO_HOST}"  # the same bytes, with a valid certificate
_FAILURES_TO_GIVE_UP = 16  # in a row, on one host


def image_path(url: str, images_folder: Path) -> Path:
    suffix = re.search(r"\.[A-Za-z0-9]{1,5}$", url.partition("?")[0])
    return images_folder / (digest(url)[:24] + (suffix[0].lower() if suffix else ""))


def read_download(url: str, images_folder: Path) -> bytes:
    try:
        return image_path(url, images_folder).read_bytes()
    except OSError as error:
        raise MyopiaError(f"{url}: not yet downloaded to {images_folder}. Run the fetch target.") from error


def download_images(examples: Iterable[Example], folder: Path, mirror: str | None = None) -> frozenset[str]:
    """Download the examples that have a URL, and return the ids of those that are gone for good."""
    urls = {example.id: example.url for example in examples if example.url}
    downloader = _Downloader(folder, mirror)
    wanted = list(dict.fromkeys(urls.values()))
    absent = [url for url in wanted if not image_path(url, folder).exists()]
    dead = set(filter(downloader.is_known_to_be_dead, absent))
    pending = [url for url in absent if url not in dead]
    pool = ThreadPoolExecutor(WORKERS)
    try:
        outcomes = zip(pending, pool.map(downloader.fetch, pending), strict=True)
        failures = {url: failure for url, failure in outcomes if failure}
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the whole queue
    gone = {url for url, failure in failures.items() if failure.gone}
    if gone and len(dead | gone) == len(wanted):
        where = f"mirror {mirror}" if mirror else f"host {urlsplit(wanted[0]).netloc}"
        raise MyopiaError(f"No image was found, so the {where} is probably wrong. Does it have {wanted[0]}?")
    if len(dead) + len(failures) < len(wanted):  # "gone" is believed once something works
        for url in gone:
            write_text(downloader.dead_marker(url), f"{url}\n")
    failed = {name: failures[url] for name, url in urls.items() if url in failures and url not in gone}
    problems = [Problem(f"image {name}", str(failure)) for name, failure in failed.items()]
    raise_problems("Not every image could be downloaded. The same command resumes", problems)
    return frozenset(name for name, url in urls.items() if url in dead or url in gone)


class _Downloader:
    def __init__(self, folder: Path, mirror: str | None) -> None:
        check_base(mirror or "", "The image mirror")
        self.folder = folder
        self.mirror = mirror and (mirror.rstrip("/") if is_url(mirror) else str(Path(mirror).resolve()))
        self.failures_in_a_row: Counter[str] = Counter()  # by host

    def dead_marker(self, url: str) -> Path:
        return self.folder / "dead" / digest([url, self.mirror or ""])[:24]

    def is_known_to_be_dead(self, url: str) -> bool:
        """Looking in a mirror folder is free, and the file may have been added since."""
        is_marked = self.dead_marker(url).exists()
        return is_marked and not any(isinstance(each, Path) and each.is_file() for each in self._places(url))

    def _places(self, url: str) -> Sequence[str | Path]:
        """In a mirror, the image may lie under its whole path or under its name alone."""
        if not self.mirror:
            return [COCO_ON_S3 + urlsplit(url).path, url] if urlsplit(url).hostname == COCO_HOST else [url]
        steps = re.split(r"[/\\]", unquote(urlsplit(url).path))
        steps = [step for step in steps if step not in ("", ".", "..") and "\0" not in step]
        paths = dict.fromkeys(["/".join(steps), "".join(steps[-1:])])
        return [f"{self.mirror}/{quote(p)}" if is_url(self.mirror) else Path(self.mirror, p) for p in paths]

    def fetch(self, url: str) -> TransferFailed | None:
        from myopia.data.images.photos import decode_image

        try:
            check_url(url)
        except MyopiaError as error:
            return TransferFailed(str(error))
        failures = []
        for place in self._places(url):
            try:
                with replacing(image_path(url, self.folder)) as draft:
                    self._copy(place, draft)
                    decode_image(draft.read_bytes())
                return None
            except TransferFailed as failure:
                failures.append(failure)
            except (MyopiaError, OSError) as error:
                failures.append(TransferFailed(f"{place}: {error}"))
        # It is gone from a mirror only if from every place. Otherwise the published URL has the last word.
        return min(failures, key=lambda failure: failure.gone) if self.mirror else failures[-1]

    def _copy(self, place: str | Path, draft: Path) -> None:
        if isinstance(place, Path):
            if not place.is_file():
                status = 404 if Path(str(self.mirror)).is_dir() else None
                raise TransferFailed(f"not in the mirror {self.mirror}", status)
            draft.write_bytes(read_image_file(place))
            return
        host = urlsplit(place).netloc
        if self.failures_in_a_row[host] >= _FAILURES_TO_GIVE_UP:
            raise TransferFailed(f"not tried, since {host} keeps failing")
        try:
            download(place, draft, MAX_MEGABYTES)
        except TransferFailed as failure:
            self.failures_in_a_row[host] = self.failures_in_a_row[host] + 1 if failure.passing else 0
            raise
        self.failures_in_a_row[host] = 0

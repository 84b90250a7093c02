"""Checking a URL, and fetching one file over HTTP with bounded retries."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from myopia.errors import MyopiaError
from myopia.io.files import MEGABYTE

USER_AGENT = "myopia-benchmark"  # some image hosts refuse a library's default
BACKOFF_SECONDS = 1
_TIMEOUTS = (5, 30)  # seconds to connect, and of silence
_MAX_SECONDS = 600
_GONE = (404, 410)
_PASSING = (408, 425, 429, *range(500, 600))


class TransferFailed(MyopiaError):
    """Gives the cause in a few words. The caller says which file it was, and the remedy."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status  # None when there was no complete reply
        self.gone = status in _GONE
        self.passing = status is None or status in _PASSING


def is_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def is_hub(location: str) -> bool:
    return location.startswith("hf://")


def check_url(url: str) -> None:
    """Never repeats the URL, which may hold a password."""
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        has_host = False
    if not has_host or not is_url(url):
        raise MyopiaError("the URL is not of the form http(s)://HOST/PATH. Correct it.")
    if "@" in parts.netloc:
        raise MyopiaError(
            "the URL holds a user name or password, which would be written into results. "
            "Remove them, and put them in ~/.netrc."
        )


def check_base(location: str, role: str) -> None:
    """Refuse a location that is neither a folder nor a URL to which a file's path can be added."""
    if "://" not in location:
        return
    try:
        check_url(location)
    except MyopiaError as error:
        raise MyopiaError(f"{role}: {error}") from None
    if "?" in location or "#" in location:
        raise MyopiaError(f"{role}: a base URL cannot hold ? or #. Give the URL of the folder alone.")


def download(url: str, target: Path, max_megabytes: int) -> None:
    deadline = time.monotonic() + _MAX_SECONDS
    with response_to(url, retries=2) as response, target.open("wb") as file:
        # read1 returns what has arrived, so that a trickle of bytes cannot outlast the deadline.
        while chunk := response.raw.read1(1 << 16, decode_content=True):
            file.write(chunk)
            if file.tell() > max_megabytes * MEGABYTE:
                raise TransferFailed(f"larger than the limit of {max_megabytes} MB", 200)
            if time.monotonic() > deadline:
                raise TransferFailed(f"not complete after {_MAX_SECONDS} seconds")


@contextmanager
def response_to(url: str, retries: int) -> Iterator[Any]:
    """One with the status 200, whose body is not yet read."""
    import requests
    from urllib3 import Retry, exceptions

    retry = Retry(
        retries,
        status_forcelist=_PASSING,
        backoff_factor=BACKOFF_SECONDS,
        retry_after_max=30,
        raise_on_status=False,
    )
    try:
        with requests.Session() as session:
            session.headers["User-Agent"] = USER_AGENT
            for scheme in ("http://", "https://"):
                session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
            with session.get(url, stream=True, timeout=_TIMEOUTS) as response:
                if response.status_code != 200:
                    raise TransferFailed(f"HTTP {response.status_code}", response.status_code)
                yield response
    # The libraries' own messages are long, and may repeat a proxy's password.
    except requests.exceptions.SSLError as error:
        raise TransferFailed("the TLS handshake or certificate check failed") from error
    except requests.ConnectionError as error:
        raise TransferFailed("no connection, or no answer in time") from error
    except (requests.RequestException, exceptions.HTTPError, ValueError) as error:
        raise TransferFailed(f"the transfer broke off: {type(error).__name__}") from error

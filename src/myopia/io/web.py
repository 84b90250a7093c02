"""One file over HTTP, with bounded retries."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from myopia.errors import MyopiaError
from myopia.io.files import MEGABYTE

if TYPE_CHECKING:
    from tenacity import RetryCallState

USER_AGENT = "myopia-benchmark"  # some image hosts refuse a library's default
PAUSES = (0.5, 2.0)  # seconds before the second and third attempts
CONNECT_SECONDS = 5
SILENCE_SECONDS = 30
ATTEMPT_SECONDS = 600
_LONGEST_RETRY_AFTER = 30
_GONE = (404, 410)
_PASSING = (408, 425, 429)


class TransferFailed(MyopiaError):
    """Gives the cause in a few words. The caller says which file it was, and the remedy."""

    def __init__(self, cause: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.status = status  # None when there was no complete reply
        self.retry_after = retry_after

    @property
    def gone(self) -> bool:
        return self.status in _GONE

    @property
    def passing(self) -> bool:
        return self.status is None or self.status in _PASSING or self.status >= 500


class _BadBody(TransferFailed):
    """The host answered, with something else than the file."""


def download(
    url: str, target: Path, max_megabytes: int, verify: Callable[[Path], object] = lambda path: None
) -> None:
    """Write the body to `target`. `verify` raises MyopiaError for a body that is worth another attempt."""
    from tenacity import Retrying, retry_if_exception, stop_after_attempt

    def attempt() -> None:
        _attempt(url, target, max_megabytes)
        try:
            verify(target)
        except MyopiaError as error:
            raise _BadBody(str(error), status=200) from error

    Retrying(
        retry=retry_if_exception(_is_worth_retrying),
        stop=stop_after_attempt(len(PAUSES) + 1),
        wait=_pause,
        reraise=True,
    )(attempt)


def _is_worth_retrying(error: BaseException) -> bool:
    return isinstance(error, _BadBody) or (isinstance(error, TransferFailed) and error.passing)


def _pause(state: "RetryCallState") -> float:
    failure = state.outcome and state.outcome.exception()
    asked = failure.retry_after if isinstance(failure, TransferFailed) else 0
    return max(PAUSES[min(state.attempt_number, len(PAUSES)) - 1], min(asked, _LONGEST_RETRY_AFTER))


def _attempt(url: str, target: Path, max_megabytes: int) -> None:
    import requests
    from urllib3.exceptions import HTTPError

    deadline = time.monotonic() + ATTEMPT_SECONDS
    timeout = (CONNECT_SECONDS, SILENCE_SECONDS)
    try:
        with requests.get(url, stream=True, timeout=timeout, headers={"User-Agent": USER_AGENT}) as response:
            status = response.status_code
            if status != 200:
                wait = response.headers.get("Retry-After", "")
                raise TransferFailed(f"HTTP {status}", status, float(wait) if wait.isdecimal() else 0)
            with target.open("wb") as file:
                # read1 returns what has arrived, so that a trickle of bytes cannot outlast the deadline.
                while chunk := response.raw.read1(1 << 16, decode_content=True):
                    file.write(chunk)
                    if file.tell() > max_megabytes * MEGABYTE:
                        raise TransferFailed(f"larger than the limit of {max_megabytes} MB", status)
                    if time.monotonic() > deadline:
                        raise TransferFailed(f"not complete after {ATTEMPT_SECONDS} seconds")
    # The libraries' own messages are long, and may repeat a proxy's password.
    except requests.exceptions.SSLError as error:
        raise TransferFailed("the TLS handshake or certificate check failed") from error
    except requests.Timeout as error:
        raise TransferFailed("no answer in time") from error
    except requests.ConnectionError as error:
        raise TransferFailed("no connection") from error
    except (requests.RequestException, HTTPError, ValueError) as error:
        raise TransferFailed(f"the transfer broke off: {type(error).__name__}") from error

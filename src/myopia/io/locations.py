"""Telling Hub datasets, URLs and folders apart. Imports nothing heavy, since the Snakefile uses it."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from myopia.errors import MyopiaError

_HUB_LOCATION = re.compile(
    r"hf://datasets/(?P<repo>[\w.-]+/[\w.-]+)"
    r"(?:@(?P<revision>refs/convert/\w+|refs/pr/\d+|[^/]+))?(?:/(?P<inside>.*))?"
)


@dataclass(frozen=True)
class HubLocation:
    repo: str
    revision: str | None
    inside: str  # a folder or file in the repository; empty for all of it

    @property
    def root(self) -> str:
        return f"hf://datasets/{self.repo}" + (f"@{self.revision}" if self.revision else "")


def is_hub(location: str) -> bool:
    return location.startswith("hf://")


def is_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def parse_hub(location: str) -> HubLocation:
    match = _HUB_LOCATION.fullmatch(location.rstrip("/"))
    if not match:
        raise MyopiaError("A Hub location is written hf://datasets/OWNER/NAME, with @REVISION if wanted.")
    return HubLocation(match["repo"], match["revision"], match["inside"] or "")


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

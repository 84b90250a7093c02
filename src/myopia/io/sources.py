"""Files from a Hub dataset, a base URL or a folder, each fetched once into a cache."""

import json
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from urllib.parse import quote

from myopia.errors import MyopiaError
from myopia.io.files import digest, file_sha256, replacing, write_text
from myopia.io.web import TransferFailed, check_base, download, is_hub, response_to

if TYPE_CHECKING:
    from myopia.records import SourceReceipt

NOTES_VERSION = 1
MAX_MEGABYTES = 2000  # for one file from a base URL
_SYNTHETIC_FLAGS = ("SYNTHETIC", "predictions/SYNTHETIC")
_HUB_LOCATION = re.compile(r"hf://datasets/([\w.-]+/[\w.-]+)(?:@(refs/convert/\w+|refs/pr/\d+|[^/]+))?(/.*)?")


class FileAbsent(MyopiaError):
    """The source answered, and has no such file."""


class HubLocation(NamedTuple):
    repo: str
    revision: str | None
    inside: str  # a folder or file in the repository; empty for all of it

    @classmethod
    def of(cls, location: str) -> Self:
        if not (match := _HUB_LOCATION.fullmatch(location.rstrip("/"))):
            raise MyopiaError("A Hub location is written hf://datasets/OWNER/NAME, with @REVISION if wanted.")
        return cls(match[1], match[2], (match[3] or "").lstrip("/"))

    @property
    def root(self) -> str:
        return f"hf://datasets/{self.repo}" + (f"@{self.revision}" if self.revision else "")

    def path(self, file: str) -> str:
        return f"{self.inside}/{file}".lstrip("/")

    def call(self, method: str, *arguments: str, **options: Any) -> Any:
        """A method of huggingface_hub's `HfApi` for this dataset, with its errors put in a few words."""
        from huggingface_hub import HfApi, constants, errors

        if constants.HF_HUB_OFFLINE:
            raise TransferFailed("HF_HUB_OFFLINE is set")
        try:
            return getattr(HfApi(), method)(self.repo, *arguments, repo_type="dataset", **options)
        except errors.RepositoryNotFoundError as error:
            cause = "the dataset is private, gated or does not exist; `hf auth login` gives access"
            raise TransferFailed(cause, status=401) from error
        except errors.RevisionNotFoundError as error:
            raise TransferFailed("the Hub has no such revision", status=400) from error
        except errors.HfHubHTTPError as error:
            raise TransferFailed(f"HTTP {error.response.status_code}", error.response.status_code) from error
        except Exception as error:  # its HTTP library, and so these errors, change between releases
            raise TransferFailed(f"no usable answer from the Hub: {type(error).__name__}") from error


class Source:
    def __init__(self, location: str, cache: Path) -> None:
        self.location = location
        self._hub = HubLocation.of(location) if is_hub(location) else None
        self._origin = None if "://" in location else Path(location)
        if not self._hub:
            check_base(location, "The source")
        canonical = str(self._origin.resolve()) if self._origin else location.rstrip("/")
        slug = "-".join(re.findall(r"[a-z0-9]+", canonical.lower().split("://")[-1]))
        self.folder = cache / f"{slug[-40:].lstrip('-')}-{digest(canonical)[:8]}"
        self._got: set[str] = set()
        self._missing: set[str] = set()

    def get(self, path: str, *other_spellings: str) -> Path:
        """The cached file, fetched under the first spelling that the source has."""
        name = path.replace(":", "_")
        if name.startswith("/") or ".." in re.split(r"[/\\]", name):
            raise MyopiaError(f"{self.location}: the path {path} leads outside the source.")
        target, spellings = self.folder / name, list(dict.fromkeys([path, *other_spellings]))
        with self._getting(path):
            if self._origin and self._origin.is_dir():
                found = any(self._copy(self._origin / each, target) for each in [*spellings, name])
            else:
                found = target.is_file() or self._fetch(spellings, target)
        if not found:
            self._missing.add(path)
            raise FileAbsent(
                f"{self.location} has no file {' or '.join(spellings)}. "
                "Check that the location is the top folder of a complete copy."
            )
        self._got.add(name)
        self._missing.discard(path)
        return target

    def list_files(self) -> list[str]:
        """Every path in a Hub dataset's repository, at the pinned revision."""
        hub = HubLocation.of(self.location)
        with self._getting("the list of files"):
            commit = self._commit(hub)
            return sorted(self._decide_once("files", lambda: hub.call("list_repo_files", revision=commit)))

    def receipt(self) -> "SourceReceipt":
        """Covers the files asked for through this object."""
        from myopia.records import SourceReceipt

        with self._getting("the SYNTHETIC flag"):
            synthetic = bool(self._got) and self._is_synthetic()
        whole, predictions = ((self._origin or self.folder) / flag for flag in _SYNTHETIC_FLAGS)
        return SourceReceipt(
            source=self.location,
            revision=self._recall("revision"),
            synthetic=synthetic,
            only_predictions=synthetic and predictions.exists() and not whole.exists(),
            folder=str(self.folder),
            sha256={name: file_sha256(self.folder / name) for name in sorted(self._got)},
            missing=sorted(self._missing),
        )

    def serves(self, path: str, seconds: float = 4) -> bool:
        """Whether it has this file now. Any refusal, or no answer within `seconds`, is False."""
        if self._origin:
            return os.access(self._origin / path, os.R_OK)
        import_module("huggingface_hub.hf_api" if self._hub else "requests")  # before the clock starts
        served = threading.Event()

        def probe() -> None:
            with suppress(TransferFailed):
                if self._hub is None:
                    with response_to(self._url(path), retries=0):
                        served.set()
                elif self._hub.call("file_exists", self._hub.path(path), revision=self._hub.revision):
                    served.set()

        # A socket's timeout covers neither the name look-up nor a server that trickles.
        thread = threading.Thread(target=probe, daemon=True)
        thread.start()
        thread.join(seconds)
        return served.is_set()

    @contextmanager
    def _getting(self, what: str) -> Iterator[None]:
        try:
            yield
        except (TransferFailed, OSError) as failure:
            raise MyopiaError(
                f"{self.location}: cannot get {what} ({failure}). Check the location, the network and the "
                "free space and run again, or name a folder that holds a copy."
            ) from failure

    def _url(self, path: str) -> str:
        return f"{self.location.rstrip('/')}/{quote(path)}"

    def _copy(self, original: Path, target: Path) -> bool:
        if not original.is_file():
            return False
        ours, theirs = target.is_file() and target.stat(), original.stat()
        is_alike = ours and (ours.st_size, ours.st_mtime_ns) == (theirs.st_size, theirs.st_mtime_ns)
        # A file that cp -p, rsync or unzip replaced may have its old size and time, and shows only in ctime.
        if not (ours and is_alike and theirs.st_ctime_ns <= ours.st_ctime_ns):
            with replacing(target) as draft:
                shutil.copyfile(original, draft)
                os.utime(draft, ns=(theirs.st_atime_ns, theirs.st_mtime_ns))
            self._is_synthetic()
        return True

    def _fetch(self, spellings: Sequence[str], target: Path) -> bool:
        """A URL's files can appear later, so an earlier 404 counts only while it gives no answer."""
        if self._origin:
            raise TransferFailed("there is no such folder")
        absence = f"absent-{digest(spellings)[:16]}"
        if self._hub and self._recall(absence):
            return False
        try:
            found = any(self._download(path, target) for path in spellings)
        except TransferFailed:
            if self._recall(absence):
                return False
            raise
        if found:
            with suppress(TransferFailed):  # asked now so that a receipt needs no network
                self._is_synthetic()
        else:
            self._note(absence, list(spellings))
        return found

    def _download(self, path: str, target: Path, absent_if: int = 404) -> bool:
        commit = self._hub and self._commit(self._hub)
        try:
            with replacing(target) as draft:
                if not self._hub:
                    download(self._url(path), draft, MAX_MEGABYTES)
                    return True
                # A folder of its own keeps a second copy out of the Hub's cache, and other processes away.
                with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
                    options = {"revision": commit, "local_dir": scratch}
                    Path(self._hub.call("hf_hub_download", self._hub.path(path), **options)).replace(draft)
                    return True
        except TransferFailed as failure:
            if failure.gone or failure.status == absent_if:
                return False
            raise

    def _commit(self, hub: HubLocation) -> Any:
        describe = partial(hub.call, "repo_info", revision=hub.revision, timeout=10)
        if not (commit := self._decide_once("revision", lambda: describe().sha)):
            raise TransferFailed("the Hub named no commit")
        return commit

    def _is_synthetic(self) -> bool:
        known = self._recall("synthetic")
        if self._origin and self._origin.is_dir():
            synthetic = any((self._origin / flag).exists() for flag in _SYNTHETIC_FLAGS)
        elif self._origin or known is not None:
            return bool(known)
        else:  # 403 is how a bucket that cannot be listed says "not found"
            synthetic = any(self._download(flag, self.folder / flag, 403) for flag in _SYNTHETIC_FLAGS)
        if synthetic != known:
            self._note("synthetic", synthetic)
        return synthetic

    def _note(self, name: str, value: object) -> None:
        note = {"version": NOTES_VERSION, "value": value}
        write_text(self.folder / f".notes/{name}.json", json.dumps(note) + "\n")

    def _recall(self, name: str) -> Any:
        if not (path := self.folder / f".notes/{name}.json").is_file():
            return None
        with suppress(ValueError, KeyError, TypeError):
            if (note := json.loads(path.read_bytes()))["version"] == NOTES_VERSION:
                return note["value"]
        raise MyopiaError(f"{path}: damaged, or from a later release. Delete {self.folder} to fetch afresh.")

    def _decide_once(self, name: str, decide: Callable[[], object]) -> Any:
        """Under a lock, so that jobs that start together agree."""
        if self._recall(name) is None:
            from filelock import FileLock

            (self.folder / ".notes").mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / f".notes/{name}.lock"):
                if self._recall(name) is None:
                    self._note(name, decide())
        return self._recall(name)


def can_be_had(location: str, cache: Path, files: Iterable[str], probe: str) -> bool:
    source = Source(location, cache)
    return all((source.folder / path.replace(":", "_")).is_file() for path in files) or source.serves(probe)

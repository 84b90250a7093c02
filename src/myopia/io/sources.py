"""Files from a Hub dataset, a base URL or a folder, each fetched once into a cache."""

from __future__ import annotations

import json
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from myopia.errors import MyopiaError
from myopia.io import hub
from myopia.io.files import digest, file_sha256, read_stored_json, replacing, write_text
from myopia.io.locations import check_base, is_hub, is_url, parse_hub
from myopia.io.web import TransferFailed, download, response_to

if TYPE_CHECKING:
    from myopia.records import SourceReceipt

NOTES_VERSION = 1
MAX_MEGABYTES = 2000  # for one file from a base URL
_SYNTHETIC_FLAGS = ("SYNTHETIC", "predictions/SYNTHETIC")


class FileAbsent(MyopiaError):
    """The source answered, and has no such file."""


class SourceUnreachable(MyopiaError):
    """The source gave no answer, or refused."""


def source_folder(location: str, cache: Path) -> Path:
    if is_hub(location):
        parse_hub(location)
    else:
        check_base(location, "The source")
    canonical = location.rstrip("/") if "://" in location else str(Path(location).resolve())
    slug = "-".join(re.findall(r"[a-z0-9]+", canonical.lower().split("://")[-1]))
    return cache / f"{slug[-40:].lstrip('-')}-{digest(canonical)[:8]}"


class Source:
    def __init__(self, location: str, cache: Path) -> None:
        self.folder = source_folder(location, cache)
        self.location = location
        self._hub = parse_hub(location) if is_hub(location) else None
        self._origin = None if "://" in location else Path(location)
        self._got: set[str] = set()
        self._missing: set[str] = set()

    def get(self, path: str, *other_spellings: str) -> Path:
        """The cached file, fetched under the first spelling that the source has."""
        name = path.replace(":", "_")
        if name.startswith("/") or ".." in re.split(r"[/\\]", name):
            raise MyopiaError(f"{self.location}: the path {path} leads outside the source.")
        target, spellings = self.folder / name, list(dict.fromkeys([path, *other_spellings]))
        try:
            if self._origin:
                found = self._copy(self._origin, [*spellings, name], target)
            else:
                found = target.is_file() or self._fetch(spellings, target)
        except TransferFailed as failure:
            raise self._unreachable(path, failure) from failure
        except OSError as error:
            raise SourceUnreachable(
                f"{self.location}: cannot copy {path} to {self.folder} ({error.strerror}). "
                "Check the permissions and the free space."
            ) from error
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
        location = parse_hub(self.location)
        try:
            commit = self._commit
            return list(self._decide_once("files", lambda: hub.list_files(location, commit)))
        except TransferFailed as failure:
            raise self._unreachable("the list of files", failure) from failure

    def receipt(self) -> SourceReceipt:
        """Covers the files asked for through this object."""
        from myopia.records import SourceReceipt

        try:
            synthetic = bool(self._got) and self._is_synthetic()
        except TransferFailed as failure:
            raise self._unreachable("the SYNTHETIC flag", failure) from failure
        return SourceReceipt(
            source=self.location,
            revision=self._recall("revision"),
            synthetic=synthetic,
            only_predictions=synthetic and self._flags_only_predictions(),
            folder=str(self.folder),
            sha256={name: file_sha256(self.folder / name) for name in sorted(self._got)},
            missing=sorted(self._missing),
        )

    def _unreachable(self, what: str, failure: TransferFailed) -> SourceUnreachable:
        return SourceUnreachable(
            f"{self.location}: cannot get {what} ({failure}). "
            "Check the location and the network and run again, or name a folder that holds a copy."
        )

    def _copy(self, origin: Path, spellings: Sequence[str], target: Path) -> bool:
        if not origin.is_dir():
            if target.is_file():
                return True
            raise TransferFailed("there is no such folder")
        original = next((origin / path for path in spellings if (origin / path).is_file()), None)
        if original is None:
            return False
        theirs, ours = original.stat(), target.stat() if target.is_file() else None
        if ours is None or not _is_a_copy(ours, theirs):
            with replacing(target) as draft:
                shutil.copyfile(original, draft)
                os.utime(draft, ns=(theirs.st_atime_ns, theirs.st_mtime_ns))
            self._is_synthetic()
        return True

    def _fetch(self, spellings: Sequence[str], target: Path) -> bool:
        absence = f"absent-{digest(spellings)[:16]}"
        if self._hub and self._recall(absence):
            return False
        try:
            found = any(self._download(path, target) for path in spellings)
        except TransferFailed:
            # A URL's files can appear later, so an earlier 404 counts only while it gives no answer.
            if self._recall(absence):
                return False
            raise
        if found:
            with suppress(TransferFailed):  # asked now so that a receipt needs no network
                self._is_synthetic()
        else:
            self._note(absence, list(spellings))
        return found

    def _download(self, path: str, target: Path) -> bool:
        commit = self._commit if self._hub else ""
        try:
            with replacing(target) as draft:
                if self._hub:
                    hub.download_file(self._hub, commit, path, draft)
                else:
                    download(f"{self.location.rstrip('/')}/{quote(path)}", draft, MAX_MEGABYTES)
        except TransferFailed as failure:
            if failure.gone:
                return False
            raise
        return True

    @cached_property
    def _commit(self) -> str:
        return str(self._decide_once("revision", lambda: hub.resolve_revision(parse_hub(self.location))))

    def _is_synthetic(self) -> bool:
        known = self._recall("synthetic")
        if self._origin and self._origin.is_dir():
            synthetic = any((self._origin / flag).exists() for flag in _SYNTHETIC_FLAGS)
        elif self._origin or known is not None:
            return bool(known)
        else:
            synthetic = any(self._has_flag(flag) for flag in _SYNTHETIC_FLAGS)
        if synthetic != known:
            self._note("synthetic", synthetic)
        return synthetic

    def _flags_only_predictions(self) -> bool:
        whole, predictions = ((self._origin or self.folder) / flag for flag in _SYNTHETIC_FLAGS)
        return predictions.exists() and not whole.exists()

    def _has_flag(self, flag: str) -> bool:
        try:
            return self._download(flag, self.folder / flag)
        except TransferFailed as failure:
            if failure.status == 403:  # how a bucket that cannot be listed says "not found"
                return False
            raise

    def _note_path(self, name: str) -> Path:
        return self.folder / ".notes" / f"{name}.json"

    def _note(self, name: str, value: object) -> None:
        write_text(self._note_path(name), json.dumps({"version": NOTES_VERSION, "value": value}) + "\n")

    def _recall(self, name: str) -> Any:
        path = self._note_path(name)
        if not path.is_file():
            return None
        with suppress(MyopiaError, KeyError, TypeError):
            note = read_stored_json(path)
            if note["version"] == NOTES_VERSION:
                return note["value"]
        raise MyopiaError(f"{path}: damaged, or from a later release. Delete {self.folder} to fetch afresh.")

    def _decide_once(self, name: str, decide: Callable[[], object]) -> Any:
        """Under a lock, so that jobs that start together agree."""
        if self._recall(name) is None:
            from filelock import FileLock

            self._note_path(name).parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._note_path(name).with_suffix(".lock")):
                if self._recall(name) is None:
                    self._note(name, decide())
        return self._recall(name)


def _is_a_copy(ours: os.stat_result, theirs: os.stat_result) -> bool:
    """A file that cp -p, rsync or unzip replaced may have its old size and time, and shows only in ctime."""
    is_alike = (ours.st_size, ours.st_mtime_ns) == (theirs.st_size, theirs.st_mtime_ns)
    return is_alike and theirs.st_ctime_ns <= ours.st_ctime_ns


def can_be_had(location: str, cache: Path, files: Iterable[str], probe: str) -> bool:
    folder = source_folder(location, cache)
    return all((folder / path.replace(":", "_")).is_file() for path in files) or reachable(location, probe)


def reachable(location: str, probe_path: str, seconds: float = 4) -> bool:
    """Whether the source serves this file now. Any refusal, or no answer within `seconds`, is False."""
    repository = parse_hub(location) if is_hub(location) else None
    if repository is None:
        check_base(location, "The source")
        if not is_url(location):
            return os.access(Path(location, probe_path), os.R_OK)
    import_module("huggingface_hub.hf_api" if repository else "requests")  # before the clock starts
    served = threading.Event()

    def probe() -> None:
        with suppress(TransferFailed):
            if repository is None:
                with response_to(f"{location.rstrip('/')}/{quote(probe_path)}", retries=0):
                    served.set()
            elif hub.has_file(repository, probe_path):
                served.set()

    # A socket's timeout covers neither the name look-up nor a server that trickles.
    thread = threading.Thread(target=probe, daemon=True)
    thread.start()
    thread.join(seconds)
    return served.is_set()

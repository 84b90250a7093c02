"""Reading files as people save them, and writing files whole or not at all."""

import hashlib
import json
import math
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError

MEGABYTE = 1_000_000
UNICODE = ("utf_8", "utf_16")


def workflow_root() -> Path:
    """The folder that holds the Snakefile, config, trees and starter data: in the wheel or the clone."""
    package = Path(__file__).resolve().parent
    return package / "bundle" if (package / "bundle").is_dir() else package.parents[1]


def read_text(path: Path, max_megabytes: int = 20, encoding: str | None = None) -> str:
    """A user's file with Unix line ends, from UTF-8, UTF-16, Windows-1252 or the `encoding` given."""
    from charset_normalizer import from_bytes

    usable = [*UNICODE, encoding or "cp1252"]
    # The library finds the encodings that fit. Its ranking would prefer "Â°" to "°" in a short file.
    matches = from_bytes(
        _read_bytes(path, max_megabytes), cp_isolation=usable, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: match.encoding not in UNICODE, default=None)
    if match is None or "\0" in str(match):
        raise MyopiaError(f"{path}: not a text file. Save it as UTF-8.")
    return _with_unix_line_ends(str(match))


def read_stored_text(path: Path, max_megabytes: int = 2000) -> str:
    """A file that myopia wrote or ships, which is UTF-8."""
    try:
        return _with_unix_line_ends(_read_bytes(path, max_megabytes).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise MyopiaError(
            f"{path}: damaged at byte {error.start:,}, where it is not UTF-8. "
            "Repeat the command that wrote the file."
        ) from error


def read_json(path: Path, max_megabytes: int = 20) -> Any:
    return _parse_json(read_text(path, max_megabytes), path)


def read_stored_json(path: Path, max_megabytes: int = 2000) -> Any:
    return _parse_json(read_stored_text(path, max_megabytes), path)


def _read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        if path.stat().st_size > max_megabytes * MEGABYTE:
            raise MyopiaError(f"{path}: larger than the limit of {max_megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror}).") from error


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parse_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise MyopiaError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
    except RecursionError as error:
        raise MyopiaError(f"{path}: nested too deeply to be read.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path, with the same suffix, that replaces `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(value: object) -> str:
    """SHA-256 of a value's canonical JSON. Journal keys rest on it, so it can never change."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()

"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import hashlib
import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError

MEGABYTE = 1_000_000


def workflow_root() -> Path:
    """The folder that holds the Snakefile, config, trees and starter data: in the wheel or the clone."""
    package = Path(__file__).resolve().parent
    return package / "bundle" if (package / "bundle").is_dir() else package.parents[1]


def read_text(path: Path, max_megabytes: int = 20) -> str:
    """Text with Unix line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    try:
        if path.stat().st_size > max_megabytes * MEGABYTE:
            raise MyopiaError(f"{path}: larger than the limit of {max_megabytes} MB.")
        raw = path.read_bytes()
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror}).") from error
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_utf16 else ["utf-8-sig", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise MyopiaError(f"{path}: not a text file. Save it as UTF-8.")


def read_json(path: Path, max_megabytes: int = 20) -> Any:
    try:
        return json.loads(read_text(path, max_megabytes))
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

"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import hashlib
import json
import math
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from myopia.errors import MyopiaError, log

MEGABYTE = 1_000_000
UNICODE = ("utf_8", "utf_16")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_OTHER_ENCODINGS = "Save it as UTF-8. For images and labels, `encoding` may name another, such as gbk."
# Other scripts give whole words of such bytes, and Western text only accents and signs among its letters.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|(?<![A-Za-z0-9\x80-\xff])[\x81-\x9f\xa1-\xff]{2,}+(?![A-Za-z])")


def workflow_root() -> Path:
    """The folder that holds the Snakefile, config, trees and starter data: in the wheel or the clone."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundle" if (package / "bundle").is_dir() else package.parents[1]


def is_shipped(path: Path) -> bool:
    """Whether every installation has it. A clone may also hold a user's own files."""
    folders = ("data/starter", "data/gap", "trees", "prompts", "examples")
    return any(path.is_relative_to(workflow_root() / folder) for folder in folders)


def read_text(path: Path, max_megabytes: int = 20, encoding: str | None = None, insist: bool = False) -> str:
    """A user's file with Unix line ends. What is not UTF-8 or UTF-16 is in `encoding`, or Windows-1252.

    With `insist`, only a byte order mark overrules `encoding`: some names in GBK are valid UTF-8.
    """
    from charset_normalizer import from_bytes

    raw, codec = read_bytes(path, max_megabytes), _codec_name(encoding or "cp1252")
    is_certain = encoding and insist and not raw.startswith(_BYTE_ORDER_MARKS)
    usable = [codec] if is_certain else [*UNICODE, codec]
    # With next to nothing to sample, the library takes the first that fits. Left to weigh them, it reads
    # half of all sheets in GBK as Windows-1252, and a few in UTF-8 too.
    match = from_bytes(
        raw, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=usable, preemptive_behaviour=False
    ).best()
    is_garbled = match and match.encoding not in UNICODE and not encoding and _NOT_WESTERN.search(raw)
    if match is None or is_garbled or "\0" in str(match):
        named = encoding or "Windows-1252"
        raise MyopiaError(f"{path}: not a text file in Unicode or {named}. {_OTHER_ENCODINGS}")
    if match.encoding not in UNICODE:
        _say_encoding(path.absolute(), encoding)
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def _codec_name(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise MyopiaError(f'The encoding "{encoding}" is not known. Give one such as gbk.') from None


@cache
def _say_encoding(path: Path, encoding: str | None) -> None:
    guess = f"Warning: {path.name} is read as Windows-1252, which garbles other encodings. {_OTHER_ENCODINGS}"
    log.warning("%s", f"{path.name} is read as {encoding}." if encoding else guess)


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        if path.stat().st_size > max_megabytes * MEGABYTE:
            raise MyopiaError(f"{as_text(path)}: larger than the limit of {max_megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise MyopiaError(f"{as_text(path)}: cannot be read ({error.strerror}).") from error


def as_text(path: str | Path) -> str:
    r"""A byte of a file's name that is not UTF-8 is shown as in `caf\xe9.jpg`, so that it can be written."""
    text = os.fspath(path)
    return text if text.isascii() else os.fsencode(text).decode(errors="backslashreplace")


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

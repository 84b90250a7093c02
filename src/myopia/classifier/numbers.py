"""The numbers of a fit, in a NumPy archive beside the classifier's file that people read and edit."""

import base64
import hashlib
import json
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from myopia.errors import MyopiaError

MAX_BYTES = 500_000_000  # unpacked
_SECTIONS = ("usual", "reader")  # whose texts are of no interest to a person either


def numbers_file(classifier: Path) -> Path:
    """`key.fit.npz` for `key.yaml`. Other suffixes stay, so that no two classifiers share one."""
    return classifier.with_name(classifier.name.removesuffix(".yaml") + ".fit.npz")


def take_numbers(values: dict[str, Any]) -> bytes:
    """Move them out of a classifier's values, which get the archive's checksum in their place."""
    arrays: dict[str, Any] = {
        name: np.frombuffer(base64.b64decode(holder.pop(key)), dtype)
        for name, holder, key, dtype in _places(values)
        if key in holder
    }
    texts = json.dumps({name: values.pop(name) for name in _SECTIONS if name in values})
    np.savez(archive := BytesIO(), texts=np.frombuffer(texts.encode(), np.uint8), **arrays)
    values["numbers"] = _checksum(archive.getvalue())
    return archive.getvalue()


def put_numbers(values: dict[str, Any], classifier: Path, archive: bytes | None = None) -> None:
    path = numbers_file(classifier)
    remedy = "Put the one that was written with it there, or fit again, which buys nothing."
    if archive is None and not path.is_file():
        raise MyopiaError(f"the numbers of its fit are in {path}, which is missing. {remedy}")
    archive = archive or path.read_bytes()
    if values.pop("numbers") != _checksum(archive):
        raise MyopiaError(f"{path} is of another fit, or damaged. {remedy}")
    try:
        if sum(each.file_size for each in ZipFile(BytesIO(archive)).infolist()) > MAX_BYTES:
            raise MyopiaError(f"{path} holds more than the limit of {MAX_BYTES // 10**6} MB.")
        with np.load(BytesIO(archive), allow_pickle=False) as arrays:
            texts = json.loads(arrays["texts"].tobytes())
            values |= {name: texts[name] for name in _SECTIONS if name in texts}
            for name, holder, key, dtype in _places(values):
                if name in arrays:
                    holder[key] = base64.b64encode(arrays[name].astype(dtype).tobytes()).decode()
    except (BadZipFile, KeyError, MemoryError, TypeError, ValueError):
        raise MyopiaError(f"{path} is damaged. {remedy}") from None


def _places(values: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], str, str]]:
    """Each array's name, where the values hold it as base64, and its type."""
    yield "fitted_images", values, "fitted_images", "u1"
    for number, question in enumerate(values.get("usual", [])):
        yield f"usual.{number}", question, "numbers", "<f4"
    for section in ("decoder", "reader"):
        for key in ("means", "covariance", "centre", "images", "weights", "intercepts", "precision"):
            yield f"{section}.{key}", values.get(section, {}), key, "<f4"


def _checksum(archive: bytes) -> str:
    return f"sha256:{hashlib.sha256(archive).hexdigest()[:16]}"

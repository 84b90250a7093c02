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


def find_numbers(classifier: Path, checksum: object) -> bytes | None:
    """By their checksum, so that a copy of the classifier in the same folder finds them too."""
    files = [numbers_file(classifier), *classifier.parent.glob("*.fit.npz")]
    archives = (path.read_bytes() for path in files if path.is_file() and path.stat().st_size < MAX_BYTES)
    return next((archive for archive in archives if _checksum(archive) == checksum), None)


def lost(classifier: Path) -> MyopiaError:
    return MyopiaError(
        f"the numbers of its fit belong in {numbers_file(classifier)}, which is missing or of another fit. "
        "Put the file that was written with it there, or fit again, which buys nothing."
    )


def put_numbers(values: dict[str, Any], archive: bytes) -> None:
    try:
        if sum(each.file_size for each in ZipFile(BytesIO(archive)).infolist()) > MAX_BYTES:
            raise MyopiaError(f"its numbers are over the limit of {MAX_BYTES // 10**6} MB.")
        with np.load(BytesIO(archive), allow_pickle=False) as arrays:
            texts = json.loads(arrays["texts"].tobytes())
            values |= {name: texts[name] for name in _SECTIONS if name in texts}
            for name, holder, key, dtype in _places(values):
                if name in arrays:
                    holder[key] = base64.b64encode(arrays[name].astype(dtype).tobytes()).decode()
    except (BadZipFile, KeyError, MemoryError, TypeError, ValueError):
        raise MyopiaError("its numbers are damaged. Fit again, which buys nothing.") from None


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

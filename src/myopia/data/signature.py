"""Whether a user's dataset has changed. Imports nothing heavy, since the Snakefile uses it."""

import hashlib
import os
from contextlib import suppress

from myopia.data.options import Options
from myopia.data.readers.locating import list_dataset
from myopia.errors import MyopiaError
from myopia.io.paths import file_state


def own_dataset_files(options: Options) -> list[str]:
    """The files on this machine that reading the dataset opens. Loading reports what is wrong with them."""
    files = {name for name in (options.classes, options.descriptions) if isinstance(name, str)}
    with suppress(MyopiaError):
        listing = list_dataset(options, None)
        files.update(listing.files, (entry.file for entry in listing.entries if entry.file))
    return sorted(files)


def own_dataset_signature(options: Options) -> str:
    """Changes when one of the dataset's files is changed, added or removed. It opens no image."""
    signature = hashlib.sha256()
    for file in own_dataset_files(options):
        with suppress(OSError, ValueError):
            status = os.stat(file)  # noqa: PTH116 (a Path for each of 50,000 files would double the time)
            signature.update(os.fsencode(f"{file}\0{file_state(status)}\0"))
    return signature.hexdigest()[:16]

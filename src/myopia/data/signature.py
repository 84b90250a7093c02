"""Whether a user's dataset has changed. Imports nothing heavy, since the Snakefile uses it."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from myopia.data.options import Options
from myopia.data.readers.folder_listings import metadata_options
from myopia.data.readers.label_sheets import companions
from myopia.data.readers.listings import list_table
from myopia.data.readers.locating import Table, locate
from myopia.errors import MyopiaError


def own_dataset_files(options: Options) -> list[str]:
    """The files on this machine that reading the dataset opens. Loading reports what is wrong with them."""
    files = {name for name in (options.classes, options.descriptions) if isinstance(name, str)}
    with suppress(MyopiaError):
        source = locate(options)
        if isinstance(source, Table):
            files.update(_table_files(source, options))
        else:
            files.update(f"{source.root}/{path}" for path in source.images)
            for table in source.metadata:
                files.update(_table_files(table, metadata_options(source, options)))
            for path in source.parquet_files():
                table = Table(str(source.root / path), source.root)
                files.update(_table_files(table, replace(options, split=None)))
    return sorted(files)


def own_dataset_signature(options: Options) -> str:
    """Changes when one of the dataset's files is changed, added or removed. It opens no image."""
    signature = hashlib.sha256()
    for file in own_dataset_files(options):
        with suppress(OSError, ValueError):
            status = os.stat(file)  # noqa: PTH116 (a Path for each of 50,000 files would double the time)
            # cp -p, rsync and unzip set the time of modification, and cannot set the time of change.
            signature.update(
                os.fsencode(f"{file}\0{status.st_size}\0{status.st_mtime_ns}\0{status.st_ctime_ns}\0")
            )
    return signature.hexdigest()[:16]


def _table_files(table: Table, options: Options) -> Iterator[str]:
    if not Path(table.location).is_file():
        return
    yield table.location
    yield from map(str, companions(Path(table.location)))
    with suppress(MyopiaError):
        yield from (entry.file for entry in list_table(table, options, None).entries if entry.file)

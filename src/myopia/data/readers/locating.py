"""From a dataset's `images` and `labels` to the reader for them."""

from dataclasses import replace
from pathlib import Path

from myopia.data.options import Options
from myopia.data.readers.folders import Folder, list_folder
from myopia.data.readers.listings import Listing, joined
from myopia.data.readers.tables import PARQUET_SUFFIXES, SHEET_SUFFIXES, list_table
from myopia.errors import MyopiaError
from myopia.io.hub_splits import choose_split, fetch_split
from myopia.io.locations import check_base, is_hub


def list_dataset(options: Options, downloads: Path | None) -> Listing:
    """Without `downloads`, nothing is fetched or unpacked, and only files are sure to be listed."""
    images, labels, unpack_under = options.images, options.labels, downloads and downloads / "unpacked"
    for key, given in (("images", images or ""), ("labels", labels or "")):
        if "://" in given and not is_hub(given):
            check_base(given, key)
            raise MyopiaError(f"{key}: {given} is a URL. Download it, or list URLs in a labels file.")
    if not (location := labels or images):
        raise MyopiaError("A dataset needs `images` (a folder, Parquet file or Hub dataset) or `labels`.")
    if labels and images and not Path(images).is_dir():
        raise MyopiaError(f"{images}: not a folder. Beside `labels`, `images` is where its paths start.")
    base = Path(images) if labels and images else Path(location).parent
    if is_hub(location):
        shards = fetch_split(location, options.split, downloads) if downloads else {}
    elif not labels and Path(location).is_dir():
        folder = Folder(Path(location), options.split)
        parquet = [path for path in folder.others if path.lower().endswith(PARQUET_SUFFIXES)]
        if folder.images or not parquet:
            return list_folder(folder, options, unpack_under)
        base, split = folder.root, options.split if folder.root == folder.top else None
        shards = {path: base / path for path in choose_split(parquet, split, str(base))}
    elif labels or location.lower().endswith(SHEET_SUFFIXES):
        return list_table(Path(location), base, options, unpack_under)
    else:
        raise MyopiaError(f"{images}: no such folder or sheet. Check the path, and unpack any archive.")
    whole = replace(options, split=None)
    prefixes = {path: name.removesuffix(".parquet") + "/" for name, path in shards.items()}
    return joined([list_table(path, base, whole, unpack_under, prefix) for path, prefix in prefixes.items()])

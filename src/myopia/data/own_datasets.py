"""A user's own dataset: a folder of class folders, a labels file, a Parquet file or a Hub dataset.

Imports nothing heavy, since the Snakefile asks whether a dataset has changed.
"""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from myopia.config.schema import DatasetConfig, ImageConfig
from myopia.data.class_lookup import tidy
from myopia.data.dataset import Example, LabelledImages
from myopia.data.downloads import download_images, read_download
from myopia.data.images.image_files import read_image_file
from myopia.data.readers import listings
from myopia.data.readers.class_files import read_descriptions
from myopia.data.readers.folders import Folder, list_folder
from myopia.data.readers.listings import NO_VALUE, Entry, Listing
from myopia.data.readers.parquet_files import choose_split, fetch_split
from myopia.data.readers.tables import PARQUET_SUFFIXES, SHEET_SUFFIXES, list_table
from myopia.data.sampling import by_class, in_file_order
from myopia.data.sheets import NESTED
from myopia.errors import MyopiaError, Problem, listed, raise_problems
from myopia.io.files import as_text, digest
from myopia.io.paths import file_state
from myopia.io.web import is_hub

_FLOAT_ENDING = re.compile(r"(?<=\d)\.0$")  # pandas writes 3 as 3.0 in a column that has a gap


def load_own_dataset(
    name: str, options: DatasetConfig, downloads: Path, check: bool = False
) -> LabelledImages:
    """Quick enough for every job: it opens no image, and needs no network once downloads are cached.

    With `check`, each image is decoded too. The problems of all rows are reported in one error.
    """
    listing = _list_dataset(options, downloads)
    folder = downloads / "images"
    if not listing.entries and not listing.problems:
        remedy = " ".join(listing.warnings) or "Add some rows."
        raise MyopiaError(f"{options.labels or options.images}: lists no image. {remedy}")
    lookup, labels = listings.assign_classes(listing, options)
    listing.problems += _repeats(listing.entries, labels)
    classes = listings.keep_only(options.only, listing, lookup, labels) if options.only else lookup.classes
    listing.problems += [entry.problem for entry in listing.entries if entry.problem]
    listing.problems += listings.unknown_labels(listing, labels, lookup)
    listings.check_names(classes, listing)
    if (options.group_column or options.group_pattern) and not listing.problems:
        _assign_groups(listing, options)
    described = read_descriptions(options, lookup)
    descriptions = {label: text for label, text in described.items() if label in classes}

    def example_of(entry: Entry) -> Example:
        url = entry.url
        file = entry.file
        label = labels.get(entry.label, -1)
        read = partial(read_download, url, folder) if url else partial(read_image_file, file or "")
        return Example(entry.id, label, entry.embedded or read, url, file, entry.group or None)

    examples = _sample([example_of(entry) for entry in listing.entries if not entry.problem], options)
    dead = download_images(examples, folder)
    if check:
        from myopia.data.pictures import look_at_all

        alive = (example for example in examples if example.id not in dead)
        looks = look_at_all(alive, ImageConfig(max_side=options.max_side), photo=True)
        listing.problems += [look for _, look in looks if isinstance(look, str)]
    raise_problems(f"Dataset {name}", listing.problems)
    title, warnings = options.title or name, tuple(dict.fromkeys(map(as_text, listing.warnings)))
    return LabelledImages(name, title, classes, examples, descriptions, dead, photos=True, warnings=warnings)


def own_dataset_files(options: DatasetConfig) -> list[str]:
    """The files on this machine that reading both of its splits opens. Loading reports what is wrong."""
    files = options.class_files
    for split in {options.split, options.fit_split or options.split}:
        with suppress(MyopiaError):
            listing = _list_dataset(options.in_split(split), None)
            files.update(listing.files, (entry.file for entry in listing.entries if entry.file))
    return sorted(files)


def own_dataset_signature(options: DatasetConfig) -> str:
    """Changes when one of the dataset's files is changed, added or removed. It opens no image."""
    signature = hashlib.sha256()
    for file in own_dataset_files(options):
        with suppress(OSError, ValueError):
            status = os.stat(file)  # noqa: PTH116 (a Path for each of 50,000 files would double the time)
            signature.update(os.fsencode(f"{file}\0{file_state(status)}\0"))
    return signature.hexdigest()[:16]


def _list_dataset(options: DatasetConfig, downloads: Path | None) -> Listing:
    """Without `downloads`, nothing is fetched or unpacked, and only files are sure to be listed."""
    images, labels, unpack_under = options.images, options.labels, downloads and downloads / "unpacked"
    if any("://" in given and not is_hub(given) for given in (images or "", labels or "")):
        raise MyopiaError("`images` or `labels` is a URL. Download it, or list URLs in a labels file.")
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
    whole = options.in_split(None)
    prefixes = {path: name.removesuffix(".parquet") + "/" for name, path in shards.items()}
    parts = [list_table(path, base, whole, unpack_under, prefix) for path, prefix in prefixes.items()]
    return listings.joined(parts)


def _repeats(entries: Sequence[Entry], labels: Mapping[str, int]) -> Iterator[Problem]:
    """An id may not recur, and nor may an image under another class, where a prediction must be wrong."""
    by_id: dict[str, Entry] = {}
    by_image: dict[str, Entry] = {}
    for entry in entries:
        same_image = by_image.setdefault(entry.path, entry) if entry.file or entry.url else entry
        if entry.id and (earlier := by_id.setdefault(entry.id, entry)) is not entry:
            what = f'the id "{entry.id}" is repeated from {earlier.where}. Keep one.'
            yield Problem(entry.where, what, kind="repeated id")
        elif labels.get(same_image.label) != labels.get(entry.label):
            what = f"{entry.path} has another class in {same_image.where}. Keep one."
            yield Problem(entry.where, what, kind="several classes")


def _assign_groups(listing: Listing, options: DatasetConfig) -> None:
    """A group, such as the frames of a burst, may span classes and splits."""
    if options.group_column and options.group_pattern:
        raise MyopiaError("`group_column` and `group_pattern` are both set. Keep one.")
    key = "group_column" if options.group_column else "group_pattern"
    pattern = _group_pattern(options.group_pattern) if options.group_pattern else None
    for entry in listing.entries:
        if entry.group == NESTED:
            raise MyopiaError(f"{key}: {options.group_column} holds lists or objects. Name another field.")
        if pattern:
            entry.group = (match[1] or "") if (match := pattern.search(entry.path)) else ""
        else:
            entry.group = "" if NO_VALUE.fullmatch(entry.group) else _FLOAT_ENDING.sub("", tidy(entry.group))
    alone = [entry.path for entry in listing.entries if not entry.group]
    total = len(listing.entries)
    if len(alone) == total:
        raise MyopiaError(
            f"{key}: {getattr(options, key)} gives no image a group. Set `group_column` to a filled column "
            f"of a labels file, or `group_pattern` to what is found in paths such as {listed(alone, 3)}."
        )
    if alone:
        said = f"`{key}` gives no group to {len(alone):,} of {total:,} images, so each counts as alone"
        listing.warnings.append(f"{said}: {listed(alone, 3)}.")


def _group_pattern(typed: str) -> re.Pattern[str]:
    with suppress(re.error, OverflowError, RecursionError):
        if (pattern := re.compile(typed)).groups:
            return pattern
    raise MyopiaError(rf"group_pattern: {typed} is no regular expression with a group, like '(burst\d+)_'.")


def _sample(examples: list[Example], options: DatasetConfig) -> list[Example]:
    """Ranked by a hash of the id, so that a larger sample holds a smaller one, whatever the rows' order."""
    if not options.per_class:
        return examples
    ranked = sorted(examples, key=lambda example: digest(f"per_class:{options.seed}:{example.id}"))
    kept = [example for pile in by_class(ranked).values() for example in pile[: options.per_class]]
    return in_file_order(kept, examples)

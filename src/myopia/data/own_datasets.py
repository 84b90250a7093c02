"""A user's own dataset: a folder of class folders, a labels file, a Parquet file or a Hub dataset."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from myopia.data.dataset import Example, LabelledImages
from myopia.data.downloads import download_urls, read_download
from myopia.data.grouping import assign_groups, group_finder
from myopia.data.options import Options
from myopia.data.readers.class_files import read_class_table
from myopia.data.readers.class_readings import Labels
from myopia.data.readers.description_files import read_descriptions
from myopia.data.readers.folder_listings import list_folder, raw_files_left_out
from myopia.data.readers.labelling import assign_classes, check_names, keep_only, unknown_labels
from myopia.data.readers.listings import Entry, Listing, joined, list_table
from myopia.data.readers.locating import Table, locate
from myopia.errors import MyopiaError, Problem, listed, raise_problems
from myopia.io.files import as_text, digest
from myopia.io.hub_splits import choose_split, fetch_split
from myopia.io.locations import is_hub

_DECODERS = 4  # each holds one decoded photo in memory


def load_own_dataset(name: str, options: Options, downloads: Path, check: bool = False) -> LabelledImages:
    """Quick enough for every job: it opens no image, and needs no network once downloads are cached.

    With `check`, each image is decoded too. All problems are reported in one error.
    """
    group_of, listing = group_finder(options), _list(options, downloads)
    if not listing.entries and not listing.problems:
        remedy = " ".join(listing.warnings) or "Add some rows."
        raise MyopiaError(f"{options.labels or options.images}: lists no image. {remedy}")
    lookup, labels = assign_classes(listing, options.classes, options.encoding)
    _note_repeated_ids(listing)
    _note_files_in_several_classes(listing, labels)
    classes = keep_only(options.only, listing, lookup, labels) if options.only else lookup.classes
    listing.problems += [
        *filter(None, (e.problem for e in listing.entries)),
        *unknown_labels(listing, labels, lookup),
    ]
    check_names(classes, listing)
    if group_of and not listing.problems:
        assign_groups(listing, group_of, options)
    described = read_descriptions(options.descriptions, lookup, listing.problems, options.encoding)
    descriptions = {label: text for label, text in described.items() if label in classes}

    entries = _sample(listing.entries, labels, options.per_class, options.seed)
    dead = _download(entries, downloads, listing.problems)
    if check:
        listing.problems += _unreadable([entry for entry in entries if entry.id not in dead])
    raise_problems(f"Dataset {name}", listing.problems)
    examples = [
        Example(e.id, labels[e.label], e.read, e.url, e.file, e.group or None) for e in entries if e.read
    ]
    title, warnings = options.title or name, tuple(dict.fromkeys(map(as_text, listing.warnings)))
    return LabelledImages(name, title, classes, examples, descriptions, dead, photos=True, warnings=warnings)


def _list(options: Options, downloads: Path) -> Listing:
    source, unpack_under = locate(options), downloads / "unpacked"
    if isinstance(source, Table):
        if not is_hub(source.location):
            return list_table(source, options, unpack_under)
        base, shards = source.base, fetch_split(source.location, options.split, downloads)
    elif paths := source.parquet_files():
        base, split = source.root, options.split if source.root == Path(str(options.images)) else None
        shards = {path: base / path for path in choose_split(paths, split, str(base))}
    else:
        listing = list_folder(source, options, _given_names(options), unpack_under)
        listing.warnings += raw_files_left_out(source)
        return listing
    whole = replace(options, split=None)
    tables = [(Table(str(path), base), name.removesuffix(".parquet") + "/") for name, path in shards.items()]
    return joined([list_table(table, whole, unpack_under, prefix) for table, prefix in tables])


def _given_names(options: Options) -> Collection[str]:
    """They tell which folders are classes. The file is read in earnest once the labels are known."""
    with suppress(MyopiaError):
        if options.classes is not None:
            table = read_class_table(options.classes, Labels(), options.encoding)
            return [*table.names.values(), *table.codes]
    return ()


def _note_repeated_ids(listing: Listing) -> None:
    first: dict[str, Entry] = {}
    for entry in listing.entries:
        if entry.id and (earlier := first.setdefault(entry.id, entry)) is not entry:
            what = f'the id "{entry.id}" is repeated from {earlier.where}. Keep one.'
            listing.problems.append(Problem(entry.where, what, kind="repeated id"))


def _note_files_in_several_classes(listing: Listing, labels: Mapping[str, int]) -> None:
    classes = defaultdict(set)
    for entry in listing.entries:
        if entry.file or entry.url:
            classes[entry.path].add(labels.get(entry.label))
    if several := [path for path, found in classes.items() if len(found) > 1]:
        listing.warnings.append(
            f"Some images are listed under several classes, {len(several):,} in all: {listed(several, 3)}. "
            "A prediction can be right for only one of their rows."
        )


def _sample(entries: list[Entry], labels: Mapping[str, int], most: int | None, seed: int) -> list[Entry]:
    """Ranked by a hash of the id, so that a larger sample holds a smaller one, whatever the rows' order."""
    if not most:
        return entries
    taken: Counter[int | None] = Counter()
    kept = set()
    for entry in sorted(entries, key=lambda entry: digest(f"per_class:{seed}:{entry.id}")):
        label = labels.get(entry.label)
        if taken[label] < most:
            taken[label] += 1
            kept.add(entry.id)
    return [entry for entry in entries if entry.id in kept]


def _download(entries: Sequence[Entry], downloads: Path, problems: list[str]) -> frozenset[str]:
    """Give each entry with a URL its reader, and return the ids of the dead ones."""
    folder = downloads / "images"
    try:
        outcome = download_urls((entry.url for entry in entries if entry.url), folder)
    except MyopiaError as error:
        problems.append(str(error))
        return frozenset()
    for entry in entries:
        if entry.url in outcome.failed:
            what = f"{outcome.failed[entry.url]} Run again, or correct the row."
            problems.append(Problem(entry.where, what, kind=what.replace(str(entry.url), "")))
        elif entry.url:
            entry.read = partial(read_download, entry.url, folder)
    return frozenset(entry.id for entry in entries if entry.url in outcome.dead)


def _unreadable(entries: Sequence[Entry]) -> list[str]:
    from myopia.data.images.photos import UnreadableImage, check_photo

    def problem_with(entry: Entry) -> str | None:
        shown = as_text(entry.file or entry.id)
        row = "" if entry.where == shown else f"{entry.where}: "
        try:
            if entry.read:
                check_photo(entry.read())
        except UnreadableImage as error:
            return Problem(f"{row}{shown}", str(error))
        except MyopiaError as error:
            return f"{row}{error}"
        return None

    pool = ThreadPoolExecutor(_DECODERS)
    try:
        return [problem for problem in pool.map(problem_with, entries) if problem]
    finally:
        pool.shutdown(cancel_futures=True)

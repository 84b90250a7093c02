"""A user's own dataset: a folder of class folders, a labels file, a Parquet file or a Hub dataset."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Required, TypedDict, Unpack

from myopia.datasets.class_lookup import ClassLookup, fold, parse_id
from myopia.datasets.dataset import Dataset, Example
from myopia.datasets.downloads import download_urls, read_download
from myopia.datasets.listings import Entry, Listing, list_dataset, own_dataset_files, own_dataset_signature
from myopia.errors import MyopiaError, raise_problems
from myopia.files import digest

__all__ = ["Options", "check_own_dataset", "load_own_dataset", "own_dataset_files", "own_dataset_signature"]

_DECODERS = 4  # each holds one decoded photo in memory
# How programs write "no label". Such a text is a class only if `classes` lists it.
_NO_LABEL = re.compile(r"|-\d+(\.0)?|nan|null|#?n/a|<na>|(?-i:NA)", re.IGNORECASE)


class Options(TypedDict, total=False):
    """The keys of a dataset's config entry, and the folder that keeps what is downloaded or unpacked."""

    images: str | None
    labels: str | None
    classes: str | list[str] | dict[int, str] | None
    descriptions: str | dict[str, str] | None
    title: str | None
    image_column: str
    label_column: str
    split: str | None
    per_class: int | None
    seed: int
    downloads: Required[Path]


def load_own_dataset(name: str, **options: Unpack[Options]) -> Dataset:
    """Quick enough for every job: it opens no image, and needs no network once downloads are cached."""
    return _build(name, options, decode=False)


def check_own_dataset(name: str, **options: Unpack[Options]) -> Dataset:
    """Load the dataset, decode each of its images, and report every problem in one error."""
    return _build(name, options, decode=True)


def _build(name: str, options: Options, decode: bool) -> Dataset:
    from myopia.datasets.class_files import read_classes, read_descriptions

    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword arguments: {', '.join(sorted(unknown))}")
    listing = list_dataset(
        options.get("images"),
        options.get("labels"),
        options.get("image_column", "image"),
        options.get("label_column", "label"),
        options.get("split"),
        options["downloads"],
    )
    problems = listing.problems
    if not listing.entries and not problems:
        raise MyopiaError(f"{options.get('labels') or options.get('images')}: lists no image. Add some rows.")
    given = options.get("classes")
    classes = _classes_in(listing) if given is None else read_classes(given)
    labels = _resolve_labels(listing, classes)
    _note_repeated_ids(listing)
    descriptions: dict[int, str] = {}
    if described := options.get("descriptions"):
        try:
            descriptions = read_descriptions(described, classes, problems)
        except MyopiaError as error:
            problems.append(str(error))
    entries = listing.entries
    if per_class := options.get("per_class"):
        entries = _sample(entries, labels, per_class, options.get("seed", 0))
    dead = _download(entries, options["downloads"] / "images", problems)
    if decode:
        problems += _unreadable([entry for entry in entries if entry.id not in dead])
    raise_problems(f"Dataset {name}", problems)
    examples = [Example(e.id, labels[e.label], e.read, e.url) for e in entries if e.read]
    return Dataset(name, options.get("title") or name, classes, examples, descriptions, dead, photos=True)


def _classes_in(listing: Listing) -> dict[int, str]:
    """Numeric labels are their own ids. Names get ids in alphabetical order."""
    counts = Counter(e.label for e in listing.entries if not _NO_LABEL.fullmatch(e.label))
    ids = [label for label in map(parse_id, counts) if label is not None]
    if len(ids) == len(counts):
        return dict(sorted(({label: str(label) for label in ids} | listing.names).items()))
    commonest_spelling: dict[str, str] = {}
    for text, _ in counts.most_common():
        commonest_spelling.setdefault(fold(text), text)
    return {label: commonest_spelling[key] for label, key in enumerate(sorted(commonest_spelling))}


def _resolve_labels(listing: Listing, classes: Mapping[int, str]) -> dict[str, int]:
    """The class id for each label's text."""
    lookup = ClassLookup(classes)
    texts = {entry.label for entry in listing.entries} - {""}
    # The data's own names carry its labels over to classes that the user lists in another order.
    own_names = {text: listing.names.get(label) for text in texts if (label := parse_id(text)) is not None}
    found = {text: lookup.by_name(own_names.get(text) or "") for text in texts}
    if None in found.values():
        find = lookup.by_id if listing.names and len(own_names) == len(texts) else lookup.finder_for(texts)
        found = {text: find(text) for text in texts}
    labels = {text: label for text, label in found.items() if label is not None}
    unknown: dict[str, list[str]] = defaultdict(list)
    for entry in listing.entries:
        if entry.label not in labels:
            unknown[entry.label].append(entry.where)
    for text, places in unknown.items():
        unlabelled = _NO_LABEL.fullmatch(text)
        problem = "no label. Give one, or leave the row out." if unlabelled else lookup.explain_unknown(text)
        listing.problems.extend(f"{where}: {problem}" for where in places[:3])
        if len(places) > 3:
            listing.problems[-1] += f" The same holds for {len(places) - 3} more images."
    return labels


def _note_repeated_ids(listing: Listing) -> None:
    first: dict[str, Entry] = {}
    for entry in listing.entries:
        if entry.id and (earlier := first.setdefault(entry.id, entry)) is not entry:
            listing.problems.append(
                f'{entry.where}: the id "{entry.id}" is repeated from {earlier.where}. Keep one.'
            )


def _sample(entries: Sequence[Entry], labels: Mapping[str, int], per_class: int, seed: int) -> list[Entry]:
    """Ranked by a hash of the id, so that a larger sample holds a smaller one, whatever the rows' order."""
    taken: Counter[int | None] = Counter()
    kept = set()
    for entry in sorted(entries, key=lambda entry: digest(f"per_class:{seed}:{entry.id}")):
        label = labels.get(entry.label)
        if taken[label] < per_class:
            taken[label] += 1
            kept.add(entry.id)
    return [entry for entry in entries if entry.id in kept]


def _download(entries: Sequence[Entry], folder: Path, problems: list[str]) -> frozenset[str]:
    """Give each entry with a URL its reader, and return the ids of the dead ones."""
    try:
        outcome = download_urls((entry.url for entry in entries if entry.url), folder)
    except MyopiaError as error:
        problems.append(str(error))
        return frozenset()
    for entry in entries:
        if entry.url in outcome.failed:
            problems.append(f"{entry.where}: {outcome.failed[entry.url]} Run again, or correct the row.")
        elif entry.url:
            entry.read = partial(read_download, entry.url, folder)
    return frozenset(entry.id for entry in entries if entry.url in outcome.dead)


def _unreadable(entries: Sequence[Entry]) -> list[str]:
    from myopia.datasets.photos import UnreadableImage, open_photo

    def problem_with(entry: Entry) -> str | None:
        row = "" if entry.where == entry.file else f"{entry.where}: "
        try:
            if entry.read:
                open_photo(entry.read())
        except UnreadableImage as error:
            return f"{row}{entry.file or entry.id}: {error}"
        except MyopiaError as error:
            return f"{row}{error}"
        return None

    pool = ThreadPoolExecutor(_DECODERS)
    try:
        return [problem for problem in pool.map(problem_with, entries) if problem]
    finally:
        pool.shutdown(cancel_futures=True)

"""A user's own dataset: a folder of class folders, a labels file, a Parquet file or a Hub dataset."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from myopia.data.dataset import Example, LabelledImages
from myopia.data.downloads import download_urls, read_download
from myopia.data.grouping import assign_groups, group_finder
from myopia.data.options import Options
from myopia.data.pictures import ImageSettings, look_at_all
from myopia.data.readers.description_files import read_descriptions
from myopia.data.readers.labelling import assign_classes, check_names, keep_only, unknown_labels
from myopia.data.readers.listings import Entry
from myopia.data.readers.locating import list_dataset
from myopia.errors import MyopiaError, Problem, raise_problems
from myopia.io.files import as_text, digest


def load_own_dataset(name: str, options: Options, downloads: Path, check: bool = False) -> LabelledImages:
    """Quick enough for every job: it opens no image, and needs no network once downloads are cached.

    With `check`, each image is decoded too. All problems are reported in one error.
    """
    group_of, listing = group_finder(options), list_dataset(options, downloads)
    if not listing.entries and not listing.problems:
        remedy = " ".join(listing.warnings) or "Add some rows."
        raise MyopiaError(f"{options.labels or options.images}: lists no image. {remedy}")
    lookup, labels = assign_classes(listing, options.classes, options.encoding)
    listing.problems += _repeats(listing.entries, labels)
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
    examples = [
        Example(e.id, labels.get(e.label, -1), e.read, e.url, e.file, e.group or None)
        for e in entries
        if e.read
    ]
    if check:
        alive = (example for example in examples if example.id not in dead)
        looks = look_at_all(alive, ImageSettings(max_side=options.max_side), photo=True)
        listing.problems += [look for _, look in looks if isinstance(look, str)]
    raise_problems(f"Dataset {name}", listing.problems)
    title, warnings = options.title or name, tuple(dict.fromkeys(map(as_text, listing.warnings)))
    return LabelledImages(name, title, classes, examples, descriptions, dead, photos=True, warnings=warnings)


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

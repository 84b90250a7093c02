"""What a user's folder or labels file lists, and how its labels as they are typed become classes."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import (
    ClassLookup,
    fold,
    fold_case,
    is_synset,
    parse_id,
    prefixes_are_positions,
    without_prefixes,
)
from myopia.data.readers.class_files import Labels, read_lookup
from myopia.errors import MyopiaError, Problem, listed
from myopia.io.files import as_text

# How programs write "no label". Such a text is a class only if `classes` lists it.
NO_VALUE = re.compile(
    r"|-\d+(\.0)?|nan|null|#?n/a|<na>|(?-i:NA)|#(ref!|value!|div/0!|num!|name\?)", re.IGNORECASE
)


@dataclass(slots=True)
class Entry:
    where: str  # the file and row
    id: str
    label: str  # as typed
    embedded: Callable[[], bytes] | None = None  # reads it from a Parquet file
    url: str | None = None
    file: str | None = None
    path: str = ""  # from the folder of images, or the URL: what `group_pattern` searches
    group: str = ""
    problem: str | None = None  # reported only if the image's class is kept


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # those that the data gives for its numeric labels
    files: list[str] = field(default_factory=list)  # that were read to make it
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def spell_out(self, names: Mapping[int, str]) -> None:
        """Put these names in place of numeric labels."""
        for entry in self.entries:
            if (label := parse_id(entry.label)) is not None and label in names:
                entry.label = names[label]
        self.names = {}

    def note_left_out(self, images: Sequence[str], which: str) -> None:
        if images:
            self.warnings.append(f"{which} are left out, {len(images):,} in all: {listed(images, 5)}.")


def joined(parts: Sequence[Listing], by_name: bool = False) -> Listing:
    """Files that give one number different names can be joined only by name."""
    pairs = {(label, fold(name)) for part in parts for label, name in part.names.items()}
    whole = Listing()
    for part in parts:
        if by_name or len(pairs) > len(dict(pairs)):
            part.spell_out(part.names)
        whole.entries += part.entries
        whole.names |= part.names
        whole.files += part.files
        whole.problems += part.problems
        whole.warnings += part.warnings
    return whole


def image_id(path: str) -> str:
    return unicodedata.normalize("NFC", as_text(path))


class _OwnLabels:
    """What the data itself says of each label: a number and a bare name, each for all labels or none."""

    def __init__(self, listing: Listing) -> None:
        self.counts = Counter(filterfalse(NO_VALUE.fullmatch, map(attrgetter("label"), listing.entries)))
        ids, known = list(map(parse_id, self.counts)), _bare_names(listing.names)
        numbered = [(label, known.get(label)) for label in ids if label is not None]
        parts: Sequence[Any] = (without_prefixes(list(self.counts)) or ()) if None in ids else numbered
        numbers = {text: number for text, (number, _) in zip(self.counts, parts, strict=False)}
        names = {text: name for text, (_, name) in zip(self.counts, parts, strict=False)}
        self.numbers: dict[str, int] = {} if None in numbers.values() else numbers
        self.names: dict[str, str] = {} if None in names.values() else names


def assign_classes(listing: Listing, options: DatasetConfig) -> tuple[ClassLookup, dict[str, int]]:
    """The classes, and the class id for each label's text. Warnings are added to the listing."""
    own = _OwnLabels(listing)
    if options.classes is None:
        return _classes_in(own, listing)
    names = set(map(fold, own.names.values() if own.names or own.numbers else own.counts))
    lookup = read_lookup(options.classes, Labels(set(own.numbers.values()), names), options.encoding)
    return lookup, _look_up(own, listing, lookup)


def keep_only(
    only: Sequence[str], listing: Listing, lookup: ClassLookup, labels: Mapping[str, int]
) -> dict[int, str]:
    """The classes that `only` names, under the ids that they have without it. Other entries are dropped."""
    find, ids = lookup.finder_for(only), set()
    are_names = all(lookup.by_name(text) is not None for text in only)
    for text in only:
        if (label := find(text) if are_names else labels.get(text, find(text))) is None:
            raise MyopiaError(f"only: {lookup.explain_unknown(text)}")
        ids.add(label)
    strays = Counter(entry.label for entry in listing.entries if entry.label not in labels)
    if any(parse_id(text) is not None for text in strays):
        return dict(lookup.classes)  # `classes` is too short, so its ids may be shifted, and that is reported
    if strays:
        counts = [f'"{text}" ({count:,})' for text, count in strays.most_common()]
        listing.warnings.append(f"`only` also leaves out these labels, which are no class: {listed(counts)}.")
    listing.entries = [entry for entry in listing.entries if labels.get(entry.label, -1) in ids]
    if not listing.entries:
        raise MyopiaError("only: no image is in a class that it names.")
    return {label: lookup.classes[label] for label in sorted(ids)}


def _bare_names(names: Mapping[int, str]) -> dict[int, str]:
    parts = without_prefixes(list(names.values()))
    return dict(zip(names, (name for _, name in parts), strict=True)) if parts else dict(names)


def _classes_in(own: _OwnLabels, listing: Listing) -> tuple[ClassLookup, dict[str, int]]:
    """Numeric labels are their own ids. Names get ids in alphabetical order."""
    if not own.counts or (own.numbers and not prefixes_are_positions(sorted(own.counts, key=fold_case))):
        classes = {number: own.names.get(text, str(number)) for text, number in own.numbers.items()}
        known = dict(sorted(listing.names.items()))
        classes |= known if prefixes_are_positions(known.values()) else _bare_names(known)
        return ClassLookup(dict(sorted(classes.items()))), own.numbers
    groups, renamed = _spellings(own, listing), {} if own.numbers else own.names
    classes = {label: renamed.get(group[0], group[0]) for label, group in enumerate(groups)}
    return ClassLookup(classes), {text: label for label, group in enumerate(groups) for text in group}


def _spellings(own: _OwnLabels, listing: Listing) -> list[list[str]]:
    """For each class in alphabetical order, the ways in which it is typed, commonest first."""
    spellings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for text, _ in own.counts.most_common():
        # In a set of letters, `A` and `a` are two classes. Elsewhere they are two ways to type one.
        spellings[fold_case(text), text if len(text) == 1 else ""].append(text)
    groups = [spellings[key] for key in sorted(spellings)]
    if merged := [" = ".join(group) for group in groups if len(group) > 1]:
        listing.warnings.append(f"Read as one class, unless `classes` lists each: {listed(merged)}.")
    words = [text for text in own.counts if parse_id(text) is None]
    if 0 < 2 * len(words) < len(own.counts):
        listing.warnings.append(
            f"Most labels are numbers, but not {listed(words, 3)}, so all are read as names, with new ids. "
            "Correct any slip, or set `classes`."
        )
    return groups


def _look_up(own: _OwnLabels, listing: Listing, lookup: ClassLookup) -> dict[str, int]:
    """The data's own names carry its labels over to classes that the user lists in another order."""
    texts = {entry.label for entry in listing.entries} - {""}

    def found_by(find: Callable[[str], int | None]) -> dict[str, int]:
        return {text: label for text in texts if (label := find(text)) is not None}

    if not own.names:
        has_names = listing.names and own.numbers
        return found_by(lookup.by_id if has_names else lookup.finder_for(texts))

    def by_own_name(text: str) -> int | None:
        whole = listing.names.get(own.numbers.get(text, -1), text)
        label = lookup.by_name(whole)
        return lookup.by_name(own.names.get(text, text)) if label is None else label

    by_name = found_by(by_own_name)
    if by_name.keys() >= own.counts.keys() or not own.numbers:
        return by_name
    by_id = found_by(lambda text: lookup.by_id(str(own.numbers.get(text, ""))))
    # Other names under the same ids are a translation, unless one name shows that the ids differ.
    return by_id if by_name.items() <= by_id.items() else by_name


def unknown_labels(listing: Listing, labels: Collection[str], lookup: ClassLookup) -> Iterator[str]:
    @cache
    def explained(text: str) -> str:
        if NO_VALUE.fullmatch(text):
            return "no label. Give one, or leave the row out."
        number = parse_id(text)
        return lookup.explain_unknown(text if number is None else listing.names.get(number, text))

    return (Problem(e.where, explained(e.label)) for e in listing.entries if e.label not in labels)


def check_names(classes: Mapping[int, str], listing: Listing) -> None:
    same: dict[str, list[str]] = defaultdict(list)
    alike: dict[str, set[str]] = defaultdict(set)
    for label, name in classes.items():
        same[" ".join(name.replace("_", " ").split()) or name].append(str(label))
        alike[fold(name)].add(name)
    for labels in (labels for labels in same.values() if len(labels) > 1):
        listing.problems.append(
            f'the classes {" and ".join(labels[:5])} share the name "{classes[int(labels[0])]}", so no reply '
            "can tell them apart. Give each a name of its own in `classes`."
        )
    if twins := [" and ".join(sorted(names)) for names in alike.values() if len(names) > 1]:
        listing.warnings.append(
            f"These classes differ only in letter case or form, so replies may be misread: {listed(twins)}. "
            "Give them clearer names in `classes`, as in {A: capital A, a: small a}."
        )
    if odd := [repr(name) for name in classes.values() if re.search(r"[\x00-\x1f\x7f-\x9f]", name)]:
        listing.warnings.append(f"These names hold a control character, which no reply will: {listed(odd)}.")
    if all(is_synset(name) or name.isdecimal() for name in classes.values()):
        listing.warnings.append(
            f"The classes' only names are {listed(list(classes.values()), 3)}, so a model is told no more. "
            "If these stand for something else, set `classes` to a file of their names."
        )

"""From the labels as they are typed to classes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from myopia.datasets.class_files import Given, read_class_table
from myopia.datasets.class_lists import Labels
from myopia.datasets.class_lookup import (
    ClassLookup,
    fold,
    is_synset,
    parse_id,
    prefixes_are_positions,
    without_prefixes,
)
from myopia.datasets.listings import Listing
from myopia.errors import Problem, listed

# How programs write "no label". Such a text is a class only if `classes` lists it.
_NO_LABEL = re.compile(
    r"|-\d+(\.0)?|nan|null|#?n/a|<na>|(?-i:NA)|#(ref!|value!|div/0!|num!|name\?)", re.IGNORECASE
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass
class _OwnLabels:
    """What the data itself says of each label's text."""

    counts: Counter[str]
    numbers: dict[str, int]  # for every label, or for none
    names: dict[str, str]  # likewise, without a prefix

    @classmethod
    def of(cls, listing: Listing) -> "_OwnLabels":
        counts = Counter(entry.label for entry in listing.entries if not _NO_LABEL.fullmatch(entry.label))
        numbers = {text: number for text in counts if (number := parse_id(text)) is not None}
        if len(numbers) == len(counts):
            known = _bare_names(listing.names)
            names = {text: known[number] for text, number in numbers.items() if number in known}
            return cls(counts, numbers, names if len(names) == len(counts) else {})
        if parts := without_prefixes(list(counts)):
            by_text = dict(zip(counts, parts, strict=True))
            numbers = {text: number for text, (number, _) in by_text.items() if number is not None}
            return cls(counts, numbers, {text: name for text, (_, name) in by_text.items()})
        return cls(counts, {}, {})


def assign_classes(
    listing: Listing, given: Given | None, encoding: str | None
) -> tuple[ClassLookup, dict[str, int]]:
    """The classes, and the class id for each label's text. Problems and warnings are added to the listing."""
    own = _OwnLabels.of(listing)
    if given is None:
        classes, labels = _classes_in(own, listing)
        lookup = ClassLookup(classes)
    else:
        names = own.names.values() if own.names or own.numbers else own.counts
        table = read_class_table(given, Labels(set(own.numbers.values()), set(map(fold, names))), encoding)
        listing.warnings += table.warnings
        lookup = ClassLookup(table.names, table.codes)
        labels = _look_up(own, listing, lookup)
    listing.problems += _unknown_labels(listing, labels, lookup)
    _check_names(lookup.classes, listing)
    return lookup, labels


def _bare_names(names: Mapping[int, str]) -> dict[int, str]:
    parts = without_prefixes(list(names.values()))
    return dict(zip(names, (name for _, name in parts), strict=True)) if parts else dict(names)


def _classes_in(own: _OwnLabels, listing: Listing) -> tuple[dict[int, str], dict[str, int]]:
    """Numeric labels are their own ids. Names get ids in alphabetical order."""
    if not own.counts or (own.numbers and not prefixes_are_positions(sorted(own.counts, key=fold))):
        classes = {number: own.names.get(text, str(number)) for text, number in own.numbers.items()}
        known = dict(sorted(listing.names.items()))
        classes |= known if prefixes_are_positions(known.values()) else _bare_names(known)
        return dict(sorted(classes.items())), own.numbers
    spellings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for text, _ in own.counts.most_common():
        # In a set of letters, `A` and `a` are two classes. Elsewhere they are two ways to type one.
        spellings[fold(text), text if len(text) == 1 else ""].append(text)
    groups = [spellings[key] for key in sorted(spellings)]
    if merged := [" = ".join(group) for group in groups if len(group) > 1]:
        listing.warnings.append(
            f"These spellings are read as one class: {listed(merged)}. "
            "To keep them apart, list each in `classes`."
        )
    words = [text for text in own.counts if parse_id(text) is None]
    if 0 < 2 * len(words) < len(own.counts):
        listing.warnings.append(
            f"Most labels are numbers, but not {listed(words, 3)}, so all are read as names, with new ids. "
            "Correct any slip, or set `classes`."
        )
    renamed = {} if own.numbers else own.names
    classes = {label: renamed.get(group[0], group[0]) for label, group in enumerate(groups)}
    return classes, {text: label for label, group in enumerate(groups) for text in group}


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


def _unknown_labels(listing: Listing, labels: Collection[str], lookup: ClassLookup) -> Iterator[str]:
    explained: dict[str, str] = {}
    for entry in listing.entries:
        if entry.label in labels:
            continue
        if entry.label not in explained:
            number = parse_id(entry.label)
            explained[entry.label] = (
                "no label. Give one, or leave the row out."
                if _NO_LABEL.fullmatch(entry.label)
                else lookup.explain_unknown(listing.names.get(-1 if number is None else number, entry.label))
            )
        yield Problem(entry.where, explained[entry.label])


def _check_names(classes: Mapping[int, str], listing: Listing) -> None:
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
            f"These classes differ only in letter case or form: {listed(twins)}. "
            "Methods that read a name in a reply may confuse them. "
            "Give them clearer names in `classes`, as in {A: capital A, a: small a}."
        )
    if odd := [repr(name) for name in classes.values() if _CONTROL.search(name)]:
        listing.warnings.append(f"These names hold a control character, which no reply will: {listed(odd)}.")
    if all(is_synset(name) or name.isdecimal() for name in classes.values()):
        listing.warnings.append(
            f"The classes' only names are {listed(list(classes.values()), 3)}, so a model is told no more. "
            "If these stand for something else, set `classes` to a file of their names."
        )

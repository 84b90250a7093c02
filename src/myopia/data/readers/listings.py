"""What a user's folder or labels file lists, before its labels are turned into classes."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from myopia.data.class_lookup import fold, parse_id
from myopia.errors import listed
from myopia.io.files import as_text


@dataclass(slots=True)
class Entry:
    where: str  # the file and row
    id: str
    label: str  # as typed
    read: Callable[[], bytes] | None = None  # None for a URL, and for a file that was not found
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

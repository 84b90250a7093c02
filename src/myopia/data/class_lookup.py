"""Finding a class by the name or id that a person typed."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from myopia.errors import listed, shorten

_CLASS_ID = re.compile(r"(\d{1,15})(?:[.,]0{1,2})?")  # spreadsheets and pandas write 3 as 3.0
_WITH_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+0?\d")  # and NumPy as 3.000e+00
_SYNSET = re.compile(r"n\d{8}")  # WordNet's, by which ImageNet names its classes
_PREFIXED = re.compile(r"(\d{1,6}|n\d{8})(?:[._)-] ?| - | )([^\W\d_].*)")
_MAX_SUGGESTIONS = 50  # each compares the text with every name
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′´`", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\xad\u200b\u2060\ufeff", "")
)
_JOINING_HYPHEN = re.compile(r"(?<=\w)(-| - )(?=\w)")  # and not the sign in `grade A-` or `-5`


def fold_case(name: str) -> str:
    """Without letter case, spacing and `_`. Names get their ids in this order, so it can never change."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split()) or name.strip()


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal.

    Letter case, spacing, `_`, the shape of quotes and dashes, and a hyphen between words do not count.
    """
    return _JOINING_HYPHEN.sub(" ", fold_case(name.translate(_TYPOGRAPHY))) or name.strip()


def parse_id(text: str) -> int | None:
    text = text.strip()
    if match := _CLASS_ID.fullmatch(text):
        return int(match[1])
    return int(float(text)) if _WITH_EXPONENT.fullmatch(text) and float(text).is_integer() else None


def tidy(text: str) -> str:
    """As a model would type it: with composed accents, and without the invisibles that come with pasting."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip().strip("\ufeff\u200b").strip()


def is_synset(text: str) -> bool:
    return _SYNSET.fullmatch(text) is not None


def split_prefix(text: str) -> tuple[str, str]:
    """The number and name in `001.Grey_Gull`, or the code and name in `n02085620-Chihuahua`."""
    match = _PREFIXED.fullmatch(text)
    return (match[1], match[2]) if match else ("", text)


def counts_up(numbers: Iterable[int]) -> bool:
    """Whether they are 0, 1, 2... or 1, 2, 3..., in any order."""
    ordered = sorted(numbers)
    return ordered[:1] in ([0], [1]) and ordered == list(range(ordered[0], ordered[0] + len(ordered)))


def without_prefixes(names: Sequence[str]) -> list[tuple[int | None, str]] | None:
    """Each name's number, if any, and the rest of it. None unless all the names have such a prefix.

    In `20 km/h` and `5 cents` the number is part of the name. It is a prefix if it is padded with zeros or
    followed by a dot, or if the numbers count up, and only if the names differ without it.
    """
    if not all(map(_PREFIXED.fullmatch, names)):
        return None
    parts = [split_prefix(name) for name in names]
    if len({fold_case(rest) for _, rest in parts}) < len(parts):
        return None
    if all(is_synset(prefix) for prefix, _ in parts):
        return [(None, rest) for _, rest in parts]
    numbers = [int(prefix) for prefix, _ in parts if prefix.isdecimal()]
    padded = any(len(prefix) > 1 and prefix.startswith("0") for prefix, _ in parts)
    dotted = all(name[len(prefix)] == "." for name, (prefix, _) in zip(names, parts, strict=True))
    if len(set(numbers)) == len(parts) and (padded or dotted or (len(parts) > 1 and counts_up(numbers))):
        return [(number, rest) for number, (_, rest) in zip(numbers, parts, strict=True)]
    return None


def prefixes_are_positions(names: Iterable[str]) -> bool:
    """As in `0_cat`, `1_dog`. Such prefixes mislead no model, and dropping them would buy replies anew."""
    return all(parse_id(split_prefix(name)[0]) == position for position, name in enumerate(names))


class ClassLookup:
    def __init__(self, classes: Mapping[int, str], codes: Mapping[str, int] | None = None) -> None:
        """`codes` are further names, by which only the data calls its classes."""
        self.classes = classes
        self.codes = dict(codes or {})
        self._folded_codes = {fold(code): label for code, label in self.codes.items()}
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._suggestions = 0
        for label, name in classes.items():
            self._by_name[fold(name)].append(label)

    def by_name(self, text: str) -> int | None:
        if self.codes and (label := self.codes.get(text, self._folded_codes.get(fold(text)))) is not None:
            return label
        labels = self._by_name.get(fold(text)) or self._by_prefixed_name(text)
        if len(labels) > 1:
            exact = [label for label in labels if self.classes[label] == tidy(text)]
            labels = exact or [label for label in labels if fold_case(self.classes[label]) == fold_case(text)]
        return labels[0] if len(labels) == 1 else None

    def _by_prefixed_name(self, text: str) -> list[int]:
        """`002.Barn_Owl` is the class `Barn Owl`. `2 Barn Owl` is too, if that has the id 2."""
        prefix, name = split_prefix(text)
        labels = self._by_name.get(fold(name), [])
        is_surely_a_prefix = is_synset(prefix) or prefix.startswith("0") or text.startswith(f"{prefix}.")
        return [label for label in labels if is_surely_a_prefix or parse_id(prefix) == label]

    def by_id(self, text: str) -> int | None:
        label = parse_id(text)
        return label if label in self.classes else None

    def find(self, text: str) -> int | None:
        """A name wins over an id."""
        label = self.by_name(text)
        return self.by_id(text) if label is None else label

    def finder_for(self, column: Iterable[str]) -> Callable[[str], int | None]:
        """Like `find`, but a column that makes sense only as ids is read as ids throughout.

        With classes named 1, 2 and 3, the labels 0, 1 and 2 would otherwise be one id and two names.
        """
        texts = set(column)
        all_ids = all(self.by_id(text) is not None for text in texts)
        all_names = all(self.by_name(text) is not None for text in texts)
        return self.by_id if all_ids and not all_names else self.find

    def explain_unknown(self, text: str) -> str:
        if labels := self._by_name.get(fold(text)):
            return f'"{text}" is the name of the classes {", ".join(map(str, labels))}. Give the id.'
        self._suggestions += 1
        if self._suggestions <= _MAX_SUGGESTIONS and (
            close := difflib.get_close_matches(fold(text)[:200], self._by_name, n=1, cutoff=0.75)
        ):
            return f'unknown class "{text}". Did you mean "{self.classes[self._by_name[close[0]][0]]}"?'
        if parse_id(text) is not None:
            return f'unknown class "{text}". The ids are: {listed([str(label) for label in self.classes])}.'
        return f'unknown class "{shorten(text)}". The classes are: {listed(list(self.classes.values()))}.'

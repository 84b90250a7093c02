"""Finding a class by the name or id that a person typed."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

_CLASS_ID = re.compile(r"(\d{1,15})(?:[.,]0{1,2})?")  # spreadsheets and pandas write 3 as 3.0
_WITH_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+0?\d")  # and NumPy as 3.000e+00
_MOST_NAMES_LISTED = 12
_MOST_SUGGESTIONS = 50  # each compares the text with every name


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal: letter case, spacing and `_` do not count."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def parse_id(text: str) -> int | None:
    text = text.strip()
    if match := _CLASS_ID.fullmatch(text):
        return int(match[1])
    return int(float(text)) if _WITH_EXPONENT.fullmatch(text) and float(text).is_integer() else None


def tidy(text: str) -> str:
    """No model types the no-break spaces that come with pasted text, so they become plain ones."""
    return text.replace("\xa0", " ").strip()


class ClassLookup:
    def __init__(self, classes: Mapping[int, str]) -> None:
        self.classes = classes
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._suggestions = 0
        for label, name in classes.items():
            self._by_name[fold(name)].append(label)

    def by_name(self, text: str) -> int | None:
        labels = self._by_name.get(fold(text), [])
        if len(labels) > 1:
            labels = [label for label in labels if self.classes[label] == text]
        return labels[0] if len(labels) == 1 else None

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
        if self._suggestions <= _MOST_SUGGESTIONS and (
            close := difflib.get_close_matches(fold(text)[:200], self._by_name, n=1, cutoff=0.75)
        ):
            return f'unknown class "{text}". Did you mean "{self.classes[self._by_name[close[0]][0]]}"?'
        names = list(self.classes.values())
        more = f" and {len(names) - _MOST_NAMES_LISTED} more" if len(names) > _MOST_NAMES_LISTED else ""
        return f'unknown class "{text}". The classes are: {", ".join(names[:_MOST_NAMES_LISTED])}{more}.'

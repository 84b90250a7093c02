"""Marks: what must be said beside a result, and of which kind it is."""

from typing import Literal, get_args

MarkKind = Literal["synthetic", "partial", "off_protocol", "fallback", "recorded", "note"]
GRAVEST_FIRST: tuple[MarkKind, ...] = get_args(MarkKind)

_WORDING: dict[str, MarkKind] = {
    "SYNTHETIC": "synthetic",
    "PARTIAL": "partial",
    "Off-protocol": "off_protocol",
    "Run with settings that the paper did not use": "off_protocol",
    "Fallback": "fallback",
    "The replies of ": "recorded",
}


class Caveat(str):
    """A mark on a reply or a record: the sentence that tables show, with its kind."""

    kind: MarkKind

    def __new__(cls, text: str, kind: MarkKind = "off_protocol") -> "Caveat":
        caveat = super().__new__(cls, text)
        caveat.kind = kind
        return caveat


def kind_of_mark(text: str) -> MarkKind:
    """Files of version 1 hold only the sentence, so there its first words decide."""
    if isinstance(text, Caveat):
        return text.kind
    return next((kind for start, kind in _WORDING.items() if text.startswith(start)), "note")

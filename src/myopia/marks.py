"""Marks: what must be said beside a result. Replies, records, tables and classifiers carry this one type."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import GetCoreSchemaHandler, PlainSerializer
from pydantic_core import core_schema

MarkKind = Literal[
    "synthetic", "partial", "subset", "doubtful", "off_protocol", "fallback", "recorded", "note"
]
# What each kind means, the gravest first.
KINDS: dict[MarkKind, str] = {
    "synthetic": "Stand-in data, which is no finding.",
    "partial": "Built before every run had finished.",
    "subset": "Only some of a dataset's images were used.",
    "doubtful": "The number is as measured, but may not mean what it seems to.",
    "off_protocol": "Not run as the paper did.",
    "fallback": "The model's server could not do what was asked, so something near it was done.",
    "recorded": "Replies from an earlier run.",
    "note": "Anything else that bears on a number.",
}
# Journals and classifier files store only the sentence, so there its first words give the kind.
_WORDING: dict[str, MarkKind] = {
    "SYNTHETIC": "synthetic",
    "PARTIAL": "partial",
    "Off-protocol": "off_protocol",
    "Run with settings that the paper did not use": "off_protocol",
    "Fallback": "fallback",
    "The replies of ": "recorded",
}


class Mark(str):
    """A sentence, with its kind and the results that it concerns. It is text, as `Reply.marks` promises."""

    kind: MarkKind
    model: str  # empty for all
    conditions: tuple[str, ...]  # empty for all
    minor: bool  # comes last, so that it crowds out no other where space is short
    only_reference: bool  # it concerns the authors' rows, and none of the study's own

    def __new__(
        cls,
        text: str,
        kind: MarkKind = "off_protocol",
        model: str = "",
        conditions: Iterable[str] = (),
        minor: bool = False,
        only_reference: bool = False,
    ) -> Self:
        mark = super().__new__(cls, text)
        mark.kind, mark.model, mark.conditions = kind, model, tuple(conditions)
        mark.minor, mark.only_reference = minor, only_reference
        return mark

    @classmethod
    def of(cls, stored: object) -> "Mark":
        """From a bare sentence, or from what `fields` gave."""
        if isinstance(stored, Mark):
            return stored
        fields: dict[str, Any] = dict(stored) if isinstance(stored, Mapping) else {"text": stored}
        text = fields.get("text")
        if not isinstance(text, str) or fields.keys() - cls("").fields().keys():
            raise ValueError("a mark is a sentence")
        by_wording = next((kind for start, kind in _WORDING.items() if text.startswith(start)), "note")
        if fields.setdefault("kind", by_wording) not in KINDS:
            raise ValueError("its kind of mark is not known")
        return cls(**fields)

    @property
    def text(self) -> str:
        return str(self)

    @property
    def gravity(self) -> tuple[bool, int]:
        """Sorts the gravest first."""
        return self.minor, list(KINDS).index(self.kind)

    def fields(self) -> dict[str, Any]:
        return {"text": self.text, **vars(self)}

    def but(self, **changes: Any) -> "Mark":
        return Mark(**self.fields() | changes)

    def concerns(self, conditions: Collection[str] | None, model: str = "", reference: bool = True) -> bool:
        """None stands for any condition, and no `model` for any. `reference` counts the authors' rows."""
        return (
            (conditions is None or not self.conditions or not set(self.conditions).isdisjoint(conditions))
            and (not model or self.model in ("", model))
            and (reference or not self.only_reference)
        )

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, __: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(cls.of, serialization=as_text)


# A field of this type is stored with its kind and scope, and not as the sentence alone.
WholeMark = Annotated[Mark, PlainSerializer(Mark.fields)]

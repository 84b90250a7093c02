"""JSON and YAML files in which every scalar stays the text typed, and a repeated key is an error."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from operator import attrgetter
from pathlib import Path
from typing import Any

import yaml

from myopia.errors import MAX_PROBLEMS_SHOWN, MyopiaError, shorten, suggest
from myopia.io.files import read_text

MAX_VALUES = 500_000  # in YAML, with aliases written out
DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
TAG = "tag:yaml.org,2002:"

Scalar = Callable[[yaml.ScalarNode], Any]
_AS_TYPED: Scalar = attrgetter("value")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER = yaml.resolver.Resolver()
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_COLON = re.compile(r"\s*:")
_REST_OF_A_QUESTION = re.compile(r"(?<![?.!？]) +#.*\? *$", re.MULTILINE)
_SENTENCE_ENDS = ("?", ".", "!", "？")


def read_document(path: Path, encoding: str | None = None, top_key: str = "") -> Any:
    """Nested dicts, lists and strings. Only JSON has None, True and False; an empty YAML file is "".

    `top_key` is the key that a file which is one list has left out.
    """
    text = read_text(path, encoding=encoding)
    is_json = path.suffix.lower() == ".json"
    return parse_json(text, path) if is_json else parse_yaml(text, path, top_key=top_key)


def lower_keys(mapping: dict[str, Any], where: Path | str) -> dict[str, Any]:
    return _unique_keys(where, ((key.lower(), value) for key, value in mapping.items()))


def unknown_keys(mapping: Iterable[str], known: Collection[str]) -> list[str]:
    unknown = islice((key for key in mapping if key not in known), MAX_PROBLEMS_SHOWN)
    return [f'unknown key "{shorten(key)}". {suggest(key, known)}' for key in unknown]


def _unique_keys(where: Path | str, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise MyopiaError(f'{where}: the key "{shorten(key)}" is repeated. Keep one.')
        mapping[key] = value
    return mapping


def parse_json(text: str, path: Path | str, first_line: int = 1, scalar: Scalar | None = None) -> Any:
    """`scalar` makes the value of each number, which is otherwise its text."""

    def number(kind: str, typed: str) -> Any:
        return scalar(yaml.ScalarNode(TAG + kind, typed)) if scalar else typed

    try:
        value = json.loads(
            text,
            object_pairs_hook=partial(_unique_keys, path),
            parse_int=partial(number, "int"),
            parse_float=partial(number, "float"),
            parse_constant=str,
        )
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False, default=str).encode()
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise MyopiaError(f"{path}, line {line}: not valid JSON ({error.msg}).") from error
    except UnicodeEncodeError as error:
        raise MyopiaError(f"{path}: a \\u escape is half of a character. Type the character.") from error
    except RecursionError:
        raise MyopiaError(f"{path}: nested too deeply to be read.") from None
    return value


def parse_yaml(text: str, path: Path | str, scalar: Scalar = _AS_TYPED, top_key: str = "") -> Any:
    """`scalar` makes the value of each scalar that is not a key, which is otherwise its text."""
    text = text.replace("\xa0", " ")  # text pasted from a web page is indented with no-break spaces
    try:
        documents = _YamlReader(text, path, scalar).documents(top_key)
    except yaml.MarkedYAMLError as error:  # the library's message quotes the line, API keys and all
        if "nesting depth" in str(error.problem):
            raise MyopiaError(f"{path}: nested too deeply to be read.") from None
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise MyopiaError(
            f"{path}, line {line}: not valid YAML ({error.problem}). Indent with spaces, not tabs, "
            "and put quotes around text that holds any of : # { } [ ] , ? *"
        ) from None
    except (yaml.YAMLError, UnicodeError):
        raise MyopiaError(f"{path}: holds a control character, which YAML forbids. Remove it.") from None
    except RecursionError:
        raise MyopiaError(f"{path}: nested too deeply to be read.") from None
    if len(documents) > 1:
        raise MyopiaError(f"{path}: holds several YAML documents, separated by ---. Keep one.")
    return documents[0] if documents else ""


class _YamlReader:
    """Builds values from the parser's events, and refuses text that YAML's punctuation has cut short."""

    def __init__(self, text: str, path: Path | str, scalar: Scalar) -> None:
        self.text = text
        self.path = path
        self.scalar = scalar
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.size = 0
        self.anchors: dict[str, tuple[Any, int]] = {}  # each one's value and size

    def documents(self, top_key: str) -> list[Any]:
        starts = (event for event in self.events if isinstance(event, yaml.NodeEvent))
        return [self._value(event, top_key) for event in starts if getattr(event, "value", None) != ""]

    def _value(self, event: Any, under: str) -> Any:
        """The value that starts at this event. `under` is the key that holds it."""
        size_before = self.size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(event, "*name must come after the end of its &name, or be put in quotes.")
            value, size = self.anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            value, size = self._scalar(event, under), 1 + len(event.value) // 100
        elif isinstance(event, yaml.SequenceStartEvent):
            value, size = self._list(event, under), 1
        else:
            value, size = self._mapping(event), 1
        self.size += size
        if self.size > MAX_VALUES:
            raise MyopiaError(f"{self.path}: more than the limit of {MAX_VALUES:,} values, counting aliases.")
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before
        return value

    def _members(self) -> Iterator[Any]:
        return takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), self.events)

    def _scalar(self, event: Any, under: str) -> Any:
        is_a_bare_question = under in ("question", "questions") and " " in event.value and not event.style
        if is_a_bare_question and _REST_OF_A_QUESTION.match(self.text, event.end_mark.index):
            raise self._error(event, "the question is cut short at #, which starts a comment. Quote it.")
        tag = event.tag or _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit)
        return self.scalar(yaml.ScalarNode(tag, event.value))

    def _list(self, start: Any, under: str) -> list[Any]:
        items = []
        previous = ""
        holds_sentences = start.flow_style and under in ("questions", "zero_shot")
        for event in self._members():
            bare = event.value if isinstance(event, yaml.ScalarEvent) and not event.style else ""
            is_unfinished = holds_sentences and previous and not previous.endswith(_SENTENCE_ENDS)
            if is_unfinished and bare.endswith(_SENTENCE_ENDS):
                raise self._error(event, f'a comma cuts "{shorten(previous)}" short. Quote each text in [ ].')
            items.append(self._value(event, under))
            previous = bare
        return items

    def _mapping(self, start: Any) -> dict[str, Any]:
        mapping = {}
        for key in self._members():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(key, "a key here starts with [, { or *. Put it in quotes.")
            if start.flow_style and not _COLON.match(self.text, key.end_mark.index):  # type: ignore[union-attr]
                raise self._error(key, "inside { }, a comma ends a text. Quote any text that holds one.")
            if key.value in mapping:
                raise self._error(key, f'the key "{shorten(key.value)}" is repeated. Keep one.')
            mapping[key.value] = self._value(next(self.events), key.value.lower())
        return mapping

    def _error(self, event: Any, problem: str) -> MyopiaError:
        return MyopiaError(f"{self.path}, line {event.start_mark.line + 1}: {problem}")


def yaml_text(value: Any) -> str:
    """Block YAML in the order given, which any reader takes as text where it is text."""
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1_000_000)


class _Dumper(yaml.SafeDumper):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """`yes` and `no` are written without quotes, as people write them."""
        return f"{TAG}str" if value in ("yes", "no") else super().resolve(kind, value, implicit)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, style or (None if value.isprintable() else '"'))

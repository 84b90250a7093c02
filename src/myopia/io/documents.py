"""JSON and YAML files in which every scalar stays the text typed, and repeated keys are noticed."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any

import yaml

from myopia.errors import MAX_PROBLEMS_SHOWN, MyopiaError, shorten, suggest
from myopia.io.files import read_text

MAX_VALUES = 500_000  # in YAML, with aliases written out
MAX_JSON_VALUES = 1_000_000
MAX_NESTING = 400
TAG = "tag:yaml.org,2002:"

Scalar = Callable[[yaml.ScalarNode], Any]
_AS_TYPED: Scalar = attrgetter("value")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_JSON_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_COLON = re.compile(r"\s*:")
_REST_OF_A_QUESTION = re.compile(r"(?<![?.!？]) +#.*\? *$", re.MULTILINE)
_LISTS_OF_SENTENCES = ("questions", "zero_shot")


class Entries(dict[str, Any]):
    """A mapping that keeps the first value of a repeated key, and lists such keys."""

    __slots__ = ("line", "repeated")

    def __init__(self, pairs: Iterable[tuple[str, Any]] = (), line: int | None = None) -> None:
        self.line = line
        repeated: dict[str, None] = {}
        for key, value in pairs:
            if key in self:
                repeated[key] = None
            else:
                self[key] = value
        self.repeated = tuple(repeated)

    def lowered(self) -> "Entries":
        """The same with lower-case keys, among which `Name` repeats `name`."""
        lowered = Entries(((key.lower(), value) for key, value in self.items()), self.line)
        lowered.repeated += self.repeated
        return lowered


def read_document(path: Path, encoding: str | None = None, top_key: str = "") -> Any:
    """Nested `Entries`, lists and strings. Only JSON has None, True and False; an empty YAML file is "".

    `top_key` is the key that a file which is one list has left out.
    """
    text = read_text(path, encoding=encoding)
    is_json = path.suffix.lower() == ".json"
    return parse_json(text, path) if is_json else parse_yaml(text, path, top_key=top_key)


def key_problems(entries: Entries, known: Collection[str]) -> Iterator[str]:
    """A problem for each of the mapping's own keys that is repeated or unknown."""
    yield from (f'the key "{key}" is repeated. Keep one.' for key in entries.repeated)
    for key in islice((key for key in entries if key not in known), MAX_PROBLEMS_SHOWN):
        yield f'unknown key "{shorten(key)}". {suggest(key, known)}'


def repeated_keys(value: Any, above: str = "") -> Iterator[str]:
    """A problem for each repeated key, at any depth."""
    if isinstance(value, Entries):
        line = f" (in the entries that start on line {value.line})" if value.line else ""
        yield from (f'the key "{above}{key}" is repeated{line}. Keep one.' for key in value.repeated)
        for key, inside in value.items():
            yield from repeated_keys(inside, f"{above}{key}.")
    elif isinstance(value, list):
        for inside in value:
            yield from repeated_keys(inside, above)


def parse_json(
    text: str,
    path: Path | str,
    first_line: int = 1,
    scalar: Scalar | None = None,
    most_values: int = MAX_JSON_VALUES,
) -> Any:
    """`scalar` makes the value of each number, which is otherwise its text."""
    if len(text) > most_values and sum(map(_JSON_TEXT.sub("", text).count, ",[{")) > most_values:
        raise MyopiaError(f"{path}: more than the limit of {most_values:,} values.")

    def number(kind: str, typed: str) -> Any:
        return scalar(yaml.ScalarNode(TAG + kind, typed)) if scalar else typed

    try:
        value = json.loads(
            text,
            object_pairs_hook=Entries,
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
    except RecursionError as error:
        raise MyopiaError(f"{path}: nested too deeply to be read.") from error
    return value


def parse_yaml(text: str, path: Path | str, scalar: Scalar = _AS_TYPED, top_key: str = "") -> Any:
    """`scalar` makes the value of each scalar that is not a key, which is otherwise its text."""
    text = text.replace("\xa0", " ")  # text pasted from a web page is indented with no-break spaces
    try:
        _check_size_as_written(text, path)
        documents = [node for node in yaml.compose_all(text, _LOADER) if node.value != ""]
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text, path) from None  # the library's message quotes the line, keys and all
    except (yaml.YAMLError, UnicodeError):
        raise MyopiaError(f"{path}: holds a control character, which YAML forbids. Remove it.") from None
    if len(documents) > 1:
        raise MyopiaError(f"{path}: holds several YAML documents, separated by ---. Keep one.")
    return _Builder(text, path, scalar).build(documents[0], top_key) if documents else ""


def yaml_text(value: Any) -> str:
    """Block YAML in the order given, which any reader takes as text where it is text."""
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1_000_000)


def _explained(error: yaml.MarkedYAMLError, text: str, path: Path | str) -> MyopiaError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if "nesting depth" in str(error.problem):  # recent releases of libyaml have a limit of their own
        return _too_deep(path, line)
    if "undefined alias" in str(error.problem):
        remedy = "An alias *name must come after its &name. If it is meant as text, put it in quotes."
    elif "duplicate anchor" in str(error.context):
        return MyopiaError(f"{path}, line {line}: this &name is used further up. Give it another name.")
    elif "\t" in "".join(text.split("\n")[line - 1 : line]):
        remedy = "Indent with spaces, not tabs."
    else:
        remedy = "Check the indentation, and put quotes around text that holds any of : # { } [ ] , ?"
    return MyopiaError(f"{path}, line {line}: not valid YAML ({error.problem}). {remedy}")


def _too_deep(path: Path | str, line: int) -> MyopiaError:
    return MyopiaError(f"{path}, line {line}: nested too deeply (limit: {MAX_NESTING} levels).")


def _too_many(path: Path | str) -> MyopiaError:
    return MyopiaError(f"{path}: more than the limit of {MAX_VALUES:,} values, counting aliases.")


def _check_size_as_written(text: str, path: Path | str) -> None:
    """libyaml composes by recursion in C, so a deep file would crash it, and a large one fill the memory."""
    depth = values = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        values += isinstance(event, yaml.NodeEvent)
        if depth > MAX_NESTING:
            raise _too_deep(path, event.start_mark.line + 1 if event.start_mark else 1)
        if values > MAX_VALUES:
            raise _too_many(path)


class _Builder:
    """Writes out aliases up to the limits, and refuses text that YAML's punctuation has cut short."""

    def __init__(self, text: str, path: Path | str, scalar: Scalar) -> None:
        self.text = text
        self.path = path
        self.scalar = scalar
        self.values = 0
        self.open: set[yaml.Node] = set()

    def build(self, node: yaml.Node, under: str = "") -> Any:
        """`under` is the key that holds the node."""
        self._count(node)
        if isinstance(node, yaml.ScalarNode):
            if under in ("question", "questions"):
                self._check_for_hash(node)
            return self.scalar(node)
        self._enter(node)
        built: Any = []
        if isinstance(node, yaml.SequenceNode):
            if node.flow_style and under in _LISTS_OF_SENTENCES:
                self._check_for_comma(node)
            for item in node.value:
                built.append(self.build(item, under))
        else:
            for key, value in node.value:
                self._check_key(key, node)
                built.append((key.value, self.build(value, key.value.lower())))
            built = Entries(built, node.start_mark.line + 1)
        self.open.remove(node)
        return built

    def _count(self, node: yaml.Node) -> None:
        # Aliases to one long text multiply it too.
        self.values += 1 + (len(node.value) // 100 if isinstance(node, yaml.ScalarNode) else 0)
        if self.values > MAX_VALUES:
            raise _too_many(self.path)

    def _enter(self, node: yaml.Node) -> None:
        if node in self.open:
            raise self._error(node, "an alias *name must come after the end of its &name. Move it.")
        self.open.add(node)
        if len(self.open) > MAX_NESTING:
            raise _too_deep(self.path, node.start_mark.line + 1)

    def _check_key(self, key: yaml.Node, mapping: yaml.Node) -> None:
        if not isinstance(key, yaml.ScalarNode):
            raise self._error(key, "a key here starts with [ or {. Put it in quotes.")
        self._count(key)
        is_alias = key.start_mark.index < mapping.start_mark.index
        has_colon = _COLON.match(self.text, key.end_mark.index)
        if getattr(mapping, "flow_style", False) and not (is_alias or has_colon):
            raise self._error(
                key,
                f"the text at column {key.start_mark.column + 1} is not `key: value`. "
                "Inside { }, a comma ends a text: put quotes around text that holds one.",
            )

    def _check_for_comma(self, sentences: yaml.SequenceNode) -> None:
        for first, second in pairwise(sentences.value):
            if not all(isinstance(node, yaml.ScalarNode) and not node.style for node in (first, second)):
                continue
            ends = ("?", ".", "!", "？")
            if not first.value.endswith(ends) and second.value.endswith(ends):
                raise self._error(
                    first,
                    f'a comma cuts "{shorten(first.value)}" short. Inside [ ], put quotes around each text.',
                )

    def _check_for_hash(self, question: yaml.ScalarNode) -> None:
        is_plain = " " in question.value and not question.style
        if is_plain and _REST_OF_A_QUESTION.match(self.text, question.end_mark.index):
            problem = "the question is cut short at #, which starts a comment. Put it in quotes."
            raise self._error(question, problem)

    def _error(self, node: yaml.Node, problem: str) -> MyopiaError:
        return MyopiaError(f"{self.path}, line {node.start_mark.line + 1}: {problem}")


class _Dumper(yaml.SafeDumper):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """`yes` and `no` are written without quotes, as people write them."""
        return f"{TAG}str" if value in ("yes", "no") else super().resolve(kind, value, implicit)


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar(f"{TAG}str", text, style=None if text.isprintable() else '"')


_Dumper.add_representer(str, _represent_text)

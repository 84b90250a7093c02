"""Flags that several commands share. Most are config keys, and take their type and help from the schema."""

import json
import os
import re
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer import Option

from myopia.config.schema import Config, DatasetConfig, ImageConfig, ModelConfig, RunSettings, Section
from myopia.errors import MyopiaError

Command = Callable[..., None]

DOCUMENT = (".yaml", ".yml", ".json")
WEB_PAGE = (".html", ".htm")
READING = [
    *("images", "labels", "classes", "only", "split", "image_column", "label_column"),
    *("group_column", "group_pattern", "class_level", "encoding", "per_class", "release"),
]
ASKING = [
    *("base_url", "api_key_env", "backend", "concurrency", "budget", "price", "batch", "service_tier"),
    *("max_tokens", "timeout", "patience", "requests_per_minute", "provider", "extra_body", "dtype"),
    *("sample", "same_model", "journal", "dry_run"),
]
EXPERIMENT = [
    *("limit", "tree", "questions", "traits", "prompts", "fit_split", "priors", "fit_labels", "archive"),
    *("coco", "matcher", "min_side", "max_side", "image_format", "detail", "image_first", "study"),
]
CONFIG = ["config", "more"]

DATASET_HELP = (
    "gtsrb, mnist, cifar10, mscoco, a folder of class folders, a labels file, or a name in the config."
)
Dataset = Annotated[str, Option(help=DATASET_HELP)]
MaybeDataset = Annotated[str | None, Option(help=DATASET_HELP)]
Model = Annotated[str, Option(help="The provider's or the Hub's name for it, or a name in the config.")]
Attempts = Annotated[int, Option(min=1, help="Tries, each told what was wrong.")]

NO_KEY: dict[str, Any] = {
    "configfile": Annotated[list[Path] | None, Option("--configfile", help="Your config file.")],
    "config": Annotated[list[str] | None, Option("--config", help="As for Snakemake.", metavar="KEY=VALUE")],
    # Lets `--config a=1 b=2` and `--configfile a.yaml b.yaml` work as they do for Snakemake.
    "more": Annotated[list[str] | None, typer.Argument(hidden=True)],
    "study": Annotated[str | None, Option(help="Ask as this study does, so as to share its replies.")],
    "journal": Annotated[Path | None, Option(help="A folder for the replies, in place of the usual one.")],
    "same_model": Annotated[
        bool | None, Option("--same-model", help="Use this model's stored replies from any server.")
    ],
    "dry_run": Annotated[
        bool | None, Option("--dry-run", "-n", help="Say what it would spend, and send nothing.")
    ],
}
_RENAMED = {"image_format": "format", "image_first": "first"}
_SECTIONS: list[type[Section]] = [ImageConfig, RunSettings, ModelConfig, DatasetConfig, Config]


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _file_or_names(text: str) -> str | list[str]:
    is_a_list = "," in text and not os.path.isfile(text)  # noqa: PTH113 (a long list is too long a path)
    return _names(text) if is_a_list else text


def _price(text: str) -> dict[str, str]:
    if not (amounts := re.fullmatch(r"\s*([\d.]+)\s*,\s*([\d.]+)\s*", text)):
        raise MyopiaError("--price takes two numbers, for input and output, such as 2.5,10.")
    return {"input": amounts[1], "output": amounts[2]}


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise MyopiaError('--extra-body takes JSON, such as {"reasoning_effort": "low"}.') from None


# For keys that are more than a word: what the help shows, and how it is read.
_FORMS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "classes": ("FILE|A,B", _file_or_names),
    "only": ("A,B", _names),
    "price": ("IN,OUT", _price),
    "extra_body": ("JSON", _json),
}


def key_of(flag: str) -> tuple[type[Section], str]:
    key = _RENAMED.get(flag, flag)
    return next(section for section in _SECTIONS if key in section.model_fields), key


def _plain_type(annotation: Any) -> type:
    """Anything but a number or a switch is typed as text."""
    if annotation in (int, float, bool):
        return annotation  # type: ignore[no-any-return]
    return _plain_type(inner[0]) if (inner := get_args(annotation)) else str


def _annotation(flag: str) -> Any:
    if flag in NO_KEY:
        return NO_KEY[flag]
    section, key = key_of(flag)
    field, metavar = section.model_fields[key], _FORMS[flag][0] if flag in _FORMS else None
    return Annotated[_plain_type(field.annotation) | None, Option(help=field.description, metavar=metavar)]


def keys_given(values: Mapping[str, Any], section: type[Section]) -> dict[str, Any]:
    """The flags that were given, of those that are keys of this section."""
    return {
        key_of(flag)[1]: _FORMS[flag][1](value) if flag in _FORMS else value
        for flag, value in values.items()
        if flag not in NO_KEY and key_of(flag)[0] is section
    }


def command(app: typer.Typer, *names: str, **options: Any) -> Callable[[Command], Command]:
    """Add a command with these flags and --configfile. It gets them together, as its first argument."""

    def add(function: Command) -> Command:
        together, *own = signature(function).parameters.values()
        flags = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(name))
            for name in (*names, "configfile")
        ]

        @wraps(function)
        def gathering(**values: Any) -> None:
            given = {flag.name: value for flag in flags if (value := values.pop(flag.name)) is not None}
            function(together.annotation(given), **values)

        vars(gathering)["__signature__"] = Signature([*own, *flags])
        gathering.__annotations__ = {each.name: each.annotation for each in (*own, *flags)}
        return app.command(**options)(gathering)

    return add


def check_suffix(flag: str, path: Path, *suffixes: str) -> None:
    if path.is_dir() or path.suffix.lower() not in suffixes:
        raise MyopiaError(f"{flag} {path}: name a file that ends in {' or '.join(suffixes)}.")

"""The parts of the config that a step is given, as small pieces of JSON.

A step sees nothing but these pieces, and Snakemake watches them, so no setting can change a result unseen.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from myopia.config.methods import declare_methods
from myopia.config.schema import HARMLESS, RESULTS, Config, Scope, Section
from myopia.io.files import digest, write_text
from myopia.io.paths import BOOKKEEPING

LONGEST_ARGUMENT = 20_000
BEFORE_PREDICTIONS = (HARMLESS, RESULTS)
_CATALOGUES = {"study", "models", "datasets", "methods", "studies"}


def values_of(section: Section, without: Collection[Scope] = (HARMLESS,)) -> dict[str, Any]:
    """What differs from the defaults, apart from the fields in these scopes."""
    return section.model_dump(mode="json", exclude=section.marked(*without), exclude_defaults=True)


def harmless_values_of(section: Section) -> dict[str, Any]:
    return section.model_dump(mode="json", include=section.marked(HARMLESS), exclude_defaults=True)


def general(config: Config, without: Iterable[str] = ()) -> dict[str, Any]:
    exclude = _CATALOGUES | config.marked(HARMLESS) | set(without)
    return config.model_dump(mode="json", exclude=exclude, exclude_defaults=True)


def as_argument(values: Mapping[str, Any]) -> str:
    text = json.dumps(values)
    return text if len(text) <= LONGEST_ARGUMENT else f"@{as_file(text)}"


def as_file(text: str) -> Path:
    path = BOOKKEEPING / f"{digest(text)[:16]}.json"
    if not path.is_file():
        write_text(path, text)
    return path


def config_from_pieces(pieces: Iterable[Mapping[str, Any]]) -> Config:
    values: dict[str, Any] = {}
    for piece in pieces:
        for key, value in piece.items():
            if key in _CATALOGUES:
                entries = values.setdefault(key, {})
                entries |= {name: entries.get(name, {}) | entry for name, entry in value.items()}
            else:
                values[key] = value
    config = Config.model_validate(values)
    declare_methods(config)
    return config

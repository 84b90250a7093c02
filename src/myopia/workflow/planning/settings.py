"""The config of one run of the workflow, and the small pieces of it that each step is given.

A step sees nothing but these pieces, and Snakemake watches them, so no setting can change a result unseen.
"""

import functools
import itertools
import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from myopia.config.config_files import as_typed, overlaid
from myopia.config.loading import load_config
from myopia.config.methods import declare_methods
from myopia.config.schema import DEFAULT_RELEASE, HARMLESS, Config, Role, Section
from myopia.io.files import digest, write_text
from myopia.io.paths import BOOKKEEPING, RELEASE_CACHE
from myopia.io.sources import can_be_had
from myopia.io.user_code import source_files
from myopia.paper import archive
from myopia.workflow.planning.jobs import live_conditions
from myopia.workflow.planning.states import archive_files

SHIPPED_STUDIES = ["starter", "paper"]
SKIPPED_PAPER = (
    f"Skipped the study `paper`: {DEFAULT_RELEASE} cannot be reached, and no copy is cached.\n"
    "It is tried again at the next run. With a copy of the dataset, add `--config release=FOLDER`."
)
LOST_ARCHIVE = (
    "Warning: the authors' GitHub archive cannot be reached. So tables lack the paper's rows for CoT, CLIP "
    "and the probes, and our prompts stand in for its own, whose replies would be bought anew.\n"
    "It is tried again at the next run. With a copy of it, add `--config archive=FOLDER`."
)
_inclusions = itertools.count()  # a workflow may include ours as a module more than once
LONGEST_ARGUMENT = 20_000


def choose_studies(config: Config) -> tuple[Config, list[str]]:
    """The config with `study` filled in and an unreachable default archive dropped, and notices of that."""
    own = [name for name in config.studies if name not in SHIPPED_STUDIES]
    names, notices = config.study or own or SHIPPED_STUDIES, []
    if not (config.study or own) and config.release == DEFAULT_RELEASE:
        files = [f"predictions/{name}.parquet" for name in config.studies["paper"].datasets]
        if not can_be_had(config.release, RELEASE_CACHE, files, "data/gtsrb/class_names.json"):
            names, notices = ["starter"], [SKIPPED_PAPER]
    studies = [config.studies[name] for name in names]
    for name, entry in config.methods.items():
        if entry.function and any(name in study.conditions for study in studies):
            source_files(entry.function)  # which says if it is not there
    files = []
    for study in studies:
        live = live_conditions(config, study)
        files += [path for name in study.datasets for path in archive_files(study, name, live)]
    config = config.model_copy(update={"study": names})
    if archive.is_unreachable(config.archive, files):
        return config.model_copy(update={"archive": None}), [*notices, LOST_ARCHIVE]
    return config, notices


def frozen_config(values: Mapping[str, Any], files: list[Path], on_node: bool) -> tuple[Config, list[str]]:
    """With notices of what could not be had. A cluster's nodes must not see later edits to its files."""
    variable = f"MYOPIA_SETTINGS_{next(_inclusions)}"
    if on_node and variable in os.environ:
        return config_from_pieces([json.loads(Path(os.environ[variable]).read_bytes())]), []
    config, notices = choose_studies(load_config(as_typed(values, files)))
    os.environ[variable] = str(as_file(config.model_dump_json(exclude_defaults=True)))
    return config, notices


def values_of(section: Section, without: Collection[Role] = (HARMLESS,)) -> dict[str, Any]:
    """What differs from the defaults, apart from the fields with these roles."""
    return section.model_dump(mode="json", exclude=section.marked(*without), exclude_defaults=True)


def as_argument(values: Mapping[str, Any]) -> str:
    text = json.dumps(values)
    return text if len(text) <= LONGEST_ARGUMENT else f"@{as_file(text)}"


def as_file(text: str) -> Path:
    path = BOOKKEEPING / f"{digest(text)[:16]}.json"
    if not path.is_file():
        write_text(path, text)
    return path


def config_from_pieces(pieces: Iterable[Mapping[str, Any]]) -> Config:
    config = Config.model_validate(functools.reduce(overlaid, pieces, dict[str, Any]()))
    declare_methods(config)
    return config

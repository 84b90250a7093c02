"""The files that only the authors' GitHub archive has."""

from collections.abc import Collection
from typing import NamedTuple

from myopia.config.schema import DEFAULT_ARCHIVE
from myopia.io.paths import ARCHIVE_CACHE
from myopia.io.sources import can_be_had
from myopia.methods.conditions import CONDITIONS
from myopia.paper.names import CLIP_METHODS, PAPER_MODELS

DESCRIPTION_PROMPT = "MYOPIA/prompts/describe_image.txt"
ROOT_CAPTIONS = "MYOPIA/prompts/clip_superclass_prompts.json"
_DATA = "MYOPIA/data"


class ResultFile(NamedTuple):
    path: str
    conditions: tuple[str, ...]
    model: str = ""  # empty where the file holds several


def result_files(dataset: str, conditions: Collection[str]) -> list[ResultFile]:
    files = []
    for model in PAPER_MODELS:
        stem = f"{_DATA}/{{0}}/{dataset}_{model.replace('-', '_')}_{{1}}.csv"
        files.append(ResultFile(stem.format("cot_baseline", "cot").replace(":", "_"), ("cot",), model))
        for condition, name in (("label_probe", "label_conditioned"), ("image_probe", "image_grounded")):
            files.append(ResultFile(stem.format(f"{name}_verification", name), (condition,), model))
    files.append(ResultFile(f"{_DATA}/global_list_probe/results.csv", ("global_list_probe",)))
    files.append(ResultFile(f"{_DATA}/constrained_choice_probe/results.csv", ("numbered_probe",)))
    files.append(ResultFile(f"{_DATA}/baselines/{dataset}_predictions.csv", tuple(CLIP_METHODS.values())))
    return [file for file in files if set(file.conditions) & set(conditions)]


def prompt_files(conditions: Collection[str]) -> list[str]:
    files = []
    if any(CONDITIONS[name].described and CONDITIONS[name].kind != "embedding" for name in conditions):
        files.append(DESCRIPTION_PROMPT)
    if "chils" in conditions:
        files.append(ROOT_CAPTIONS)
    return files


def is_unreachable(location: str | None, files: list[str]) -> bool:
    """Only the default archive may be done without. One that the user names must be there."""
    return location == DEFAULT_ARCHIVE and not can_be_had(location, ARCHIVE_CACHE, files, ROOT_CAPTIONS)

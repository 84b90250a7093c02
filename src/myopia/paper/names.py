"""How the authors' files name their datasets, models and conditions."""

import re
from functools import cache

from pydantic import BaseModel

PAPER_STUDY = "paper"
PAPER_TEMPERATURE = 0.7
PAPER_DATASETS = {"gtsrb": "GTSRB", "mnist": "MNIST", "cifar10": "CIFAR-10", "mscoco": "MSCOCO"}
PAPER_IMAGES = {"gtsrb": 901, "mnist": 1000, "cifar10": 1000, "mscoco": 850}


class ModelName(BaseModel):
    label: str  # as tables print it
    term: str  # as a regression names its indicator


PAPER_MODELS = {
    "gpt-4o": ModelName(label="GPT-4o", term="gpt4o"),
    "llama3.2-vision:11b-instruct-fp16": ModelName(label="LLaMA", term="llama"),
    "qwen-vl-max": ModelName(label="Qwen-VL", term="qwen"),
}
CLIP_MODEL = "clip"

# A row of the card's schema holds a zero-shot half and a tree half. Its include_memory and
# include_description say which of them count.
ZERO_SHOT_HALVES = {"zero_shot": (False, 0), "zero_shot_described": (False, 2)}
TREE_HALVES = {"tree": (False, 0), "tree_history": (True, 0), "tree_described": (False, 1)}
OTHER_WALK = "tree_other"  # with settings that are none of these. Only the scope `all` counts it.

CLIP_METHODS = {"clip_zero_shot": "clip", "description_based": "clip_described", "chils": "chils"}
ARCHIVE_CONDITIONS = (
    "cot",
    "label_probe",
    "image_probe",
    "global_list_probe",
    "numbered_probe",
    *CLIP_METHODS.values(),
)
# On these datasets, the rows that the paper calls Tree+H and Tree+D were collected with older prompts.
DATASETS_OF_2025 = ("gtsrb", "cifar10")
CONDITIONS_OF_2025 = {"tree_history": "tree_history_2025", "tree_described": "tree_described_2025"}


def plain(name: str) -> str:
    """Without case or punctuation, so that CIFAR-10 is cifar10."""
    return re.sub(r"[\W_]", "", name).lower()


@cache
def paper_model(name: str) -> str | None:
    """The id of the model that has this id or label, with or without its provider in front."""
    given = plain(name.rpartition("/")[2])
    return next((id for id, model in PAPER_MODELS.items() if given in (plain(id), plain(model.label))), None)

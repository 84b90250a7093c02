"""How the authors' files name their datasets, models and conditions."""

from typing import NamedTuple

PAPER_STUDY = "paper"
PAPER_TEMPERATURE = 0.7
PAPER_DATASETS = {"gtsrb": "GTSRB", "mnist": "MNIST", "cifar10": "CIFAR-10", "mscoco": "MSCOCO"}


class PaperModel(NamedTuple):
    label: str
    term: str


PAPER_MODELS = {
    "gpt-4o": PaperModel("GPT-4o", "gpt4o"),
    "llama3.2-vision:11b-instruct-fp16": PaperModel("LLaMA", "llama"),
    "qwen-vl-max": PaperModel("Qwen-VL", "qwen"),
}
CLIP_MODEL = "clip"

# A row of the card's schema holds a zero-shot half and a tree half. Its include_memory and
# include_description say which of them count.
ZERO_SHOT_HALVES = {"zero_shot": (False, 0), "zero_shot_described": (False, 2)}
TREE_HALVES = {"tree": (False, 0), "tree_history": (True, 0), "tree_described": (False, 1)}

CLIP_METHODS = {"clip_zero_shot": "clip", "description_based": "clip_described", "chils": "chils"}
ARCHIVE_CONDITIONS = (
    "cot",
    "label_probe",
    "image_probe",
    "global_list_probe",
    "numbered_probe",
    *CLIP_METHODS.values(),
)

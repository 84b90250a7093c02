"""The files that only the authors' GitHub archive has."""

from collections.abc import Collection

from myopia.conditions import CONDITIONS

DESCRIPTION_PROMPT = "MYOPIA/prompts/describe_image.txt"
ROOT_CAPTIONS = "MYOPIA/prompts/clip_superclass_prompts.json"
MODELS = ("gpt-4o", "llama3.2-vision:11b-instruct-fp16", "qwen-vl-max")


def result_files(dataset: str, conditions: Collection[str]) -> list[str]:
    stems = [f"{dataset}_{model.replace('-', '_')}" for model in MODELS]
    baselines = [f"baselines/{dataset}_predictions.csv"]
    files = {
        "cot": [f"cot_baseline/{stem.replace(':', '_')}_cot.csv" for stem in stems],
        "label_probe": [f"label_conditioned_verification/{stem}_label_conditioned.csv" for stem in stems],
        "image_probe": [f"image_grounded_verification/{stem}_image_grounded.csv" for stem in stems],
        "global_list_probe": ["global_list_probe/results.csv"],
        "numbered_probe": ["constrained_choice_probe/results.csv"],
        "clip": baselines,
        "clip_described": baselines,
        "chils": baselines,
    }
    return sorted({f"MYOPIA/data/{name}" for condition in conditions for name in files.get(condition, [])})


def prompt_files(conditions: Collection[str]) -> list[str]:
    described = any(
        CONDITIONS[name].described and CONDITIONS[name].kind != "embedding" for name in conditions
    )
    return [DESCRIPTION_PROMPT] * described + [ROOT_CAPTIONS] * ("chils" in conditions)

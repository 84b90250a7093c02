"""SigLIP 2 was trained on lower-case text. Unlike CLIP's and SigLIP's, its tokenizer keeps capitals."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

GEMMA_VOCABULARY = 256_000  # its fixed-size checkpoints have the first SigLIP's model type


def is_siglip2(config: Mapping[str, Any]) -> bool:
    vocabulary = (config.get("text_config") or {}).get("vocab_size")
    model_type = config.get("model_type")
    return model_type == "siglip2" or (model_type == "siglip" and vocabulary == GEMMA_VOCABULARY)


def needs_lower_case(model_id: str) -> bool:
    """Without loading it: by its config where that is on this machine, and otherwise by its name."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    config = Path(model_id, "config.json")
    try:
        found = config if config.is_file() else try_to_load_from_cache(model_id, config.name)
    except HFValidationError:
        found = None
    if isinstance(found, str | Path):
        return is_siglip2(json.loads(Path(found).read_bytes()))
    return "siglip2" in model_id.lower()

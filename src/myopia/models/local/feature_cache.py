"""Runs a network's vision encoder once for each image, however many questions and jobs ask about it."""

import contextlib
import hashlib
from pathlib import Path
from typing import Any

import torch
from cachetools import LRUCache
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers.modeling_outputs import BaseModelOutputWithPooling

from myopia.files import replacing

IMAGES_IN_MEMORY = 32
MOST_BYTES_ON_DISK = 2_000_000_000
# These read only the pooled output of their encoder, so that one tensor is all that has to be stored.
POOLED_ONLY = {"idefics3", "smolvlm"}


class FeatureCache:
    def __init__(self, network: Any, name: str, folder: Path | None) -> None:
        self._name = name
        self._device = network.device
        self._folder = folder if network.config.model_type in POOLED_ONLY else None
        self._bytes_on_disk = sum(f.stat().st_size for f in folder.glob("[!.]*")) if folder else 0
        self._recent: LRUCache[str, Any] = LRUCache(IMAGES_IN_MEMORY)
        owner = getattr(network, "model", network)
        if hasattr(owner, "get_image_features"):
            self._encode = owner.get_image_features
            owner.get_image_features = self._features

    def _features(self, pixel_values: Any, *arguments: Any, **options: Any) -> Any:
        pixels = pixel_values.float().cpu().numpy()
        key = hashlib.sha256(f"{self._name}{pixels.shape}".encode() + pixels.tobytes()).hexdigest()
        if key not in self._recent:
            features = self._load(key)
            if features is None:
                features = self._encode(pixel_values, *arguments, **options)
                self._store(key, features)
            self._recent[key] = features
        return self._recent[key]

    def _load(self, key: str) -> Any:
        if self._folder is None:
            return None
        try:
            stored = load_file(self._folder / f"{key}.safetensors")
        except (OSError, SafetensorError):
            return None
        return BaseModelOutputWithPooling(pooler_output=list(stored["pooled"].to(self._device)))

    def _store(self, key: str, features: Any) -> None:
        pooled = getattr(features, "pooler_output", None)
        if self._folder is None or not isinstance(pooled, list) or self._bytes_on_disk > MOST_BYTES_ON_DISK:
            return
        path = self._folder / f"{key}.safetensors"
        with contextlib.suppress(OSError, SafetensorError):  # only speed depends on it
            with replacing(path) as draft:
                save_file({"pooled": torch.stack(pooled)}, draft)
            self._bytes_on_disk += path.stat().st_size

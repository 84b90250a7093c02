"""Runs a network's vision encoder once for each image, however many questions and jobs ask about it."""

import contextlib
import copy
import functools
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from cachetools import LRUCache
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers.modeling_outputs import BaseModelOutputWithPooling

from myopia.io.files import replacing
from myopia.models.local.loading import input_device

MAX_BYTES_ON_DISK = 2_000_000_000
# These read only the pooled output of their encoder, so that one tensor is all that has to be stored.
POOLED_ONLY = {"idefics3", "smolvlm"}


class FeatureCache:
    def __init__(self, network: Any, fingerprint: str, folder: Path | None, memory: int) -> None:
        self._fingerprint = fingerprint
        self._device = input_device(network)
        self._is_pooled_only = network.config.model_type in POOLED_ONLY
        self._folder = folder if self._is_pooled_only else None
        self._bytes_on_disk = sum(f.stat().st_size for f in folder.glob("[!.]*")) if folder else 0
        self._recent: LRUCache[str, Any] = LRUCache(memory, _size)
        if network.config.model_type == "mllama":
            self._stand_in_for(network.base_model.vision_model, "forward")
        elif hasattr(network.base_model, "get_image_features"):
            self._stand_in_for(network.base_model, "get_image_features")

    def start_afresh(self, memory: int) -> None:
        self._recent = LRUCache(memory, _size)

    def _stand_in_for(self, owner: Any, method: str) -> None:
        encode = getattr(owner, method)

        @functools.wraps(encode)  # `generate` reads from the signature which inputs the encoder takes
        def features(*arguments: Any, **options: Any) -> Any:
            key = self._key([*arguments, *(part for item in sorted(options.items()) for part in item)])
            found = self._recent[key] if key in self._recent else self._load(key)
            if found is None:
                found = self._trimmed(encode(*arguments, **options))
                self._store(key, found)
            if _size(found) <= self._recent.maxsize:
                self._recent[key] = found
            return copy.copy(found)  # callers replace its fields

        setattr(owner, method, features)

    def _key(self, arguments: list[Any]) -> str:
        """Of every argument: the same patches on another grid are another image."""
        key = hashlib.sha256(self._fingerprint.encode())
        for value in arguments:
            if isinstance(value, list | tuple):
                key.update(self._key(list(value)).encode())
            elif torch.is_tensor(value):
                key.update(f"{value.shape}{value.dtype}".encode())
                key.update(value.cpu().contiguous().flatten().view(torch.uint8).numpy())
            else:
                key.update(repr(value).encode())
        return key.hexdigest()

    def _trimmed(self, features: Any) -> Any:
        if self._is_pooled_only:
            return BaseModelOutputWithPooling(pooler_output=features.pooler_output)
        if getattr(features, "pooler_output", None) is not None and "hidden_states" in features:
            features.hidden_states = ()  # every layer's output, from which the features are already taken
        return features

    def _load(self, key: str) -> Any:
        if self._folder is None:
            return None
        try:
            stored = load_file(self._folder / f"{key}.safetensors")
        except (OSError, SafetensorError):
            return None
        return BaseModelOutputWithPooling(pooler_output=list(stored["pooled"].to(self._device)))

    def _store(self, key: str, features: Any) -> None:
        if self._folder is None or self._bytes_on_disk > MAX_BYTES_ON_DISK:
            return
        path = self._folder / f"{key}.safetensors"
        with contextlib.suppress(OSError, SafetensorError):  # only speed depends on it
            with replacing(path) as draft:
                save_file({"pooled": torch.stack(list(features.pooler_output))}, draft)
            self._bytes_on_disk += path.stat().st_size


def _size(features: Any) -> int:
    if isinstance(features, Mapping):
        return _size(list(features.values()))
    if isinstance(features, list | tuple):
        return sum(map(_size, features))
    return int(getattr(features, "nbytes", 0))

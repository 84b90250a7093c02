"""Changes to a loaded network that make it faster and leave its results as they are."""

import contextlib
import copy
import functools
import hashlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import torch
from cachetools import LRUCache
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers.activations import GELUTanh
from transformers.modeling_outputs import BaseModelOutputWithPooling

from myopia.io.files import replacing
from myopia.models.local.loading import input_device

MIN_WEIGHTS = 2**16  # below this, calling the kernel costs more than it saves
MAX_BYTES_ON_DISK = 2_000_000_000
# These read only the pooled output of their encoder, so that one tensor is all that has to be stored.
POOLED_ONLY = {"idefics3", "smolvlm"}


def use_onednn(network: Any) -> None:
    """torch multiplies with MKL, which is slow on AMD's processors and on the few rows of a decoding step.

    The layers' weights become opaque, so this is only for networks that never read them directly.
    """
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if not (is_x86 and torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled):
        return
    faster = set()
    for layer in network.modules():
        if type(layer) is torch.nn.Linear and "forward" not in vars(layer) and _gains(layer.weight):
            packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach())
            layer.weight = torch.nn.Parameter(packed, requires_grad=False)
            layer.forward = partial(_linear, packed, layer.bias)
            faster.add(layer)
    for block in list(network.modules()):
        # In an image encoder GELU takes half as long as the layer before it, unless that layer applies it.
        if getattr(block, "fc1", None) in faster and type(getattr(block, "activation_fn", None)) is GELUTanh:
            block.fc1.forward = partial(block.fc1.forward, then=("gelu", [], "tanh"))
            block.activation_fn = torch.nn.Identity()
        if isinstance(getattr(block, "patch_embedding", None), torch.nn.Conv2d):
            block.register_forward_hook(_in_row_order)


def _gains(weight: Any) -> bool:
    is_plain = type(weight) is torch.nn.Parameter and weight.is_cpu and weight.dtype == torch.float32
    return bool(is_plain and weight.numel() >= MIN_WEIGHTS)


def _linear(weight: Any, bias: Any, rows: Any, then: tuple[Any, ...] = ("none", [], "")) -> Any:
    return torch.ops.mkldnn._linear_pointwise(rows, weight, bias, *then)


def _in_row_order(_block: Any, _inputs: Any, patches: Any) -> Any:
    """The convolution leaves them transposed, and every later layer would copy them."""
    return patches.contiguous() if torch.is_tensor(patches) else patches


class FeatureCache:
    """Runs the vision encoder once for each image, however many questions and jobs ask about it."""

    def __init__(self, network: Any, fingerprint: str, folder: Path | None, memory: int) -> None:
        self._fingerprint = fingerprint
        self._device = input_device(network)
        self._is_pooled_only = network.config.model_type in POOLED_ONLY
        self._folder = folder if self._is_pooled_only else None
        self._bytes_on_disk = sum(f.stat().st_size for f in folder.glob("[!.]*")) if folder else 0
        self.start_afresh(memory)
        if network.config.model_type == "mllama":
            self._stand_in_for(network.base_model.vision_model, "forward")
        elif hasattr(network.base_model, "get_image_features"):
            self._stand_in_for(network.base_model, "get_image_features")

    def start_afresh(self, memory: int) -> None:
        self._recent: LRUCache[str, Any] = LRUCache(memory, _size)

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

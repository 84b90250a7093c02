"""Faster float32 linear layers on x86. torch multiplies with MKL, which is slow on AMD's processors and on
the few rows of a decoding step. It also ships oneDNN, which its compiler uses in the way that we do here.
"""

from functools import partial
from typing import Any

import torch
from transformers.activations import GELUTanh

MIN_WEIGHTS = 2**16  # below this, calling the kernel costs more than it saves


def use_onednn(network: Any) -> None:
    """The layers' weights become opaque, so this is only for networks that never read them directly."""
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

"""Faster float32 linear layers on x86. torch multiplies with MKL, which is slow on AMD's processors and on
the few rows of a decoding step. It also ships oneDNN, which its compiler uses in the way that we do here.
"""

from functools import partial
from typing import Any

import torch

FEWEST_WEIGHTS = 2**16  # below this, calling the kernel costs more than it saves


def use_onednn(network: Any) -> None:
    """The layers' weights become opaque, so this is only for networks that never read them directly."""
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if not (is_x86 and torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled):
        return
    for layer in network.modules():
        if type(layer) is torch.nn.Linear and "forward" not in vars(layer) and _gains(layer.weight):
            packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach())
            layer.weight = torch.nn.Parameter(packed, requires_grad=False)
            layer.forward = partial(_linear, packed, layer.bias)


def _gains(weight: Any) -> bool:
    is_plain = type(weight) is torch.nn.Parameter and weight.is_cpu and weight.dtype == torch.float32
    return bool(is_plain and weight.numel() >= FEWEST_WEIGHTS)


def _linear(weight: Any, bias: Any, rows: Any) -> Any:
    return torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")

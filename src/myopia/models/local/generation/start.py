"""What `generate` prepares for a prompt before its first pass, which differs from family to family."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from transformers import BatchFeature

from myopia.models.local.devices import input_device

# The checkpoint's other settings, such as a repetition penalty, hold as they do in plain `generate`.
ONE_SEQUENCE = {"do_sample": False, "num_beams": 1, "num_return_sequences": 1, "use_cache": True}


@dataclass(frozen=True)
class Start:
    network: Any  # the part of the model that writes
    ids: Any
    arguments: dict[str, Any]  # positions, masks, the encoded image and an empty cache
    adjust: Any  # the checkpoint's logits processors
    end_tokens: set[int]

    def between(self, begin: int, end: int) -> dict[str, Any]:
        """The arguments, with those that have an entry for each token cut to these tokens."""
        cut = dict(self.arguments)
        for name, value in self.arguments.items():
            if name == "position_ids":
                cut[name] = value[..., begin:end]
            elif name.endswith(("type_ids", "attention_mask")) and _shape(value)[:2] == _shape(self.ids):
                cut[name] = value[:, begin:end]
        return cut


def start_of(network: Any, inputs: Mapping[str, Any], cap: int = 1) -> Start:
    starts = []

    def stop_here(
        model: Any,
        ids: Any,
        logits_processor: Any,
        stopping_criteria: Any,
        generation_config: Any,
        **rest: Any,
    ) -> Any:
        ends = generation_config.eos_token_id
        end_tokens = {ends} if isinstance(ends, int) else set(ends or ())
        starts.append(Start(model, ids, rest, logits_processor, end_tokens))
        return ids

    network.generate(
        **on_device(network, inputs), **ONE_SEQUENCE, max_new_tokens=cap, custom_generate=stop_here
    )
    return starts[0]


def on_device(network: Any, inputs: Mapping[str, Any]) -> Any:
    return BatchFeature(dict(inputs)).to(device=input_device(network), dtype=network.dtype)


def _shape(value: Any) -> tuple[int, ...]:
    return tuple(value.shape) if torch.is_tensor(value) else ()

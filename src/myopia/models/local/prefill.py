"""Reads a prompt into keys and values, starting from those of an earlier prompt that began alike.

With `decoding` it is the fast path. That sets positions, masks and the cache by hand, which is
right only for attention that is causal after the image, so it is kept to the families that tests cover.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from cachetools import LRUCache
from transformers import DynamicCache, DynamicLayer

from myopia.models.local.general import Start, checked
from myopia.models.local.loading import input_device
from myopia.models.local.prompts import Prompt, Tokens, shared_length

FAMILIES = {"gemma3", "idefics3", "internvl", "llava", "mllama", "qwen2_5_vl", "qwen3_vl", "smolvlm"}
# LLaVA and InternVL can wrap any language model.
LANGUAGE_MODELS = {
    "gemma3_text",
    "llama",
    "mllama_text_model",
    "qwen2",
    "qwen2_5_vl_text",
    "qwen3",
    "qwen3_vl_text",
}
MAX_PROMPTS_KEPT = 256
# For each layer its keys and values. A cross-attention layer has none if there is no image.
Layers = list[tuple[Any, Any] | None]
Trie = dict[tuple[int, int], int]  # each node's number, by its parent and its token
ROOT = -1  # the prefix's last token


def has_fast_path(network: Any) -> bool:
    text = network.config.get_text_config()
    return (
        network.config.model_type in FAMILIES
        and text.model_type in LANGUAGE_MODELS
        and text._attn_implementation in ("sdpa", "eager")
        and not network.is_remote_code()
    )


def cross_layers(network: Any) -> Sequence[int]:
    """The layers that hold the image's keys and values, and not the tokens'."""
    return getattr(network.config.get_text_config(), "cross_attention_layers", ())


def cache_of(layers: Layers) -> Any:
    """It shares their tensors, and leaves them as they are. It keeps what a sliding window has passed."""
    cache = DynamicCache()
    for held in layers:
        layer = DynamicLayer()
        if held:
            layer.lazy_initialization(*held)
            layer.keys, layer.values = held
        cache.layers.append(layer)
    return cache


@dataclass(frozen=True)
class Prefix:
    """The first tokens of a prompt, after they are read."""

    length: int
    layers: Layers
    logits: Any  # for the next token
    position: Any  # of the next token, with the shape (..., 1, 1)
    image_mask: Any  # which tiles the next token sees through cross-attention, or None


class Prefiller:
    def __init__(self, network: Any, memory: int) -> None:
        self._network = network
        self.start_afresh(memory)

    def start_afresh(self, memory: int) -> None:
        self._memory = memory
        self._read: LRUCache[tuple[tuple[str, ...], Tokens], Layers] = LRUCache(memory, self._size)

    def read(self, prompt: Prompt, start: Start, length: int) -> Prefix:
        """The first `length` tokens, which must include the image's."""
        tokens, image = prompt.tokens[:length], self.image_span(prompt)
        known, layers = self._longest_known(prompt.pictures, tokens, image, start)
        arguments = start.between(known, length)
        if known >= image.stop:
            arguments = {name: arguments.get(name) for name in ("position_ids", "cross_attention_mask")}
        arguments |= {"attention_mask": None, "cache": cache_of(layers), "use_cache": True}
        given = {name: value for name, value in arguments.items() if value is not None}
        output = self._network(input_ids=start.ids[:, known:length], **given | {"logits_to_keep": 1})
        layers = [(each.keys, each.values) if each.is_initialized else None for each in output.cache.layers]
        if self._size(layers) <= self._memory:
            self._read[prompt.pictures, tokens] = layers
        positions, image_mask = start.arguments["position_ids"], start.arguments.get("cross_attention_mask")
        position = (
            positions[..., length : length + 1] if length < len(prompt.tokens) else positions[..., -1:] + 1
        )
        tiles = None if image_mask is None else image_mask[:, -1:]
        return Prefix(length, layers, checked(output.logits[:, -1]), position, tiles)

    def image_span(self, prompt: Prompt) -> range:
        image_token = self._network.config.image_token_id
        places = [place for place, token in enumerate(prompt.tokens) if token == image_token]
        return range(places[0], places[-1] + 1) if places else range(0)

    def _longest_known(
        self, pictures: tuple[str, ...], tokens: Tokens, image: range, start: Start
    ) -> tuple[int, Layers]:
        crossing = cross_layers(self._network)
        # Mllama's text sees even a later image, and Gemma 3 builds its image mask from the first token on.
        shares_opening = not crossing and "token_type_ids" not in start.arguments

        def usable(key: tuple[tuple[str, ...], Tokens]) -> int:
            length = shared_length([key[1], tokens[:-1]])
            if key[0] == pictures and length >= image.stop:
                return length
            return min(length, image.start) if shares_opening else 0

        best = max(self._read, key=usable, default=None)
        if best is None or not (length := usable(best)):
            return 0, []
        return length, [
            held if held is None or index in crossing else (held[0][:, :, :length], held[1][:, :, :length])
            for index, held in enumerate(self._read[best])
        ]

    def _size(self, layers: Layers) -> int:
        size = sum(keys.nbytes + values.nbytes for keys, values in filter(None, layers))
        return int(max(size, self._memory // MAX_PROMPTS_KEPT))


def continuation_logprobs(
    network: Any, prefix: Prefix, pairs: Sequence[tuple[Tokens, Tokens]], tokens_in_a_pass: int
) -> list[float]:
    """log P(continuation | prefix, question) for each pair of a question and a continuation.

    The pairs are merged into a trie. Each token is fed once, at its own depth, and attends only to the prefix
    and its ancestors, so it sees exactly what it would see if its sequence were run alone.
    """
    logprobs: list[float] = []
    while len(logprobs) < len(pairs):
        logprobs += _one_pass(network, prefix, pairs[len(logprobs) :], tokens_in_a_pass)
    return logprobs


def _one_pass(network: Any, prefix: Prefix, pairs: Sequence[tuple[Tokens, Tokens]], room: int) -> list[float]:
    """The figures for as many of the first pairs as fit. A question's answers stay together if they can."""
    trie: Trie = {}
    predictors: list[list[int]] = []  # for each pair, the nodes that predict its continuation
    kept: set[int] = set()
    for index, (question, continuation) in enumerate(pairs):
        is_new_question = index > 0 and question != pairs[index - 1][0]
        if len(kept) >= room or (is_new_question and len(trie) >= room):
            break
        path = [ROOT]
        for token in question + continuation[:-1]:
            path.append(trie.setdefault((path[-1], token), len(trie)))
        predictors.append(path[len(question) :])
        kept.update(predictors[-1])
    nodes = sorted(kept - {ROOT})
    logits = torch.cat([prefix.logits, _logits(network, prefix, trie, nodes)]) if nodes else prefix.logits
    row = {node: index for index, node in enumerate([ROOT, *nodes])}
    rows = [row[node] for path in predictors for node in path]
    tokens = [token for _, continuation in pairs[: len(predictors)] for token in continuation]
    steps = (logits[rows, tokens] - logits.logsumexp(-1)[rows]).cpu()
    return [float(part.sum()) for part in steps.split([len(path) for path in predictors])]


def _logits(network: Any, prefix: Prefix, trie: Trie, nodes: Sequence[int]) -> Any:
    count, device = len(trie), input_device(network)
    ancestry = torch.eye(count, dtype=torch.bool)
    for (parent, _), node in trie.items():
        if parent != ROOT:
            ancestry[node] |= ancestry[parent]
    mask = torch.zeros(count, prefix.length + count, dtype=network.dtype)
    mask[:, prefix.length :].masked_fill_(~ancestry, torch.finfo(network.dtype).min)
    image = {}
    if prefix.image_mask is not None:
        image["cross_attention_mask"] = prefix.image_mask.expand(-1, count, -1, -1)
    output = network(
        input_ids=torch.tensor([[token for _, token in trie]], device=device),
        position_ids=prefix.position + prefix.position.new_tensor((ancestry.sum(1) - 1).tolist()),
        attention_mask=mask[None, None].to(device),
        cache=cache_of(prefix.layers),
        use_cache=True,
        # accelerate would move a tensor to the first device, and it indexes states on the last.
        logits_to_keep=list(nodes),
        **image,
    )
    return checked(output.logits[0])

"""The fast path: it reads what prompts share once, scores many answers in a pass, and writes many replies.

It sets positions, masks and the cache by hand, which is right only for attention that is causal after the
image, so it is kept to the families that tests cover.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from cachetools import LRUCache
from transformers import DynamicCache, DynamicLayer

from myopia.models.local.general import Draft, Start, checked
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
Pairs = Sequence[tuple[Tokens, Tokens]]
Trie = dict[tuple[int, int], int]  # each node's number, by its parent and its token
ROOT = -1  # the prefix's last token
SPARE_COLUMNS = 64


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


class Prefix(NamedTuple):
    """The first tokens of a prompt, after they are read."""

    length: int
    layers: Layers
    logits: Any  # for the next token
    position: Any  # of the next token, with the shape (..., 1, 1)
    image_mask: Any  # which tiles the next token sees through cross-attention, or None


class Prefiller:
    """Reads a prompt into keys and values, starting from those of an earlier prompt that began alike."""

    def __init__(self, network: Any, memory: int) -> None:
        self._network = network
        self.start_afresh(memory)

    def start_afresh(self, memory: int) -> None:
        self._memory = memory
        self._read: LRUCache[tuple[tuple[str, ...], Tokens], Layers] = LRUCache(memory, self._size)

    def read(self, prompt: Prompt, start: Start, length: int) -> Prefix:
        """The first `length` tokens, which must include the image's."""
        tokens, image = prompt.tokens[:length], self.image_span(prompt)
        known, layers = self._longest_known(prompt, tokens, start)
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
        position = positions[..., length : length + 1] if prompt.tokens[length:] else positions[..., -1:] + 1
        tiles = None if image_mask is None else image_mask[:, -1:]
        return Prefix(length, layers, checked(output.logits[:, -1]), position, tiles)

    def image_span(self, prompt: Prompt) -> range:
        image_token = self._network.config.image_token_id
        places = [place for place, token in enumerate(prompt.tokens) if token == image_token]
        return range(places[0], places[-1] + 1) if places else range(0)

    def _longest_known(self, prompt: Prompt, tokens: Tokens, start: Start) -> tuple[int, Layers]:
        crossing = cross_layers(self._network)
        image = self.image_span(prompt)
        # Mllama's text sees even a later image, and Gemma 3 builds its image mask from the first token on.
        shares_opening = not crossing and "token_type_ids" not in start.arguments

        def usable(key: tuple[tuple[str, ...], Tokens]) -> int:
            length = shared_length([key[1], tokens[:-1]])
            if key[0] == prompt.pictures and length >= image.stop:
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


def continuation_logprobs(network: Any, prefix: Prefix, pairs: Pairs, tokens_in_a_pass: int) -> list[float]:
    """log P(continuation | prefix, question) for each pair of a question and a continuation.

    The pairs are merged into a trie. Each token is fed once, at its own depth, and attends only to the prefix
    and its ancestors, so it sees exactly what it would see if its sequence were run alone.
    """
    logprobs: list[float] = []
    while len(logprobs) < len(pairs):
        logprobs += _one_pass(network, prefix, pairs[len(logprobs) :], tokens_in_a_pass)
    return logprobs


def _one_pass(network: Any, prefix: Prefix, pairs: Pairs, room: int) -> list[float]:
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
    count = len(trie)
    device = input_device(network)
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


@dataclass(eq=False)
class Row:
    draft: Draft
    ids: Any  # the prompt's
    adjust: Any
    length: int  # how many of its tokens the cache holds
    position: Any
    image_mask: Any


class Decoder:
    """A reply that ends leaves the batch, and a new one can join at any step.

    Keys and values lie in buffers with a row for each reply. All rows end at the same column.
    """

    def __init__(self, network: Any) -> None:
        self._network = network
        self._crossing = cross_layers(network)
        self._rows: list[Row] = []
        self._joining: list[tuple[Row, Layers]] = []
        self._buffers: Layers = []
        self._height = self._width = self._end = 0

    def add(self, draft: Draft, start: Start, prefix: Prefix) -> None:
        """Draws the first token, which may be the last."""
        row = Row(draft, start.ids, start.adjust, prefix.length, prefix.position, prefix.image_mask)
        _draw([row], prefix.logits)
        if not draft.is_finished:
            self._joining.append((row, prefix.layers))

    def step(self) -> None:
        """One more token for each draft."""
        self._seat_joiners()
        rows, device = self._rows, input_device(self._network)
        lengths = [row.length for row in rows]
        longest = max(lengths)
        masks = {}
        if min(lengths) < longest:
            padding = longest - torch.tensor(lengths, device=device)
            masks["attention_mask"] = torch.arange(longest + 1, device=device) >= padding[:, None]
        if rows[0].image_mask is not None:
            masks["cross_attention_mask"] = torch.cat([row.image_mask for row in rows])
        output = self._network(
            input_ids=torch.tensor([row.draft.tokens[-1:] for row in rows], device=device),
            position_ids=torch.cat([row.position for row in rows], dim=-2),
            cache=self._cache(longest),
            use_cache=True,
            **masks,
        )
        self._end += 1
        for row in rows:
            row.length += 1
            row.position = row.position + 1
        _draw(rows, checked(output.logits[:, -1]))
        self._drop_finished()

    def _cache(self, length: int) -> Any:
        count = len(self._rows)
        cache = cache_of([held and (held[0][:count], held[1][:count]) for held in self._buffers])
        for index, held in enumerate(self._buffers):
            if held and index not in self._crossing:
                keys, values = (buffer[:count, :, self._end - length : self._end + 1] for buffer in held)
                cache.layers[index] = _InPlace(keys, values)
        return cache

    def _seat_joiners(self) -> None:
        joining, self._joining = self._joining, []
        count = len(self._rows) + len(joining)
        longest = max(row.length for row in [*self._rows, *(row for row, _ in joining)])
        if count > self._height or longest > self._end or self._end == self._width:
            self._rebuild(count, longest, self._buffers or joining[0][1])
        for row, layers in joining:
            for index, (buffers, held) in enumerate(zip(self._buffers, layers, strict=True)):
                for buffer, own in zip(buffers or (), held or (), strict=True):
                    buffer[len(self._rows), :, self._columns(index, row.length, self._end)] = own[0]
            self._rows.append(row)

    def _rebuild(self, height: int, end: int, like: Layers) -> None:
        """New buffers with room to grow, a layer at a time so that the old ones are freed on the way."""
        count, used = len(self._rows), max((row.length for row in self._rows), default=0)

        def moved(index: int, old: Any) -> Any:
            width = old.shape[2] if index in self._crossing else end + SPARE_COLUMNS
            new = old.new_zeros(height, old.shape[1], width, old.shape[3])
            if count:
                held = old[:count, :, self._columns(index, used, self._end)]
                new[:count, :, self._columns(index, used, end)] = held
            return new

        self._buffers = self._buffers or list(like)
        for index, held in enumerate(self._buffers):
            self._buffers[index] = held and (moved(index, held[0]), moved(index, held[1]))
        self._height, self._end, self._width = height, end, end + SPARE_COLUMNS

    def _columns(self, layer: int, length: int, end: int) -> slice:
        return slice(None) if layer in self._crossing else slice(end - length, end)

    def _drop_finished(self) -> None:
        for place in reversed(range(len(self._rows))):
            if self._rows[place].draft.is_finished:
                last = self._rows.pop()
                if place < len(self._rows):
                    self._rows[place] = last
                    for held in self._buffers:
                        for buffer in held or ():
                            buffer[place] = buffer[len(self._rows)]
        if not self._rows:
            self._buffers, self._height = [], 0


class _InPlace(DynamicLayer):  # type: ignore[misc]
    """Writes one token into the last column, where transformers' layer would copy all that came before."""

    def __init__(self, keys: Any, values: Any) -> None:
        super().__init__()
        self._with_room = keys, values
        self.keys, self.values = keys[:, :, :-1], values[:, :, :-1]
        self.device, self.is_initialized = keys.device, True

    def update(self, keys: Any, values: Any, *_: Any, **__: Any) -> tuple[Any, Any]:
        self.keys, self.values = self._with_room
        self.keys[:, :, -1:], self.values[:, :, -1:] = keys, values
        return self._with_room


def _draw(rows: Sequence[Row], logits: Any) -> None:
    drawn = []
    for row, scores in zip(rows, logits.to(rows[0].ids.device).split(1), strict=True):
        if row.adjust:
            scores = row.adjust(torch.cat([row.ids, row.ids.new_tensor([row.draft.tokens])], dim=1), scores)
        drawn.append(row.draft.draw(scores))
    for row, token in zip(rows, torch.cat(drawn).tolist(), strict=True):
        row.draft.tokens.append(token)

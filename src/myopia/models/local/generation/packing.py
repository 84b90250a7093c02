"""The exact likelihood of many answers to many questions, from passes over all of them at once.

What follows their common prefix is merged into a trie. Each token is fed once, at its own depth, and attends
only to the prefix and its ancestors, so it sees exactly what it would see if its sequence were run alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from myopia.models.local.devices import input_device
from myopia.models.local.generation.prefill import Prefix, cache_of
from myopia.models.local.generation.sampling import checked
from myopia.models.local.spellings import Tokens

ROOT = -1  # the prefix's last token


@dataclass
class Trie:
    tokens: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    children: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, sequence: Tokens) -> list[int]:
        """The sequence's nodes, from the root on."""
        path = [ROOT]
        for depth, token in enumerate(sequence):
            if (path[-1], token) not in self.children:
                self.children[path[-1], token] = len(self.tokens)
                self.tokens.append(token)
                self.parents.append(path[-1])
                self.depths.append(depth)
            path.append(self.children[path[-1], token])
        return path

    def ancestry(self) -> Any:
        visible = torch.eye(len(self.tokens), dtype=torch.bool)
        for node, parent in enumerate(self.parents):
            if parent != ROOT:
                visible[node] |= visible[parent]
        return visible


def continuation_logprobs(
    network: Any, prefix: Prefix, pairs: Sequence[tuple[Tokens, Tokens]], tokens_in_a_pass: int
) -> list[float]:
    """log P(continuation | prefix, question) for each pair of a question and a continuation."""
    logprobs: list[float] = []
    while len(logprobs) < len(pairs):
        logprobs += _one_pass(network, prefix, pairs[len(logprobs) :], tokens_in_a_pass)
    return logprobs


def _one_pass(network: Any, prefix: Prefix, pairs: Sequence[tuple[Tokens, Tokens]], room: int) -> list[float]:
    """The figures for as many of the first pairs as fit. A question's answers stay together if they can."""
    trie = Trie()
    predictors: list[list[int]] = []  # for each pair, the nodes that predict its continuation
    kept: set[int] = set()
    for index, (question, continuation) in enumerate(pairs):
        is_new_question = index > 0 and question != pairs[index - 1][0]
        if len(kept) >= room or (is_new_question and len(trie.tokens) >= room):
            break
        predictors.append(trie.add(question + continuation[:-1])[len(question) :])
        kept.update(predictors[-1])
    nodes = sorted(kept - {ROOT})
    logits = torch.cat([prefix.logits, _logits(network, prefix, trie, nodes)]) if nodes else prefix.logits
    row = {node: index for index, node in enumerate([ROOT, *nodes])}
    rows = [row[node] for path in predictors for node in path]
    tokens = [token for _, continuation in pairs[: len(predictors)] for token in continuation]
    steps = (logits[rows, tokens] - logits.logsumexp(-1)[rows]).cpu()
    return [float(part.sum()) for part in steps.split([len(path) for path in predictors])]


def _logits(network: Any, prefix: Prefix, trie: Trie, nodes: Sequence[int]) -> Any:
    count, device = len(trie.tokens), input_device(network)
    mask = torch.zeros(count, prefix.length + count, dtype=network.dtype)
    mask[:, prefix.length :].masked_fill_(~trie.ancestry(), torch.finfo(network.dtype).min)
    image = {}
    if prefix.image_mask is not None:
        image["cross_attention_mask"] = prefix.image_mask.expand(-1, count, -1, -1)
    output = network(
        input_ids=torch.tensor([trie.tokens], device=device),
        position_ids=prefix.position + prefix.position.new_tensor(trie.depths),
        attention_mask=mask[None, None].to(device),
        cache=cache_of(prefix.layers),
        use_cache=True,
        # accelerate would move a tensor to the first device, and it indexes states on the last.
        logits_to_keep=list(nodes),
        **image,
    )
    return checked(output.logits[0])

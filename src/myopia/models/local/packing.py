"""The exact likelihood of many answers to many questions, from a pass over all of them at once.

The token sequences are merged into a trie. Each token is fed once, at its own depth, and attends only to
its ancestors, so it sees exactly what it would see if its sequence were run alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch

Tokens = tuple[int, ...]
# Attention costs the square of a pass's length, so past this it is cheaper to feed the image's tokens again.
TOKENS_IN_A_PASS = 800


def continuation_logprobs(
    network: Any, pairs: Sequence[tuple[Tokens, Tokens]], image_inputs: Mapping[str, Any]
) -> list[float]:
    """log P(continuation | prompt) for each pair. All prompts start with the same image."""
    logprobs: list[float] = []
    while len(logprobs) < len(pairs):
        logprobs += _one_pass(network, pairs[len(logprobs) :], image_inputs)
    return logprobs


def _one_pass(
    network: Any, pairs: Sequence[tuple[Tokens, Tokens]], image_inputs: Mapping[str, Any]
) -> list[float]:
    """The figures for as many of the first pairs as fit. A question's answers stay together."""
    tokens: list[int] = []
    parents: list[int] = []
    depths: list[int] = []
    child: dict[tuple[int, int], int] = {}
    predictors = []  # for each pair, the trie positions that predict its continuation
    for index, (prompt, continuation) in enumerate(pairs):
        if index and prompt != pairs[index - 1][0] and len(tokens) + len(prompt) > TOKENS_IN_A_PASS:
            break
        position, path = -1, []
        for depth, token in enumerate(prompt + continuation[:-1]):
            if (position, token) not in child:
                child[position, token] = len(tokens)
                tokens.append(token)
                parents.append(position)
                depths.append(depth)
            position = child[position, token]
            path.append(position)
        predictors.append(path[len(prompt) - 1 :])

    visible = torch.eye(len(tokens), dtype=torch.bool)
    for position, parent in enumerate(parents):
        if parent >= 0:
            visible[position] |= visible[parent]
    mask = torch.zeros(visible.shape, dtype=network.dtype).masked_fill(
        ~visible, torch.finfo(network.dtype).min
    )
    kept = sorted({position for positions in predictors for position in positions})
    logits = network(
        input_ids=torch.tensor([tokens], device=network.device),
        position_ids=torch.tensor([depths], device=network.device),
        attention_mask=mask[None, None].to(network.device),
        logits_to_keep=torch.tensor(kept, device=network.device),
        use_cache=False,
        **image_inputs,
    ).logits[0]
    logprobs = logits.float().log_softmax(-1).cpu()
    row = {position: index for index, position in enumerate(kept)}
    return [
        float(logprobs[[row[position] for position in positions], list(continuation)].sum())
        for positions, (_, continuation) in zip(predictors, pairs, strict=False)
    ]


def unpacked_logprob(network: Any, inputs: Mapping[str, Any], continuation: Tokens) -> float:
    """The same figure from an ordinary pass over one sequence, which every architecture supports."""
    prompt = inputs["input_ids"]
    tail = torch.tensor([continuation[:-1]], dtype=prompt.dtype, device=prompt.device)
    extended = dict(inputs)
    for name, values in inputs.items():
        if name == "input_ids":
            extended[name] = torch.cat([values, tail], dim=1)
        elif getattr(values, "shape", None) == prompt.shape:
            filler = torch.full_like(tail, int(name == "attention_mask"), dtype=values.dtype)
            extended[name] = torch.cat([values, filler], dim=1)
    logits = network(**extended, use_cache=False, logits_to_keep=len(continuation)).logits[0]
    logprobs = logits[-len(continuation) :].float().log_softmax(-1)
    return float(logprobs[range(len(continuation)), list(continuation)].sum())

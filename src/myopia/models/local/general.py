"""The path that every architecture can take: it uses only what `generate` itself uses, and pads nothing."""

import copy
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from transformers import BatchFeature

from myopia.models.interface import Request, Stopped
from myopia.models.local.loading import input_device
from myopia.models.local.prompts import Prompt, Tokens, shared_length

# The checkpoint's other settings, such as a repetition penalty, hold as they do in plain `generate`.
ONE_SEQUENCE = {"do_sample": False, "num_beams": 1, "num_return_sequences": 1, "use_cache": True}
UNCAPPED_TOKENS = 2048
# The most that rounding moves a likely token's log probability, by the bits of the dtype.
ROUNDING = {32: 1e-3, 16: 0.25}
State = dict[str, Any]
Spelt = Collection[Tokens]
Logprobs = dict[Tokens, float]


class Start(NamedTuple):
    network: Any  # the part of the model that writes
    ids: Any
    arguments: dict[str, Any]  # positions, masks, the encoded image and an empty cache
    adjust: Any  # the checkpoint's logits processors
    end_tokens: set[int]

    def between(self, begin: int, end: int) -> dict[str, Any]:
        """The arguments, with those that have an entry for each token cut to these tokens."""
        cut = dict(self.arguments)
        for name, value in self.arguments.items():
            has_each_token = getattr(value, "shape", ())[:2] == self.ids.shape
            if name == "position_ids":
                cut[name] = value[..., begin:end]
            elif has_each_token and name.endswith(("type_ids", "attention_mask")):
                cut[name] = value[:, begin:end]
        return cut


def start_of(network: Any, inputs: Mapping[str, Any], cap: int = 1) -> Start:
    starts = []

    def stop_here(model: Any, ids: Any, logits_processor: Any, generation_config: Any, **rest: Any) -> Any:
        del rest["stopping_criteria"]
        ends = generation_config.eos_token_id
        end_tokens = {ends} if isinstance(ends, int) else set(ends or ())
        starts.append(Start(model, ids, rest, logits_processor, end_tokens))
        return ids

    _generate(network, inputs, cap, custom_generate=stop_here)
    return starts[0]


def _generate(network: Any, inputs: Mapping[str, Any], cap: int, **options: Any) -> None:
    placed = BatchFeature(dict(inputs)).to(device=input_device(network), dtype=network.dtype)
    network.generate(**placed, **ONE_SEQUENCE, max_new_tokens=cap, **options)


class Draft:
    """It has random numbers of its own, so it depends neither on its neighbours nor on the order of asking.

    They are those that `generate` draws for one sequence after `torch.manual_seed`, on which the stored
    replies rest.
    """

    def __init__(self, request: Request, model_id: str, end_tokens: Collection[int]) -> None:
        self.cap = request.max_tokens or UNCAPPED_TOKENS
        self.tokens: list[int] = []
        self._end_tokens = end_tokens
        self._temperature = 1.0 if request.temperature is None else request.temperature
        image_id = request.picture.id if request.picture else ""
        self._seed = int(request.key(model_id, image_id=image_id)[:15], 16)
        self._generator: Any = None

    @property
    def has_ended(self) -> bool:
        return bool(self.tokens) and self.tokens[-1] in self._end_tokens

    @property
    def is_finished(self) -> bool:
        return self.has_ended or len(self.tokens) >= self.cap

    def draw(self, scores: Any) -> Any:
        """The next token, from float32 scores of shape (1, vocabulary). It stays on their device."""
        if not self._temperature:
            return scores.argmax(-1)
        if self._generator is None:
            self._generator = torch.Generator(scores.device).manual_seed(self._seed)
        return torch.multinomial((scores / self._temperature).softmax(-1), 1, generator=self._generator)[0]


def checked(logits: Any) -> Any:
    """In float32. An overflow would otherwise pass for a reply."""
    logits = logits.float()
    if not logits.amax(-1).isfinite().all():
        raise Stopped("The local model's numbers overflowed. Give it `dtype: bfloat16` or `dtype: float32`.")
    return logits


def is_out_of_memory(error: Exception) -> bool:
    """Only CUDA has an error class for it."""
    says_so = "out of memory" in str(error) or "can't allocate memory" in str(error)
    return says_so or isinstance(error, torch.OutOfMemoryError | MemoryError)


def shape_of(prompt: Prompt) -> object:
    """Prompts with equal shapes can be stacked as they are."""
    return {name: each.shape if torch.is_tensor(each) else id(prompt) for name, each in prompt.inputs.items()}


def write(network: Any, prompts: Sequence[Prompt], drafts: Sequence[Draft]) -> None:
    """Finish the drafts, whose prompts have one shape and whose caps are equal."""

    def draw(_: Any, scores: Any) -> Any:
        rows = zip(drafts, checked(scores).split(1), strict=True)
        tokens = torch.cat([draft.draw(row) for draft, row in rows])
        for draft, token in zip(drafts, tokens.tolist(), strict=True):
            if not draft.is_finished:
                draft.tokens.append(token)
        return torch.full_like(scores, -torch.inf).scatter(1, tokens[:, None], 0.0)

    inputs = {
        name: torch.cat([prompt.inputs[name] for prompt in prompts]) if torch.is_tensor(value) else value
        for name, value in prompts[0].inputs.items()
    }
    _generate(network, inputs, drafts[0].cap, logits_processor=[draw])


class Scorer:
    """Runs the questions' common beginning once, and each question and spelling on a copy of its cache."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._can_share = False if network.config.is_encoder_decoder else None

    def logprobs(self, prompts: Sequence[Prompt], spellings: Sequence[Spelt]) -> list[Logprobs]:
        shared = shared_length([prompt.tokens[:-1] for prompt in prompts])
        cache = self._shared_cache(prompts[0], shared) if len(prompts) > 1 and shared else None
        found = []
        for prompt, wanted in zip(prompts, spellings, strict=True):
            start = start_of(self._network, prompt.inputs)
            logprobs, state = _read(start, shared, cache)
            found.append(_branches(start.network, start.ids, logprobs, state, wanted))
        return found

    def _shared_cache(self, prompt: Prompt, length: int) -> Any:
        """None for a model whose prompt cannot be read in two parts, as where it attends both ways.

        Nothing in a config says so, so it is tried once.
        """
        if self._can_share is False:
            return None
        start = start_of(self._network, prompt.inputs)
        try:
            opening = start.ids[:, :length], start.between(0, length)
            cache = _feed(start.network, *opening, None)[1]["cache"]
            if self._can_share:
                return cache
            in_parts, _ = _read(start, length, cache)
        except (RuntimeError, ValueError, IndexError, KeyError, TypeError) as error:
            if is_out_of_memory(error):
                raise
            self._can_share = False
            return None
        likeliest = _read(start)[0].topk(20)
        difference = (in_parts[likeliest.indices] - likeliest.values).abs().max()
        self._can_share = bool(difference < ROUNDING[torch.finfo(self._network.dtype).bits])
        return cache if self._can_share else None


def _read(start: Start, length: int = 0, cache: Any = None) -> tuple[Any, State]:
    """The prompt, or its rest after the `length` tokens in a cache."""
    if cache is None:
        return _feed(start.network, start.ids, start.arguments, None)
    return _feed(start.network, start.ids, start.arguments | {"cache": cache}, start.ids.shape[1] - length)


def _feed(network: Any, ids: Any, state: State, new: int | None) -> tuple[Any, State]:
    """One pass over the last `new` tokens, or over all. The state that was given stays as it was."""
    state = state | {"cache": copy.deepcopy(state.get("cache"))}
    inputs = network.prepare_inputs_for_generation(
        ids, next_sequence_length=new, is_first_iteration=new is None, **state
    )
    output = network(**inputs, return_dict=True)
    state = network._update_model_kwargs_for_generation(
        output, state, is_encoder_decoder=network.config.is_encoder_decoder
    )
    return checked(output.logits[0, -1]).log_softmax(-1), state


def _branches(network: Any, ids: Any, logprobs: Any, state: State, wanted: Spelt) -> Logprobs:
    """log P of each wanted continuation. Those that start alike share their passes."""
    found: Logprobs = {}
    for first in {tokens[0] for tokens in wanted}:
        found[(first,)] = here = float(logprobs[first])
        if rests := [tokens[1:] for tokens in wanted if tokens[0] == first and tokens[1:]]:
            longer = torch.cat([ids, ids.new_tensor([[first]])], dim=1)
            further = _branches(network, longer, *_feed(network, longer, state, 1), rests)
            found |= {(first, *rest): here + logprob for rest, logprob in further.items()}
    return {tokens: found[tokens] for tokens in wanted}

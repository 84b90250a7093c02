"""A Hugging Face vision-language model in this process."""

import copy
import inspect
import io
import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from PIL import Image

from myopia.datasets.pictures import Picture
from myopia.models.interface import Reply, Request, Stopped
from myopia.models.local.torch_support import Batcher, load_pretrained, served_name
from myopia.models.thinking import split_thinking
from myopia.trees.matching import NUMERALS

QUESTIONS_IN_A_PASS = 96
UNCAPPED_TOKENS = 2048
SHORTEST_OPENING_KEPT = 48
# Packing sets positions and the attention mask by hand, which is right only for plain causal attention.
PACKABLE = {"idefics3", "smolvlm"}


class LocalModel:
    exact = True

    def __init__(self, model_id: str, dtype: str | None = None, cache: Path | None = None) -> None:
        self._id = model_id
        self._dtype = dtype
        self._cache = cache
        self._images: LRUCache[Picture, Image.Image] = LRUCache(8)
        self._openings: LRUCache[tuple[int, ...], Any] = LRUCache(8)
        self._batcher = Batcher(self.answer, _shared_prefix, QUESTIONS_IN_A_PASS)

    async def ask(self, request: Request) -> Reply:
        return await self._batcher.ask(request)

    def halt(self, reason: Stopped) -> None:
        self._batcher.halt(reason)

    def answer(self, requests: Sequence[Request], packed: bool = True) -> list[Reply]:
        """Reply to one request, or to several with choices that start with the same image."""
        _, network = self._loaded
        import torch

        with torch.inference_mode():
            if requests[0].choices is None:
                return [self._generate(request) for request in requests]
            return self._score(requests, packed and network.config.model_type in PACKABLE)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        processor, network = load_pretrained("AutoModelForImageTextToText", self._id, self._dtype)
        from myopia.models.local.feature_cache import FeatureCache

        images = processor.image_processor
        if getattr(images, "do_image_splitting", False):
            # Splitting would blow a 28-pixel digit up to 17 tiles.
            images.do_image_splitting = False
            if tile := getattr(images, "max_image_size", None):
                images.size = type(images.size)(longest_edge=tile["longest_edge"])
        FeatureCache(network, served_name(self._id, network), self._cache)
        return processor, network

    def _prompt(self, request: Request) -> str:
        conversation = [
            {
                "role": message.role,
                "content": [
                    {"type": "text", "text": self._as_plain_text(part)}
                    if isinstance(part, str)
                    else {"type": "image"}
                    for part in message.parts
                ],
            }
            for message in request.messages
        ]
        return str(self._loaded[0].apply_chat_template(conversation, add_generation_prompt=True))

    def _as_plain_text(self, text: str) -> str:
        """A reply or class name that spells the image placeholder must not count as a second image."""
        placeholder = str(getattr(self._loaded[0], "image_token", "<image>"))
        return text.replace(placeholder, f"{placeholder[0]} {placeholder[1:]}")

    def _inputs(self, request: Request) -> Any:
        processor, network = self._loaded
        picture = request.picture
        if picture is not None and picture not in self._images:
            # Through the same encoding as an endpoint's image, so that the two back ends compare.
            self._images[picture] = Image.open(io.BytesIO(picture.encode())).convert("RGB")
        images = None if picture is None else [self._images[picture]]
        inputs = processor(
            text=self._prompt(request), images=images, add_special_tokens=False, return_tensors="pt"
        )
        return inputs.to(device=network.device, dtype=network.dtype)

    def _generate(self, request: Request) -> Reply:
        import torch

        processor, network = self._loaded
        inputs = self._inputs(request)
        temperature = 1.0 if request.temperature is None else request.temperature
        sampling = {"temperature": temperature, "top_k": 0, "top_p": 1.0} if temperature else {}
        torch.manual_seed(
            int(request.key(self._id)[:15], 16)
        )  # a reply must not depend on the order of asking
        cap = request.max_tokens or UNCAPPED_TOKENS
        output = network.generate(
            **inputs, max_new_tokens=cap, do_sample=bool(sampling), **sampling, **self._read_opening(inputs)
        )
        prompt_length = inputs["input_ids"].shape[1]
        tokens = output[0, prompt_length:]
        text, thinking = split_thinking(processor.decode(tokens, skip_special_tokens=True).strip())
        return Reply(
            text=text,
            outcome="cut_off" if not text and len(tokens) >= cap else "answered",
            thinking=thinking,
            input_tokens=prompt_length,
            output_tokens=len(tokens),
            cost=0.0,
            served=served_name(self._id, network),
        )

    def _read_opening(self, inputs: Any) -> dict[str, Any]:
        """The text before the image, such as a class list, is the same for every image and is run once."""
        _, network = self._loaded
        tokens = inputs["input_ids"][0].tolist()
        if network.config.model_type not in PACKABLE or network.config.image_token_id not in tokens:
            return {}
        opening = tuple(tokens[: tokens.index(network.config.image_token_id)])
        if len(opening) < SHORTEST_OPENING_KEPT:
            return {}
        if opening not in self._openings:
            output = network(
                input_ids=inputs["input_ids"][:, : len(opening)], use_cache=True, logits_to_keep=1
            )
            self._openings[opening] = output.past_key_values
        name = "cache" if "cache" in inspect.signature(network.forward).parameters else "past_key_values"
        return {name: copy.deepcopy(self._openings[opening])}

    def _score(self, requests: Sequence[Request], packed: bool) -> list[Reply]:
        from myopia.models.local.packing import continuation_logprobs, unpacked_logprob

        _, network = self._loaded
        spellings = [self._spellings(request) for request in requests]
        if packed:
            inputs = self._inputs(requests[0])
            prompts = self._prompt_tokens(requests, tuple(inputs["input_ids"][0].tolist()))
            pairs = [
                (prompt, tokens) for prompt, each in zip(prompts, spellings, strict=True) for tokens in each
            ]
            image_inputs = {name: value for name, value in inputs.items() if name.startswith("pixel")}
            logprobs = iter(continuation_logprobs(network, pairs, image_inputs))
            lengths = [len(prompt) for prompt in prompts]
        else:
            all_inputs = [self._inputs(request) for request in requests]
            logprobs = (
                unpacked_logprob(network, inputs, tokens)
                for inputs, each in zip(all_inputs, spellings, strict=True)
                for tokens in each
            )
            lengths = [inputs["input_ids"].shape[1] for inputs in all_inputs]
        replies = []
        for request, each, length in zip(requests, spellings, lengths, strict=True):
            choices = request.choices or ()
            likelihoods = _by_answer(choices, each, {tokens: math.exp(next(logprobs)) for tokens in each})
            replies.append(
                Reply(
                    text=choices[likelihoods.index(max(likelihoods))],
                    likelihoods=likelihoods,
                    input_tokens=length,
                    output_tokens=0,
                    cost=0.0,
                    served=served_name(self._id, network),
                )
            )
        return replies

    def _tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._loaded[0].tokenizer(text, add_special_tokens=False)["input_ids"])

    def _prompt_tokens(self, requests: Sequence[Request], first: tuple[int, ...]) -> list[tuple[int, ...]]:
        """Each prompt's tokens, with the image expanded once and not by the processor for every question."""
        if len(requests) == 1:
            return [first]
        placeholder = str(self._loaded[0].image_token)
        tails = [self._tokens(self._prompt(request).split(placeholder, 1)[1]) for request in requests]
        image_prefix = first[: len(first) - len(tails[0])]
        return [image_prefix + tail for tail in tails]

    def _spellings(self, request: Request) -> dict[tuple[int, ...], str]:
        """The tokens of each way to start a reply with one of the choices."""
        choices = request.choices or ()
        lead = " " if self._prompt(request).endswith(":") else ""
        spellings = {self._tokens(lead + choice): choice for choice in choices}
        for choice in choices:
            for spelling in (choice[:1].upper() + choice[1:], NUMERALS.get(choice.lower(), choice)):
                spellings.setdefault(self._tokens(lead + spelling), choice)
        return spellings


def _by_answer(
    choices: Sequence[str], spellings: dict[tuple[int, ...], str], starts: dict[tuple[int, ...], float]
) -> list[float]:
    """Add up each choice's spellings. A reply that goes on to a longer choice counts only for that one."""
    own = dict(starts)
    for tokens, probability in starts.items():
        shorter = next((tokens[:n] for n in range(len(tokens) - 1, 0, -1) if tokens[:n] in starts), None)
        if shorter is not None:
            own[shorter] -= probability
    totals = dict.fromkeys(choices, 0.0)
    for tokens, choice in spellings.items():
        totals[choice] += max(own[tokens], 0.0)
    return list(totals.values())


def _shared_prefix(request: Request) -> object:
    first = request.messages[0]
    if request.choices and len(request.messages) == 1 and isinstance(first.parts[0], Picture):
        return first.parts[0]
    return None

"""Hugging Face models in this process. They import torch at their first request."""

import asyncio
import base64
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError
from myopia.models.interface import Backend, Reply, Request, Stopped
from myopia.models.local.loading import Checkpoint, input_device, load_checkpoint

if TYPE_CHECKING:
    from myopia.models.local.engine import Engine

BATCH_SIZE = 16
CPU_BATCH_SIZE = 4  # a larger one outgrows the processor's cache
MAX_TEXT_TOKENS = 77  # CLIP's; SigLIP has positions for 64
TESTED_WITH_ONEDNN = {"clip", "siglip", "siglip2", "dinov2"}
GEMMA_VOCABULARY = 256_000  # its fixed-size checkpoints have the first SigLIP's model type


@dataclass(frozen=True, eq=False)
class Ticket:
    """One asking of a request."""

    request: Request


class Batcher(Backend):
    """Gathers the requests of concurrent askers, for a network that works on many at once."""

    exact = True

    def __init__(self, options: ModelConfig) -> None:
        self._options = options
        self._waiting: dict[Ticket, asyncio.Future[Reply]] = {}
        self._worker: asyncio.Task[None] | None = None
        self._halted: Stopped | None = None

    def _advance(self, tickets: Sequence[Ticket]) -> Mapping[Ticket, Reply]:
        """It is given all that is unanswered, oldest first. It does some work, and returns what is done."""
        raise NotImplementedError

    async def ask(self, request: Request) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting[Ticket(request)] = reply
        if self._worker is None or self._worker.done():
            self._halted = None
            self._worker = asyncio.create_task(self._work())
        return await reply

    def halt(self, reason: Stopped) -> None:
        """What the network finishes in its present turn is still delivered."""
        self._halted = reason

    async def _work(self) -> None:
        while tickets := await self._unanswered():
            if self._halted:
                for ticket in tickets:
                    self._waiting.pop(ticket).set_exception(self._halted)
                return
            try:
                done = await asyncio.to_thread(self._advance, tickets)
            except MyopiaError as error:
                self.halt(Stopped(str(error)))
            except Exception as error:  # torch reports a bad input in many ways
                self.halt(Stopped(f"The local model failed: {type(error).__name__}: {error}"))
            else:
                for ticket, result in done.items():
                    if ticket in self._waiting and not self._waiting[ticket].done():
                        self._waiting[ticket].set_result(result)

    async def _unanswered(self) -> list[Ticket]:
        """Once no more arrive."""
        seen = -1
        while seen != len(self._waiting):
            seen = len(self._waiting)
            await asyncio.sleep(0.001)
        self._waiting = {ticket: reply for ticket, reply in self._waiting.items() if not reply.done()}
        return list(self._waiting)


class LocalModel(Batcher):
    """A vision-language model."""

    def __init__(self, options: ModelConfig, cache: Path | None = None) -> None:
        super().__init__(options)
        self._cache = cache

    def _advance(self, tickets: Sequence[Ticket]) -> Mapping[Ticket, Reply]:
        return self.engine.advance(tickets)

    @cached_property
    def engine(self) -> "Engine":
        checkpoint = load_checkpoint("AutoModelForImageTextToText", self._options)
        from myopia.models.local.engine import Engine

        return Engine(checkpoint, self._options, self._cache)


class ClipModel(Batcher):
    """A CLIP-like model, or an image encoder with no text side."""

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        checkpoint = load_checkpoint("AutoModel", self._options)
        from myopia.models.local.speedups import use_onednn

        network = checkpoint.network
        if hasattr(checkpoint.processor, "tokenizer") and not hasattr(network, "get_text_features"):
            raise Stopped(f"{checkpoint.id} is neither CLIP-like nor an image encoder. Try `backend: local`.")
        if network.config.model_type in TESTED_WITH_ONEDNN:
            use_onednn(network)
        return checkpoint

    def _advance(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        served = self._checkpoint.served
        import torch

        are_texts = tickets[0].request.picture is None
        alike = [ticket for ticket in tickets if (ticket.request.picture is None) == are_texts]
        usual = CPU_BATCH_SIZE if self._checkpoint.network.device.type == "cpu" else BATCH_SIZE
        batch = alike[: self._options.batch_size or usual]
        with torch.inference_mode():
            if are_texts:
                features, are_cut = self._of_texts([ticket.request.text for ticket in batch])
            else:
                images = [picture.pixels() for ticket in batch if (picture := ticket.request.picture)]
                features, are_cut = self._of_images(images), [False] * len(batch)
        features = getattr(features, "pooler_output", features)
        if not torch.is_tensor(features):
            raise Stopped(f"{self._options.id} gives no single vector for an image. Use another encoder.")
        vectors = torch.nn.functional.normalize(features.flatten(1).float(), dim=-1).cpu().numpy()
        texts = (base64.b64encode(vector.astype("<f4").tobytes()).decode() for vector in vectors)
        return {
            ticket: Reply(embedding=text, truncated=is_cut or None, cost=0.0, served=served)
            for ticket, text, is_cut in zip(batch, texts, are_cut, strict=True)
        }

    def _of_images(self, images: Sequence[Any]) -> Any:
        network = self._checkpoint.network
        inputs = self._checkpoint.processor(images=images, return_tensors="pt")
        encode = getattr(network, "get_image_features", network)
        return encode(**inputs.to(device=input_device(network), dtype=network.dtype))

    def _of_texts(self, texts: Sequence[str]) -> tuple[Any, list[bool]]:
        """Their features, and for each whether it was cut at the token limit."""
        network = self._checkpoint.network
        if not hasattr(network, "get_text_features"):
            raise Stopped(
                f"{self._options.id} embeds only images, and this method needs it to embed text too. "
                "Use a CLIP-like model, such as google/siglip2-base-patch16-224."
            )
        config, tokenizer = network.config, self._checkpoint.processor.tokenizer
        if is_siglip2(config.to_dict()):
            texts = [text.lower() for text in texts]
        limit = min(MAX_TEXT_TOKENS, config.text_config.max_position_embeddings)
        # SigLIP reads the last position, so it needs the full-length padding that it was trained with.
        padding = "max_length" if "siglip" in config.model_type else True
        inputs = tokenizer(texts, padding=padding, truncation=True, max_length=limit, return_tensors="pt")
        are_cut = [len(tokens) > limit for tokens in tokenizer(texts)["input_ids"]]
        return network.get_text_features(**inputs.to(input_device(network))), are_cut


def is_siglip2(config: Mapping[str, Any]) -> bool:
    """SigLIP 2 was trained on lower-case text. Unlike CLIP's and SigLIP's, its tokenizer keeps capitals."""
    vocabulary = (config.get("text_config") or {}).get("vocab_size")
    model_type = config.get("model_type")
    return model_type == "siglip2" or (model_type == "siglip" and vocabulary == GEMMA_VOCABULARY)


def needs_lower_case(model_id: str) -> bool:
    """Without loading it: by its config where that is on this machine, and otherwise by its name."""
    from huggingface_hub import try_to_load_from_cache

    config = Path(model_id, "config.json")
    with suppress(ValueError):  # it is no id of the Hub's
        found = config if config.is_file() else try_to_load_from_cache(model_id, config.name)
        if isinstance(found, str | Path):
            return is_siglip2(json.loads(Path(found).read_bytes()))
    return "siglip2" in model_id.lower()

"""A CLIP-like model from the Hub, which embeds images and texts in batches."""

import base64
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from myopia.models.interface import Reply, Request, Stopped
from myopia.models.local.torch_support import Batcher, load_pretrained, served_name

BATCH_SIZE = 16


class ClipModel:
    def __init__(self, model_id: str, dtype: str | None = None) -> None:
        self._id = model_id
        self._dtype = dtype
        self._batcher = Batcher(self._embed, lambda r: "image" if r.picture else "text", BATCH_SIZE)

    async def ask(self, request: Request) -> Reply:
        return await self._batcher.ask(request)

    def halt(self, reason: Stopped) -> None:
        self._batcher.halt(reason)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        processor, network = load_pretrained("AutoModel", self._id, self._dtype)
        if not (hasattr(network, "get_text_features") and hasattr(network, "get_image_features")):
            raise Stopped(f"{self._id} is not a CLIP-like model: it does not embed both images and texts.")
        return processor, network

    def _embed(self, requests: Sequence[Request]) -> list[Reply]:
        processor, network = self._loaded
        import torch

        if images := [picture.pixels() for request in requests if (picture := request.picture)]:
            inputs, encode = processor(images=images, return_tensors="pt"), network.get_image_features
            inputs = inputs.to(device=network.device, dtype=network.dtype)
        else:
            # SigLIP reads the last position, so it needs the full-length padding that it was trained with.
            inputs = processor.tokenizer(
                [request.text for request in requests],
                padding="max_length" if "siglip" in network.config.model_type else True,
                truncation=True,
                max_length=min(77, network.config.text_config.max_position_embeddings),
                return_tensors="pt",
            ).to(network.device)
            encode = network.get_text_features
        with torch.inference_mode():
            features = encode(**inputs)
        vectors = torch.nn.functional.normalize(getattr(features, "pooler_output", features).float(), dim=-1)
        return [
            Reply(
                embedding=base64.b64encode(vector.astype("<f4").tobytes()).decode(),
                cost=0.0,
                served=served_name(self._id, network),
            )
            for vector in vectors.cpu().numpy()
        ]

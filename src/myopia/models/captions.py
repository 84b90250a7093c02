"""An embedding model behind its journal, which scores a request's choices as captions of its image."""

import asyncio
import base64
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from myopia.models.connection import Connection
from myopia.models.interface import Message, Part, Reply, Request
from myopia.models.journal.recording import Recording
from myopia.models.journal.replay import JournalledModel
from myopia.models.local.clip import needs_lower_case
from myopia.trees.caption_check import check_captions

SCALE = 100  # from a cosine to a logit, as in CLIP
LIKELIEST_COSINE = 0.2  # any constant would do: this one keeps the likelihoods of CLIP and SigLIP in range


class CaptionScorer(JournalledModel):
    """The journal holds the embeddings, so new captions for an image cost no second look at it."""

    def __init__(self, connection: Connection, dataset: str, recording: Recording | None = None) -> None:
        super().__init__(connection, dataset, recording)
        self._captions: dict[tuple[str, ...], NDArray[np.float32]] = {}

    async def ask(self, request: Request) -> Reply:
        if request.embed and request.picture is None:
            return await self._embedded(request.text)
        if not request.choices or request.picture is None:
            return await super().ask(request)
        if self._recording and self._recording.get(request):
            return await super().ask(request)
        if request.choices not in self._captions:
            texts = await asyncio.gather(*map(self._embedded, request.choices))
            vectors = np.stack(list(map(_vector, texts)))
            names = request.question.answers if request.question else request.choices
            check_captions(names, vectors, [text.truncated for text in texts])
            self._captions[request.choices] = vectors
        image = await self._embedded(request.picture)
        cosines = (self._captions[request.choices] @ _vector(image)).astype(float)
        weights = np.exp(SCALE * (cosines - LIKELIEST_COSINE))
        return replace(image, embedding=None, likelihoods=(weights / (1 + weights.sum())).tolist())

    async def _embedded(self, part: Part) -> Reply:
        """A request holds its text as the model will read it, so that no other reading is replayed."""
        if isinstance(part, str) and part != part.lower() and self._needs_lower_case:
            part = part.lower()
        return await super().ask(Request((Message("user", (part,)),), embed=True))

    @cached_property
    def _needs_lower_case(self) -> bool:
        return needs_lower_case(self._facts.id.partition(" {")[0])  # options follow the id, as JSON


def _vector(reply: Reply) -> NDArray[np.float32]:
    return np.frombuffer(base64.b64decode(reply.embedding or ""), "<f4")

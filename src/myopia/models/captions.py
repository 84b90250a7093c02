"""An embedding model behind its journal, which scores a request's choices as captions of its image."""

import asyncio
import base64
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from myopia.models.connection import Connection
from myopia.models.interface import Message, Part, Reply, Request
from myopia.models.journal.recording import Recording
from myopia.models.journal.replay import JournalledModel

SCALE = 100  # from a cosine to a logit, as in CLIP
LIKELIEST_COSINE = 0.2  # any constant would do: this one keeps the likelihoods of CLIP and SigLIP in range


class CaptionScorer(JournalledModel):
    """The journal holds the embeddings, so new captions for an image cost no second look at it."""

    def __init__(self, connection: Connection, dataset: str, recording: Recording | None = None) -> None:
        super().__init__(connection, dataset, recording)
        self._captions: dict[str, NDArray[np.float32]] = {}

    async def ask(self, request: Request) -> Reply:
        if not request.choices or request.picture is None:
            return await super().ask(request)
        if self._recording and self._recording.get(self._facts.id, request):
            return await super().ask(request)
        new = [caption for caption in dict.fromkeys(request.choices) if caption not in self._captions]
        image, *texts = await asyncio.gather(self._embedded(request.picture), *map(self._embedded, new))
        self._captions |= dict(zip(new, map(_vector, texts), strict=True))
        cosines = np.array([self._captions[caption] @ _vector(image) for caption in request.choices], float)
        weights = np.exp(SCALE * (cosines - LIKELIEST_COSINE))
        return replace(image, embedding=None, likelihoods=(weights / (1 + weights.sum())).tolist())

    async def _embedded(self, part: Part) -> Reply:
        return await super().ask(Request((Message("user", (part,)),), embed=True))


def _vector(reply: Reply) -> NDArray[np.float32]:
    return np.frombuffer(base64.b64decode(reply.embedding or ""), "<f4")

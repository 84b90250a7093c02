"""A model behind its journal: a recorded or stored reply is replayed, and a new one is stored first."""

import asyncio
import base64
import json
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, from_a_later_release
from myopia.io.files import read_bytes
from myopia.marks import Mark
from myopia.models.connection import Connection
from myopia.models.interface import Backend, Order, Part, Reply, Request, Stopped
from myopia.models.journal.budget import cost_of
from myopia.models.journal.files import ANSWERS_SUFFIX
from myopia.models.journal.store import Stored
from myopia.models.local.model import needs_lower_case
from myopia.models.openai.providers import server_behind
from myopia.models.thinking import without_thinking
from myopia.trees.prompts import check_captions
from myopia.trees.tree import Question

RECORDING_VERSION = 2
CHECKSUM_DIGITS = 16
SCALE = 100  # from a cosine to a logit, as in CLIP
LIKELIEST_COSINE = 0.2  # any constant would do: this one keeps the likelihoods of CLIP and SigLIP in range


class Recording:
    """A published answer table: for each image, the probabilities for each question, named by a hash.

    An image is known by its checksum. The paper's images are known by their ids, so that their answers apply
    to any copy of its datasets, as are all images in a table of version 1.
    """

    def __init__(self, model_id: str) -> None:
        self._model_id = model_id
        self._served: dict[tuple[str, str], str | None] = {}  # by image, since each file has its own
        self._answers: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)  # by "sha256" or "image"

    @classmethod
    def read(cls, folder: Path, model_id: str, dataset: str) -> "Recording":
        """All of this model's answers in the folder. An id names an image only within its own dataset."""
        recording = cls(model_id)
        for path in sorted(folder.glob(f"*/*{ANSWERS_SUFFIX}")):
            try:
                recording._take(path, knows_ids=path.name == dataset + ANSWERS_SUFFIX)
            except (ValueError, KeyError, TypeError) as error:
                raise MyopiaError(f"{path}: not a recorded answer table ({error!r}).") from error
        return recording

    def _take(self, path: Path, knows_ids: bool) -> None:
        first, *lines = filter(str.strip, read_bytes(path, 500).decode("utf-8-sig").split("\n"))
        header = json.loads(first)
        if header["version"] > RECORDING_VERSION:
            raise from_a_later_release(path)
        known_by = header.get("images_by", "image")
        if header["model"] == self._model_id and (knows_ids or known_by == "sha256"):
            for row in map(json.loads, lines):
                self._answers[known_by, row[known_by]] |= row["answers"]
                self._served[known_by, row[known_by]] = header["served"]

    def get(self, request: Request) -> Reply | None:
        picture = request.picture
        question = question_hash(request)
        if picture is None or question is None:
            return None
        image = by_checksum(picture) if by_checksum(picture) in self._answers else ("image", picture.id)
        answer, served = self._answers.get(image, {}).get(question), self._served.get(image)
        if isinstance(answer, list) and request.choices:
            text = request.choices[answer.index(max(answer))]
            return Reply(text=text, likelihoods=answer, cost=0.0, served=served)
        return None if answer is None else Reply(text=answer, cost=0.0, served=served)


def by_checksum(picture: Picture) -> tuple[str, str]:
    return "sha256", picture.identity["sha256"][:CHECKSUM_DIGITS]


def question_hash(request: Request) -> str | None:
    """The hash of the question as sent, with its answers or sampling settings. None if it is not recorded."""
    picture = request.picture
    if picture is None or picture.settings.changed() or request.sample or len(request.parts) != 2:
        return None
    detail = request.choices or (f"{request.max_tokens} tokens", f"temperature {request.temperature}")
    return Question(request.text, detail).fingerprint


class JournalledModel(Backend):
    """One dataset's use of a connection."""

    def __init__(self, connection: Connection, dataset: str, recording: Recording | None) -> None:
        self.connection = connection
        self.exact = connection.facts.exact
        self.in_flight = connection.facts.in_flight
        self._dataset = dataset
        self._recording = recording

    @property
    def has_room(self) -> bool:
        return self.connection.has_room

    async def finish_round(self) -> None:
        await self.connection.backend.finish_round()

    def halt(self, reason: Stopped) -> None:
        self.connection.halt(reason)

    async def ask(self, request: Request) -> Reply:
        facts = self.connection.facts
        marks = [request.caveat] if request.caveat else []
        if facts.max_tokens and not request.embed and not (request.choices and self.exact):
            if request.max_tokens not in (None, facts.max_tokens):
                marks.append(Mark(f"Off-protocol: {facts.id} was allowed {facts.max_tokens} tokens."))
            request = replace(request, max_tokens=facts.max_tokens)
        reply, recorded, has_rival = await self._stored_or_bought(request)
        if not (facts.is_endpoint or reply.likelihoods):
            reply = without_thinking(reply)
        self.connection.caps.used(request, reply)
        if recorded:
            text = f"The replies of {facts.id} are recorded from an earlier run, not asked afresh."
            marks.append(Mark(text, "recorded"))
        if has_rival:
            text = (
                f"The journal of {facts.id} holds two replies to some requests, and the earlier ones were "
                "used. `myopia journal merge` takes in a co-author's replies and keeps your own."
            )
            marks.append(Mark(text, "note"))
        is_free_text = request.choices and not self.exact and reply.choice not in request.choices
        if is_free_text and reply.outcome == "answered":
            text = (
                f"Fallback: the server of {facts.id} ignored or lacks the constraint to the allowed answers, "
                "so its replies were read as free text."
            )
            marks.append(Mark(text, "fallback"))
        if facts.is_endpoint and self._came_through_other_samplers(request, reply):
            text = (
                f"Off-protocol: llama.cpp sampled replies of {facts.id} with its own top_k, top_p and min_p "
                "in force. With `provider: llama.cpp`, a new `sample` label buys replies without them."
            )
            marks.append(Mark(text))
        marks = [*(mark if isinstance(mark, Mark) else Mark(mark) for mark in reply.marks or []), *marks]
        for mark in marks:
            if mark.kind != "recorded":
                self.connection.say_once(mark)
        cost = cost_of(vars(reply), facts.rates)
        return replace(reply, cost=cost, marks=list(marks)) if marks or cost != reply.cost else reply

    async def _stored_or_bought(self, request: Request) -> Stored:
        if self._recording and (reply := self._recording.get(request)):
            return Stored(reply, recorded=True)
        facts = self.connection.facts
        picture = request.picture
        key = request.key(facts.id, facts.extra_body)
        first_key = request.key(facts.id, facts.extra_body, picture.id) if picture else key
        return await self.connection.reply_to(Order(request, key, first_key, self._dataset))

    def _came_through_other_samplers(self, request: Request, reply: Reply) -> bool:
        """Logprobs are taken before the samplers."""
        if not request.temperature or reply.plain_sampling or (request.logprobs and reply.tokens):
            return False
        is_users_choice = {"top_k", "top_p", "min_p"} <= self.connection.facts.extra_body.keys()
        return server_behind(reply.raw) == "llama.cpp" and not is_users_choice


class CaptionScorer(JournalledModel):
    """The journal holds the embeddings, so new captions for an image cost no second look at it."""

    def __init__(self, connection: Connection, dataset: str, recording: Recording | None) -> None:
        super().__init__(connection, dataset, recording)
        self._captions: dict[tuple[str, ...], NDArray[np.float32]] = {}

    async def ask(self, request: Request) -> Reply:
        if request.embed and request.picture is None:
            return await self._embedded(request.text)
        if not (request.choices and request.picture) or (self._recording and self._recording.get(request)):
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
        return await super().ask(Request.to_embed(part))

    @cached_property
    def _needs_lower_case(self) -> bool:
        return needs_lower_case(self.connection.facts.id.partition(" {")[0])  # options follow the id, as JSON


def _vector(reply: Reply) -> NDArray[np.float32]:
    return np.frombuffer(base64.b64decode(reply.embedding or ""), "<f4")

"""Embedding models such as CLIP: the class, or the answer, whose text lies closest to the image."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.arrays import Vector, decoded
from myopia.methods.task import Method, Task, Verdict
from myopia.models.interface import Message, Model, Reply, Request
from myopia.records import Step
from myopia.trees.prompts import check_captions
from myopia.trees.tree import Question


async def embedding_of(model: Model, picture: Picture) -> Vector:
    return decoded((await model.ask(Request.to_embed(picture))).embedding or "")


async def _embed_captions(
    model: Model, names: Sequence[str], captions: Sequence[str], may_be_cut: bool = False
) -> Vector:
    replies = await asyncio.gather(*(model.ask(Request.to_embed(caption)) for caption in captions))
    vectors = np.stack([decoded(reply.embedding or "") for reply in replies])
    check_captions(names, vectors, [reply.truncated and not may_be_cut for reply in replies])
    return vectors


@dataclass(frozen=True)
class Nearest:
    described: bool = False
    root_first: bool = False  # choose a branch at the root, and then a class under it

    async def prepare(self, model: Model, task: Task) -> Method:
        """Embed the texts, once for all images."""
        labels = sorted(task.classes)
        own = task.descriptions if self.described else {}
        names = [task.classes[label] for label in labels]
        texts = [own.get(each) or task.fill("clip_class", class_name=task.classes[each]) for each in labels]
        # The paper cut its descriptions at the token limit.
        class_vectors = await _embed_captions(model, names, texts, may_be_cut=self.described)
        branch_vectors = None
        if self.root_first:
            root = task.tree.root
            written = task.prompts.captions
            captions = [written.get(each) or _caption(task, root.text, each) for each in root.answers]
            branch_vectors = await _embed_captions(model, root.answers, captions)

        async def classify(model: Model, task: Task, picture: Picture) -> Verdict:
            image = await embedding_of(model, picture)
            scores, steps = class_vectors @ image, []
            if branch_vectors is not None:
                answer = root.answers[int(np.argmax(branch_vectors @ image))]
                scores[[label not in root.children[answer].labels for label in labels]] = -np.inf
                steps = [Step(question=root.text, reply=None, answer=answer, node="/")]
            return Verdict(labels[int(np.argmax(scores))], steps)

        return classify


def _caption(task: Task, question: str, answer: str) -> str:
    return task.fill("clip_superclass_fallback", question=question, answer=answer)


@dataclass(frozen=True)
class ByCaptions:
    """Lets an embedding model answer a question: each answer becomes a caption, which it scores."""

    model: Model
    task: Task
    exact = True

    async def ask(self, request: Request) -> Reply:
        if request.question is None or request.picture is None:
            return await self.model.ask(request)
        question = request.question
        captions = tuple(self._caption(question, answer) for answer in question.answers)
        message = Message("user", (request.picture, "Which caption fits?"))
        reply = await self.model.ask(replace(request, messages=(message,), choices=captions))
        return replace(reply, text=question.answers[int(np.argmax(reply.likelihoods or [0]))])

    def _caption(self, question: Question, answer: str) -> str:
        task = self.task
        if set(question.answers) == set(task.classes.values()):
            return task.fill("clip_class", class_name=answer)
        return task.prompts.captions.get(f"{question.text} {answer}") or _caption(task, question.text, answer)


nearest_name = Nearest()
nearest_description = Nearest(described=True)
root_first = Nearest(root_first=True)

"""Descriptions and the paper's tree walk with a real SmolVLM, beside plain `generate`.

Usage: local_generation.py RELEASE_FOLDER descriptions|walk [IMAGES] [MODEL]. CIFAR-10, greedy, float32.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import torch
from local_peer import UNSPLIT, Plain, timed
from measure import scratch

from myopia.config.schema import ImageConfig, ModelConfig
from myopia.data.pictures import Picture
from myopia.io.sources import Source
from myopia.methods import walk
from myopia.methods.task import Task, image_description
from myopia.models.interface import Message, Model, Reply, Request
from myopia.models.local.model import Batcher, LocalModel, Ticket
from myopia.paper.release import load_paper_dataset, load_paper_tree
from myopia.trees.prompts import default_prompts

count = int(sys.argv[3]) if len(sys.argv) > 3 else 16
model_id = sys.argv[4] if len(sys.argv) > 4 else "HuggingFaceTB/SmolVLM-256M-Instruct"
with scratch() as work:
    source = Source(sys.argv[1], work)
    dataset = load_paper_dataset("cifar10", source, Path())
    tree = load_paper_tree("cifar10", source, dataset.classes)
    task = Task(dataset.classes, default_prompts(), tree, matcher="archive", temperature=0)
spread = dataset.examples[:: len(dataset.examples) // (count + 1)]
warm_up, *pictures = (Picture(example, ImageConfig()) for example in spread[: count + 1])
plain = Plain(model_id, **UNSPLIT)


class Generate(Batcher):
    """All images' requests arrive together, so a walk goes level by level."""

    @torch.inference_mode()
    def _advance(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        batch = tickets[: self._options.batch_size]
        inputs = plain.processor.apply_chat_template(
            [plain.conversation(ticket.request) for ticket in batch],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            processor_kwargs={"padding": True, "padding_side": "left"},
        )
        output = plain.network.generate(**inputs, max_new_tokens=batch[0].request.max_tokens, do_sample=False)
        texts = plain.processor.batch_decode(
            output[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
        )
        return {ticket: Reply(text.strip()) for ticket, text in zip(batch, texts, strict=True)}


def warmed(model: Model) -> Model:
    asyncio.run(model.ask(Request((Message("user", ("Hello.", warm_up)),), 2, 0)))
    return model


def compare(
    name: str, method: Callable[[Model, Task, Picture], Awaitable[object]], batch_sizes: list[int]
) -> None:
    async def on_all(model: Model) -> list[object]:
        return await asyncio.gather(*(method(model, task, picture) for picture in pictures))

    # A new one, which has seen none of the images.
    ours = warmed(LocalModel(ModelConfig(id=model_id, dtype="float32")))
    results, seconds = timed(lambda: asyncio.run(on_all(ours)))
    print(f"{name}, {count} images: ours {seconds:.1f} s", flush=True)
    for size in batch_sizes:
        peer = Generate(ModelConfig(id=model_id, batch_size=size))
        theirs, slower = timed(lambda peer=peer: asyncio.run(on_all(peer)))
        equal = sum(one == other for one, other in zip(results, theirs, strict=True))
        print(
            f"  generate, {size} at a time: {slower:.1f} s; ours is {slower / seconds:.2f} times as fast; "
            f"{equal} results are equal",
            flush=True,
        )


warmed(Generate(ModelConfig(id=model_id)))
WORK = {"descriptions": (image_description, [1, count]), "walk": (walk.plain, [count])}
compare(sys.argv[2], *WORK[sys.argv[2]])

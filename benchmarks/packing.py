"""The answer table from packed passes, beside one `generate` call for each question.

Usage: packing.py RELEASE_FOLDER [MODEL]. It asks the CIFAR-10 tree's nine questions, in float32.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from measure import scratch
from myopia.models.local.torch_support import load_pretrained

from myopia.datasets.pictures import ImageSettings, Picture
from myopia.fetching.sources import Source
from myopia.methods.answer_table import constrained_request
from myopia.methods.fitting import tree_queries
from myopia.methods.task import Task
from myopia.models.interface import Reply
from myopia.models.local.model import LocalModel
from myopia.paper.release import load_paper_dataset, load_paper_tree
from myopia.trees.prompts import default_prompts

model_id = sys.argv[2] if len(sys.argv) > 2 else "HuggingFaceTB/SmolVLM-500M-Instruct"
with scratch() as work:
    source = Source(sys.argv[1], work)
    dataset = load_paper_dataset("cifar10", source, Path())
    task = Task(dataset.classes, default_prompts(), load_paper_tree("cifar10", source, dataset.classes))
warm_up, picture = (Picture(example, ImageSettings()) for example in dataset.examples[:2])
queries = tree_queries(task)
requests = [constrained_request(task, picture, query) for query in queries]
ours = LocalModel(model_id, "float32")
ours.answer([constrained_request(task, warm_up, queries[0])])
processor, network = load_pretrained("AutoModelForImageTextToText", model_id, "float32")
processor.image_processor.do_image_splitting = False


def generate_each() -> None:
    for query in queries:
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": query.prompt}]}
        text = processor.apply_chat_template([message], add_generation_prompt=True)
        inputs = processor(text=text, images=[picture.pixels()], return_tensors="pt").to(network.device)
        with torch.inference_mode():
            network.generate(**inputs, max_new_tokens=5, do_sample=False)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


packed: list[Reply] = []
fast, slow = seconds(lambda: packed.extend(ours.answer(requests))), seconds(generate_each)
unpacked = ours.answer(requests, packed=False)
difference = np.abs(np.array([r.likelihoods for r in packed]) - [r.likelihoods for r in unpacked]).max()
print(f"generate for each question: {slow:.1f} s; packed: {fast:.1f} s; {slow / fast:.1f} times as fast")
print(f"largest difference from the unpacked probabilities: {difference:.1e}")

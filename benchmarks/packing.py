"""The answer table from packed passes, beside one `generate` call for each question.

Usage: packing.py RELEASE_FOLDER [MODEL]. It asks the CIFAR-10 tree's nine questions, in float32.
"""

import sys
from dataclasses import replace
from pathlib import Path

from local_peer import UNSPLIT, Plain, local_model, timed
from measure import scratch

from myopia.config.schema import ImageConfig
from myopia.data.pictures import Picture
from myopia.io.sources import Source
from myopia.methods.fitting import tree_queries
from myopia.methods.scored.answer_table import constrained_request
from myopia.methods.task import Task
from myopia.paper.release import load_paper_dataset, load_paper_tree
from myopia.trees.prompts import default_prompts

model_id = sys.argv[2] if len(sys.argv) > 2 else "HuggingFaceTB/SmolVLM-500M-Instruct"
with scratch() as work:
    source = Source(sys.argv[1], work)
    dataset = load_paper_dataset("cifar10", source, Path())
    task = Task(dataset.classes, default_prompts(), load_paper_tree("cifar10", source, dataset.classes))
warm_up, picture = (Picture(example, ImageConfig()) for example in dataset.examples[:2])
queries = tree_queries(task)
requests = [constrained_request(task, picture, query) for query in queries]
ours = local_model(model_id, dtype="float32")
ours.answer([constrained_request(task, warm_up, queries[0])])
plain = Plain(model_id, **UNSPLIT)


def generate_each() -> None:
    for request in requests:
        plain.generate(replace(request, choices=None, max_tokens=5, temperature=0))


(_, fast), (_, slow) = timed(lambda: ours.answer(requests)), timed(generate_each)
print(f"generate for each question: {slow:.1f} s; packed: {fast:.1f} s; {slow / fast:.1f} times as fast")

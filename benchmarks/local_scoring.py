"""GTSRB's questions about one image on a Qwen2.5-VL with random weights, beside a pass for each spelling.

Usage: local_scoring.py RELEASE_FOLDER. The questions are the tree's, and the one that offers all 43 classes.
"""

import sys
from pathlib import Path

import numpy as np
import transformers
from local_peer import Plain, local_model, timed, tiny_models
from measure import scratch

from myopia.config.schema import ImageConfig
from myopia.data.pictures import Picture
from myopia.io.sources import Source
from myopia.methods.fitting import tree_queries
from myopia.methods.scored.answer_table import constrained_request
from myopia.methods.task import Task, as_one_question
from myopia.models.local.prompts import by_answer
from myopia.paper.release import load_paper_dataset, load_paper_tree
from myopia.trees.prompts import default_prompts

# Qwen2.5-0.5B's width and vocabulary, and Qwen2.5-VL's vision encoder, each with fewer layers.
TEXT = tiny_models.rope(8, 12, 12) | {
    "hidden_size": 896,
    "intermediate_size": 4864,
    "num_hidden_layers": 6,
    "num_attention_heads": 14,
    "num_key_value_heads": 2,
    "vocab_size": 151_936,
}
VISION = {
    "depth": 2,
    "hidden_size": 1280,
    "intermediate_size": 3420,
    "num_heads": 16,
    "patch_size": 14,
    "out_hidden_size": 896,
    "fullatt_block_indexes": [1],
}

with scratch() as work:
    source = Source(sys.argv[1], work)
    dataset = load_paper_dataset("gtsrb", source, Path())
    task = Task(dataset.classes, default_prompts(), load_paper_tree("gtsrb", source, dataset.classes))
    queries = [*tree_queries(task), *tree_queries(as_one_question(task))]
    # A tokenizer that knows each word, so that the prompts are about as long as with Qwen's.
    words = " ".join(f"user\nassistant\n{query.prompt}" for query in queries)
    words += "".join(f"\n{a}\n{a.capitalize()}" for query in queries for a in query.question.answers)
    processor, config = tiny_models.qwen2_5_vl(TEXT, VISION, words=words)
    transformers.set_seed(0)
    transformers.AutoModelForImageTextToText.from_config(config).save_pretrained(work / "qwen")
    processor.save_pretrained(work / "qwen")
    plain, fast, general = (
        Plain(str(work / "qwen")),
        local_model(str(work / "qwen")),
        local_model(str(work / "qwen")),
    )
    prompter, general.engine.is_fast = fast.engine.prompter, False

warm_up, picture = (Picture(example, ImageConfig()) for example in dataset.examples[:2])
requests = [constrained_request(task, picture, query) for query in queries]
spellings = [prompter.spellings(prompter.prompt(request), request.choices) for request in requests]


def pass_for_each_spelling() -> list[float]:
    likelihoods = []
    for request, spelt in zip(requests, spellings, strict=True):
        inputs = plain.inputs(request)
        starts = {tokens: plain.probability(inputs, tokens) for tokens in spelt}
        likelihoods += by_answer(request.choices, spelt, starts)
    return likelihoods


plain.probability(plain.inputs(requests[0]), (5,))
theirs, slower = timed(pass_for_each_spelling)
print(f"{len(requests)} questions; a pass for each of {sum(map(len, spellings))} spellings: {slower:.1f} s")
for name, model in [("fast path", fast), ("general path", general)]:
    model.answer([constrained_request(task, warm_up, query) for query in queries[:2]])
    replies, seconds = timed(lambda model=model: model.answer(requests))
    ours = np.concatenate([reply.likelihoods for reply in replies])
    print(
        f"  {name}: {seconds:.1f} s; {slower / seconds:.1f} times as fast; "
        f"largest relative difference {np.abs(ours / theirs - 1).max():.0e}"
    )

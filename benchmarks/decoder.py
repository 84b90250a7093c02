"""The learned decoder's CPU time for an image, at one size and at ten times the classes and the questions."""

import asyncio
import time

import numpy as np

from myopia.methods.arrays import centred_logs, softmax
from myopia.methods.fitting import FitData
from myopia.methods.linear import learn
from myopia.methods.scored.answer_table import Query
from myopia.methods.task import Task
from myopia.models.interface import Reply
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Question

IMAGES = 20


class MadeUp:
    exact = True

    def __init__(self, logits):
        self.logits = logits

    async def ask(self, request):
        return Reply(likelihoods=softmax(self.logits[int(request.text)]).tolist())


def measure(classes: int, questions: int) -> tuple[float, float]:
    """Seconds and questions asked, for an image."""
    chance = np.random.default_rng(0)
    means, labels = chance.normal(size=(classes, questions, 2)), np.repeat(range(classes), 5)
    logits = means[labels] + chance.normal(size=(len(labels), questions, 2))
    queries = [Query(Question(str(n), ("yes", "no")), str(n)) for n in range(questions)]
    task = Task(dict.fromkeys(range(classes), ""), default_prompts())
    decoder = learn(
        task, FitData(labels, {q: centred_logs(softmax(logits[:, n])) for n, q in enumerate(queries)})
    )
    start, asked = time.process_time(), 0
    for image in means[:IMAGES] + chance.normal(size=(IMAGES, questions, 2)):
        asked += len(asyncio.run(decoder(MadeUp(image), task, None)).steps)
    return (time.process_time() - start) / IMAGES, asked / IMAGES


small, large = measure(43, 50), measure(430, 500)
for size, (seconds, asked) in [("43 classes, 50 questions", small), ("430 classes, 500 questions", large)]:
    print(f"{size}: {1000 * seconds:.1f} ms and {asked:.1f} questions an image")
print(f"ratio: {large[0] / small[0]:.1f}")

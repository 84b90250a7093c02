"""Fitting with no labels: the model's own names for the images stand in for them."""

from dataclasses import replace

import numpy as np

from myopia.methods.fitting import FitData, Fitted, names_query, softmax
from myopia.methods.keys.reader import LOGIT_SCALE, learn
from myopia.methods.task import Task

# From 0, where the names stay as they are, to 1, where all are made equally common. That is best if the
# classes are equally common, and ruinous if they are not.
EVENNESS = 1 / 3
SHIFTING_ROUNDS = 20
VOTING_ROUNDS = 3


def labelled_by_the_model(method: Fitted, task: Task, data: FitData) -> FitData:
    """Names that the model overuses are shifted down. With embeddings, similar images then vote on each."""
    query, labels = names_query(task), np.array(list(task.classes))
    if data.answered(query).any():
        data = data.where(data.answered(query))
    names, shifts = data.scores[query], np.zeros(len(labels))
    for _ in range(SHIFTING_ROUNDS):
        shifts = EVENNESS * (shifts - np.log(softmax(names + shifts).mean(axis=0) + 1e-30))
    data = replace(data, labels=labels[(names + shifts).argmax(axis=1)])
    for _ in range(VOTING_ROUNDS if data.embeddings is not None else 0):
        found = learn(data, sorted(labels), np.equal.outer(np.sort(labels), labels).astype(float))
        scores = found.data.scores[query] + shifts + LOGIT_SCALE * found.held_out
        data = replace(found.data, labels=labels[scores.argmax(axis=1)])
    named, counts = np.unique(data.labels, return_counts=True)
    shares = data.class_shares and dict(zip(named.tolist(), counts / counts.sum(), strict=True))
    return replace(data.about(method.queries(task)), class_shares=shares)

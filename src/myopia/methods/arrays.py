"""Arrays of scores and probabilities, with the answers along their last axis."""

import base64

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[np.int64]
Flags = NDArray[np.bool_]
OTHER_ANSWERS_SHARE = 0.05  # of the given answer's, when only that answer is kept


def encoded(numbers: Vector) -> str:
    return base64.b64encode(numbers.astype("<f4").tobytes()).decode()


def decoded(text: str) -> Vector:
    return np.asarray_chkfinite(np.frombuffer(base64.b64decode(text), "<f4"), dtype=float)


def softmax(scores: Vector) -> Vector:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def centred_logs(probabilities: Vector) -> Vector:
    logs = np.log(probabilities)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def answer_alone(shares: Vector) -> Vector:
    """Probabilities that say which answer is likeliest, and nothing more. A tie stays a tie."""
    weights = np.where(shares == shares.max(axis=-1, keepdims=True), 1, OTHER_ANSWERS_SHARE)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))

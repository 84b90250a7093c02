"""What the local benchmarks share: plain transformers as the tests use it, and a clock."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

import tiny_models
from plain_transformers import Plain
from toy import local_model

__all__ = ["UNSPLIT", "Plain", "local_model", "timed", "tiny_models"]

# SmolVLM's images as we prepare them: one tile, resized by Pillow.
UNSPLIT = {"backend": "pil", "do_image_splitting": False, "size": {"longest_edge": 512}}
Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """With OMP_NUM_THREADS=1 the seconds are CPU time, which a busy machine changes less."""
    clock = time.process_time if torch.get_num_threads() == 1 else time.perf_counter
    started = clock()
    return work(), clock() - started

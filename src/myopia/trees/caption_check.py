"""Refusing captions that an embedding model cannot tell apart, or did not read to their end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from myopia.errors import MyopiaError, listed, shorten

SAME_COSINE = 1 - 1e-6  # equal tokens give equal vectors, up to a batch's rounding


def check_captions(names: Sequence[str], vectors: NDArray[np.float32], are_cut: Sequence[object]) -> None:
    """`names` are the classes or answers that the captions stand for, and `vectors` have unit length."""
    if cut := [f'"{shorten(name)}"' for name, is_cut in zip(names, are_cut, strict=True) if is_cut]:
        raise MyopiaError(
            f"The captions of {listed(cut)} are cut off at the model's limit of tokens, which is 64 for "
            "SigLIP and 77 for CLIP. Shorten them."
        )
    exact = vectors.astype(float)
    are_alike = np.triu(exact @ exact.T > SAME_COSINE, 1)
    if pairs := [f'"{shorten(names[a])}" and "{shorten(names[b])}"' for a, b in np.argwhere(are_alike)]:
        raise MyopiaError(
            f"The model reads the same caption for {listed(pairs)}. It may drop punctuation and letter case, "
            "and stops after 64 or 77 tokens. Say in words what differs, and say it first."
        )

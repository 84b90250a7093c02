"""One reply as it is written, token by token."""

from collections.abc import Collection
from typing import Any

import torch

from myopia.models.interface import Request, Stopped

UNCAPPED_TOKENS = 2048


class Draft:
    """It has random numbers of its own, so it depends neither on its neighbours nor on the order of asking.

    They are those that `generate` draws for one sequence after `torch.manual_seed`, on which the stored
    replies rest.
    """

    def __init__(self, request: Request, model_id: str, end_tokens: Collection[int]) -> None:
        self.cap = request.max_tokens or UNCAPPED_TOKENS
        self.tokens: list[int] = []
        self._end_tokens = end_tokens
        self._temperature = 1.0 if request.temperature is None else request.temperature
        image_id = request.picture.id if request.picture else ""
        self._seed = int(request.key(model_id, image_id=image_id)[:15], 16)
        self._generator: Any = None

    @property
    def has_ended(self) -> bool:
        return bool(self.tokens) and self.tokens[-1] in self._end_tokens

    @property
    def is_finished(self) -> bool:
        return self.has_ended or len(self.tokens) >= self.cap

    def draw(self, scores: Any) -> Any:
        """The next token, from float32 scores of shape (1, vocabulary). It stays on their device."""
        if not self._temperature:
            return scores.argmax(-1)
        if self._generator is None:
            self._generator = torch.Generator(scores.device).manual_seed(self._seed)
        return torch.multinomial((scores / self._temperature).softmax(-1), 1, generator=self._generator)[0]


def checked(logits: Any) -> Any:
    """In float32. An overflow would otherwise pass for a reply."""
    logits = logits.float()
    if not logits.amax(-1).isfinite().all():
        raise Stopped("The local model's numbers overflowed. Give it `dtype: bfloat16` or `dtype: float32`.")
    return logits

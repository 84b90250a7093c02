"""How large a batch may be: estimated from the free memory, and halved whenever that runs out."""

import gc
from typing import Any

import torch

from myopia.models.interface import Stopped
from myopia.models.local.options import LARGEST_BATCH

# A process that asks a CPU for too much is killed and gets no error, so it stays well within a job's 8 GB.
BYTES_WITHOUT_CUDA = 2_000_000_000
PACKED_TOKENS_FOR_A_ROW = 8


class Room:
    def __init__(self, network: Any, batch_size: int | None) -> None:
        self.bytes = _spare_bytes(network)
        self._most_rows = batch_size or LARGEST_BATCH
        self._is_estimated = batch_size is None
        self._bytes_for_a_token = _bytes_for_a_token(network)
        self._is_smallest = False

    def rows(self, tokens: int = 1) -> int:
        """How many sequences of this length to run at once."""
        if not self._is_estimated:
            return self._most_rows
        return max(1, min(self._most_rows, self.bytes // (tokens * self._bytes_for_a_token)))

    @property
    def packed_tokens(self) -> int:
        """Attention costs the square of a pass's length, so longer passes are no faster."""
        return self._most_rows * PACKED_TOKENS_FOR_A_ROW

    def back_off(self, rows_tried: int) -> None:
        if self._is_smallest:
            raise Stopped(
                "The local model runs out of memory on a single request. Give it more `gpus`, a smaller "
                "`dtype` or a quantised form, or shrink the images with `max_side`."
            )
        self._most_rows = max(1, min(self._most_rows, rows_tried) // 2)
        self._is_smallest = self._most_rows == 1
        gc.collect()
        if torch.cuda.is_available():
            torch.cuda.empty_cache()


def is_out_of_memory(error: Exception) -> bool:
    """Only CUDA has an error class for it."""
    words = ("out of memory", "can't allocate memory")
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(
        each in str(error) for each in words
    )


def _spare_bytes(network: Any) -> int:
    """Half of what the weights leave free. The rest is for activations and for the caches of other things."""
    gpus = {parameter.device for parameter in network.parameters() if parameter.is_cuda}
    if not gpus:
        return BYTES_WITHOUT_CUDA
    return int(min(torch.cuda.mem_get_info(gpu)[0] for gpu in gpus) * len(gpus) // 2)


def _bytes_for_a_token(network: Any) -> int:
    """Of keys and values. A config that does not say is taken for that of a 7B model."""
    text = network.config.get_text_config(decoder=True)
    heads = getattr(text, "num_attention_heads", 32)
    width = getattr(text, "head_dim", None) or getattr(text, "hidden_size", 4096) // heads
    shared_heads = getattr(text, "num_key_value_heads", None) or heads
    return int(2 * getattr(text, "num_hidden_layers", 32) * shared_heads * width * network.dtype.itemsize)

"""How large a batch may be: estimated from the free memory, halved when that runs out, and later restored."""

import gc
from typing import Any

import torch

from myopia.models.interface import Stopped
from myopia.models.local.generation.prefill import cross_layers
from myopia.models.local.options import LARGEST_BATCH

# A process that asks a CPU for too much is killed and gets no error, so it stays well within a job's 8 GB.
BYTES_WITHOUT_CUDA = 2_000_000_000
PACKED_TOKENS_FOR_A_ROW = 8


class Room:
    def __init__(self, network: Any, batch_size: int | None) -> None:
        self._bytes = _spare_bytes(network)
        self._most_rows = batch_size or LARGEST_BATCH
        self._is_estimated = batch_size is None
        self._bytes_for_a_token, self._bytes_for_an_image = _cache_bytes(network)
        self._is_smallest = False
        self._rows_before: list[int] = []  # one for each halving that still holds
        self._replies = 0  # since the size last changed
        self._batches_to_wait = 2
        self._is_on_trial = False

    def rows(self, tokens: int = 1, images: int = 0) -> int:
        """How many sequences of this length, with this many images each, to run at once."""
        if not self._is_estimated:
            return self._most_rows
        row = tokens * self._bytes_for_a_token + images * self._bytes_for_an_image
        return max(1, min(self._most_rows, self._bytes // row))

    @property
    def bytes_for_features(self) -> int:
        return self._bytes // 2 >> len(self._rows_before)

    @property
    def bytes_for_prefixes(self) -> int:
        return self.bytes_for_features // 2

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
        if self._is_on_trial:  # a lasting limit is tried ever more rarely, since each try loses a batch
            self._batches_to_wait *= 2
        self._rows_before.append(self._most_rows)
        self._most_rows = max(1, min(self._most_rows, rows_tried) // 2)
        self._replies, self._is_on_trial = 0, False
        self._is_smallest = self._most_rows == 1

    def count_replies(self, replies: int) -> None:
        self._replies += replies
        self._is_smallest &= not replies

    def recover(self) -> bool:
        """Undoes the last halving if enough has gone well since, as after one unusually large request."""
        if not self._rows_before or self._replies < self._batches_to_wait * self._most_rows:
            return False
        self._most_rows = self._rows_before.pop()
        self._replies, self._is_on_trial = 0, True
        return True


def release_memory() -> None:
    gc.collect()
    if torch.cuda.is_available():
        torch.cuda.empty_cache()


def is_out_of_memory(error: Exception) -> bool:
    """Only CUDA has an error class for it."""
    says_so = "out of memory" in str(error) or "can't allocate memory" in str(error)
    return says_so or isinstance(error, torch.OutOfMemoryError | MemoryError)


def _spare_bytes(network: Any) -> int:
    """Half of what the weights leave free. The rest is for activations and for the caches of other things."""
    gpus = {parameter.device for parameter in network.parameters() if parameter.is_cuda}
    if not gpus:
        return BYTES_WITHOUT_CUDA
    return int(min(torch.cuda.mem_get_info(gpu)[0] for gpu in gpus) * len(gpus) // 2)


def _cache_bytes(network: Any) -> tuple[int, int]:
    """Of keys and values: for a token, and for an image that is seen through cross-attention.

    A config that does not say is taken for that of a 7B model.
    """
    text = network.config.get_text_config(decoder=True)
    heads = getattr(text, "num_attention_heads", 32)
    width = getattr(text, "head_dim", None) or getattr(text, "hidden_size", 4096) // heads
    shared_heads = getattr(text, "num_key_value_heads", None) or heads
    in_a_layer = int(2 * shared_heads * width * network.dtype.itemsize)
    crossing = len(cross_layers(network))
    for_a_token = in_a_layer * (getattr(text, "num_hidden_layers", 32) - crossing)
    return for_a_token, in_a_layer * crossing * _patches(network.config.vision_config) if crossing else 0


def _patches(vision: Any) -> int:
    """Mllama pads every image to the most tiles, and each tile has a class token."""
    return int(vision.max_num_tiles * ((vision.image_size // vision.patch_size) ** 2 + 1))

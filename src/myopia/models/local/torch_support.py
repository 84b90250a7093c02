"""What the two in-process back ends share: loading weights, and batching concurrent requests."""

import asyncio
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError
from myopia.models.interface import Reply, Request, Stopped

WEIGHT_FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.safetensors"]


def load_pretrained(auto_class: str, model_id: str, dtype: str | None) -> tuple[Any, Any]:
    """The processor, and the network on the best device there is."""
    try:
        import torch
        import transformers
    except ImportError as error:
        raise Stopped(
            f"{model_id} runs in this process, which needs torch and transformers. "
            "Install the extra `local`: run `make local` in a clone, or pip install 'myopia[local]'."
        ) from error
    torch.set_num_threads(min(torch.get_num_threads(), os.cpu_count() or 1))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"

    def load(**where: bool) -> tuple[Any, Any]:
        precision = dtype or ("float32" if device == "cpu" else "auto")
        processor = transformers.AutoProcessor.from_pretrained(model_id, **where)
        network = getattr(transformers, auto_class).from_pretrained(model_id, dtype=precision, **where)
        return processor, network.to(device).eval()

    try:
        try:
            return load(local_files_only=True)  # a compute node may have no internet
        except (OSError, ValueError, TypeError):
            return load()
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().split("\n")[0]
        raise Stopped(f"{model_id} cannot be loaded: {cause} Check the model's id and backend.") from error


def download_weights(model_id: str) -> None:
    from huggingface_hub import snapshot_download

    try:
        folder = snapshot_download(model_id, allow_patterns=WEIGHT_FILES)
        if not any(Path(folder).glob("*.safetensors")):
            snapshot_download(model_id, allow_patterns=["*.bin"])
    except Exception as error:  # the client raises its own errors and those of its HTTP library
        raise MyopiaError(f"{model_id} cannot be downloaded ({type(error).__name__}).") from error


def served_name(model_id: str, network: Any) -> str:
    revision = getattr(network.config, "_commit_hash", None)
    name = f"{model_id}@{revision[:7]}" if revision else model_id
    return f"{name} ({str(network.dtype).removeprefix('torch.')})"


class Batcher:
    """Runs requests off the event loop, one batch at a time, oldest first.

    `group` says which requests may share a batch; None means that a request runs alone.
    """

    def __init__(
        self,
        run: Callable[[Sequence[Request]], list[Reply]],
        group: Callable[[Request], object],
        size: int,
    ) -> None:
        self._run = run
        self._group = group
        self._size = size
        self._waiting: list[tuple[object, Request, asyncio.Future[Reply]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def ask(self, request: Request) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((self._group(request) or reply, request, reply))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await reply

    def halt(self, reason: Stopped) -> None:
        waiting, self._waiting = self._waiting, []
        for _, _, reply in waiting:
            if not reply.done():
                reply.set_exception(reason)

    async def _work(self) -> None:
        while self._waiting:
            await self._until_arrivals_stop()
            if not self._waiting:
                return
            batch = [entry for entry in self._waiting if entry[0] == self._waiting[0][0]][: self._size]
            replies = {reply for _, _, reply in batch}
            self._waiting = [entry for entry in self._waiting if entry[2] not in replies]
            try:
                results = await asyncio.to_thread(self._run, [request for _, request, _ in batch])
            except Exception as error:  # torch reports a lack of memory or a bad input in many ways
                self._waiting += batch
                failure = f"The local model failed: {type(error).__name__}: {error}"
                self.halt(error if isinstance(error, Stopped) else Stopped(failure))
                return
            for (_, _, reply), result in zip(batch, results, strict=True):
                if not reply.done():
                    reply.set_result(result)

    async def _until_arrivals_stop(self) -> None:
        seen = -1
        while seen != len(self._waiting):
            seen = len(self._waiting)
            await asyncio.sleep(0.002)

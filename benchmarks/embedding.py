"""Embedding the starter's flowers with the `clip` back end, beside a plain transformers loop.

Usage: embedding.py [MODEL [IMAGES]]. Both sides decode the same JPEGs, and take turns for three rounds.
"""

import asyncio
import sys
import time

import numpy as np
import torch
import transformers
from measure import HERE

import myopia
from myopia.config.schema import ImageConfig, ModelConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.methods.arrays import decoded
from myopia.models.interface import Request
from myopia.models.local.model import BATCH_SIZE, ClipModel

model_id = sys.argv[1] if len(sys.argv) > 1 else "google/siglip2-base-patch16-224"
count = int(sys.argv[2]) if len(sys.argv) > 2 else 32
files = sorted((HERE.parent / "data/starter/flowers").rglob("*.jpg"))[:count]
pictures = [Picture(Example(file.name, 0, file.read_bytes), ImageConfig()) for file in files]
processor = transformers.AutoImageProcessor.from_pretrained(model_id, backend="pil")
network = transformers.AutoModel.from_pretrained(model_id).eval()
backend = ClipModel(ModelConfig(id=model_id))


def plain_loop(batch: list[Picture]) -> np.ndarray:
    encode, found = getattr(network, "get_image_features", network), []
    with torch.inference_mode():
        for start in range(0, len(batch), BATCH_SIZE):
            images = [picture.pixels() for picture in batch[start : start + BATCH_SIZE]]
            found.append(encode(**processor(images=images, return_tensors="pt")).pooler_output)
    return torch.nn.functional.normalize(torch.cat(found), dim=-1).numpy()


def ours(batch: list[Picture]) -> np.ndarray:
    async def embed_all() -> list[myopia.Reply]:
        requests = [Request.to_embed(picture) for picture in batch]
        return await asyncio.gather(*map(backend.ask, requests))

    return np.stack([decoded(reply.embedding) for reply in asyncio.run(embed_all())])


seconds, cpu_seconds, vectors = {plain_loop: [], ours: []}, {plain_loop: [], ours: []}, {}
for embed in seconds:
    embed(pictures[:2])
for embed in [plain_loop, ours] * 3:
    started, cpu_started = time.perf_counter(), time.process_time()
    vectors[embed] = embed(pictures)
    seconds[embed].append(time.perf_counter() - started)
    cpu_seconds[embed].append(time.process_time() - cpu_started)
print(f"{model_id}, {len(pictures)} images, {torch.get_num_threads()} threads, the best of three rounds")
for name, taken in [("wall", seconds), ("CPU", cpu_seconds)]:
    slow, fast = min(taken[plain_loop]), min(taken[ours])
    print(f"  {name}: plain {slow:.2f} s, ours {fast:.2f} s; {slow / fast:.2f} times as fast")
print(f"  largest difference in a unit vector: {np.abs(vectors[ours] - vectors[plain_loop]).max():.0e}")

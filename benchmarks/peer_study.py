"""A study's work as an Inspect AI eval set. It does not import myopia.

Usage: peer_study.py URL WORK.json CONCURRENCY

WORK.json gives each task's samples: an image, and the number of requests that are made about it in turn.
"""

import json
import sys
from pathlib import Path
from typing import Any

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText, get_model
from inspect_ai.solver import solver

url, work_file, concurrency = sys.argv[1:4]
work = json.loads(Path(work_file).read_text())


@solver
def in_turn() -> Any:
    async def solve(state: Any, generate: Any) -> Any:
        image = work["images"].get(state.metadata["image"])
        for turn in range(state.metadata["requests"]):
            content = [ContentText(text=f"{state.input_text}, question {turn}")]
            content += [ContentImage(image=image)] if image else []
            await get_model().generate([ChatMessageUser(content=content)])
        return state

    return solve


tasks = [
    inspect_ai.Task([Sample(input=name, metadata=sample) for sample in samples], solver=in_turn(), name=name)
    for name, samples in work["tasks"].items()
]
succeeded, _ = inspect_ai.eval_set(
    tasks,
    log_dir="inspect-logs",
    model=get_model("openai-api/bench/m", base_url=url, api_key="none"),
    max_connections=int(concurrency),
    max_tasks=len(tasks),
    max_tokens=100,
    temperature=0.7,
    display="none",
)
sys.exit(0 if succeeded else "The eval set failed.")

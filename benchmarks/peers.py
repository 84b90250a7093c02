"""The same tree walk with other clients, which keep no journal. It does not import myopia.

Usage: peers.py {aiohttp,sdk,inspect} URL TREE.json IMAGE_FOLDER CONCURRENCY REPEATS
"""

import asyncio
import base64
import json
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

Ask = Callable[[str, str], Awaitable[str]]
client, url, tree_file, folder = sys.argv[1:5]
concurrency, repeats = map(int, sys.argv[5:7])
root = json.loads(Path(tree_file).read_text())["root"]
images = [
    f"data:image/jpeg;base64,{base64.b64encode(path.read_bytes()).decode()}"
    for path in sorted(Path(folder).rglob("*.jpg"))
] * repeats


async def walk(ask: Ask, image: str) -> None:
    node = root
    while "question" in node:
        answer = await ask(f"{node['question']} Choose one of these answers: {node['answers']}.", image)
        node = node["children"][answer]


async def walk_all(ask: Ask) -> None:
    queue = iter(images)

    async def worker() -> None:
        for image in queue:
            await walk(ask, image)

    await asyncio.gather(*(worker() for _ in range(concurrency)))


def body(prompt: str, image: str) -> dict[str, Any]:
    content = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": image}}]
    return {
        "model": "m",
        "messages": [{"role": "user", "content": content}],
        "max_tokens": 100,
        "temperature": 0.7,
    }


async def with_aiohttp() -> None:
    import aiohttp

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=concurrency)) as session:

        async def ask(prompt: str, image: str) -> str:
            async with session.post(f"{url}/chat/completions", json=body(prompt, image)) as response:
                return (await response.json())["choices"][0]["message"]["content"]

        await walk_all(ask)


async def with_sdk() -> None:
    import openai

    async with openai.AsyncOpenAI(base_url=url, api_key="none") as sdk:

        async def ask(prompt: str, image: str) -> str:
            return (await sdk.chat.completions.create(**body(prompt, image))).choices[0].message.content

        await walk_all(ask)


def with_inspect() -> None:
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageUser, ContentImage, ContentText, get_model
    from inspect_ai.solver import solver

    @solver
    def tree_walk() -> Any:
        async def ask(prompt: str, image: str) -> str:
            message = ChatMessageUser(content=[ContentText(text=prompt), ContentImage(image=image)])
            return (await get_model().generate([message])).completion

        async def solve(state: Any, generate: Any) -> Any:
            await walk(ask, images[int(state.input_text)])
            return state

        return solve

    task = inspect_ai.Task([Sample(input=str(number)) for number in range(len(images))], solver=tree_walk())
    model = get_model("openai-api/bench/m", base_url=url, api_key="none")
    [log] = inspect_ai.eval(
        task, model, max_connections=concurrency, max_tokens=100, temperature=0.7, display="none"
    )
    if log.status != "success":
        sys.exit(str(log.error))


if client == "inspect":
    with_inspect()
else:
    asyncio.run({"aiohttp": with_aiohttp, "sdk": with_sdk}[client]())

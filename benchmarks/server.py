"""An endpoint that gives one of the offered answers, always the same for the same image and question."""

import ast
import asyncio
import contextlib
import json
import logging
import random
import sys
import time
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from aiohttp import web

STRAGGLER_SECONDS = 20
LATENCIES = random.Random(0)
FAULTS = [
    lambda: web.json_response({"error": {"message": "slow down"}}, status=429),
    lambda: web.json_response({"error": {"message": "broken"}}, status=500),
    lambda: web.json_response({"error": {"message": "upstream failed", "code": 502}}),
    lambda: web.Response(text="<html>Bad gateway</html>"),
    lambda: web.Response(text='{"choices": [{"mess', content_type="application/json"),
]


@cache
def offered(prompt: str) -> list[str]:
    with contextlib.suppress(ValueError, SyntaxError):
        return ast.literal_eval(prompt[prompt.rindex("[") : prompt.rindex("]") + 1])
    return ["0"]


def prompt_and_image(body: dict[str, Any]) -> tuple[str, str]:
    """The last text, and the end of the image if there is one."""
    prompt = image = ""
    for message in body["messages"]:
        for part in message["content"]:
            if part["type"] == "text":
                prompt = part["text"]
            else:
                image = part["image_url"]["url"][-400:]
    return prompt, image


def identity_of(prompt: str, image: str) -> int:
    return zlib.crc32(image.encode()) << 32 | zlib.crc32(prompt.encode())


def answer_to(prompt: str, image: str) -> str:
    answers = offered(prompt)
    return str(answers[hash((identity_of(prompt, image), 1)) % 1009 % len(answers)])


@dataclass
class Endpoint:
    latency: float = 0
    spread: float = 0  # of the latency's logarithm. Its mean stays the same.
    stragglers: list[int] = field(default_factory=list)  # these requests, by number, take 20 s
    admits: float = float("inf")
    failing: float = 0
    in_flight: int = 0
    most_in_flight: int = 0
    busy_seconds: float = 0
    arrived: int = 0
    refused: int = 0
    answered: Counter[int] = field(default_factory=Counter)
    times: list[float] = field(default_factory=list)

    async def complete(self, request: web.Request) -> web.Response:
        self.times = self.times or [time.perf_counter()] * 2
        prompt, image = prompt_and_image(json.loads(await request.read()))
        if self.in_flight >= self.admits:
            self.refused += 1
            return web.json_response({"error": {"message": "busy"}}, status=429, headers={"retry-after": "1"})
        if random.random() < self.failing:
            return random.choice(FAULTS)()
        identity = identity_of(prompt, image)
        self.answered[identity] += 1
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        self.arrived += 1
        latency = self.latency * LATENCIES.lognormvariate(-(self.spread**2) / 2, self.spread)
        latency = STRAGGLER_SECONDS if self.arrived in self.stragglers else latency
        self.busy_seconds += latency
        await asyncio.sleep(latency)
        self.in_flight -= 1
        self.times[1] = time.perf_counter()
        message = {"role": "assistant", "content": answer_to(prompt, image)}
        usage = {"prompt_tokens": 280, "completion_tokens": 2, "total_tokens": 282}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        body = {"id": "x", "object": "chat.completion", "created": 0, "model": "m", "choices": choices}
        return web.json_response(body | {"usage": usage})

    async def counts(self, request: web.Request) -> web.Response:
        total = self.answered.total()
        seconds = (self.times[1] - self.times[0] if total else 0) or 1
        counts = {
            "answered": total,
            "rate": total / seconds,
            "seconds": seconds,
            "busy_seconds": self.busy_seconds,
            "most_in_flight": self.most_in_flight,
            "refused": self.refused,
            "distinct": len(self.answered),
        }
        if "keep" not in request.query:
            self.answered, self.refused, self.times = Counter(), 0, []
            self.most_in_flight = self.arrived = self.busy_seconds = 0
        return web.json_response(counts)


async def serve(endpoint: Endpoint) -> None:
    app = web.Application(client_max_size=50_000_000)
    app.add_routes(
        [web.post("/v1/chat/completions", endpoint.complete), web.get("/v1/counts", endpoint.counts)]
    )
    runner = web.AppRunner(app, access_log=None, logger=logging.Logger("quiet", logging.CRITICAL))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}/v1", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(Endpoint(**json.loads(sys.argv[1]))))

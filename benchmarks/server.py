"""An endpoint that gives one of the offered answers, always the same for the same image and question."""

import ast
import asyncio
import json
import logging
import random
import sys
import time
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from aiohttp import web

FAULTS = [
    lambda: web.json_response({"error": {"message": "slow down"}}, status=429),
    lambda: web.json_response({"error": {"message": "broken"}}, status=500),
    lambda: web.json_response({"error": {"message": "upstream failed", "code": 502}}),
    lambda: web.Response(text="<html>Bad gateway</html>"),
    lambda: web.Response(text='{"choices": [{"mess', content_type="application/json"),
]


@cache
def offered(prompt: str) -> list[str]:
    return ast.literal_eval(prompt[prompt.rindex("[") : -1]) if prompt.endswith("].") else ["0"]


@dataclass
class Endpoint:
    latency: float = 0
    admits: float = float("inf")
    failing: float = 0
    in_flight: int = 0
    refused: int = 0
    answered: Counter[int] = field(default_factory=Counter)
    times: list[float] = field(default_factory=list)

    async def complete(self, request: web.Request) -> web.Response:
        self.times = self.times or [time.perf_counter()] * 2
        parts = json.loads(await request.read())["messages"][-1]["content"]
        if self.in_flight >= self.admits:
            self.refused += 1
            return web.json_response({"error": {"message": "busy"}}, status=429, headers={"retry-after": "1"})
        if random.random() < self.failing:
            return random.choice(FAULTS)()
        prompt, image = parts[0]["text"], parts[1]["image_url"]["url"]
        identity = zlib.crc32(image[-400:].encode()) << 32 | zlib.crc32(prompt.encode())
        self.answered[identity] += 1
        self.in_flight += 1
        await asyncio.sleep(self.latency)
        self.in_flight -= 1
        self.times[1] = time.perf_counter()
        answers = offered(prompt)
        message = {"role": "assistant", "content": answers[hash((identity, 1)) % 1009 % len(answers)]}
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
            "refused": self.refused,
            "distinct": len(self.answered),
        }
        if "keep" not in request.query:
            self.answered, self.refused, self.times = Counter(), 0, []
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

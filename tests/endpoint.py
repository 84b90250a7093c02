"""An OpenAI-compatible endpoint on loopback, whose replies a test scripts."""

import asyncio
import inspect
import json
import math
import threading

from aiohttp import web


def completion(content, finish_reason="stop", usage=None, **message):
    return {
        "model": "served-model",
        "choices": [
            {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
        ],
        "usage": usage or {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105},
    }


def with_logprobs(body, *positions):
    """Each position is the sampled token and its alternatives, as (token, probability) pairs or a dict."""
    content = []
    for token, alternatives in positions:
        pairs = alternatives.items() if isinstance(alternatives, dict) else alternatives
        listed = [{"token": text, "logprob": math.log(share)} for text, share in pairs]
        content.append({"token": token, "top_logprobs": listed})
    body["choices"][0]["logprobs"] = {"content": content}
    return body


def error(status, message="no", headers=None, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status, headers=headers)


def texts(body):
    return [
        part["text"] for message in body["messages"] for part in message["content"] if part["type"] == "text"
    ]


def image_url(body):
    parts = [part for message in body["messages"] for part in message["content"]]
    return next((part["image_url"]["url"] for part in parts if part["type"] == "image_url"), None)


class Endpoint:
    """`script(body)` gives a reply's text, a whole JSON body, a response, or a handler for the request."""

    def __init__(self, script, delay=0, tls=None):
        self.script, self.delay, self._tls = script, delay, tls
        self.bodies, self.headers = [], []
        self.in_flight = self.most_in_flight = 0

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/v1/chat/completions", self._handle)
        self.add_routes(app.router)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True, access_log=None)
        self._loop.run_until_complete(self._runner.setup())
        site = web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024, ssl_context=self._tls)
        self._loop.run_until_complete(site.start())
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *error):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def add_routes(self, router):
        """For an endpoint that offers more than chat."""

    @property
    def repeated(self):
        return len(self.bodies) - len({json.dumps(body, sort_keys=True) for body in self.bodies})

    async def _handle(self, request):
        body = await request.json()
        self.bodies.append(body)
        self.headers.append(request.headers)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = self.script(body)
            if inspect.iscoroutinefunction(reply):
                return await reply(request)
            if isinstance(reply, web.StreamResponse):
                return reply
            await asyncio.sleep(self.delay)
            return web.json_response(completion(reply) if isinstance(reply, str) else reply)
        finally:
            self.in_flight -= 1

"""One HTTP attempt, with a deadline for all of it. The only module that sees a key."""

import asyncio
import json
import os
import re
import ssl
from collections.abc import Mapping
from typing import IO, Any, NamedTuple

from pydantic_core import PydanticSerializationError, to_json

from myopia.models.interface import Stopped
from myopia.models.openai.faults import LASTING_REMEDIES, Fault, address_advice

MAX_RESPONSE_BYTES = 20_000_000
SECONDS_FOR_A_FILE = 3600.0
SHORTEST_SECRET = 8  # placeholders such as "EMPTY" are words that a reply may hold


class Response(NamedTuple):
    status: int
    body: Any  # parsed JSON, or text
    headers: Mapping[str, str]


class Transport:
    def __init__(
        self, base_url: str, key_env: str | None, timeout: float, connections: int, envs: Mapping[str, str]
    ) -> None:
        """`envs` names, for each further header, the environment variable with its value."""
        import openai

        self.base_url = base_url
        self.timeout = timeout
        self._variables = {name.lower(): variable for name, variable in envs.items()}
        headers = {name: _secret(variable, f"{name} header") for name, variable in self._variables.items()}
        if key_env and "authorization" not in headers:
            self._variables["authorization"] = key_env
            headers["authorization"] = f"Bearer {_secret(key_env, 'API key')}"
        # A server that echoes "Bearer KEY" may leave the first word out.
        secrets = {part for value in headers.values() for part in (value, value.split()[-1])}
        self._secrets = sorted((s for s in secrets if len(s) >= SHORTEST_SECRET), key=len, reverse=True)
        # The SDK's own HTTP client, without the layer above it: that layer reads keys and organisation ids
        # from the environment, hides bodies that it cannot parse, and costs more CPU than all the rest.
        options: dict[str, Any] = {
            "timeout": openai.Timeout(None, connect=min(timeout, 10)),
            "limits": type(openai.DEFAULT_CONNECTION_LIMITS)(max_connections=connections, keepalive_expiry=4),
            "follow_redirects": False,
            "headers": {"user-agent": "myopia"} | headers,
        }
        try:
            self._client = openai.DefaultAioHttpClient(**options)
        except RuntimeError:  # conda-forge's build of the SDK lacks the faster aiohttp transport
            self._client = openai.DefaultAsyncHttpxClient(**options)
        self._base = self._client.build_request("POST", base_url).url
        self._chat_url = self.url("chat/completions")

    def url(self, path: str, **query: Any) -> Any:
        url = self._base.copy_with(path=f"{self._base.path.rstrip('/')}/{path}")
        return url.copy_merge_params(query) if query else url

    async def post(self, payload: Mapping[str, Any]) -> Response | Fault:
        headers = {"content-type": "application/json"}
        return await self.send("POST", self._chat_url, content=as_json(payload), headers=headers)

    async def send(
        self, method: str, url: Any, into: IO[bytes] | None = None, **more: Any
    ) -> Response | Fault:
        """With `into`, a good response's body goes to that file."""
        timeout = SECONDS_FOR_A_FILE if into or "files" in more else self.timeout
        request, received = self._client.build_request(method, url, **more), bytearray()
        try:
            async with asyncio.timeout(timeout):
                response = await self._client.send(request, stream=True)
                into = into if response.status_code == 200 else None
                keep = into.write if into else received.extend
                try:
                    async for chunk in response.aiter_bytes():
                        keep(chunk)
                        if len(received) > MAX_RESPONSE_BYTES:
                            return Fault("maybe_billed", "a response of more than 20 MB")
                finally:
                    await response.aclose()
                    del response.stream  # a reference cycle, which would keep the image until a collection
        except TimeoutError:
            return Fault("maybe_billed", f"no whole reply within the timeout of {timeout:g} s")
        except Exception as error:  # aiohttp's errors pass through the SDK only partly translated
            return self._connection_fault(error)
        return Response(response.status_code, {} if into else self.parse(received), response.headers)

    def parse(self, received: bytes | bytearray) -> Any:
        """JSON, or else text, with no key in it."""
        text = self._without_key(received.decode(errors="replace"))
        try:
            body = json.loads(text)
            return json.loads(self._without_key(json.dumps(body))) if self._secrets and "\\" in text else body
        except (ValueError, RecursionError):
            return text

    def lasting_remedy(self, fault: Fault) -> str:
        """Empty, unless it is a fault that no retry and no other image gets past."""
        if fault.kind == "wrong_address":
            return f"Check the model's id, and {address_advice(self.base_url)}"
        if fault.kind == "bad_key" and self._variables:
            return f"Check the key in {' or '.join(self._variables.values())}."
        if fault.kind == "bad_key":
            return "No key was sent. Name the variable that holds it with api_key_env or --api-key-env."
        return LASTING_REMEDIES.get(fault.kind, "")

    async def close(self) -> None:
        await self._client.aclose()

    def _connection_fault(self, error: BaseException) -> Fault:
        causes = [error]
        while cause := causes[-1].__cause__ or causes[-1].__context__:
            causes.append(cause)
        if untrusted := [c for c in causes if isinstance(c, ssl.SSLCertVerificationError)]:
            return Fault("untrusted", f"its certificate is not trusted ({str(untrusted[-1])[:200]})")
        said = self._without_key(f"{type(error).__name__}: {error}")[:300]
        # The SDK calls every connection error of aiohttp's a ConnectTimeout, even one after sending.
        original = next((c for c in causes if type(c).__module__.startswith("aiohttp")), error)
        never_sent = re.search("Connector|Connect(ion)?Timeout|^ConnectError", type(original).__name__)
        return Fault("retry" if never_sent else "maybe_billed", f"the connection failed ({said})")

    def _without_key(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]").replace(json.dumps(secret)[1:-1], "[key]")
        return text


def as_json(payload: Mapping[str, Any]) -> bytes:
    try:
        return to_json(payload)  # several times as fast on a photo's base64
    except PydanticSerializationError:  # a lone surrogate, as from a folder whose name is not UTF-8
        return json.dumps(payload).encode()


def _secret(variable: str, what: str) -> str:
    secret = os.environ.get(variable, "").strip()
    if not secret:
        raise Stopped(f"The environment variable {variable} is not set. Put the {what} in it.")
    if not (secret.isascii() and secret.isprintable()):
        raise Stopped(f"The key in {variable} holds a line break or another odd character. Copy it again.")
    return secret

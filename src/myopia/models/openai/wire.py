"""A request as the JSON that one endpoint accepts, adjusted when the endpoint rejects a parameter."""

import math
import re
from collections.abc import Mapping
from typing import Any

from myopia.marks import Mark
from myopia.models.interface import USUAL_TOP_LOGPROBS, Part, Request
from myopia.models.journal.budget import UNCAPPED_TOKENS
from myopia.models.openai.providers import Provider
from myopia.models.openai.transport import Fault

PORTABLE_TOP_LOGPROBS = 5
MAX_LOGPROBS_IN_A_REPLY = 100_000  # about 8 MB
# DashScope's, as shares of the token cap. Its newer models take the first, and Qwen3-VL only the second.
THINKING_CAPS = {"max_completion_tokens": 1.0, "thinking_budget": 0.5}


class Dialect:
    def __init__(self, model_id: str, provider: Provider, extra_body: Mapping[str, Any]) -> None:
        self._model_id = model_id
        self._extra_body = extra_body
        self._cap_field: str = provider.cap_field
        self._thinking_caps = set() if provider.caps_thinking else set(THINKING_CAPS)
        self._max_temperature: float | None = provider.max_temperature
        if provider.ignores_temperature and provider.ignores_temperature.search(model_id):
            self._max_temperature = None
        routing = extra_body.get("provider")
        self._routing = routing if isinstance(routing, dict) else {}
        self._requires_parameters = provider.requires_parameters and "require_parameters" not in self._routing
        self._top_logprobs = provider.top_logprobs
        self._constraint: str = provider.constraint
        self.plain_sampling = provider.plain_sampling
        self._takes_schemas = True
        self._renamed_cap = False
        self.accepted: set[str] = set()  # fields of answered requests, which no later complaint can remove

    def body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self._model_id,
            "messages": [{"role": m.role, "content": [_part(p) for p in m.parts]} for m in request.messages],
        }
        if request.max_tokens is not None:
            for name in self._thinking_caps:
                body[name] = math.ceil(THINKING_CAPS[name] * request.max_tokens)
            body[self._cap_field] = request.max_tokens
        if request.temperature is not None and self._max_temperature is not None:
            body["temperature"] = min(request.temperature, self._max_temperature)
        body |= self.plain_sampling
        if request.logprobs and self._top_logprobs:
            room = max(USUAL_TOP_LOGPROBS, MAX_LOGPROBS_IN_A_REPLY // (request.max_tokens or UNCAPPED_TOKENS))
            body |= {"logprobs": True, "top_logprobs": min(self._top_logprobs, room)}
        schema = request.schema
        if request.choices and self._constraint == "structured_outputs":
            body["structured_outputs"] = {"choice": list(request.choices)}
        elif request.choices and self._constraint == "json_schema":
            schema = {
                "type": "object",
                "properties": {"answer": {"type": "string", "enum": list(request.choices)}},
                "required": ["answer"],
                "additionalProperties": False,
            }
        if request.choices and "structured_outputs" not in body and not (schema and self._takes_schemas):
            allowed = f"Reply with one of these and nothing else: {' | '.join(request.choices)}"
            body["messages"][-1]["content"].append(_part(allowed))
        if schema and self._takes_schemas:
            json_schema = {"name": "reply", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": json_schema}
        body |= self._extra_body
        if self._requires_parameters:
            body["provider"] = self._routing | {"require_parameters": True}
        return body

    def marks(self, request: Request, body: Mapping[str, Any]) -> list[str]:
        """The differences between what was asked for and what was sent that change the experiment."""
        sent = body.get("temperature")
        if request.temperature is None or sent == request.temperature:
            return []
        instead = "its own default" if sent is None else sent
        text = f"Off-protocol: {self._model_id} ran at {instead}, not at temperature {request.temperature:g}."
        return [Mark(text)]

    def adapt(self, fault: Fault, request: Request, body: Mapping[str, Any]) -> bool:
        """Drop or rename what a server complains of. True if the request would now be sent differently."""
        # Where no parameter is named, those that a method can do without are the ones to try.
        complaint = "logprobs response_format" if fault.refuses_parameter else fault.complaint
        if fault.refuses_parameter and self._requires_parameters and not body.keys() & set(complaint.split()):
            complaint = "temperature"

        def names(pattern: str, field: str) -> bool:
            is_untried = field in body and field not in self.accepted
            return is_untried and re.search(pattern, complaint, re.IGNORECASE) is not None

        if refused := {name for name in self._thinking_caps if names(name, name)}:
            self._thinking_caps -= refused if len(refused) == 1 else {"max_completion_tokens"}
        elif not self._renamed_cap and names("max_completion_tokens", self._cap_field):
            swap = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
            self._cap_field, self._renamed_cap = swap[self._cap_field], True
        elif names("temperature", "temperature"):
            self._max_temperature = None
        elif names("logprobs", "logprobs"):
            sent = body.get("top_logprobs", 0)
            usual = (USUAL_TOP_LOGPROBS, PORTABLE_TOP_LOGPROBS)
            self._top_logprobs = min(self._top_logprobs, next((n for n in usual if n < sent), 0))
        elif any(names(sampler, sampler) for sampler in self.plain_sampling):
            self.plain_sampling = {}
        elif names("structured_outputs", "structured_outputs"):
            self._constraint = "json_schema"
        elif names("response_format|json_schema", "response_format"):
            self._takes_schemas = False
        return self.body(request) != body


def _part(part: Part) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    detail = {"detail": part.settings.detail} if part.settings.detail else {}
    return {"type": "image_url", "image_url": {"url": part.data_url(), **detail}}

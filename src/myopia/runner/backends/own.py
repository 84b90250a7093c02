"""A user's own model, made by the function that its `backend` names."""

import json
from functools import cache
from typing import Any

from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError
from myopia.io.user_code import load, showing_its_traceback
from myopia.models.connection import Connection
from myopia.models.interface import OWN_IN_FLIGHT, Backend, Model, OwnModel, Reply, Request


class _FromCode(OwnModel):
    def __init__(self, model: Model, reference: str) -> None:
        super().__init__(model, OWN_IN_FLIGHT)
        self._reference = reference

    async def ask(self, request: Request) -> Reply:
        with showing_its_traceback(self._reference):
            if not isinstance(reply := await super().ask(request), Reply):
                raise TypeError(f"its `ask` must return a myopia.Reply, not {reply!r:.80}")
            return reply


@cache
def _made(reference: str, make: Any, arguments: str) -> _FromCode:
    with showing_its_traceback(reference):
        model = make(**json.loads(arguments))
    if not hasattr(model, "ask"):
        raise MyopiaError(f"{reference} must return an object with `async def ask(self, request)`.")
    return _FromCode(model, reference)


def connect(settings: ModelConfig, connection: Connection | None = None) -> Backend:
    return _made(settings.backend, load(settings.backend), json.dumps(settings.model_kwargs))


def facts(settings: ModelConfig) -> dict[str, Any]:
    """Even a replay makes the model, since `exact` decides which requests a method makes."""
    model = connect(settings)
    return {"in_flight": model.in_flight, "exact": model.exact}

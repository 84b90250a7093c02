"""What a classifier's file says of its model. It may be a stranger's, so it names no URL, key or code."""

import json
import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, field_validator

from myopia.config.schema import BACKENDS, HARMLESS, RESULTS, RUNS_CODE, SAME_REPLIES, ModelConfig
from myopia.errors import MyopiaError
from myopia.io.files import digest
from myopia.runner.client import ModelClient


class SavedModel(BaseModel):
    id: str
    backend: str = "openai"  # a built-in one, or "python" for a user's own
    revision: str | None = None
    dtype: str | None = None
    max_tokens: int | None = None
    options: str = "{}"  # JSON, since every other value in the file is read as text
    served: list[str] = []  # the names that the server reported
    server: str | None = None  # a hash of an endpoint's address

    @field_validator("backend")
    @classmethod
    def _names_no_code(cls, backend: str) -> str:
        if backend not in (*BACKENDS, "python"):
            raise ValueError("a classifier's file cannot name code. Give its model with --model")
        return backend

    @classmethod
    def of(cls, client: ModelClient, served: Sequence[str] = ()) -> "SavedModel":
        settings = client.settings
        values = settings.model_dump(include={*_shaping(), "dtype"}, exclude_defaults=True)
        options = {name: value for name, value in values.items() if name not in cls.model_fields}
        how = {
            "backend": "python" if client.own_model is not None or settings.is_own_code else settings.backend,
            "options": json.dumps(options),
            "served": list(served),
            "server": _hashed(settings.origin) if settings.backend_row.remote else None,
        }
        return cls.model_validate(values | how)

    def entry(self) -> dict[str, Any]:
        """As in the config."""
        allowed = _shaping() - type(self).model_fields.keys()
        try:
            options = {name: value for name, value in json.loads(self.options).items() if name in allowed}
        except (ValueError, AttributeError, RecursionError):
            raise MyopiaError("model.options: not a JSON object.") from None
        return self.model_dump(include=set(ModelConfig.model_fields), exclude_none=True) | options

    def difference(self, client: ModelClient, served: Sequence[str]) -> str | None:
        """The gravest way in which a model is not the one that was fitted on."""
        settings = client.settings
        now = self.of(client, served)
        then, entry = self.entry(), now.entry()
        if now.id != self.id:
            return f"on {self.id} and not {now.id}"
        if changed := sorted(key for key in _shaping() if then.get(key) != entry.get(key)):
            return f"with another {' and '.join(changed)}"
        servers = [None, now.server, *map(_hashed, settings.same_origins)]
        if self.server not in servers and not settings.is_anywhere:
            return "on another server"
        is_remote = settings.backend_row.remote
        before, after = (set(names) if is_remote else _commits(names) for names in (self.served, served))
        if before and not after <= before:
            return f"on replies served by {', '.join(self.served)} and not {', '.join(served)}"
        return None


def _shaping() -> set[str]:
    return ModelConfig.model_fields.keys() - ModelConfig.marked(HARMLESS, RESULTS, SAME_REPLIES, RUNS_CODE)


def _commits(served: Sequence[str]) -> set[str]:
    """Of a local model's names, such as "owner/name@753c175 (float32)". A dtype changes only the rounding."""
    return {commit for name in served for commit in re.findall(r"@(\w+)", name)}


def _hashed(origin: str) -> str:
    return digest(origin)[:8]

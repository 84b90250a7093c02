"""How a model that runs in this process is loaded and prompted. The fields are those of its config entry."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

LARGEST_BATCH = 64


@dataclass(frozen=True)
class LocalOptions:
    revision: str | None = None
    trust_remote_code: bool = False
    model_kwargs: Mapping[str, Any] = field(default_factory=dict)
    processor_kwargs: Mapping[str, Any] = field(default_factory=dict)
    chat_template_kwargs: Mapping[str, Any] = field(default_factory=dict)
    device_map: str | Mapping[str, int | str] | None = None
    gpus: int = 0
    batch_size: int | None = None

    @classmethod
    def of(cls, entry: object) -> "LocalOptions":
        return cls(**{option.name: getattr(entry, option.name) for option in fields(cls)})

    @property
    def in_flight(self) -> int:
        """Enough requests to fill a batch."""
        return self.batch_size or LARGEST_BATCH

    def passed_on(self) -> list[str]:
        """Each option that transformers is given, as `name=value`."""
        remote = {"trust_remote_code": True} if self.trust_remote_code else {}
        return [
            f"{name}={json.dumps(value, sort_keys=True)}"
            for group in (remote, self.model_kwargs, self.processor_kwargs, self.chat_template_kwargs)
            for name, value in sorted(group.items())
        ]

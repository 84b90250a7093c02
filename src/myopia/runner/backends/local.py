"""A model that runs in this process."""

from typing import Any

from myopia.config.schema import ModelConfig
from myopia.io.paths import FEATURE_CACHE
from myopia.models.backend import Backend
from myopia.models.connection import Connection
from myopia.models.local.loading import LocalOptions


def facts(settings: ModelConfig) -> dict[str, Any]:
    return {
        "in_flight": LocalOptions.of(settings).in_flight,
        "no_thinking": "chat_template_kwargs: {enable_thinking: false}",
    }


def connect(settings: ModelConfig, connection: Connection) -> Backend:
    from myopia.models.local.model import ClipModel, LocalModel

    if settings.embeds:
        return ClipModel(settings.id, settings.dtype, LocalOptions.of(settings))
    return LocalModel(settings.id, settings.dtype, FEATURE_CACHE, LocalOptions.of(settings))

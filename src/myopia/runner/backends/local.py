"""A model that runs in this process."""

from typing import Any

from myopia.config.schema import ModelConfig
from myopia.io.paths import FEATURE_CACHE
from myopia.models.connection import Connection
from myopia.models.interface import Backend
from myopia.models.local.loading import LARGEST_BATCH
from myopia.models.local.model import ClipModel, LocalModel


def facts(settings: ModelConfig) -> dict[str, Any]:
    return {
        "in_flight": settings.batch_size or LARGEST_BATCH,
        "no_thinking": "chat_template_kwargs: {enable_thinking: false}",
    }


def connect(settings: ModelConfig, connection: Connection) -> Backend:
    return ClipModel(settings) if settings.embeds else LocalModel(settings, FEATURE_CACHE)

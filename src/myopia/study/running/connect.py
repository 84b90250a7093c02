"""From a model's config entry to a model behind its journal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from myopia.models.endpoint.budget import Budget, unenforceable
from myopia.models.endpoint.providers import Provider, provider_for
from myopia.models.interface import Model
from myopia.models.journal import Journal
from myopia.models.journalled import JournalledModel, ModelFacts
from myopia.models.local.options import LocalOptions
from myopia.models.recording import Recording
from myopia.models.spending import Rates, Spend
from myopia.study.config.schema import ModelConfig
from myopia.study.planning.paths import FEATURE_CACHE

OWN_IN_FLIGHT = 2  # for a user's own model that does not say
LOCAL_NO_THINKING = "chat_template_kwargs: {enable_thinking: false}"


def rates_of(settings: ModelConfig) -> Rates | None:
    return Rates(settings.price.input, settings.price.output) if settings.price else None


def provider_of(settings: ModelConfig) -> Provider:
    return provider_for(settings.base_url or "", settings.provider)


def spend_of(settings: ModelConfig, journal: Path) -> Spend:
    return Spend.of(sorted(journal.glob("*/")), rates_of(settings))


def recording_path(recorded: Path, dataset: str) -> Path:
    return recorded / f"{dataset}.answers.jsonl"


@asynccontextmanager
async def open_model(
    settings: ModelConfig,
    journal: Path,
    dataset: str,
    *,
    job: str = "run",
    recorded: Path | None = None,
    send: bool = True,
    backend: Model | None = None,
) -> AsyncIterator[JournalledModel]:
    """`journal` and `recorded` are the model's folders. `backend` is a user's own model."""
    provider = provider_of(settings)
    is_remote = settings.backend == "openai"
    local_in_flight = LocalOptions.of(settings).in_flight
    if backend:
        local_in_flight = getattr(backend, "in_flight", local_in_flight if settings.embeds else OWN_IN_FLIGHT)
    facts = ModelFacts(
        id=settings.identity,
        # One job at a time buys from an endpoint. Local jobs cost nothing, so only twins exclude each
        # other, unless they were scheduled as replays and so were given no room for a model.
        lock_file=journal / ".lock" if is_remote or recorded else journal / dataset / f".{job}.lock",
        in_flight=(settings.concurrency or provider.concurrency) if is_remote else local_in_flight,
        exact=bool(getattr(backend, "exact", False)) if backend else not is_remote,
        extra_body=settings.extra_body,
        max_tokens=settings.max_tokens,
        rates=rates_of(settings),
        no_thinking=f"extra_body: {provider.no_thinking}" if is_remote else LOCAL_NO_THINKING,
        is_endpoint=is_remote and backend is None,
    )
    replies = Journal(journal / dataset, [recorded / dataset] if recorded else [])
    table = recording_path(recorded, dataset) if recorded else None

    def connect() -> Model:
        if backend:
            return backend
        if is_remote:
            return _endpoint(settings, provider, facts, replies)
        return local_backend(settings)

    recording = Recording.read(table) if table and table.is_file() else None
    model = JournalledModel(facts, replies, connect if send else None, recording)
    try:
        yield model
    finally:
        await model.close()


def local_backend(settings: ModelConfig) -> Model:
    from myopia.models.local.clip import ClipModel
    from myopia.models.local.model import LocalModel

    if settings.embeds:
        return ClipModel(settings.id, settings.dtype, LocalOptions.of(settings))
    return LocalModel(settings.id, settings.dtype, FEATURE_CACHE, LocalOptions.of(settings))


def _endpoint(settings: ModelConfig, provider: Provider, facts: ModelFacts, replies: Journal) -> Model:
    from myopia.models.endpoint.model import EndpointModel
    from myopia.models.endpoint.throttle import Throttle
    from myopia.models.endpoint.transport import Transport

    is_capped = settings.budget is not None
    budget = Budget(
        settings.budget, facts.rates, spend_of(settings, replies.folder.parent) if is_capped else Spend()
    )
    if not budget.is_enforceable or (is_capped and facts.rates is None and provider.reports_cost is False):
        raise unenforceable()
    key_variable = settings.api_key_env or provider.api_key_env
    timeout = settings.timeout or provider.timeout
    return EndpointModel(
        settings.id,
        Transport(settings.base_url or "", key_variable, timeout, facts.in_flight, settings.headers),
        provider,
        throttle=Throttle(facts.in_flight, settings.requests_per_minute),
        budget=budget,
        patience=settings.patience,
        extra_body=settings.extra_body,
        journal=replies,
    )

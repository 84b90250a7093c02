"""From a model's config entry to a model behind its journal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from myopia.models.backend import Backend, OwnModel
from myopia.models.connection import Connection, ModelFacts
from myopia.models.endpoint.batch_ledger import Ledger
from myopia.models.endpoint.budget import Budget, unenforceable
from myopia.models.endpoint.providers import Provider, provider_for
from myopia.models.interface import Model
from myopia.models.journal import dataset_folders
from myopia.models.journalled import JournalledModel
from myopia.models.local.options import LocalOptions
from myopia.models.recording import Recording
from myopia.models.spending import Rates, Spend
from myopia.study.config.schema import ModelConfig
from myopia.study.planning.paths import FEATURE_CACHE

OWN_IN_FLIGHT = 2  # for a user's own model that does not say
LOCAL_NO_THINKING = "chat_template_kwargs: {enable_thinking: false}"
FLEX_SECONDS = 900.0  # that a reply on the flex tier may take


def rates_of(settings: ModelConfig) -> Rates | None:
    return Rates(**settings.price.model_dump()) if settings.price else None


def provider_of(settings: ModelConfig) -> Provider:
    return provider_for(settings.base_url or "", settings.provider)


def spend_of(settings: ModelConfig, journal: Path) -> Spend:
    return Spend.of(dataset_folders(journal), rates_of(settings))


def recording_path(recorded: Path, dataset: str) -> Path:
    return recorded / f"{dataset}.answers.jsonl"


def origin_of(settings: ModelConfig) -> str:
    if settings.is_remote:
        return _address(settings.base_url or "")
    return f"a local run in {settings.dtype or 'the default dtype'}"


def _address(base_url: str) -> str:
    """One for all spellings, and without the parts of a URL that may be secret."""
    url = urlsplit(base_url)
    host = url.netloc.rpartition("@")[2].lower().removesuffix(":443" if url.scheme == "https" else ":80")
    if url.hostname == "localhost":
        host = host.replace("localhost", "127.0.0.1")
    return f"{url.scheme}://{host}{url.path.rstrip('/')}"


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
    # Local jobs cost nothing, so only twins exclude each other, unless they were scheduled as replays and so
    # were given no room for a model.
    own_lock = None if settings.is_remote or recorded else journal / dataset / f".{job}.lock"
    async with open_connection(settings, journal, recorded, own_lock, send, backend) as connection:
        yield model_on(connection, dataset)


def model_on(connection: Connection, dataset: str) -> JournalledModel:
    recorded = connection.facts.recorded
    table = recording_path(recorded, dataset) if recorded else None
    return JournalledModel(connection, dataset, Recording.read(table) if table and table.is_file() else None)


@asynccontextmanager
async def open_connection(
    settings: ModelConfig,
    journal: Path,
    recorded: Path | None = None,
    lock_file: Path | None = None,
    send: bool = True,
    backend: Model | None = None,
) -> AsyncIterator[Connection]:
    provider, is_remote = provider_of(settings), settings.is_remote
    in_flight = (
        (settings.concurrency or provider.concurrency) if is_remote else LocalOptions.of(settings).in_flight
    )
    own = OwnModel(backend, in_flight if settings.embeds else OWN_IN_FLIGHT) if backend else None
    facts = ModelFacts(
        id=settings.identity,
        folder=journal,
        lock_file=lock_file or journal / ".lock",
        recorded=recorded,
        in_flight=own.in_flight if own else in_flight,
        exact=own.exact if own else not is_remote,
        extra_body=settings.extra_body,
        max_tokens=settings.max_tokens,
        rates=rates_of(settings),
        budget=settings.budget if is_remote else None,
        no_thinking=f"extra_body: {provider.no_thinking}" if is_remote else LOCAL_NO_THINKING,
        is_endpoint=is_remote and not own,
        origin=None if own else origin_of(settings),
        equal_origins=frozenset(map(_address, settings.earlier_urls)),
    )

    def connect(connection: Connection) -> Backend:
        return own or (_endpoint(settings, provider, connection) if is_remote else local_backend(settings))

    connection = Connection(facts, connect if send else None)
    try:
        yield connection
    finally:
        await connection.close()


def local_backend(settings: ModelConfig) -> Backend:
    from myopia.models.local.clip import ClipModel
    from myopia.models.local.model import LocalModel

    if settings.embeds:
        return ClipModel(settings.id, settings.dtype, LocalOptions.of(settings))
    return LocalModel(settings.id, settings.dtype, FEATURE_CACHE, LocalOptions.of(settings))


def _endpoint(settings: ModelConfig, provider: Provider, connection: Connection) -> Backend:
    from myopia.models.endpoint.batching import BatchingModel
    from myopia.models.endpoint.model import EndpointModel
    from myopia.models.endpoint.throttle import Throttle
    from myopia.models.endpoint.transport import Transport

    facts, is_capped = connection.facts, settings.budget is not None
    tier = settings.extra_body.get("service_tier") or settings.service_tier
    earlier = spend_of(settings, facts.folder) if is_capped else Spend()
    budget = Budget(settings.budget, facts.rates, earlier, str(tier))
    if not budget.is_enforceable or (is_capped and facts.rates is None and provider.reports_cost is False):
        raise unenforceable()
    is_batched = settings.batch or bool(Ledger(facts.folder).open_batches())
    key_variable = settings.api_key_env or provider.api_key_env
    timeout, patience = settings.timeout or provider.timeout, settings.patience
    if tier == "flex":
        timeout = settings.timeout or max(timeout, FLEX_SECONDS)
        patience = patience if "patience" in settings.model_fields_set else FLEX_SECONDS
    live = EndpointModel(
        connection,
        Transport(settings.base_url or "", key_variable, timeout, facts.in_flight, settings.headers),
        provider,
        throttle=Throttle(facts.in_flight, settings.requests_per_minute),
        budget=budget,
        patience=patience,
        service_tier=settings.service_tier,
    )
    return BatchingModel(live, connection, submits=settings.batch) if is_batched else live

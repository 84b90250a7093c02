"""A server that speaks OpenAI's chat completions."""

import re
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from myopia.config.schema import ModelConfig
from myopia.models.connection import Connection
from myopia.models.interface import Backend, Stopped
from myopia.models.journal.budget import UNENFORCEABLE
from myopia.models.openai.batch.ledger import Ledger
from myopia.models.openai.providers import Provider, provider_for

FLEX_SECONDS = 900.0  # that a reply on the flex tier may take


def provider_of(settings: ModelConfig, recognised: str | None = None) -> Provider:
    """The profile, with the model's own `concurrency` and `timeout` in it."""
    provider = provider_for(settings.base_url or "", settings.provider, recognised)
    usual_timeout = max(provider.timeout, FLEX_SECONDS) if tier_of(settings) == "flex" else provider.timeout
    own = {
        "concurrency": settings.concurrency or provider.concurrency,
        "timeout": settings.timeout or usual_timeout,
    }
    return provider.model_copy(update=own)


def tier_of(settings: ModelConfig) -> str:
    return str(settings.extra_body.get("service_tier") or settings.service_tier or "default")


def facts(settings: ModelConfig) -> dict[str, Any]:
    provider = provider_of(settings)
    return {
        "in_flight": provider.concurrency,
        "no_thinking": f"extra_body: {provider.no_thinking}",
        "is_endpoint": True,
        "tier": tier_of(settings),
    }


def _check_batch_region(base_url: str, provider: Provider) -> None:
    host = urlsplit(base_url).hostname or ""
    if provider.no_batch_hosts and re.fullmatch(provider.no_batch_hosts, host):
        raise Stopped(
            f"{host} is in a region that takes no batches of images: DashScope takes them in Beijing. Remove "
            "`batch: true`, or try all the same with `provider: {no_batch_hosts: null}`."
        )


def connect(settings: ModelConfig, connection: Connection) -> Backend:
    from myopia.models.openai.batch.model import BatchingModel
    from myopia.models.openai.model import EndpointModel, Throttle
    from myopia.models.openai.transport import Transport

    provider = provider_of(settings)
    facts, tier = connection.facts, tier_of(settings)
    if facts.rates and not (facts.rates.is_free or facts.rates.knows(tier)):
        raise Stopped(
            f"The price of the tier {tier} is not known. Say how many times the standard price it costs, "
            f"as in `price: {{tiers: {{{tier}: 1}}}}`."
        )
    if settings.batch:
        _check_batch_region(settings.base_url or "", provider)
    is_unpriced = facts.rates is None and provider.reports_cost is False
    if facts.budget is not None and (is_unpriced or not connection.budget.is_enforceable):
        raise Stopped(UNENFORCEABLE)
    is_batched = settings.batch or bool(Ledger(facts.folders).open_batches())
    key_variable = settings.api_key_env or provider.api_key_env
    waits_for_flex = tier == "flex" and "patience" not in settings.model_fields_set
    live = EndpointModel(
        connection,
        Transport(settings.base_url or "", key_variable, provider.timeout, facts.in_flight, settings.headers),
        partial(provider_of, settings),
        throttle=Throttle(facts.in_flight, settings.requests_per_minute),
        patience=FLEX_SECONDS if waits_for_flex else settings.patience,
        service_tier=settings.service_tier,
    )
    return BatchingModel(live, connection, submits=settings.batch) if is_batched else live

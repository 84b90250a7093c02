"""From a model's config entry to a model behind its journal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from myopia.config.schema import ModelConfig
from myopia.models.backend import Backend, OwnModel
from myopia.models.captions import CaptionScorer
from myopia.models.connection import Connection, ModelFacts
from myopia.models.interface import Model
from myopia.models.journal.budget import Budget
from myopia.models.journal.budgeted import Budgeted
from myopia.models.journal.recording import Recording
from myopia.models.journal.replay import JournalledModel
from myopia.models.journal.spending import Rates, Spend
from myopia.models.journal.store import dataset_folders

OWN_IN_FLIGHT = 2  # for a user's own model that does not say


def rates_of(settings: ModelConfig) -> Rates | None:
    return Rates(**settings.price.model_dump()) if settings.price else None


def spend_of(settings: ModelConfig, journal: Path) -> Spend:
    return Spend.of(dataset_folders(journal), rates_of(settings))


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
    # Local jobs cost nothing, so only twins exclude each other, unless they were scheduled as replays and so
    # were given no room for a model.
    own_lock = None if settings.backend_row.paid or recorded else journal / dataset / f".{job}.lock"
    async with open_connection(settings, journal, recorded, own_lock, send, backend) as connection:
        yield model_on(connection, dataset)


def model_on(connection: Connection, dataset: str) -> JournalledModel:
    recorded = connection.facts.recorded
    table = recording_path(recorded, dataset) if recorded else None
    recording = Recording.read(table) if table and table.is_file() else None
    return (CaptionScorer if connection.facts.embeds else JournalledModel)(connection, dataset, recording)


@asynccontextmanager
async def open_connection(
    settings: ModelConfig,
    journal: Path,
    recorded: Path | None = None,
    lock_file: Path | None = None,
    send: bool = True,
    backend: Model | None = None,
) -> AsyncIterator[Connection]:
    row = settings.backend_row
    kind = import_module(f"myopia.runner.backends.{row.module}")
    facts = ModelFacts(
        id=settings.identity,
        folder=journal,
        lock_file=lock_file or journal / ".lock",
        recorded=recorded,
        exact=row.exact,
        embeds=settings.embeds,
        extra_body=settings.extra_body,
        max_tokens=settings.max_tokens,
        rates=rates_of(settings),
        budget=settings.budget if row.paid else None,
        **kind.facts(settings),
    )
    own = OwnModel(backend, facts.in_flight if settings.embeds else OWN_IN_FLIGHT) if backend else None
    if own:
        facts = replace(facts, in_flight=own.in_flight, exact=own.exact, is_endpoint=False, origin=None)

    def connect(connection: Connection) -> Backend:
        opened: Backend = own or kind.connect(settings, connection)
        if facts.budget is not None and opened.spent is None:
            return Budgeted(opened, Budget(facts.budget, facts.rates, spend_of(settings, journal)))
        return opened

    connection = Connection(facts, connect if send else None)
    try:
        yield connection
    finally:
        await connection.close()

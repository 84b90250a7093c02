"""A model with its journal: the one way to its replies, for the commands, Python and the workflow alike."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from myopia.config.naming import journal_folders
from myopia.config.schema import OWN_OBJECT, Config, ModelConfig
from myopia.models.connection import Connection, ModelFacts
from myopia.models.interface import OWN_IN_FLIGHT, Backend, Model, OwnModel, Stopped
from myopia.models.journal.budget import Rates
from myopia.models.journal.files import JournalFolders, Origins
from myopia.models.journal.replay import CaptionScorer, JournalledModel, Recording
from myopia.runner.progress import supervised
from myopia.runner.runner import Runner


@dataclass
class ModelClient:
    settings: ModelConfig
    folders: JournalFolders | None  # None: replies are not kept
    name: str  # in its records
    separate: frozenset[str] = frozenset()  # the origins of the config's other models with this id
    own_model: Model | None = None
    catch_signals: bool = True
    send: bool = True
    interrupt: Callable[[], object] = lambda: None  # stops the open session, from any thread

    @classmethod
    def of(
        cls, config: Config, settings: ModelConfig, listed_as: str | None = None, **places: Path | None
    ) -> "ModelClient":
        """`listed_as` is the model's name in the config, and `places` are as for `journal_folders`."""
        origins = {each.origin for each in config.models.values() if each.id == settings.id}
        separate = origins - {settings.origin} if listed_as and settings.origin in origins else set()
        folders = journal_folders(config, settings, listed_as, **places)
        return cls(settings, folders, settings.id, frozenset(separate))

    @classmethod
    def listed(cls, config: Config, name: str, recorded: str | None = None) -> "ModelClient":
        client = cls.of(config, config.models[name], name, recorded=Path(recorded) if recorded else None)
        return replace(client, name=name, send=not config.partial)

    @property
    def rates(self) -> Rates | None:
        return Rates(**self.settings.price.model_dump()) if self.settings.price else None

    def runner(self, model: Backend, **options: Any) -> Runner:
        return Runner(model, self.name, self.settings, **options)

    @asynccontextmanager
    async def session(
        self, dataset: str, title: str = "", lock_name: str = "run", **options: Any
    ) -> AsyncIterator[tuple[JournalledModel, Runner]]:
        """With progress lines under `title`. Leaving it raises if any image is left unfinished."""
        title = title or dataset
        async with self.connect(f"{dataset}.{lock_name}") as connection:
            model = self.model_on(connection, dataset)
            runner, loop = self.runner(model, **options), asyncio.get_running_loop()
            self.interrupt = lambda: loop.call_soon_threadsafe(runner.stop, Stopped("Interrupted."))
            async with supervised(title, {title: runner}, connection, self.catch_signals):
                yield model, runner

    @asynccontextmanager
    async def replay(self, dataset: str, **options: Any) -> AsyncIterator[tuple[JournalledModel, Runner]]:
        """A session that sends nothing and says nothing. Images with no stored reply stay pending."""
        async with replace(self, send=False).connect() as connection:
            model = self.model_on(connection, dataset)
            yield model, (runner := self.runner(model, **options))
        if failure := runner.bug or runner.stopped:
            raise failure

    @asynccontextmanager
    async def connect(self, lock_name: str = "run") -> AsyncIterator[Connection]:
        with tempfile.TemporaryDirectory() as scratch:
            facts = self.facts(self.folders or JournalFolders(Path(scratch)), lock_name)
            connection = Connection(facts, self._backend if self.send else None)
            try:
                yield connection
            finally:
                await connection.close()

    def model_on(self, connection: Connection, dataset: str) -> JournalledModel:
        recorded = connection.facts.folders.recorded
        recording = Recording.read(recorded, connection.facts.id, dataset) if recorded else None
        return (CaptionScorer if self.settings.embeds else JournalledModel)(connection, dataset, recording)

    def facts(self, folders: JournalFolders | None = None, lock_name: str = "run") -> ModelFacts:
        settings, row, folders = self.settings, self.settings.backend_row, folders or self.folders
        assert folders is not None
        # Local jobs cost nothing, so only twins exclude each other, unless they were scheduled as replays
        # and so were given no room for a model.
        takes_turns = row.paid or folders.recorded
        facts = ModelFacts(
            id=settings.identity,
            folders=folders,
            origins=Origins(settings.origin, settings.same_origins, settings.is_anywhere, self.separate),
            lock_file=folders.home / (".lock" if takes_turns else f".locks/{lock_name}.lock"),
            exact=row.exact,
            extra_body=settings.extra_body,
            max_tokens=settings.max_tokens,
            rates=self.rates,
            budget=settings.budget if row.paid else None,
        )
        facts = replace(facts, **self._kind.facts(settings))
        if self.own_model is None:
            return facts
        own = OwnModel(self.own_model, facts.in_flight if settings.embeds else OWN_IN_FLIGHT)
        return replace(facts, in_flight=own.in_flight, exact=own.exact, origins=Origins(OWN_OBJECT))

    @property
    def _kind(self) -> ModuleType:
        return import_module(f"myopia.runner.backends.{self.settings.backend_row.module}")

    def _backend(self, connection: Connection) -> Backend:
        return OwnModel(self.own_model) if self.own_model else self._kind.connect(self.settings, connection)

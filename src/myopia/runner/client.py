"""The one way to a model's predictions, for the commands, Python and the workflow's steps alike."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from myopia.config.schema import ModelConfig
from myopia.models.backend import Backend
from myopia.models.interface import Model, Stopped
from myopia.models.journal.replay import JournalledModel
from myopia.records import Record
from myopia.runner.connect import open_model
from myopia.runner.job import Job
from myopia.runner.progress import supervised
from myopia.runner.runner import Runner


@dataclass
class ModelClient:
    """A model with its journal."""

    settings: ModelConfig
    journal: Path | None  # None: replies are not kept
    own_model: Model | None = None
    catch_signals: bool = True
    send: bool = True
    recorded: Path | None = None  # the model's folder of recorded replies
    name: str = ""  # in its records; by default its id
    interrupt: Callable[[], object] = lambda: None  # stops the open session, from any thread

    async def classify(
        self,
        job: Job,
        emit: Callable[[Record], object],
        finished: Collection[Any] = (),
        title: str = "",
    ) -> None:
        """Raises if any image is left unfinished."""
        async with self.session(job.dataset, job.about.name, title) as (_, runner):
            await runner.classify(job, emit, finished)

    @asynccontextmanager
    async def session(
        self, dataset: str, lock_name: str = "run", title: str = "", **options: Any
    ) -> AsyncIterator[tuple[JournalledModel, Runner]]:
        """With progress lines under `title`. Leaving it raises if any image is left unfinished."""
        async with self.open(dataset, lock_name) as model:
            runner, loop = self.runner(model, **options), asyncio.get_running_loop()
            self.interrupt = lambda: loop.call_soon_threadsafe(runner.stop, Stopped("Interrupted."))
            async with supervised(title or dataset, runner, model, self.catch_signals):
                yield model, runner

    @asynccontextmanager
    async def open(self, dataset: str, lock_name: str = "run") -> AsyncIterator[JournalledModel]:
        """Two local jobs of one name exclude each other."""
        with tempfile.TemporaryDirectory() as scratch:
            journal = self.journal or Path(scratch)
            async with open_model(
                self.settings,
                journal,
                dataset,
                job=lock_name,
                recorded=self.recorded,
                send=self.send,
                backend=self.own_model,
            ) as model:
                yield model

    def runner(self, model: Backend, **options: Any) -> Runner:
        return Runner(model, self.name or self.settings.id, self.settings, **options)

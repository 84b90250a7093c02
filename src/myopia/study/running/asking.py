"""A model with its journal, a runner and progress lines, for work outside the workflow."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from myopia.models.interface import Model, Stopped
from myopia.models.journalled import JournalledModel
from myopia.study.config.schema import ModelConfig
from myopia.study.running.connect import open_model
from myopia.study.running.infer import model_settings
from myopia.study.running.progress import supervised
from myopia.study.running.runner import Runner


@dataclass
class Asker:
    settings: ModelConfig
    journal: Path | None  # None: replies are not kept
    own_model: Model | None = None
    catch_signals: bool = True
    send: bool = True
    recorded: Path | None = None  # the model's folder of recorded replies
    interrupt: Callable[[], object] = lambda: None  # stops the open session, from any thread

    @asynccontextmanager
    async def session(self, dataset: str) -> AsyncIterator[tuple[JournalledModel, Runner]]:
        """Leaving it raises if any image is left unfinished."""
        with tempfile.TemporaryDirectory() as scratch:
            journal = self.journal or Path(scratch)
            async with open_model(
                self.settings,
                journal,
                dataset,
                recorded=self.recorded,
                send=self.send,
                backend=self.own_model,
            ) as model:
                runner = Runner(model, self.settings.id, model_settings(self.settings))
                loop = asyncio.get_running_loop()
                self.interrupt = lambda: loop.call_soon_threadsafe(runner.stop, Stopped("Interrupted."))
                async with supervised(dataset, runner, model, self.catch_signals):
                    yield model, runner

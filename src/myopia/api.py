"""The functions behind `import myopia`, for notebooks and scripts."""

import asyncio
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

from myopia.analysis import scoring
from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError, suggest
from myopia.methods.task import Method
from myopia.models.interface import Model, Stopped
from myopia.records import Record
from myopia.study.config.loading import load_config
from myopia.study.config.naming import dataset_entry, safe_name
from myopia.study.planning.choice import choose_studies
from myopia.study.running.connect import open_model
from myopia.study.running.experiment import Experiment
from myopia.study.running.infer import model_settings
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.progress import supervised
from myopia.study.running.runner import Runner
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

_SOURCES = ("release", "archive", "coco")
_PYTHON = "python"


class Dataset:
    """Labelled images with their prompts and, if they have one, their tree. Made by `load_dataset`."""

    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        self.name = name
        self._settings = settings
        self._inputs = DatasetInputs(load_config(settings), name, check=True)
        self.classes: Mapping[int, str] = self._inputs.dataset.classes
        self.labels: Mapping[str, int] = {
            example.id: example.label for example in self._inputs.dataset.examples
        }

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} images, {len(self.classes)} classes>"

    @property
    def tree(self) -> Tree:
        return self._inputs.tree()


def load_dataset(source: str | Path, **settings: Any) -> Dataset:
    """A dataset's name, folder, labels file or Hub set. `settings` are its config keys, or `release`."""
    settings = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
    name, entry = dataset_entry(load_config(), str(source))
    sources = {key: settings.pop(key) for key in _SOURCES if key in settings}
    return Dataset(name, {**sources, "datasets": {name: entry | settings}})


def load_tree(path: str | Path, dataset: Dataset | None = None) -> Tree:
    """Read and check a tree file. With a dataset, its leaves are that dataset's classes."""
    return read_tree(Path(path), dataset.classes if dataset else None)


async def arun(
    method: str | Method,
    model: Mapping[str, Any] | Model,
    dataset: Dataset,
    *,
    tree: Tree | None = None,
    journal: str | Path | None = None,
    **study: Any,
) -> pd.DataFrame:
    """`run`, for code that is already asynchronous."""
    return await _Call(method, model, dataset, tree, journal, study).result()


def run(
    method: str | Method,
    model: Mapping[str, Any] | Model,
    dataset: Dataset,
    *,
    tree: Tree | None = None,
    journal: str | Path | None = None,
    **study: Any,
) -> pd.DataFrame:
    """Classify a dataset, and give a row for each image.

    `method` is a condition's name or your own function. `model` is a model's config entry or your own object.
    `study` takes a study's keys, such as `limit`. It works inside a running event loop too, as in a notebook.
    """
    call = _Call(method, model, dataset, tree, journal, study)
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, call.result())
        try:
            return result.result()
        except KeyboardInterrupt:
            call.interrupt()  # leaving the block waits for the replies in flight
            raise


def score(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each run: n, and in percent the accuracy, the unresolved share and a 95% Wilson interval."""
    if (
        predictions["condition"]
        .map(lambda name: name in CONDITIONS and CONDITIONS[name].kind == "probe")
        .any()
    ):
        raise MyopiaError("A probe makes no predictions to score. Its answers are in the column `steps`.")
    return scoring.score(predictions.assign(unit=pd.factorize(predictions["image_id"])[0]))


class _Call:
    def __init__(
        self,
        method: str | Method,
        model: Mapping[str, Any] | Model,
        dataset: Dataset,
        tree: Tree | None,
        journal: str | Path | None,
        study: Mapping[str, Any],
    ) -> None:
        if isinstance(method, str) and method not in CONDITIONS:
            raise MyopiaError(f'The method "{method}" is not known. {suggest(method, CONDITIONS)}')
        condition = method if isinstance(method, str) else "zero_shot_named"
        self._backend = None if isinstance(model, Mapping) else model
        entry = (
            dict(model) if isinstance(model, Mapping) else {"id": getattr(model, "id", type(model).__name__)}
        )
        if CONDITIONS[condition].kind == "embedding":
            entry["backend"] = "clip"
        elif self._backend:
            entry["backend"] = "local"
        chosen = {**study, "datasets": dataset.name, "models": _PYTHON, "conditions": condition}
        added = {"models": {_PYTHON: entry}, "studies": {_PYTHON: chosen}, "study": _PYTHON}
        config = choose_studies(load_config(dataset._settings, added))[0]
        self._settings = config.models[_PYTHON]
        inputs = dataset._inputs.under(config, tree)
        self._experiment = Experiment(inputs, config.studies[_PYTHON], method)
        # An object with no id may be edited between calls, so its replies are kept only on request.
        is_named = self._backend is None or hasattr(model, "id")
        self._journal = journal or (Path(config.journal, safe_name(self._settings.id)) if is_named else None)
        self.interrupt: Callable[[], object] = lambda: None

    async def result(self) -> pd.DataFrame:
        records: list[Record] = []
        settings, name = self._settings, self._experiment.inputs.name
        with tempfile.TemporaryDirectory() as scratch:
            async with open_model(
                settings, Path(self._journal or scratch), name, backend=self._backend
            ) as model:
                runner = Runner(model, settings.id, model_settings(settings))
                loop = asyncio.get_running_loop()
                self.interrupt = lambda: loop.call_soon_threadsafe(runner.stop, Stopped("Interrupted."))
                async with supervised(name, runner, model, catch_signals=False):
                    await runner.classify(self._experiment, records.append)
        position = {example.id: index for index, example in enumerate(self._experiment.examples)}
        records.sort(
            key=lambda r: (r.variant, r.temperature, r.prompt, r.repeat, position[r.image_id or ""], r.label)
        )
        frame = pd.DataFrame(
            [record.model_dump(exclude={"version", "settings", "fit"}) for record in records]
        )
        return frame.assign(source="run", correct=frame["prediction"] == frame["label"])

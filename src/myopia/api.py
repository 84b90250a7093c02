"""The functions behind `import myopia`, for notebooks and scripts."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from myopia.analysis import scoring
from myopia.conditions import CONDITIONS
from myopia.datasets.unlabelled import unlabelled_examples
from myopia.errors import MyopiaError, suggest
from myopia.methods.task import Method
from myopia.models.interface import Model
from myopia.records import Record
from myopia.study.config.loading import load_config
from myopia.study.config.naming import dataset_entry, safe_name
from myopia.study.config.schema import Config
from myopia.study.planning.choice import choose_studies
from myopia.study.running.asking import Asker
from myopia.study.running.experiment import Experiment
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.keeping import experiment_to_keep, fit_classifier
from myopia.study.running.predicting import Predictor
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

_SOURCES = ("release", "archive", "coco")
_PYTHON = "python"
_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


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
    return await _rows(*_prepare(method, model, dataset, tree, journal, study))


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
    experiments, asker = _prepare(method, model, dataset, tree, journal, study)
    return _wait_for(_rows(experiments, asker), asker)


class Classifier:
    """Made by `fit` or `load_classifier`."""

    def __init__(self, predictor: Predictor, asker: Asker | None) -> None:
        self._predictor = predictor
        self._asker = asker
        self.classes: Mapping[int, str] = predictor.task.classes

    def predict(self, images: str | Path | Iterable[str | Path]) -> pd.DataFrame:
        """`image`, `prediction`, `confidence` and `path` for each image in these folders, files or sheets."""
        if self._asker is None:
            raise MyopiaError("The file does not say where its model runs. Give load_classifier a `model`.")
        paths = [Path(images)] if isinstance(images, str | Path) else list(map(Path, images))
        rows = _wait_for(self._predictor.predict(self._asker, unlabelled_examples(paths)), self._asker)
        return pd.DataFrame(rows).astype({"confidence": float})

    def save(self, path: str | Path) -> None:
        """As YAML or JSON, by the suffix."""
        if self._predictor.fitted is None:
            raise MyopiaError("A plain tree was not fitted, so there is nothing to save beyond its own file.")
        self._predictor.fitted.write(Path(path))


def fit(
    method: str,
    model: Mapping[str, Any] | Model,
    dataset: Dataset,
    *,
    tree: Tree | None = None,
    journal: str | Path | None = None,
    **study: Any,
) -> Classifier:
    """Fit a method on a dataset's images, or on `limit` of them. The arguments are as for `run`."""
    if not isinstance(method, str):
        raise MyopiaError("`fit` takes the name of a fitted method, such as tree_grown.")
    config = _config(method, model, dataset, study)
    asker = _asker(config, model, journal)
    experiment = experiment_to_keep(dataset._inputs.under(config, tree), config.studies[_PYTHON], method)
    return Classifier(Predictor.of(_wait_for(fit_classifier(experiment, asker), asker)), asker)


def load_classifier(
    path: str | Path, model: Mapping[str, Any] | Model | None = None, *, journal: str | Path | None = None
) -> Classifier:
    """Read a fitted file or a plain tree. `model` is needed unless the file names a local one."""
    predictor = Predictor.read(Path(path))
    saved = predictor.fitted.model if predictor.fitted else None
    if model is None and saved and saved.backend == "local":
        model = {}
    if model is None:
        return Classifier(predictor, None)
    if isinstance(model, Mapping) and saved and model.get("id", saved.id) == saved.id:
        backend = model.get("backend", "openai" if "base_url" in model else saved.backend)
        model = {**(saved.entry() if backend == saved.backend else {"id": saved.id}), **model}
    config = load_config({"models": {_PYTHON: _model_entry(model)}})
    return Classifier(predictor, _asker(config, model, journal))


def score(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each run: n, and in percent the accuracy, the unresolved share and a 95% Wilson interval."""
    if (
        predictions["condition"]
        .map(lambda name: name in CONDITIONS and CONDITIONS[name].kind == "probe")
        .any()
    ):
        raise MyopiaError("A probe makes no predictions to score. Its answers are in the column `steps`.")
    return scoring.score(predictions.assign(unit=pd.factorize(predictions["image_id"])[0]))


def _model_entry(model: Mapping[str, Any] | Model) -> dict[str, Any]:
    if isinstance(model, Mapping):
        return dict(model)
    return {"id": getattr(model, "id", type(model).__name__), "backend": "local"}


def _config(
    condition: str, model: Mapping[str, Any] | Model, dataset: Dataset, study: Mapping[str, Any]
) -> Config:
    if condition not in CONDITIONS:
        raise MyopiaError(f'The method "{condition}" is not known. {suggest(condition, CONDITIONS)}')
    entry = _model_entry(model)
    if CONDITIONS[condition].kind == "embedding":
        entry["backend"] = "clip"
    chosen = {**study, "datasets": dataset.name, "models": _PYTHON, "conditions": condition}
    added = {"models": {_PYTHON: entry}, "studies": {_PYTHON: chosen}, "study": _PYTHON}
    return choose_studies(load_config(dataset._settings, added))[0]


def _asker(config: Config, model: Mapping[str, Any] | Model, journal: str | Path | None) -> Asker:
    settings, own = config.models[_PYTHON], None if isinstance(model, Mapping) else model
    # An object with no id may be edited between calls, so its replies are kept only on request.
    if not journal and (own is None or hasattr(own, "id")):
        journal = Path(config.journal, safe_name(settings.id))
    return Asker(settings, Path(journal) if journal else None, own, catch_signals=False)


def _prepare(
    method: str | Method,
    model: Mapping[str, Any] | Model,
    dataset: Dataset,
    tree: Tree | None,
    journal: str | Path | None,
    study: Mapping[str, Any],
) -> tuple[list[Experiment], Asker]:
    """The method's experiment, then those of its controls if they are asked for."""
    config = _config(method if isinstance(method, str) else "zero_shot_named", model, dataset, study)
    inputs, settings = dataset._inputs.under(config, tree), config.studies[_PYTHON]
    experiments = [Experiment(inputs, settings, each) for each in [method, *settings.conditions[1:]]]
    return experiments, _asker(config, model, journal)


async def _rows(experiments: Sequence[Experiment], asker: Asker) -> pd.DataFrame:
    records = [record for experiment in experiments for record in await _records(experiment, asker)]
    frame = pd.DataFrame(
        [record.model_dump(exclude={"version", "settings", "fit", "mark_kinds"}) for record in records]
    )
    return frame.assign(source="run", correct=frame["prediction"] == frame["label"])


async def _records(experiment: Experiment, asker: Asker) -> list[Record]:
    for mark in experiment.marks:
        log.warning("%s", mark)
    records: list[Record] = []
    async with asker.session(experiment.inputs.name) as (_, runner):
        await runner.classify(experiment, records.append)
    position = {example.id: index for index, example in enumerate(experiment.examples)}
    return sorted(
        records,
        key=lambda r: (r.variant, r.temperature, r.prompt, r.repeat, position[r.image_id or ""], r.label),
    )


def _wait_for(work: Coroutine[None, None, _Result], asker: Asker) -> _Result:
    """In a thread of its own, so that it also works inside a running event loop."""
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, work)
        try:
            return result.result()
        except KeyboardInterrupt:
            asker.interrupt()  # leaving the block waits for the replies in flight
            raise

"""The functions behind `import myopia`, for notebooks and scripts."""

import asyncio
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from PIL import Image

from myopia.classifier.evaluate import Evaluation
from myopia.classifier.fit import fit_account, fit_classifier
from myopia.classifier.predict import Prediction
from myopia.classifier.predictor import Predictor
from myopia.config.loading import check_can_run, load_config, load_model, load_run_settings, with_dataset
from myopia.config.naming import dataset_entry
from myopia.config.schema import DEFAULT_RELEASE, Config, ImageConfig, resolve_location
from myopia.data.pictures import Picture
from myopia.data.unlabelled import read_unlabelled
from myopia.errors import MyopiaError, log, suggest
from myopia.io.paths import RELEASE_CACHE
from myopia.io.sources import Source
from myopia.methods.conditions import CONDITIONS, Condition, with_controls
from myopia.methods.task import Method
from myopia.models.interface import Model
from myopia.paper.card import read_card
from myopia.paper.release import fetch_predictions
from myopia.records import Record
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.inputs import DatasetInputs
from myopia.tables.score_files import frame_of, score_frame
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

AnyModel = Mapping[str, Any] | Model  # a config entry, or a user's own object
Options = dict[str, Any]
_SOURCES = ("release", "archive", "coco")
_Result = TypeVar("_Result")


class Dataset:
    """Labelled images with their prompts and, if they have one, their tree. Made by `load_dataset`."""

    def __init__(self, name: str, config: Config) -> None:
        self.name = name
        self._inputs = DatasetInputs(config, name, check=True)
        self.classes: Mapping[int, str] = self._inputs.dataset.classes
        self._by_id = {example.id: example for example in self._inputs.dataset.examples}
        self.labels: Mapping[str, int] = {image: example.label for image, example in self._by_id.items()}

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} images, {len(self.classes)} classes>"

    def __getitem__(self, image: int | str) -> tuple[Image.Image, int]:
        """An image with its label, by its position or its id."""
        dataset = self._inputs.dataset
        example = dataset.examples[image] if isinstance(image, int) else self._by_id[image]
        self._inputs.dead_among([example])  # which downloads it, if need be
        return Picture(example, ImageConfig(), dataset.photos).pixels(), example.label

    @property
    def tree(self) -> Tree:
        return self._inputs.tree()


def load_dataset(source: str | Path, **settings: Any) -> Dataset:
    """A dataset's name, folder, labels file or Hub set. `settings` are its config keys, or `release`."""
    settings = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
    config = load_config()
    name, entry = dataset_entry(config, source)
    sources = {key: settings.pop(key) for key in _SOURCES if key in settings}
    return Dataset(name, with_dataset(config, name, entry | settings, sources))


def load_predictions(dataset: str, release: str | Path = DEFAULT_RELEASE) -> pd.DataFrame:
    """The authors' predictions for one of the paper's datasets, in the columns of the dataset card."""
    source = Source(resolve_location(str(release)), RELEASE_CACHE)
    rows = read_card(*fetch_predictions(dataset.lower(), source)).frame()
    if source.receipt().synthetic:
        log.warning("SYNTHETIC: the predictions in %s are made up, and are no result.", release)
    return rows


def load_tree(path: str | Path, dataset: Dataset | None = None) -> Tree:
    """Read and check a tree file. With a dataset, its leaves are that dataset's classes."""
    return read_tree(Path(path), dataset.classes if dataset else None)


async def arun(method: str | Method, model: AnyModel, dataset: Dataset, **options: Any) -> pd.DataFrame:
    """`run`, with the same options, for code that is already asynchronous."""
    return await _rows(*_prepare(method, model, dataset, options))


def run(
    method: str | Method,
    model: AnyModel,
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
    experiments, client = _prepare(method, model, dataset, study | {"tree": tree, "journal": journal})
    return _wait_for(_rows(experiments, client), client)


class Classifier:
    """Made by `fit` or `load_classifier`."""

    def __init__(self, predictor: Predictor, client: ModelClient | None) -> None:
        self._predictor = predictor
        self._client = client
        self.classes: Mapping[int, str] = predictor.task.classes

    def predict(self, images: str | Path | Iterable[str | Path]) -> pd.DataFrame:
        """A row for each image in these folders, files or sheets, as `myopia predict` writes it."""
        paths = [Path(images)] if isinstance(images, str | Path) else list(map(Path, images))
        client = self._asking()
        found = _wait_for(Prediction(self._predictor, read_unlabelled(paths)).results(client), client)
        if unreadable := sum(record.status == "unreadable" for record in found.records):
            log.warning("Warning: %d of %d images are unreadable.", unreadable, len(found.records))
        frame = pd.DataFrame(found.rows, columns=found.header).astype({"confidence": float})
        frame.attrs = {"classes": dict(self.classes), "marks": list(map(str, found.marks))}
        return frame

    def evaluate(self, dataset: Dataset, *, limit: int | None = None) -> pd.DataFrame:
        """Classify labelled images, and give the rows that `run` would, for `score`."""
        client = self._asking()
        work = Evaluation(self._predictor, dataset._inputs, limit)
        return frame_of(_wait_for(work.records(client), client), work.classes)

    def _asking(self) -> ModelClient:
        if self._client is None:
            raise MyopiaError("The file does not say where its model runs. Give load_classifier a `model`.")
        return self._client

    def save(self, path: str | Path) -> None:
        """As YAML or JSON, by the suffix."""
        if self._predictor.fitted is None:
            raise MyopiaError("A plain tree was not fitted, so there is nothing to save beyond its own file.")
        self._predictor.fitted.write(Path(path))


def fit(method: str, model: AnyModel, dataset: Dataset, **options: Any) -> Classifier:
    """Fit a method on a dataset's images, or on `limit` of them. The arguments are as for `run`."""
    if not isinstance(method, str):
        raise MyopiaError("`fit` takes the name of a fitted method, such as tree_grown.")
    [experiment], client = _prepare(method, model, dataset, options, keeps_the_fit=True)
    fitted, summary = _wait_for(fit_classifier(experiment, client), client)
    if summary.controls:
        log.warning("%s", fit_account(summary))
    return Classifier(Predictor.of(fitted), client)


def load_classifier(
    path: str | Path, model: AnyModel | None = None, *, journal: str | Path | None = None
) -> Classifier:
    """Read a fitted file or a plain tree. `model` is needed unless the file names a local one."""
    predictor = Predictor.read(Path(path))
    saved = predictor.fitted.model if predictor.fitted else None
    if model is None and saved and saved.backend in ("local", "clip"):
        model = {}
    if model is None:
        return Classifier(predictor, None)
    if isinstance(model, Mapping) and saved and model.get("id", saved.id) == saved.id:
        backend = model.get("backend", "openai" if "base_url" in model else saved.backend)
        model = {**(saved.entry() if backend == saved.backend else {"id": saved.id}), **model}
    return Classifier(predictor, _client(model, journal))


def score(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each run: n, and in percent the accuracy, the unresolved share and a 95% interval.

    It takes the rows of `run` and `evaluate`, and those of `predict` if they have a column `label`.
    """
    return score_frame(predictions)


def _client(
    model: AnyModel, journal: str | Path | None, embeds: bool = False, recorded: object = None
) -> ModelClient:
    own, entry = None, model
    if not isinstance(entry, Mapping):
        own, entry = entry, {"id": getattr(entry, "id", type(entry).__name__), "backend": "local"}
    client = ModelClient.of(
        Config(),
        load_model({**entry, "backend": "clip"} if embeds and "base_url" not in entry else entry),
        journal=Path(journal) if journal else None,
        recorded=Path(resolve_location(str(recorded))) if recorded else None,
    )
    # An object with no id may be edited between calls, so its replies are kept only on request.
    is_kept = journal or own is None or hasattr(own, "id")
    return replace(client, folders=client.folders if is_kept else None, own_model=own, catch_signals=False)


def _condition(method: str | Method, has_tree: bool) -> Condition:
    """A user's function is given what the paper's own method would be."""
    if not isinstance(method, str):
        return CONDITIONS["tree" if has_tree else "zero_shot_named"]
    if method not in CONDITIONS:
        raise MyopiaError(f'The method "{method}" is not known. {suggest(method, CONDITIONS)}')
    return CONDITIONS[method]


def _prepare(
    method: str | Method, model: AnyModel, dataset: Dataset, study: Options, keeps_the_fit: bool = False
) -> tuple[list[Experiment], ModelClient]:
    """The method's experiment, then those of its controls. `study` also holds the other options of `run`."""
    inputs = dataset._inputs.with_tree(tree) if (tree := study.pop("tree", None)) else dataset._inputs
    about = _condition(method, inputs.has_tree)
    own = method if callable(method) else None
    client = _client(model, study.pop("journal", None), about.needs_embeddings, study.pop("recorded", None))
    controls = with_controls([about.name])[1:] if not keeps_the_fit and study.pop("controls", False) else []
    check_can_run(client.settings, about, study)
    inputs.do_without_an_unreachable_archive(about.name)
    settings = load_run_settings(study, inputs.entry)
    if limit := settings.limits.get(about.name):
        limits = {name: limit for name in controls if CONDITIONS[name].control}
        settings = settings.model_copy(update={"limits": limits | settings.limits})
    experiments = [Experiment(inputs, settings, about, own, keeps_the_fit)]
    experiments += [Experiment(inputs, settings, CONDITIONS[name]) for name in controls]
    for mark in dict.fromkeys(mark for experiment in experiments for mark in experiment.marks):
        log.warning("%s", mark)
    return experiments, client


async def _rows(experiments: Sequence[Experiment], client: ModelClient) -> pd.DataFrame:
    records: list[Record] = []
    for experiment in experiments:
        own: list[Record] = []
        async with client.session(experiment.dataset, lock_name=experiment.about.name) as (_, runner):
            await runner.classify(experiment, own.append)
        position = {example.id: index for index, example in enumerate(experiment.examples)}
        own.sort(key=lambda r: (position[r.image_id or ""], r.label))
        records += sorted(own, key=attrgetter("variant", "temperature", "prompt", "repeat"))
    return frame_of(records, experiments[0].inputs.dataset.classes)


def _wait_for(work: Coroutine[None, None, _Result], client: ModelClient) -> _Result:
    """In a thread of its own, so that it also works inside a running event loop."""
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, work)
        try:
            return result.result()
        except KeyboardInterrupt:
            client.interrupt()  # leaving the block waits for the replies in flight
            raise

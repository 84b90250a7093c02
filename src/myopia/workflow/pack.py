"""`myopia pack`: a zip file with the config, files, replies and images that some studies use."""

import os
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from myopia import __version__
from myopia.config.schema import Config, DatasetConfig, Section
from myopia.data.downloads import image_path
from myopia.data.own_datasets import own_dataset_files
from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.io.files import is_shipped, workflow_root
from myopia.io.outputs import output
from myopia.io.paths import DOWNLOADS, DRAFTS, Layout, draft_file
from myopia.io.sources import Source
from myopia.io.user_code import source_files
from myopia.io.web import is_hub
from myopia.methods.conditions import CONDITIONS
from myopia.models.journal.files import ANSWERS_SUFFIX, JournalFolders, as_line
from myopia.models.journal.store import Found
from myopia.records import Receipt, read_model
from myopia.runner.inputs import DatasetInputs
from myopia.workflow.overview import chosen_jobs
from myopia.workflow.planning.jobs import runs_of
from myopia.workflow.planning.states import FILE_KEYS, named_files

PACK_VERSION = 1
MIN_KEY_LENGTH = 8
README = f"""\
This is a study of MYOPIA (arXiv:2610.21573), as a pack of version {PACK_VERSION} from myopia {__version__}.
In this folder, this command rebuilds its tables from the stored replies, with no key and at no cost:

    myopia workflow tables --cores 8 --configfile myopia.yaml

It runs any Python code that myopia.yaml names, so read that code first.
images.csv lists each image that a model was shown, with its checksum.
"""
RECORDED = "recorded"  # the pack's folder for a user's own recorded replies
ELSEWHERE = "elsewhere"  # the pack's folder for files from outside the working directory

Values = dict[str, Any]


async def write_pack(config: Config, out: Path, with_images: bool) -> list[str]:
    """Gives what must be fetched again."""
    journals, images = await _replay(config)
    contents = Contents(config, with_images)
    _check_holds_no_key(config, [path for path in contents.files.values() if path.suffix == ".py"])
    to_fetch = "".join(f"- {line}\n" for line in contents.to_fetch)
    written = {
        "README.txt": f"{README}\nIt needs what is not in here:\n{to_fetch}" if to_fetch else README,
        "myopia.yaml": yaml.safe_dump(contents.config, sort_keys=False, allow_unicode=True),
        "images.csv": csv_text([("dataset", "image", "class", "sha256"), *images]),
        **dict.fromkeys(contents.flags, ""),
        **{name: b"".join(sorted(lines)).decode() for name, lines in sorted(journals.items())},
    }
    with output(out) as draft, zipfile.ZipFile(draft, "w") as pack:
        # A ZipInfo has a fixed date, so that the same study gives the same file.
        for name, text in written.items():
            pack.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        for name, path in sorted(contents.files.items()):
            pack.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return contents.to_fetch


def _check_holds_no_key(config: Config, code: list[Path]) -> None:
    for model in config.models.values():
        for variable in filter(None, [model.api_key_env, *model.headers.values()]):
            key = os.environ.get(variable, "").encode()
            if len(key) >= MIN_KEY_LENGTH and (leaks := [path for path in code if key in path.read_bytes()]):
                raise MyopiaError(f"{leaks[0]} holds the key in {variable}. Read it from the environment.")


async def _replay(config: Config) -> tuple[dict[str, set[bytes]], list[tuple[str, ...]]]:
    """The journal's lines that the studies use, by file in the pack, and a row for each of their images."""
    journals = defaultdict[str, set[bytes]](set)
    images = {}

    def add(folders: JournalFolders, found: Found) -> None:
        entry, path = found
        if folders.recorded and path.is_relative_to(folders.recorded):
            if is_shipped(path):
                return
            folder = RECORDED / path.parent.relative_to(folders.recorded)
        else:  # version 1 has a folder for each dataset
            dataset = path.parent.name if entry["version"] == 1 else ""
            folder = Path(Config().journal, folders.home.name, dataset)
        line = as_line({name: value for name, value in entry.items() if name not in ("merged", "spare")})
        journals[str(folder / "packed.jsonl")].add(line)

    for job, client, experiment in chosen_jobs(config):
        async with client.replay(job.dataset, partial=config.partial) as (model, runner):
            model.connection.journal.on_use = partial(add, model.connection.facts.folders)
            if experiment:
                await runner.classify(experiment, lambda record: None)
        if not experiment or (runner.pending and not config.partial):
            raise MyopiaError(
                f"{job} is not finished. Run the workflow first, "
                "or add `--config partial=true` to pack what there is."
            )
        for example in experiment.considered:
            name = experiment.inputs.dataset.classes[example.label]
            images[job.dataset, example.id] = name, experiment.picture(example).identity["sha256"]
    return journals, [(*image, *facts) for image, facts in images.items()]


class Contents:
    """Make it after a replay, which has imported the user's code."""

    def __init__(self, config: Config, with_images: bool) -> None:
        self.files: dict[str, Path] = {}  # by its name in the pack
        self.flags: list[str] = []  # empty files
        self.to_fetch: list[str] = []
        self._config, self._with_images = config, with_images
        studies = {name: config.studies[name] for name in config.study}
        datasets = {dataset: name for name, study in studies.items() for dataset in study.datasets}
        runs = [run for study in studies.values() for run in runs_of(config, study)]
        models = {model for model, _ in runs}.union(*(study.models for study in studies.values()))
        methods = config.methods.keys() & {CONDITIONS[name].control_of or name for _, name in runs}
        self._top = self._above_all_outside(datasets, methods, models)
        self.config: Values = {
            "study": list(studies),
            **({"partial": True} if config.partial else {}),
            "models": {name: self._with_code(config.models[name], "backend") for name in sorted(models)},
            "methods": {name: self._with_code(config.methods[name], "function") for name in sorted(methods)},
            "datasets": {name: self._dataset(name) for name in datasets},
            "studies": {name: self._study(_values(study)) for name, study in studies.items()},
        }
        for dataset, study in datasets.items():
            if DatasetInputs(config, dataset).is_papers:
                self._add_the_papers_files(read_model(Layout(study).receipt(dataset), Receipt))
        self.to_fetch = list(dict.fromkeys(self.to_fetch))

    def _above_all_outside(
        self, datasets: Iterable[str], methods: Iterable[str], models: Iterable[str]
    ) -> Path:
        """Files from outside the working directory keep their places below this, so paths in sheets hold."""
        config = self._config
        entries = [config.datasets[name] for name in datasets if name in config.datasets]
        named: list[str | Path | None] = [config.models[name].backend for name in models]
        for entry in entries:
            named += [entry.images, *named_files(entry).values(), *own_dataset_files(entry)]
        for name in methods:
            named += [config.methods[name].prompts, config.methods[name].function]
        folders = {_absolute(each).parent for each in filter(None, named)}
        outside = [each for each in folders if not (each.is_relative_to(Path.cwd()) or is_shipped(each))]
        return Path(os.path.commonpath(outside)) if outside else Path("/")

    def _place(self, location: str | Path) -> str:
        path = _absolute(location)
        if is_shipped(path):
            return f"bundle:{path.relative_to(workflow_root())}"
        is_inside = path.is_relative_to(Path.cwd())
        return str(path.relative_to(Path.cwd()) if is_inside else ELSEWHERE / path.relative_to(self._top))

    def _add(self, location: str | Path) -> str:
        if not (place := self._place(location)).startswith("bundle:"):
            self.files[place] = Path(location)
        return place

    def _with_code(self, entry: Section, key: str) -> Values:
        """A model or a method. Of the Python files beside a user's code, only those that it imported."""
        values = _values(entry)
        if values.get("prompts"):
            values["prompts"] = self._add(values["prompts"])
        place, _, name = (values.get(key) or "").rpartition(":")
        if not place:
            return values
        is_a_file, files = place.endswith(".py"), source_files(values[key])
        if not (is_a_file or (files[0].is_relative_to(Path.cwd()) and "site-packages" not in files[0].parts)):
            self.to_fetch.append(f"Install the Python package of {place}.")
            return values
        imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
        for file in files:
            if str(file.resolve()) in imported:
                self._add(file)
            elif file.suffix != ".py":  # it may be private
                self.to_fetch.append(f"Copy in {file}, if {Path(place).name} reads it.")
        return values | {key: f"{self._add(place)}:{name}"} if is_a_file else values

    def _study(self, values: Values) -> Values:
        if not (recorded := values.get("recorded")):
            return values
        if is_shipped(Path(recorded)):
            return values | {"recorded": self._place(recorded)}
        for name in values["datasets"]:
            for path in Path(recorded).glob(f"*/{name}{ANSWERS_SUFFIX}"):
                self.files[f"{RECORDED}/{path.relative_to(recorded)}"] = path
        return values | {"recorded": RECORDED}

    def _dataset(self, name: str) -> Values:
        entry = self._config.datasets.get(name, DatasetConfig())
        values = _values(entry)
        for key, path in named_files(entry).items():
            place = self._place(path) if path.suffix.lower() == ".parquet" else self._add(path)
            if key in FILE_KEYS:
                values[key] = place
            else:
                trees, tree = values["other_trees"], key.removeprefix("other_trees.")
                trees[tree] = {"patch": place} if isinstance(trees[tree], dict) else place
        for key in DRAFTS:
            if isinstance(values.get(key), dict):
                file = draft_file(key, name)
                values[key] = f"drafts/{key}/{file.name}" if file.is_file() else None
                self.files |= {values[key]: file} if values[key] else {}
        if entry.images and not is_hub(entry.images):
            values["images"] = self._place(entry.images)
        self._add_images(name, entry, values)
        return values

    def _add_images(self, name: str, entry: DatasetConfig, values: Values) -> None:
        inputs = DatasetInputs(self._config, name)
        examples = [*inputs.dataset.examples, *(inputs.fit_examples if entry.fit_split else [])]
        folder = DOWNLOADS / (name if inputs.is_papers else "images")
        downloads = [image_path(each.url, folder) for each in examples if each.url]
        if entry.images and is_hub(entry.images):
            downloads += Source(entry.images, DOWNLOADS).folder.rglob("*")
        downloads = list(filter(Path.is_file, downloads))
        files = map(Path, own_dataset_files(entry))
        own = [file for file in files if not is_shipped(file) and self._place(file) not in self.files]
        if self._with_images:
            for file in own + downloads:
                self._add(file)
            return
        if own:
            where = values.get("images") or f"the places that {values['labels']} names"
            self.to_fetch.append(f"Put the images of {name} into {where}.")
        if downloads:
            self.to_fetch.append(f"The images of {name} are downloaded again, which needs the network once.")

    def _add_the_papers_files(self, receipt: Receipt) -> None:
        for key, source in {"release": receipt.release, "archive": receipt.archive}.items():
            if source is None:
                self.config.setdefault(key, getattr(self._config, key) and Config.model_fields[key].default)
            elif self._with_images:
                self.files |= {f"{key}/{name}": Path(source.folder, name) for name in source.sha256}
                if source.synthetic:
                    self.flags.append(f"{key}/{'predictions/' * source.only_predictions}SYNTHETIC")
                self.config[key] = key
            elif self.config.get(key) != source.source:
                self.config[key] = source.source
                read_from = f"{source.source}, or `--config {key}=FOLDER`"
                self.to_fetch.append(f"The authors' {key} is read from {read_from}.")


def _values(section: Section) -> Values:
    return section.model_dump(mode="json", exclude_unset=True)


def _absolute(location: str | Path) -> Path:
    return Path(os.path.abspath(location))  # noqa: PTH100 (a link keeps its own place)

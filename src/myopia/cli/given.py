"""What a command's flags and config file describe together: a dataset, a model, and how it is asked."""

import asyncio
import textwrap
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import typer

from myopia.cli.flags import keys_given
from myopia.config import schema
from myopia.config.config_files import read_config_file, read_config_value
from myopia.config.loading import load_config, load_model, with_dataset
from myopia.config.naming import dataset_entry
from myopia.errors import MyopiaError, log, suggest
from myopia.methods.conditions import CONDITIONS
from myopia.models.interface import Backend
from myopia.runner.client import ModelClient
from myopia.runner.forecast import QUICK_IMAGES, Forecast, first_requests, forecast_of, still_to_spend
from myopia.runner.inputs import DatasetInputs
from myopia.runner.job import Job
from myopia.runner.runner import Runner

Result = TypeVar("Result")


def config_from(files: Sequence[Path], values: Sequence[str] = ()) -> schema.Config:
    """`values` are KEY=VALUE, or further files after one `--configfile`."""
    further = [Path(value) for value in values if "=" not in value]
    if further and len(files) != 1:
        raise MyopiaError("--config takes KEY=VALUE, and all config files go after one --configfile.")
    settings = [value.partition("=") for value in values if "=" in value]
    pairs = {key: read_config_value(key, text) for key, _, text in settings}
    return load_config(*map(read_config_file, [*files, *further]), pairs)


def methods_explained(names: Iterable[str]) -> str:
    """For the end of a command's help, where \\b keeps the lines as they are."""
    lines = [
        textwrap.fill(f"{name:<22}{CONDITIONS[name].summary}", 100, subsequent_indent=" " * 22)
        for name in names
        if not CONDITIONS[name].control
    ]
    controls = "A fitted tree method's controls are its name with _irrelevant or _answers_only."
    return "\n".join(["\b", "Methods:", *lines, "", controls])


@dataclass(frozen=True)
class Given:
    flags: Mapping[str, Any]

    @cached_property
    def config(self) -> schema.Config:
        values = [*self.flags.get("config", []), *self.flags.get("more", [])]
        return config_from(self.flags.get("configfile", []), values)

    def condition(self, method: str) -> str:
        is_own = method in self.config.methods  # loading the config has added these to CONDITIONS
        name = method if is_own else method.lower().replace("-", "_")
        if name not in CONDITIONS:
            raise MyopiaError(f'--method "{method}" is not known. {suggest(name, CONDITIONS)}')
        return name

    def inputs(self, dataset: str, check: bool = False) -> DatasetInputs:
        name, entry = dataset_entry(self.config, dataset)
        if "images" in self.flags and "images" in entry:
            if Path(entry["images"]).expanduser().is_dir():
                raise MyopiaError("--dataset and --images are both folders. For a sheet, use --labels.")
            entry = {"labels": entry["images"]}
        entry |= keys_given(self.flags, schema.DatasetConfig)
        config = with_dataset(self.config, name, entry, keys_given(self.flags, schema.Config))
        return DatasetInputs(config, name, check)

    # How it is asked

    @property
    def settings(self) -> dict[str, Any]:
        """Those of a study's keys that flags give."""
        image = keys_given(self.flags, schema.ImageConfig)
        return keys_given(self.flags, schema.RunSettings) | ({"image": image} if image else {})

    def settings_as_in_studies(self, dataset: str, model: str, keys: set[str]) -> dict[str, Any]:
        """The flags, over these keys of the studies that are meant, so as to share their replies."""
        studies = self._studies(dataset, self._listed_as(model))
        flags = self.settings
        keys = keys if len(studies) == 1 else keys - flags.keys()
        values = [study.model_dump(include=keys, exclude_defaults=True) for study in studies.values()]
        shared = values[0] if values else {}
        if differing := [key for key in keys if any(each.get(key) != shared.get(key) for each in values)]:
            names = " and ".join(studies)
            raise MyopiaError(
                f"The studies {names} differ in `{min(differing)}`. Choose one with --study NAME."
            )
        return shared | flags | {"image": shared.get("image", {}) | flags.get("image", {})}

    def _studies(self, dataset: str, model: str | None) -> dict[str, schema.StudyConfig]:
        """The one that --study names, or else those that run this model on this dataset."""
        studies = self.config.studies
        if (named := self.flags.get("study")) is None:
            chosen = ((name, studies[name]) for name in self.config.study or studies)
            return {name: each for name, each in chosen if dataset in each.datasets and model in each.models}
        if named not in studies:
            raise MyopiaError(f'--study "{named}" is not in the config. {suggest(named, studies)}')
        return {named: studies[named]}

    # The model

    def _listed_as(self, model: str) -> str | None:
        """The config's model that is meant: by its name, or by its id at its own address."""
        models, url = self.config.models, self.flags.get("base_url")
        if model in models:
            return model
        wanted = model, url and schema.address_of(url)
        names = [name for name, each in models.items() if (each.id, each.origin) == wanted]
        return min(names, key=lambda name: models[name].budget is None, default=None)

    def client(
        self, model: str, defaults: Mapping[str, Any] = {}, *, dataset: str = "", out: Path | None = None
    ) -> ModelClient:
        """With the recorded replies of the studies of `dataset`. `out` is the run file."""
        name = self._listed_as(model)
        journal = self.flags.get("journal")
        entry = self.config.models[name].model_dump(exclude_defaults=True) if name else {"id": model}
        recorded = [Path(study.recorded) for study in self._studies(dataset, name).values() if study.recorded]
        if journal and "budget" in entry:
            log.warning("Warning: the budget of %s counts %s apart from its own journal.", name, journal)
        if "base_url" in self.flags:
            # Its key must not go to another endpoint, but its name still stands for a budget.
            kept = entry.keys() & {"budget", "price"} if "budget" in entry else ()
            entry = {"id": model} | {key: entry[key] for key in kept}
            recorded = []
        entry = {**defaults, **entry, **keys_given(self.flags, schema.ModelConfig)}
        if "base_url" not in entry and entry.get("backend", "openai") == "openai":
            raise MyopiaError("Where does the model run? Give --base-url URL, or --backend local.")
        settings = load_model(entry | ({"earlier_urls": "any"} if self.flags.get("same_model") else {}))
        first = next(iter(recorded), None)
        return ModelClient.of(self.config, settings, name, journal=journal, out=out, recorded=first)

    # Saying what it will cost

    def announce(self, client: ModelClient, job: Job) -> None:
        images = None if self.flags.get("dry_run") else QUICK_IMAGES
        self._say(client, lambda: asyncio.run(forecast_of(client, job, images=images)))

    def ask(
        self, client: ModelClient, dataset: str, work: Callable[[Backend, Runner], Awaitable[Result]]
    ) -> Result:
        """Announce and then do work that is no job, such as drafting."""

        async def in_a_session() -> Result:
            async with client.session(dataset) as (model, runner):
                return await work(model, runner)

        self._say(client, lambda: asyncio.run(first_requests(client, dataset, work)))
        return asyncio.run(in_a_session())

    def _say(self, client: ModelClient, forecast: Callable[[], Forecast]) -> None:
        """Under --dry-run, this is the end of the command."""
        is_dry = self.flags.get("dry_run")
        if is_dry or client.settings.backend_row.paid:
            typer.echo(still_to_spend(client, [forecast()]), err=not is_dry)
        if is_dry:
            raise typer.Exit

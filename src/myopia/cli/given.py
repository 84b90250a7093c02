"""What a command's flags and config file describe together: a dataset, a model, and how it is asked."""

import asyncio
import logging
import textwrap
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from myopia.cli.flags import keys_given
from myopia.config.config_files import read_config_file, read_config_value
from myopia.config.loading import load_config, load_model, with_dataset
from myopia.config.naming import dataset_entry
from myopia.config.schema import Config, DatasetConfig, ImageConfig, ModelConfig, RunSettings, address_of
from myopia.config.studies import recorded_folder, shared_settings, studies_meant
from myopia.errors import MyopiaError, suggest
from myopia.methods.conditions import CONDITIONS

if TYPE_CHECKING:
    from myopia.models.backend import Backend
    from myopia.runner.client import ModelClient
    from myopia.runner.inputs import DatasetInputs
    from myopia.runner.job import Job
    from myopia.runner.runner import Runner

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def config_from(files: list[Path] | None, values: list[str] | None = None) -> Config:
    """`values` are KEY=VALUE, or further files after one `--configfile`."""
    further = [Path(value) for value in values or [] if "=" not in value]
    if further and not files:
        raise MyopiaError("--config takes KEY=VALUE. A file goes after --configfile.")
    if further and len(files or []) > 1:
        raise MyopiaError("The order of the config files is unclear. List them all after one --configfile.")
    settings = [value.partition("=") for value in values or [] if "=" in value]
    pairs = {key: read_config_value(key, text) for key, _, text in settings}
    return load_config(*map(read_config_file, [*(files or []), *further]), pairs)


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
    def config(self) -> Config:
        return config_from(self.flags.get("configfile"))

    def condition(self, method: str) -> str:
        is_own = method in self.config.methods  # loading the config has added these to CONDITIONS
        name = method if is_own else method.lower().replace("-", "_")
        if name not in CONDITIONS:
            raise MyopiaError(f'--method "{method}" is not known. {suggest(name, CONDITIONS)}')
        return name

    # The dataset

    @property
    def dataset_keys(self) -> dict[str, Any]:
        return keys_given(self.flags, DatasetConfig)

    def inputs(self, dataset: str, check: bool = False) -> "DatasetInputs":
        from myopia.runner.inputs import DatasetInputs

        name, entry = dataset_entry(self.config, dataset)
        if "images" in self.flags and "images" in entry:
            if Path(entry["images"]).expanduser().is_dir():
                raise MyopiaError("--dataset and --images are both folders. For a sheet, use --labels.")
            entry = {"labels": entry["images"]}
        config = with_dataset(self.config, name, entry | self.dataset_keys, keys_given(self.flags, Config))
        return DatasetInputs(config, name, check)

    # How it is asked

    @property
    def settings(self) -> dict[str, Any]:
        """Those of a study's keys that flags give."""
        image = keys_given(self.flags, ImageConfig)
        return keys_given(self.flags, RunSettings) | ({"image": image} if image else {})

    def settings_as_in_studies(self, dataset: str, model: str, keys: set[str]) -> dict[str, Any]:
        """The flags, over these keys of --study, or else of the studies of this model and dataset."""
        studies = studies_meant(self.config, self.flags.get("study"), dataset, self.listed_as(model))
        flags = self.settings
        shared = shared_settings(studies, keys if len(studies) == 1 else keys - flags.keys())
        return shared | flags | {"image": shared.get("image", {}) | flags.get("image", {})}

    # The model

    def listed_as(self, model: str) -> str | None:
        """The config's model that is meant: by its name, or by its id at its own address."""
        models, url = self.config.models, self.flags.get("base_url")
        if model in models:
            return model
        names = [
            name
            for name, each in models.items()
            if url and (each.id, each.origin) == (model, address_of(url))
        ]
        return min(names, key=lambda name: models[name].budget is None, default=None)

    def client(
        self, model: str, defaults: Mapping[str, Any] = {}, *, dataset: str = "", out: Path | None = None
    ) -> "ModelClient":
        """With the recorded replies of the studies of `dataset`. `out` is the run file."""
        from myopia.runner.client import ModelClient

        name, journal = self.listed_as(model), self.flags.get("journal")
        settings = load_model(
            {**defaults, **self._model_entry(model, name)} | self._model_keys(defaults, name)
        )
        if journal and name and self.config.models[name].budget is not None:
            log.warning("Warning: the budget of %s counts %s apart from its own journal.", name, journal)
        studies = studies_meant(self.config, self.flags.get("study"), dataset, name)
        recorded = None if "base_url" in self.flags else recorded_folder(studies)
        return ModelClient.of(self.config, settings, name, journal=journal, out=out, recorded=recorded)

    def _model_entry(self, model: str, listed_as: str | None) -> dict[str, Any]:
        entry = (
            self.config.models[listed_as].model_dump(exclude_defaults=True) if listed_as else {"id": model}
        )
        if "base_url" not in self.flags:
            return entry
        # Its key must not go to another endpoint, but its name still stands for a budget.
        kept = ("budget", "price") if "budget" in entry else ()
        return {"id": model} | {key: entry[key] for key in kept if key in entry}

    def _model_keys(self, defaults: Mapping[str, Any], listed_as: str | None) -> dict[str, Any]:
        keys = keys_given(self.flags, ModelConfig)
        if (
            not listed_as
            and "base_url" not in keys
            and {**defaults, **keys}.get("backend", "openai") == "openai"
        ):
            raise MyopiaError("Where does the model run? Give --base-url URL, or --backend local.")
        return keys | ({"earlier_urls": "any"} if self.flags.get("same_model") else {})

    # Saying what it will cost

    def announce(self, client: "ModelClient", job: "Job", finished: Collection[Any] = ()) -> None:
        """Under --dry-run, this is the end of the command."""
        from myopia.runner.forecast import QUICK_IMAGES, forecast_of, still_to_spend

        if self._announces(client):
            images = None if self.flags.get("dry_run") else QUICK_IMAGES
            forecast = asyncio.run(forecast_of(client, job, images=images, finished=finished))
            self._say(still_to_spend(client, [forecast]))

    def ask(
        self, client: "ModelClient", dataset: str, work: Callable[["Backend", "Runner"], Awaitable[Result]]
    ) -> Result:
        """Announce and then do work that is no job, such as drafting."""

        async def in_a_session() -> Result:
            async with client.session(dataset) as (model, runner):
                return await work(model, runner)

        self.announce_work(client, dataset, work)
        return asyncio.run(in_a_session())

    def announce_work(
        self, client: "ModelClient", dataset: str, work: Callable[["Backend", "Runner"], Awaitable[object]]
    ) -> None:
        from myopia.runner.forecast import first_requests, still_to_spend

        if self._announces(client):
            forecast = asyncio.run(first_requests(client, dataset, work))
            self._say(still_to_spend(client, [forecast]))

    def _announces(self, client: "ModelClient") -> bool:
        return bool(client.settings.backend_row.paid or self.flags.get("dry_run"))

    def _say(self, forecast: str) -> None:
        typer.echo(forecast, err=not self.flags.get("dry_run"))
        if self.flags.get("dry_run"):
            raise typer.Exit

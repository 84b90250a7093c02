"""Options that several commands share, and how they become config entries."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from myopia.errors import MyopiaError
from myopia.study.config.config_files import read_config_value
from myopia.study.config.loading import load_config, read_config_file
from myopia.study.config.schema import Config


def _option(help_text: str, **more: Any) -> Any:
    return typer.Option(help=help_text, show_default=False, **more)


DATASET_HELP = (
    "gtsrb, mnist, cifar10, mscoco, a folder of class folders, a labels file, or a name in the config."
)
Dataset = Annotated[str, _option(DATASET_HELP)]
MaybeDataset = Annotated[str | None, _option(DATASET_HELP)]
Model = Annotated[str, _option("The provider's or the Hub's name for the model, or a name in the config.")]
BaseUrl = Annotated[str | None, _option("The endpoint, up to /chat/completions.")]
ApiKeyEnv = Annotated[str | None, _option("The environment variable that holds the key.")]
Backend = Annotated[str | None, _option("`local` runs a Hugging Face model in this process.")]
Concurrency = Annotated[int | None, _option("Most requests in flight.")]
Budget = Annotated[float | None, _option("US dollars, over everything in the journal.")]
Price = Annotated[str | None, _option("US dollars for a million tokens.", metavar="IN,OUT")]
Journal = Annotated[Path | None, _option("Where replies are kept. data/replies/<model> is the workflow's.")]
Release = Annotated[str | None, _option("The paper's dataset: on the Hub, or a folder or base URL.")]
Sample = Annotated[str | None, _option("A label to change for fresh replies.")]
Questions = Annotated[str | None, _option("A file with a pool of questions.")]
ConfigFiles = Annotated[
    list[Path] | None, typer.Option("--configfile", help="Merged over the shipped config.")
]
ConfigValues = Annotated[
    list[str] | None, typer.Option("--config", help="As for Snakemake.", metavar="KEY=VALUE")
]
# Lets `--config a=1 b=2` work as it does for Snakemake.
MoreConfigValues = Annotated[list[str] | None, typer.Argument(hidden=True)]


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def config_from(
    files: list[Path] | None, values: list[str] | None = None, *more: Mapping[str, Any]
) -> Config:
    if not all("=" in value for value in values or []):
        raise MyopiaError("--config takes KEY=VALUE. A file goes after --configfile.")
    pairs = {key: read_config_value(key, text) for key, _, text in (v.partition("=") for v in values or [])}
    return load_config(*map(read_config_file, files or []), pairs, *more)


def model_entry(
    config: Config, model: str, price: str | None = None, extra_body: str | None = None, **flags: Any
) -> dict[str, Any]:
    """A catalogue entry with the flags over it, or a new one if the flags name another endpoint."""
    is_known = model in config.models and not flags.get("base_url")
    entry: dict[str, Any] = (
        config.models[model].model_dump(exclude_defaults=True) if is_known else {"id": model}
    )
    entry |= given(**flags)
    if entry.get("backend", "openai") == "openai" and "base_url" not in entry:
        raise MyopiaError(f"Where does {model} run? Give --base-url URL, or --backend local.")
    if price is not None:
        if not (amounts := re.fullmatch(r"\s*([\d.]+)\s*,\s*([\d.]+)\s*", price)):
            raise MyopiaError("--price takes two numbers, for input and output, such as 2.5,10.")
        entry["price"] = {"input": amounts[1], "output": amounts[2]}
    if extra_body is not None:
        try:
            entry["extra_body"] = json.loads(extra_body)
        except ValueError:
            raise MyopiaError('--extra-body takes JSON, such as {"reasoning_effort": "none"}.') from None
    return entry

"""`myopia run` and `myopia score`: one experiment without the workflow."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.journal import journal_for
from myopia.cli.options import given
from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError, suggest
from myopia.study.planning.choice import choose_studies


@with_dataset_flags
def run(
    reading: DatasetFlags,
    dataset: options.Dataset,
    method: Annotated[str, Option(help=f"One of {', '.join(CONDITIONS)}.")],
    model: options.Model,
    out: Annotated[Path, Option(help="A JSON Lines file, with a line for each finished image.")],
    base_url: options.BaseUrl = None,
    api_key_env: options.ApiKeyEnv = None,
    backend: options.Backend = None,
    limit: Annotated[int | None, Option(help="Images, balanced over the classes.")] = None,
    concurrency: options.Concurrency = None,
    temperature: float = 0.7,
    budget: options.Budget = None,
    price: options.Price = None,
    batch: Annotated[bool | None, Option(help="Buy through the Batch API, at half price.")] = None,
    service_tier: Annotated[str | None, Option(help="A tier such as flex.")] = None,
    tree: Annotated[str | None, Option(help="A tree file, in place of the dataset's.")] = None,
    release: options.Release = None,
    archive: Annotated[str | None, Option(help="The authors' archive: a folder or base URL.")] = None,
    coco: Annotated[str | None, Option(help="A folder or base URL in place of COCO's host.")] = None,
    journal: options.Journal = None,
    repeats: int = 1,
    sample: options.Sample = None,
    matcher: Annotated[str, Option(help="archive or card.")] = "archive",
    descriptions: Annotated[str | None, Option(help="A file of class descriptions.")] = None,
    prompts: Annotated[str | None, Option(help="A file of prompts.")] = None,
    questions: options.Questions = None,
    fit_images: Annotated[int | None, Option(help="Fit on this many images outside --limit.")] = None,
    min_side: int | None = None,
    max_side: int | None = None,
    image_format: Annotated[str | None, Option(help="jpeg, png or webp.")] = None,
    detail: Annotated[str | None, Option(help="auto, low, high or original.")] = None,
    image_first: Annotated[bool, Option("--image-first", help="Put the image before the text.")] = False,
    max_tokens: Annotated[int | None, Option(help="Replaces the protocol's caps.")] = None,
    timeout: Annotated[float | None, Option(help="Seconds for one attempt.")] = None,
    patience: Annotated[float | None, Option(help="Seconds to keep trying a silent endpoint.")] = None,
    requests_per_minute: float | None = None,
    provider: Annotated[str | None, Option(help="A provider profile, such as vllm.")] = None,
    extra_body: Annotated[str | None, Option(help="JSON to add to each request.")] = None,
    dtype: Annotated[str | None, Option(help="For a local model: float32, bfloat16 or float16.")] = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Classify a dataset with one method and one model. Running it again resumes."""
    condition = method.lower().replace("-", "_")
    if condition not in CONDITIONS:
        raise MyopiaError(f'--method "{method}" is not known. {suggest(condition, CONDITIONS)}')
    if out.is_dir():
        raise MyopiaError(f"--out {out} is a folder. Name a file, such as run.jsonl.")
    embeds = CONDITIONS[condition].kind == "embedding"
    known = options.config_from(configfile)
    name, entry = reading.entry(known, dataset)
    settings = options.model_entry(
        known, model, price, extra_body,
        base_url=base_url, api_key_env=api_key_env, backend="clip" if embeds else backend, dtype=dtype,
        concurrency=concurrency, budget=budget, max_tokens=max_tokens, timeout=timeout, patience=patience,
        requests_per_minute=requests_per_minute, provider=provider, batch=batch, service_tier=service_tier,
    )  # fmt: skip
    image = given(min_side=min_side, max_side=max_side, format=image_format, detail=detail, first=image_first)
    study = given(
        limit=limit, repeats=repeats, sample=sample, matcher=matcher, fit_images=fit_images, image=image
    )
    study |= {
        "datasets": name,
        "models": "command-line",
        "conditions": condition,
        "temperatures": temperature,
    }
    entry |= given(tree=tree, descriptions=descriptions, prompts=prompts, questions=questions)
    flags = given(release=release, archive=archive, coco=coco, study="command-line")
    flags |= {
        "models": {"command-line": settings},
        "datasets": {name: entry},
        "studies": {"command-line": study},
    }
    config, _ = choose_studies(options.config_from(configfile, None, flags))

    from myopia.study.running.experiment import Experiment
    from myopia.study.running.inputs import DatasetInputs
    from myopia.study.running.run_file import run_to_file

    experiment = Experiment(
        DatasetInputs(config, name, check=True), config.studies["command-line"], condition
    )
    if experiment.dead:
        typer.echo(f"Left out, as their URLs are gone: {', '.join(sorted(experiment.dead))}", err=True)
    replies = journal_for(known, model, out, journal, base_url)
    asyncio.run(run_to_file(experiment, config.models["command-line"], replies, out))


def score(files: Annotated[list[Path], typer.Argument(help="Files written by `myopia run`.")]) -> None:
    """Accuracy, with its 95% interval and the share of images left unresolved."""
    from myopia.study.results.score_files import score_files

    typer.echo(score_files(files))

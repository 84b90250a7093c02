"""`myopia tree`: check, draw, draft and repair decision trees."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.journal import journal_for
from myopia.cli.options import given
from myopia.errors import MyopiaError
from myopia.study.config.schema import Config, ModelConfig
from myopia.trees.tree import Tree, node_path

if TYPE_CHECKING:
    from myopia.study.running.inputs import DatasetInputs

app = typer.Typer(help="Check, draw, draft and repair decision trees.", no_args_is_help=True)
TreeFile = Annotated[Path | None, Argument(metavar="[TREE]", help="Left out, it is the dataset's own tree.")]
TreeOut = Annotated[Path, Option(help="The new tree: a .yaml or .json file.")]


def _inputs(
    files: list[Path] | None, dataset: str, reading: DatasetFlags, release: str | None, **entries: Any
) -> "DatasetInputs":
    from myopia.study.running.inputs import DatasetInputs

    name, entry = reading.entry(options.config_from(files), dataset)
    flags = given(release=release, datasets={name: entry | given(**entries)})
    return DatasetInputs(options.config_from(files, None, flags), name)


def _tree(file: Path | None, inputs: "DatasetInputs | None") -> Tree:
    from myopia.trees.tree_files import read_tree

    if file is not None:
        return read_tree(file, inputs.dataset.classes if inputs else None)
    if inputs is None:
        raise MyopiaError("Name a tree file, or a --dataset that has a tree.")
    return inputs.tree()


def _model(
    files: list[Path] | None, model: str, journal: Path | None, **flags: Any
) -> tuple[ModelConfig, Path]:
    """The model's settings and its journal, which is the workflow's unless another is named."""
    known: Config = options.config_from(files)
    entry = options.model_entry(known, model, **flags)
    settings = options.config_from(files, None, {"models": {"command-line": entry}}).models["command-line"]
    return settings, journal_for(known, model, None, journal, flags.get("base_url"))


def _check_suffix(out: Path) -> None:
    if out.suffix.lower() not in (".yaml", ".yml", ".json"):
        raise MyopiaError(f"--out {out}: a tree is written as .yaml or .json.")


def _warn(tree: Tree) -> int:
    from myopia.trees.tree_check import tree_warnings

    warnings = tree_warnings(tree)
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
    return len(warnings)


@app.command()
@with_dataset_flags
def check(
    reading: DatasetFlags,
    file: TreeFile = None,
    dataset: options.MaybeDataset = None,
    nodes: Annotated[bool, Option("--nodes", help="List each node's fingerprint, for patches.")] = False,
    model: Annotated[
        str | None, Option(help="Also ask this model each class's questions, with no image.")
    ] = None,
    base_url: options.BaseUrl = None,
    api_key_env: options.ApiKeyEnv = None,
    backend: options.Backend = None,
    budget: options.Budget = None,
    price: options.Price = None,
    journal: options.Journal = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Report a tree's errors, and warn of its traps. The exit status is 1 if there is an error."""
    inputs = _inputs(configfile, dataset, reading, release) if dataset else None
    tree = _tree(file, inputs)
    for answers, node in tree.nodes() if nodes else []:
        typer.echo(f"{node.question.fingerprint}  {node_path(answers)}  {node.text}")
    warnings, questions = _warn(tree), len(list(tree.nodes()))
    typer.echo(f"No errors. Questions: {questions}, classes: {len(tree.root.labels)}, warnings: {warnings}.")
    if model is None:
        return
    from myopia.study.running.tree_work import disagreements, session
    from myopia.trees.prompts import default_prompts

    flags = {
        "base_url": base_url,
        "api_key_env": api_key_env,
        "backend": backend,
        "budget": budget,
        "price": price,
    }
    prompts = inputs.prompts("label_probe")[0] if inputs else default_prompts()

    async def probe() -> list[str]:
        async with session(
            *_model(configfile, model, journal, **flags), inputs.name if inputs else "trees"
        ) as asked:
            return await disagreements(asked, tree, tree.names, prompts)

    typer.echo("\n".join(asyncio.run(probe())) or f"{model} agrees with every branch.")


@app.command()
@with_dataset_flags
def draw(
    reading: DatasetFlags,
    file: TreeFile = None,
    out: Annotated[
        Path | None, Option(help="An .svg, .png or .pdf file. Left out, the tree is printed.")
    ] = None,
    dataset: options.MaybeDataset = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Print a tree, or draw it to a file."""
    from myopia.render.tree_drawing import draw_tree, tree_text

    tree = _tree(file, _inputs(configfile, dataset, reading, release) if dataset else None)
    if out is None:
        typer.echo(tree_text(tree))
    else:
        draw_tree(tree, out)
        typer.echo(f"Wrote {out}")


@app.command()
@with_dataset_flags
def draft(
    reading: DatasetFlags,
    model: options.Model,
    out: TreeOut,
    dataset: options.MaybeDataset = None,
    base_url: options.BaseUrl = None,
    api_key_env: options.ApiKeyEnv = None,
    backend: options.Backend = None,
    concurrency: options.Concurrency = None,
    budget: options.Budget = None,
    price: options.Price = None,
    candidates: Annotated[int, Option(min=1, help="Questions proposed at each node.")] = 3,
    attempts: Annotated[int, Option(min=1, help="Tries at a node, each told what was wrong.")] = 4,
    sample: options.Sample = None,
    journal: options.Journal = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Have a model write a tree from the class names alone."""
    from myopia.datasets.class_files import read_classes
    from myopia.methods.building.drafting import Drafter
    from myopia.study.running.tree_work import session, write_checked
    from myopia.trees.prompts import default_prompts

    _check_suffix(out)
    inputs = _inputs(configfile, dataset, reading, release) if dataset else None
    names: Mapping[int, str]
    if inputs:
        names, prompts = inputs.dataset.classes, inputs.prompts("tree")[0]
    elif reading.classes:
        names, prompts = read_classes(reading.class_names()), default_prompts()
    else:
        raise MyopiaError("Give --dataset or --classes.")
    flags = {"base_url": base_url, "api_key_env": api_key_env, "backend": backend, "concurrency": concurrency}
    settings = _model(configfile, model, journal, budget=budget, price=price, **flags)

    async def write() -> Tree:
        async with session(*settings, inputs.name if inputs else "trees") as asked:
            return await Drafter(asked, names, prompts, candidates, attempts, sample).tree()

    tree = asyncio.run(write())
    write_checked(tree, names, out)
    _warn(tree)
    typer.echo(f"Wrote {out}")


@app.command()
@with_dataset_flags
def repair(
    reading: DatasetFlags,
    dataset: options.Dataset,
    model: options.Model,
    out: TreeOut,
    file: TreeFile = None,
    questions: options.Questions = None,
    propose: Annotated[str | None, Option(help="A model that proposes questions for weak nodes.")] = None,
    limit: Annotated[int, Option(min=1, help="Labelled images to look at.")] = 100,
    hold_out: Annotated[int, Option(min=0, help="Leave alone the images of a study with this limit.")] = 0,
    base_url: options.BaseUrl = None,
    api_key_env: options.ApiKeyEnv = None,
    backend: options.Backend = None,
    concurrency: options.Concurrency = None,
    budget: options.Budget = None,
    price: options.Price = None,
    journal: options.Journal = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Swap reversed branches and replace uninformative questions, judged on a few labelled images."""
    from myopia.datasets.sampling import balanced_order
    from myopia.files import write_text
    from myopia.study.running.tree_work import proposals, session, survey, write_checked

    _check_suffix(out)
    inputs = _inputs(configfile, dataset, reading, release, questions=questions)
    tree = _tree(file, inputs)
    examples = balanced_order(inputs.dataset.examples)[hold_out:][:limit]
    dead = inputs.dead_among(examples)
    examples = [example for example in examples if example.id not in dead]
    flags = {"base_url": base_url, "api_key_env": api_key_env, "backend": backend, "concurrency": concurrency}
    flags |= given(budget=budget, price=price)

    looker = _model(configfile, model, journal, **flags)
    # A proposer from the config keeps its own endpoint, key and journal. Any other is an id at --base-url.
    in_config = propose != model and propose in options.config_from(configfile).models
    writer = propose and (
        _model(configfile, propose, None) if in_config else _model(configfile, propose, journal, **flags)
    )

    async def repaired() -> tuple[Tree, list[str]]:
        pool = list(inputs.pool.questions)
        for proposer in (writer, None):
            async with session(*looker, inputs.name) as asked:
                repairer = await survey(asked, inputs, tree, examples, pool)
            new = repairer.repair(tree)
            if not (proposer and repairer.weak):
                break
            async with session(*proposer, inputs.name) as asked:
                pool += await proposals(asked, inputs, repairer.weak)
        return new, repairer.changes

    new, changes = asyncio.run(repaired())
    write_checked(new, inputs.dataset.classes, out)
    caution = (
        f"Judged by {model} on {len(examples)} images of {inputs.name}. Score the new tree on other images"
    )
    caution += f": those of a study with a limit of at most {hold_out}." if hold_out else " (see --hold-out)."
    account = "\n".join([*(changes or ["No node is reversed or uninformative."]), caution])
    write_text(out.with_suffix(".changes.txt"), account + "\n")
    typer.echo(f"{account}\nWrote {out} and {out.with_suffix('.changes.txt')}")

"""`myopia tree`: check, draw, draft and repair decision trees."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from myopia.classifier.file import read_fitted, tree_to_show
from myopia.cli import flags
from myopia.cli.given import Given
from myopia.config.schema import DatasetConfig
from myopia.data.readers.class_files import read_classes
from myopia.data.sampling import balanced_order
from myopia.drafting.drafter import Drafter
from myopia.drafting.files import write_checked_tree
from myopia.drafting.repair import disagreements, proposals, repairer_from
from myopia.errors import MyopiaError, raise_problems
from myopia.io.outputs import output, write_output
from myopia.methods.task import Task
from myopia.runner.client import ModelClient
from myopia.runner.inputs import DatasetInputs
from myopia.trees.prompts import default_prompts
from myopia.trees.trait_files import read_traits, read_whole_table
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Tree, node_path
from myopia.trees.tree_check import hold_against, tree_warnings
from myopia.trees.tree_files import read_tree

app = typer.Typer(name="tree", help="Check, draw, draft and repair decision trees.", no_args_is_help=True)
TreeFile = Annotated[Path | None, Argument(metavar="[TREE]", help="Left out, it is the dataset's own tree.")]
TreeOut = Annotated[Path, Option(help="The new tree: a .yaml or .json file.")]


def _tree(file: Path | None, inputs: DatasetInputs | None) -> Tree:
    if file is not None:
        return read_tree(file, inputs.dataset.classes if inputs else None)
    if inputs is None:
        raise MyopiaError("Name a tree file, or a --dataset that has a tree.")
    return inputs.tree()


def _warn(tree: Tree) -> int:
    warnings = tree_warnings(tree)
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
    return len(warnings)


def _hold_against(traits: Path, tree: Tree) -> None:
    whole = read_whole_table(traits, tree.names)
    errors, warnings = hold_against(tree, TraitTable(whole.traits), whole.classes)
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
    raise_problems(f"By {traits}", errors)


@flags.command(app, *flags.READING, *flags.ASKING)
def check(
    given: Given,
    file: TreeFile = None,
    dataset: flags.MaybeDataset = None,
    nodes: Annotated[bool, Option("--nodes", help="List each node's fingerprint, for patches.")] = False,
    traits: Annotated[
        Path | None, Option(help="A trait table. A branch that is false by it is an error.")
    ] = None,
    model: Annotated[
        str | None, Option(help="Also ask this model each class's questions, with no image.")
    ] = None,
) -> None:
    """Report a tree's errors, and warn of its traps. The exit status is 1 if there is an error."""
    if file and (fitted := read_fitted(file)) and not fitted.key:
        if traits and (shown := tree_to_show(file)):
            _hold_against(traits, shown)
        typer.echo(f"No errors. It is a classifier of {len(fitted.classes)} classes, by {fitted.method}.")
        return
    inputs = given.inputs(dataset) if dataset else None
    tree = _tree(file, inputs)
    if traits:
        _hold_against(traits, tree)
    for answers, node in tree.nodes() if nodes else []:
        typer.echo(f"{node.question.fingerprint}  {node_path(answers)}  {node.text}")
    warnings, questions = _warn(tree), len(list(tree.nodes()))
    typer.echo(f"No errors. Questions: {questions}, classes: {len(tree.root.labels)}, warnings: {warnings}.")
    if model is None:
        return

    task = _task(given, inputs, tree.names, "label_probe", tree)
    lines = given.ask(
        given.client(model), inputs.name if inputs else "trees", lambda asked, _: disagreements(asked, task)
    )
    typer.echo("\n".join(lines) or f"{model} agrees with every branch.")


def _task(
    given: Given, inputs: DatasetInputs | None, classes: Mapping[int, str], condition: str, tree: Tree | None
) -> Task:
    prompts = inputs.prompts(condition)[0] if inputs else default_prompts()
    tree = inputs.reworded(tree) if inputs and tree else tree
    return Task(classes, prompts, tree, sample=given.flags.get("sample"))


@flags.command(app, *flags.READING)
def draw(
    given: Given,
    file: TreeFile = None,
    out: Annotated[
        Path | None, Option(help="An .svg, .png or .pdf file, or .html to click through. Else it is printed.")
    ] = None,
    couplets: Annotated[
        bool, Option("--couplets", help="As in a field guide. Then --out is a .txt, .md, .tex or .pdf file.")
    ] = False,
    traits: Annotated[
        Path | None, Option(help="A trait table, whose traits the .html page lets you answer in any order.")
    ] = None,
    dataset: flags.MaybeDataset = None,
) -> None:
    """Print a tree, a grown one too, or draw it to a file."""
    from myopia.report.pages import key_page
    from myopia.trees.drawing import couplets_text, draw_tree, tree_text, write_couplets

    tree = tree_to_show(file) if file else None
    tree = tree or _tree(file, given.inputs(dataset) if dataset else None)
    if out and out.suffix.lower() in flags.WEB_PAGE:
        encoding = given.flags.get("encoding")
        table = read_traits(traits, tree.names, encoding, may_have_others=True) if traits else TraitTable([])
        write_output(out, key_page(tree, table))
    elif traits:
        raise MyopiaError("--traits is for a key to click through. Add --out key.html.")
    elif out:
        with output(out) as draft:
            (write_couplets if couplets else draw_tree)(tree, draft)
    typer.echo(f"Wrote {out}" if out else couplets_text(tree) if couplets else tree_text(tree))


@flags.command(app, *flags.READING, *flags.ASKING)
def draft(
    given: Given,
    model: flags.Model,
    out: TreeOut,
    dataset: flags.MaybeDataset = None,
    candidates: Annotated[int, Option(min=1, help="Questions proposed at each node.")] = 3,
    attempts: flags.Attempts = 4,
) -> None:
    """Have a model write a tree from the class names alone."""
    flags.check_suffix("--out", out, *flags.DOCUMENT)
    if not (dataset or "classes" in given.flags):
        raise MyopiaError("Give --dataset or --classes.")
    inputs = given.inputs(dataset) if dataset else None
    keys = flags.keys_given(given.flags, DatasetConfig)
    names = inputs.dataset.classes if inputs else read_classes(keys["classes"])
    task = _task(given, inputs, names, "tree", None)
    tree = given.ask(
        given.client(model),
        inputs.name if inputs else "trees",
        lambda asked, _: Drafter(asked, names, task.prompts, candidates, attempts, task.sample).tree(),
    )
    write_checked_tree(tree, names, out)
    _warn(tree)
    typer.echo(f"Wrote {out}")


@flags.command(app, *flags.READING, *flags.ASKING, "questions")
def repair(
    given: Given,
    dataset: flags.Dataset,
    model: flags.Model,
    out: TreeOut,
    file: TreeFile = None,
    propose: Annotated[str | None, Option(help="A model that proposes questions for weak nodes.")] = None,
    limit: Annotated[int, Option(min=1, help="Labelled images to look at.")] = 100,
    hold_out: Annotated[int, Option(min=0, help="Leave alone the images of a study with this limit.")] = 0,
) -> None:
    """Swap reversed branches and replace uninformative questions, judged on a few labelled images."""
    flags.check_suffix("--out", out, *flags.DOCUMENT)
    inputs, looker = given.inputs(dataset), given.client(model)
    tree, pool = _tree(file, inputs), list(inputs.pool.questions)
    task = _task(given, inputs, inputs.dataset.classes, "tree", tree)
    examples = balanced_order(inputs.dataset.examples)[hold_out:][:limit]
    dead = inputs.dead_among(examples)
    examples = [example for example in examples if example.id not in dead]
    if not examples:
        raise MyopiaError("There is no image to repair the tree with. Check --limit and --hold-out.")
    look = partial(repairer_from, inputs, task, examples, pool)
    repairer = given.ask(looker, inputs.name, look)
    new = repairer.repair(tree)
    if propose and repairer.weak:
        # A proposer from the config keeps its own endpoint and key. Any other is an id at --base-url.
        is_listed = propose != model and propose in given.config.models
        proposer = ModelClient.listed(given.config, propose) if is_listed else given.client(propose)
        pool += given.ask(proposer, inputs.name, lambda asked, _: proposals(asked, task, repairer.weak))
        repairer = given.ask(looker, inputs.name, look)
        new = repairer.repair(tree)
    write_checked_tree(new, inputs.dataset.classes, out)
    judged = f"Judged by {model} on {len(examples)} images of {inputs.name}."
    which = f": those of a study with a limit of at most {hold_out}" if hold_out else " (see --hold-out)"
    caution = f"{judged} Score the new tree on other images{which}."
    account = "\n".join([*(repairer.changes or ["No node is reversed or uninformative."]), caution])
    write_output(out.with_suffix(".changes.txt"), account + "\n")
    typer.echo(f"{account}\nWrote {out} and {out.with_suffix('.changes.txt')}")

"""Work on a tree that needs a model: drafting it, probing it with class names, and repairing it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from myopia.config.schema import Config, Drafted
from myopia.data.dataset import Example
from myopia.data.pictures import ImageSettings, Picture
from myopia.drafting.pools import POOL_SIZE, draft_pool
from myopia.drafting.repair import Repairer
from myopia.drafting.trait_work import write_drafted_traits
from myopia.drafting.trees import Drafter
from myopia.errors import MyopiaError
from myopia.io.files import replacing
from myopia.methods.fitting import FitData, table_row
from myopia.methods.missing import Cell
from myopia.methods.paper.walk import label_probe
from myopia.methods.scored.answer_table import all_of, query_for
from myopia.methods.task import Task
from myopia.models.interface import NotInJournal
from myopia.models.journal.replay import JournalledModel
from myopia.runner.client import ModelClient
from myopia.runner.fit_split import FitSplit
from myopia.runner.inputs import DatasetInputs
from myopia.trees.pool import LISTED, Pool, class_named_by, write_pool
from myopia.trees.prompts import Prompts
from myopia.trees.tree import Node, Question, Tree, node_path
from myopia.trees.tree_files import read_tree, write_tree


def write_checked(tree: Tree, classes: Mapping[int, str], out: Path) -> None:
    """The file appears only if it reads back without an error."""
    with replacing(out) as draft:
        write_tree(tree, draft)
        read_tree(draft, classes)


async def draft_for_workflow(config: Config, dataset: str, key: str, out: Path) -> None:
    """`key` is the dataset's key that names a model: `tree`, `questions` or `traits`."""
    inputs = DatasetInputs(config, dataset, check=True)
    drafted, classes = getattr(inputs.entry, key), inputs.dataset.classes
    if not isinstance(drafted, Drafted):
        raise MyopiaError(f"datasets.{dataset}.{key} names no model to draft it.")
    client = ModelClient(
        config.models[drafted.draft], Path(config.journal, drafted.draft), send=not config.partial
    )
    try:
        if key == "traits":
            await write_drafted_traits(inputs, client, out)
            return
        async with client.session(dataset) as (model, _):
            drafter = Drafter(model, classes, inputs.prompts("tree")[0])
            if key == "tree":
                write_checked(await drafter.tree(), classes, out)
            else:
                write_drafted_pool(Pool(tuple(await draft_pool(drafter, POOL_SIZE)), LISTED), client, out)
    except NotInJournal:
        raise MyopiaError(
            f"datasets.{dataset}.{key} has yet to be drafted, and `partial` sends nothing."
        ) from None


def write_drafted_pool(pool: Pool, client: ModelClient, out: Path) -> None:
    write_pool(pool, out, f"Model-written, by {client.settings.id}.")


async def disagreements(
    model: JournalledModel, tree: Tree, classes: Mapping[int, str], prompts: Prompts
) -> list[str]:
    """The branches where the model, told the class and shown no image, answers otherwise than the tree."""
    task = Task(classes, prompts, tree, replicate="label_probe")
    verdicts = await all_of(label_probe(model, task, None, label) for label in classes)
    nodes = {node_path(answers): node for answers, node in tree.nodes()}
    disputes: dict[str, list[str]] = defaultdict(list)
    for label, verdict in zip(classes, verdicts, strict=True):
        for step in verdict.steps:
            expected = nodes[step.node or "/"].answers_for(label)
            if step.answer not in expected:
                said = f'"{step.answer}"' if step.answer else "nothing that matches"
                disputes[step.node or "/"].append(
                    f'{classes[label]}: the tree says "{expected[0]}", the model {said}'
                )
    lines = []
    for path, found in sorted(disputes.items(), key=lambda item: -len(item[1]) / len(nodes[item[0]].labels)):
        node = nodes[path]
        contradicted = sum(not line.endswith("matches") for line in found)
        suspicion = " Is this node reversed?" if contradicted > len(node.labels) / 2 else ""
        lines.append(
            f'{path} "{node.text}": differs for {len(found)} of {len(node.labels)} classes.{suspicion}'
        )
        lines += [f"    {line}" for line in found]
    return lines


async def repair_tree(
    inputs: DatasetInputs,
    tree: Tree,
    examples: Sequence[Example],
    looker: ModelClient,
    proposer: ModelClient | None,
) -> tuple[Tree, list[str]]:
    """The repaired tree, and what was changed. A proposer is asked for questions where the pool has none."""
    pool = list(inputs.pool.questions)
    repairer = await _survey(looker, inputs, tree, examples, pool)
    repaired = repairer.repair(tree)
    if proposer and repairer.weak:
        async with proposer.session(inputs.name) as (model, _):
            pool += await _proposals(model, inputs, repairer.weak)
        repairer = await _survey(looker, inputs, tree, examples, pool)
        repaired = repairer.repair(tree)
    return repaired, repairer.changes


async def _survey(
    client: ModelClient,
    inputs: DatasetInputs,
    tree: Tree,
    examples: Sequence[Example],
    pool: Sequence[Question],
) -> Repairer:
    """Ask the tree's questions and the pool's about each image, all with the tree's own prompt."""
    task = Task(inputs.dataset.classes, inputs.prompts("tree")[0], tree)
    questions = list(dict.fromkeys([*(node.question for _, node in tree.nodes()), *pool]))
    queries = [query_for(task, question) for question in questions]
    found: dict[Example, list[Cell]] = {}

    def picture_of(example: Example) -> Picture:
        return Picture(example, ImageSettings(max_side=inputs.entry.max_side), inputs.dataset.photos)

    async with client.session(inputs.name) as (model, runner):

        async def read_row(example: Example, picture: Picture) -> None:
            found[example] = await table_row(model, task, picture, queries)

        different = FitSplit(examples, None, inputs.survey(examples).contents, {}).training
        await runner.for_each(different, picture_of, read_row)
    answered = [example for example in examples if example in found]
    if not answered:
        raise MyopiaError("There is no image to repair the tree with. Check --limit and --hold-out.")
    data = FitData.of(queries, [example.label for example in answered], [found[each] for each in answered])
    return Repairer(data.labels, {query.question: rows for query, rows in data.scores.items()}, pool)


async def _proposals(model: JournalledModel, inputs: DatasetInputs, weak: Sequence[Node]) -> list[Question]:
    """New questions for the classes under each weak node. Those that name a class are dropped."""
    classes = inputs.dataset.classes
    drafter = Drafter(model, classes, inputs.prompts("tree")[0], candidates=5)
    splits = await all_of(drafter.propose(sorted(node.labels)) for node in weak)
    questions = [split.as_question() for each in splits for split in each]
    return [question for question in questions if not class_named_by(question, classes)]

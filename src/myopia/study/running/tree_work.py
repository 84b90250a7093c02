"""Work on a tree that needs a model: drafting it, probing it with class names, and repairing it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np

from myopia.datasets.dataset import Example
from myopia.datasets.pictures import ImageSettings, Picture
from myopia.errors import MyopiaError
from myopia.files import replacing
from myopia.methods.answer_table import Vector, all_of, query_for
from myopia.methods.building.drafting import Drafter
from myopia.methods.building.repair import Repairer
from myopia.methods.fitting import centred_logs, table_row
from myopia.methods.task import Declined, Task
from myopia.methods.walk import label_probe
from myopia.models.interface import NotInJournal
from myopia.models.journalled import JournalledModel
from myopia.study.config.schema import Config, Drafted, ModelConfig
from myopia.study.running.connect import open_model
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.progress import supervised
from myopia.study.running.runner import Runner
from myopia.trees.pool import class_named_by
from myopia.trees.prompts import Prompts
from myopia.trees.tree import Node, Question, Tree, node_path
from myopia.trees.tree_files import read_tree, write_tree


@asynccontextmanager
async def session(
    settings: ModelConfig, journal: Path, dataset: str, send: bool = True
) -> AsyncIterator[JournalledModel]:
    """A model with progress lines and an orderly Ctrl-C, for work that is not a pass over images."""
    async with (
        open_model(settings, journal, dataset, job="tree", send=send) as model,
        supervised(settings.id, Runner(model, settings.id, {}), model),
    ):
        yield model


def write_checked(tree: Tree, classes: Mapping[int, str], out: Path) -> None:
    """The file appears only if it reads back without an error."""
    with replacing(out) as draft:
        write_tree(tree, draft)
        read_tree(draft, classes)


async def draft_for_workflow(config: Config, dataset: str, out: Path) -> None:
    inputs = DatasetInputs(config, dataset, check=True)
    assert isinstance(inputs.entry.tree, Drafted)
    name, classes = inputs.entry.tree.draft, inputs.dataset.classes
    try:
        async with session(
            config.models[name], Path(config.journal, name), dataset, not config.partial
        ) as model:
            tree = await Drafter(model, classes, inputs.prompts("tree")[0]).tree()
    except NotInJournal:
        raise MyopiaError(
            f"The tree of {dataset} has yet to be drafted, and `partial` sends nothing."
        ) from None
    write_checked(tree, classes, out)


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


async def survey(
    model: JournalledModel,
    inputs: DatasetInputs,
    tree: Tree,
    examples: Sequence[Example],
    pool: Sequence[Question],
) -> Repairer:
    """Ask the tree's questions and the pool's about each image, all with the tree's own prompt."""
    task = Task(inputs.dataset.classes, inputs.prompts("tree")[0], tree)
    questions = list(dict.fromkeys([*(node.question for _, node in tree.nodes()), *pool]))
    queries = [query_for(task, question) for question in questions]
    places = asyncio.Semaphore(model.in_flight)

    async def row(example: Example) -> list[Vector] | None:
        async with places:
            picture = Picture(example, ImageSettings(max_side=inputs.entry.max_side), inputs.dataset.photos)
            try:
                return [
                    centred_logs(cell.probabilities)
                    for cell in await table_row(model, task, picture, queries)
                ]
            except Declined:
                return None

    rows = [
        (example, found)
        for example, found in zip(examples, await all_of(map(row, examples)), strict=True)
        if found
    ]
    if not rows:
        raise MyopiaError("There is no image to repair the tree with. Check --limit and --hold-out.")
    scores = {question: np.array([found[i] for _, found in rows]) for i, question in enumerate(questions)}
    return Repairer(np.array([example.label for example, _ in rows]), scores, pool)


async def proposals(model: JournalledModel, inputs: DatasetInputs, weak: Sequence[Node]) -> list[Question]:
    """New questions for the classes under each weak node. Those that name a class are dropped."""
    classes = inputs.dataset.classes
    drafter = Drafter(model, classes, inputs.prompts("tree")[0], candidates=5)
    splits = await all_of(drafter.propose(sorted(node.labels)) for node in weak)
    questions = [split.as_question() for each in splits for split in each]
    return [question for question in questions if not class_named_by(question, classes)]

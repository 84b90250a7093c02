"""Checking a tree with a model: against the class names, or on labelled images so as to repair it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from myopia.data.dataset import Example
from myopia.data.pictures import ImageSettings, Picture
from myopia.drafting.repair import Repairer
from myopia.drafting.trees import Drafter
from myopia.methods.fitting import FitData, table_row
from myopia.methods.paper.walk import label_probe
from myopia.methods.scored.answer_table import Cell, all_of, query_for
from myopia.methods.task import Task
from myopia.models.interface import Model
from myopia.runner.fit_split import FitSplit
from myopia.runner.inputs import DatasetInputs
from myopia.runner.runner import Runner
from myopia.trees.pool import class_named_by
from myopia.trees.tree import Node, Question, node_path


async def disagreements(model: Model, task: Task) -> list[str]:
    """The branches where the model, told the class and shown no image, answers otherwise than the tree."""
    task, tree, classes = replace(task, replicate="label_probe"), task.tree, task.classes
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
        share = f"{len(found)} of {len(node.labels)}"
        lines.append(f'{path} "{node.text}": differs for {share} classes.{suspicion}')
        lines += [f"    {line}" for line in found]
    return lines


async def repairer_from(
    inputs: DatasetInputs,
    task: Task,
    examples: Sequence[Example],
    pool: Sequence[Question],
    model: Model,
    runner: Runner,
) -> Repairer:
    """Ask the tree's questions and the pool's about each image, all with the tree's own prompt."""
    questions = list(dict.fromkeys([*(node.question for _, node in task.tree.nodes()), *pool]))
    queries = [query_for(task, question) for question in questions]
    found: dict[Example, list[Cell]] = {}

    def picture_of(example: Example) -> Picture:
        return Picture(example, ImageSettings(max_side=inputs.entry.max_side), inputs.dataset.photos)

    async def read_row(example: Example, picture: Picture) -> None:
        found[example] = await table_row(model, task, picture, queries)

    different = FitSplit(examples, None, inputs.survey(examples).contents, {}).training
    await runner.for_each(different, picture_of, read_row)
    answered = [example for example in examples if example in found]
    data = FitData.of(queries, [example.label for example in answered], [found[each] for each in answered])
    return Repairer(data.labels, {query.question: rows for query, rows in data.scores.items()}, pool)


async def proposals(model: Model, task: Task, weak: Sequence[Node]) -> list[Question]:
    """New questions for the classes under each weak node. Those that name a class are dropped."""
    drafter = Drafter(model, task.classes, task.prompts, candidates=5, sample=task.sample)
    splits = await all_of(drafter.propose(sorted(node.labels)) for node in weak)
    questions = [split.as_question() for each in splits for split in each]
    return [question for question in questions if not class_named_by(question, task.classes)]

"""What a user's own method can build on: asking a tree's nodes, and walking it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, raise_problems
from myopia.io.user_code import check_was_awaited
from myopia.methods.paper.walk import TextWalk
from myopia.methods.scored.answer_table import read_leads
from myopia.methods.task import Declined, Task, Verdict
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.prompts import misspelt_placeholders
from myopia.trees.tree import Leaf, Node, Tree, node_path


async def ask_node(
    model: Model,
    task: Task,
    picture: Picture | None,
    node: Node,
    *,
    prompt: str | None = None,
    before: str | Sequence[str] = (),
    draw: int = 0,
) -> Step:
    """Ask a node's question in free text, and match the reply to its answers, as the paper's walk does.

    `prompt` is a template such as "{question} Pick {choices}.", and `before` is text to put in front of it.
    `draw` asks for another independent sample. With none of them, it is the request that `tree` makes.
    """
    task = _worded(task, prompt)
    if draw:
        task = replace(task, replicate="/".join(filter(None, [task.replicate, f"draw {draw}"])))
    preface = [before] if isinstance(before, str) else before
    step, _ = await TextWalk().decider(model, task, picture, preface=preface)(node, [])
    return step


async def answer_probabilities(
    model: Model, task: Task, picture: Picture, node: Node, *, prompt: str | None = None
) -> dict[str, float]:
    """The probability of each of a node's answers. They add up to 1, and are equal if the model declines."""
    try:
        shares = await read_leads(model, _worded(task, prompt), picture, node)
    except Declined:
        return dict.fromkeys(node.answers, 1 / len(node.answers))
    return dict(zip(node.answers, shares.probabilities.tolist(), strict=True))


async def walk(tree: Tree, decide: Callable[[Node], Awaitable[Step | Sequence[Step]]]) -> Verdict:
    """Go from the root to a leaf. `decide` gives a node's step, or several, of which the last one counts."""
    steps: list[Step] = []
    taken: list[str] = []
    node: Node | Leaf = tree.root
    while isinstance(node, Node):
        decided = await decide(node)
        check_was_awaited(*decided if isinstance(decided, Sequence) else [decided])
        at_this_node = [decided] if isinstance(decided, Step) else decided
        steps += [step.model_copy(update={"node": node_path(taken)}) for step in at_this_node]
        if (answer := at_this_node[-1].answer) is None:
            return Verdict(None, steps)
        if answer not in node.children:
            raise MyopiaError(f'"{answer}" is not an answer to "{node.text}", which has {node.answers}.')
        taken.append(answer)
        node = node.children[answer]
    return Verdict(node.label, steps) if node.is_decided else Verdict(None, steps, "unidentified")


def _worded(task: Task, prompt: str | None) -> Task:
    raise_problems("prompt=", misspelt_placeholders(prompt or ""))
    return replace(task, given_tree=replace(task.tree, node_prompt=prompt)) if prompt else task

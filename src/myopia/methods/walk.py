"""The one walk down a tree, and the ways to put a node's question: the paper's, its probes', and a user's."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, raise_problems
from myopia.io.user_code import check_was_awaited
from myopia.methods.scored.answer_table import ask_again, query_for, read_leads
from myopia.methods.task import (
    PROBE_TOKENS,
    REPLY_TOKENS,
    Declined,
    Task,
    Verdict,
    image_description,
    step_from,
    user_message,
)
from myopia.models.interface import Message, Model, RequestKind
from myopia.records import Step
from myopia.trees import matching
from myopia.trees.prompts import misspelt_placeholders
from myopia.trees.strict_reading import read_strictly
from myopia.trees.tree import Leaf, Node, Tree, node_path


async def walk(
    tree: Tree,
    decide: Callable[[Node], Awaitable[Step | Sequence[Step]]],
    turn: Callable[[Node, Step], str | None] = lambda node, step: step.answer,
) -> Verdict:
    """Go from the root to a leaf. `decide` gives a node's step, or several, of which the last one counts.

    `turn` gives the branch to take after that step, or None to stop there.
    """
    steps: list[Step] = []
    taken: list[str] = []
    node: Node | Leaf = tree.root
    while isinstance(node, Node):
        try:
            decided = await decide(node)
        except Declined as declined:
            decided = Step(question=node.text, reply=None, answer=None, reason=declined.reason)
        at_this_node = decided if isinstance(decided, Sequence) else [decided]
        check_was_awaited(*at_this_node)
        *earlier, last = (step.model_copy(update={"node": node_path(taken)}) for step in at_this_node)
        steps += [*earlier, last]
        if (branch := turn(node, last)) is None:
            return Verdict(None, steps, last.reason if last.answer is None else None)
        if branch not in node.children:
            raise MyopiaError(f'"{branch}" is not an answer to "{node.text}", which has {node.answers}.')
        taken.append(branch)
        node = node.children[branch]
    return Verdict(node.label, steps) if node.is_decided else Verdict(None, steps, "unidentified")


@dataclass(frozen=True)
class TextWalk:
    """A walk in which the model answers in free text."""

    history: Literal["chat", "inline"] | None = None
    descriptions: Literal["node", "all"] | None = None
    template: str = "tree_node"
    max_tokens: int = REPLY_TOKENS
    sends_temperature: bool = True  # the 2025 harness left it out of tree requests

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        said = []
        chat = []
        if self.descriptions:
            description = await image_description(model, task, picture)
            said = [task.fill("image_description_prefix", description=description)]
        if self.history == "inline":
            said.append(task.fill("history_heading"))
        if self.history == "chat":
            chat = [Message("system", (task.fill("tree_system_instruction"),)), user_message(picture)]
        return await walk(task.tree, partial(self.ask, model, task, picture, said, chat))

    async def ask(
        self,
        model: Model,
        task: Task,
        picture: Picture | None,
        said: list[str],
        chat: list[Message],
        node: Node,
    ) -> Step:
        """The question follows the texts in `said`, or the turns in `chat`. A history is added to them."""
        texts = list(said)
        answers = node.offered.answers
        if self.descriptions:
            texts.append(task.described_classes(node.labels if self.descriptions == "node" else task.classes))
        shown = None if chat else picture
        is_numbered = self.template == "tree_node_numbered"
        message = user_message(shown, *texts, task.question_prompt(node.offered, self.template))
        kind: RequestKind = "numbered_answer" if is_numbered else "answer"
        request = task.request(*chat, message, max_tokens=self.max_tokens, kind=kind, question=node.offered)
        if not self.sends_temperature:
            sample = f"{request.sample or ''}/listed under {task.temperature:g}"
            request = replace(request, temperature=None, sample=sample)
        reply = await model.ask(request)
        step = step_from(node.text, reply)
        if is_numbered:
            step.answer = matching.parse_option_number(reply.text, answers)
            step.several_answers = matching.holds_several_numbers(reply.text, range(1, len(answers) + 1))
        elif task.matcher:
            step.answer = matching.match_answer(reply.text, answers, task.matcher)
            step.several_answers = matching.holds_several_answers(reply.text, answers)
        else:
            step.answer = read_strictly(reply.text, answers)
            if step.answer is None and reply.outcome == "answered":
                again = await ask_again(model, task, shown, query_for(task, node.offered), reply.text, chat)
                step.reply = f"{reply.text} | {again.text}"
                step.answer = again.answer
        step.answer = node.lead_for(step.answer)
        if self.history == "inline":
            said.append(task.fill("history_step", question=step.question, answer=step.answer))
        if self.history == "chat":
            chat += [message, Message("assistant", (step.reply or "",))]
        return step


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
    return await plain.ask(model, task, picture, [before] if isinstance(before, str) else [*before], [], node)


async def answer_probabilities(
    model: Model, task: Task, picture: Picture, node: Node, *, prompt: str | None = None
) -> dict[str, float]:
    """The probability of each of a node's answers. They add up to 1, and are equal if the model declines."""
    try:
        shares = await read_leads(model, _worded(task, prompt), picture, node)
    except Declined:
        return dict.fromkeys(node.answers, 1 / len(node.answers))
    return dict(zip(node.answers, shares.probabilities.tolist(), strict=True))


def _worded(task: Task, prompt: str | None) -> Task:
    raise_problems("prompt=", misspelt_placeholders(prompt or ""))
    return replace(task, given_tree=replace(task.tree, node_prompt=prompt)) if prompt else task


@dataclass(frozen=True)
class Arm:
    """A walk that is told the label. It stops at a wrong or unreadable answer, unless it is `put_right`."""

    template: str = "tree_node"
    put_right: bool = False
    names_the_class: bool = False  # in one conversation, and shows no image

    async def __call__(self, model: Model, task: Task, picture: Picture | None, label: int) -> Verdict:
        def turn(node: Node, step: Step) -> str | None:
            right = node.answers_for(label)
            step.right = step.answer in right
            return step.answer if step.right else right[0] if self.put_right else None

        chat = []
        if self.names_the_class:
            system = task.fill("label_conditioned_system", class_name=task.classes[label])
            chat = [Message("system", (system,))]
        asking = TextWalk(history="chat" if chat else None, template=self.template, max_tokens=PROBE_TOKENS)
        return await walk(task.tree, partial(asking.ask, model, task, picture, [], chat), turn)


@dataclass(frozen=True, eq=False)
class Probe:
    arms: Mapping[str, Arm]  # each is a run of its own


plain = TextWalk()
with_history = TextWalk(history="chat")
with_descriptions = TextWalk(descriptions="node")
with_history_2025 = TextWalk(history="inline", sends_temperature=False)
with_descriptions_2025 = TextWalk(descriptions="all", sends_temperature=False)
label_probe = Arm(put_right=True, names_the_class=True)
by_label = Probe({"": label_probe})
by_image = Probe({"": Arm(put_right=True)})
with_global_list = Probe({"local_list": Arm(), "global_list": Arm("tree_node_global_list")})
with_numbered_answers = Probe({"free_form": Arm(), "constrained": Arm("tree_node_numbered")})

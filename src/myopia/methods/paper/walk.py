"""The one walk down a tree, and the ways to put a node's question in the paper's conditions and probes."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from myopia.data.pictures import Picture
from myopia.methods.scored.answer_table import ask_again, query_for, settled
from myopia.methods.task import (
    PROBE_TOKENS,
    REPLY_TOKENS,
    Declined,
    Task,
    Verdict,
    image_description,
    reason_for,
    step_from,
    user_message,
)
from myopia.models.interface import Message, Model
from myopia.records import Reason, Step
from myopia.trees.matching import (
    holds_several_answers,
    holds_several_numbers,
    match_answer,
    parse_option_number,
)
from myopia.trees.strict_reading import read_strictly
from myopia.trees.tree import Leaf, Node, Tree, node_path

History = Sequence[tuple[Node, Step]]
Decide = Callable[[Node, History], Awaitable[tuple[Step, Reason]]]
Turn = Callable[[Node, str | None], str | None]


async def walk(tree: Tree, decide: Decide, turn: Turn = lambda node, answer: answer) -> Verdict:
    """`decide` asks a node. `turn` gives the branch to take after an answer, or None to stop there."""
    history: list[tuple[Node, Step]] = []
    taken: list[str] = []
    node: Node | Leaf = tree.root
    while isinstance(node, Node):
        try:
            step, reason = await decide(node, history)
        except Declined as declined:
            step, reason = Step(question=node.text, reply=None, answer=None), declined.reason
        step.node = node_path(taken)
        history.append((node, step))
        branch = turn(node, step.answer)
        if branch is None:
            return Verdict(None, [step for _, step in history], reason if step.answer is None else None)
        taken.append(branch)
        node = node.children[branch]
    steps = [step for _, step in history]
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
        preface = []
        if self.descriptions:
            description = await image_description(model, task, picture)
            preface = [task.fill("image_description_prefix", description=description)]
        opening = []
        if self.history == "chat":
            opening = [Message("system", (task.fill("tree_system_instruction"),)), user_message(picture)]
        return await walk(task.tree, self.decider(model, task, picture, opening, preface))

    def decider(
        self,
        model: Model,
        task: Task,
        picture: Picture | None,
        opening: Sequence[Message] = (),
        preface: Sequence[str] = (),
    ) -> Decide:
        def conversation(node: Node, history: History) -> list[Message]:
            prompt = task.question_prompt(node.offered, self.template)
            if self.history == "chat":
                messages = list(opening)
                for earlier, step in history:
                    messages.append(user_message(None, task.question_prompt(earlier.offered, self.template)))
                    messages.append(Message("assistant", (step.reply or "",)))
                return [*messages, user_message(None, prompt)]
            texts = list(preface)
            if self.descriptions:
                texts.append(
                    task.described_classes(node.labels if self.descriptions == "node" else task.classes)
                )
            if self.history == "inline":
                texts.append(task.fill("history_heading"))
                texts += [task.fill("history_step", question=s.question, answer=s.answer) for _, s in history]
            return [user_message(picture, *texts, prompt)]

        async def decide(node: Node, history: History) -> tuple[Step, Reason]:
            is_numbered = self.template == "tree_node_numbered"
            request = task.request(
                *conversation(node, history),
                max_tokens=self.max_tokens,
                kind="numbered_answer" if is_numbered else "answer",
                question=node.offered,
            )
            if not self.sends_temperature:
                sample = f"{request.sample or ''}/listed under {task.temperature:g}"
                request = replace(request, temperature=None, sample=sample)
            reply = await model.ask(request)
            answers = node.offered.answers
            if is_numbered:
                answer = parse_option_number(reply.text, answers)
                several = holds_several_numbers(reply.text, range(1, len(answers) + 1))
            elif task.matcher:
                answer = match_answer(reply.text, answers, task.matcher)
                several = holds_several_answers(reply.text, answers)
            else:
                before, query = request.messages[:-1], query_for(task, node.offered)
                again = partial(ask_again, model, task, None if before else picture, query, before=before)
                step = step_from(node.text, reply, read_strictly(reply.text, answers))
                step.answer = node.lead_for((await settled(step, reply, again)).answer)
                return step, reason_for(reply)
            step = step_from(node.text, reply, node.lead_for(answer), several_answers=several)
            return step, reason_for(reply)

        return decide


async def label_probe(model: Model, task: Task, picture: Picture | None, label: int) -> Verdict:
    """Every question on a class's true path, in one conversation that names the class and shows no image."""
    system = Message("system", (task.fill("label_conditioned_system", class_name=task.classes[label]),))
    decide = TextWalk("chat", max_tokens=PROBE_TOKENS).decider(model, task, None, [system])
    return await walk(task.tree, _judged(decide, label), _along_true_path(label))


async def image_probe(model: Model, task: Task, picture: Picture | None, label: int) -> Verdict:
    """Every question on an image's true path, each on its own."""
    decide = TextWalk(max_tokens=PROBE_TOKENS).decider(model, task, picture)
    return await walk(task.tree, _judged(decide, label), _along_true_path(label))


@dataclass(frozen=True)
class FormatProbe:
    """A walk that stops at its first wrong or unreadable answer."""

    template: str

    async def __call__(self, model: Model, task: Task, picture: Picture | None, label: int) -> Verdict:
        decide = TextWalk(template=self.template, max_tokens=PROBE_TOKENS).decider(model, task, picture)
        return await walk(
            task.tree, _judged(decide, label), lambda n, a: a if a in n.answers_for(label) else None
        )


def _judged(decide: Decide, label: int) -> Decide:
    async def judged(node: Node, history: History) -> tuple[Step, Reason]:
        step, reason = await decide(node, history)
        step.right = step.answer in node.answers_for(label)
        return step, reason

    return judged


def _along_true_path(label: int) -> Turn:
    def turn(node: Node, answer: str | None) -> str:
        right = node.answers_for(label)
        return answer if answer in right else right[0]

    return turn


@dataclass(frozen=True, eq=False)
class Probe:
    """Unlike a classifier it is told the label. Each arm is a run of its own."""

    arms: Mapping[str, Callable[[Model, Task, Picture | None, int], Awaitable[Verdict]]]


plain = TextWalk()
with_history = TextWalk(history="chat")
with_descriptions = TextWalk(descriptions="node")
with_history_2025 = TextWalk(history="inline", sends_temperature=False)
with_descriptions_2025 = TextWalk(descriptions="all", sends_temperature=False)
by_label = Probe({"": label_probe})
by_image = Probe({"": image_probe})
with_global_list = Probe(
    {"local_list": FormatProbe("tree_node"), "global_list": FormatProbe("tree_node_global_list")}
)
with_numbered_answers = Probe(
    {"free_form": FormatProbe("tree_node"), "constrained": FormatProbe("tree_node_numbered")}
)

"""Methods that name the class in one request."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from myopia.data.pictures import Picture
from myopia.methods.scored.answer_table import Query, ask_again, settled
from myopia.methods.task import (
    REPLY_TOKENS,
    Task,
    Verdict,
    image_description,
    reason_for,
    step_from,
    user_message,
)
from myopia.models.interface import Model, RequestKind
from myopia.trees.matching import (
    holds_several_class_ids,
    holds_several_final_answers,
    parse_class_id,
    parse_final_answer,
)
from myopia.trees.prompts import fill
from myopia.trees.strict_reading import read_class_strictly
from myopia.trees.tree import Leaf, Node, Question


@dataclass(frozen=True)
class OneRequest:
    prompt: Callable[[Task], str]
    parse: Callable[[str | None, Mapping[int, str]], int | None]
    max_tokens: int = REPLY_TOKENS
    described: bool = False
    holds_several: Callable[[str | None, Mapping[int, str]], bool] = holds_several_class_ids
    kind: RequestKind = "class"

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        texts = [self.prompt(task)]
        if self.described:
            description = await image_description(model, task, picture)
            about_image = task.fill("zero_shot_image_description_prefix", description=description)
            texts = [about_image, task.described_classes(task.classes), *texts]
        reply = await model.ask(
            task.request(user_message(picture, *texts), max_tokens=self.max_tokens, kind=self.kind)
        )
        label = self.parse(reply.text, task.classes)
        if label is None:
            return Verdict(None, [step_from(texts[-1], reply, None)], reason_for(reply))
        several = self.holds_several(reply.text, task.classes)
        return Verdict(label, [step_from(texts[-1], reply, task.classes[label], several_answers=several)])


@dataclass(frozen=True)
class ByName:
    """Asks for the class's name. It is not the paper's method, so the reply is read strictly."""

    prompt: Callable[[Task], str]
    second_prompt: Callable[[Task], str]
    max_tokens: int = REPLY_TOKENS

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        prompt, labels = self.prompt(task), {name: label for label, name in task.classes.items()}
        reply = await model.ask(task.request(user_message(picture, prompt), max_tokens=self.max_tokens))
        label = read_class_strictly(reply.text, task.classes)
        query = Query(Question(prompt, tuple(labels)), self.second_prompt(task))
        step = step_from(prompt, reply, None if label is None else task.classes[label])
        step = await settled(step, reply, partial(ask_again, model, task, picture, query))
        if step.answer is None:
            return Verdict(None, [step], reason_for(reply))
        return Verdict(labels[step.answer], [step])


def _by_id(task: Task) -> str:
    return fill(task.prompts.zero_shot[task.prompt], **task.class_lists)


def _whole_tree(task: Task) -> str:
    named = replace(task.tree, names=task.classes)

    def lines(node: Node, indent: str) -> Iterator[str]:
        for answer, child in node.children.items():
            if isinstance(child, Leaf):
                yield f"{indent}- {answer}: the class is {named.name_of(child)}"
            else:
                yield f"{indent}- {answer}: {child.text}"
                yield from lines(child, indent + "  ")

    return task.fill("tree_whole", outline="\n".join([task.tree.root.text, *lines(task.tree.root, "")]))


zero_shot = OneRequest(_by_id, parse_class_id)
zero_shot_described = OneRequest(_by_id, parse_class_id, described=True)
zero_shot_named = ByName(
    lambda task: task.fill("zero_shot_named"), lambda task: task.fill("zero_shot_scored")
)
chain_of_thought = OneRequest(
    lambda task: task.fill("cot"),
    parse_final_answer,
    max_tokens=300,
    kind="prose",
    holds_several=holds_several_final_answers,
)
whole_tree = ByName(_whole_tree, _whole_tree, max_tokens=30)

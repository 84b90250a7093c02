"""Methods that name the class in one request."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from myopia.data.pictures import Picture
from myopia.methods.scored.answer_table import Query, ask_again
from myopia.methods.task import REPLY_TOKENS, Task, Verdict, image_description, step_from, user_message
from myopia.models.interface import Model, RequestKind
from myopia.trees import matching
from myopia.trees.prompts import fill
from myopia.trees.strict_reading import read_class_strictly
from myopia.trees.tree import Leaf, Node, Question


@dataclass(frozen=True)
class OneRequest:
    """Asks for the class's id, and reads it as the paper does."""

    template: str | None = None  # or else the run's own zero-shot prompt
    parse: Callable[[str | None, Mapping[int, str]], int | None] = matching.parse_class_id
    holds_several: Callable[[str | None, Mapping[int, str]], bool] = matching.holds_several_class_ids
    max_tokens: int = REPLY_TOKENS
    kind: RequestKind = "class"
    described: bool = False

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        prompts = task.prompts
        template = prompts.templates[self.template] if self.template else prompts.zero_shot[task.prompt]
        texts = [fill(template, **task.class_lists)]
        if self.described:
            description = await image_description(model, task, picture)
            about_image = task.fill("zero_shot_image_description_prefix", description=description)
            texts = [about_image, task.described_classes(task.classes), *texts]
        request = task.request(user_message(picture, *texts), max_tokens=self.max_tokens, kind=self.kind)
        step = step_from(texts[-1], await model.ask(request))
        if (label := self.parse(step.reply, task.classes)) is None:
            return Verdict(None, [step], step.reason)
        step.answer = task.classes[label]
        step.several_answers = self.holds_several(step.reply, task.classes)
        return Verdict(label, [step])


async def _by_name(model: Model, task: Task, picture: Picture, prompt: str, again: str, cap: int) -> Verdict:
    """It is not the paper's method, so the reply is read strictly. `again` follows an unclear one."""
    labels = {name: label for label, name in task.classes.items()}
    reply = await model.ask(task.request(user_message(picture, prompt), max_tokens=cap))
    step = step_from(prompt, reply)
    if (label := read_class_strictly(reply.text, task.classes)) is not None:
        step.answer = task.classes[label]
    elif reply.outcome == "answered":
        query = Query(Question(prompt, tuple(labels)), again)
        second = await ask_again(model, task, picture, query, reply.text)
        step.reply, step.answer = f"{reply.text} | {second.text}", second.answer
    return Verdict(None, [step], step.reason) if step.answer is None else Verdict(labels[step.answer], [step])


async def zero_shot_named(model: Model, task: Task, picture: Picture) -> Verdict:
    prompts = task.fill("zero_shot_named"), task.fill("zero_shot_scored")
    return await _by_name(model, task, picture, *prompts, cap=REPLY_TOKENS)


async def whole_tree(model: Model, task: Task, picture: Picture) -> Verdict:
    named = replace(task.tree, names=task.classes)

    def lines(node: Node, indent: str) -> Iterator[str]:
        for answer, child in node.children.items():
            if isinstance(child, Leaf):
                yield f"{indent}- {answer}: the class is {named.name_of(child)}"
            else:
                yield f"{indent}- {answer}: {child.text}"
                yield from lines(child, indent + "  ")

    prompt = task.fill("tree_whole", outline="\n".join([task.tree.root.text, *lines(task.tree.root, "")]))
    return await _by_name(model, task, picture, prompt, prompt, cap=30)


zero_shot = OneRequest()
zero_shot_described = OneRequest(described=True)
chain_of_thought = OneRequest(
    "cot", matching.parse_final_answer, matching.holds_several_final_answers, 300, "prose"
)

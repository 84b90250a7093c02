"""What a method is given, and what it gives back."""

import json
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from myopia.config.schema import Matcher
from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.models.interface import Message, Model, Reply, Request, RequestKind
from myopia.records import Reason, Status, Step
from myopia.trees.pool import Pool
from myopia.trees.prompts import Prompts, class_lists, fill, fill_question
from myopia.trees.strict_reading import sounds_like_a_refusal
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Leaf, Node, Question, Tree

REPLY_TOKENS = 100
PROBE_TOKENS = 30


@dataclass(frozen=True)
class Verdict:
    label: int | None  # None: the replies gave no class. A failure of ours raises instead.
    steps: list[Step] = field(default_factory=list)
    reason: Reason | None = None
    confidence: float | None = None
    status: Status | None = None  # from a kept classifier


@dataclass(frozen=True)
class Task:
    """Everything that is the same for all images of a run."""

    classes: Mapping[int, str]
    prompts: Prompts
    given_tree: Tree | None = None
    descriptions: Mapping[int, str] = field(default_factory=dict)
    pool: Pool = field(default_factory=Pool)
    matcher: Matcher | None = None  # the paper's parser for its walks; with None they read strictly
    temperature: float = 0.7
    prompt: int = 0
    sample: str | None = None  # the study's own label
    replicate: str | None = None  # what tells this repeat, or this probe's control, from the others
    traits: TraitTable | None = None

    @property
    def tree(self) -> Tree:
        if self.given_tree is None:
            raise MyopiaError("This method needs a tree, and none was given.")
        return self.given_tree

    @cached_property
    def class_lists(self) -> dict[str, str]:
        return class_lists(self.classes)

    def fill(self, template: str, **values: object) -> str:
        return fill(self.prompts.templates[template], **self.class_lists, **values)

    def question_prompt(self, question: Question, template: str = "tree_node") -> str:
        own = self.tree.node_prompt if template == "tree_node" else None
        return fill_question(own or self.prompts.templates[template], question, **self.class_lists)

    def described_classes(self, labels: Collection[int]) -> str:
        chosen = {str(label): text for label, text in self.descriptions.items() if label in labels}
        return self.fill("class_descriptions_prefix", descriptions=json.dumps(chosen))

    def request(
        self,
        *messages: Message,
        max_tokens: int = REPLY_TOKENS,
        draw: int = 0,
        kind: RequestKind = "class",
        question: Question | None = None,
    ) -> Request:
        """A request at this run's temperature. `draw` asks for a further, independent sample."""
        labels = [self.sample, self.replicate, f"draw {draw}" if draw else None]
        sample = "/".join(filter(None, labels)) or None
        return Request(messages, max_tokens, self.temperature, sample, kind=kind, question=question)


Method = Callable[[Model, Task, Picture], Awaitable[Verdict]]


class Declined(Exception):
    """The model refused, was filtered or was cut off on a reply that a method cannot do without."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def as_one_question(task: Task) -> Task:
    """Zero-shot as a tree with a single node, so that it is decoded and fitted by the same code."""
    root = Node(task.fill("zero_shot_scored"), {name: Leaf(label) for label, name in task.classes.items()})
    return replace(task, given_tree=Tree(root, node_prompt="{question}"))


def answered(reply: Reply) -> Reply:
    if reply.outcome != "answered":
        raise Declined(reply.outcome)
    return reply


def user_message(picture: Picture | None, *texts: str) -> Message:
    if picture is None:
        return Message("user", texts)
    return Message("user", (picture, *texts) if picture.settings.first else (*texts, picture))


def step_from(question: str, reply: Reply) -> Step:
    """As yet without an answer."""
    refusal = sounds_like_a_refusal(reply.text or "")
    reason = reason_for(reply)
    return Step(question=question, reply=reply.text, answer=None, likely_refusal=refusal, reason=reason)


def reason_for(reply: Reply) -> Reason:
    """Why a reply that matched nothing did so."""
    return "unmatched" if reply.outcome == "answered" else reply.outcome


async def image_description(model: Model, task: Task, picture: Picture) -> str:
    """Asked once for each image and model, whatever the condition, temperature or repeat."""
    request = task.request(user_message(picture, task.prompts.templates["describe_image"]), kind="prose")
    request = replace(request, sample=task.sample, any_temperature=True)
    return answered(await model.ask(request)).text or ""

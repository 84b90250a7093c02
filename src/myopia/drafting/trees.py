"""Having a model write a tree: it proposes questions for a node, scores them, and the best is kept."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from myopia.errors import MyopiaError, listed
from myopia.methods.scored.answer_table import all_of
from myopia.models.interface import Message, Model, Request
from myopia.trees.pool import class_named_by
from myopia.trees.prompts import Prompts, fill
from myopia.trees.tree import Leaf, Node, Question, Tree


class Strict(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False}, str_strip_whitespace=True)


class Branch(Strict):
    key: str
    value: list[int]


class Split(Strict):
    question: str
    answers: list[Branch]

    @property
    def branches(self) -> list[Branch]:
        return [branch for branch in self.answers if branch.value]

    def as_question(self) -> Question:
        return Question(self.question, tuple(branch.key for branch in self.branches))


class Proposal(Strict):
    questions: list[Split]


class Evaluation(Strict):
    candidate: int
    clarity: int
    completeness: int
    visual_relevance: int
    logical_grouping: int
    even_split: int


class Evaluations(Strict):
    evaluations: list[Evaluation]


Parsed = TypeVar("Parsed", bound=BaseModel)


class Unusable(MyopiaError):
    """Every attempt gave a reply with something wrong in it."""


def split_problem(split: Split, labels: Sequence[int]) -> str:
    placed = [label for branch in split.answers for label in branch.value]
    keys = [branch.key.lower() for branch in split.branches]
    found = {
        "puts {} under no answer": sorted(set(labels) - set(placed)),
        "uses {}, which are not ids at this node": sorted(set(placed) - set(labels)),
        "puts {} under more than one answer": sorted({label for label in placed if placed.count(label) > 1}),
        "sends every class the same way": len(keys) < 2,
        "has an empty or repeated answer": "" in keys or len(set(keys)) < len(keys),
        "has no text": not split.question,
    }
    return " ".join(f'"{split.question}" {problem.format(ids)}.' for problem, ids in found.items() if ids)


@dataclass(frozen=True)
class Drafter:
    model: Model
    classes: Mapping[int, str]
    prompts: Prompts
    candidates: int = 3
    attempts: int = 4
    sample: str | None = None

    async def tree(self) -> Tree:
        root = await self._node(sorted(self.classes), [])
        if isinstance(root, Leaf):
            raise MyopiaError("A tree needs at least two classes.")
        return Tree(root, names=self.classes)

    async def propose(self, labels: Sequence[int], past: Sequence[str] = ()) -> list[Split]:
        """Questions that each divide these classes, with every class under exactly one answer."""
        prompt = self.fill("draft_generator", labels, count=self.candidates, past=json.dumps(list(past)))
        try:
            return await self.usable(prompt, Proposal, lambda split: split_problem(split, labels))
        except Unusable as error:
            names = listed([self.classes[label] for label in labels], 8)
            raise self.failure(f"question for {names}", error) from None

    def failure(self, wanted: str, reason: object) -> Unusable:
        return Unusable(
            f"No usable {wanted} in {self.attempts} attempts. The last reply: {reason} "
            "Use a stronger model, or raise --attempts."
        )

    async def _node(self, labels: Sequence[int], past: Sequence[str]) -> Node | Leaf:
        if len(labels) == 1:
            return Leaf(labels[0])
        split = await self._best(await self.propose(labels, past), labels)
        children = await all_of(
            self._node(sorted(branch.value), [*past, f"{split.question} {branch.key}"])
            for branch in split.branches
        )
        return Node(split.question, dict(zip(split.as_question().answers, children, strict=True)))

    async def _best(self, splits: list[Split], labels: Sequence[int]) -> Split:
        splits = [each for each in splits if not class_named_by(each.as_question(), self.classes)] or splits
        if len(splits) == 1:
            return splits[0]
        numbered = json.dumps({number: split.model_dump() for number, split in enumerate(splits, start=1)})
        prompt = self.fill("draft_evaluator", labels, candidates=numbered)
        try:
            evaluations = (await self._ask_until_usable(prompt, Evaluations, lambda _: [])).evaluations
        except Unusable:
            evaluations = []
        totals = {e.candidate: sum(e.model_dump(exclude={"candidate"}).values()) for e in evaluations}

        def merit(number: int) -> tuple[int, int]:
            return totals.get(number, 0), -max(len(branch.value) for branch in splits[number - 1].answers)

        return splits[max(range(1, len(splits) + 1), key=merit) - 1]

    def fill(self, template: str, labels: Sequence[int], **values: object) -> str:
        classes = json.dumps({label: self.classes[label] for label in labels}, ensure_ascii=False)
        return fill(self.prompts.templates[template], classes=classes, **values)

    async def usable(
        self, prompt: str, shape: type[Any], problem_of: Callable[[Any], str | None]
    ) -> list[Any]:
        """Those `questions` of a proposal that have no problem. It is asked again until there is one."""

        def problems(proposal: Any) -> list[str]:
            found = [problem_of(each) or "" for each in proposal.questions] or ["It holds no question."]
            return found if all(found) else []

        proposal = await self._ask_until_usable(prompt, shape, problems)
        return [each for each in proposal.questions if not problem_of(each)]

    async def _ask_until_usable(
        self, prompt: str, shape: type[Parsed], problems_of: Callable[[Parsed], list[str]]
    ) -> Parsed:
        messages = [Message("user", (prompt,))]
        for _ in range(self.attempts):
            request = Request(tuple(messages), sample=self.sample, schema=shape.model_json_schema())
            reply = await self.model.ask(request)
            braces = re.search(r"\{.*\}", reply.text or "", re.DOTALL)
            try:
                parsed = shape.model_validate_json(braces.group() if braces else "")
                problems = problems_of(parsed)
            except ValidationError:
                problems = ["It is not JSON of the form asked for."]
            if not problems:
                return parsed
            complaint = fill(self.prompts.templates["draft_retry"], problems=" ".join(problems))
            messages += [Message("assistant", (reply.text or "(no reply)",)), Message("user", (complaint,))]
        raise Unusable(" ".join(problems))

"""Having a model write a tree, a pool of questions or a trait table from the class names.

The names and fields of the `Strict` classes are sent as a JSON schema, and so are the complaints about a
reply. Changing them buys every draft anew.
"""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from myopia.data.class_lookup import fold
from myopia.data.sampling import in_turns
from myopia.errors import MyopiaError, listed
from myopia.methods.scored.answer_table import all_of
from myopia.methods.task import PROBE_TOKENS
from myopia.models.interface import Message, Model, Request
from myopia.trees.pool import class_named_by, is_sound
from myopia.trees.prompts import Prompts, fill, fill_question
from myopia.trees.strict_reading import read_strictly
from myopia.trees.trait_files import MAX_TRAITS, trait_of
from myopia.trees.traits import Trait, TraitTable
from myopia.trees.tree import Leaf, Node, Question, Tree

POOL_SIZE = 20
CLASSES_IN_A_PROMPT = 50
ROUNDS = 3

FIRST_TRAITS = 12
FURTHER_TRAITS = 3  # in each later round
MAX_PAIRS_COUNTED = 100_000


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

    def naming_problem(self, question: Question) -> str | None:
        name = class_named_by(question, self.classes)
        return f'"{question.text}" names the class "{name}".' if name else None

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


class PoolQuestion(Strict):
    question: str
    answers: list[str]


class PoolProposal(Strict):
    questions: list[PoolQuestion]


async def draft_pool(
    drafter: Drafter, count: int, known: Sequence[Question] = (), confused: Sequence[tuple[int, int]] = ()
) -> list[Question]:
    """Up to `count` new questions: about the `confused` pairs of classes, or else about all classes."""
    labels = sorted(drafter.classes)
    groups: Sequence[Sequence[int]] = confused or [
        labels[start : start + CLASSES_IN_A_PROMPT] for start in range(0, len(labels), CLASSES_IN_A_PROMPT)
    ]
    pool = {question.text.casefold(): question for question in known}
    start = len(pool)
    for _ in range(ROUNDS):
        each = math.ceil((count + start - len(pool)) / len(groups))
        past = list(pool.values())
        proposals = await all_of(_propose_questions(drafter, group, each, past) for group in groups)
        before = len(pool)
        # In turns, so that the first groups do not use up the count.
        for question in in_turns(found for found, _ in proposals):
            pool.setdefault(question.text.casefold(), question)
        if len(pool) == before or len(pool) - start >= count:
            break
    if len(pool) == start:
        reason = next((problem for _, problem in proposals if problem), None)
        raise drafter.failure("question", reason or "It held only questions that the pool has.")
    return list(pool.values())[start:][:count]


async def _propose_questions(
    drafter: Drafter, labels: Sequence[int], count: int, known: Sequence[Question]
) -> tuple[list[Question], str]:
    """The usable questions, or none and what was wrong."""

    def problem(each: PoolQuestion) -> str | None:
        if not is_sound(each.question, each.answers):
            return f'"{each.question}" needs a text and at least two different answers.'
        return drafter.naming_problem(Question(each.question, tuple(each.answers)))

    past = json.dumps([question.text for question in known], ensure_ascii=False)
    prompt = drafter.fill("draft_pool", labels, count=count, past=past)
    try:
        usable = await drafter.usable(prompt, PoolProposal, problem)
    except Unusable as error:
        return [], str(error)
    return [Question(each.question, tuple(each.answers)) for each in usable], ""


@dataclass
class TraitDraft:
    traits: list[Trait] = field(default_factory=list)
    disputed: list[str] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)  # questions, kept or not

    @property
    def table(self) -> TraitTable:
        return TraitTable(self.traits)


async def draft_traits(drafter: Drafter, count: int) -> TraitDraft:
    """Until all classes are told apart, or `attempts` rounds in a row have parted none."""
    draft, fruitless = TraitDraft(), 0
    while (pairs := _pairs_left(draft, drafter)) and fruitless < drafter.attempts:
        labels = list(dict.fromkeys(label for pair in pairs for label in pair))[:CLASSES_IN_A_PROMPT]
        wanted = FURTHER_TRAITS if draft.tried else count
        try:
            splits = await _propose_traits(drafter, labels, wanted, draft.tried)
        except Unusable as error:
            if draft.traits:
                break
            raise drafter.failure("trait", error) from None
        for split in splits[: MAX_TRAITS - len(draft.traits)]:
            if fold(split.question) not in map(fold, draft.tried):
                draft.tried.append(split.question)
                await _add_checked(draft, drafter, split)
        fruitless = fruitless + 1 if _pairs_left(draft, drafter) == pairs else 0
    return draft


def _pairs_left(draft: TraitDraft, drafter: Drafter) -> list[tuple[int, int]]:
    return list(islice(draft.table.not_told_apart(drafter.classes), MAX_PAIRS_COUNTED))


async def _propose_traits(
    drafter: Drafter, labels: Sequence[int], count: int, tried: Sequence[str]
) -> list[Split]:
    def problem(split: Split) -> str | None:
        answers = {fold(branch.key) for branch in split.branches}
        if not split.question or len(answers - {""}) < 2 or any("|" in answer for answer in answers):
            return f'"{split.question}" needs a text, and two different answers that have classes.'
        if unknown := {label for branch in split.branches for label in branch.value} - drafter.classes.keys():
            return f'"{split.question}" uses {sorted(unknown)}, which are not ids.'
        return drafter.naming_problem(split.as_question())

    prompt = drafter.fill("draft_traits", labels, count=count, past=json.dumps(tried, ensure_ascii=False))
    return await drafter.usable(prompt, Proposal, problem)


async def _add_checked(draft: TraitDraft, drafter: Drafter, split: Split) -> None:
    """A cell allows what was proposed and what the check answered, so a doubt never makes a branch false."""
    cells = {label: [each.key for each in split.branches if label in each.value] for label in drafter.classes}
    proposed = trait_of(split.question, cells)
    answers = await all_of(_checked(drafter, proposed, name) for name in drafter.classes.values())
    disputed = []
    for (label, name), answer in zip(drafter.classes.items(), answers, strict=True):
        if answer:
            cells[label].append(answer)
            disputed += [] if proposed.allows(label, answer) else [f'{name} on "{split.question}"']
    trait = trait_of(split.question, cells)
    if len(set(trait.cells.values())) > 1:
        draft.traits.append(trait)
        draft.disputed += disputed


async def _checked(drafter: Drafter, trait: Trait, name: str) -> str | None:
    """None where the reply gives no single answer, as when the question does not apply."""
    prompt = fill_question(drafter.prompts.templates["draft_trait_check"], trait.question, class_name=name)
    answers, messages = trait.question.answers, (Message("user", (prompt,)),)
    allowed = tuple(dict.fromkeys([*answers, "unknown"]))
    request = Request(messages, PROBE_TOKENS, 0, drafter.sample, kind="answer", question=trait.question)
    answer = read_strictly((await drafter.model.ask(request)).text, allowed)
    if answer is None:
        answer = read_strictly((await drafter.model.ask(replace(request, choices=allowed))).choice, allowed)
    return answer if answer in answers else None

"""Having a model write a trait table from the class names, and checking each cell on its own."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from myopia.data.class_lookup import fold
from myopia.drafting.pools import CLASSES_IN_A_PROMPT
from myopia.drafting.trees import Drafter, Proposal, Split, Unusable
from myopia.methods.scored.answer_table import all_of
from myopia.methods.task import PROBE_TOKENS
from myopia.models.interface import Message, Request
from myopia.trees.pool import class_named_by
from myopia.trees.prompts import fill_question
from myopia.trees.strict_reading import read_strictly
from myopia.trees.trait_files import MAX_TRAITS, trait_of
from myopia.trees.traits import Trait, TraitTable

FIRST_TRAITS = 12
FURTHER_TRAITS = 3  # in each later round
MAX_PAIRS_COUNTED = 100_000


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
        try:
            splits = await _propose(drafter, labels, FURTHER_TRAITS if draft.tried else count, draft.tried)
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


async def _propose(drafter: Drafter, labels: Sequence[int], count: int, tried: Sequence[str]) -> list[Split]:
    def problem(split: Split) -> str | None:
        answers = {fold(branch.key) for branch in split.branches}
        if not split.question or len(answers - {""}) < 2 or any("|" in answer for answer in answers):
            return f'"{split.question}" needs a text, and two different answers that have classes.'
        if unknown := {label for branch in split.branches for label in branch.value} - drafter.classes.keys():
            return f'"{split.question}" uses {sorted(unknown)}, which are not ids.'
        name = class_named_by(split.as_question(), drafter.classes)
        return f'"{split.question}" names the class "{name}".' if name else None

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

"""Prompt templates and captions, and the forms in which classes and answers are written into them."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError, listed, raise_problems, shorten, suggest
from myopia.io.documents import lower_keys, read_document
from myopia.io.files import workflow_root
from myopia.trees.tree import Question

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
SAME_COSINE = 1 - 1e-6  # equal tokens give equal vectors, up to a batch's rounding


def fill(template: str, **values: object) -> str:
    """One pass, so that braces in a class name or a reply stay text. Unknown placeholders stay too."""
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


def fill_question(template: str, question: Question, **values: object) -> str:
    answers = question.answers
    forms = {
        "question": question.text,
        "answers": list(answers),
        "choices": f"{', '.join(answers[:-1])} or {answers[-1]}",
        "options": "\n".join(f"{number}. {answer}" for number, answer in enumerate(answers, start=1)),
    }
    return fill(template, **forms | values)


def class_lists(classes: Mapping[int, str]) -> dict[str, str]:
    return {
        "class_names_str": ", ".join(f"{label}: {classes[label]}" for label in sorted(classes)),
        "class_names": ", ".join(classes[label] for label in sorted(classes)),
    }


@dataclass(frozen=True)
class Prompts:
    templates: Mapping[str, str]
    zero_shot: Sequence[str]
    captions: Mapping[str, str] = field(default_factory=dict)

    def changed(self) -> dict[str, Any]:
        """The entries that are not our defaults."""
        ours, defaults = (
            {**p.templates, "zero_shot": p.zero_shot, "captions": p.captions}
            for p in (self, default_prompts())
        )
        return {name: value for name, value in ours.items() if value != defaults.get(name)}

    def updated(self, entries: Mapping[str, Any]) -> "Prompts":
        templates = {**self.templates, **entries}
        zero_shot = templates.pop("zero_shot", self.zero_shot)
        captions = templates.pop("captions", self.captions)
        zero_shot = [zero_shot] if isinstance(zero_shot, str) else zero_shot
        return replace(self, templates=templates, zero_shot=zero_shot, captions=captions)


@cache
def default_prompts() -> Prompts:
    return Prompts({}, []).updated(read_document(workflow_root() / "prompts/default.yaml"))


def misspelt_placeholders(template: str) -> list[str]:
    """A word in braces may be meant as text, but hardly if it is nearly the name of a placeholder."""
    known = _placeholders()
    return [
        f"it has {{{name}}}. Did you mean {{{close[0]}}}?"
        for name in _PLACEHOLDER.findall(template)
        if name not in known and (close := difflib.get_close_matches(name.lower(), known, 1, cutoff=0.85))
    ]


@cache
def _placeholders() -> frozenset[str]:
    defaults = default_prompts()
    return frozenset(_PLACEHOLDER.findall(" ".join([*defaults.templates.values(), *defaults.zero_shot])))


def read_prompt_file(path: Path) -> dict[str, Any]:
    entries = read_document(path)
    if not isinstance(entries, dict):
        raise MyopiaError(f"{path}: expected `name: prompt` entries, as in prompts/default.yaml.")
    entries = lower_keys(entries, path)
    problems = []
    known = [*default_prompts().templates, "zero_shot", "captions"]
    for name, value in entries.items():
        texts = [value]
        if name == "zero_shot" and isinstance(value, list) and value:
            texts = value
        elif name == "captions":
            texts = list(value.values()) if isinstance(value, dict) else [None]
        if name not in known:
            problems.append(f'"{name}" is not a prompt. {suggest(name, known)}')
        elif not all(isinstance(text, str) and text.strip() for text in texts):
            problems.append(f'"{name}" does not have the shape that it has in prompts/default.yaml.')
        elif name.startswith(("tree_node", "trait")) and "{question}" not in value:
            problems.append(f'"{name}" needs the placeholder {{question}}.')
        else:
            problems += [f'"{name}": {each}' for text in texts for each in misspelt_placeholders(text)]
    raise_problems(str(path), problems)
    return entries


def check_captions(names: Sequence[str], vectors: Any, are_cut: Sequence[object]) -> None:
    """Refuse those that an embedding model cannot tell apart, or did not read to their end.

    `names` are the classes or answers that the captions stand for, and `vectors` have unit length.
    """
    if cut := [f'"{shorten(name)}"' for name, is_cut in zip(names, are_cut, strict=True) if is_cut]:
        raise MyopiaError(
            f"The captions of {listed(cut)} are cut off at the model's limit of tokens, which is 64 for "
            "SigLIP and 77 for CLIP. Shorten them."
        )
    exact = vectors.astype(float)
    alike = zip(*(exact @ exact.T > SAME_COSINE).nonzero(), strict=True)
    if pairs := [f'"{shorten(names[a])}" and "{shorten(names[b])}"' for a, b in alike if a < b]:
        raise MyopiaError(
            f"The model reads the same caption for {listed(pairs)}. It may drop punctuation and letter case, "
            "and stops after 64 or 77 tokens. Say in words what differs, and say it first."
        )

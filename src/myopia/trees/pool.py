"""A pool of candidate questions, which belong to no tree yet."""

import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from myopia.errors import log, raise_problems
from myopia.io.documents import lower_keys, read_document, unknown_keys
from myopia.io.outputs import write_output
from myopia.trees.matching import has_word
from myopia.trees.tree import Question

MAX_QUESTIONS = 1000
LISTED = "{question} Answer {choices}."
_PLURAL_ENDINGS = [
    *[("", "s"), ("s", "ses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"), ("o", "oes"), ("y", "ies")],
    *[("f", "ves"), ("fe", "ves"), ("us", "i"), ("man", "men"), ("mouse", "mice"), ("goose", "geese")],
    *[("person", "people"), ("child", "children")],
]


@dataclass(frozen=True)
class Pool:
    questions: tuple[Question, ...] = ()
    prompt: str | None = None  # replaces the dataset's template for these questions


def class_named_by(question: Question, classes: Mapping[int, str]) -> str | None:
    """A question that names a class is zero-shot in disguise."""
    text = _words_of(question)
    return next((name for name in classes.values() if any(has_word(f, text) for f in _forms(name))), None)


def _words_of(question: Question) -> str:
    return " | ".join([question.text, *(each for each in question.answers if each not in ("yes", "no"))])


@lru_cache(maxsize=4096)
def _forms(name: str) -> frozenset[str]:
    """The name, with its English plural or singular."""
    spaced = name.lower().replace("_", " ")
    swaps = [*_PLURAL_ENDINGS, *((plural, singular) for singular, plural in _PLURAL_ENDINGS)]
    swaps = swaps if len(spaced) > 2 else []
    inflected = [spaced.removesuffix(old) + new for old, new in swaps if spaced.endswith(old)]
    return frozenset([name, spaced, *(form for form in inflected if len(form) > 2)])


def read_pool(path: Path, classes: Mapping[int, str]) -> Pool:
    """Each entry is a yes/no question, or a mapping with `question` and `answers`."""
    content = read_document(path, top_key="questions")
    settings = lower_keys(content, path) if isinstance(content, dict) else {"questions": content}
    problems = unknown_keys(settings, ("questions", "prompt"))
    entries, prompt = settings.get("questions"), settings.get("prompt")
    if not isinstance(entries, list) or not 0 < len(entries) <= MAX_QUESTIONS:
        problems.append(f"expected `questions:` with a list of 1 to {MAX_QUESTIONS} questions.")
        entries = []
    if prompt is not None and not (isinstance(prompt, str) and "{question}" in prompt):
        problems.append("prompt needs the placeholder {question}.")
    questions = []
    for number, entry in enumerate(entries, start=1):
        fields = lower_keys(entry, path) if isinstance(entry, dict) else {"question": entry}
        text, answers = fields.get("question"), fields.get("answers", ["yes", "no"])
        if wrong_keys := unknown_keys(fields, ("question", "answers")):
            hint = "" if "question" in fields else " Put quotes around a question that holds a colon."
            problems += [f"question {number}: {problem}{hint}" for problem in wrong_keys]
        elif not is_sound(text, answers):
            problems.append(f"question {number} needs a text and at least two different answers.")
        else:
            question = Question(str(text), tuple(unicodedata.normalize("NFC", each) for each in answers))
            questions.append(question)
            if name := class_named_by(question, classes):
                naming = f'question {number} names the class "{name}". Ask about a property.'
                if has_word(name, _words_of(question)):
                    problems.append(naming)
                else:  # a pool that was in use with a plural in it must still open
                    log.warning("Warning: %s: %s", path, naming)
    raise_problems(str(path), problems)
    return Pool(tuple(dict.fromkeys(questions)), prompt)


def is_sound(text: object, answers: object) -> bool:
    """Whether they are a question's text, and at least two different answers."""
    if not isinstance(answers, list) or not all(isinstance(t, str) and t.strip() for t in [text, *answers]):
        return False
    return 2 <= len({answer.strip().casefold() for answer in answers}) == len(answers)


def write_drafted_pool(pool: Pool, model: str, path: Path) -> None:
    entries = [{"question": each.text, "answers": list(each.answers)} for each in pool.questions]
    values = {"prompt": pool.prompt, "questions": entries} if pool.prompt else {"questions": entries}
    if path.suffix.lower() == ".json":
        write_output(path, json.dumps(values, indent=1, ensure_ascii=False) + "\n")
    else:
        text = yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
        write_output(path, f"# Model-written, by {' '.join(model.split())}.\n{text}")

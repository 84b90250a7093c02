"""A pool of candidate questions, which belong to no tree yet."""

import json
import logging
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from myopia.errors import raise_problems
from myopia.io.documents import Entries, key_problems, read_document
from myopia.io.files import write_text
from myopia.trees.matching import has_word
from myopia.trees.tree import Question

MAX_QUESTIONS = 1000
LISTED = "{question} Answer {choices}."
_PLURAL_ENDINGS = [
    *[("", "s"), ("s", "ses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"), ("o", "oes"), ("y", "ies")],
    *[("f", "ves"), ("fe", "ves"), ("us", "i"), ("man", "men"), ("mouse", "mice"), ("goose", "geese")],
    *[("person", "people"), ("child", "children")],
]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pool:
    questions: tuple[Question, ...] = ()
    prompt: str | None = None  # replaces the dataset's template for these questions


def class_named_by(question: Question, classes: Mapping[int, str]) -> str | None:
    """A question that names a class is zero-shot in disguise."""
    text = _words_of(question)
    return next(
        (name for name in classes.values() if any(has_word(form, text) for form in _forms(name))), None
    )


def _words_of(question: Question) -> str:
    return " | ".join(
        [question.text, *(answer for answer in question.answers if answer not in ("yes", "no"))]
    )


@lru_cache(maxsize=4096)
def _forms(name: str) -> frozenset[str]:
    """The name, with its English plural or singular."""
    spaced = name.lower().replace("_", " ")
    swaps = [*_PLURAL_ENDINGS, *((plural, singular) for singular, plural in _PLURAL_ENDINGS)]
    inflected = [
        spaced.removesuffix(old) + new for old, new in swaps if spaced.endswith(old) and len(spaced) > 2
    ]
    return frozenset([name, spaced, *(form for form in inflected if len(form) > 2)])


def read_pool(path: Path, classes: Mapping[int, str]) -> Pool:
    """Each entry is a yes/no question, or a mapping with `question` and `answers`."""
    content = read_document(path, top_key="questions")
    settings = content.lowered() if isinstance(content, Entries) else Entries([("questions", content)])
    problems = list(key_problems(settings, ("questions", "prompt")))
    entries, prompt = settings.get("questions"), settings.get("prompt")
    if not isinstance(entries, list) or not 0 < len(entries) <= MAX_QUESTIONS:
        problems.append(f"expected `questions:` with a list of 1 to {MAX_QUESTIONS} questions.")
        entries = []
    if prompt is not None and not (isinstance(prompt, str) and "{question}" in prompt):
        problems.append("prompt needs the placeholder {question}.")
    questions = []
    for number, entry in enumerate(entries, start=1):
        fields = entry.lowered() if isinstance(entry, Entries) else Entries([("question", entry)])
        text, answers = fields.get("question"), fields.get("answers", ["yes", "no"])
        is_texts = isinstance(answers, list) and all(
            isinstance(a, str) and a.strip() for a in [text, *answers]
        )
        if wrong_keys := list(key_problems(fields, ("question", "answers"))):
            hint = "" if "question" in fields else " Put quotes around a question that holds a colon."
            problems += [f"question {number}: {problem}{hint}" for problem in wrong_keys]
        elif not is_texts or not 2 <= len({answer.strip().lower() for answer in answers}) == len(answers):
            problems.append(f"question {number} needs a text and at least two different answers.")
        else:
            questions.append(
                Question(str(text), tuple(unicodedata.normalize("NFC", each) for each in answers))
            )
            if name := class_named_by(questions[-1], classes):
                naming = f'question {number} names the class "{name}". Ask about a property.'
                if has_word(name, _words_of(questions[-1])):
                    problems.append(naming)
                else:  # a pool that was in use with a plural in it must still open
                    log.warning("Warning: %s: %s", path, naming)
    raise_problems(str(path), problems)
    return Pool(tuple(dict.fromkeys(questions)), prompt)


def write_pool(pool: Pool, path: Path, comment: str) -> None:
    entries = [{"question": each.text, "answers": list(each.answers)} for each in pool.questions]
    values = {"prompt": pool.prompt, "questions": entries} if pool.prompt else {"questions": entries}
    if path.suffix.lower() == ".json":
        write_text(path, json.dumps(values, indent=1, ensure_ascii=False) + "\n")
    else:
        text = yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
        write_text(path, f"# {' '.join(comment.split())}\n{text}")

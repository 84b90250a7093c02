"""Keys as plain values. A key's `tree` has the form of a tree file, so people can read and edit it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.methods.keys.all_traits import AllTraits
from myopia.methods.keys.evidence import Truth
from myopia.methods.keys.key import Key
from myopia.methods.keys.reader import Reader
from myopia.methods.saving import Answers, Classes, Saved, WithCurve, decoded, encoded
from myopia.methods.scored.answer_table import Vector
from myopia.trees.tree import Question
from myopia.trees.tree_files import tree_entries, tree_in

Leanings = Mapping[str, list[float]]


class SavedReader(Saved):
    """Its arrays are base64 of little-endian float32."""

    questions: dict[str, Answers]
    least_likeness: float
    centre: str
    images: str
    weights: str
    intercepts: str
    precision: str = ""  # for all traits at once

    @classmethod
    def of(cls, reader: Reader, precision: Vector | None = None) -> "SavedReader":
        return cls(
            questions={question.text: list(question.answers) for question in reader.questions},
            least_likeness=reader.least_likeness,
            precision="" if precision is None else encoded(precision),
            **{
                name: encoded(getattr(reader, name)) for name in ("centre", "images", "weights", "intercepts")
            },
        )

    def reader(self, asked: Mapping[str, Sequence[str]]) -> Reader:
        for text, answers in asked.items():
            if not set(answers) <= set(self.questions.get(text, ())):
                raise MyopiaError(
                    f'"{text}" was not learned with these answers. Put it in the trait table, and fit again.'
                )
        questions = [Question(text, tuple(answers)) for text, answers in self.questions.items()]
        centre, size = decoded(self.centre), sum(map(len, self.questions.values()))
        images = decoded(self.images).reshape(-1, len(centre))
        weights, intercepts = decoded(self.weights).reshape(len(images), size), decoded(self.intercepts)
        return Reader(questions, centre, images, weights, intercepts.reshape(size), self.least_likeness)


class SavedKey(WithCurve):
    tree: Any
    prompt: Annotated[str, Field(pattern=r"\{question\}")]
    # With all of a trait's answers, of which a couplet may offer only some.
    questions: dict[str, Answers] = Field(default={})

    @classmethod
    def of(cls, key: Key, classes: Classes) -> "SavedKey":
        asked = {node.text: list(key.answers[node.text]) for _, node in key.tree.nodes()}
        curve = cls.fields_of(key.curve, classes)
        return cls(tree=_as_read(tree_entries(key.tree)), prompt=key.prompt, questions=asked, **curve)

    def classifier(self, classes: Classes, leanings: Leanings, reader: SavedReader | None) -> Key:
        tree = tree_in(self.tree, "key.tree", classes)
        answers = {question: tuple(each) for question, each in self.questions.items()}
        problems = [
            f'"{lead}" is not listed for "{node.text}". Add it there. {suggest(lead, answers[node.text])}'
            for _, node in tree.nodes()
            for lead in node.offered.answers
            if lead not in answers.get(node.text, [lead])
        ]
        raise_problems("key.questions", problems)
        asked = {node.text: answers.get(node.text, node.offered.answers) for _, node in tree.nodes()}
        arrays = _checked(leanings, asked)
        return Key(
            tree, self.prompt, answers, arrays, self.curve(classes), reader.reader(asked) if reader else None
        )


class SavedAllTraits(WithCurve):
    prompt: Annotated[str, Field(pattern=r"\{question\}")]
    questions: Annotated[dict[str, Answers], Field(min_length=1)]
    rows: dict[str, list[str]]  # by class, a cell for each question as in a trait table
    priors: list[Annotated[float, Field(gt=0)]] | None = None  # by class id; equal if absent

    @classmethod
    def of(cls, key: AllTraits, classes: Classes) -> "SavedAllTraits":
        truth = key.truth

        def cells(place: int) -> list[str]:
            traits = zip(truth.questions, truth.allowed, strict=True)
            return [" | ".join(compress(question.answers, allowed[place])) for question, allowed in traits]

        return cls(
            prompt=key.prompt,
            questions={question.text: list(question.answers) for question in truth.questions},
            rows={classes[label]: cells(place) for place, label in enumerate(truth.labels)},
            priors=None if key.log_priors is None else np.exp(key.log_priors).tolist(),
            **cls.fields_of(key.curve, classes),
        )

    def classifier(self, classes: Classes, leanings: Leanings, reader: SavedReader | None) -> AllTraits:
        questions = [Question(text, tuple(answers)) for text, answers in self.questions.items()]
        flags = [self._allowed(name, questions) for name in classes.values()]
        allowed = [np.array(column) for column in zip(*flags, strict=True)]
        truth = Truth(list(classes), questions, allowed, [np.asarray(each.all(axis=1)) for each in allowed])
        log_priors = None if self.priors is None else np.log(self.priors).reshape(len(classes))
        key = AllTraits(
            truth, self.prompt, _checked(leanings, self.questions), log_priors, self.curve(classes)
        )
        if reader is None:
            return key
        if list(reader.questions.items()) != list(self.questions.items()):
            raise MyopiaError(
                "all_traits.questions: are not those that were learned. Change the table, and fit again."
            )
        size = truth.rows.shape[1]
        return replace(key, reader=reader.reader({}), precision=decoded(reader.precision).reshape(size, size))

    def _allowed(self, name: str, questions: Sequence[Question]) -> list[list[bool]]:
        if len(self.rows.get(name, ())) != len(questions):
            raise MyopiaError(f'all_traits.rows: "{name}" needs a cell for each of the questions.')
        flags = []
        for question, cell in zip(questions, self.rows[name], strict=True):
            own = {answer.strip() for answer in cell.split("|")} if cell else set(question.answers)
            if unknown := sorted(own - set(question.answers)):
                raise MyopiaError(f'all_traits.rows: "{unknown[0]}" is not listed for "{question.text}".')
            flags.append([answer in own for answer in question.answers])
        return flags


def _checked(leanings: Leanings, asked: Mapping[str, Sequence[str]]) -> dict[str, Vector]:
    for question, answers in asked.items() if leanings else ():
        if len(leanings.get(question, ())) != len(answers):
            raise MyopiaError(
                f'leanings: "{question}" needs a number for each of its answers. '
                "Put it in the trait table and fit again, or remove `leanings`."
            )
    return {question: np.array(leaning) for question, leaning in leanings.items()}


def _as_read(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_read(inside) for name, inside in value.items()}
    return value

"""A key as plain values. Its `tree` has the form of a tree file, so people can read and edit it."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.io.documents import Entries
from myopia.methods.keys.key import Key
from myopia.methods.saving import Answers, Classes, WithCurve
from myopia.trees.tree_files import tree_entries, tree_in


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

    def classifier(self, classes: Classes, leanings: Mapping[str, list[float]] = {}) -> Key:
        tree = tree_in(self.tree, "key.tree", classes)
        answers = {question: tuple(each) for question, each in self.questions.items()}
        problems = [
            f'"{lead}" is not listed for "{node.text}". Add it there. {suggest(lead, answers[node.text])}'
            for _, node in tree.nodes()
            for lead in node.children
            if lead not in answers.get(node.text, [lead])
        ]
        raise_problems("key.questions", problems)
        for question, leaning in leanings.items():
            if len(leaning) != len(answers.get(question, ())):
                raise MyopiaError(
                    f'leanings: "{question}" needs a number for each of its answers under key.questions. '
                    "Fit the key again, or remove `leanings`."
                )
        for _, node in tree.nodes():
            if leanings and node.text not in leanings:
                raise MyopiaError(
                    f'leanings: there is none for "{node.text}", and a centred key needs one for each '
                    "question. Put it in the trait table and fit again, or remove `leanings`."
                )
        arrays = {question: np.array(leaning) for question, leaning in leanings.items()}
        return Key(tree, self.prompt, answers, arrays, self.curve(classes))


def _as_read(value: Any) -> Any:
    if isinstance(value, dict):
        return Entries((name, _as_read(inside)) for name, inside in value.items())
    return value

"""Each kind of classifier as plain values that YAML or JSON can hold, and back."""

import base64
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from myopia.errors import MyopiaError, suggest
from myopia.methods.fitting import Curve
from myopia.methods.grown.following import GrownTree
from myopia.methods.linear.answer_model import AnswerModel
from myopia.methods.linear.learned import LearnedDecoder
from myopia.methods.scored.answer_table import Query, Vector
from myopia.methods.scored.calibration import CalibratedTree
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.tree import UNDECIDED, Leaf, Node, Question, Tree

Classes = Mapping[int, str]
Words = str | Annotated[list[str], Field(min_length=1)]
Answers = Annotated[list[str], Field(min_length=2)]


class Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _label(name: str, classes: Classes) -> int:
    for label, known in classes.items():
        if known == name:
            return label
    raise MyopiaError(f'"{name}" is not among the classes. {suggest(name, classes.values())}')


class WithCurve(Saved):
    confidence: tuple[float, float] | None = None  # the slope and intercept that calibrate its log odds
    confidence_by_class: dict[str, float] = {}  # added to the intercept

    @staticmethod
    def fields_of(curve: Curve | None, classes: Classes) -> dict[str, Any]:
        if curve is None:
            return {}
        offsets = {classes[label]: round(offset, 6) for label, offset in curve.offsets.items()}
        return {"confidence": (curve.slope, curve.intercept), "confidence_by_class": offsets}

    def curve(self, classes: Classes) -> Curve | None:
        offsets = {_label(name, classes): offset for name, offset in self.confidence_by_class.items()}
        return Curve(*self.confidence, offsets) if self.confidence else None


class SavedRule(Saved):
    answer: Words
    over: Annotated[float, Field(gt=0)] | None = None
    times_as_likely_as: Words | None = None


class SavedBranch(Saved):
    """A class, or a question with a rule and two further branches."""

    question: str | None = None
    answers: Answers | None = None  # where they are not those under `questions`
    rule: SavedRule | None = Field(None, alias="if")
    then: "SavedBranch | None" = None
    otherwise: "SavedBranch | None" = Field(None, alias="else")
    name: str | None = Field(None, alias="class")
    confidence: Annotated[float, Field(ge=0, le=1)] | None = None


class SavedGrownTree(Saved):
    prompt: Annotated[str, Field(pattern=r"\{question\}")]
    questions: dict[str, Answers]
    tree: SavedBranch

    @classmethod
    def of(cls, grown: GrownTree, classes: Classes) -> "SavedGrownTree":
        questions: dict[str, list[str]] = {}

        def saved(node: Fork | End) -> dict[str, Any]:
            if isinstance(node, End):
                return {"class": classes[node.label], "confidence": node.confidence}
            rule, answers = node.rule, list(node.rule.question.answers)
            test = {"answer": _one_or_all(rule.answers), "over": rule.times if rule.rivals else None}
            if rule.rivals and not rule.against_the_rest:
                test["times_as_likely_as"] = _one_or_all(rule.rivals)
            own = None if questions.setdefault(rule.question.text, answers) == answers else answers
            return {
                "question": rule.question.text,
                "answers": own,
                "if": test,
                "then": saved(node.then),
                "else": saved(node.otherwise),
            }

        tree = SavedBranch.model_validate(saved(grown.root))
        return cls(prompt=grown.prompt, questions=questions, tree=tree)

    def classifier(self, classes: Classes) -> GrownTree:
        return GrownTree(self._node(self.tree, "tree", classes), self.prompt)

    def _node(self, branch: SavedBranch, where: str, classes: Classes) -> Fork | End:
        if branch.name is not None and branch.model_fields_set <= {"name", "confidence"}:
            return End(_label(branch.name, classes), branch.confidence)
        if not (branch.question and branch.rule and branch.then and branch.otherwise) or branch.name:
            raise MyopiaError(
                f"{where}: needs either `class`, or all of `question`, `if`, `then` and `else`."
            )
        answers = branch.answers or self.questions.get(branch.question)
        if not answers or len(set(answers)) < len(answers):
            raise MyopiaError(f'{where}: list different answers for "{branch.question}" under `questions`.')
        own, rivals = _as_list(branch.rule.answer), _as_list(branch.rule.times_as_likely_as or [])
        if branch.rule.over and not rivals:
            rivals = [answer for answer in answers if answer not in own]
        for answer in [*own, *rivals]:
            if answer not in answers:
                raise MyopiaError(
                    f'{where}: "{answer}" is no answer to this question. {suggest(answer, answers)}'
                )
        if len({*own, *rivals}) < len(own) + len(rivals) or len(own) == len(answers):
            raise MyopiaError(f"{where}: the two sides of `if` must be different answers.")
        rule = Rule(
            Question(branch.question, tuple(answers)), tuple(own), tuple(rivals), branch.rule.over or 1
        )
        then = self._node(branch.then, f"{where}.then", classes)
        return Fork(rule, then, self._node(branch.otherwise, f"{where}.else", classes))


def _one_or_all(answers: Sequence[str]) -> str | list[str]:
    return answers[0] if len(answers) == 1 else list(answers)


def _as_list(answers: str | list[str]) -> list[str]:
    return [answers] if isinstance(answers, str) else answers


class SavedNode(Saved):
    question: str
    scale: float
    biases: list[float]
    answers: Annotated[dict[str, "str | list[str] | SavedNode"], Field(min_length=2)]


def _leaf_names(leaf: Leaf, classes: Classes) -> str | list[str]:
    return classes[leaf.label] if leaf.is_decided else [classes[label] for label in leaf.among]


def _leaf(names: str | list[str], classes: Classes) -> Leaf:
    if isinstance(names, str):
        return Leaf(_label(names, classes))
    return Leaf(UNDECIDED, tuple(_label(name, classes) for name in names))


class SavedCalibratedTree(WithCurve):
    prompt: str
    tree: SavedNode
    answers_only: bool = False

    @classmethod
    def of(cls, own: CalibratedTree, classes: Classes) -> "SavedCalibratedTree":
        def saved(node: Node) -> SavedNode:
            scale, biases = own.lines[node]
            answers = {
                answer: _leaf_names(child, classes) if isinstance(child, Leaf) else saved(child)
                for answer, child in node.children.items()
            }
            return SavedNode(question=node.text, scale=scale, biases=biases.tolist(), answers=answers)

        curve = cls.fields_of(own.curve, classes)
        prompt = own.tree.node_prompt or "{question}"
        return cls(prompt=prompt, tree=saved(own.tree.root), answers_only=own.answers_only, **curve)

    def classifier(self, classes: Classes) -> CalibratedTree:
        lines: dict[Node, tuple[float, Vector]] = {}

        def node_of(saved: SavedNode) -> Node:
            if len(saved.biases) != len(saved.answers):
                raise MyopiaError(f'"{saved.question}" needs one bias for each answer.')
            children = {
                answer: node_of(child) if isinstance(child, SavedNode) else _leaf(child, classes)
                for answer, child in saved.answers.items()
            }
            node = Node(saved.question, children)
            lines[node] = saved.scale, np.array(saved.biases)
            return node

        tree = Tree(node_of(self.tree), self.prompt, classes)
        return CalibratedTree(tree, lines, self.answers_only, self.curve(classes))


class SavedQuery(Saved):
    question: str
    answers: Answers
    prompt: str


class SavedDecoder(WithCurve):
    questions: Annotated[list[SavedQuery], Field(min_length=1)]
    answers_only: bool = False
    asks_all: bool = False
    priors: list[Annotated[float, Field(gt=0)]] | None = None  # by class id; equal if absent
    # Base64 of little-endian float32: a row for each class by id, and the lower triangle row by row.
    means: str
    covariance: str

    @classmethod
    def of(cls, own: LearnedDecoder, classes: Classes) -> "SavedDecoder":
        model = own.model
        return cls(
            questions=[
                SavedQuery(
                    question=query.question.text, answers=list(query.question.answers), prompt=query.prompt
                )
                for query in model.queries
            ],
            answers_only=own.answers_only,
            asks_all=own.asks_all,
            priors=None if model.log_priors is None else np.exp(model.log_priors).tolist(),
            means=encoded(model.means),
            covariance=encoded(model.covariance[np.tril_indices(len(model.covariance))]),
            **cls.fields_of(own.curve, classes),
        )

    def classifier(self, classes: Classes) -> LearnedDecoder:
        queries = [
            Query(Question(each.question, tuple(each.answers)), each.prompt) for each in self.questions
        ]
        size = sum(len(each.answers) for each in self.questions)
        try:
            means = decoded(self.means).reshape(len(classes), size)
            triangle = decoded(self.covariance).reshape(size * (size + 1) // 2)
            lower = np.zeros((size, size))
            lower[np.tril_indices(size)] = triangle
            covariance = lower + np.tril(lower, -1).T
            np.linalg.cholesky(covariance)
            log_priors = None if self.priors is None else np.log(self.priors).reshape(len(classes))
        except ValueError:
            raise MyopiaError("its numbers do not fit its classes and questions. Fit it again.") from None
        model = AnswerModel(queries, sorted(classes), means, covariance, log_priors)
        curve = self.curve(classes)
        return LearnedDecoder(model, [None] * len(queries), self.answers_only, self.asks_all, curve)


def encoded(numbers: Vector) -> str:
    return base64.b64encode(numbers.astype("<f4").tobytes()).decode()


def decoded(text: str) -> Vector:
    return np.asarray_chkfinite(np.frombuffer(base64.b64decode(text), "<f4"), dtype=float)

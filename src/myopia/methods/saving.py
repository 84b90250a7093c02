"""Each kind of classifier as plain values that YAML or JSON can hold, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from myopia.errors import MyopiaError, raise_problems, suggest
from myopia.methods.arrays import Vector, decoded, encoded
from myopia.methods.fitting import Curve
from myopia.methods.grown import GrownTree
from myopia.methods.keys.key import AllTraits, Key
from myopia.methods.keys.reader import Reader
from myopia.methods.keys.search import Truth
from myopia.methods.linear import AnswerModel, LearnedDecoder
from myopia.methods.scored.answer_table import Query
from myopia.methods.scored.decoders import CalibratedTree
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.tree import UNDECIDED, Leaf, Node, Question, Tree
from myopia.trees.tree_files import tree_entries, tree_in

Classes = Mapping[int, str]
Words = str | Annotated[list[str], Field(min_length=1)]
Answers = Annotated[list[str], Field(min_length=2)]
Template = Annotated[str, Field(pattern=r"\{question\}")]
Leanings = Mapping[str, list[float]]
ADD_TO_THE_TABLE = "Put it in the trait table, and fit again."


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
    prompt: Template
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
            below = {"then": saved(node.then), "else": saved(node.otherwise)}
            return {"question": rule.question.text, "answers": own, "if": test, **below}

        tree = SavedBranch.model_validate(saved(grown.root))
        return cls(prompt=grown.prompt, questions=questions, tree=tree)

    def classifier(self, classes: Classes) -> GrownTree:
        return GrownTree(self._node(self.tree, "tree", classes), self.prompt)

    def _node(self, branch: SavedBranch, where: str, classes: Classes) -> Fork | End:
        if branch.name is not None and branch.model_fields_set <= {"name", "confidence"}:
            return End(_label(branch.name, classes), branch.confidence)
        if not (branch.question and branch.rule and branch.then and branch.otherwise) or branch.name:
            raise MyopiaError(f"{where}: needs either `class`, or `question`, `if`, `then` and `else`.")
        answers = branch.answers or self.questions.get(branch.question)
        if not answers or len(set(answers)) < len(answers):
            raise MyopiaError(f'{where}: list different answers for "{branch.question}" under `questions`.')
        own, rivals = _as_list(branch.rule.answer), _as_list(branch.rule.times_as_likely_as or [])
        if branch.rule.over and not rivals:
            rivals = [answer for answer in answers if answer not in own]
        sides = [*own, *rivals]
        question = Question(branch.question, tuple(answers))
        if unknown := [answer for answer in sides if answer not in answers]:
            raise MyopiaError(f'{where}: "{unknown[0]}" is no answer here. {suggest(unknown[0], answers)}')
        if len(set(sides)) < len(sides) or len(own) == len(answers):
            raise MyopiaError(f"{where}: the two sides of `if` must be different answers.")
        rule = Rule(question, tuple(own), tuple(rivals), branch.rule.over or 1)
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


class SavedCalibratedTree(WithCurve):
    prompt: str
    tree: SavedNode
    answers_only: bool = False

    @classmethod
    def of(cls, own: CalibratedTree, classes: Classes) -> "SavedCalibratedTree":
        def saved(node: Node | Leaf) -> Any:
            if isinstance(node, Leaf):
                return classes[node.label] if node.is_decided else [classes[label] for label in node.among]
            scale, biases = own.lines[node]
            answers = {answer: saved(child) for answer, child in node.children.items()}
            return SavedNode(question=node.text, scale=scale, biases=biases.tolist(), answers=answers)

        curve = cls.fields_of(own.curve, classes)
        prompt = own.tree.node_prompt or "{question}"
        return cls(prompt=prompt, tree=saved(own.tree.root), answers_only=own.answers_only, **curve)

    def classifier(self, classes: Classes) -> CalibratedTree:
        lines: dict[Node, tuple[float, Vector]] = {}

        def node_of(saved: str | list[str] | SavedNode) -> Any:
            if isinstance(saved, str):
                return Leaf(_label(saved, classes))
            if isinstance(saved, list):
                return Leaf(UNDECIDED, tuple(_label(name, classes) for name in saved))
            if len(saved.biases) != len(saved.answers):
                raise MyopiaError(f'"{saved.question}" needs one bias for each answer.')
            node = Node(saved.question, {answer: node_of(child) for answer, child in saved.answers.items()})
            lines[node] = saved.scale, np.array(saved.biases)
            return node

        tree = Tree(node_of(self.tree), self.prompt, classes)
        return CalibratedTree(tree, lines, self.answers_only, curve=self.curve(classes))


class SavedQuery(Saved):
    question: str
    answers: Answers
    prompt: str

    @classmethod
    def of(cls, query: Query, **more: Any) -> Self:
        question, prompt = query
        return cls(question=question.text, answers=list(question.answers), prompt=prompt, **more)

    @property
    def query(self) -> Query:
        return Query(Question(self.question, tuple(self.answers)), self.prompt)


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
            questions=list(map(SavedQuery.of, model.queries)),
            answers_only=own.answers_only,
            asks_all=own.asks_all,
            priors=None if model.log_priors is None else np.exp(model.log_priors).tolist(),
            means=encoded(model.means),
            covariance=encoded(model.covariance[np.tril_indices(len(model.covariance))]),
            **cls.fields_of(own.curve, classes),
        )

    def classifier(self, classes: Classes) -> LearnedDecoder:
        """Numbers that do not fit the classes and questions raise a ValueError."""
        queries = [each.query for each in self.questions]
        size = sum(len(each.answers) for each in self.questions)
        lower = np.zeros((size, size))
        lower[np.tril_indices(size)] = decoded(self.covariance).reshape(size * (size + 1) // 2)
        means = decoded(self.means).reshape(len(classes), size)
        covariance = lower + np.tril(lower, -1).T
        np.linalg.cholesky(covariance)
        log_priors = None if self.priors is None else np.log(self.priors).reshape(len(classes))
        model = AnswerModel(queries, sorted(classes), means, covariance, log_priors)
        paths = [None] * len(queries)
        return LearnedDecoder(model, paths, self.answers_only, self.asks_all, curve=self.curve(classes))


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
        names = "centre", "images", "weights", "intercepts"
        arrays = {name: encoded(getattr(reader, name)) for name in names}
        arrays["precision"] = "" if precision is None else encoded(precision)
        questions = {question.text: list(question.answers) for question in reader.questions}
        return cls(questions=questions, least_likeness=reader.least_likeness, **arrays)

    def reader(self, asked: Mapping[str, Sequence[str]]) -> Reader:
        for text, answers in asked.items():
            if not set(answers) <= set(self.questions.get(text, ())):
                raise MyopiaError(f'"{text}" was not learned with these answers. {ADD_TO_THE_TABLE}')
        questions = [Question(text, tuple(answers)) for text, answers in self.questions.items()]
        centre, size = decoded(self.centre), sum(map(len, self.questions.values()))
        images = decoded(self.images).reshape(-1, len(centre))
        weights, intercepts = decoded(self.weights).reshape(len(images), size), decoded(self.intercepts)
        return Reader(questions, centre, images, weights, intercepts.reshape(size), self.least_likeness)


class SavedKey(WithCurve):
    tree: Any
    prompt: Template
    # With all of a trait's answers, of which a couplet may offer only some.
    questions: dict[str, Answers] = Field(default={})

    @classmethod
    def of(cls, key: Key, classes: Classes) -> "SavedKey":
        asked = {node.text: list(key.answers[node.text]) for _, node in key.tree.nodes()}
        curve = cls.fields_of(key.curve, classes)
        return cls(tree=tree_entries(key.tree), prompt=key.prompt, questions=asked, **curve)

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
        learned = reader.reader(asked) if reader else None
        return Key(tree, self.prompt, answers, _checked(leanings, asked), learned, curve=self.curve(classes))


class SavedAllTraits(WithCurve):
    prompt: Template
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
        checked = _checked(leanings, self.questions)
        key = AllTraits(truth, self.prompt, checked, log_priors, curve=self.curve(classes))
        if reader is None:
            return key
        if list(reader.questions.items()) != list(self.questions.items()):
            raise MyopiaError(f"all_traits.questions: one is not as it was learned. {ADD_TO_THE_TABLE}")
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
            raise MyopiaError(f'leanings: "{question}" needs a number for each answer. {ADD_TO_THE_TABLE}')
    return {question: np.array(leaning) for question, leaning in leanings.items()}

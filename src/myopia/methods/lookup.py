"""From a condition's row to the code that runs it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from inspect import isawaitable
from pkgutil import resolve_name
from typing import Any

from myopia.data.pictures import Picture
from myopia.io.files import workflow_root
from myopia.io.user_code import check_was_awaited, load, showing_its_traceback
from myopia.methods.conditions import Condition
from myopia.methods.embedding import Nearest
from myopia.methods.fitting import Fitted
from myopia.methods.task import Declined, Method, Task, Verdict
from myopia.methods.walk import Probe
from myopia.models.interface import Model
from myopia.trees.matching import has_word
from myopia.trees.pool import read_pool
from myopia.trees.tree import Leaf, Node, Question

AnyMethod = Method | Nearest | Fitted | Probe
_ANSWERS_THAT_SET_A_TOPIC = 5


def method_of(condition: Condition) -> AnyMethod:
    if condition.is_own_function:
        return OwnFunction(condition.method)
    method: AnyMethod = resolve_name(f"myopia.methods.{condition.method}")
    if isinstance(method, Fitted) and condition.control == "irrelevant":
        return replace(method, frame=with_irrelevant_questions)
    if isinstance(method, Fitted) and condition.control == "answers_only":
        return replace(method, answers_only=True)
    return method


@dataclass(frozen=True)
class OwnFunction:
    """Its file is run only by a job that classifies with it."""

    reference: str
    rehearsal: bool = False  # it will be given made-up replies

    @cached_property
    def function(self) -> Any:
        return load(self.reference, self.rehearsal)

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        function = self.function
        with showing_its_traceback(self.reference, Declined):
            return await verdict_of(function, model, task, picture)


async def verdict_of(function: Any, model: Model, task: Task, picture: Picture) -> Verdict:
    result = function(model, task, picture)
    verdict = await result if isawaitable(result) else result
    check_was_awaited(verdict)
    if not isinstance(verdict, Verdict):
        raise TypeError(f"a method must return a myopia.Verdict, not {verdict!r:.80}")
    return verdict


@cache
def _irrelevant() -> tuple[Question, ...]:
    return read_pool(workflow_root() / "trees/irrelevant.questions.yaml", {}).questions


def with_irrelevant_questions(task: Task) -> Task:
    """A fit can succeed on nonsense, so its control swaps each question for one with as many answers.

    The pool takes from the top of the list and the tree from its end, so neither moves the other's.
    """
    usable = _naming_no_class(task.classes)
    questions = tuple(_stand_ins(task.pool.questions, usable).values())
    task = replace(task, pool=replace(task.pool, questions=questions))
    if task.given_tree is None:
        return task
    swaps = _stand_ins([node.question for _, node in task.tree.nodes()], usable[::-1])

    def swapped(node: Node) -> Node:
        children = [child if isinstance(child, Leaf) else swapped(child) for child in node.children.values()]
        return Node(swaps[node.question].text, dict(zip(swaps[node.question].answers, children, strict=True)))

    return replace(task, given_tree=replace(task.tree, root=swapped(task.tree.root)))


def _naming_no_class(classes: Mapping[int, str]) -> list[Question]:
    """A word such as "apple" is not irrelevant to a dataset of fruit."""
    names = " | ".join(classes.values())
    usable = []
    for question in _irrelevant():
        answers = tuple(answer for answer in question.answers if not has_word(answer, names))
        if answers[:_ANSWERS_THAT_SET_A_TOPIC] == question.answers[:_ANSWERS_THAT_SET_A_TOPIC]:
            usable.append(replace(question, answers=answers))
    return usable or list(_irrelevant())


def _stand_ins(questions: Iterable[Question], usable: list[Question]) -> dict[Question, Question]:
    """For each question the first unused one with enough answers, or else with the most."""
    found: dict[Question, Question] = {}
    unused, turn = list(usable), 1
    for own in dict.fromkeys(questions):
        if not unused:  # they return with a number, so that each is a request of its own
            turn += 1
            unused = [replace(other, text=f"Round {turn}. {other.text}") for other in usable]
        count = len(own.answers)
        sizes = [min(len(other.answers), count) for other in unused]
        found[own] = _with_answers(unused.pop(sizes.index(max(sizes))), count, usable)
    return found


def _with_answers(question: Question, count: int, others: list[Question]) -> Question:
    """A question with too few answers borrows those of the others."""
    words = list(dict.fromkeys(answer for each in [question, *others] for answer in each.answers))
    words += [f"option {number}" for number in range(len(words), count)]
    return replace(question, answers=tuple(words[:count]))

"""From a condition's row to the code that runs it."""

from dataclasses import dataclass, replace
from functools import cached_property
from inspect import isawaitable
from pkgutil import resolve_name
from typing import Any

from myopia.data.pictures import Picture
from myopia.io.user_code import check_was_awaited, load, showing_its_traceback
from myopia.methods.conditions import Condition
from myopia.methods.controls import with_irrelevant_questions
from myopia.methods.embedding import Nearest
from myopia.methods.fitting import Fitted
from myopia.methods.paper.walk import Probe
from myopia.methods.task import Declined, Method, Task, Verdict
from myopia.models.interface import Model

AnyMethod = Method | Nearest | Fitted | Probe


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

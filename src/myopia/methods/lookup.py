"""From a condition's row to the code that runs it."""

from dataclasses import replace
from pkgutil import resolve_name

from myopia.methods.conditions import Condition
from myopia.methods.controls import with_irrelevant_questions
from myopia.methods.embedding import Nearest
from myopia.methods.fitting import Fitted
from myopia.methods.paper.walk import Probe
from myopia.methods.task import Method

AnyMethod = Method | Nearest | Fitted | Probe


def method_of(condition: Condition) -> AnyMethod:
    method: AnyMethod = resolve_name(f"myopia.methods.{condition.method}")
    if isinstance(method, Fitted) and condition.control == "irrelevant":
        return replace(method, frame=with_irrelevant_questions)
    if isinstance(method, Fitted) and condition.control == "answers_only":
        return replace(method, answers_only=True)
    return method

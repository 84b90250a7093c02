"""Flags that several commands share, declared once as a dataclass."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

from typer import Option

Command = Callable[..., None]


def flag(help_text: str, *names: str, **more: Any) -> Any:
    return Option(*names, help=help_text, show_default=False, **more)


def gathered(name: str, group: Any) -> Callable[[Command], Command]:
    """Typer sees each of the group's fields as a flag, and the command gets them together as `name`."""

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        flags = [
            inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=each.type)
            for each in fields(group)
        ]
        parameters = [each for each in signature.parameters.values() if each.name != name] + flags

        @wraps(command)
        def gathering(**values: Any) -> None:
            together = group(**{each.name: values.pop(each.name) for each in flags})
            command(**values, **{name: together})

        vars(gathering)["__signature__"] = signature.replace(parameters=parameters)
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathering

    return decorate

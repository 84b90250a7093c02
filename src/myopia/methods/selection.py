"""Choosing conditions by their fields. A config can add conditions, so nothing here is settled at import."""

from collections.abc import Collection

from myopia.methods.conditions import CONDITIONS, Condition


def condition_of(name: str) -> Condition:
    """Stored results may name a method that no loaded config defines. Its steps need not be a path."""
    unknown = Condition(name, name, "", "A method of your own.", "search", "other", is_own_function=True)
    return CONDITIONS.get(name, unknown)


def conditions_with(**fields: object) -> list[str]:
    """In table order. A field that is given as True may hold any true value."""

    def has(condition: Condition, field: str, wanted: object) -> bool:
        value = getattr(condition, field)
        return bool(value) if wanted is True else bool(value == wanted)

    return [name for name, each in CONDITIONS.items() if all(has(each, *field) for field in fields.items())]


def label_of(name: str) -> str:
    """As tables print it. A copy of a condition that kept its label goes by its name."""
    label = condition_of(name).label
    return label if conditions_with(label=label)[:1] == [name] else name


def asks_questions(name: str) -> bool:
    """Of a user's function, that is known only if it takes the tree."""
    about = condition_of(name)
    return about.uses_tree or (about.kind == "search" and not about.is_own_function)


def names_the_class(name: str) -> bool:
    return not (asks_questions(name) or condition_of(name).is_own_function)


def first_zero_shot(conditions: Collection[str]) -> str | None:
    """The paper's tables set one zero-shot against one tree. Other methods stand in for those two."""
    choices = [*conditions_with(family="zero_shot"), *conditions_with(family="zero_shot_fitted")]
    return next((name for name in choices if name in conditions), None)


def first_tree(conditions: Collection[str]) -> str | None:
    choices = ["tree", "tree_constrained", *conditions_with(kind="walk"), *conditions_with(family="tree")]
    return next((name for name in choices if name in conditions), None)

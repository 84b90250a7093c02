"""Errors that reach the user as a message, without a traceback."""

import difflib
from collections.abc import Iterable, Sequence

MOST_PROBLEMS_SHOWN = 50


class MyopiaError(Exception):
    """Says where, what and what to do next."""


def raise_problems(heading: str, problems: Sequence[str]) -> None:
    """Report all problems in one error, if there are any."""
    if not problems:
        return
    if len(problems) == 1:
        raise MyopiaError(f"{heading}: {problems[0]}")
    lines = [f"{heading}: {len(problems)} problems", *(f"  {p}" for p in problems[:MOST_PROBLEMS_SHOWN])]
    if len(problems) > MOST_PROBLEMS_SHOWN:
        lines.append(f"  and {len(problems) - MOST_PROBLEMS_SHOWN} more")
    raise MyopiaError("\n".join(lines))


def suggest(wrong: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if close := difflib.get_close_matches(wrong.lower(), names, n=1, cutoff=0.75):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}." if names else "None is defined."

"""What reaches the user of a command as a message: warnings, and errors without a traceback."""

import difflib
import gc
import logging
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Self

MAX_PROBLEMS_SHOWN = 50
_MAX_PLACES_SHOWN = 5

log = logging.getLogger("myopia")


class MyopiaError(Exception):
    """Says where, what and what to do next."""


class Problem(str):
    """A problem that may recur at many places. Those of one `kind`, by default one `what`, are said once."""

    __slots__ = ("kind", "where")
    kind: str
    where: str

    def __new__(cls, where: str, what: str, kind: str | None = None) -> Self:
        problem = super().__new__(cls, f"{where}: {what}")
        problem.where, problem.kind = where, kind or what
        return problem


def from_a_later_release(file: object) -> MyopiaError:
    return MyopiaError(f"{file}: written by a later release. Upgrade myopia to read it.")


def raise_problems(heading: str, problems: Iterable[str]) -> None:
    """Report all problems in one error, if there are any. One that is repeated is said once, with a count."""
    found = list(problems)
    if not found:
        return
    if len(found) == 1:
        raise MyopiaError(f"{heading}: {found[0]}")
    alike: dict[str, list[str]] = defaultdict(list)
    for problem in found:
        alike[problem.kind if isinstance(problem, Problem) else problem].append(problem)
    lines = [f"{heading}: {len(found):,} problems"]
    lines += [f"  {_said_once(group)}" for group in islice(alike.values(), MAX_PROBLEMS_SHOWN)]
    if left := sum(map(len, islice(alike.values(), MAX_PROBLEMS_SHOWN, None))):
        lines.append(f"  and {left:,} more")
    raise MyopiaError("\n".join(lines))


def _said_once(alike: Sequence[str]) -> str:
    first, *others = alike
    if not others:
        return first
    places = [other.where for other in others[:_MAX_PLACES_SHOWN] if isinstance(other, Problem)]
    if not places:
        return f"{first} ({len(alike):,} times)"
    if len(others) > len(places):
        places.append("...")
    return f"{first} The same holds for {len(others):,} more: {'; '.join(places)}"


def shorten(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def listed(texts: Sequence[str], most: int = 12) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(shorten(text) for text in texts[:most]) + more


def in_words(words: Sequence[str], joined_by: str = "or") -> str:
    return f" {joined_by} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def suggest(wrong: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if close := difflib.get_close_matches(wrong[:200].lower(), names, n=1, cutoff=0.75):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {listed(names, 50)}." if names else "None is defined."


def run_as_command(work: Callable[[], object]) -> None:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a closed terminal or a full disk must not disturb a paid run
    # These jobs work on small matrices, where threads only compete with the other jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator holds on to what it has freed, which is a fifth of a job's memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # By default the collector scans the requests in flight again and again, for 8% of the event loop's CPU.
    gc.set_threshold(20_000)
    try:
        work()
    except MyopiaError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror or error}.")
    finally:
        gc.freeze()  # collecting what pandas and its like have imported is a tenth of a short job

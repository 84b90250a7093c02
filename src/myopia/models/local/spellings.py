"""The ways to write a choice, and a choice's likelihood from those of its spellings."""

from collections.abc import Callable, Mapping, Sequence

from myopia.trees.matching import NUMERALS

Tokens = tuple[int, ...]


def spellings_of(choices: Sequence[str], tokens: Callable[[str], Tokens]) -> dict[Tokens, str]:
    """The tokens of each way to start a reply with one of the choices."""
    spellings = {tokens(choice): choice for choice in choices}
    for choice in choices:
        for spelling in (choice[:1].upper() + choice[1:], NUMERALS.get(choice.lower(), choice)):
            spellings.setdefault(tokens(spelling), choice)
    return spellings


def by_answer(
    choices: Sequence[str], spellings: Mapping[Tokens, str], starts: Mapping[Tokens, float]
) -> list[float]:
    """Add up each choice's spellings. A reply that goes on to a longer choice counts only for that one."""
    own = dict(starts)
    for tokens, probability in starts.items():
        shorter = next((tokens[:n] for n in range(len(tokens) - 1, 0, -1) if tokens[:n] in starts), None)
        if shorter is not None:
            own[shorter] -= probability
    totals = dict.fromkeys(choices, 0.0)
    for tokens, choice in spellings.items():
        totals[choice] += max(own[tokens], 0.0)
    return list(totals.values())


def shared_length(sequences: Sequence[Tokens]) -> int:
    """How many tokens they all start with."""
    first, last = min(sequences), max(sequences)
    return next((n for n, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))

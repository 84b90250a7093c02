"""The probability of each answer, from the logprobs of a reply's tokens."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from myopia.models.interface import Token

LEAST_MASS = 0.2  # on the answers together: with less, the model was about to say something else
MOST_UNDECIDED = 0.2  # of that mass: any coarser, and five samples tell more
_DECORATION = " \n\t'\"‘“`*.[(▁Ġ"


def opening(answer: str) -> str:
    """As much of an answer as its first token can be trusted to show."""
    word = re.search(r"\d|[^\W\d]{1,3}", answer.lower())
    return word.group() if word else answer


def token_shares(tokens: Sequence[Token], answers: tuple[str, ...]) -> list[float] | None:
    """None where the tokens give no reading.

    The first position with enough mass on the answers is read, whichever token was sampled there.
    Only punctuation may come before it.
    """
    spellings = _spellings(answers)
    for start, token in enumerate(tokens):
        shares, undecided = _follow(tokens[start:], spellings)
        doubt = sum(share for _, share in undecided)
        mass = sum(shares) + doubt
        if mass >= LEAST_MASS:
            if doubt > MOST_UNDECIDED * mass:
                return None
            for begun, share in undecided:
                for index in begun:
                    shares[index] += share / len(begun)
            return shares
        if any(character.isalnum() for character in token.text):
            break
    return None


@dataclass(frozen=True)
class _Spelling:
    whole: str
    opening: str


def _follow(
    tokens: Sequence[Token], spellings: Sequence[_Spelling]
) -> tuple[list[float], list[tuple[list[int], float]]]:
    """Each answer's mass, and the mass of each beginning that does not yet name one answer.

    Such a beginning is followed into the next position if it was sampled, since only then is that known.
    """
    shares = [0.0] * len(spellings)
    undecided = []
    said, weight = "", 1.0
    for token in tokens:
        followed = 0.0
        for text, logprob in token.alternatives.items():
            share = weight * math.exp(logprob)
            begun = _begun_by(said + text, spellings)
            if begun is None:
                continue
            if len(begun) == 1:
                shares[begun[0]] += share
            elif text == token.text:
                followed = share
            else:
                undecided.append((begun, share))
        if not followed:
            return shares, undecided
        said, weight = said + token.text, followed
    ended = _begun_by(f"{said}\n", spellings)  # "car" is not "carrot" once the reply is over
    if ended and len(ended) == 1:
        shares[ended[0]] += weight
    else:
        undecided.append((_begun_by(said, spellings) or [], weight))
    return shares, undecided


def _begun_by(text: str, spellings: Sequence[_Spelling]) -> list[int] | None:
    """The answers that a text begins. Empty where it is too short to tell, and None where it begins none."""
    text = _plain(text)
    if not text:
        return None
    possible = [index for index, spelling in enumerate(spellings) if spelling.whole.startswith(text)]
    if possible:
        return [index for index in possible if spellings[index].opening in text]
    passed = {
        index: len(spelling.whole)
        for index, spelling in enumerate(spellings)
        if text.startswith(spelling.whole) and not text[len(spelling.whole)].isalnum()
    }
    return [index for index, length in passed.items() if length == max(passed.values())] or None


@lru_cache(maxsize=1024)
def _spellings(answers: tuple[str, ...]) -> list[_Spelling]:
    return [_Spelling(whole, opening(whole)) for whole in (_plain(answer) or answer for answer in answers)]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("_", " ").lstrip(_DECORATION).lower()

"""The probability of each answer, from the logprobs of a reply's tokens."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from myopia.models.interface import Reply, Token

MIN_MASS = 0.2  # on the answers together: with less, the model was about to say something else
MASS_TO_OVERRULE = 0.5  # a text that gives another answer, or none
MAX_UNDECIDED = 0.2  # of that mass: any coarser, and five samples tell more
_DECORATION = " \n\t'\"‘“`*.[(▁Ġ"
# As a token, one of these is far likelier to open a sentence than to begin "airplane" or "insect".
_SHORT_WORDS = re.compile("a|a[mnst]|b[ey]|do|he|i|i[fnst]|m[ey]|no|o[fhnr]|so|to|up|we")
# Nor can these be trusted to begin "thistle" or "thermometer". They do begin "a bird", unless "fish" follows.
_OPENERS = {"a", "an", "i", "it", "its", "that", "the", "there", "these", "they", "this"}


@dataclass(frozen=True)
class Reading:
    shares: list[float]
    seen: tuple[bool, ...]  # by answer: some token names it and no other
    doubt: float  # the part of the answers' mass that lay on tokens which name no one answer

    @property
    def leader(self) -> int:
        return self.shares.index(max(self.shares))


@lru_cache(maxsize=4096)
def opening(answer: str) -> str:
    """As much of an answer as its first token can be trusted to show."""
    word = re.search(r"\d|[^\W\d]{1,3}", answer.lower())
    return word.group() if word else answer


def read_tokens(tokens: Sequence[Token], answers: tuple[str, ...]) -> Reading | None:
    """None where the tokens give no reading.

    The first position with enough mass on the answers is read, whichever token was sampled there.
    Only punctuation may come before it.
    """
    spellings = _spellings(answers)
    for start, token in enumerate(tokens):
        shares, undecided = _follow(tokens[start:], spellings)
        doubt = sum(share for _, share in undecided)
        mass = sum(shares) + doubt
        if mass >= MIN_MASS:
            if doubt > MAX_UNDECIDED * mass:
                return None
            seen = tuple(share > 0 for share in shares)
            for begun, share in undecided:
                for index in begun:
                    shares[index] += share / len(begun)
            return Reading(shares, seen, doubt / mass)
        if any(character.isalnum() for character in token.text):
            break
    return None


def agrees_with_text(reading: Reading, reply: Reply, answers: tuple[str, ...], said: int | None) -> bool:
    """`said` is the place of the answer that the reply's text gives.

    The "No" of "No way to tell" was no answer. Nor do a few likely tokens outweigh a text that differs.
    """
    sampled = [token.text for token in reply.tokens or []] or [reply.text or ""]
    begun = read_tokens([Token(text, {text: 0.0}) for text in sampled], answers)
    if begun and begun.leader != said:
        return False
    return reading.leader == said or sum(reading.shares) >= MASS_TO_OVERRULE


def _follow(
    tokens: Sequence[Token], spellings: Sequence[str]
) -> tuple[list[float], list[tuple[list[int], float]]]:
    """Each answer's mass, and the mass of each beginning that does not name one answer.

    A beginning that is short or shared is followed into the next position if it was sampled, since only
    then is that known.
    """
    shares = [0.0] * len(spellings)
    undecided: list[tuple[list[int], float]] = []
    said, weight = "", 1.0
    for after, token in enumerate(tokens, start=1):
        followed, following = 0.0, tokens[after].text if after < len(tokens) else ""
        for text, logprob in token.alternatives.items():
            share, beginning = weight * math.exp(logprob), _plain(said + text)
            begun = _begun_by(beginning, spellings)
            if not begun:
                continue
            is_opener = _is_opener(beginning, spellings)
            shown = [] if is_opener else _shown_by(beginning, spellings)
            if len(shown) == 1 and text == token.text and _runs_on(beginning, following, spellings):
                undecided.append(([], share))
            elif len(shown) == 1:
                shares[shown[0]] += share
            elif text == token.text:
                followed = share
            elif is_opener or (not shown and _SHORT_WORDS.fullmatch(beginning)):
                undecided.append(([], share))
            elif len(begun) == 1:
                shares[begun[0]] += share
            else:
                undecided.append((shown or begun, share))
        if not followed:
            return shares, undecided
        said, weight = said + token.text, followed
    ended = _begun_by(_plain(f"{said}\n"), spellings)  # "car" is not "carrot" once the reply is over
    if len(ended) == 1:
        shares[ended[0]] += weight
    else:
        undecided.append((_shown_by(_plain(said), spellings), weight))
    return shares, undecided


def _is_opener(word: str, spellings: Sequence[str]) -> bool:
    return word in _OPENERS and not any(f"{spelling} ".startswith(f"{word} ") for spelling in spellings)


def _runs_on(text: str, following: str, spellings: Sequence[str]) -> bool:
    """Whether the next token shows that this was no answer: the letter in "I'm sorry", or the 2 in 20."""
    if text not in spellings:
        return text in _OPENERS and not _begun_by(_plain(text + re.sub("[▁Ġ]", " ", following)), spellings)
    if text in ("a", "i"):
        return bool(re.match(r"['’]\w|[ ▁Ġ]+[a-z]", following))
    return text[-1].isdecimal() and following[:1].isdecimal()


def _shown_by(text: str, spellings: Sequence[str]) -> list[int]:
    """Of the answers that a text begins, those of which it holds enough to be trusted."""
    return [index for index in _begun_by(text, spellings) if opening(spellings[index]) in text]


def _begun_by(text: str, spellings: Sequence[str]) -> list[int]:
    """The answers that a text begins, or else the longest that it begins with."""
    if not text:
        return []
    if possible := [index for index, spelling in enumerate(spellings) if spelling.startswith(text)]:
        return possible
    passed = {
        index: len(spelling)
        for index, spelling in enumerate(spellings)
        if text.startswith(spelling) and not text[len(spelling)].isalnum()
    }
    return [index for index, length in passed.items() if length == max(passed.values())]


@lru_cache(maxsize=1024)
def _spellings(answers: tuple[str, ...]) -> list[str]:
    return [_plain(answer) or answer for answer in answers]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("_", " ").lstrip(_DECORATION).lower()

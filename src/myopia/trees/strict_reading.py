"""Reading a reply strictly: it gives an answer only in one of three forms, and otherwise gives none.

1. One answer, give or take punctuation and markup.
2. An opening yes or no that is set off from the rest.
3. A sentence that names exactly one other kind of answer, with no word of denial, doubt or apology.

A reply that is not read is asked again, so each doubt here is settled against reading it.
"""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from myopia.data.class_lookup import fold, fold_case
from myopia.trees.matching import class_spellings


def _any_word(*lines: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(' '.join(lines).split())})(?!\w)")


_YES_OR_NO = _any_word(
    "yes no true false ja nein nee nej nei oui non s[iíì] sim não tak nie ano ne kyllä ei evet hay[ıi]r",
    "да нет так ні ναι όχι نعم لا כן לא हाँ नहीं 是的? 不是? 否 没?有 不?对 はい いいえ 네 예 아니[요오]",
)
# A sentence is read only in a language whose words of denial, doubt and apology are listed.
_KNOWN_LANGUAGE = _any_word(
    "a an the it its this that is are has have as looks see class answer image of with",
    "appears seems shows clearly definitely",
    "das ist eine? est une? es una é uma? è een het это",
)
_APOLOGY = _any_word(
    r"sorry apolog\w+ unfortunately unable leider entschuldig\w+ désolée? siento desculp\w+ dispiace helaas",
    r"извин\w+ сожалению \w*(?:抱歉|对不起|无法|申し訳|すみません|죄송)\w*",
)
_INABILITY = re.compile(r"\bi(?: (?:cannot|can't|won't|have no way)|(?:'m| am) not able)\b")
_BLINDNESS = re.compile(rf"{_INABILITY.pattern}(?: to)? \w+ (?:the |this |any )?(?:image|picture|photo)s?\b")
_DENIAL_OR_DOUBT = _any_word(
    r"no not non none never neither nor nothing cannot \w+n't (?:is|ca|do|does)nt without lack\w* absent",
    r"missing free except unlike than instead rather but if whether unless or either hardly barely wrong",
    r"false incorrect exclud\w+ rules?\sout ruled maybe perhaps possibl[ey] probably (?:un)?likely might may",
    r"could guess doubt\w* unsure uncertain unclear unknown ambiguous hard difficult impossible resembl\w+",
    r"nowhere far fail\w* similar",
    r"nicht kein\w* nein weder ohne oder vielleicht vermutlich wahrscheinlich könnte unklar unsicher",
    r"ne n pas aucune? ni sans ou peut pourrait probablement sin ning\w+ nunca quizás? tal puede podría o",
    r"probablemente não nem nenhum\w* sem talvez pode provavelmente né senza nessun\w* forse potrebbe",
    r"probabilmente niet geen zonder misschien waarschijnlijk nie není nije nu inte ikke ei değil",
    r"не нет ни без или возможно может вероятно",
)
_MARKUP = re.compile(r"</?[a-z]+>|<\|\w+\|>|\\(?:boxed|text)|^\W*(?:final )?answer[\"'*]*:", re.IGNORECASE)
_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
_TIE = "⁀"  # stands for a hyphen, which `fold` would drop: "shirt" is no word of its own in "T-shirt"
_CLAUSE_END = re.compile(r"[\n,.;:!(\[\]/—–。、،।]|\s-+\s|--")
_SET_OFF = re.compile(rf"\W*\0[*'\" ]*(?:{_CLAUSE_END.pattern})")
_COMPARISON = re.compile(r"[<>≤≥]|\b(?:under|over|above|below|least|most)\b")
_LETTER = re.compile(r"\b([A-Z])(?:\W*$|[*]*[.):])")


def read_strictly(reply: str | None, answers: Sequence[str]) -> str | None:
    """The answer that a reply gives, or None if it is in none of the three forms."""
    return reply if reply in answers else _read(reply or "", tuple((each, each) for each in answers))


def read_class_strictly(reply: str | None, classes: Mapping[int, str]) -> int | None:
    """The same for class names, which have other spellings too, such as a digit's numeral."""
    labels = class_spellings(classes)
    name = reply if reply in labels else _read(reply or "", tuple((s, classes[n]) for s, n in labels.items()))
    return None if name is None else labels[name]


def read_lettered(reply: str | None, answers: Sequence[str]) -> str | None:
    """For answers offered as A, B and so on: the one whose letter opens the reply, or else as usual."""
    text, by_letter = _MARKUP.sub("", reply or ""), dict(zip(string.ascii_uppercase, answers, strict=False))
    opening = _LETTER.match(re.sub(r"^\W+", "", text))
    if not opening or opening[1] not in by_letter:
        return read_strictly(reply, answers)
    answer, named = by_letter[opening[1]], read_strictly(opening.string[opening.end() :], answers)
    is_alone = len(by_letter.keys() & _LETTER.findall(text)) == 1 or named == answer
    return answer if is_alone and named in (None, answer) and not _APOLOGY.search(fold(text)) else None


def sounds_like_a_refusal(reply: str) -> bool:
    return bool(_APOLOGY.search(text := fold(reply)) or _INABILITY.search(text))


@lru_cache(maxsize=4096)
def _read(reply: str, spellings: tuple[tuple[str, str], ...]) -> str | None:
    """`spellings` pairs each way to write an answer with that answer."""
    meanings = _meanings(spellings)
    reply = _MARKUP.sub(" ", reply)
    named, rest = _mentions(reply, meanings)
    if any(re.search(r"\d", spelling) for spelling in named) and _COMPARISON.search(rest):
        return None
    if re.search(r"\w", rest):
        if _APOLOGY.search(rest) or _BLINDNESS.search(rest):
            return None
        opening = _opening_yes_or_no(reply, meanings)
        named = {opening} if opening else named if _is_plain_sentence(named, rest, meanings) else set()
    answers = {answer for spelling in named for answer in meanings[spelling]}
    return answers.pop() if len(answers) == 1 else None


@lru_cache(maxsize=256)
def _meanings(spellings: tuple[tuple[str, str], ...]) -> dict[str, set[str]]:
    """By folded spelling, the longest first."""
    meanings: dict[str, set[str]] = {}
    for spelling, answer in spellings:
        meanings.setdefault(fold(spelling), set()).add(answer)
    return dict(sorted(meanings.items(), key=lambda item: -len(item[0])))


def _mentions(reply: str, meanings: Mapping[str, set[str]]) -> tuple[set[str], str]:
    """The spellings that stand in a reply as whole words, and what is left of it without them."""
    text, named = fold(_HYPHEN.sub(_TIE, reply).replace("_", " ")), set()
    for spelling in meanings:
        for start in list(_whole_words(spelling, text)):
            named.add(spelling)
            text = text[:start] + "\0" * len(spelling) + text[start + len(spelling) :]
    return named, text


def _whole_words(spelling: str, text: str) -> Iterator[int]:
    spaced = text.replace(_TIE, " ")
    start = spaced.find(spelling)
    while start >= 0:
        before, after = text[start - 1 : start] if start else "", text[start + len(spelling) :][:1]
        has_a_sign = after in ("+", "-") or (spelling[:1].isdigit() and before in ("-", "."))
        if not (_joins(before) or _joins(after) or has_a_sign):
            yield start
        start = spaced.find(spelling, start + 1)


def _joins(neighbour: str) -> bool:
    """In a script without spaces, only punctuation shows where a word ends."""
    return neighbour == _TIE or (bool(neighbour) and unicodedata.category(neighbour)[0] in "LMN")


def _opening_yes_or_no(reply: str, meanings: Mapping[str, set[str]]) -> str | None:
    lines = "\n".join(map(fold_case, reply.splitlines()))
    clauses = [fold(clause).strip(" *'\"«»「」¡#>-)") for clause in _CLAUSE_END.split(lines)]
    first, *others = [clause for clause in clauses if clause] or [""]
    lists_another = any(other.startswith("or ") or other in meanings.keys() - {first} for other in others)
    return first if first in meanings and _YES_OR_NO.fullmatch(first) and not lists_another else None


def _is_plain_sentence(named: set[str], rest: str, meanings: Mapping[str, set[str]]) -> bool:
    words = set(re.findall(r"\w+", rest))
    for spelling in named:
        is_common_word = _YES_OR_NO.fullmatch(spelling) or re.fullmatch("[a-z]", spelling)
        is_part_of_a_number = re.search(r"\d", spelling) and re.search(r"\d", rest)
        # "A hawk with a red tail" may mean the red-tailed hawk.
        longer = {word for other in meanings if f" {spelling} " in f" {other} " for word in other.split()}
        if is_common_word or is_part_of_a_number or words & (longer - set(spelling.split())):
            return False
    # Neither "8: ankle boot" nor "Blue (dark)" needs a language.
    is_understood = all(map(str.isdigit, words)) or _SET_OFF.match(rest) or _KNOWN_LANGUAGE.search(rest)
    return bool(is_understood) and "?" not in rest and not _DENIAL_OR_DOUBT.search(rest)

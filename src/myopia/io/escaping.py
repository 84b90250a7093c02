"""Keeping users' and models' text as text in Markdown, LaTeX and spreadsheets."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Not the joiners U+200C and U+200D, which are part of words in Persian and in Indic scripts.
_CONTROL = re.compile(
    r"[\0-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#=]|^[+-](?= )|(?<=\w):(?=//)")
_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "`": "{`}",
    "[": "{[}",  # these two would be read as options of the line break before them
    "*": "{*}",
    "–": "--",
    "—": "---",
    "−": "$-$",
    "×": r"$\times$",
    "±": r"$\pm$",
    "≤": r"$\leq$",
    "Δ": r"$\Delta$",
    "β": r"$\beta$",
    "†": r"\dag{}",
    "§": r"\S{}",
    "‡": r"\ddag{}",
    "²": "$^2$",
    "…": r"\ldots{}",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "æ": r"\ae{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0308\u030a\u030c\u0327", "`'^~=\"rvc", strict=True))
_NUMBER = re.compile(r"[+-]?\d+(\.\d*)?(e[+-]?\d+)?")


def one_line(text: str) -> str:
    return text if text.isprintable() else " ".join(_CONTROL.sub(" ", text).split())


def escape_markdown(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))


@lru_cache(maxsize=4096)
def _latex_character(character: str) -> str:
    if character in _LATEX or character.isascii():
        return _LATEX.get(character, character)
    base, *accents = list(unicodedata.normalize("NFD", character))
    if base.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    return f"{{[}}U+{ord(character):04X}]"  # pdflatex stops at a character that its fonts lack


def escape_latex(text: str) -> str:
    return "".join(map(_latex_character, unicodedata.normalize("NFC", one_line(text))))


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    return "".join(_csv_line([_inert(value) for value in row]) for row in rows)


def _csv_line(cells: Sequence[str]) -> str:
    """The csv module quotes a carriage return only if its own lines end in one."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\r\n").writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _inert(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the value as a formula."""
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(value)
    return f"'{value}" if is_formula else value

"""Setting any text in a picture or a terminal: on one line, wrapped, and in fonts that have its letters."""

import unicodedata
from collections.abc import Callable


def one_line(text: str) -> str:
    """Control characters would move a terminal's cursor, and are not allowed in SVG."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def columns(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def wrap(text: str, room: float, width_of: Callable[[str], float] = columns) -> list[str]:
    """Unlike textwrap, it asks how wide each character is."""
    lines, line, width = [], "", 0.0
    for character in text:
        line += character
        width += width_of(character)
        if width > room:
            head, space, tail = line.rpartition(" ")
            lines.append(head if space else line[:-1])
            line = tail if space else character
            width = sum(map(width_of, line))
    return [*lines, line] if line else lines


def covering(characters: set[str]) -> tuple[list[str], set[str]]:
    """Font families that cover the characters between them, and the characters that none has."""
    from matplotlib import font_manager, ft2font

    families: list[str] = []
    missing = {character for character in characters if unicodedata.category(character) != "Cf"}
    fonts = [font for font in font_manager.fontManager.ttflist if font.style == "normal"]
    for font in sorted(fonts, key=lambda font: (font.name != "DejaVu Sans", font.weight != 400, font.name)):
        if not missing:
            break
        if font.name.replace(" ", "").lstrip(".").startswith("LastResort"):  # a box for every character
            continue
        try:
            face = ft2font.FT2Font(font.fname)
        except (OSError, RuntimeError):
            continue
        if covered := {character for character in missing if face.get_char_index(ord(character))}:
            families.append(font.name)
            missing -= covered
    return [*dict.fromkeys(families), "sans-serif"], missing

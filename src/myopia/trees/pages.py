"""Lines of text and rules, as one picture or on A4 pages. Lengths are in points."""

import math
import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import font_manager, ft2font, style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.textpath import text_to_path

from myopia.errors import MyopiaError

_FONT_SIZE, _LINE = 10, 16
_A4 = (595, 842)
_PAGE_MARGIN = 60
_PICTURE_MARGIN = 14
_LINES_ON_A_PAGE = (_A4[1] - 2 * _PAGE_MARGIN) // _LINE
_DPI, _MIN_DPI = 144, 50
_MAX_PIXELS, _MAX_PIXELS_A_SIDE = 60_000_000, 65_000
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "myopia", "pdf.fonttype": 42}


class Label(NamedTuple):
    text: str
    left: float
    fill: str | None = None


class Line(NamedTuple):
    labels: Sequence[Label]
    rules: Sequence[Sequence[tuple[float, float]]] = ()  # their y is 0 at the line's top, and 1 at its bottom


class Typesetter:
    def __init__(self, texts: Iterable[str], out: Path) -> None:
        """It finds fonts for the texts. Only an SVG, which uses the viewer's fonts, may lack some."""
        self._out = out
        self._suffix = out.suffix.lower()
        characters = set("".join(texts) + ". ")
        if covering(characters)[1]:  # matplotlib's cached list misses a font that was just installed
            known = {font.fname for font in font_manager.fontManager.ttflist}
            for file in set(font_manager.findSystemFonts()) - known:
                with suppress(OSError, RuntimeError, ValueError):
                    font_manager.fontManager.addfont(file)
        families, missing = covering(characters)
        if missing and self._suffix != ".svg":
            raise MyopiaError(
                f"{out}: no installed font has {''.join(sorted(missing)[:5])}. Write text or .svg, "
                "or install a font such as Noto Sans for this script."
            )
        self._font = font_manager.FontProperties(family=families, size=_FONT_SIZE)
        self.width = cache(self._width)
        warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not support")

    def _width(self, text: str) -> float:
        """Between two bars, so that a space counts."""
        measure = text_to_path.get_text_width_height_descent
        return measure(f"|{text}|", self._font, False)[0] - measure("||", self._font, False)[0]

    def save(self, blocks: Sequence[Sequence[Line]]) -> None:
        """A block is cut between two pages only if it is longer than one."""
        lines = [line for block in blocks for line in block]
        width = max(label.left + self.width(label.text) for line in lines for label in line.labels)
        with style.context(["default", _STYLE]):
            if self._suffix == ".pdf":
                self._save_pages(blocks, max(_A4[0], width + 2 * _PAGE_MARGIN))
                return
            size = width + 2 * _PICTURE_MARGIN, len(lines) * _LINE + 2 * _PICTURE_MARGIN
            scale = min(math.sqrt(_MAX_PIXELS / math.prod(size)), _MAX_PIXELS_A_SIDE / max(size))
            dpi = int(min(_DPI, 72 * scale))
            if self._suffix == ".png" and dpi < _MIN_DPI:
                raise MyopiaError(f"{self._out}: too large for a readable PNG. Write .svg or .pdf.")
            self._figure(lines, *size, _PICTURE_MARGIN).savefig(self._out, dpi=dpi, metadata={"Date": None})

    def _save_pages(self, blocks: Sequence[Sequence[Line]], width: float) -> None:
        pages: list[list[Line]] = [[]]
        for block in blocks:
            for at, line in enumerate(block):
                if pages[-1] and len(pages[-1]) + (1 if at else len(block)) > _LINES_ON_A_PAGE:
                    pages.append([])
                pages[-1].append(line)
        with PdfPages(self._out, metadata={"CreationDate": None}) as pdf:
            for number, page in enumerate(pages, start=1):
                figure = self._figure(page, width, _A4[1], _PAGE_MARGIN)
                figure.text(0.5, 0.035, f"Page {number} of {len(pages)}" * (len(pages) > 1), ha="center")
                pdf.savefig(figure)

    def _figure(self, lines: Sequence[Line], width: float, height: float, margin: float) -> Figure:
        figure = Figure(figsize=(width / 72, height / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-margin, width - margin), ylim=(height - margin, -margin))
        axes.set_axis_off()
        rules = []
        for at, line in enumerate(lines):
            rules += [[(x, (at + y) * _LINE) for x, y in rule] for rule in line.rules]
            for text, left, fill in (label for label in line.labels if label.text):
                box = {"boxstyle": "round,pad=0.2", "facecolor": fill, "linewidth": 0} if fill else None
                axes.text(left, (at + 0.7) * _LINE, text, fontproperties=self._font, bbox=box)
        axes.add_collection(LineCollection(rules, colors="#8c959f", linewidths=0.7), autolim=False)
        return figure


def covering(characters: set[str]) -> tuple[list[str], set[str]]:
    """Font families that cover the characters between them, and the characters that none has."""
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

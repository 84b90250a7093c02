"""The HTML file. Data enters it as base64, so that replies and names are never parsed as markup."""

import base64
import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import vl_convert

from myopia.marks import Mark
from myopia.report.payload import Part
from myopia.report.templates import FOLDER, render, script_hash, source

MAX_MARKS_IN_THE_BANNER = 3  # but those that change what a number means are all shown
# They share one scope. Only main.js acts when it is loaded, so the order of the rest does not matter.
_LAST_SCRIPT = "main.js"


def render_page(
    study: str,
    marks: Sequence[Mark],
    parts: Iterable[tuple[str, Part]],
    pictures: Mapping[str, Sequence[bytes | None]],
) -> str:
    """`parts` are JSON, and `pictures` are lists of image files, by the names that the scripts use.

    The marks come gravest first, and the banner shows the first few.
    """
    scripts = sorted(FOLDER.glob("scripts/**/*.js"), key=lambda file: (file.name == _LAST_SCRIPT, file.name))
    script, library, theme = "\n".join(map(source, scripts)), _chart_library(), source("theme.js")
    blocks = {name: _packed(part) for name, part in parts}
    blocks |= {name: ",".join(_base64(each or b"") for each in images) for name, images in pictures.items()}
    weighty = [mark for mark in marks if mark.kind in ("synthetic", "partial", "subset", "doubtful")]
    others, room = [m for m in marks if m not in weighty], max(MAX_MARKS_IN_THE_BANNER - len(weighty), 0)
    return render(
        "page.html.jinja",
        study=study,
        marks=marks,
        shown=[*weighty, *[mark for mark in others if not mark.minor][:room]] or marks[:1],
        grave=any(mark.kind in ("synthetic", "partial") for mark in marks),
        blocks=blocks,
        style=source("style.css"),
        library=library,
        script=script,
        theme=theme,
        hashes=[script_hash(code) for code in (theme, library, script)],
    )


@cache
def _chart_library() -> str:
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


def _packed(part: Part) -> str:
    text = json.dumps(part, separators=(",", ":"), allow_nan=False)
    return _base64(gzip.compress(text.encode(), 6, mtime=0))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

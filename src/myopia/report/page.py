"""The HTML file. Data enters it as base64, so that replies and names are never parsed as markup."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import vl_convert
from jinja2 import Environment, StrictUndefined

from myopia.marks import Mark
from myopia.report.payload import Part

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
    folder = files(__package__)
    sources = list(Path(__file__).with_name("scripts").rglob("*.js"))
    sources.sort(key=lambda source: (source.name == _LAST_SCRIPT, source.name))
    script = "\n".join(source.read_text("utf-8") for source in sources)
    library, theme = _chart_library(), folder.joinpath("theme.js").read_text("utf-8")
    blocks = {name: _packed(part) for name, part in parts}
    blocks |= {name: ",".join(_base64(each or b"") for each in images) for name, images in pictures.items()}
    weighty = [mark for mark in marks if mark.kind in ("synthetic", "partial", "subset", "doubtful")]
    others, room = [m for m in marks if m not in weighty], max(MAX_MARKS_IN_THE_BANNER - len(weighty), 0)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(folder.joinpath("page.html.jinja").read_text("utf-8")).render(
        study=study,
        marks=marks,
        shown=[*weighty, *[mark for mark in others if not mark.minor][:room]] or marks[:1],
        grave=any(mark.kind in ("synthetic", "partial") for mark in marks),
        blocks=blocks,
        style=folder.joinpath("style.css").read_text("utf-8"),
        library=library,
        script=script,
        theme=theme,
        hashes=[_base64(hashlib.sha256(code.encode()).digest()) for code in (theme, library, script)],
    )


@cache
def _chart_library() -> str:
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


def _packed(part: Part) -> str:
    return _base64(
        gzip.compress(json.dumps(part, separators=(",", ":"), allow_nan=False).encode(), 6, mtime=0)
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

"""The HTML files, from the templates, scripts and styles that lie beside this one. None needs a network."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from myopia.marks import Mark
from myopia.trees.drawing import couplets
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Tree

MAX_MARKS_IN_THE_BANNER = 3  # but those that change what a number means are all shown

_FOLDER = Path(__file__).parent


def render(name: str, **values: object) -> str:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters["sha256"] = lambda script: as_base64(hashlib.sha256(script.encode()).digest())
    return pages.from_string(_source(name)).render(values, style=_source("style.css"))


def as_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _source(*names: str | Path) -> str:
    return "\n".join((_FOLDER / name).read_text("utf-8") for name in names)


def report_page(study: str, marks: Sequence[Mark], blocks: Mapping[str, str]) -> str:
    """`blocks` are the data, by the names that the scripts use. The marks come gravest first."""
    # They share one scope. Only main.js acts when it is loaded, so the order of the rest does not matter.
    scripts = sorted(_FOLDER.glob("scripts/**/*.js"), key=lambda file: (file.name == "main.js", file.name))
    weighty = [mark for mark in marks if mark.kind in ("synthetic", "partial", "subset", "doubtful")]
    others, room = [m for m in marks if m not in weighty], max(MAX_MARKS_IN_THE_BANNER - len(weighty), 0)
    return render(
        "page.html.jinja",
        study=study,
        marks=marks,
        shown=[*weighty, *[mark for mark in others if not mark.minor][:room]] or marks[:1],
        grave=any(mark.kind in ("synthetic", "partial") for mark in marks),
        blocks=blocks,
        library=_chart_library(),
        script=_source(*scripts),
        theme=_source("theme.js"),
    )


@cache
def _chart_library() -> str:
    import vl_convert  # which a key's page does without

    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


def key_page(tree: Tree, table: TraitTable) -> str:
    """A key to click through. The table's traits, if it has any, can be answered in any order."""
    numbered, cells = couplets(tree), table.as_values()
    key = {
        "names": dict(tree.names),
        "couplets": {
            each.number: {
                "question": each.question,
                "leads": [vars(lead) | {"labels": sorted(lead.labels)} for lead in each.leads],
            }
            for each in numbered
        },
        "traits": [
            {"question": trait.text, "answers": trait.question.answers, "cells": cells[trait.text]}
            for trait in table.traits
        ],
    }
    script = _source("scripts/shared/dom.js", "scripts/shared/key_widget.js", "key_page.js")
    title = f"A key to {len(tree.root.labels):,} classes"
    return render("key_page.html.jinja", title=title, couplets=numbered, key=key, script=script)

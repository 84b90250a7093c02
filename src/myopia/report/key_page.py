"""A key to click through, in one HTML file that needs no network."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from myopia.trees.drawing.couplets import couplets
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Tree

_SCRIPTS = ["scripts/shared/dom.js", "scripts/shared/key_widget.js", "key_page.js"]


def key_page(tree: Tree, table: TraitTable) -> str:
    """The table's traits, if it has any, can be answered in any order."""

    def source(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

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
    script = "\n".join(map(source, _SCRIPTS))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string(source("key_page.html.jinja")).render(
        title=f"A key to {len(tree.root.labels):,} classes",
        couplets=numbered,
        key=key,
        style=source("style.css"),
        script=script,
        hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )

"""A key to click through, in one HTML file that needs no network."""

from myopia.report.templates import render, script_hash, source
from myopia.trees.drawing import couplets
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Tree

_SCRIPTS = ["scripts/shared/dom.js", "scripts/shared/key_widget.js", "key_page.js"]


def key_page(tree: Tree, table: TraitTable) -> str:
    """The table's traits, if it has any, can be answered in any order."""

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
    return render(
        "key_page.html.jinja",
        title=f"A key to {len(tree.root.labels):,} classes",
        couplets=numbered,
        key=key,
        style=source("style.css"),
        script=script,
        hash=script_hash(script),
    )

"""Drafting a trait table, and writing it."""

import logging
from pathlib import Path

from myopia.drafting.traits import FIRST_TRAITS, draft_traits
from myopia.drafting.trees import Drafter
from myopia.errors import listed
from myopia.io.csv_text import csv_text
from myopia.io.files import write_text
from myopia.runner.client import ModelClient
from myopia.runner.inputs import DatasetInputs
from myopia.trees.trait_files import trait_rows
from myopia.trees.traits import TraitTable

log = logging.getLogger(__name__)


async def write_drafted_traits(
    inputs: DatasetInputs,
    client: ModelClient,
    out: Path,
    count: int = FIRST_TRAITS,
    attempts: int = 4,
    sample: str | None = None,
) -> TraitTable:
    """A table that does not tell all classes apart is written too, for its user to finish."""
    classes = inputs.dataset.classes
    async with client.session(inputs.name) as (model, _):
        drafter = Drafter(model, classes, inputs.prompts("tree")[0], attempts=attempts, sample=sample)
        draft = await draft_traits(drafter, count)
    header, *rows = trait_rows(draft.table, classes)
    text = csv_text([header, *rows])
    write_text(out, text if text.isascii() else f"\ufeff{text}")  # without the mark, Excel garbles accents
    if draft.disputed:
        log.warning(
            "Asked again, the model answered otherwise in %d cells, which now allow both answers: %s",
            len(draft.disputed),
            listed(draft.disputed),
        )
    return draft.table

"""From a dataset to its drafted tree, pool or trait table as a file."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from myopia.drafting.pools import POOL_SIZE, draft_pool
from myopia.drafting.traits import FIRST_TRAITS, TraitDraft, draft_traits
from myopia.drafting.trees import Drafter
from myopia.errors import MyopiaError, listed
from myopia.io.csv_text import csv_text
from myopia.io.outputs import output, write_output
from myopia.models.interface import Model, NotInJournal
from myopia.runner.client import ModelClient
from myopia.runner.inputs import DatasetInputs
from myopia.trees.pool import LISTED, Pool, write_pool
from myopia.trees.trait_files import trait_rows
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree, write_tree

log = logging.getLogger(__name__)


def drafter_for(inputs: DatasetInputs, **options: Any) -> Callable[[Model], Drafter]:
    classes, prompts = inputs.dataset.classes, inputs.prompts("tree")[0]
    return lambda model: Drafter(model, classes, prompts, **options)


async def draft_to_file(inputs: DatasetInputs, key: str, client: ModelClient, out: Path) -> None:
    """`key` is the dataset's key that names a model: `tree`, `questions` or `traits`."""
    try:
        async with client.session(inputs.name) as (model, _):
            drafter = drafter_for(inputs)(model)
            if key == "tree":
                write_checked_tree(await drafter.tree(), inputs.dataset.classes, out)
            elif key == "traits":
                write_drafted_traits(await draft_traits(drafter, FIRST_TRAITS), inputs.dataset.classes, out)
            else:
                pool = Pool(tuple(await draft_pool(drafter, POOL_SIZE)), LISTED)
                write_drafted_pool(pool, client.settings.id, out)
    except NotInJournal:
        raise MyopiaError(
            f"datasets.{inputs.name}.{key} has yet to be drafted, and `partial` sends nothing."
        ) from None


def write_checked_tree(tree: Tree, classes: Mapping[int, str], out: Path) -> None:
    """The file appears only if it reads back without an error."""
    with output(out) as draft:
        write_tree(tree, draft)
        read_tree(draft, classes)


def write_drafted_pool(pool: Pool, model: str, out: Path) -> None:
    with output(out) as draft:
        write_pool(pool, draft, f"Model-written, by {model}.")


def write_drafted_traits(draft: TraitDraft, classes: Mapping[int, str], out: Path) -> None:
    """A table that does not tell all classes apart is written too, for its user to finish."""
    text = csv_text(trait_rows(draft.table, classes))
    write_output(out, text if text.isascii() else f"\ufeff{text}")  # without the mark, Excel garbles accents
    if draft.disputed:
        log.warning(
            "Asked again, the model answered otherwise in %d cells, which now allow both answers: %s",
            len(draft.disputed),
            listed(draft.disputed),
        )

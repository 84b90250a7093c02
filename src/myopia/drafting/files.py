"""From a dataset to its drafted tree, pool or trait table as a file."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from myopia.drafting.drafter import FIRST_TRAITS, POOL_SIZE, Drafter, TraitDraft, draft_pool, draft_traits
from myopia.errors import MyopiaError, listed, log
from myopia.io.escaping import csv_text
from myopia.io.outputs import output, write_output
from myopia.models.interface import Model, NotInJournal
from myopia.runner.client import ModelClient
from myopia.runner.forecast import first_requests, still_to_spend
from myopia.runner.inputs import DatasetInputs
from myopia.trees.pool import LISTED, Pool, write_drafted_pool
from myopia.trees.trait_files import trait_rows
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree, write_tree


def drafter_for(inputs: DatasetInputs, **options: Any) -> Callable[[Model], Drafter]:
    classes, prompts = inputs.dataset.classes, inputs.prompts("tree")[0]
    return lambda model: Drafter(model, classes, prompts, **options)


async def draft_to_file(inputs: DatasetInputs, key: str, client: ModelClient, out: Path) -> None:
    """`key` is the dataset's key that names a model: `tree`, `questions` or `traits`."""
    classes = inputs.dataset.classes

    async def draft(model: Model, _: object = None) -> Callable[[Path], None]:
        drafter = drafter_for(inputs)(model)
        if key == "tree":
            return partial(write_checked_tree, await drafter.tree(), classes)
        if key == "traits":
            return partial(write_drafted_traits, await draft_traits(drafter, FIRST_TRAITS), classes)
        pool = Pool(tuple(await draft_pool(drafter, POOL_SIZE)), LISTED)
        return partial(write_drafted_pool, pool, client.settings.id)

    if client.send and client.settings.backend_row.paid:
        log.info("%s", still_to_spend(client, [await first_requests(client, inputs.name, draft)]))
    try:
        async with client.session(inputs.name) as (model, _):
            write = await draft(model)
    except NotInJournal:
        what = f"datasets.{inputs.name}.{key}"
        raise MyopiaError(f"{what} has yet to be drafted, and `partial` sends nothing.") from None
    write(out)


def write_checked_tree(tree: Tree, classes: Mapping[int, str], out: Path) -> None:
    """The file appears only if it reads back without an error."""
    with output(out) as draft:
        write_tree(tree, draft)
        read_tree(draft, classes)


def write_drafted_traits(draft: TraitDraft, classes: Mapping[int, str], out: Path) -> None:
    """A table that does not tell all classes apart is written too, for its user to finish."""
    text = csv_text(trait_rows(draft.table, classes))
    write_output(out, text if text.isascii() else f"\ufeff{text}")  # without the mark, Excel garbles accents
    if draft.disputed:
        said = "Asked again, the model answered otherwise in %d cells, which now allow both answers: %s"
        log.warning(said, len(draft.disputed), listed(draft.disputed))

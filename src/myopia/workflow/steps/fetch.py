"""Get and check a dataset, and write its receipt."""

from argparse import Namespace

from myopia.config.schema import Config, PatchedTree
from myopia.workflow.planning.dataset_files import FILE_KEYS, named_files
from myopia.workflow.steps.arguments import run_step


def fetch(config: Config, arguments: Namespace) -> None:
    from myopia.workflow.fetch import fetch_dataset

    [study] = config.studies.values()
    [(name, entry)] = config.datasets.items()
    files = {key: str(paths[0]) for key in FILE_KEYS if (paths := getattr(arguments, key))}
    others = dict(entry.other_trees)
    present = [tree for tree in others if f"other_trees.{tree}" in named_files(entry)]
    for tree, path in zip(present, map(str, arguments.other_trees), strict=False):
        others[tree] = PatchedTree(patch=path) if isinstance(others[tree], PatchedTree) else path
    entry = entry.model_copy(update=files | {"other_trees": others})
    fetch_dataset(
        config.model_copy(update={"datasets": {name: entry}}), study, name, arguments.asked, arguments.out
    )


if __name__ == "__main__":
    run_step(fetch, one=["out"], many=[*FILE_KEYS, "other_trees"], words=["asked"])

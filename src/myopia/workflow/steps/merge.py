"""Merge a dataset's shards into its long tables."""

from argparse import Namespace

from myopia.config.schema import Config
from myopia.io.paths import LongTables
from myopia.workflow.steps.arguments import long_tables, run_step


def merge(config: Config, arguments: Namespace) -> None:
    from myopia.workflow.merge import merge_dataset

    [study] = config.studies
    shards = [path for path in arguments.shards if path.name]  # an empty list arrives as one empty line
    merge_dataset(config, study, arguments.receipt, shards, long_tables(arguments))


if __name__ == "__main__":
    run_step(merge, one=["receipt"], many=["shards", *LongTables._fields])

"""Building and loading small datasets of a user's own."""

from sample_images import png, put

from myopia.config.schema import DatasetConfig
from myopia.data.own_datasets import load_own_dataset


def load_in(folder):
    def load(check=False, **options):
        return load_own_dataset("birds", DatasetConfig(**options), folder / "downloads", check)

    return load


def put_images(folder, *paths):
    for path in paths:
        put(folder / path, png())


def rows(dataset):
    return [(example.id, dataset.classes[example.label]) for example in dataset.examples]


def labels(dataset):
    return [dataset.classes[example.label] for example in dataset.examples]

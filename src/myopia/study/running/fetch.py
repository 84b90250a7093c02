"""Getting and checking everything that a study needs of one dataset, before any model is asked."""

import logging

from myopia.conditions import CONDITIONS
from myopia.datasets.sampling import take
from myopia.errors import raise_problems
from myopia.files import file_sha256, write_text
from myopia.records import Receipt
from myopia.study.config.loading import models_for
from myopia.study.config.schema import Config, StudyConfig
from myopia.study.planning.choice import archive_files, settings_files
from myopia.study.planning.paths import Layout
from myopia.study.running.inputs import DatasetInputs

log = logging.getLogger(__name__)


def fetch_dataset(config: Config, layout: Layout, name: str) -> None:
    study = config.studies[layout.study]
    inputs = DatasetInputs(config, name, layout.root, check=True)
    dataset = inputs.dataset
    live = [condition for condition in study.conditions if models_for(config, study, condition)]
    raise_problems(f"Dataset {name}", [problem for each in live if (problem := inputs.lacks(each))])
    selected = take(dataset.examples, study.limit)
    dead = sorted(_prepare_runs(inputs, study, live) & {example.id for example in selected})
    if dead:
        log.warning("%s: these images are left out, as their URLs are gone: %s", name, ", ".join(dead))

    with_reference = study.reference and inputs.is_papers
    if with_reference:
        inputs.release.get(f"predictions/{name}.parquet")
    wanted = archive_files(config, study, name)
    if inputs.archive and wanted:
        for path in (path for path in wanted if inputs.archive_file(path) is None):
            log.warning("%s has no %s. The tables that need it say so.", inputs.archive.location, path)
    needs_trees = with_reference or any(CONDITIONS[condition].uses_tree for condition in live)
    receipt = Receipt(
        dataset=name,
        title=dataset.title,
        classes=dict(dataset.classes),
        labels={example.id: example.label for example in dataset.examples},
        selected=[example.id for example in selected],
        dead=dead,
        trees={tree: inputs.tree(tree).to_card() for tree in inputs.tree_names(study)} if needs_trees else {},
        release=inputs.release.receipt() if inputs.is_papers else None,
        archive=inputs.archive.receipt() if inputs.archive and wanted else None,
        own_files={path.name: file_sha256(path) for path in settings_files(inputs.entry) if path.is_file()},
    )
    write_text(layout.receipt(name), receipt.model_dump_json(indent=1) + "\n")


def _prepare_runs(inputs: DatasetInputs, study: StudyConfig, conditions: list[str]) -> frozenset[str]:
    """Read all that the jobs will read, so that they need no network. Gives the images that are gone."""
    if not conditions:
        return frozenset()
    from myopia.study.running.experiment import Experiment

    experiments = [Experiment(inputs, study, condition) for condition in conditions]
    for mark in dict.fromkeys(mark for experiment in experiments for mark in experiment.marks):
        log.warning("%s: %s", inputs.name, mark)
    return frozenset().union(*(experiment.dead for experiment in experiments))

"""Getting and checking everything that a study needs of one dataset, before any model is asked."""

from itertools import chain
from pathlib import Path

from myopia.config.checks import reference_problems
from myopia.config.schema import Config, StudyConfig
from myopia.data.groups import Survey
from myopia.data.pictures import IndexedImage
from myopia.data.sampling import take
from myopia.errors import log, raise_problems
from myopia.io.files import file_sha256, write_text
from myopia.methods.conditions import CONDITIONS, Condition
from myopia.paper.release import fetch_predictions
from myopia.records import PromptsUsed, Receipt
from myopia.runner.inputs import DatasetInputs
from myopia.trees.pool import Pool
from myopia.workflow.planning.states import archive_files, named_files


def fetch_dataset(config: Config, study: StudyConfig, name: str, live: list[str], out: Path) -> None:
    """`live` are the conditions that one of the study's models runs."""
    inputs = DatasetInputs(config, name, check=True)
    raise_problems("config", reference_problems(config, study))
    dataset = inputs.dataset
    conditions = [CONDITIONS[each] for each in live]
    raise_problems(f"Dataset {name}", chain.from_iterable(map(inputs.problems_for, conditions)))
    selected = take(dataset.examples, study.limit, study.images_skipped(inputs.entry))
    gone, hashes, survey = _prepare_runs(inputs, study, conditions)
    dead = sorted(gone & {example.id for example in selected})
    if dead:
        log.warning("%s: these images are left out, as their URLs are gone: %s", name, ", ".join(dead))

    with_reference = study.reference and inputs.is_papers
    if with_reference:
        fetch_predictions(name, inputs.release)
    wanted = archive_files(study, name, live)
    if inputs.archive and wanted:
        for path in (path for path in wanted if inputs.archive_file(path) is None):
            log.warning("%s has no %s. The tables that need it say so.", inputs.archive.location, path)
    needs_trees = with_reference or any(each.uses_tree for each in conditions)
    pool = inputs.pool if any(each.uses_pool for each in conditions) else Pool()
    prompts = [(condition, inputs.prompts(condition)) for condition in live]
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
        own_files={path.name: file_sha256(path) for path in named_files(inputs.entry).values()},
        config=config.model_dump(mode="json", exclude={"studies", "methods"}, exclude_defaults=True),
        image_sha256=hashes,
        contents=dict(survey.contents),
        near_copies=dict(survey.near_copies),
        blank=list(survey.blank),
        traits=inputs.traits.as_values() if any(each.uses_traits for each in conditions) else {},
        descriptions=inputs.descriptions if any(each.described for each in conditions) else {},
        questions=[(question.text, list(question.answers)) for question in pool.questions],
        pool_prompt=pool.prompt,
        prompts={each: PromptsUsed(changed=used.changed(), marks=marks) for each, (used, marks) in prompts},
    )
    if with_reference:
        from myopia.paper.checking import archived_rows, check_release

        check_release(receipt)
        if live:  # the merge reads the archive too, but only after the models are paid
            archived_rows(receipt, study.conditions)
    write_text(out, receipt.model_dump_json(indent=1) + "\n")


def _prepare_runs(
    inputs: DatasetInputs, study: StudyConfig, conditions: list[Condition]
) -> tuple[frozenset[str], dict[str, str], Survey]:
    """Read all that the jobs will read, so that they need no network.

    Gives the images that are gone, and the checksums and survey of the others that a model will be shown.
    """
    if not conditions:
        return frozenset(), {}, Survey({}, [], {})
    from myopia.runner.experiment import Experiment

    experiments = [Experiment(inputs, study, condition) for condition in conditions]
    for mark in dict.fromkeys(mark for experiment in experiments for mark in experiment.marks):
        log.warning("%s: %s", inputs.name, mark)
    shown = {example.id: example for each in experiments for example in each.considered if example.id}
    hashes = {image: IndexedImage(example).sha256 for image, example in shown.items()}
    gone = frozenset[str]().union(*(experiment.dead for experiment in experiments))
    return gone, hashes, inputs.survey(shown.values())

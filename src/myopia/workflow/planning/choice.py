"""Which sources a study needs, whether they can be had, and what to do when the default ones cannot."""

from collections.abc import Sequence

from myopia.config.schema import DEFAULT_ARCHIVE, DEFAULT_RELEASE, Config, StudyConfig
from myopia.io.paths import ARCHIVE_CACHE, RELEASE_CACHE
from myopia.io.sources import can_be_had
from myopia.io.user_code import source_files
from myopia.paper import archive
from myopia.paper.names import ARCHIVE_CONDITIONS
from myopia.tables.catalogue import tables_for
from myopia.workflow.planning.dataset_files import archive_files
from myopia.workflow.planning.jobs import live_conditions

SHIPPED_STUDIES = ["starter", "paper"]
SKIPPED_PAPER = (
    f"Skipped the study `paper`: {DEFAULT_RELEASE} cannot be reached, and no copy is cached.\n"
    "It is tried again at the next run. With a copy of the dataset, add `--config release=FOLDER`."
)


def choose_studies(config: Config) -> tuple[Config, list[str]]:
    """The config with `study` filled in and an unreachable default archive dropped, and notices of that."""
    own = [name for name in config.studies if name not in SHIPPED_STUDIES]
    names, notices = config.study or own or SHIPPED_STUDIES, []
    if not (config.study or own) and config.release == DEFAULT_RELEASE:
        files = [f"predictions/{name}.parquet" for name in config.studies["paper"].datasets]
        if not can_be_had(config.release, RELEASE_CACHE, files, "data/gtsrb/class_names.json"):
            names, notices = ["starter"], [SKIPPED_PAPER]
    studies = [config.studies[name] for name in names]
    for name, entry in config.methods.items():
        if entry.function and any(name in study.conditions for study in studies):
            source_files(entry.function)  # which says if it is not there
    files = [
        path
        for study in studies
        for name in study.datasets
        for path in archive_files(study, name, live_conditions(config, study))
    ]
    config = config.model_copy(update={"study": names})
    is_default = config.archive == DEFAULT_ARCHIVE
    if is_default and not can_be_had(DEFAULT_ARCHIVE, ARCHIVE_CACHE, files, archive.ROOT_CAPTIONS):
        return config.model_copy(update={"archive": None}), [*notices, _archive_warning(studies)]
    return config, notices


def _archive_warning(studies: Sequence[StudyConfig]) -> str:
    lost: dict[str, None] = {}
    for study in (study for study in studies if study.reference):
        others = [name for name in study.conditions if name not in ARCHIVE_CONDITIONS]
        kept = tables_for(study.model_copy(update={"conditions": others}))
        lost |= dict.fromkeys(name for name in tables_for(study) if name not in kept)
    effect = (
        f"The paper's rows are left out of {', '.join(lost)}"
        if lost
        else "Our prompts stand in for its own, whose replies would be bought anew"
    )
    if "external_accuracy" in lost:
        effect += ", and of the CoT column of table1 and s1"
    return (
        f"Warning: the authors' GitHub archive cannot be reached. {effect}.\n"
        "It is tried again at the next run. With a copy of it, add `--config archive=FOLDER`."
    )

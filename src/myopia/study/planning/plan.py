"""What the Snakefile needs to know: each rule's files, what should rerun it, and the resources it takes."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from myopia.conditions import CONDITIONS
from myopia.datasets.listings import own_dataset_signature
from myopia.files import digest, file_sha256, workflow_root, write_text
from myopia.paper.names import PAPER_DATASETS
from myopia.study.config.loading import load_config
from myopia.study.config.schema import Config, DatasetConfig, DraftedTree
from myopia.study.planning.choice import choose_studies, settings_files
from myopia.study.planning.jobs import Job, conditions_sharing, dataset_shards, job_shards, step_before
from myopia.study.planning.paths import Layout, drafted_tree
from myopia.study.results.catalogue import FIGURE_SUFFIXES, TABLE_SUFFIXES, figures_for, tables_for

CODE = {
    "inputs": [
        "datasets",
        "fetching",
        "paper",
        "trees",
        "methods",
        "models",
        "study",
        "conditions.py",
        "records.py",
    ],
    "analysis": ["analysis", "datasets", "fetching", "paper", "trees", "study", "conditions.py"],
    "output": ["analysis", "datasets", "fetching", "paper", "trees", "render", "study", "conditions.py"],
}
UNLIMITED_JOBS = 100_000


@cache
def code_digest(stage: str) -> str:
    """Snakemake does not see edits to a library, so rules carry this as a param."""
    package = Path(__file__).parents[2]
    paths = [path for name in CODE[stage] for path in [package / name, *sorted((package / name).rglob("*"))]]
    paths += [workflow_root() / "prompts/default.yaml"] * (stage == "inputs")
    return digest(
        [file_sha256(path) for path in paths if path.suffix not in ("", ".pyc") and path.is_file()]
    )[:16]


def _signature(paths: Iterable[Path]) -> str:
    files = [
        (path.name, stat.st_size, stat.st_mtime_ns)
        for path in paths
        if path.is_file() and (stat := path.stat())
    ]
    return digest(files)[:16]


class Plan:
    """`root` is the prefix of a module. A job on a node gets the settings as they were at submission."""

    def __init__(self, overrides: Mapping[str, Any], root: str | None = None, on_node: bool = False) -> None:
        self.root = Path(root or "")
        handover = f"MYOPIA_SETTINGS_{digest(str(self.root))[:8].upper()}"
        self.notices: list[str] = []
        if on_node and handover in os.environ:
            self.settings_file = Path(os.environ[handover])
            self.config = Config.model_validate_json(self.settings_file.read_bytes())
            return
        self.config, self.notices = choose_studies(load_config(overrides))
        settings = self.config.model_dump_json(exclude_defaults=True)
        self.settings_file = Path(".snakemake/myopia", f"{digest(settings)[:16]}.json")
        if not self.settings_file.is_file():
            write_text(self.settings_file, settings)
        os.environ[handover] = str(self.settings_file)

    # Files

    def for_datasets(self, study: str, kind: str) -> list[Path]:
        return [getattr(Layout(study), kind)(name) for name in self.config.studies[study].datasets]

    def merged(self, study: str) -> list[Path]:
        return [
            path
            for kind in ("predictions", "decisions", "provenance")
            for path in self.for_datasets(study, kind)
        ]

    def tables(self, study: str, named: str | None = None) -> list[Path]:
        layout = Layout(named or study)
        return [
            layout.table(name, end)
            for name in tables_for(self.config.studies[study])
            for end in TABLE_SUFFIXES
        ]

    def figures(self, study: str, named: str | None = None) -> list[Path]:
        layout, names = Layout(named or study), figures_for(self.config.studies[study])
        return [layout.figure(name, suffix) for name in names for suffix in FIGURE_SUFFIXES]

    def drafted_trees(self, study: str, dataset: str) -> list[Path]:
        uses_tree = any(CONDITIONS[name].uses_tree for name in self.config.studies[study].conditions)
        return (
            [drafted_tree(dataset)]
            if uses_tree and isinstance(self._entry(dataset).tree, DraftedTree)
            else []
        )

    def shards(self, study: str, dataset: str) -> list[Path]:
        return dataset_shards(self.config, Layout(study), dataset)

    def shared_replies(self, study: str, dataset: str, model: str, condition: str, shard: str) -> list[Path]:
        """What must be bought before a condition starts: its own images' part, or all of it to fit on."""
        settings = self.config.studies[study]
        step = None if self.config.partial else step_before(settings, condition)
        if step is None:
            return []
        same_images = not (settings.limits or settings.fit_images or CONDITIONS[condition].fitted)
        if same_images:
            return [Layout(study).shard(dataset, model, step, shard)]
        return job_shards(self.config, Layout(study), Job(dataset, model, step))

    # What reruns a rule

    def dataset_state(self, dataset: str) -> str:
        entry = self._entry(dataset)
        state = [entry.model_dump(exclude={"private"}), _signature(settings_files(entry))]
        if dataset not in PAPER_DATASETS:
            return digest([*state, own_dataset_signature(entry.images, entry.labels, entry.image_column)])[
                :16
            ]
        sources = [self.config.release, self.config.archive, self.config.coco]
        folders = [
            Path(source, inside)
            for source, insides in zip(
                sources, [("data", "trees", "prompts", "predictions"), ("MYOPIA",), ()], strict=True
            )
            for inside in insides
            if source and "://" not in source
        ]
        return digest([*state, sources, [_signature(sorted(folder.rglob("*"))) for folder in folders]])[:16]

    def fetch_state(self, study: str, dataset: str) -> str:
        settings = self.config.studies[study]
        used = {"conditions", "limit", "limits", "reference", "trees", "fit_images"}
        kinds = sorted({self.config.models[name].embeds for name in settings.models})
        return digest([settings.model_dump(include=used), kinds, self.dataset_state(dataset)])[:16]

    def draft_state(self, dataset: str) -> str:
        entry = self._entry(dataset)
        assert isinstance(entry.tree, DraftedTree)
        return digest([self._model_state(entry.tree.draft), self.dataset_state(dataset)])[:16]

    def job_state(self, study: str, dataset: str, model: str, condition: str) -> str:
        settings = self.config.studies[study]
        state = [
            settings.model_dump(exclude={"datasets", "models", "conditions", "reference"}),
            self._model_state(model),
            None if condition in CONDITIONS else conditions_sharing(settings, condition),
            self.config.partial
            and _signature(sorted(Path(self.config.journal, model, dataset).glob("*.jsonl"))),
        ]
        return digest(state)[:16]

    def study_state(self, study: str) -> str:
        settings = self.config.studies[study]
        private = [self._entry(name).private for name in settings.datasets]
        return digest([settings.model_dump(), self.config.partial, private])[:16]

    def _model_state(self, name: str) -> object:
        used = {"id", "backend", "max_tokens", "extra_body", "price"}
        return [self.config.models[name].model_dump(include=used), self.config.journal]

    def _entry(self, dataset: str) -> DatasetConfig:
        return self.config.datasets.get(dataset, DatasetConfig())

    # Resources

    def job_limits(self, on_cluster: bool) -> dict[str, int]:
        """How many jobs of each model may run at once. One job uses all of an endpoint's concurrency."""
        return {
            self.slot(name): 1
            if model.backend == "openai"
            else model.concurrency or (UNLIMITED_JOBS if on_cluster else 1)
            for name, model in self.config.models.items()
        }

    @staticmethod
    def slot(model: str) -> str:
        return "model_" + re.sub(r"\W", "_", model)

    def only_replays(self, study: str, dataset: str, model: str) -> bool:
        """Whether a job should find every reply stored, and so needs no turn, weights or GPU."""
        settings = self.config.studies[study]
        is_recorded = settings.recorded and any(Path(settings.recorded, model).glob(f"{dataset}*"))
        return self.config.partial or bool(is_recorded and not settings.sample)

    def runs_locally(self, study: str, dataset: str, model: str) -> bool:
        return self.config.models[model].backend != "openai" and not self.only_replays(study, dataset, model)

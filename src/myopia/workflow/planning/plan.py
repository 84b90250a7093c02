"""Each job of the workflow: the files that it reads, and the params that decide whether it is up to date."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from myopia.config.naming import journal_folders
from myopia.config.schema import HARMLESS, Config, DatasetConfig, Drafted, MethodConfig, Role
from myopia.io.files import digest, file_sha256
from myopia.io.paths import BOOKKEEPING, DRAFTS, Layout, draft_file, weights_note
from myopia.io.user_code import source_files
from myopia.methods.conditions import CONDITIONS
from myopia.paper.names import PAPER_STUDY
from myopia.tables.catalogue import FIGURE_SUFFIXES, TABLE_SUFFIXES, figures_for, tables_for
from myopia.workflow.planning.jobs import (
    JobNeeds,
    StudyJob,
    conditions_sharing,
    dataset_shards,
    job_shards,
    jobs_of,
    live_conditions,
    step_before,
)
from myopia.workflow.planning.settings import (
    BEFORE_PREDICTIONS,
    as_argument,
    general,
    harmless_values_of,
    values_of,
)
from myopia.workflow.planning.states import (
    FILE_KEYS,
    code_digest,
    drafted_files,
    edits_to_draft,
    file_states,
    is_as_drafted,
    is_dated_in_the_future,
    named_files,
    outside_changes,
    stamps,
)

Values = Mapping[str, Any]
SOURCES = ("release", "archive", "coco")  # steps after the fetch know these from its receipt
WATCHED_PARAMS = ("general", "study", "models", "datasets", "methods", "options", "files", "code", "upstream")


@dataclass(frozen=True)
class JobPlan:
    step: str
    inputs: Mapping[str, Sequence[Path]]
    general: Values = field(default_factory=dict)
    studies: Values = field(default_factory=dict)
    models: Values = field(default_factory=dict)
    datasets: Values = field(default_factory=dict)
    methods: Values = field(default_factory=dict)
    harmless: Values = field(default_factory=dict)  # given to the step, but not watched
    files: Mapping[str, str] = field(default_factory=dict)  # the state of what cannot be an input
    options: Sequence[str] = ()
    after: Sequence["JobPlan"] = ()

    @functools.cached_property
    def params(self) -> dict[str, str]:
        pieces = {"study": "studies", "models": "models", "datasets": "datasets", "methods": "methods"}
        return {
            "general": as_argument(self.general),
            **{
                name: as_argument({key: values} if (values := getattr(self, key)) else {})
                for name, key in pieces.items()
            },
            "options": " ".join(self.options),
            "files": json.dumps(self.files),
            "code": f"code of {self.step}: {code_digest(self.step)}",
            # A failed job's output is deleted, and Snakemake would take what was built on it for current.
            "upstream": f"earlier jobs: {digest([job.fingerprint for job in self.after])[:12]}",
        }

    @functools.cached_property
    def fingerprint(self) -> str:
        return digest(self.params)


class Plan:
    """Each job is planned once, before any runs, to record files as they were before it read them."""

    def __init__(self, config: Config, needs: JobNeeds, place_of: Callable[[Path], Path] = Path) -> None:
        self.config = config
        self.needs = needs
        self._place_of = place_of
        self._planned: dict[tuple[str, ...], JobPlan] = {}
        self._file_states = functools.cache(functools.partial(file_states, config))
        self._reply_states = functools.cache(self._read_reply_states)

    def job(self, step: str, *names: str) -> JobPlan:
        """`names` are the wildcards of the step's rule, in the order of its method below."""
        if (step, *names) not in self._planned:
            planner: Callable[..., JobPlan] = getattr(self, f"_{step}")
            self._planned[step, *names] = self._with_its_methods(planner(*names))
        return self._planned[step, *names]

    def _with_its_methods(self, job: JobPlan) -> JobPlan:
        """The config's own methods among its study's conditions. A job that asks depends on their files."""
        names = [name for study in job.studies.values() for name in study.get("conditions", [])]
        rows = (CONDITIONS[name] for name in names)
        own = {
            name: self.config.methods[name]
            for row in rows
            if (name := row.control_of or row.name) in self.config.methods
        }
        asks = job.step in ("buy", "infer")
        files = {name: _method_state(entry) for name, entry in own.items() if asks}
        without = BEFORE_PREDICTIONS if asks or job.step == "fetch" else (HARMLESS,)
        methods = {name: values_of(entry, without) for name, entry in own.items()}
        return replace(job, methods=methods, files={**job.files, **files})

    # Files

    def receipts(self, study: str) -> list[Path]:
        return [Layout(study).receipt(name) for name in self.config.studies[study].datasets]

    def long_tables(self, study: str) -> dict[str, Sequence[Path]]:
        return Layout(study).long_tables(self.config.studies[study].datasets)._asdict()

    def predictions(self, study: str) -> list[Path]:
        """The long tables, and all before them, so that a job whose output has gone runs again."""
        merges = [self.job("merge", study, name) for name in self.config.studies[study].datasets]
        groups = [
            *self.long_tables(study).values(),
            *(each for job in merges for each in job.inputs.values()),
        ]
        return [path for files in groups for path in files]

    def tables(self, study: str, named: str | None = None) -> list[Path]:
        layout, names = Layout(named or study), tables_for(self.config.studies[study])
        return [layout.table(name, suffix) for name in names for suffix in TABLE_SUFFIXES]

    def figures(self, study: str, named: str | None = None) -> list[Path]:
        layout, names = Layout(named or study), figures_for(self.config.studies[study])
        return [layout.figure(name, suffix) for name in names for suffix in FIGURE_SUFFIXES]

    def drafts(self, key: str, corrected: bool = False) -> dict[str, Path]:
        """By dataset. A corrected draft is no rule's output, so that nothing Snakemake does can delete it."""
        entries = self.config.datasets.items()
        drafted = [name for name, entry in entries if isinstance(getattr(entry, key), Drafted)]
        files = {name: draft_file(key, name) for name in drafted}
        return {n: file for n, file in files.items() if is_as_drafted(self._place_of(file)) != corrected}

    def notices(self) -> list[str]:
        return [
            f"{path} is used as you corrected it. Delete it to draft again."
            for key in DRAFTS
            for path in self.drafts(key, corrected=True).values()
        ]

    # Jobs

    def _weights(self, model: str) -> JobPlan:
        return JobPlan("weights", {}, models=self._models([model], BEFORE_PREDICTIONS))

    def _draft(self, key: str, dataset: str) -> JobPlan:
        drafted = getattr(self._entry(dataset), key)
        return JobPlan(
            "draft",
            {"bookkeeping": [_bookkeeping_started()]},
            general(self.config),
            models=self._asked(drafted.draft),
            datasets={dataset: values_of(self._entry(dataset), BEFORE_PREDICTIONS)},
            harmless=self._harmless(drafted.draft),
            files=self._file_states(dataset) | self._reply_states(None, drafted.draft),
        )

    def _fetch(self, study: str, dataset: str) -> JobPlan:
        settings, entry = self.config.studies[study], self._entry(dataset)
        live = live_conditions(self.config, settings)
        drafted = drafted_files(entry, dataset, live)
        on_disk = {key: self._place_of(path) for key, path in drafted.items()}
        for path in filter(is_dated_in_the_future, on_disk.values()):
            path.touch()
        files = _as_inputs(named_files(entry)) | drafted
        others = [path for key, path in files.items() if key.startswith("other_trees.")]
        inputs = {key: [files[key]] if key in files else [] for key in FILE_KEYS}
        narrowed = {"datasets": [dataset], "models": [], "reference": settings.reference}
        return JobPlan(
            "fetch",
            inputs | {"other_trees": others, "bookkeeping": [_bookkeeping_started()]},
            general(self.config, without=["partial", "journal"]),
            {study: values_of(settings, BEFORE_PREDICTIONS) | narrowed},
            datasets={dataset: values_of(entry, BEFORE_PREDICTIONS)},
            files=self._file_states(dataset) | {key: edits_to_draft(path) for key, path in on_disk.items()},
            options=["--asked", *live],
            after=[self.job("draft", key, dataset) for key, path in on_disk.items() if is_as_drafted(path)],
        )

    def _buy(self, study: str, model: str) -> JobPlan:
        datasets = self.needs.datasets_bought(study, model)
        jobs = jobs_of(self.config, self.config.studies[study], "")
        return self._asking(
            "buy", study, model, datasets, [job.condition for job in jobs if job.model == model]
        )

    def _infer(self, study: str, dataset: str, model: str, condition: str, shard: str) -> JobPlan:
        settings, needs = self.config.studies[study], self.needs
        conditions = [condition] if condition in CONDITIONS else conditions_sharing(settings, condition)
        needs_weights = needs.on_cluster() and needs.runs_locally(study, dataset, model)
        needs_weights &= not self.config.models[model].is_own_code
        shared = self._shared_replies(study, StudyJob(dataset, model, condition), shard)
        weights = [weights_note(model)] if needs_weights else []
        return self._asking("infer", study, model, [dataset], conditions, shared=shared, weights=weights)

    def _asking(
        self,
        step: str,
        study: str,
        model: str,
        datasets: list[str],
        conditions: list[str],
        **more: list[Path],
    ) -> JobPlan:
        """It sees only its own part of the study. `more` are its inputs beside the receipts."""
        narrowed = {"datasets": datasets, "models": [model], "conditions": conditions}
        return JobPlan(
            step,
            {"receipt": [Layout(study).receipt(name) for name in datasets], **more},
            general(self.config, without=SOURCES),
            {study: values_of(self.config.studies[study], BEFORE_PREDICTIONS) | narrowed},
            self._asked(model),
            harmless=self._harmless(model),
            files=self._reply_states(study, model),
            after=[self.job("fetch", study, name) for name in datasets],
        )

    def _merge(self, study: str, dataset: str) -> JobPlan:
        settings, layout = self.config.studies[study], Layout(study)
        jobs = jobs_of(self.config, settings, dataset)
        return JobPlan(
            "merge",
            {"receipt": [layout.receipt(dataset)], "shards": dataset_shards(self.config, layout, dataset)},
            general(self.config, without=SOURCES),
            {study: values_of(settings) | {"datasets": [dataset]}},
            self._models(settings.models),
            after=[
                self.job("fetch", study, dataset),
                *(self.job("infer", study, dataset, job.model, job.condition, "1of1") for job in jobs),
            ],
        )

    def _tables(self, study: str) -> JobPlan:
        settings = self.config.studies[study]
        return JobPlan(
            "tables",
            self.long_tables(study),
            general(self.config, without=SOURCES),
            {study: values_of(settings)},
            self._models(settings.models),
            after=[self.job("merge", study, name) for name in settings.datasets],
        )

    def _figures(self, study: str) -> JobPlan:
        return replace(self._tables(study), step="figures")

    def _compare(self, study: str) -> JobPlan:
        tables = [path for path in self.tables(study) if path.suffix == ".csv"]
        inputs = {"tables": tables, "provenance": self.long_tables(study)["provenance"]}
        return JobPlan("compare", inputs, after=[self.job("tables", study)])

    def _report(self, study: str) -> JobPlan:
        settings, is_paper = self.config.studies[study], study == PAPER_STUDY
        inputs = {
            "tables": self.tables(study),
            "laid_out": [Layout(study).laid_out],
            "figures": self.figures(study),
            "verification": [Layout(study).verify("csv")] if is_paper else [],
        }
        earlier = ["tables", "figures", "compare"] if is_paper else ["tables", "figures"]
        return JobPlan(
            "report",
            self.long_tables(study) | inputs,
            general(self.config),
            {study: values_of(settings)},
            self._models(settings.models),
            {name: values_of(self._entry(name)) for name in settings.datasets},
            after=[self.job(step, study) for step in earlier],
        )

    def _shared_replies(self, study: str, job: StudyJob, shard: str) -> list[Path]:
        """What a job waits for: its model's buyer, its own images' part of a shared step, or all of it."""
        settings, layout = self.config.studies[study], Layout(study)
        if self.needs.has_buyer(study, job.dataset, job.model):
            return [layout.bought(job.model)]
        step = step_before(settings, job.condition)
        if step is None or self.needs.only_replays(study, job.dataset, job.model):
            return []
        other_images = settings.limits or settings.fit_images or self._entry(job.dataset).fit_split
        if other_images or CONDITIONS[job.condition].fitted:
            return job_shards(self.config, layout, StudyJob(job.dataset, job.model, step))
        return [layout.shard(job.dataset, job.model, step, shard)]

    def _read_reply_states(self, study: str | None, model: str) -> dict[str, str]:
        recorded = study and self.config.studies[study].recorded
        folders = journal_folders(self.config, self.config.models[model], model)
        files = folders.own_files()
        if self.config.partial:
            states = {str(folders.home): stamps(files)}
        else:
            places = sorted({folders.home, *(path.parent for path in files)})
            states = {str(place): outside_changes(place) for place in places}
        return states | ({"recorded": stamps(Path(recorded).rglob("*.jsonl"))} if recorded else {})

    def _asked(self, model: str) -> Values:
        """With the other models of its id, whose replies share its journal."""
        models = self.config.models
        alike = [name for name in models if models[name].id == models[model].id]
        return self._models(alike, BEFORE_PREDICTIONS)

    def _entry(self, dataset: str) -> DatasetConfig:
        return self.config.datasets.get(dataset, DatasetConfig())

    def _models(self, names: Iterable[str], without: Sequence[Role] = (HARMLESS,)) -> Values:
        return {name: values_of(self.config.models[name], without) for name in names}

    def _harmless(self, model: str) -> Values:
        return {"models": {model: harmless_values_of(self.config.models[model])}}


def _method_state(entry: MethodConfig) -> str:
    files = source_files(entry.function) if entry.function else []
    files += [Path(entry.prompts)] if entry.prompts else []
    return digest([file_sha256(path) for path in files if path.is_file()])[:12]


def _as_inputs(files: Mapping[str, Path]) -> dict[str, Path]:
    """Without these inputs the step finds the files by its config, and their checksums are still watched."""
    if any(map(is_dated_in_the_future, files.values())):
        return {}
    # Absolute, since a module's prefix would be put before a relative path.
    return {key: path.absolute() for key, path in files.items()}


def _bookkeeping_started() -> Path:
    """Snakemake keeps params in .snakemake/. If that is lost, this file is new, and so everything reruns."""
    path = BOOKKEEPING / "started"
    if not path.exists() or is_dated_in_the_future(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return path.absolute()

"""Each job of the workflow: the files that it reads, and the params that decide whether it is up to date."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from myopia.config.naming import journal_folders
from myopia.config.schema import HARMLESS, RESULTS, Config, DatasetConfig, Drafted, MethodConfig, Role
from myopia.io.files import digest, file_sha256
from myopia.io.paths import BOOKKEEPING, DRAFTS, Layout, draft_file, weights_note
from myopia.io.user_code import source_files
from myopia.methods.conditions import CONDITIONS
from myopia.paper.names import PAPER_STUDY
from myopia.tables.catalogue import FIGURE_SUFFIXES, TABLE_SUFFIXES, figures_for, tables_for
from myopia.workflow.planning import states
from myopia.workflow.planning.jobs import JobNeeds, conditions_sharing, live_conditions, runs_of
from myopia.workflow.planning.settings import as_argument, values_of

Values = dict[str, Any]
Names = Sequence[str]
SOURCES = ("release", "archive", "coco")  # steps after the fetch know these from its receipt
OF_THE_RUN = Config.model_fields.keys() - {*SOURCES, "study", "models", "datasets", "methods", "studies"}
BEFORE_PREDICTIONS, AFTER_PREDICTIONS = (HARMLESS, RESULTS), (HARMLESS,)  # the keys that a step is not given
WATCHED_PARAMS = ("config", "options", "files", "code", "upstream")


@dataclass(frozen=True)
class JobPlan:
    step: str
    inputs: Mapping[str, Sequence[Path]]
    config: Values = field(default_factory=dict)  # its piece of the config
    harmless: Values = field(default_factory=dict)  # a further piece, which is not watched
    files: Mapping[str, str] = field(default_factory=dict)  # the state of what cannot be an input
    options: Sequence[str] = ()
    after: Sequence["JobPlan"] = ()

    @functools.cached_property
    def params(self) -> dict[str, str]:
        return {
            "config": as_argument(self.config),
            "options": " ".join(self.options),
            "files": json.dumps(self.files),
            "code": f"code of {self.step}: {states.code_digest(self.step)}",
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
        self._file_states = functools.cache(functools.partial(states.file_states, config))
        self._reply_states = functools.cache(self._read_reply_states)

    def job(self, step: str, *names: str) -> JobPlan:
        """`names` are the wildcards of the step's rule, in the order of its method below."""
        if (step, *names) not in self._planned:
            self._planned[step, *names] = getattr(self, f"_{step}")(*names)
        return self._planned[step, *names]

    # Files

    def receipts(self, study: str) -> list[Path]:
        return [Layout(study).receipt(name) for name in self.config.studies[study].datasets]

    def long_tables(self, study: str) -> dict[str, Sequence[Path]]:
        return Layout(study).long_tables(self.config.studies[study].datasets)._asdict()

    def predictions(self, study: str) -> list[Path]:
        """The long tables, and all before them, so that a job whose output has gone runs again."""
        merges = [self.job("merge", study, name) for name in self.config.studies[study].datasets]
        groups = [self.long_tables(study), *(job.inputs for job in merges)]
        return [path for group in groups for files in group.values() for path in files]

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
        unedited = {name: states.is_as_drafted(self._place_of(draft_file(key, name))) for name in drafted}
        return {name: draft_file(key, name) for name in drafted if unedited[name] != corrected}

    def notices(self) -> list[str]:
        return [
            f"{path} is used as you corrected it. Delete it to draft again."
            for key in DRAFTS
            for path in self.drafts(key, corrected=True).values()
        ]

    # Jobs

    def _weights(self, model: str) -> JobPlan:
        return JobPlan("weights", {}, self._models([model], BEFORE_PREDICTIONS))

    def _draft(self, key: str, dataset: str) -> JobPlan:
        model = getattr(self._entry(dataset), key).draft
        return JobPlan(
            "draft",
            {"bookkeeping": [_bookkeeping_started()]},
            self._keys(SOURCES) | self._asked(model) | self._datasets([dataset], BEFORE_PREDICTIONS),
            self._harmless(model),
            self._file_states(dataset) | self._reply_states(None, model),
        )

    def _fetch(self, study: str, dataset: str) -> JobPlan:
        settings, entry = self.config.studies[study], self._entry(dataset)
        live = live_conditions(self.config, settings)
        drafted = states.drafted_files(entry, dataset, live)
        on_disk = {key: self._place_of(path) for key, path in drafted.items()}
        for path in filter(states.is_dated_in_the_future, on_disk.values()):
            path.touch()
        edits = {key: file_sha256(path) for key, path in on_disk.items() if not states.is_as_drafted(path)}
        files = _as_inputs(states.named_files(entry)) | drafted
        others = [path for key, path in files.items() if key.startswith("other_trees.")]
        inputs = {key: [files[key]] if key in files else [] for key in states.FILE_KEYS}
        narrowed = {"datasets": [dataset], "models": [], "reference": settings.reference}
        piece = self._study(study, BEFORE_PREDICTIONS, **narrowed)
        return JobPlan(
            "fetch",
            inputs | {"other_trees": others, "bookkeeping": [_bookkeeping_started()]},
            self._keys(SOURCES) | piece | self._datasets([dataset], BEFORE_PREDICTIONS),
            files=self._file_states(dataset) | edits,
            options=["--asked", *live],
            after=[self.job("draft", key, dataset) for key in drafted if key not in edits],
        )

    def _buy(self, study: str, model: str) -> JobPlan:
        settings = self.config.studies[study]
        datasets = [name for name in settings.datasets if not self.needs.only_replays(study, name, model)]
        conditions = [condition for name, condition in runs_of(self.config, settings) if name == model]
        return self._asking("buy", study, model, datasets, conditions)

    def _infer(self, study: str, dataset: str, model: str, condition: str, shard: str) -> JobPlan:
        settings, needs = self.config.studies[study], self.needs
        conditions = [condition] if condition in CONDITIONS else conditions_sharing(settings, condition)
        needs_weights = needs.on_cluster() and needs.runs_locally(study, dataset, model)
        needs_weights &= not self.config.models[model].is_own_code
        shared = self._shared_replies(study, dataset, model, condition, shard)
        job = self._asking("infer", study, model, [dataset], conditions)
        weights = [weights_note(model)] if needs_weights else []
        return replace(job, inputs={**job.inputs, "shared": shared, "weights": weights})

    def _asking(self, step: str, study: str, model: str, datasets: Names, conditions: Names) -> JobPlan:
        """It sees only its own part of the study, and depends on the files of the user's methods in that."""
        narrowed = {"datasets": datasets, "models": [model], "conditions": conditions}
        piece = self._study(study, BEFORE_PREDICTIONS, **narrowed)
        methods = {name: _method_state(self.config.methods[name]) for name in piece["methods"]}
        return JobPlan(
            step,
            {"receipt": [Layout(study).receipt(name) for name in datasets]},
            piece | self._asked(model),
            self._harmless(model),
            self._reply_states(study, model) | methods,
            after=[self.job("fetch", study, name) for name in datasets],
        )

    def _merge(self, study: str, dataset: str) -> JobPlan:
        runs = runs_of(self.config, self.config.studies[study])
        shards = [path for run in runs for path in self._shards(study, dataset, *run)]
        inferences = [self.job("infer", study, dataset, *run, "1of1") for run in runs]
        return JobPlan(
            "merge",
            {"receipt": [Layout(study).receipt(dataset)], "shards": shards},
            self._for_results(study, datasets=[dataset]),
            after=[self.job("fetch", study, dataset), *inferences],
        )

    def _tables(self, study: str) -> JobPlan:
        merges = [self.job("merge", study, name) for name in self.config.studies[study].datasets]
        return JobPlan("tables", self.long_tables(study), self._for_results(study), after=merges)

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
            self._keys(SOURCES) | self._for_results(study) | self._datasets(settings.datasets),
            after=[self.job(step, study) for step in earlier],
        )

    def _shards(self, study: str, dataset: str, model: str, condition: str) -> list[Path]:
        # A fitted condition reads the whole answer table, so it is the table that is split and not it.
        is_fitted = condition in CONDITIONS and CONDITIONS[condition].fitted
        count = 1 if is_fitted else self.config.studies[study].shards
        names = ["partial-1of1"] if self.config.partial else [f"{n + 1}of{count}" for n in range(count)]
        return [Layout(study).shard(dataset, model, condition, name) for name in names]

    def _shared_replies(self, study: str, dataset: str, model: str, condition: str, shard: str) -> list[Path]:
        """What a job waits for: its model's buyer, its own images' part of a shared step, or all of it."""
        settings = self.config.studies[study]
        if self.needs.has_buyer(study, dataset, model):
            return [Layout(study).bought(model)]
        step = CONDITIONS[condition].shared_step if condition in CONDITIONS else None
        if not step or not conditions_sharing(settings, step):
            return []
        if self.needs.only_replays(study, dataset, model):
            return []
        other_images = settings.limits or settings.fit_images or self._entry(dataset).fit_split
        if other_images or CONDITIONS[condition].fitted:
            return self._shards(study, dataset, model, step)
        return [Layout(study).shard(dataset, model, step, shard)]

    def _read_reply_states(self, study: str | None, model: str) -> dict[str, str]:
        recorded = study and self.config.studies[study].recorded
        folders = journal_folders(self.config, self.config.models[model], model)
        files = folders.own_files()
        if self.config.partial:
            found = {str(folders.home): states.stamps(files)}
        else:
            places = sorted({folders.home, *(path.parent for path in files)})
            found = {str(place): states.outside_changes(place) for place in places}
        return found | ({"recorded": states.stamps(Path(recorded).rglob("*.jsonl"))} if recorded else {})

    def _entry(self, dataset: str) -> DatasetConfig:
        return self.config.datasets.get(dataset, DatasetConfig())

    # Pieces of the config

    def _keys(self, names: Iterable[str]) -> Values:
        return self.config.model_dump(mode="json", include=set(names), exclude_defaults=True)

    def _study(self, name: str, without: Sequence[Role], **narrowed: Any) -> Values:
        """With the config's own methods among its conditions."""
        study = values_of(self.config.studies[name], without) | narrowed
        used = {CONDITIONS[each].control_of or each for each in study.get("conditions", [])}
        own = {key: values_of(entry, without) for key, entry in self.config.methods.items() if key in used}
        return {"studies": {name: study}, "methods": own}

    def _for_results(self, study: str, **narrowed: Any) -> Values:
        models = self._models(self.config.studies[study].models, AFTER_PREDICTIONS)
        return self._keys(OF_THE_RUN) | self._study(study, AFTER_PREDICTIONS, **narrowed) | models

    def _asked(self, model: str) -> Values:
        """With the other models of its id, whose replies share its journal."""
        models = self.config.models
        alike = [name for name in models if models[name].id == models[model].id]
        return self._keys(OF_THE_RUN) | self._models(alike, BEFORE_PREDICTIONS)

    def _models(self, names: Iterable[str], without: Sequence[Role]) -> Values:
        return {"models": {name: values_of(self.config.models[name], without) for name in names}}

    def _datasets(self, names: Iterable[str], without: Sequence[Role] = AFTER_PREDICTIONS) -> Values:
        return {"datasets": {name: values_of(self._entry(name), without) for name in names}}

    def _harmless(self, model: str) -> Values:
        entry = self.config.models[model]
        values = entry.model_dump(mode="json", include=entry.marked(HARMLESS), exclude_defaults=True)
        return {"models": {model: values}}


def _method_state(entry: MethodConfig) -> str:
    files = source_files(entry.function) if entry.function else []
    files += [Path(entry.prompts)] if entry.prompts else []
    return digest([file_sha256(path) for path in files if path.is_file()])[:12]


def _as_inputs(files: Mapping[str, Path]) -> dict[str, Path]:
    """Without these inputs the step finds the files by its config, and their checksums are still watched."""
    if any(map(states.is_dated_in_the_future, files.values())):
        return {}
    # Absolute, since a module's prefix would be put before a relative path.
    return {key: path.absolute() for key, path in files.items()}


def _bookkeeping_started() -> Path:
    """Snakemake keeps params in .snakemake/. If that is lost, this file is new, and so everything reruns."""
    path = BOOKKEEPING / "started"
    if not path.exists() or states.is_dated_in_the_future(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return path.absolute()

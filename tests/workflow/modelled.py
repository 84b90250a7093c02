"""A model of Snakemake that runs the real plan and the real steps in this process, many times faster."""

import contextlib
import json
import uuid
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.errors import MyopiaError
from myopia.io.files import file_sha256, write_text
from myopia.io.paths import DRAFTS, Layout, is_of_one_dataset
from myopia.workflow import steps
from myopia.workflow.planning.jobs import JobNeeds
from myopia.workflow.planning.plan import Plan
from myopia.workflow.planning.settings import as_argument, choose_studies

RECORDS = Path(".snakemake/modelled.json")
TABLES = ("leaderboard", "cost")  # the rest would take most of the time, and come from the same job


@contextlib.contextmanager
def as_a_new_process():
    """Each process signs the journal files that it writes."""
    name = uuid.uuid4().hex[:8]
    with patch("myopia.models.journal.writer.WRITER", name):
        yield


@dataclass(eq=False)
class Job:
    plan: object
    outputs: list
    options: list

    @property
    def name(self):
        return str(self.outputs[0])

    @property
    def inputs(self):
        return [path for files in self.plan.inputs.values() for path in files]

    @property
    def watched(self):
        return [sorted(self.plan.params.values()), sorted(map(str, self.inputs))]

    def run(self):
        params, step = self.plan.params, self.plan.step
        unnamed = ("bookkeeping", "shared", "weights")
        words = [*self.options, *params["options"].split()]
        for name, files in self.plan.inputs.items():
            words += [f"--{name}", *files] if files and name not in unnamed else []
        words += ["--config", params["config"]]
        with as_a_new_process():
            steps.perform([step, *map(str, words), as_argument(self.plan.harmless)])


def job_that_makes(plan, path, study):
    """What the rules say. The figures are left out, as their inputs and params are those of the tables."""
    layout, name = Layout(study), path.stem
    for key in DRAFTS:
        if path in plan.drafts(key).values():
            return Job(plan.job("draft", key, name), [path], ["--what", key, "--out", path])
    if path == layout.receipt(name):
        return Job(plan.job("fetch", study, name), [path], ["--out", path])
    if path == layout.bought(name):
        return Job(plan.job("buy", study, name), [path], ["--out", path])
    if path.is_relative_to("results/shards"):
        condition, shard = name.split(".")
        options = ["--condition", condition, "--shard", shard, "--out", path]
        return Job(plan.job("infer", *path.parts[2:5], condition, shard), [path], options)
    merged = {kind: files[0] for kind, files in layout.long_tables([name])._asdict().items()}
    if path in merged.values():
        options = [word for kind, file in merged.items() for word in (f"--{kind}", file)]
        return Job(plan.job("merge", study, name), list(merged.values()), options)
    if path == layout.headline:
        tables = [layout.table(name, "csv") for name in TABLES]
        options = ["--headline", path, "--laid_out", layout.laid_out, "--out", *tables]
        return Job(plan.job("tables", study), [path, layout.laid_out, *tables], options)
    return None


class Modelled:
    """One start of the workflow in the current folder, for one target: a file, `fetch` or `predictions`."""

    def __init__(self, target):
        config = choose_studies(load_config(read_config_file(Path("my.yaml"))))[0]
        [self.study] = config.study
        is_whole = not (target == "fetch" or is_of_one_dataset(Path(target)))
        self.plan = Plan(config, JobNeeds(config, lambda: False, lambda: is_whole))
        rules = {"fetch": self.plan.receipts, "predictions": self.plan.predictions}
        self.wanted = rules[target](self.study) if target in rules else [Path(target)]
        self.records = json.loads(RECORDS.read_text()) if RECORDS.exists() else {}
        self.makers, self.jobs = {}, []  # each job comes after those that it needs
        for path in self.wanted:
            self._add(path)

    def _add(self, path):
        if path not in self.makers and (job := job_that_makes(self.plan, path, self.study)):
            self.makers |= dict.fromkeys(job.outputs, job)
            for needed in job.inputs:
                self._add(needed)
            self.jobs.append(job)

    def _is_out_of_date(self, job):
        """A job without a record is judged by times alone, and one without outputs by those built on them."""
        record = self.records.get(job.name, {})
        if record.get("is_unfinished") or any(not p.exists() for p in job.outputs if p in self.wanted):
            return True
        if (built := self._time_built(job)) and any(
            path.exists()
            and path.stat().st_mtime > built
            and file_sha256(path) != record.get("checksums", {}).get(str(path))
            for path in job.inputs
        ):
            return True
        return bool(record) and record["watched"] != job.watched

    def _time_built(self, job):
        if times := [path.stat().st_mtime for path in job.outputs if path.exists()]:
            return min(times)
        later = (self._time_built(other) for other in self.jobs if set(other.inputs) & set(job.outputs))
        return next(filter(None, later), None)

    def to_run(self):
        """Those out of date, all that are built on them, and the makers of any input that these lack."""
        chosen, count = set(filter(self._is_out_of_date, self.jobs)), 0
        while count < len(chosen):
            count = len(chosen)
            chosen |= {job for job in self.jobs if any(self.makers.get(p) in chosen for p in job.inputs)}
            chosen |= {self.makers[path] for job in chosen for path in job.inputs if not path.exists()}
        return [job for job in self.jobs if job in chosen]

    def build(self, killed_in=None):
        """Gives the jobs that failed. It is killed as the first job of the step `killed_in` ends."""
        failed, blocked = {}, set()
        for job in self.to_run():
            if any(self.makers.get(path) in blocked for path in job.inputs):
                blocked.add(job)
                continue
            for path in job.outputs if job.plan.step != "draft" else ():
                path.unlink(missing_ok=True)
            if job.plan.step == killed_in:
                self._record(job, {"is_unfinished": True})
                with patch("myopia.workflow.planning.states.note_as_written"):
                    job.run()
                break
            try:
                job.run()
            except MyopiaError as error:
                failed[job.name] = error
                blocked.add(job)
                self._record(job, {})
                continue
            if job.plan.step == "draft":
                job.outputs[0].touch()
            assert max(p.stat().st_mtime for p in job.inputs) <= job.outputs[0].stat().st_mtime, "clock skew"
            checksums = {str(path): file_sha256(path) for path in job.inputs}
            self._record(job, {"watched": job.watched, "checksums": checksums})
        return failed

    def _record(self, job, record):
        self.records[job.name] = record
        write_text(RECORDS, json.dumps(self.records))

import atexit
import os
import re
import sys
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.study.planning.closing import closing_summary
from myopia.study.config.schema import NAME_PATTERN
from myopia.study.planning.paths import Layout, drafted_tree
from myopia.study.planning.plan import Plan, code_digest

# Jobs use this Python even if its environment is not activated; envs/ links the package into conda's.
os.environ.update(
    PATH=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
    MYOPIA_PACKAGE_DIR=str(Path(sys.modules["myopia"].__file__).parent),
)

try:
    plan = Plan(config, workflow.modifier.path_modifier.prefix, workflow.remote_exec)
except MyopiaError as error:
    sys.exit(str(error))

STUDIES = plan.config.study
ANY = Layout("{study}")
ENVS = Path(str(workflow.current_basedir)).parents[1] / "envs"
ON_CLUSTER = workflow.non_local_exec

for resource, limit in plan.job_limits(ON_CLUSTER).items():
    if resource not in workflow.global_resources:
        workflow.register_resource(resource, limit)


wildcard_constraints:
    study=NAME_PATTERN,
    dataset=NAME_PATTERN,
    model=NAME_PATTERN,
    condition=r"\w+",
    shard=r"(partial-)?\d+of\d+",


def settings(wildcards, resources):
    # Taking `resources` keeps this out of the rerun triggers: each rule's `state` names what matters to it.
    return [f"--settings={plan.settings_file}", f"--root={plan.root}"]


def job_of(wildcards):
    return wildcards.study, wildcards.dataset, wildcards.model


def local_setting(name, default, otherwise):
    """A resource that only a job that loads a model needs much of."""

    def amount(wildcards):
        given = getattr(plan.config.models[wildcards.model], name)
        if plan.runs_locally(*job_of(wildcards)):
            return given or default
        return (name in ("mem_mb", "runtime") and given) or otherwise

    return amount


def model_slots():
    """A resource's name cannot depend on wildcards, so a job asks for none of the other models'."""

    def wanted(slot):
        return lambda w: int(
            plan.slot(w.model) == slot and not plan.only_replays(*job_of(w))
        )

    return {slot: wanted(slot) for slot in plan.job_limits(ON_CLUSTER)}


def weights(wildcards):
    if ON_CLUSTER and plan.runs_locally(*job_of(wildcards)):
        return [f"results/weights/{wildcards.model}.txt"]
    return []


def infer_environment(wildcards):
    name = "local" if plan.runs_locally(*job_of(wildcards)) else "myopia"
    return str(ENVS / f"{name}.yaml")


def reported(paths, study, kind, suffix):
    """The paths, with one format of each table or figure marked for `snakemake --report`."""
    about = {
        "caption": f"../report/{kind}.rst",
        "category": study,
        "subcategory": f"{kind.title()}s",
    }
    shown = [path for path in paths if path.suffix == suffix]
    marked = [report(path, labels={kind: path.stem}, **about) for path in shown]
    return marked + [path for path in paths if path not in shown]


def say_where_things_are():
    # `onsuccess` is skipped when there is nothing to do, and a second run should still show the result.
    if workflow.execution_settings and workflow.dag and not workflow.dryrun:
        if workflow.dag.targetjobs and not any(workflow.dag.needrun_jobs()):
            targets = {job.rule.name for job in workflow.dag.targetjobs}
            print(closing_summary(plan, targets), end="")


if workflow.is_main_process:
    atexit.register(say_where_things_are)

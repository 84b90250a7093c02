import functools
import os
import re
import sys
from pathlib import Path

import myopia
from myopia.errors import MyopiaError
from myopia.config.schema import METHOD_PATTERN, NAME_PATTERN
from myopia.workflow.planning.lifecycle import names_to_lock, wait_for_turn
from myopia.workflow.planning.settings import as_argument, frozen_config
from myopia.workflow.planning.internals import Invocation, unwatched
from myopia.io.paths import DRAFTS, Layout, draft_file, weights_note
from myopia.workflow.planning.plan import WATCHED_PARAMS, Plan
from myopia.workflow.planning.jobs import JobNeeds, slot

# Jobs use this Python even if its environment is not activated; envs/ links the package into conda's.
os.environ.update(
    PATH=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
    MYOPIA_PACKAGE_DIR=str(Path(myopia.__file__).parent),
)

invocation = Invocation(workflow)
try:
    chosen, notices = frozen_config(config, invocation.config_files, invocation.on_node)
except MyopiaError as error:
    sys.exit(str(error))
needs = JobNeeds(
    chosen,
    invocation.on_cluster,
    invocation.wants_whole_studies,
    invocation.limits_given,
)
plan = Plan(chosen, needs, invocation.place_of)
invocation.limit_resources(needs.limits())
invocation.close_with([*notices, *plan.notices()])

STUDIES = chosen.study
ANY = Layout("{study}")
ENVS = myopia.workflow_root() / "envs"
# A step knows no more of the config than these params.
CONFIG = "--config {params.config:q} {params.harmless:q}"
LONG_TABLES = (
    "--predictions {input.predictions:q} --decisions {input.decisions:q}"
    " --provenance {input.provenance:q}"
)


wildcard_constraints:
    study=NAME_PATTERN,
    dataset=NAME_PATTERN,
    model=NAME_PATTERN,
    condition=METHOD_PATTERN,
    shard=r"(partial-)?\d+of\d+",


def step(*arguments):
    # tee outlives a Ctrl-C, so that a job can still say that it is saving the replies in flight.
    to_log = "2>&1 | (trap '' INT TERM; tee {log:q}) >&2"
    return f"python -m myopia.workflow.steps {' '.join(arguments)} {to_log}"


@functools.cache
def take_turn():
    """Comes before the first job is planned, since planning looks at files that another run may change."""
    names = names_to_lock(chosen, invocation.targets())
    invocation.before_building(lambda: wait_for_turn(names))


def planned(kind, wildcards):
    take_turn()
    order = ("study", "dataset", "model", "condition", "shard")
    names = [wildcards[name] for name in order if name in wildcards.keys()]
    return plan.job(*kind, *names)


def inputs_of(*kind):
    def inputs(wildcards):
        files = planned(kind, wildcards).inputs
        # These only order the jobs, and depend on targets that a node is not told.
        skipped = ("shared", "weights") if invocation.on_node else ()
        return {
            name: list(map(str, files[name])) for name in files if name not in skipped
        }

    return inputs


def params_of(*kind):
    def watched(name):
        return lambda wildcards: planned(kind, wildcards).params[name]

    @unwatched
    def harmless(wildcards):
        return as_argument(planned(kind, wildcards).harmless)

    return {name: watched(name) for name in WATCHED_PARAMS} | {"harmless": harmless}


def as_options(wildcards, input):
    """`--tree FILE` for the input `tree`, so that a user's override need name only what it changes."""
    return [
        word
        for name, files in input.items()
        if files and name != "bookkeeping"
        for word in [f"--{name}", *([files] if isinstance(files, str) else files)]
    ]


def every_prediction(wildcards):
    take_turn()
    return [str(path) for study in STUDIES for path in plan.predictions(study)]


def job_of(wildcards):
    return wildcards.study, wildcards.dataset, wildcards.model


def machine(wildcards):
    return needs.machine(wildcards.model, needs.runs_locally(*job_of(wildcards)))


def model_slots(takes_a_turn):
    """One resource for each model, since a resource's name cannot depend on wildcards.

    A job that takes a turn asks for 1 of its own model's resource. Every other amount is 0.
    """

    def amount_of(resource):
        def amount(wildcards):
            is_its_own = resource == slot(wildcards.model)
            return 1 if is_its_own and takes_a_turn(wildcards) else 0

        return amount

    return {resource: amount_of(resource) for resource in needs.limits()}


def infer_environment(wildcards):
    name = "local" if needs.runs_locally(*job_of(wildcards)) else "myopia"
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

"""The uses of Snakemake that its manual does not promise. pyproject.toml bounds its version for these.

The one other place is cli/watch.py, which reads Snakemake's log records and changes no result.
"""

import atexit
import gc
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from myopia.io.paths import is_of_one_dataset
from myopia.workflow.planning.lifecycle import Closing


class Invocation:
    """How Snakemake was started. It sets its executor and targets after it has read the Snakefile, so only a
    rule's functions may call `on_cluster`, `targets`, `wants_whole_studies` and `before_building`.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.on_node: bool = workflow.remote_exec
        self._path_modifier = workflow.modifier.path_modifier
        self.limits_given = frozenset(workflow.global_resources)
        self.config_files = [Path(path) for path in workflow.overwrite_configfiles]

    def place_of(self, output: Path) -> Path:
        """Where an output is, after the `prefix` of a workflow that has ours as a module."""
        return Path(self._path_modifier.replace_prefix(str(output), "output"))

    def on_cluster(self) -> bool:
        return bool(self._workflow.non_local_exec)

    def targets(self) -> list[Path]:
        return [Path(target) for target in self._workflow.dag_settings.targets]

    def wants_whole_studies(self) -> bool:
        targets = self.targets()
        return not targets or not all(path == Path("fetch") or is_of_one_dataset(path) for path in targets)

    def before_building(self, wait: Callable[[], None]) -> None:
        """Call `wait` unless this is a dry run, a listing, or Snakemake started again to run one job."""
        if self._workflow.is_main_process and self._builds():
            wait()
            self._workflow.iocache.clear()  # files may have come and gone meanwhile

    def _builds(self) -> bool:
        return bool(self._workflow.execution_settings and not self._workflow.dryrun)

    def limit_resources(self, limits: Mapping[str, int]) -> None:
        """Unlike limits in a profile, these survive a `--resources` that names another."""
        for resource, limit in limits.items():
            if resource not in self._workflow.global_resources:
                self._workflow.register_resource(resource, limit)

    def close_with(self, notices: list[str]) -> None:
        """`onsuccess` would be skipped when there is nothing to do."""
        if self._workflow.is_main_process:
            atexit.register(self._close, Closing(notices))

    def _close(self, closing: Closing) -> None:
        dag = self._workflow.dag
        if self._builds() and not self._workflow.touch and dag and not any(dag.needrun_jobs()):
            closing.say([Path(path) for job in dag.targetjobs for path in job.output or job.input])
        else:
            closing.say(None)
        gc.freeze()  # collecting what Snakemake has imported takes half a second


def unwatched(param: Callable[[Any], str]) -> Callable[[Any, Any], str]:
    """A param that reruns nothing when it changes: Snakemake skips one whose function takes `resources`."""
    return lambda wildcards, resources: param(wildcards)

"""Every use of Snakemake that its manual does not promise. pyproject.toml bounds its version for these."""

import atexit
import gc
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from myopia.study.planning.paths import is_of_one_dataset


class Invocation:
    """How Snakemake was started. It sets its executor and targets after it has read the Snakefile, so only a
    rule's functions may call `on_cluster` and `wants_whole_studies`.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.on_node: bool = workflow.remote_exec
        self.limits_given = frozenset(workflow.global_resources)
        self.config_files = [Path(path) for path in workflow.overwrite_configfiles]

    def on_cluster(self) -> bool:
        return bool(self._workflow.non_local_exec)

    def wants_whole_studies(self) -> bool:
        targets = [Path(target) for target in self._workflow.dag_settings.targets]
        return not targets or not all(path == Path("fetch") or is_of_one_dataset(path) for path in targets)

    def limit_resources(self, limits: Mapping[str, int]) -> None:
        """Unlike limits in a profile, these survive a `--resources` that names another."""
        for resource, limit in limits.items():
            if resource not in self._workflow.global_resources:
                self._workflow.register_resource(resource, limit)

    def when_built(self, say: Callable[[list[Path]], None]) -> None:
        """Call `say` with the targets' inputs. `onsuccess` is skipped when there is nothing to do."""
        workflow = self._workflow

        def at_exit() -> None:
            dag = workflow.dag
            if workflow.execution_settings and not workflow.dryrun and dag and not any(dag.needrun_jobs()):
                say([Path(path) for job in dag.targetjobs for path in job.input])
            gc.freeze()  # collecting what Snakemake has imported takes half a second

        if workflow.is_main_process:
            atexit.register(at_exit)

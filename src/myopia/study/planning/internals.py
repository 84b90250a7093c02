"""Every use of Snakemake that its manual does not promise. pyproject.toml bounds its version for these."""

import atexit
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any


class Invocation:
    """How Snakemake was started."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.on_node: bool = workflow.remote_exec
        self.on_cluster: bool = workflow.non_local_exec
        self.config_files = [Path(path) for path in workflow.overwrite_configfiles]
        targets = workflow.dag_settings.targets if workflow.dag_settings else ()
        self.asks_only_for_files = bool(targets) and all("/" in str(target) for target in targets)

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

        if workflow.is_main_process:
            atexit.register(at_exit)

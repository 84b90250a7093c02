"""The config of one run. A cluster's nodes parse the Snakefile again, and must not see later edits."""

import itertools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from myopia.config.loading import load_config
from myopia.config.methods import declare_methods
from myopia.config.schema import Config
from myopia.config.snakemake_values import as_typed
from myopia.workflow.planning.choice import choose_studies
from myopia.workflow.planning.internals import Invocation
from myopia.workflow.planning.settings import as_file

_inclusions = itertools.count()  # a workflow may include ours as a module more than once


def frozen_config(overrides: Mapping[str, Any], invocation: Invocation) -> tuple[Config, list[str]]:
    """With notices of what could not be had."""
    variable = f"MYOPIA_SETTINGS_{next(_inclusions)}"
    if invocation.on_node and variable in os.environ:
        config = Config.model_validate_json(Path(os.environ[variable]).read_bytes())
        declare_methods(config)
        return config, []
    config, notices = choose_studies(load_config(as_typed(overrides, invocation.config_files)))
    os.environ[variable] = str(as_file(config.model_dump_json(exclude_defaults=True)))
    return config, notices

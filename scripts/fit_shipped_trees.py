"""Write trees/keys/*.yaml or trees/grown/*.yaml: those that gap.yaml scores, from its recorded answers.

Usage: python scripts/fit_shipped_trees.py keys|grown [RELEASE]
"""

import asyncio
import sys
from dataclasses import replace

from myopia import workflow_root
from myopia.classifier.fit import experiment_to_keep, fit_classifier
from myopia.config.loading import load_config, read_config_file
from myopia.runner.inputs import DatasetInputs
from myopia.workflow.infer import client_of

# For each folder: the config files, the study, the method, and how the files' names end.
SHIPPED = {
    "grown": [(["gap"], "gap", "tree_grown", "")],
    "keys": [
        (["gap"], "gap", "tree_key", ""),
        (["gap"], "gap-flowers", "tree_key", ""),
        (["gap", "gap-visible"], "visible-flowers", "tree_key", "-visible"),
    ],
}

folder, *release = sys.argv[1:]
for files, name, method, ending in SHIPPED[folder]:
    values = [read_config_file(workflow_root() / f"config/examples/{file}.yaml") for file in files]
    config = load_config(*values, {"release": release[0]} if release else {})
    study = config.studies[name]
    client = replace(client_of(config, study, "smolvlm-500m", send=False), journal=None)
    for dataset in study.datasets:
        experiment = experiment_to_keep(DatasetInputs(config, dataset), study, method)
        fitted, _ = asyncio.run(fit_classifier(experiment, client))
        fitted.model.served = [name.removesuffix(" (bfloat16 products)") for name in fitted.model.served]
        fitted.write(workflow_root() / f"trees/{folder}/{dataset.removeprefix('starter-')}{ending}.yaml")

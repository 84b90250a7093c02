"""Write trees/keys/*.yaml or trees/grown/*.yaml: those that gap.yaml scores, from its recorded answers.

Usage: python scripts/fit_shipped_trees.py keys|grown [RELEASE]
"""

import asyncio
import sys
from dataclasses import replace

from myopia import workflow_root
from myopia.classifier.file import numbers_file
from myopia.classifier.fit import fit_classifier
from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.methods.conditions import CONDITIONS
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.inputs import DatasetInputs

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
    client = replace(ModelClient.listed(config, "smolvlm-500m", study.recorded), send=False)
    for dataset in study.datasets:
        experiment = Experiment(DatasetInputs(config, dataset), study, CONDITIONS[method], keeps_the_fit=True)
        fitted, _ = asyncio.run(fit_classifier(experiment, client))
        fitted.model.served = [name.removesuffix(" (bfloat16 products)") for name in fitted.model.served]
        fitted.calibrated_for = fitted.fingerprint
        path = workflow_root() / f"trees/{folder}/{dataset.removeprefix('starter-')}{ending}.yaml"
        for old in (path, numbers_file(path)):  # which git keeps
            old.unlink(missing_ok=True)
        fitted.write(path)

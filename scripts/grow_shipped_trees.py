"""Write trees/grown/*.yaml: the trees that the study `gap` scores, from its recorded answers.

Usage: python scripts/grow_shipped_trees.py [RELEASE]
"""

import asyncio
import sys
from pathlib import Path

from myopia import workflow_root
from myopia.study.config.loading import load_config, read_config_file
from myopia.study.running.asking import Asker
from myopia.study.running.inputs import DatasetInputs
from myopia.study.running.keeping import experiment_to_keep, fit_classifier

release = {"release": sys.argv[1]} if sys.argv[1:] else {}
config = load_config(read_config_file(workflow_root() / "config/examples/gap.yaml"), release)
study = config.studies["gap"]
[model] = study.models
asker = Asker(config.models[model], None, send=False, recorded=Path(study.recorded, model))
for name in study.datasets:
    experiment = experiment_to_keep(DatasetInputs(config, name), study, "tree_grown")
    asyncio.run(fit_classifier(experiment, asker)).write(workflow_root() / f"trees/grown/{name}.yaml")

import asyncio
import shutil
from pathlib import Path

import pytest
from PIL import Image
from toy import write_config

from myopia.cli.given import config_from
from myopia.runner.inputs import DatasetInputs
from myopia.workflow.asking import buy_replies
from myopia.workflow.planning.settings import choose_studies


def pytest_collection_modifyitems(items):
    """The longest test starts first, or the other workers would stand idle while it ends."""
    items.sort(key=lambda item: item.path.name != "test_slurm.py")


@pytest.fixture
def configure(colours, tmp_path):
    """Gives the config of a study of two datasets, the second with the smallest image of all."""
    shutil.copytree("colours", "shades")
    for path in Path("shades").rglob("*.png"):
        with Image.open(path) as image:
            image.resize((image.width - 6, 50)).save(path)
    datasets = {"colours": colours, "shades": colours | {"images": "shades"}}

    def write(model, name="toy", datasets=datasets, **study):
        study = {"datasets": list(datasets), "models": [name]} | study
        write_config(tmp_path, models={name: model}, datasets=datasets, studies={"mine": study})
        return choose_studies(config_from([Path("my.yaml")]))[0]

    return write


@pytest.fixture
def buy():
    def run(config):
        study = config.studies["mine"]
        inputs = [DatasetInputs(config, name) for name in study.datasets]
        asyncio.run(buy_replies(config, study, inputs))

    return run

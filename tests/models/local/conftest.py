import functools
import io

import numpy as np
import pytest
from PIL import Image

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    """Gives the folder of a family's tiny checkpoint."""
    pytest.importorskip("transformers", reason="needs the extra `local`")
    pytest.importorskip("torchvision", reason="needs torchvision, from the extra `local`")
    import tiny_models
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # threads that wait for each other are slow on a busy machine

    @functools.cache
    def folder(family):
        return tiny_models.save(tmp_path_factory.mktemp(family), *tiny_models.FAMILIES[family]())

    yield folder
    torch.set_num_threads(threads)


@pytest.fixture
def tiny(checkpoints, tmp_path, monkeypatch):
    """Gives a family's model id. It seeds the sampling, so it must be the same in every run."""
    monkeypatch.chdir(tmp_path)

    def model_id(family):
        if not (tmp_path / family).exists():
            (tmp_path / family).symlink_to(checkpoints(family))
        return family

    return model_id


@pytest.fixture(scope="session")
def pictures():
    """Noise, of which the first two have one size."""
    random = np.random.default_rng(0)
    made = []
    for number, shape in enumerate([(24, 40), (24, 40), (56, 24), (32, 32)]):
        file = io.BytesIO()
        Image.fromarray(random.integers(256, size=(*shape, 3), dtype=np.uint8)).save(file, "png")
        made.append(Picture(Example(str(number), 0, file.getvalue), ImageConfig()))
    return made

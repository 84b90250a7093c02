import os
from pathlib import Path

import pytest
from endpoint import Endpoint
from file_server import FileServer
from filelock import FileLock
from huggingface_hub import constants, hf_api  # noqa: F401 (imported before any test changes the environment)
from hypothesis import settings
from toy import Oracle, environment, make_colours, workflow

import myopia
from myopia.io import web

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "release").is_dir():
        pytest.skip("needs the stand-in release in ../shared")
    return SHARED


@pytest.fixture
def colours(tmp_path, monkeypatch):
    """A working directory with the toy dataset in it; gives the dataset's config entry."""
    monkeypatch.chdir(tmp_path)
    return make_colours(tmp_path)


@pytest.fixture
def dataset(colours):
    return myopia.load_dataset(colours["images"], tree=colours["tree"], descriptions=colours["descriptions"])


@pytest.fixture
def endpoint(colours, tmp_path):
    """Answers rightly about the toy dataset until a test replaces its script."""
    with Endpoint(Oracle.for_colours(tmp_path)) as server:
        yield server


@pytest.fixture
def model(endpoint):
    return {"id": "toy", "base_url": endpoint.url}


@pytest.fixture
def served(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    return folder


@pytest.fixture
def server(served, tmp_path, monkeypatch):
    """Serves `served`, and stands in for the Hub."""
    monkeypatch.setattr(web, "BACKOFF_SECONDS", 0)
    for name in (
        "HF_HUB_OFFLINE",
        "TRANSFORMERS_OFFLINE",
        "HF_TOKEN",
        "HUGGING_FACE_HUB_TOKEN",
        "HF_TOKEN_PATH",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    with FileServer(served) as running:
        monkeypatch.setenv("HF_ENDPOINT", running.url)
        # The client reads these once, at import.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, running.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", running.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "hf/token"))
        yield running


@pytest.fixture(scope="session")
def starter(tmp_path_factory, worker_id):
    """The folder in which the default studies were built offline and without torch, once for all workers."""
    folder = tmp_path_factory.getbasetemp()
    folder = (folder if worker_id == "master" else folder.parent) / "starter"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "output.txt").is_file():
            (folder / "no_torch").mkdir(parents=True, exist_ok=True)
            (folder / "no_torch/torch.py").write_text("raise ImportError('the starter must not need torch')")
            paths = os.pathsep.join([str(folder / "no_torch"), str(Path(myopia.__file__).parents[1])])
            output = workflow("tables", "report", cwd=folder, env=environment(PYTHONPATH=paths))
            (folder / "output.txt").write_text(output)
    return folder

from pathlib import Path

import pytest
from endpoint import Endpoint
from hypothesis import settings
from toy import Oracle, make_colours

import myopia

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

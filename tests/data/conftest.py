import pytest
from own_data import load_in


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return load_in(tmp_path)

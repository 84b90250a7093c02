import os
from pathlib import Path

import pytest

from myopia.io.cache import use_a_writable_cache_folder


@pytest.mark.parametrize("can_be_written", [True, False])
def test_the_cache_folder_moves_only_if_the_home_folder_cannot_hold_it(tmp_path, monkeypatch, can_be_written):
    monkeypatch.chdir(tmp_path)
    (Path.mkdir if can_be_written else Path.touch)(tmp_path / "home")  # unlike a mode, this stops root too
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", "")
    use_a_writable_cache_folder()
    assert os.environ["XDG_CACHE_HOME"] == ("" if can_be_written else str(tmp_path / ".snakemake/cache"))

"""earlier_release/ holds a journal that commit a5e335f wrote, from a scripted endpoint, with its inputs."""

import shutil
from pathlib import Path

import pytest

import myopia

OWL = 1


@pytest.mark.parametrize(
    ("model_id", "condition", "probability"),
    [
        # That commit took these for gulls.
        ("tags", "tree", None),
        ("thinking", "tree_search", 0.99),
        ("equal-tokens", "tree_search", 0.87 / 0.97),
    ],
)
def test_stored_replies_are_read_afresh_and_nothing_is_bought(
    model_id, condition, probability, endpoint, tmp_path
):
    shutil.copytree(Path(__file__).with_name("earlier_release"), tmp_path, dirs_exist_ok=True)
    birds = myopia.load_dataset("birds", tree="tree.yaml", prompts="open.yaml")
    rows = myopia.run(condition, {"id": model_id, "base_url": endpoint.url}, birds, journal="journal")
    assert endpoint.bodies == []
    rows["marks"] = rows["marks"].map(lambda said: [mark for mark in said if "blank as sent" not in mark])
    assert rows[["prediction", "requests", "marks"]].to_numpy().tolist() == [[OWL, 1, []]] * 2
    if probability:
        assert rows["confidence"].tolist() == pytest.approx([probability] * 2, abs=1e-3)

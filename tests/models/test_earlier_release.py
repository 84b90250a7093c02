"""earlier_release/ holds a journal that commit a5e335f wrote, from a scripted endpoint, with its inputs."""

import shutil
from pathlib import Path

import pytest

import myopia
from myopia.methods.scored.answer_table import FEW_SAMPLES, UNLISTED

OWL = 1


@pytest.mark.parametrize(
    ("model_id", "condition", "requests", "probability", "marks"),
    [
        # That commit took these four for gulls.
        ("tags", "tree", 1, None, []),
        ("thinking", "tree_search", 1, 0.99, []),
        ("equal-tokens", "tree_search", 1, 0.87 / 0.97, []),
        ("little-mass", "tree_search", 1, 1.25 / 1.5, [FEW_SAMPLES]),
        # These three ask in another way today.
        ("plain", "tree_constrained", 1, None, []),
        ("plain", "tree_vote", 5, 1, []),
        ("plain", "zero_shot_scored", 1, 1, [UNLISTED]),
    ],
)
def test_stored_replies_are_read_afresh_and_nothing_is_bought(
    model_id, condition, requests, probability, marks, endpoint, tmp_path
):
    shutil.copytree(Path(__file__).with_name("earlier_release"), tmp_path, dirs_exist_ok=True)
    birds = myopia.load_dataset("birds", tree="tree.yaml", prompts="open.yaml")
    rows = myopia.run(condition, {"id": model_id, "base_url": endpoint.url}, birds, journal="journal")
    assert endpoint.bodies == []
    rows["marks"] = rows["marks"].map(lambda said: [mark for mark in said if "blank as sent" not in mark])
    assert rows[["prediction", "requests", "marks"]].to_numpy().tolist() == [[OWL, requests, marks]] * 2
    if probability:
        assert rows["confidence"].tolist() == pytest.approx([probability] * 2, abs=1e-3)

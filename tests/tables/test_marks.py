"""Which results a mark stands beside, and what kind it is."""

import json

import pytest
from studies import card_row, load_results, merge_study, run, toy_record, toy_release, toy_study

from myopia.config.schema import StudyConfig
from myopia.marks import Mark
from myopia.records import Step


def on_a_stand_in(root, conditions, reference, only_predictions=True):
    receipt = toy_release(root, [card_row(0)])
    receipt.release.synthetic, receipt.release.only_predictions = True, only_predictions
    study = StudyConfig(datasets=["mnist"], models=["small"], conditions=conditions, reference=reference)
    records = [toy_record(name, 0, dataset="mnist") for name in conditions]
    return merge_study(root, "mine", study, [receipt], records)


def kinds(results, *conditions):
    return [mark.kind for mark in results.marks(conditions or None)]


@pytest.mark.parametrize(("conditions", "reference"), [(["tree"], False), (["tree_vote"], True)])
def test_a_study_that_shows_nothing_synthetic_is_not_marked(tmp_path, conditions, reference):
    assert "synthetic" not in kinds(load_results(*on_a_stand_in(tmp_path, conditions, reference)))


def test_only_what_reads_synthetic_rows_is_marked(tmp_path):
    results = load_results(*on_a_stand_in(tmp_path, ["tree", "tree_vote"], reference=True))
    assert kinds(results, "tree") == ["synthetic"]
    assert kinds(results, "tree_vote") == results.marks_of(("MNIST", "small", "tree", "")) == []


def test_a_release_that_is_synthetic_throughout_marks_every_run(tmp_path):
    results = load_results(*on_a_stand_in(tmp_path, ["tree"], reference=False, only_predictions=False))
    assert [mark.kind for mark in results.marks_of(("MNIST", "small", "tree", ""))] == ["synthetic"]


@pytest.mark.parametrize("only_predictions", [True, False])
def test_the_mark_says_whether_the_images_are_real(tmp_path, only_predictions):
    said = " ".join(load_results(*on_a_stand_in(tmp_path, ["tree"], True, only_predictions)).marks())
    assert ("images and trees are real" in said) == only_predictions
    assert ("its images and trees too" in said) != only_predictions


def test_many_doubts_are_joined_beside_a_table_and_kept_whole_in_the_provenance(tmp_path):
    records = [toy_record(name, image, 1) for name in ("zero_shot", "cot") for image in range(20)]
    results = load_results(*toy_study(tmp_path, records + run("tree", 5) + run("tree_history", 6)))
    assert results.marks() == [
        "Collapsed, with one class for nearly all images: Toy (cot, zero_shot).",
        "No better than always naming the commonest class: Toy (tree).",
    ]
    assert results.marks(["zero_shot", "tree_history"]) == [
        'On Toy, zero_shot has collapsed: it names "dog" for 100% of the images, where 25% are.'
    ]
    assert [mark.kind for mark in results.datasets["Toy"].marks] == ["doubtful"] * 3


def test_a_kind_passes_through_the_run_file_whatever_the_wording(tmp_path):
    step = Step(
        question="Which?", reply="0", answer="cat", mark=Mark("SYNTHETIC-1 has no logprobs.", "fallback")
    )
    record = toy_record("zero_shot", 0, steps=[step], marks=[Mark("Heard before.", "recorded")])
    assert kinds(load_results(*toy_study(tmp_path, [record]))) == ["fallback", "recorded"]


def test_provenance_of_version_1_keeps_its_marks(tmp_path):
    study = toy_study(tmp_path, [toy_record("tree", 0)])
    path = study[2].folder / "provenance/toy.json"
    texts = ["SYNTHETIC input.", "PARTIAL: built.", "The replies of m are recorded.", "Toy: 1 of 8 are gone."]
    marks = [{"text": text, "model": "", "conditions": [], "minor": False} for text in texts]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 1, "marks": marks}))
    results = load_results(*study)
    assert (results.marks(), kinds(results)) == (texts, ["synthetic", "partial", "recorded", "note"])

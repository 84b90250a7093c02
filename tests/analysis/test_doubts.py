"""Marks for a run that has collapsed, or that does no better than naming one class."""

import pandas as pd
import pytest

from myopia.analysis.scoring import doubts_by_run

CLASSES = {0: "empty", 1: "fox", 2: "deer"}


def said(labels, predictions, condition="zero_shot"):
    run = {"dataset": "Traps", "model": "m", "condition": condition, "variant": "", "source": "run"}
    rows = pd.DataFrame({"label": labels, "prediction": predictions, "temperature": 0.7, "prompt": 0, **run})
    rows["correct"] = rows["label"] == rows["prediction"]
    marks = [doubt.mark for doubt in doubts_by_run(rows, CLASSES, 0.7)]
    assert all(mark.kind == "doubtful" and mark.conditions == (condition,) for mark in marks)
    return marks


def test_one_class_for_59_of_60_images_is_a_collapse():
    assert said([0, 1, 2] * 20, [0] + [1] * 59) == [
        'On Traps, zero_shot has collapsed: it names "fox" for 98% of the images, where 33% are.'
    ]


@pytest.mark.parametrize(
    ("labels", "predictions"),
    [
        ([0] * 95 + [1] * 5, [0] * 97 + [1] * 3),  # nearly all are of that class
        ([0] * 20, [0] * 20),
        ([0, 1, 2] * 20, [0, 1, 1] * 20),
        ([0, 1], [1, 0]),
        ([], []),
    ],
)
def test_a_sound_run_or_a_trial_has_no_mark(labels, predictions):
    assert said(labels, predictions) == []


@pytest.mark.parametrize(("condition", "advised"), [("tree_learned", True), ("tree", False), ("mine", False)])
def test_only_a_fit_on_lopsided_classes_is_told_of_priors(condition, advised):
    [mark] = said([0] * 90 + [1] * 10, [0] * 64 + [1] * 33 + [0] * 3, condition)
    assert 'commonest class, "empty": 71.0% against 90.0%' in mark
    assert ("priors: observed" in mark) == advised


def test_giving_no_class_is_below_chance_and_no_collapse():
    assert said([0, 1] * 10, [-1] * 20, "tree_learned") == [
        "On Traps, tree_learned does not beat chance: 0.0% against 50.0%."
    ]


def test_a_control_is_meant_to_fail():
    assert said([0, 1] * 10, [0] * 20, "tree_grown_irrelevant") == []

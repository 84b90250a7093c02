"""Lopsided classes, thresholds on confidence, and the conditions that stand in for ZS and Tree."""

import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from studies import rows, run, tables, toy_record, values

from myopia.analysis.scoring import by_confidence


def test_class_metrics_are_scikit_learns_with_no_prediction_wrong(tmp_path):
    chance = random.Random(0)
    images = [image for image in range(20) if image % 4 == 0 or image < 7]
    records = [toy_record("zero_shot", image, chance.choice([image % 4 % 3, -1, 0])) for image in images]
    true, said = [record.label for record in records], [record.prediction for record in records]
    assert -1 in said
    built = tables(tmp_path, records)
    table = pd.DataFrame(rows(built["per_class"]))
    expected = metrics.precision_recall_fscore_support(true, said, labels=range(4), zero_division=0)
    for name, shares in zip(("precision", "recall", "f1"), expected[:3], strict=True):
        assert table[name].astype(float).tolist() == pytest.approx(100 * shares, abs=0.01)
    assert table["n"].tolist() == ["5", "2", "2", "1"]
    assert float(table["macro_f1"][0]) == pytest.approx(100 * expected[2].mean(), abs=0.01)
    assert float(table["kappa"][0]) == pytest.approx(metrics.cohen_kappa_score(true, said), abs=1e-4)
    found = {key[-1]: float(value) for key, value in values(built["methods"]).items()}
    assert (found["balanced_accuracy"], found["majority"]) == pytest.approx(
        (100 * expected[1].mean(), 50), abs=0.01
    )


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.none() | st.sampled_from([0.29, 0.5, 1]) | st.floats(0, 1), st.booleans()), min_size=1
    )
)
def test_each_threshold_as_printed_keeps_the_images_that_its_row_counts(images):
    frame = pd.DataFrame(images, columns=["confidence", "correct"]).astype({"confidence": float})
    table = by_confidence(frame.assign(repeat=0, run=""), ["run"])
    assert table["n"].is_unique
    assert table["n"].tolist()[:1] == [count for count in [frame["confidence"].count()] if count]
    for row in table.itertuples():
        kept = frame.loc[frame["confidence"] >= float(format(row.threshold)), "correct"]
        assert (row.n, row.kept, row.accuracy) == pytest.approx(
            (len(kept), 100 * len(kept) / len(frame), 100 * kept.mean())
        )


def test_scored_conditions_stand_in_for_zero_shot_and_the_tree(tmp_path):
    built = tables(tmp_path, run("zero_shot_scored", 16) + run("tree_constrained", 8) + run("tree_key", 12))
    assert [(row["condition"], row["zs_only"]) for row in rows(built["mcnemar"])] == [
        ("tree_constrained", "8"),
        ("tree_key", "4"),
    ]
    assert values(built["class_accuracy"])["Toy", "small", "0", "Tree"] == "0.4"
    assert "Tree is tree_constrained" in built["table2"].notes[0]
    for name in (
        "table1",
        "s1",
        "table2",
        "s2",
        "class_wins",
        "table6",
        "depth_profile",
        "cost_frontier",
        "s8",
    ):
        assert built[name].rows, name

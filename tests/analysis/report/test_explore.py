import pandas as pd
import pytest
from studies import load_results, toy_receipt, toy_record, toy_study

from myopia.analysis.report import explore, explore_cases, explore_trees
from myopia.records import Step

# Image i is of class i mod 4: cat, dog, car, ship.
WALKED = {0: 1, 4: 1, 8: 2, 1: -1, 5: -1}
NAMED = {0: 3, 2: 3}


def explored(root, records, **settings):
    results = load_results(*toy_study(root, records, **settings))
    return results, explore.runs(results)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    records = [toy_record("tree", image, WALKED.get(image)) for image in range(20)]
    records += [toy_record("zero_shot", image, NAMED.get(image)) for image in range(12)]
    records += [toy_record("tree", image, 3, temperature=0) for image in range(20)]
    records += [toy_record("tree", image, 3, repeat=1) for image in range(20)]
    return explored(tmp_path_factory.mktemp("toy"), records, temperatures=[0.7, 0], repeats=2)


def rows(frame, *names):
    return [
        tuple(None if pd.isna(value) else value for value in row) for row in frame[list(names)].to_numpy()
    ]


def test_a_run_is_compared_on_the_images_that_its_baseline_has_too(study):
    (pair,) = explore.against_baseline(study[1]).itertuples()
    assert (pair.n, pair.only, pair.baseline_only) == (12, 1, 4)
    assert (pair.accuracy, pair.baseline_accuracy, pair.delta) == pytest.approx((700 / 12, 1000 / 12, -25))
    assert pair.delta_low < -25 < pair.delta_high


def test_a_fitted_method_is_set_against_the_same_models_zero_shot_fitted_alike(tmp_path):
    conditions = ["zero_shot", "zero_shot_centred", "tree_centred", "tree_calibrated", "image_probe"]
    records = [toy_record(name, 0) for name in conditions] + [toy_record("tree", 0, model="lonely")]
    listed = explored(tmp_path, records)[1].listed
    baselines = dict(
        rows(listed.assign(name=listed["baseline"].map(listed["condition"])), "condition", "name")
    )
    assert baselines == {
        "zero_shot": None,
        "image_probe": None,
        "zero_shot_centred": "zero_shot",
        "tree_centred": "zero_shot_centred",
        "tree_calibrated": "zero_shot",
        "tree": None,
    }


def test_an_image_is_lost_once_and_still_flows_on(study):
    results, runs = study
    scores = explore_trees.node_scores(results, runs)
    assert rows(scores, "node", "reached", "lost", "unresolved", "usual_expected", "usual_answer") == [
        ("/", 20, 3, 2, "yes", None),
        ("/yes", 7, 2, 0, "no", "yes"),
        ("/no", 10, 0, 0, None, None),
    ]
    flows = rows(explore_trees.flows(runs), "node", "answer", "right", "wrong", "astray")
    assert {("/", "no", 10, 1, 0), ("/no", "road", 5, 0, 1), ("/yes", "yes", 3, 2, 0)} <= set(flows)
    unmatched = explore_trees.unmatched_replies(runs, longest=5)
    assert rows(unmatched, "node", "reply", "count") == [("/", "It is", 2)]


def test_each_class_has_its_accuracy_and_its_usual_error(study):
    table = explore.by_class(study[1])
    zero_shot, tree = (part for _, part in table.groupby("run"))
    assert rows(tree, "n", "only", "baseline_only", "mistaken_for", "mistaken") == [
        (3, 0, 2, 1, 2),
        (3, 0, 2, -1, 2),
        (3, 1, 0, None, None),
        (3, 0, 0, None, None),
    ]
    assert zero_shot["accuracy"].round().tolist() == [67, 100, 67, 100]


def test_a_large_dataset_is_sampled_evenly_and_whatever_the_outcomes(tmp_path, monkeypatch):
    monkeypatch.setattr(explore_cases, "MOST_IMAGES", 8)
    held = []
    for prediction in (None, 2):
        records = [toy_record("tree", image, prediction) for image in range(40)]
        _, runs = explored(tmp_path, records, receipt=toy_receipt(40))
        cases = explore_cases.cases(runs)
        held.append(cases.images.dropna(subset="image"))
        assert (len(cases.images), len(cases.answers), len(cases.steps)) == (40, 8, 16)
        assert explore.confusions(runs)["count"].sum() == 40
    assert held[0]["label"].value_counts().tolist() == [2, 2, 2, 2]
    assert held[0]["image_id"].tolist() == held[1]["image_id"].tolist()


def test_long_replies_and_many_probabilities_cannot_swell_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr(explore_cases, "MOST_CHARACTERS", 5 * explore_cases.LONGEST_REPLY)
    probabilities = {str(answer): answer / 4950 for answer in range(100)}
    step = Step(question="Which?", reply="x" * 50_000, answer=None, probabilities=probabilities)
    _, runs = explored(tmp_path, [toy_record("zero_shot", image, steps=[step]) for image in range(20)])
    answers = explore_cases.cases(runs).answers
    assert rows(answers, "reply", "cut") == [("x" * explore_cases.LONGEST_REPLY, True)] * 4
    assert [answer for answer, _ in answers["probabilities"].iloc[0]] == [str(n) for n in range(99, 89, -1)]


def test_one_unknown_price_makes_a_sum_unknown(tmp_path):
    records = [toy_record("zero_shot", image, cost=0.002) for image in range(2)]
    records += [toy_record("zero_shot", image, cost=image or None, model="other") for image in range(2)]
    results, runs = explored(tmp_path, records)
    assert rows(explore.spend(results), "model", "cost") == [("small", 0.004), ("other", None)]
    assert rows(explore.standings(results, runs), "model", "dollars") == [("small", 2), ("other", None)]

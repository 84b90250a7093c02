import pandas as pd
import pytest
from studies import load_results, toy_receipt, toy_record, toy_study

from myopia.records import Step
from myopia.report.exploration import Exploration
from myopia.report.explore import cases as explore_cases
from myopia.report.explore import runs as explore
from myopia.report.explore import standings
from myopia.report.explore import trees as explore_trees

# Image i is of class i mod 4: cat, dog, car, ship.
WALKED = {0: 1, 4: 1, 8: 2, 1: -1, 5: -1}
NAMED = {0: 3, 2: 3}


def explored(root, records, **settings):
    results = load_results(*toy_study(root, records, **settings))
    return results, explore.runs(results)


def rivals(results, runs):
    return standings.baselines(standings.gaps(results, runs))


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


def test_a_run_is_compared_on_the_images_that_its_rival_has_too(study):
    (gap,) = rivals(*study).itertuples()
    assert (gap.n, gap.wins, gap.losses) == (12, 1, 7)
    # The tree is right on 7 of the 12 in its first repeat, and on 3 in its second.
    assert (gap.accuracy, gap.against_accuracy) == pytest.approx((500 / 12, 1000 / 12))
    assert gap.ci_low < gap.delta < gap.ci_high


def test_a_run_cut_by_a_limit_does_not_lead_the_standings(tmp_path):
    records = [toy_record("tree", image, WALKED.get(image)) for image in range(20)]
    records += [toy_record("zero_shot", image) for image in range(4)]
    board = standings.standings(*explored(tmp_path, records, limits={"zero_shot": 4}))
    assert rows(board, "condition", "rank", "whole") == [("tree", 2, True), ("zero_shot", 1, False)]


@pytest.mark.parametrize(("group", "is_below_chance"), [(None, True), ("one burst", False)])
def test_one_burst_that_goes_wrong_is_not_below_chance(group, is_below_chance, tmp_path):
    records = [toy_record("tree", image, (image + 2) % 4, group=group) for image in range(20)]
    scores = explore_trees.node_scores(*explored(tmp_path, records))
    assert rows(scores, "node", "below_chance") == [("/", is_below_chance)]


def test_four_wins_are_no_clear_gap_even_if_the_interval_says_so(tmp_path):
    records = [
        toy_record(name, image, said)
        for name, said in (("tree", None), ("zero_shot", -1))
        for image in range(4)
    ]
    study = explored(tmp_path, records)
    (gap,) = rivals(*study).itertuples()
    assert (gap.ci_low > 0, gap.verdict) == (True, "level")


def test_rivals_are_the_same_models_zero_shots_and_the_fairest_comes_first(tmp_path):
    conditions = ["zero_shot_named", "zero_shot_centred", "tree_centred", "tree_calibrated", "image_probe"]
    records = [toy_record(name, 0) for name in conditions]
    records += [toy_record("zero_shot", 0, 1), toy_record("tree", 0, model="lonely")]
    results, runs = explored(tmp_path, records)
    found = {}
    for run, rival, role in rows(rivals(results, runs), "run", "rival", "role"):
        found.setdefault(runs.listed["condition"][run], []).append((role, runs.listed["condition"][rival]))
    raw, paper = ("raw", "zero_shot_named"), ("zero_shot", "zero_shot")
    assert found == {
        "zero_shot": [raw],
        "zero_shot_named": [paper],
        "zero_shot_centred": [raw, paper],
        "tree_centred": [("fitted", "zero_shot_centred"), raw, paper],
        "tree_calibrated": [raw, paper],
    }


def test_zero_shot_with_descriptions_can_be_the_best_raw_one(tmp_path):
    records = [toy_record("zero_shot", 0, 1), toy_record("zero_shot_described", 0), toy_record("tree", 0)]
    results, runs = explored(tmp_path, records)
    [best] = set(rivals(results, runs).query("role == 'raw'")["rival"])
    assert runs.listed["condition"][best] == "zero_shot_described"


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


def test_each_class_has_its_losses_its_usual_error_and_its_gap(study):
    runs = study[1]
    tree = explore.by_class(runs).query("run == 1")
    assert rows(tree, "n", "lost", "mistaken_for", "mistaken") == [
        (5, 3, 1, 2),
        (5, 2, -1, 2),
        (5, 0, None, None),
        (5, 0, None, None),
    ]
    assert rows(explore.class_losses(runs), "label", "node", "count") == [
        (0, "/yes", 2),
        (1, "/", 2),
        (0, "/", 1),
    ]
    gaps = standings.class_gaps(*study, rivals(*study))
    assert rows(gaps, "n", "wins", "losses") == [(3, 0, 2), (3, 0, 3), (3, 1, 2), (3, 0, 0)]


def test_a_search_loses_an_image_where_its_leaf_parts_from_the_truth(tmp_path):
    backtracked = toy_record("tree_search", 0, 1)
    backtracked.steps[0].answer = "no"  # the likeliest answer at the root, which the search gave up
    _, runs = explored(tmp_path, [backtracked, toy_record("tree_search", 1, 3), toy_record("tree_search", 2)])
    assert rows(explore.class_losses(runs), "label", "node", "count") == [(0, "/yes", 1), (1, "/", 1)]


def test_a_large_dataset_is_sampled_evenly_and_whatever_the_outcomes(tmp_path, monkeypatch):
    monkeypatch.setattr(explore_cases, "MAX_IMAGES", 8)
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
    monkeypatch.setattr(explore_cases, "MAX_CHARACTERS", 5 * explore_cases.LONGEST_REPLY)
    probabilities = {str(answer): answer / 4950 for answer in range(100)}
    step = Step(question="Which?", reply="x" * 50_000, answer=None, probabilities=probabilities)
    _, runs = explored(tmp_path, [toy_record("zero_shot", image, steps=[step]) for image in range(20)])
    answers = explore_cases.cases(runs).answers
    assert rows(answers, "reply", "cut") == [("x" * explore_cases.LONGEST_REPLY, True)] * 4
    assert [answer for answer, _ in answers["probabilities"].iloc[0]] == [str(n) for n in range(99, 89, -1)]


@pytest.mark.slow
@pytest.mark.parametrize("condition", ["label_probe", "image_probe", "tree_grown"])
def test_a_study_of_one_probe_or_of_a_fit_that_gave_no_tree_can_be_explored(tmp_path, condition):
    records = [toy_record(condition, image) for image in range(4)]
    exploration = Exploration(load_results(*toy_study(tmp_path, records)))
    [run] = exploration.summary("Toy")["runs"]
    [(_, part)] = exploration.run_parts()
    assert run["follows_tree"] == bool(part["nodes"]["node"]) == (condition != "tree_grown")


def test_one_unknown_price_makes_a_sum_unknown(tmp_path):
    records = [toy_record("zero_shot", image, cost=0.002) for image in range(2)]
    records += [toy_record("zero_shot", image, cost=image or None, model="other") for image in range(2)]
    results, runs = explored(tmp_path, records)
    assert rows(standings.standings(results, runs), "model", "dollars") == [("small", 2), ("other", None)]

import pytest
from studies import load_results, report_data, toy_receipt, toy_record, toy_study

from myopia.records import Step
from myopia.report import counts

# Image i is of class i mod 4: cat, dog, car, ship.
WALKED = {0: 1, 4: 1, 8: 2, 1: -1, 5: -1}
NAMED = {0: 3, 2: 3}


def explored(root, records, **settings):
    """The dataset's summary in the report, and each run's summary and part by its condition."""
    data = report_data(load_results(*toy_study(root, records, **settings)), root)
    [dataset] = data["study"]["datasets"]
    return dataset, {run["condition"]: run | data[f"run-{run['run']}"] for run in dataset["runs"]}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    records = [toy_record("tree", image, WALKED.get(image)) for image in range(20)]
    records += [toy_record("zero_shot", image, NAMED.get(image)) for image in range(12)]
    records += [toy_record("tree", image, 3, temperature=0) for image in range(20)]
    records += [toy_record("tree", image, 3, repeat=1) for image in range(20)]
    return explored(tmp_path_factory.mktemp("toy"), records, temperatures=[0.7, 0], repeats=2)[1]["tree"]


def rows(found, *names):
    return [tuple(row[name] for name in names) for row in found]


def rivals(dataset, run):
    return [(gap["role"], dataset["runs"][gap["rival"]]["condition"]) for gap in run["gaps"]]


def test_a_run_is_compared_on_the_images_that_its_rival_has_too(tree):
    [gap] = tree["gaps"]
    assert (gap["n"], gap["wins"], gap["losses"]) == (12, 1, 7)
    # The tree is right on 7 of the 12 in its first repeat, and on 3 in its second.
    assert (gap["accuracy"], gap["against_accuracy"]) == pytest.approx((500 / 12, 1000 / 12))
    assert gap["ci_low"] < gap["delta"] < gap["ci_high"]


def test_a_run_cut_by_a_limit_does_not_lead_the_standings(tmp_path):
    records = [toy_record("tree", image, WALKED.get(image)) for image in range(20)]
    records += [toy_record("zero_shot", image) for image in range(4)]
    board = explored(tmp_path, records, limits={"zero_shot": 4})[0]["standings"]
    assert rows(board, "condition", "rank", "whole") == [("tree", 2, True), ("zero_shot", 1, False)]


@pytest.mark.parametrize(("group", "is_below_chance"), [(None, True), ("one burst", False)])
def test_one_burst_that_goes_wrong_is_not_below_chance(group, is_below_chance, tmp_path):
    records = [toy_record("tree", image, (image + 2) % 4, group=group) for image in range(20)]
    scores = explored(tmp_path, records)[1]["tree"]["nodes"]
    assert rows(scores, "node", "below_chance") == [("/", is_below_chance)]


def test_four_wins_are_no_clear_gap_even_if_the_interval_says_so(tmp_path):
    records = [
        toy_record(name, image, said)
        for name, said in (("tree", None), ("zero_shot", -1))
        for image in range(4)
    ]
    [gap] = explored(tmp_path, records)[1]["tree"]["gaps"]
    assert (gap["ci_low"] > 0, gap["verdict"]) == (True, "level")


def test_rivals_are_the_same_models_zero_shots_and_the_fairest_comes_first(tmp_path):
    conditions = ["zero_shot_named", "zero_shot_centred", "tree_centred", "tree_calibrated", "image_probe"]
    records = [toy_record(name, 0) for name in conditions]
    records += [toy_record("zero_shot", 0, 1), toy_record("tree", 0, model="lonely")]
    dataset, _ = explored(tmp_path, records)
    found = {run["condition"]: rivals(dataset, run) for run in dataset["runs"] if run["gaps"]}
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
    dataset, runs = explored(tmp_path, records)
    assert ("raw", "zero_shot_described") in rivals(dataset, runs["tree"])


def test_an_image_is_lost_once_and_still_flows_on(tree):
    scores = tree["nodes"]
    assert rows(scores, "node", "reached", "lost", "unresolved", "usual_expected", "usual_answer") == [
        ("/", 20, 3, 2, "yes", None),
        ("/yes", 7, 2, 0, "no", "yes"),
        ("/no", 10, 0, 0, None, None),
    ]
    flows = rows(tree["flows"], "node", "answer", "right", "wrong", "astray")
    assert {("/", "no", 10, 1, 0), ("/no", "road", 5, 0, 1), ("/yes", "yes", 3, 2, 0)} <= set(flows)
    assert rows(tree["unmatched"], "node", "reply", "count") == [("/", "It is unclear.", 2)]


def test_each_class_has_its_losses_its_usual_error_and_its_gap(tree):
    assert rows(tree["classes"], "n", "lost", "mistaken_for", "mistaken") == [
        (5, 3, 1, 2),
        (5, 2, -1, 2),
        (5, 0, None, None),
        (5, 0, None, None),
    ]
    assert rows(tree["class_losses"], "label", "node", "count") == [
        (0, "/yes", 2),
        (1, "/", 2),
        (0, "/", 1),
    ]
    gaps = tree["class_gaps"]
    assert rows(gaps, "n", "wins", "losses") == [(3, 0, 2), (3, 0, 3), (3, 1, 2), (3, 0, 0)]


def test_a_search_loses_an_image_where_its_leaf_parts_from_the_truth(tmp_path):
    backtracked = toy_record("tree_search", 0, 1)
    backtracked.steps[0].answer = "no"  # the likeliest answer at the root, which the search gave up
    _, runs = explored(tmp_path, [backtracked, toy_record("tree_search", 1, 3), toy_record("tree_search", 2)])
    assert rows(runs["tree_search"]["class_losses"], "label", "node", "count") == [
        (0, "/yes", 1),
        (1, "/", 1),
    ]


def test_a_large_dataset_is_sampled_evenly_and_whatever_the_outcomes(tmp_path, monkeypatch):
    monkeypatch.setattr(counts, "MAX_IMAGES", 8)
    held = []
    for prediction in (None, 2):
        records = [toy_record("tree", image, prediction) for image in range(40)]
        data = report_data(load_results(*toy_study(tmp_path, records, toy_receipt(40))), tmp_path)
        [dataset], run = data["study"]["datasets"], data["run-0"]
        held.append(data["dataset-toy"]["images"])
        assert (dataset["images"], len(run["answers"]["image"]), len(run["steps"]["image"])) == (40, 8, 16)
        assert sum(cell["count"] for cell in run["confusions"]) == 40
    assert sorted(held[0]["label"]) == [0, 0, 1, 1, 2, 2, 3, 3]
    assert held[0]["image_id"] == held[1]["image_id"]


def test_long_replies_and_many_probabilities_cannot_swell_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr(counts, "MAX_CHARACTERS", 5 * counts.LONGEST_REPLY)
    probabilities = {str(answer): answer / 4950 for answer in range(100)}
    step = Step(question="Which?", reply="x" * 50_000, answer=None, probabilities=probabilities)
    _, runs = explored(tmp_path, [toy_record("zero_shot", image, steps=[step]) for image in range(20)])
    answers = runs["zero_shot"]["answers"]
    assert (answers["reply"], answers["cut"]) == (["x" * counts.LONGEST_REPLY] * 4, [True] * 4)
    assert [answer for answer, _ in answers["probabilities"][0]] == [str(n) for n in range(99, 89, -1)]


@pytest.mark.slow
@pytest.mark.parametrize("condition", ["label_probe", "image_probe", "tree_grown"])
def test_a_study_of_one_probe_or_of_a_fit_that_gave_no_tree_can_be_explored(tmp_path, condition):
    records = [toy_record(condition, image) for image in range(4)]
    run = explored(tmp_path, records)[1][condition]
    assert run["follows_tree"] == bool(run.get("nodes")) == (condition != "tree_grown")


def test_one_unknown_price_makes_a_sum_unknown(tmp_path):
    records = [toy_record("zero_shot", image, cost=0.002) for image in range(2)]
    records += [toy_record("zero_shot", image, cost=image or None, model="other") for image in range(2)]
    standings = explored(tmp_path, records)[0]["standings"]
    assert rows(standings, "model", "dollars") == [("small", 2), ("other", None)]

"""Images that belong together count as one unit in every interval and test."""

import numpy as np
import pytest
from studies import rows, run, tables, toy_receipt, toy_record, values

from myopia.analysis.long_tables import predictions_frame
from myopia.analysis.scoring import score
from myopia.analysis.statistics import ALONE, effective_size, paired_interval, paired_p, wilson_interval
from myopia.analysis.walks import depth_profile

TRIALS = 300
SIZES = {"even": [10] * 20, "few": [25] * 6, "uneven": [60, 30, 15] + [5] * 10 + [1] * 30}


def drawn(generator, sizes, share, likeness):
    """Right or wrong for each image, with this correlation within a group."""
    weight = 1 / likeness - 1
    chances = generator.beta(share * weight, (1 - share) * weight, len(sizes))
    return (generator.random(sum(sizes)) < np.repeat(chances, sizes)).astype(float)


@pytest.mark.slow
@pytest.mark.parametrize("sizes", SIZES.values(), ids=SIZES)
@pytest.mark.parametrize(("share", "likeness"), [(0.5, 0.3), (0.5, 0.99), (0.93, 0.6)])
def test_intervals_cover_the_truth(sizes, share, likeness):
    generator, groups = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    covered = np.zeros(3)
    for _ in range(TRIALS):
        first, second = (drawn(generator, sizes, each, likeness) for each in (share, 0.6))
        intervals = [
            wilson_interval(first.mean(), effective_size(first, groups)),
            paired_interval(first, second, groups),
            wilson_interval(first.mean(), len(first)),
        ]
        truths = (share, share - 0.6, share)
        covered += [low <= truth <= high for (low, high), truth in zip(intervals, truths, strict=True)]
    accuracy, difference, ignoring_groups = covered / TRIALS
    assert min(accuracy, difference) >= 0.9  # Newcombe's own coverage is 93.5% for six images
    assert ignoring_groups < 0.8


def test_groups_whose_images_are_independent_cost_little():
    generator, groups = np.random.default_rng(0), np.repeat(np.arange(200), 5)
    assert np.mean([effective_size(generator.random(1000) < 0.7, groups) for _ in range(20)]) > 850


@pytest.mark.parametrize("value", [0, 1])
def test_with_all_right_or_all_wrong_the_groups_are_counted(value):
    assert effective_size([value] * 60, np.arange(60) // 10) == 6
    assert effective_size([value] * 60, [ALONE] * 60) == 60


def test_four_groups_won_are_four_wins():
    assert paired_p(np.ones(40), np.arange(40) // 10) == 0.125


def test_every_table_takes_the_group_as_the_unit(tmp_path):
    """Four groups of five, each right or wrong as a whole, are worth four images."""
    records = run("zero_shot", 20) + [toy_record("tree", i, (i + 2) % 4) for i in range(20)]
    for record in records:
        record.group = f"burst {record.label}"
    built = tables(tmp_path, records, compare=[("tree", "zero_shot")])
    four = tables(
        tmp_path / "four",
        run("zero_shot", 4, 4) + run("tree", 0, 4),
        receipt=toy_receipt(4),
        compare=[("tree", "zero_shot")],
    )
    for name, columns in {
        "leaderboard": ["ci_low", "ci_high"],
        "comparisons": ["ci_low", "ci_high", "p"],
        "mcnemar": ["p"],
        "blame": ["p_below_chance"],
    }.items():
        ours, theirs = (
            [[row[column] for column in columns] for row in rows(each[name])] for each in (built, four)
        )
        assert ours == theirs, name
    for name in ("s2", "methods"):
        ours, theirs = (
            {k: v for k, v in values(each[name]).items() if "ci_" in k[-1] or k[-1] == "p"}
            for each in (built, four)
        )
        assert ours == theirs != {}, name
    grouped, alone = (depth_profile(each.results, "all")["ci_high"].tolist() for each in (built, four))
    assert grouped == alone
    assert (
        "Toy: 20 images lie in 4 groups. Intervals and tests take the group as the unit." in built["s2"].marks
    )

    frame = predictions_frame(records[:20])
    assert score(frame)["ci_low"].item() == pytest.approx(51.01, abs=0.01)
    assert score(frame.drop(columns="group"))["ci_low"].item() == pytest.approx(83.89, abs=0.01)

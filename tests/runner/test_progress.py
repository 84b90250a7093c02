from myopia.runner.job_status import JobStatus
from myopia.runner.progress import Pace


def estimates(*moments):
    """Each moment is (seconds, images done of 100, new replies)."""
    pace = Pace()
    return [
        pace.seconds_left(JobStatus("job", "toy", done, 100, bought=bought), now)
        for now, done, bought in moments
    ]


def test_a_slow_start_is_not_taken_for_the_pace():
    assert estimates((1, 0, 1), (300, 2, 160), (310, 4, 170)) == [None, None, 480]


def test_replayed_images_are_not_taken_for_the_pace():
    moments = [(1, 20, 0), (2, 40, 0), (3, 50, 1), (13, 51, 2), (23, 52, 3)]
    assert estimates(*moments) == [None, None, None, None, 480]


def test_a_second_pass_over_the_images_has_its_own_pace():
    moments = [(1, 0, 1), (2, 40, 40), (3, 80, 80), (4, 0, 101), (14, 1, 102), (24, 2, 103)]
    assert estimates(*moments) == [None, None, 0.5, None, None, 980]

import math

from hypothesis import given
from hypothesis import strategies as st

from myopia.models.openai.batch.queue import Ending, QueueLimits


def rounds_that_ran(requests, capacity, busy_for=0):
    """Each takes up to a day. For `busy_for` rounds the queue is full of work that no list shows."""
    limits, days = QueueLimits(), 0
    while requests:
        room, busy_for = (0, busy_for - 1) if busy_for else (capacity, 0)
        submitted = unsent = min(requests, limits.round)
        endings = []
        while unsent:
            size = min(unsent, limits.batch)
            endings.append(Ending(size, "ran" if size <= room else "queue_full"))
            unsent -= size
            if size <= room:
                room, requests = room - size, requests - size
        days += any(ending.how == "ran" for ending in endings)
        limits.learn(endings, submitted)
    return days


@given(st.integers(1, 50_000), st.integers(0, 12))
def test_a_passing_refusal_costs_at_most_one_more_round(requests, busy_for):
    assert rounds_that_ran(requests, math.inf, busy_for) <= 2


@given(st.integers(1, 5000), st.integers(50, 5000))
def test_a_small_queue_is_kept_at_least_half_full(requests, capacity):
    assert rounds_that_ran(requests, capacity) <= 2 * math.ceil(requests / capacity) + 1

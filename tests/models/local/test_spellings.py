import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from myopia.models.local.prompts import by_answer, shared_length


def test_a_reply_that_goes_on_counts_only_for_the_longer_answer():
    spellings = {(1,): "forward", (1, 2): "forward-left", (3,): "forward"}
    likelihoods = by_answer(["forward", "forward-left"], spellings, {(1,): 0.5, (1, 2): 0.4, (3,): 0.2})
    assert likelihoods == pytest.approx([0.3, 0.4])


@given(st.lists(st.lists(st.integers(0, 1), max_size=5).map(tuple), min_size=1, max_size=4))
def test_the_shared_length_is_that_of_the_common_prefix(sequences):
    assert shared_length(sequences) == len(os.path.commonprefix(sequences))  # noqa: RUF071 (not paths)

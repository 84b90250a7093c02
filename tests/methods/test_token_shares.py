"""The reader of logprobs, from a completion's body to each answer's probability."""

import math
from collections import defaultdict
from itertools import pairwise

import pytest
from endpoint import completion, with_logprobs
from hypothesis import given
from hypothesis import strategies as st

from myopia.methods.scored.token_shares import MAX_UNDECIDED, MIN_MASS, read_tokens
from myopia.models.openai.completions import read_completion
from myopia.models.thinking import THINKING_TAGS

ANSWERS = ("yes", "no")
SPELLINGS = {"yes": 0, " Yes": 0, "▁YES": 0, "yes.": 0, "no": 1, "No": 1, "'no": 1, "not": None, "The": None}
PUNCTUATION = ["[", "**", "'", "\n", " "]


def read(body, answers=ANSWERS):
    reading = read_tokens(read_completion(body).tokens or [], answers)
    return reading and reading.shares


@st.composite
def positions(draw):
    """Alternatives that may repeat a token, and the mass that they put on each answer."""
    tokens = st.sampled_from([*SPELLINGS, *PUNCTUATION])
    weights = draw(st.lists(st.tuples(tokens, st.integers(1, 1000)), min_size=1, max_size=8))
    total = sum(weight for _, weight in weights) + math.pi
    listed = [(token, weight / total) for token, weight in weights]
    return listed, [sum(share for t, share in listed if SPELLINGS.get(t) == answer) for answer in (0, 1)]


@st.composite
def cut_up(draw, text):
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=4)) | {0, len(text)})
    return [text[start:end] for start, end in pairwise(cuts)]


def expected(masses):
    return pytest.approx(masses) if sum(masses) >= MIN_MASS else None


@given(positions())
def test_spellings_and_equal_tokens_add_up_and_too_little_mass_is_no_reading(position):
    listed, masses = position
    assert read(with_logprobs(completion("yes"), ("yes", listed))) == expected(masses)


@given(positions(), positions(), st.sampled_from(PUNCTUATION))
def test_sampled_punctuation_is_passed_only_where_its_position_has_no_reading(first, second, sampled):
    body = with_logprobs(completion(f"{sampled}no"), (sampled, first[0]), ("no", second[0]))
    assert read(body) == expected(first[1] if sum(first[1]) >= MIN_MASS else second[1])


@given(
    positions(),
    st.sampled_from(["No", "no beak, so yes", "yes yes", "Is it? No."]),
    st.sampled_from(THINKING_TAGS),
    st.sampled_from(["in the text", "in a field", "in a field, untagged", "in a field, without tokens"]),
    st.sampled_from([("", ""), ("<|begin_of_box|>", "<|end_of_box|>"), ("<answer>", "</answer>")]),
    st.sampled_from(["", "<|im_end|>"]),
    st.data(),
)
def test_thinking_and_wrappers_never_change_the_reading(position, thought, tags, where, wrapper, end, data):
    text, tagged = "yes".join(wrapper), thought.join(tags)
    before = {"in a field, untagged": thought, "in a field, without tokens": ""}.get(where, tagged)
    body = completion(tagged + text) if where == "in the text" else completion(text, reasoning=thought)
    misleading = [(token, {token: 0.5, "no": 0.5}) for token in data.draw(cut_up(before + wrapper[0]))]
    after = [(token, {token: 1}) for token in (wrapper[1], end) if token]
    assert read(with_logprobs(body, *misleading, ("yes", position[0]), *after)) == expected(position[1])


def test_thinking_that_shows_only_in_the_logprobs_is_passed_over():
    body = with_logprobs(
        completion("yes"), ("No", {"No": 1}), (" beak.", {" beak.": 1}), ("yes", {"yes": 0.9})
    )
    assert read(body) == pytest.approx([0.9, 0])


def test_logprobs_that_cover_only_the_thinking_are_no_reading():
    for thought in ("<think>no, yes", "no, yes"):
        body = completion("yes", reasoning="no, yes")
        assert read(with_logprobs(body, (thought[:-3], {"no": 1}), ("yes", {"yes": 1}))) is None


@given(st.dictionaries(st.integers(100, 140).map(str), st.integers(1, 9), min_size=2), st.data())
def test_names_that_begin_alike_are_never_further_off_than_the_undecided_mass(weights, data):
    truth = {f"class {number}": weight**4 for number, weight in weights.items()}
    truth = {name: weight / sum(truth.values()) for name, weight in truth.items()}
    sampled = data.draw(st.sampled_from(list(truth)))
    tokens = [("class ", {"class ": 1})]
    for place in range(len("class "), len(sampled)):
        following = defaultdict(float)
        for name, share in truth.items():
            if name[:place] == sampled[:place]:
                following[name[place]] += share
        tokens.append((sampled[place], {c: s / sum(following.values()) for c, s in following.items()}))
    shares = read(with_logprobs(completion(sampled), *tokens), tuple(truth))
    if truth[sampled] > 1 - MAX_UNDECIDED + 1e-9:
        assert shares is not None
    if shares is not None:
        assert sum(shares) == pytest.approx(1)
        assert dict(zip(truth, shares, strict=True))[sampled] == pytest.approx(truth[sampled])
        assert shares == pytest.approx(list(truth.values()), abs=MAX_UNDECIDED)


@pytest.mark.parametrize(
    ("answers", "tokens", "shares"),
    [
        (("no", "none"), [("no", {"no": 0.6, "none": 0.3})], [0.6, 0.3]),
        (("gull", "owl"), [("g", {"g": 0.6, "owl": 0.3}), ("ull", {"ull": 0.5, "oose": 0.5})], [0.3, 0.3]),
        (("gull", "owl"), [("owl", {"g": 0.6, "owl": 0.3})], [0.6, 0.3]),
        (("paws", "claws"), [(" P", {" P": 0.7, " Cl": 0.2}), ("aws", {"aws": 1})], [0.7, 0.2]),
        (("cat", "cow", "owl"), [("owl", {"owl": 0.8, " C": 0.1})], [0.05, 0.05, 0.8]),
        (("insect", "owl"), [("owl", {"owl": 0.8, "I": 0.05, " In": 0.05})], [0, 0.8]),
        (("insect", "owl"), [("owl", {"owl": 0.3, "I": 0.6})], None),
        (("yes", "no", "not seen"), [("yes", {"yes": 0.6, "no": 0.3})], [0.6, 0.3, 0]),
        (("A", "B"), [("B", {"A": 0.6, "B": 0.3})], [0.6, 0.3]),
        (("<5", "9"), [("<", {"<": 0.6, "9": 0.3}), ("5", {"5": 1})], [0.6, 0.3]),
        (("car", "carrot", "cat"), [("car", {"car": 0.6, "cat": 0.3})], [0.6, 0, 0.3]),
        (("A", "I"), [("I", {"I": 0.9}), ("'m", {"'m": 1})], None),
        (("A", "B"), [("A", {"A": 0.9}), (" gull", {" gull": 1})], None),
        (("A", "B"), [("A", {"A": 0.6, "B": 0.3}), (".", {".": 0.5})], [0.6, 0.3]),
        (("rose", "thistle"), [("This", {"This": 0.9}), (" is", {" is": 1})], None),
        (("rose", "thistle"), [("This", {"This": 0.6, "Rose": 0.3}), ("tle", {"tle": 1})], [0.3, 0.6]),
        (("ruler", "thermometer"), [("ruler", {"ruler": 0.8, "The": 0.1})], [0.8, 0]),
        (("a bird", "fish"), [("A", {"A": 0.9}), (" fish", {" fish": 1})], None),
        (("a bird", "fish"), [("A", {"A": 0.6, "Fish": 0.3}), (" bird", {" bird": 1})], [0.6, 0.3]),
        (("a flame", "an ocean"), [("an", {"an": 0.6, "a": 0.3}), (" ocean", {" ocean": 0.9})], [0.3, 0.6]),
        (("the sky", "water"), [("water", {"water": 0.6, "The": 0.3})], [0.3, 0.6]),
        (("2", "4"), [("2", {"2": 0.9}), ("0", {"0": 1})], None),
        (("是", "否"), [("是", {"是": 0.6, "否": 0.3})], [0.6, 0.3]),
    ],
)
def test_a_token_counts_for_an_answer_that_it_alone_can_begin(answers, tokens, shares):
    body = with_logprobs(completion("".join(token for token, _ in tokens)), *tokens)
    assert read(body, answers) == (shares and pytest.approx(shares))


JUNK = st.none() | st.floats() | st.integers() | st.sampled_from(["yes", "</think>", "", "\ud83d", [], {}])
ENTRY = st.fixed_dictionaries({"token": JUNK, "logprob": JUNK})


@given(st.lists(ENTRY, min_size=1, max_size=4), JUNK, JUNK)
def test_any_logprobs_give_probabilities_or_no_reading(entries, junk, reasoning):
    position = {"token": "yes", "top_logprobs": [*entries, junk]}
    body = completion("yes", reasoning=reasoning)
    for content in (junk, [junk, position], [{"token": junk, "top_logprobs": junk}, position], [position]):
        body["choices"][0]["logprobs"] = {"content": content}
        assert all(0 <= share <= 1 for share in read(body) or [])

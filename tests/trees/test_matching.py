import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from myopia.trees import matching
from myopia.trees.matching import (
    holds_several_answers,
    holds_several_class_ids,
    match_answer,
    parse_class_id,
    parse_final_answer,
)


def test_every_logged_reply_is_read_as_the_authors_read_it(shared):
    cases = [json.loads(line) for line in (shared / "archive/replies.jsonl").read_text().split("\n") if line]
    assert len(cases) > 100
    for case in cases:
        if case["kind"] == "tree":
            assert match_answer(case["reply"], case["answers"]) == case["archive_rule"], case
            assert match_answer(case["reply"], case["answers"], "card") == case["card_rule"], case
        else:
            parse = parse_class_id if case["kind"] == "zero_shot" else parse_final_answer
            label = parse(case["reply"], case["class_ids"])
            assert (-1 if label is None else label) == case["archive_rule"], case


@pytest.mark.parametrize(
    ("answers", "reply", "archive", "card"),
    [
        (["yes", "no"], "No, never yes.", "no", "yes"),
        (["yes", "no"], "Nope", None, None),
        (["right", "keep-right"], "KEEP-RIGHT!", "keep-right", "keep-right"),
        (["20", "120"], "It is 120", "120", "120"),
        (["Small (songbird-sized)", "Large"], "small (songbird-sized).", *["Small (songbird-sized)"] * 2),
        (["是", "不是"], "我认为不是的", "不是", "不是"),
    ],
)
def test_the_two_rules(answers, reply, archive, card):
    assert (match_answer(reply, answers), match_answer(reply, answers, "card")) == (archive, card)


@given(st.lists(st.text(min_size=1), min_size=1, unique=True), st.data())
def test_an_exact_answer_always_matches_itself(answers, data):
    answer = data.draw(st.sampled_from(answers))
    assert match_answer(answer, answers) == match_answer(answer, answers, "card") == answer


@given(st.from_regex(r"[ab]+([ -][ab]+)?", fullmatch=True), st.text("abAB1_ -.", max_size=12))
def test_whole_words_are_those_of_a_regular_expression(phrase, text):
    expected = [hit.start() for hit in re.finditer(rf"(?=\b{phrase}\b)", text, re.IGNORECASE)]
    assert list(matching.word_starts(phrase, text)) == expected


@given(st.none() | st.text() | st.text("0123456789²٣ .Final answer:step"))
def test_parsers_give_a_class_or_nothing(reply):
    classes = {1: "one", 30: "thirty"}
    for parse in (parse_class_id, parse_final_answer):
        assert parse(reply, classes) in (None, 1, 30)
    assert matching.parse_option_number(reply, ["a", "b"]) in (None, "a", "b")


def test_numbers_and_names():
    assert parse_class_id("Class 014, not 3", [3, 14]) == 14
    assert parse_class_id("9" * 5000, [9]) is None
    assert parse_final_answer("I see 3 legs. Step 2: done", [2, 3]) == 3


def test_an_answer_inside_a_longer_one_is_not_a_second_answer():
    answers = ["no", "no entry", "entry", "yes"]
    assert not holds_several_answers("It says no entry.", answers)
    assert holds_several_answers("No, it says no entry.", answers)


def test_a_number_in_the_classs_own_name_is_not_a_second_id():
    classes = {1: "limit 30", 30: "ice"}
    assert not holds_several_class_ids("1: limit 30", classes)
    assert holds_several_class_ids("30, or perhaps 1", classes)

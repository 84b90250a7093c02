import random

import pytest

from myopia.trees.strict_reading import read_class_strictly, read_lettered, read_strictly

YES_NO = ("yes", "no")
BIRDS = ("gull", "Cooper's hawk", "red-tailed hawk", "hawk", "no bird")
SIZES = ("5 mm", "6 mm", "8 mm")
READ = {
    YES_NO: {
        "yes": ["Yes.", "**YES**", "_yes_", "['yes']", '{"answer": "yes"}', "<answer>Yes</answer>", "Ｙｅｓ",
                "Answer: yes", "Yes, there is no doubt.", "Yes (hooves)", "Yes—it has.", "Yes\nIt has."],
        "no": ["No. I cannot say yes.", "No, I can't see any wings in the image.",
               "**No**, it has none.", "No - it is plain.", "\\boxed{no}"],
        None: ["", "I'm sorry, I have no way to view images.", "No way to tell.", "No-one can tell.", "Nope",
               "['yes', 'no']", "Yes or no", "yes/no", "Yes, no. It depends.", "There is no tail.",
               "No, I can't view images.", "No. I am not able to see the picture.", "Yes, or maybe no",
               "No, sorry, I am unable to see it.", "Hard to tell, with no light on it, but yes"],
    },
    BIRDS: {
        "gull": ["This is a gull.", "A gull. The gull is white.", "Das ist eine Gull.", "“Gull”",
                 "gull (adult)"],
        "Cooper's hawk": ["Cooper’s hawk", "It is a COOPERʼS\xa0HAWK!"],
        "red-tailed hawk": ["Red‑tailed hawk", "red_tailed_hawk", "The class is red tailed hawk."],
        "no bird": ["No bird.", "The image has no bird."],
        None: ["The gull is nowhere in the image.", "It is far from a gull.", "It fails to show a gull.",
               "This is not a gull.", "It isn’t a gull.", "A gull or a hawk.", "Maybe a gull.",
               "Is it a gull?", "It is a sea-gull.",
               "A gull-like bird.", "A non-gull.", "It is larger than a gull.", "A hawk with a red tail.",
               "Coopers hawk", "Das ist keine Gull.", "Ce n'est pas un gull.", "Bu bir gull olamaz.",
               "这不是 gull。", "seagull"],
    },
    SIZES: {
        "5 mm": ["5 mm.", "It is 5 mm long.", "- 5 mm"],
        None: ["6.5 mm", "It is 6,5 mm.", ".5 mm", "-5 mm", "15 mm", "It is 3-5 mm.", "It is 4 to 5 mm.",
               "< 5 mm", "It is 1/8 mm.", "It is under 5 mm."],
    },
    ("是", "否"): {"是": ["是。", "是，它有条纹。"], "否": ["否"], None: ["不是", "是否有条纹", "不，是狗"]},
    ("猫", "狗"): {"猫": ["「猫」"], None: ["熊猫", "不是猫", "不是「猫」", "猫ではありません"]},
    ("oui", "non"): {"non": ["Non, il n'en a pas."], None: ["C'est un oiseau non identifié."]},
    ("grade A", "grade A-"): {"grade A-": ["Grade A−."], "grade A": ["Grade A."], None: ["Grade A+"]},
    ("on the body", "carried"): {"on the body": ["The item is worn on the body."]},
    ("a", "b"): {"a": ["A."], None: ["It is a bird."]},
    ("Red", "red"): {"red": ["red"], None: ["RED"]},
}  # fmt: skip


@pytest.mark.parametrize("answers", READ)
def test_only_the_three_forms_are_read(answers):
    expected = {reply: answer for answer, replies in READ[answers].items() for reply in replies}
    assert {reply: read_strictly(reply, answers) for reply in expected} == expected


def test_a_class_may_be_given_in_two_of_its_spellings():
    replies = ["8.", "It is an eight (8).", "One.", "The image is one of: eight.", "0.8"]
    assert [read_class_strictly(reply, {1: "one", 8: "eight"}) for reply in replies] == [8, 8, 1, None, None]


def test_a_letter_counts_unless_the_reply_says_something_else():
    replies = ["B", "**B.** 6 mm", "8 mm", "A. 6 mm", "A. 5 mm\nB. 6 mm", "A bolt", "Z", "A. Sorry, I guess."]
    assert [read_lettered(reply, SIZES) for reply in replies] == ["6 mm", "6 mm", "8 mm", *[None] * 5]


def test_any_answer_is_read_in_any_wrapping_and_never_when_denied():
    luck = random.Random(0)
    words = ["red", "no", "tail", "5", "6.5", "O'Neil", "é", "猫", "हाँ", "(big)", "a/b", "C++", "not"]
    for _ in range(300):
        answers = list({" ".join(luck.sample(words, luck.randint(1, 3))) for _ in range(4)})
        answer = luck.choice(answers)
        wrapped = luck.choice(["{}.", "**{}**", " '{}'\n", "[{}]"]).format(answer.upper())
        assert read_strictly(wrapped, answers) == answer
        assert read_strictly(f"It is never {answer}.", answers) is None

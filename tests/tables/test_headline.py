"""What a study prints last, and what `myopia score` prints."""

import pandas as pd
from studies import load_results, run, toy_fit, toy_record, toy_study

from myopia.methods.conditions import CONDITIONS
from myopia.tables.headline import headline_text
from myopia.tables.plain_words import answer, plain_name
from myopia.tables.score_files import score_files


def printed(root, records, **settings):
    return headline_text(load_results(*toy_study(root, records, **settings)), {})


def test_the_headline_has_eight_plain_rows_and_a_sentence_from_the_numbers(tmp_path):
    rights = {"zero_shot_scored": 18, "zero_shot_learned": 19, "zero_shot_prompts": 17, "tree_constrained": 4}
    rights |= {"tree_key": 16, "tree_key_centred": 17, "tree_grown": 12, "tree_grown_irrelevant": 6}
    records = [record for name, right in rights.items() for record in run(name, right)]
    next(record for record in records if record.condition == "tree_key").fit = toy_fit()
    text = printed(tmp_path, records)
    question, table, sentence, _ = text.split("\n\n")
    assert [" ".join(line.split()) for line in table.splitlines()[2:]] == [
        "Name the class at once 90.0 [70, 97]",
        "Walk a fixed tree 20.0 [ 8, 42] *",
        "Name the class, learned from labels 95.0 [76, 99]",
        "Follow a key chosen for the model 80.0 [58, 92]",
        "Follow a key, less the model's leaning 85.0 [64, 95]",
        "Random true keys 28.0 [17, 42]",
        "Walk a tree grown from labels 60.0 [39, 78]",
        "the same on irrelevant questions 30.0 [15, 52]",
    ]
    assert " ".join(sentence.split()) == (
        "Walking a fixed tree trails naming the class at once by 70 points; a key chosen for the model "
        "beats the fixed tree by 60 points; it is not clearly different from the best way of naming "
        "the class."
    )
    assert question.endswith("?")
    assert max(map(len, text.splitlines())) <= 100


def test_a_collapsed_rival_is_not_beaten_without_a_word(tmp_path):
    text = printed(
        tmp_path, [toy_record("zero_shot_scored", image, 0) for image in range(20)] + run("tree", 20)
    )
    assert "by 75 points (though that rival has collapsed)." in " ".join(text.split())
    assert text.count("‡") == 2


def test_the_sentence_names_the_datasets_that_differ():
    gaps = [("A", 30.2, "ahead"), ("B", 11.0, "ahead"), ("C", -9.0, "behind"), ("D", 4.0, "level")]
    findings = pd.DataFrame(gaps, columns=["dataset", "delta", "verdict"])
    assert answer(
        findings.assign(
            question="paper",
            condition="tree_constrained",
            against_condition="zero_shot_scored",
            against_variant="",
        ),
        4,
    ) == (
        "Walking a fixed tree beats naming the class at once by 11 to 30 points on A and B, "
        "trails it by 9 points on C and is not clearly different from it on D."
    )


def test_the_sentence_calls_its_rival_as_its_row_does(tmp_path):
    text = printed(tmp_path, run("zero_shot", 6) + run("zero_shot_scored", 20) + run("tree_constrained", 18))
    assert "beats giving the class's number at once by 60 points" in " ".join(text.split())


def test_a_run_cut_by_a_limit_shows_its_size_and_is_not_the_rival(tmp_path):
    records = run("zero_shot_scored", 10) + run("zero_shot_named", 4, 4) + run("tree_key", 20)
    text = " ".join(printed(tmp_path, records, limits={"zero_shot_named": 4}).split())
    assert "100.0 [51, 100] n=4" in text
    assert "beats the best way of naming the class by 50 points" in text


def test_image_settings_do_not_cost_the_sentence(tmp_path):
    records = run("zero_shot_scored", 20) + run("tree_constrained", 8)
    for record in records:
        record.variant = "format=png"
    assert "trails naming the class at once by 60 points" in " ".join(printed(tmp_path, records).split())


def test_every_method_has_a_plain_name_of_its_own():
    names = [plain_name(name) for name, each in CONDITIONS.items() if each.ranked or each.control]
    assert len(set(names)) == len(names)
    assert not [name for name in names if "ZS" in name or "Tree" in name]


def test_score_shows_balance_doubts_statuses_and_thresholds(tmp_path):
    records = [
        toy_record(
            "tree_learned", 4 * image + (image < 2), 0, confidence=0.9 if image > 4 else 0.6, status="ok"
        )
        for image in range(10)
    ]
    records[9] = records[9].model_copy(update={"confidence": None, "status": "unlike"})
    (tmp_path / "run.jsonl").write_text("".join(record.line() for record in records))
    lines = score_files([tmp_path / "run.jsonl"]).splitlines()
    scores = dict(zip(lines[0].split(), lines[2].split(), strict=True))
    assert [scores[name] for name in ("accuracy", "balanced_accuracy", "majority")] == [
        "80.00",
        "50.00",
        "80.00",
    ]
    assert "not ok for 1 unlike" in lines[3]
    assert "tree_learned has collapsed: it names class 0" in lines[4]
    assert [line.split()[:4] for line in lines[-2:]] == [
        ["0.6", "90.00", "9", "77.78"],
        ["0.9", "40.00", "4", "100.00"],
    ]

"""A key's random keys, traits and steps, and trees with undecided leaves."""

import pytest
from studies import CHAIN, CLASSES, rows, run, tables, toy_fit, toy_receipt, toy_record, values

from myopia.analysis.keys import among_random_keys
from myopia.records import CarryOver, ReaderControls, Step, TraitScore
from myopia.trees.tree import UNDECIDED, Leaf, Node, Tree


def key_in_two_folds(repeat, right, first_fold, second_fold):
    records = run("tree_key", right, repeat=repeat)
    for fold, (images, counts) in enumerate([(range(5), first_fold), (range(5, 20), second_fold)]):
        traits = [
            TraitScore(question="Is it alive?", allowed={0: 2, 1: 2}, asked={0: 2, 1: 2}),
            TraitScore(question="Does it bark?", allowed={0: 2 * fold}, asked={0: 1 + fold, 1: 1}),
        ]
        classified = [f"i{image}" for image in images]
        records[images[0]].fit = toy_fit(
            repeat=repeat, fold=fold, classified=classified, random_keys=counts, traits=traits
        )
    return records


def test_random_keys_are_added_over_folds_and_averaged_over_repeats(tmp_path):
    records = key_in_two_folds(0, 10, [0, 5, 1], [2, 5, 11]) + key_in_two_folds(1, 14, [5, 0, 0], [7, 2, 4])
    built = tables(tmp_path, records + run("tree", 1) + run("tree_constrained", 7), repeats=2)
    found = {key[-1]: value for key, value in values(built["methods"]).items() if key[2] == "tree_key"}
    # The repeats give 10, 50 and 60%, and 60, 10 and 20%. A tie is not beaten.
    spread = [found[f"random_keys_{name}"] for name in ("mean", "low", "high", "beaten")]
    assert spread == ["35.00", "12.50", "57.50", "66.67"]
    [key] = among_random_keys(built.results).itertuples()
    assert (key.own_tree, key.own_tree_accuracy, len(key.accuracies)) == ("tree_constrained", 35, 6)

    assert [
        [row[name] for name in ("question", "name", "n", "reliability")] for row in rows(built["traits"])
    ] == [
        ["Does it bark?", "", "5", "40.00"],
        ["Does it bark?", "dog", "2", "0.00"],
        ["Does it bark?", "cat", "3", "66.67"],
        ["Is it alive?", "", "8", "100.00"],
        ["Is it alive?", "cat", "4", "100.00"],
        ["Is it alive?", "dog", "4", "100.00"],
    ]


def test_a_trait_stands_beside_what_always_one_answer_gets(tmp_path):
    built = tables(tmp_path, key_in_two_folds(0, 10, [1], [1]))
    cells = {"Does it bark?": {0: ["no"], 1: ["yes"]}, "Is it alive?": {0: ["yes"], 1: ["yes", "no"]}}
    built.results.datasets["Toy"].traits = cells
    assert [row["one_answer"] for row in rows(built["traits"])] == ["60.00", "", "", "100.00", "", ""]


def test_a_keys_steps_are_judged_by_the_key_of_their_own_fold(tmp_path):
    """The second key has the root question of the dataset's tree, and puts the dog under its other answer."""
    lifeless = Node("What is it?", {name: Leaf(label) for label, name in CLASSES.items() if label})
    other = Tree(Node("Is it alive?", {"yes": Leaf(0), "no": lifeless}), names=CLASSES)
    asked = {
        0: ("Does it purr?", "yes"),
        4: ("Does it purr?", "no"),
        1: ("Is it alive?", "yes"),
        5: ("Is it alive?", "no"),
    }
    records = [
        toy_record("tree_key", image, steps=[Step(question=question, reply=answer, answer=answer, node="/")])
        for image, (question, answer) in asked.items()
    ]
    records[1].fit = toy_fit(fold=0, classified=["i0", "i4"], tree=CHAIN.to_card())
    records[3].fit = toy_fit(fold=1, classified=["i1", "i5"], tree=other.to_card())
    decisions = tables(tmp_path, records).results.decisions
    assert dict(decisions[["image_id", "verdict"]].to_numpy()) == {
        "i0": "right",
        "i4": "wrong",
        "i1": "wrong",
        "i5": "right",
    }


@pytest.mark.filterwarnings("error")
def test_a_walk_that_ends_at_an_undecided_leaf_is_not_correct(tmp_path):
    leaves = {"fur": Leaf(UNDECIDED, (0, 1)), "metal": Leaf(UNDECIDED, (2, 3)), "other": Leaf(UNDECIDED)}
    receipt = toy_receipt(trees={"": Tree(Node("Made of?", leaves), names=CLASSES).to_card()})
    records = [
        toy_record(
            "tree",
            image,
            -1,
            reason="unidentified",
            steps=[Step(question="Made of?", reply=answer, answer=answer, node="/")],
        )
        for image, answer in enumerate(["fur", "fur", "metal", "other"])
    ]
    built = tables(tmp_path, records, receipt=receipt)
    ends = {key[-1]: value for key, value in values(built["failure_breakdown"]).items() if key[0] == "all"}
    assert (ends["correct"], ends["unidentified"], ends["wrong"], ends["total"]) == ("0", "3", "1", "4")
    assert float(values(built["s8"])["Toy", "entropy_mean"]) == 1
    assert rows(built["leaderboard"])[0]["unresolved"] == "100.00"


def test_the_ladder_pairs_each_rung_with_the_one_above_and_spans_no_missing_one(tmp_path):
    records = run("zero_shot_scored", 18) + run("all_traits", 14) + run("tree_constrained", 5)
    for key, losses in ((run("tree_key", 15), ["", "20.00", "-5.00", "50.00"]), ([], ["", "20.00", ""])):
        (folder := tmp_path / str(len(key))).mkdir()
        ladder = rows(tables(folder, records + key)["ladder"])
        assert [row["loss"] for row in ladder] == losses
        assert [row["rung"] for row in ladder if row["rung"] != "key"] == [
            "zero-shot",
            "all traits",
            "fixed tree",
        ]


def test_learned_traits_stand_beside_their_controls(tmp_path):
    records = key_in_two_folds(0, 10, [1], [1])
    for record in records:
        record.condition = "tree_key_learned"
    carried = [
        CarryOver(question="Is it alive?", left_out=0.9, one_answer=0.5),
        CarryOver(question="Does it bark?", left_out=0.7, one_answer=0.7),
    ]
    records[0].fit.controls = ReaderControls(true_table=0.8, false_table=0.75, traits=carried)
    built = tables(tmp_path, records)
    [row] = rows(built["reader_controls"])
    names = ("true_table", "false_table", "left_out", "one_answer", "carry_over", "traits")
    assert [row[name] for name in names] == ["80.00", "75.00", "80.00", "60.00", "1", "2"]
    assert [row["left_out"] for row in rows(built["traits"])] == ["70.00", "", "", "90.00", "", ""]

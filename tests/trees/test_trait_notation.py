"""The forms in which experts write their cells, and `myopia traits`."""

import random
import re

import pytest
from toy import cli

from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.trees.trait_files import read_traits, read_whole_table, trait_rows
from myopia.trees.traits import TraitTable

NEXUS = """#NEXUS
BEGIN DATA; DIMENSIONS NTAX=3 NCHAR=4; FORMAT MISSING=? GAP=- SYMBOLS="012";
CHARSTATELABELS 1 bud / black 'brown, or grey' green, 2 leaf / 'usually 3-5' '4-7',
  3 leaf / oval round, 4 hairy;
MATRIX ash 0001 elm (01)1-0 'holm oak' {12}?11;
END;
"""


@pytest.fixture
def column(tmp_path):
    """The answers of each cell, in the order that they are offered."""

    def read(question, cells):
        classes = {label: f"taxon {label}" for label in range(len(cells))}
        rows = [["class", question], *zip(classes.values(), cells, strict=True)]
        (tmp_path / "t.csv").write_text(csv_text(rows))
        [trait] = read_traits(tmp_path / "t.csv", classes).traits
        answers = trait.question.answers
        return ["|".join(each for each in answers if each in trait.cells.get(label, ())) for label in classes]

    return read


@pytest.mark.parametrize(
    ("question", "cells", "expected"),
    [
        ("furry", ["1", "0", "?", "{0 1}", "1.0"], ["yes", "no", "", "yes|no", "yes"]),
        ("furry", ["Y", "n", "-", "y/n"], ["yes", "no", "", "yes|no"]),
        ("furry", ["x", "", "X", "?"], ["yes", "no", "yes", ""]),
        ("furry", ["+", "−", "±", ""], ["yes", "no", "yes|no", ""]),
        ("Bud?", ["{black}", "{black}&{brown}", "not described"], ["black", "black|brown", ""]),
        (
            "Bud?",
            ["red", "tan", "red & tan", "Tan; red", "variable"],
            ["red", "tan", "red|tan", "red|tan", ""],
        ),
        ("Bud?", ["red", "{red/pink}", "{usually red}"], ["red", "red/pink", "usually red"]),
        ("Lobes?", ["3-5", "5", "4–7"], ["3|4|5", "5", "4|5|6 to 7"]),
        (
            "Lobes?",
            ["none", "<4", "3+", "more than 5"],
            ["none", "3|up to 2", "3|4 to 5|6 or more", "6 or more"],
        ),
        ("Leaf?", ['to 4"', '3-5"'], ['3 to 4 "|up to 3 "', '3 to 4 "|4 to 5 "']),
        ("Legs?", ["2", "2.0", "4"], ["2", "2", "4"]),
        ("Leaf?", ["3-7 mm", "5 to 9mm"], ["3 to 5 mm|5 to 7 mm", "5 to 7 mm|7 to 9 mm"]),
        ("Leaf?", ["5-15 mm", "1-2 cm"], ["5 to 10 mm|10 to 15 mm", "10 to 15 mm|15 to 20 mm"]),
        ("Length (cm)", ["up to 2.5", "2", "9"], ["up to 2.5", "up to 2.5", "9"]),
    ],
)
def test_the_forms(question, cells, expected, column):
    assert column(question, cells) == expected


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("How many loops?", ["0", "1"]),
        ("Which letter?", ["x", "y", ""]),
        ("How long?", ["0-5 cm", "5-10 cm", "over 10 cm"]),
        ("How tall?", ["10-50 cm", "1-5 m"]),
        ("How many legs?", ["0", "2-4", "6 or more", "many"]),
        ("Limit?", ["30 km/h", "50 km/h"]),
        ("Size?", ["small (5 - 9 in)", "medium (9 - 16 in)"]),
        ("Leaf?", ["long, thin", "long, broad", "3-lobed", "curved (up or down)"]),
        ("Leaf?", ["more or less round", "more or less flat"]),
        ("Coat?", ["black", "white", "black and white"]),
        ("Stain?", ["+ve", "-ve"]),
    ],
)
def test_answers_that_exclude_each_other_stay_as_written(question, cells, column):
    assert column(question, cells) == cells


@pytest.mark.parametrize(
    ("others", "cell", "remedy"),
    [
        *(
            (["red", "tan"], cell, "List every possible")
            for cell in ("usually red", "tan (rarely red)", "red?")
        ),
        *(
            (["red", "tan"], cell, "If it is one answer")
            for cell in ("red/pink", "red to tan", "red*", "tbd")
        ),
        (["red", "tan"], "#REF!", "not known"),
        (["x", ""], "(x)", "several answers"),
        (["red/pink"], "pink/tan", "several answers"),
        (["1", "2"], "(12)", "several answers"),
        (["1", "2"], "1/2", "several answers"),
        (["yes", "no"], "1", "third answer"),
        *((["3-5"], cell, "as a range") for cell in ("c. 4", "7-3", "3,5")),
        *((["4"], cell, "as a range") for cell in ("(2-)3-5(-7)", "2,5-7,5 mm", "5 ± 1", "[3.0; 7.0]")),
        (["1", "0"], "01", "third answer"),
        (["Aug"], "May–July", "several months"),
        (["3-5"], "05-Mar", "made a date of"),
        (["3-5 mm"], "1-2 in", "one unit"),
    ],
)
def test_a_cell_that_looks_like_another_form_is_named_with_a_remedy(others, cell, remedy, column):
    with pytest.raises(MyopiaError, match=rf'row 2 \(taxon 0\), "Bud\?": "{re.escape(cell)}" .*{remedy}'):
        column("Bud?", [cell, *others])


def test_blanks_are_in_doubt_in_a_table_that_never_says_no(column):
    with pytest.raises(MyopiaError, match='may mean "no" or "not known"'):
        column("furry", ["1", ""])


@pytest.mark.parametrize(("unit", "touching_is_sharing"), [("", True), (" mm", False)])
def test_two_ranges_share_an_answer_just_if_they_overlap(unit, touching_is_sharing, column):
    chance = random.Random(0)
    for _ in range(30):
        spans = [sorted(chance.sample(range(12), 2)) for _ in range(4)]
        read = [set(cell.split("|")) for cell in column("Leaf?", [f"{a}-{b}{unit}" for a, b in spans])]
        for (low, high), own in zip(spans, read, strict=True):
            for (start, end), other in zip(spans, read, strict=True):
                assert bool(own & other) == (min(high, end) + touching_is_sharing > max(low, start))


def test_a_draft_reads_back(tmp_path):
    classes = {0: "=ash", 1: "elm"}
    pairs = [("+ve", "-ve"), ("0", "1"), ("3-5", "5-7"), ("red", "usually red"), ("yes", "no")]
    values = {f"-{n}?": {0: [first], 1: sorted([first, second])} for n, (first, second) in enumerate(pairs)}
    (tmp_path / "t.csv").write_text(csv_text(trait_rows(TraitTable.of(values), classes)))
    assert read_traits(tmp_path / "t.csv", classes).as_values() == values
    assert "yes | no" in (tmp_path / "t.csv").read_text()


def test_nexus_keeps_every_character_even_under_one_name(tmp_path):
    (tmp_path / "nexdata").write_text(NEXUS)
    found = read_whole_table(tmp_path / "nexdata", {})
    assert found.classes == {0: "ash", 1: "elm", 2: "holm oak"}
    assert found.table.as_values() == {
        "bud": {0: ["black"], 1: ["black", "brown, or grey"], 2: ["brown, or grey", "green"]},
        "leaf (character 2)": {0: ["usually 3-5"], 1: ["4-7"]},
        "leaf (character 3)": {0: ["oval"], 2: ["round"]},
        "hairy": {0: ["yes"], 1: ["no"], 2: ["yes"]},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NEXUS.replace(" green", ""), "have no names: 1. "),
        (NEXUS.replace("?11", "?1"), "a row is short"),
        ("#NEXUS\nBEGIN TREES; END;", "no matrix"),
        ("*SHOW: Grasses\n*ITEM DESCRIPTIONS\n# Poa/ 1,2 2,1", "INTO NEXUS FORMAT"),
    ],
)
def test_a_file_that_gives_no_traits_is_refused(text, message, tmp_path):
    (tmp_path / "items").write_text(text)
    with pytest.raises(MyopiaError, match=message):
        read_whole_table(tmp_path / "items", {})


def test_check_shows_each_reading_and_the_classes_that_are_alike(tmp_path):
    (tmp_path / "t.csv").write_text("Species,Family,Lobes?,hairy\nash,a,3-5,x\nelm,b,5,x\noak,c,,")
    said = " ".join(cli(f"traits check {tmp_path}/t.csv").split())
    assert "Family left out" in said
    assert "Lobes? ranges, cut where they overlap answers: 3 to 4 | 5 any answer fits 1 of" in said
    assert said.endswith('oak Warning: no trait tells "ash" from "elm". No errors. Classes: 3, traits: 2.')


def test_a_key_from_the_table_alone_is_true_of_it(tmp_path):
    (tmp_path / "t.csv").write_text("Species,Lobes?,hairy\nash,3-5,x\nelm,3-5,x\noak,7-9,x\nyew,?,")
    assert 'tells "ash" from "elm"' in cli(f"traits key {tmp_path}/t.csv --out {tmp_path}/key.yaml")
    assert "No errors" in cli(f"tree check {tmp_path}/key.yaml --traits {tmp_path}/t.csv")
    assert "ash or elm" in cli(f"tree draw {tmp_path}/key.yaml --couplets")


@pytest.mark.parametrize(("name", "classes", "columns"), [("animals.csv", 50, 85), ("grasses.nex", 14, 75)])
def test_real_tables(name, classes, columns, shared):
    found = read_whole_table(shared / "trait-tables" / name, {})
    assert (len(found.classes), len(found.forms)) == (classes, columns)

import pytest
from openpyxl import Workbook

from myopia.errors import MyopiaError
from myopia.trees.pool import class_named_by, read_pool
from myopia.trees.trait_files import read_traits, read_whole_table, table_classes
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Question
from myopia.trees.tree_check import hold_against, tree_warnings
from myopia.trees.tree_files import read_tree, write_tree

CLASSES = {0: "bird", 1: "deer", 2: "airplane"}
TABLE = """\
class,Does it have wings?,What covers its body?,Does it have antlers?
bird,yes,feathers,no
deer,no,fur,yes | no
airplane,yes,metal,
"""
TURNED = "\n".join(map(",".join, zip(*(row.split(",") for row in TABLE.splitlines()), strict=True)))
READ = {
    "Does it have wings?": {0: ["yes"], 1: ["no"], 2: ["yes"]},
    "What covers its body?": {0: ["feathers"], 1: ["fur"], 2: ["metal"]},
    "Does it have antlers?": {0: ["no"], 1: ["no", "yes"]},
}


@pytest.fixture
def read(tmp_path):
    def from_text(text, classes=CLASSES, **options):
        (path := tmp_path / "traits.csv").write_text(text, newline="")
        return read_traits(path, classes, **options)

    return from_text


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        "My traits,,,\n\n" + TABLE + ",,,\n",
        TABLE.replace("bird,yes", " Bird ,YES").replace("yes | no", "No|Yes|"),
        TABLE.replace("bird", "0").replace("deer", "1").replace("airplane", "2"),
        "".join(TABLE.splitlines(keepends=True)[n] for n in (0, 3, 2, 1)),
        TABLE.replace("\n", ",\n"),
        TABLE.replace("bird,yes", "bird,yes."),
        *(
            TABLE.replace("metal,", f"metal,{unknown}")
            for unknown in ("?", "N/A", "Any", "Unknown", "no | ?")
        ),
        *(TABLE.replace("metal,", f"metal,{unknown}") for unknown in ("Not known", "inapplicable", "–")),
        *(TABLE.replace("yes | no", both) for both in ('"yes, no"', "yes/no", "Yes or no", "{yes}&{no}")),
        TABLE.replace("yes", "1").replace(",no", ",0").replace(" | no", "/0"),
        TURNED,
        TURNED.replace("class", "", 1).replace("\n", ",\n"),
        "Family,ID,Species,Does it have wings?,What covers its body?,[Habitat],Does it have antlers?,Notes\n"
        "Aves,7,bird,yes,feathers,air,no,\nCervidae,8,deer,no,fur,wood?,yes | no,\n,9,airplane,yes,metal",
    ],
)
def test_a_table_as_people_save_it_asks_the_same_questions(saved, read):
    table = read(saved)
    assert table.as_values() == READ
    assert [trait.question.answers for trait in table.traits[:2]] == [
        ("yes", "no"),
        ("feathers", "fur", "metal"),
    ]


def test_a_workbook_with_truth_values(tmp_path):
    book = Workbook()
    for row in [["class", "Wings?", "Legs?"], ["bird", True, 2], ["deer", False, 4], ["airplane", True, 0]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    questions = [trait.question for trait in read_traits(tmp_path / "t.xlsx", CLASSES).traits]
    assert questions == [Question("Wings?", ("yes", "no")), Question("Legs?", ("0", "2", "4"))]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("deer,", "dear,", 'row 3: unknown class "dear". Did you mean "deer"'),
        ("deer,no,fur,yes | no\n", "", 'the class "deer" has no row'),
        ("airplane,", "Bird,", 'row 4: "Bird" is also in row 2'),
        ("Does it have wings?", "Does it fly like birds?", 'names the class "bird"'),
        ("metal", "tin or fur", r'row 4 \(airplane\), "What covers its body\?": "tin or fur" may be several'),
        ("yes | no", "Sometimes", '"Sometimes" would be offered as a third answer'),
        ("fur", "deer hide", 'names the class "deer"'),
        ("Does it have antlers?", "does it have WINGS?", "column 4: .* is asked twice"),
        ("Does it have antlers?", "", "column 4: it has answers and no question"),
        ("class,Does it have wings?,What covers its body?,Does it have antlers?\n", "", "no header"),
    ],
)
def test_a_slip_is_named(old, new, message, read):
    with pytest.raises(MyopiaError, match=message):
        read(TABLE.replace(old, new))


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        TURNED,
        "Character,bird,deer,[frog],airplane,Notes\nwings,1,0,0,1,both kinds",
        "Class,Species,wings\nAves,bird,1\nother,deer,0\nother,airplane,1",
    ],
)
def test_a_table_names_its_classes_without_a_dataset(saved, tmp_path):
    (tmp_path / "t.csv").write_text(saved)
    assert table_classes(tmp_path / "t.csv") == [*CLASSES.values()]


def test_a_footnote_is_not_taken_for_a_class(tmp_path):
    (tmp_path / "t.csv").write_text(f"{TABLE}After a field guide")
    with pytest.raises(MyopiaError, match='row 5: "After a field guide" has no answers'):
        table_classes(tmp_path / "t.csv")


def test_a_rank_is_asked_only_if_it_is_worded_as_a_question(read, caplog):
    table = read("class,Family,Which order?\nbird,a,c\ndeer,b,d\nairplane,b,d")
    assert list(table.as_values()) == ["Which order?"]
    assert "not asked: Family" in caplog.text


def test_classes_that_a_dataset_leaves_out_may_keep_their_rows(read):
    assert read(TABLE, {0: "bird", 1: "deer"}, may_have_others=True).traits[1].question.answers == (
        "feathers",
        "fur",
    )


@pytest.mark.parametrize(
    ("name", "text", "is_named"),
    [
        ("daisy", "Is it among daisies?", True),
        ("roses", "Is it a rose?", True),
        ("wolf", "Do wolves fear it?", True),
        ("barn_owl", "Is it like barn owls?", True),
        ("bus", "Is it as long as buses?", True),
        ("cat", "Is it cattle?", False),
        ("no", "Is it big?", False),
    ],
)
def test_a_question_names_a_class_in_the_plural_too(name, text, is_named):
    assert bool(class_named_by(Question(text, ("yes", "no")), {0: name})) == is_named


def test_a_pool_with_a_plural_still_opens_with_a_warning(tmp_path, caplog):
    (tmp_path / "pool.yaml").write_text("questions: [Does it fly like birds?]")
    assert len(read_pool(tmp_path / "pool.yaml", CLASSES).questions) == 1
    assert 'names the class "bird"' in caplog.text


def test_false_and_dead_branches_and_lacking_questions_are_named(read, tmp_path):
    (tmp_path / "tree.yaml").write_text(
        """
        question: Does it have wings?
        answers:
          yes:
            question: What covers its body?
            answers: {feathers: bird, fur: unidentified, metal: airplane}
          no:
            question: Is it loud?
            answers: {yes: [airplane, deer], no: deer}
        """
    )
    tree = read_tree(tmp_path / "tree.yaml", CLASSES)
    errors, warnings = hold_against(tree, read(TABLE), CLASSES)
    assert errors == ['at /no, "Does it have wings?": the branch is false of airplane (yes).']
    starts = {line.split(",")[0] for line in warnings}
    assert starts == {"at /yes/fur", 'the table lacks the question "Is it loud?"'}
    for name in ("copy.yaml", "copy.json"):
        write_tree(tree, tmp_path / name)
        assert read_tree(tmp_path / name, CLASSES).to_card() == tree.to_card()


def test_a_tree_is_held_against_every_row_and_column_in_any_spelling(tmp_path):
    (tmp_path / "t.csv").write_text(
        "class,Wings?,Eyes?,Coat?\nbird,yes,two,\ndeer,no,two,fur\nfrog,no,two,skin"
    )
    (tmp_path / "tree.yaml").write_text(
        """
        question: Wings?
        answers:
          True: {question: 'Eyes?', answers: {two: bird, eight: bird}}
          False: {question: 'Coat?', answers: {Fur.: deer, skin: unidentified}}
        """
    )
    tree = read_tree(tmp_path / "tree.yaml")
    whole = read_whole_table(tmp_path / "t.csv", {0: "bird", 1: "deer"})
    errors, warnings = hold_against(tree, TraitTable(whole.traits), whole.classes)
    assert errors == ['at /True/eight, "Eyes?": the branch is false of bird (two).']
    assert [line.split(",")[0] for line in warnings] == ["at /True/eight"]


def test_a_question_asked_twice_on_a_path_leaves_a_dead_branch(tmp_path):
    (tmp_path / "tree.yaml").write_text(
        "question: Big?\nanswers: {no: bird, yes: {question: 'Big?', answers: {no: deer, yes: airplane}}}"
    )
    [warning] = tree_warnings(read_tree(tmp_path / "tree.yaml"))
    assert warning.startswith("at /yes/no: the branch is dead")

import json
import unicodedata
from contextlib import suppress

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from sample_images import put

from myopia.errors import MyopiaError
from myopia.io.files import workflow_root
from myopia.trees.tree import Leaf, Node, Tree
from myopia.trees.tree_files import MAX_DEPTH, read_tree, write_tree

CLASSES = {3: "Bird", 5: "Frog", 8: "Truck"}
ANIMALS = """\
prompt: "{question} Answer with one of: {answers}."
question: Is it alive?
answers:
  yes:
    question: Does it have feathers?
    answers: {yes: bird, no: frog}
  no: truck
"""
SCHEMA = jsonschema.Draft7Validator(
    json.loads((workflow_root() / "workflow/schemas/tree.schema.json").read_text())
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("trees")


@pytest.fixture(scope="module")
def read(folder):
    def read(content, classes=None):
        if isinstance(content, str):
            return read_tree(put(folder / "tree.yaml", content), classes)
        return read_tree(put(folder / "tree.json", json.dumps(content)), classes)

    return read


def card(**leaves):
    return {"root": {"question": "Q?", "answers": list(leaves), "children": leaves}}


def chain(length):
    node = Leaf(length)
    for label in reversed(range(length)):
        node = Node(f"Is it {label}?", {"yes": Leaf(label), "no": node})
    return Tree(node, names={label: f"c{label}" for label in range(length + 1)})


def test_yaml_leaves_are_names_in_any_case(read):
    tree = read(ANIMALS, CLASSES)
    assert tree.root.children["yes"].children == {"yes": Leaf(3), "no": Leaf(5)}
    assert tree.root.children["no"] == Leaf(8)
    assert (tree.names, tree.node_prompt) == (CLASSES, "{question} Answer with one of: {answers}.")


def test_without_classes_names_are_numbered_as_they_appear(read):
    tree = read("question: Q\nanswers: {a: owl, b: gull, c: OWL}")
    assert tree.names == {0: "owl", 1: "gull"}
    assert tree.root.answers_for(0) == ["a", "c"]


def test_scalars_stay_as_typed(read):
    answers = ["on", "020", "1.50", "null", "~", "1:30", "2024-01-02", "Small (songbird-sized)", "是", "<<"]
    tree = read("question: 007\nanswers:\n" + "".join(f"  {answer}: x\n" for answer in answers))
    assert (tree.root.text, list(tree.root.children)) == ("007", answers)


def test_pasted_no_break_spaces_are_spaces(read):
    assert read(ANIMALS.replace(" ", "\xa0")).to_card() == read(ANIMALS).to_card()


def test_a_name_wins_over_an_id(read):
    tree = read("question: Q\nanswers: {a: 1, b: 2}", {0: "1", 2: "two"})
    assert tree.root.children == {"a": Leaf(0), "b": Leaf(2)}


def test_card_variants(read):
    leaves = {
        "0": {"label": "3"},
        "1": {"label": 5, "label_name": "a frog", "id": 7},
        "2": {"label_name": "truck"},
    }
    root = {"question": "Q?", "answers": [2, 0, 1], "children": leaves}
    for document in (root, {"dataset": "X", "node_prompt": None, "root": root}):
        children = read(document, CLASSES).root.children
        assert list(children.items()) == [("2", Leaf(8)), ("0", Leaf(3)), ("1", Leaf(5))]


def test_drafting_format(read):
    def leaf(*labels):
        return [{"question": "", "answers": [], "current_classes": labels, "children": {}}]

    root = {"question": "Q", "answers": ["a", "b"], "current_classes": [3, 5]}
    assert read([{**root, "children": {"a": leaf(5), "b": leaf(3)}}]).root.children == {
        "a": Leaf(5),
        "b": Leaf(3),
    }
    with pytest.raises(MyopiaError, match="at /a: expected one class"):
        read([{**root, "children": {"a": leaf(5, 3), "b": leaf(3)}}])


def test_all_errors_come_together(read):
    with pytest.raises(MyopiaError) as raised:
        read("question: Q\nnote: x\nanswers:\n  a: birdd\n  b:\n  c: frog\n  C: frog\n", CLASSES)
    for part in (
        'unknown key "note"',
        'at /a: unknown class "birdd". Did you mean "Bird"?',
        "at /b: expected one question, a class",
        'the answer "C" is repeated',
        'class 8 ("Truck") has no leaf',
    ):
        assert part in str(raised.value)


def test_repeated_json_keys(folder):
    with pytest.raises(MyopiaError, match='the key "a" is repeated'):
        read_tree(put(folder / "repeats.json", '{"question": "Q", "answers": {"a": "x", "a": "y"}}'))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a tree"),
        ("question: Q\nanswers: [yes, no]", "must map each answer"),
        ("answers: {a: bird}", "`question` is missing"),
        ("question: Q\nanswers:\n\ta: bird", "line 3.*spaces, not tabs"),
        ("question: Size: big?\nanswers: {a: bird}", "line 1.*quotes"),
        ("question: Q\nanswers: {a: [bird, [frog, bird]]}", "a class, or a list of classes"),
        ("question: Q\nanswers: {[a]: bird}", "a key here"),
        ("&loop {question: Q, answers: {a: *loop}}", "must come after the end"),
        ("{question: Is it red, or blue?, answers: {a: bird}}", "a comma ends a text"),
        ("question: Q\nanswers:\n  a: bird\n  a: frog", 'line 4: the key "a" is repeated'),
        ("question: Is it route #6 or not?\nanswers: {a: bird}", "cut short at #"),
        ({**card(a="bird"), "template": "{question}!"}, 'unknown key "template"'),
        (ANIMALS + "---\n" + ANIMALS, "several YAML documents"),
        (ANIMALS.replace("{question}", "{query}"), "holds {question}"),
        (ANIMALS.replace("{answers}", "{options}"), "only other placeholders"),
        (card(a={"label": 4}), "unknown class id 4"),
        (card(a={"label": 3, "label_name": "Frog"}), "but the name of class 5"),
        (card(**{"\ud800": {"label": 3}}), "half of a character"),
        ({"question": "Q", "answers": ["a"], "children": {"b": "bird"}}, "must have each child once"),
        ({"root": {"label": 3}}, "no question"),
    ],
)
def test_errors(read, content, message):
    with pytest.raises(MyopiaError, match=message):
        read(content, CLASSES)


@pytest.mark.parametrize("name", ["large.yaml", "large.json"])
def test_large_trees_work_up_to_the_limit(folder, name):
    wide = Tree(Node("Q", {f"a{n}": Leaf(n) for n in range(1000)}), names={n: f"c{n}" for n in range(1000)})
    for tree in (wide, chain(MAX_DEPTH)):
        write_tree(tree, folder / name)
        assert read_tree(folder / name, tree.names).root.labels == set(tree.names)
    write_tree(chain(MAX_DEPTH + 1), folder / name)
    with pytest.raises(MyopiaError, match="deeper than the limit"):
        read_tree(folder / name)


@pytest.mark.parametrize(("doublings", "message"), [(15, "20,000 questions"), (60, "counting aliases")])
def test_aliases_work_but_cannot_explode(read, doublings, message):
    def doubled(times):
        text = "x"
        for level in range(times):
            text = f"{{question: Q, answers: {{a: &n{level} {text}, b: *n{level}}}}}"
        return text

    assert len(list(read(doubled(3)).nodes())) == 7
    with pytest.raises(MyopiaError, match=message):
        read(doubled(doublings))


@pytest.mark.parametrize("name", ["deep.yaml", "deep.json"])
def test_endless_nesting_is_refused(folder, name):
    with pytest.raises(MyopiaError, match=r"nested too deeply|nesting depth"):
        read_tree(put(folder / name, "[" * 200_000))


def test_comments_and_commas_that_cut_nothing_are_fine(read):
    tree = read("question: Is it red, or blue? # or green?\nanswers: {a: 'x, y', e\u0301: z} # why not?")
    assert (tree.root.text, list(tree.root.children)) == ("Is it red, or blue?", ["a", "é"])


def test_schema_accepts_both_forms_and_rejects_slips(read):
    jsonschema.Draft7Validator.check_schema(SCHEMA.schema)
    SCHEMA.validate(yaml.load(ANIMALS, yaml.BaseLoader))
    SCHEMA.validate(read(ANIMALS).to_card())
    for wrong in (
        {"question": "Q"},
        {"question": "Q", "answers": {"a": None}},
        {"question": "Q", "answers": {"a": {"question": "R", "answer": {"b": "x"}}}},
        card(a={"name": "x"}),
    ):
        assert not SCHEMA.is_valid(wrong)


def test_the_authors_files(shared):
    for path in (shared / "release/trees").glob("*.json"):
        document = json.loads(path.read_text())
        SCHEMA.validate(document)
        assert read_tree(path).to_card() == Tree.from_card(document).to_card()
    assert read_tree(next((shared / "archive").rglob("cub200_demo_tree.json"))).root.labels == set(range(20))


any_text = st.text(st.characters(codec="utf-8", exclude_characters="\xa0"), min_size=1).map(
    lambda text: unicodedata.normalize("NFC", text)
)
texts = st.sampled_from(["yes", "No", "020", "~", "a: b", "# c", " d", "*e"]) | any_text.filter(str.strip)


def questions(children):
    branches = st.lists(
        st.tuples(texts, children), min_size=1, max_size=3, unique_by=lambda b: b[0].strip().lower()
    )
    return st.builds(Node, texts, branches.map(dict))


@given(questions(st.recursive(st.builds(Leaf, st.integers(0, 5)), questions, max_leaves=4)))
def test_what_is_written_is_read_back(folder, root):
    tree = Tree(root, "{question}\n{answers}", {label: f"class: {label // 2}" for label in root.labels})
    for name in ("copy.yaml", "copy.json"):
        write_tree(tree, folder / name)
        assert read_tree(folder / name, tree.names).to_card() == tree.to_card()


keys = st.sampled_from(
    ["root", "question", "answers", "children", "label", "label_name", "current_classes", "a"]
)
values = st.recursive(
    st.sampled_from([None, True, -1, 3, 1.5, "", "a", "bird"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=10,
)


@given(values, st.sampled_from([None, {3: "bird"}]))
def test_any_child_gives_a_sound_tree_or_a_message(read, child, classes):
    with suppress(MyopiaError):
        tree = read(card(a=child), classes)
        assert tree.root.labels == set(tree.names)


@given(st.integers(0, len(ANIMALS)), st.text(":-{}[]&*!|>'\"#? \n\t\x01", max_size=3), st.integers(0, 4))
def test_any_typo_gives_a_sound_tree_or_a_message(read, at, typed, deleted):
    with suppress(MyopiaError):
        assert read(ANIMALS[:at] + typed + ANIMALS[at + deleted :], CLASSES).root.labels == set(CLASSES)

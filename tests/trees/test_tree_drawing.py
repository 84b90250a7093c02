import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from myopia.errors import MyopiaError
from myopia.trees.drawing import draw_tree, tree_text
from myopia.trees.tree import UNDECIDED, Leaf, Node, Tree


def tree_asking(question):
    inner = Node(question, {"yes": Leaf(0), "no": Leaf(1)})
    return Tree(Node("Alive?", {"yes": inner, "no": Leaf(2)}), names={0: "bird", 1: "frog", 2: "truck"})


def svg_texts(tree, path):
    draw_tree(tree, path)
    return [element.text for element in ElementTree.parse(path).findall(".//{*}text")]


def test_a_long_pdf_is_cut_into_pages_that_print_at_full_size(tmp_path):
    draw_tree(Tree(Node("Which?", {str(label): Leaf(label) for label in range(100)})), tmp_path / "tree.pdf")
    heights = re.findall(rb"/MediaBox \[ 0 0 \S+ (\S+) \]", (tmp_path / "tree.pdf").read_bytes())
    assert len(heights) == 3
    assert {round(float(height)) for height in heights} == {842}


def test_outline():
    assert tree_text(tree_asking("Has\nfeathers?\x1b")).split("\n") == [
        "Alive?",
        "├── yes: Has feathers?",
        "│   ├── yes → bird",
        "│   └── no → frog",
        "└── no → truck",
    ]


def test_the_joiners_of_a_script_stay_in_its_words():
    persian = "برگ\u200cها"
    assert f"{persian} ?" in tree_text(tree_asking(f"{persian}\u202e?"))


def test_an_undecided_leaf_names_its_classes_or_says_that_it_has_none(tmp_path):
    tree = Tree(Node("Q?", {"a": Leaf(UNDECIDED, (0, 1)), "b": Leaf(UNDECIDED)}), names={0: "cat", 1: "dog"})
    assert tree_text(tree).split("\n")[1:] == ["├── a → cat or dog", "└── b → unidentified"]
    assert svg_texts(tree, tmp_path / "tree.svg") == ["Q?", "a", "cat or dog", "b", "unidentified"]


@pytest.mark.parametrize("question", [r"Is $x$ <b> & $\nope$?", "它有羽毛吗？"])
def test_text_stays_text(tmp_path, question):
    texts = svg_texts(tree_asking(question), tmp_path / "tree.svg")
    assert texts == ["Alive?", "yes", question, "yes", "bird", "no", "frog", "no", "truck"]


@pytest.mark.parametrize(("question", "space"), [("word " * 40 + "end", " "), ("羽" * 100, "")])
def test_long_text_wraps_and_loses_nothing(tmp_path, question, space):
    lines = svg_texts(tree_asking(question), tmp_path / "tree.svg")[2:-6]
    assert len(lines) == 3
    assert space.join(lines) == question


def test_png_grows_with_the_tree_and_pdf_repeats(tmp_path):
    draw_tree(Tree(Node("Q?", {f"a{n}": Leaf(n) for n in range(90)})), tmp_path / "tree.PNG")
    with Image.open(tmp_path / "tree.PNG") as picture:
        assert picture.height > 90 * 30
    for name in ("a.pdf", "b.pdf"):
        draw_tree(tree_asking("Q?"), tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize(("name", "message"), [("tree.png", "no installed font"), ("tree.gif", "suffix")])
def test_no_picture_that_cannot_be_read(tmp_path, name, message):
    with pytest.raises(MyopiaError, match=message):
        draw_tree(tree_asking("Unassigned: \U000e0fff"), tmp_path / name)
    assert not list(tmp_path.iterdir())

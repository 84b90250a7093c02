import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from myopia.errors import MyopiaError
from myopia.trees.drawing import couplets, couplets_text, write_couplets
from myopia.trees.tree import UNDECIDED, Leaf, Node, Tree

NAMES = {0: "7", 1: "dog", 2: "car"}
HOSTILE = r"$x$ \input{/etc} 100% <b>& [a](b) *c* #1_"


def asking(question, **children):
    return Node(question, children)


def test_identical_subtrees_are_printed_once_and_a_class_is_not_taken_for_a_couplet():
    def barks():
        return asking("Barks?", yes=Leaf(1), no=Leaf(0))

    wheels = asking("Wheels?", yes=Leaf(UNDECIDED, (1, 2)), no=barks(), unclear=Leaf(UNDECIDED))
    text = couplets_text(Tree(asking("Alive?", yes=barks(), no=wheels), names=NAMES))
    assert re.sub(r"\.{3,}", "…", text).split("\n") == [
        *("1. Alive?", "     yes … go to 3", "     no … go to 2", ""),
        *(
            "2. Wheels? (from 1)",
            "     yes … dog or car",
            "     no … go to 3",
            "     unclear … unidentified",
            "",
        ),
        *("3. Barks? (from 1, 2)", "     yes … dog", "     no … 7"),
    ]


def nodes(children):
    return st.builds(
        Node, st.sampled_from("PQ"), st.dictionaries(st.sampled_from("ab"), children, min_size=1)
    )


@given(nodes(st.recursive(st.builds(Leaf, st.integers(0, 1)), nodes, max_leaves=12)))
def test_following_the_couplets_ends_where_the_tree_does(root):
    tree = Tree(root, names=NAMES)
    key = couplets(tree)

    def follow(node, number):
        couplet = key[number - 1]
        assert (couplet.number, couplet.question) == (number, node.text)
        for lead, (answer, child) in zip(couplet.leads, node.children.items(), strict=True):
            assert lead.answer == answer
            if isinstance(child, Leaf):
                assert (lead.goes_to, lead.name) == (None, NAMES[child.label])
            else:
                assert lead.goes_to > number
                follow(child, lead.goes_to)

    follow(root, 1)


@pytest.fixture
def hostile():
    return Tree(Node(f"{HOSTILE}\n\x1b", {HOSTILE: Leaf(0), "[1.": Leaf(1)}), names={0: HOSTILE, 1: "é"})


def test_text_stays_text_in_markdown_and_pdf(tmp_path, hostile):
    for name in ("key.md", "a.pdf", "b.PDF"):
        write_couplets(hostile, tmp_path / name)
    written = (tmp_path / "key.md").read_text(encoding="utf-8")
    assert written.count(r"\$x\$ \\input{/etc} 100% \<b\>\& \[a\](b) \*c\*") == 3
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.PDF").read_bytes()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_with_no_package(tmp_path, hostile):
    write_couplets(hostile, tmp_path / "key.tex")
    document = r"\documentclass{article}\begin{document}\input{key}\end{document}"
    subprocess.run(["pdflatex", "-halt-on-error", document], cwd=tmp_path, check=True, capture_output=True)


def test_a_couplet_longer_than_a_page_goes_on(tmp_path):
    write_couplets(Tree(Node("Q?", {f"a{n}": Leaf(n) for n in range(60)})), tmp_path / "key.pdf")
    assert b"/Count 2" in (tmp_path / "key.pdf").read_bytes()


@pytest.mark.parametrize(("name", "message"), [("key.pdf", "no installed font"), ("key.png", "suffix")])
def test_no_file_that_cannot_be_read(tmp_path, name, message):
    with pytest.raises(MyopiaError, match=message):
        write_couplets(Tree(asking("Unassigned: \U000e0fff", a=Leaf(0))), tmp_path / name)
    assert not list(tmp_path.iterdir())

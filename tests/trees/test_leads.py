"""Leads that hold several answers."""

from pathlib import Path

import pytest
from toy import CLASSES, make_colours

import myopia
from myopia.trees.drawing import couplets_text
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree, write_tree

KEY = """\
question: What is it like?
leads:
  fire | sun | sand: {question: Is it bright, answers: {yes: yellow, no: red}}
  sea: blue
  lawn|leaf: green
  amber: {question: Is it bright, answers: {yes: yellow, no: red}}
"""
SAYS = {"blue": ("sea",), "green": ("leaf",), "red": ("sand", "no"), "yellow": ("sun", "yes")}


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.yaml").write_text(KEY)
    return read_tree(Path("key.yaml"), CLASSES)


@pytest.mark.parametrize("name", ["again.yaml", "again.json"])
def test_leads_read_back_from_every_form(tree, name):
    write_tree(tree, Path(name))
    for again in (read_tree(Path(name), CLASSES), Tree.from_card(tree.to_card())):
        assert again.root.offered.answers == ("fire", "sun", "sand", "sea", "lawn", "leaf", "amber")
        assert again.root.answers == ("fire, sun or sand", "sea", "lawn or leaf", "amber")


def test_a_subtree_is_written_and_printed_once(tree):
    write_tree(tree, Path("again.yaml"))
    assert Path("again.yaml").read_text().count("bright") == couplets_text(tree).count("bright") == 1


def test_a_bar_under_answers_is_text_and_no_answer_is_in_two_leads(tree):
    Path("key.yaml").write_text(KEY.replace("leads", "answers"))
    assert "lawn|leaf" in read_tree(Path("key.yaml")).root.offered.answers
    Path("key.yaml").write_text(KEY.replace("leaf", "Sun"))
    with pytest.raises(myopia.MyopiaError, match='"Sun" is repeated'):
        read_tree(Path("key.yaml"))


class Speaker:
    def __init__(self, exact):
        self.exact = exact

    async def ask(self, request):
        answers = request.question.answers
        [said] = set(SAYS[Path(request.picture.id).parent.name]) & set(answers)
        likelihoods = [0.9 if answer == said else 0.01 for answer in answers]
        return myopia.Reply(said, likelihoods=likelihoods if self.exact else None)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("method", ["tree", "tree_history", "tree_constrained", "tree_vote", "tree_search"])
def test_one_answer_of_a_lead_takes_it(tree, method, exact):
    make_colours(Path(), per_class=1)
    rows = myopia.run(method, Speaker(exact), myopia.load_dataset("colours", tree="key.yaml"))
    assert rows["correct"].tolist() == [True] * 4

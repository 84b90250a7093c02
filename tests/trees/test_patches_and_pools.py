import pytest
from toy import CLASSES, REPOSITORY

import myopia
from myopia.errors import MyopiaError
from myopia.trees.pool import class_named_by, read_pool
from myopia.trees.prompts import fill, read_prompt_file
from myopia.trees.tree import Question
from myopia.trees.tree_files import apply_patch


def test_a_patch_swaps_rewords_and_renames_one_node(dataset, tmp_path):
    node = Question("Is it bright?", ("yes", "no")).fingerprint
    patch = tmp_path / "patch.yaml"
    patch.write_text(
        f"changes: [{{node: {node}, swap: [yes, no], question: Is it dark?, rename: {{no: nope}}}}]"
    )
    tree = apply_patch(dataset.tree, patch)
    assert [(node.text, answer) for node, answer in tree.true_path(3)] == [
        ("Is it warm?", "yes"),
        ("Is it dark?", "nope"),
    ]
    patch.write_text("changes: [{node: abc, swap: [yes, no]}]")
    with pytest.raises(MyopiaError, match="change 1: the tree has no node abc"):
        apply_patch(dataset.tree, patch)


def test_the_shipped_patch_sends_curved_digits_to_yes(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tree = myopia.load_dataset("mnist", release=shared / "release").tree
    patched = apply_patch(tree, REPOSITORY / "trees/mnist.patch.yaml")
    assert tree.root.children["0"].children["1"].labels == {1, 4, 7}
    assert patched.root.children["0"].children["1"].labels == {2, 3, 5}


@pytest.mark.parametrize(
    ("name", "source"),
    [("mnist", "starter-mnist"), ("fashion", "starter-fashion"), ("cifar10",) * 2, ("gtsrb",) * 2],
)
def test_no_question_of_ours_names_a_class(name, source, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    release = (
        {} if source.startswith("starter") else {"release": request.getfixturevalue("shared") / "release"}
    )
    dataset = myopia.load_dataset(source, **release)
    tree = myopia.load_tree(REPOSITORY / f"trees/{name}.yaml", dataset)
    pool = read_pool(REPOSITORY / f"trees/{name}.questions.yaml", dataset.classes)
    questions = [*pool.questions, *(node.question for _, node in tree.nodes())]
    assert [question for question in questions if class_named_by(question, dataset.classes)] == []


def test_a_pool_reports_all_its_problems(tmp_path):
    (tmp_path / "pool.yaml").write_text(
        "questions:\n- Is it red?\n- {question: Which?, answers: [a, A]}\n- Is it hot?"
    )
    with pytest.raises(MyopiaError, match=r'(?s)question 1 names the class "red".*question 2 needs'):
        read_pool(tmp_path / "pool.yaml", CLASSES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("- {question: Which shape?, options: [round, flat]}", 'question 1: unknown key "options"'),
        ("- {question: Is it round, or flat?, answers: [a, b]}", "line 1: .* a comma ends a text"),
        ("questions: [Is it round, like a ball?, Is it hot?]", 'a comma cuts "Is it round" short'),
        ("[Is it round, like a ball?]", 'a comma cuts "Is it round" short'),
        ("- Is it route #6?", "cut short at #"),
        ("- Shape: is it round?", "quotes around a question that holds a colon"),
        ("questions: [Is it hot?]\nquestions: [Is it wet?]", '"questions" is repeated'),
        ("questions: [Is it hot?]\nQuestions: [Is it wet?]", '"questions" is repeated'),
        ("- question: Is it hot?\n  question: Is it wet?", 'line 2: the key "question" is repeated'),
    ],
)
def test_a_slip_in_a_pool_loses_nothing_in_silence(tmp_path, content, message):
    (tmp_path / "pool.yaml").write_text(content)
    with pytest.raises(MyopiaError, match=message):
        read_pool(tmp_path / "pool.yaml", CLASSES)


def test_a_pool_on_one_line(tmp_path):
    (tmp_path / "pool.yaml").write_text('questions: [Is it hot?, "Is it round, or not", Is it wet?]')
    texts = [question.text for question in read_pool(tmp_path / "pool.yaml", CLASSES).questions]
    assert texts == ["Is it hot?", "Is it round, or not", "Is it wet?"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("changes: []\nchanges: []", '"changes" is repeated'),
        ("changes: []\nchange: []", 'unknown key "change"'),
        ("changes: [{node: NODE, rename: {no: a, no: b}}]", '"no" is repeated'),
        ("changes: [{node: NODE}]", "changes nothing"),
    ],
)
def test_a_slip_in_a_patch(dataset, tmp_path, content, message):
    (tmp_path / "patch.yaml").write_text(content.replace("NODE", dataset.tree.root.question.fingerprint))
    with pytest.raises(MyopiaError, match=message):
        apply_patch(dataset.tree, tmp_path / "patch.yaml")


def test_a_repeated_prompt(tmp_path):
    (tmp_path / "prompts.yaml").write_text("zero_shot: one\nZero_shot: two")
    with pytest.raises(MyopiaError, match='"zero_shot" is repeated'):
        read_prompt_file(tmp_path / "prompts.yaml")


def test_prompts(tmp_path):
    assert fill("{a} {b} {c}", a="{b}", b=1) == "{b} 1 {c}"
    (tmp_path / "prompts.yaml").write_text("zero_shoot: hello")
    with pytest.raises(MyopiaError, match='Did you mean "zero_shot"'):
        read_prompt_file(tmp_path / "prompts.yaml")

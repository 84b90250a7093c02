"""Following a logged walk down its tree, to find the step at which the true class was lost."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from myopia.records import Step
from myopia.trees.matching import match_answer
from myopia.trees.tree import Leaf, Node, Places, Question, Tree, node_path

Judgement = Literal["right", "wrong", "unparsed", "mismatch", "unscored"]
WalkEnd = Literal["correct", "unparsed", "mismatch", "recovered_right", "recovered_wrong", "wrong"]
Rereader = Callable[[str | None, Question], str | None]  # a second try at a reply that matched no answer
_AFTER_REREADING: dict[Judgement, WalkEnd] = {"right": "recovered_right", "wrong": "recovered_wrong"}


class LoggedStep(NamedTuple):
    question: str
    reply: str | None
    answer: str | None = None
    read: bool = False  # `answer` is what the run itself read from the reply, so it is not read again


class Decision(NamedTuple):
    node: str | None
    depth: int | None
    question: str
    reply: str | None
    answer: str | None
    expected: str | None  # None where the true class is not under the node
    verdict: Judgement


class JudgedWalk(NamedTuple):
    outcome: WalkEnd
    decisions: list[Decision]


def judge_walk(tree: Tree, label: int, steps: Iterable[LoggedStep], reread: Rereader) -> JudgedWalk:
    """Steps after the first that is not right are still placed in the tree, but are never scored."""
    decisions = []
    outcome: WalkEnd = "correct"
    node: Node | Leaf | None = tree.root
    taken: tuple[str, ...] = ()
    for step in steps:
        on_true_path = outcome == "correct"
        if not isinstance(node, Node) or step.question != node.text:
            path, depth = (node_path(taken), len(taken)) if on_true_path else (None, None)
            verdict: Judgement = "mismatch" if on_true_path else "unscored"
            decisions.append(Decision(path, depth, step.question, step.reply, step.answer, None, verdict))
            outcome = "mismatch" if on_true_path else outcome
            node = None
            continue
        answer = step.answer if step.read else node.lead_for(_match(step.reply, node.offered.answers))
        decision = _judge(node, taken, label, step.reply, answer)
        if not on_true_path:
            decision = decision._replace(verdict="unscored")
        elif decision.verdict == "unparsed":
            second = node.lead_for(reread(step.reply, node.offered))
            outcome = _AFTER_REREADING.get(judge(node, taken, label, step.reply, second).verdict, "unparsed")
        elif decision.verdict != "right":
            outcome = "wrong"
        decisions.append(decision)
        node = None if answer is None else node.children.get(answer)
        taken += (answer or "",)
    return JudgedWalk(outcome, decisions)


def judge(node: Node, taken: Sequence[str], label: int, reply: str | None, answer: str | None) -> Decision:
    """One answer on its own. A question that does not concern the true class has no right answer."""
    right_answers = node.answers_for(label)
    expected = right_answers[0] if right_answers else None
    verdict: Judgement
    if expected is None:
        verdict = "unscored"
    elif answer is None:
        verdict = "unparsed"
    else:
        verdict = "right" if answer in right_answers else "wrong"
    return Decision(node_path(taken), len(taken), node.text, reply, answer, expected, verdict)


def judge_step(places: Places, label: int, step: Step) -> Decision:
    """It is unscored unless it asks its node's own question, which a control does not."""
    place = places.get(step.node or "")
    if place and place[0].text == step.question:
        return judge(*place, label, step.reply, step.answer)
    return Decision(None, None, step.question, step.reply, step.answer, None, "unscored")


# The same few replies recur at each node.
_match = lru_cache(maxsize=65_536)(match_answer)
_judge = lru_cache(maxsize=65_536)(judge)

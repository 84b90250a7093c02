"""Following a grown tree."""

from dataclasses import dataclass, replace
from typing import Any, Self

from myopia.data.pictures import Picture
from myopia.marks import Mark
from myopia.methods.fitting import Curve
from myopia.methods.missing import read_evidence
from myopia.methods.scored.answer_table import AnswerShares, Query
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.prompts import fill_question
from myopia.trees.tree import Question

UNSEEN = Mark(
    "Some images are unidentified, because a threshold compares answers of which the model's replies showed "
    "none. Fit again on this server, or have it list more tokens: see `top_logprobs` in docs/endpoints.md.",
    "doubtful",
)


@dataclass(frozen=True)
class GrownTree:
    root: Fork | End  # an end, where the answers told nothing about the class
    prompt: str

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        asked: dict[Question, AnswerShares] = {}
        node, steps = self.root, list[Step]()
        while isinstance(node, Fork):
            question = node.rule.question
            if question not in asked:
                query = Query(question, fill_question(self.prompt, question, **task.class_lists))
                asked[question] = await read_evidence(model, task, picture, query)
            steps.append(asked[question].step(question))
            if _has_no_evidence(node.rule, asked[question]):
                if all(step.answer is None for step in steps):
                    return Verdict(None, steps, "unmatched")
                steps[-1].mark = UNSEEN
                return Verdict(None, steps, "unidentified")
            steps[-1].detail = detail = _applied(node.rule, asked[question])
            node = node.then if detail["holds"] else node.otherwise
        if steps and all(step.answer is None for step in steps):
            return Verdict(None, steps, "unmatched")
        return Verdict(node.label, steps, confidence=node.confidence)

    def calibrated_by(self, curve: Curve) -> Self:
        def calibrated(node: Fork | End) -> Fork | End:
            if isinstance(node, Fork):
                return Fork(node.rule, calibrated(node.then), calibrated(node.otherwise))
            chance = curve(node.confidence or 0, node.label)
            return End(node.label, chance and min(round(chance, 2), 0.99))

        return replace(self, root=calibrated(self.root))


def _has_no_evidence(rule: Rule, shares: AnswerShares) -> bool:
    seen = dict(zip(rule.question.answers, shares.seen, strict=True))
    return bool(rule.rivals) and not any(seen[answer] for answer in (*rule.answers, *rule.rivals))


def _applied(rule: Rule, shares: AnswerShares) -> dict[str, Any]:
    probability = dict(zip(rule.question.answers, shares.probabilities.tolist(), strict=True))
    if not rule.rivals:
        others = [value for answer, value in probability.items() if answer not in rule.answers]
        holds = max(probability[answer] for answer in rule.answers) > max(others, default=0)
        return {"rule": rule.in_words, "holds": holds}
    times = sum(probability[answer] for answer in rule.answers) / sum(
        probability[answer] for answer in rule.rivals
    )
    return {
        "rule": rule.in_words,
        "holds": times > rule.times,
        "times": float(f"{times:.4g}"),
        "threshold": rule.times,
    }

"""From a verdict, and the replies behind it, to a line of a run file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from myopia.datasets.dataset import Example
from myopia.errors import MyopiaError
from myopia.methods.task import Verdict
from myopia.models.interface import Model, Reply, Request
from myopia.records import NO_PREDICTION, Record
from myopia.study.running.experiment import Experiment, Run


@dataclass
class Meter:
    """Sees the replies behind one record."""

    model: Model
    exact: bool
    replies: list[Reply] = field(default_factory=list)

    async def ask(self, request: Request) -> Reply:
        reply = await self.model.ask(request)
        self.replies.append(reply)
        return reply

    @property
    def marks(self) -> list[str]:
        return [mark for reply in self.replies for mark in reply.marks or []]

    def usage(self) -> dict[str, Any]:
        def total(name: str) -> Any:
            amounts = [getattr(r, name) for r in self.replies if r.outcome == "answered" or getattr(r, name)]
            return None if None in amounts else sum(amounts)

        served = sorted({reply.served for reply in self.replies if reply.served})
        totals = {name: total(name) for name in ("input_tokens", "output_tokens", "cost")}
        return {"requests": len(self.replies), "served": served, **totals}


def make_record(
    experiment: Experiment,
    run: Run,
    example: Example,
    verdict: Verdict,
    meter: Meter,
    model: str,
    settings: dict[str, Any],
    marks_of_the_fit: Sequence[str],
) -> Record:
    has_prediction = verdict.label is not None and experiment.about.kind != "probe"
    if has_prediction and verdict.label not in run.task.classes:
        raise MyopiaError(f"The method gave {verdict.label!r} for {example.id}, which is not a class id.")
    marks = [*experiment.marks, *meter.marks, *marks_of_the_fit]
    marks += [step.mark for step in verdict.steps if step.mark]
    keys: dict[str, Any] = run.keys | {"settings": settings}
    return Record(
        dataset=experiment.inputs.name,
        image_id=example.id or None,
        label=example.label,
        prediction=verdict.label if has_prediction and verdict.label is not None else NO_PREDICTION,
        steps=verdict.steps,
        model=model,
        reason=verdict.reason,
        confidence=verdict.confidence,
        marks=list(dict.fromkeys(marks)),
        **keys,
        **meter.usage(),
    )


def record_key(record: Record) -> tuple[object, ...]:
    return (
        record.image_id or record.label,
        record.tree,
        record.temperature,
        record.repeat,
        record.prompt,
        record.arm,
    )


def run_key(run: Run, example: Example) -> tuple[object, ...]:
    keys = run.keys
    return (
        example.id or example.label,
        keys["tree"],
        keys["temperature"],
        keys["repeat"],
        keys["prompt"],
        keys["arm"],
    )

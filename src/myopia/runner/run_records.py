"""From a verdict, and the replies behind it, to a line of a run file."""

from dataclasses import dataclass, field
from typing import Any

from myopia.data.dataset import Example
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.methods.task import Verdict
from myopia.models.backend import Deferred
from myopia.models.interface import Model, Reply, Request
from myopia.records import NO_PREDICTION, Record
from myopia.runner.job import Job, Run


@dataclass
class Meter:
    """Sees the replies behind one record."""

    model: Model
    exact: bool
    replies: list[Reply] = field(default_factory=list)
    failure: BaseException | None = None  # of a request, which a user's method may have caught

    async def ask(self, request: Request) -> Reply:
        if not isinstance(request, Request):
            raise TypeError(f"model.ask takes what task.request(...) returns, not {request!r:.80}")
        try:
            reply = await self.model.ask(request)
        except (MyopiaError, OSError, Deferred) as failure:
            self.failure = failure
            raise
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
    job: Job, run: Run, example: Example, verdict: Verdict, meter: Meter, **fields: Any
) -> Record:
    """`fields` may hold further `marks`, and replace the run's `settings`."""
    label = None if job.about.kind == "probe" else verdict.label
    if label is not None and label not in run.task.classes:
        raise MyopiaError(f"The method gave {label!r} for {example.id}, which is not a class id.")
    marks = [*job.marks, *meter.marks, *fields.pop("marks", ())]
    return Record(
        dataset=job.dataset,
        image_id=example.id or None,
        group=job.groups.get(example.id),
        label=example.label,
        prediction=NO_PREDICTION if label is None else label,
        steps=verdict.steps,
        reason=verdict.reason,
        confidence=verdict.confidence,
        status=verdict.status,
        marks=list(map(Mark.of, dict.fromkeys(marks))),
        **run.keys | meter.usage() | fields,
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

"""The texts of `myopia plan` and `myopia status`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from myopia.config.schema import Config
from myopia.data.summary import what_was_read
from myopia.models.journal.spending import Spend
from myopia.models.openai.batch.ledger import Ledger
from myopia.runner.job_status import dollars, duration
from myopia.tables.text import plain_table
from myopia.workflow.forecast import (
    ASSUMED_SECONDS,
    ASSUMED_SHORT_REPLY,
    REPLIES_THAT_SHOW_A_LENGTH,
    Amounts,
    Counted,
    Forecast,
    Progress,
    awaits_drafting,
    chosen_jobs,
    forecast_of,
    progress_of,
    spent_on,
)

NO_JOBS = "The chosen studies ask no model."
ASSUMPTIONS = f"""
What the figures rest on
- The low end: a short answer takes {ASSUMED_SHORT_REPLY} tokens, and logprobs come where they are asked for.
- The high end: every reply fills its token cap, as a reasoning model's may; a probability takes five samples
  for want of logprobs; and a cheaper service tier is not granted.
- Once a condition has {REPLIES_THAT_SHOW_A_LENGTH} replies on a dataset, both ends follow those. \
A small `limit` narrows the range cheaply.
- Until then images count as on GPT-4o, and a reply takes {ASSUMED_SECONDS:g} s. Walks take the right path."""
WHY_UNRESOLVED = {
    "unmatched": "the replies name none of the answers",
    "cut_off": "the replies ran into the token cap",
    "refused": "the model refused",
    "filtered": "a content filter withheld the replies",
    "unidentified": "the walks end at leaves that name no single class",
}


async def plan_text(config: Config) -> str:
    forecasts: dict[str, dict[str, list[Forecast]]] = defaultdict(lambda: defaultdict(list))
    counted: dict[tuple[str, str], Counted] = {}
    datasets: dict[str, str] = {}
    notes = []
    for study, inputs, job in chosen_jobs(config):
        if job.dataset not in datasets:
            datasets[job.dataset] = what_was_read(inputs.dataset)
        if awaits_drafting(inputs, job):
            notes.append(f"{job} is not counted: its tree or pool has yet to be drafted.")
            continue
        if (job.model, job.dataset) not in counted:
            counted[job.model, job.dataset] = Counted.beside(config, job)
        forecast = await forecast_of(config, study, inputs, job, counted[job.model, job.dataset])
        forecasts[job.model][job.condition].append(forecast)
    if not forecasts:
        return "\n".join([*datasets.values(), *notes]) or NO_JOBS
    spends = {name: spent_on(config, name) for name in forecasts}
    rows = []
    for name, by_condition in forecasts.items():
        model, every = config.models[name], [each for part in by_condition.values() for each in part]
        for condition, part in [*by_condition.items(), ("total", every)]:
            least = _sum([each.least(model, spends[name]) for each in part])
            most = _sum([each.most(model, spends[name]) for each in part])
            rows.append((name, condition, *_ranges(least, most, model.batch)))
        notes += _budget_notes(name, model.budget, spends[name], least, most)
        notes += _other_name_notes(config, name, every)
    columns = ["model", "condition", "requests", "input tokens", "output tokens", "cost", "time"]
    table = plain_table(pd.DataFrame(rows, columns=columns))
    spending = ["Still to spend", table.rstrip(), "", *_spent(config, spends), *notes, ASSUMPTIONS]
    return "\n".join([*datasets.values(), "", *spending])


def _sum(parts: Sequence[Amounts]) -> Amounts:
    requests, input_tokens, output_tokens, costs, seconds = zip(*parts, strict=True)
    cost = None if None in costs else sum(costs)
    return Amounts(sum(requests), sum(input_tokens), sum(output_tokens), cost, sum(seconds))


def _ranges(least: Amounts, most: Amounts, is_batched: bool) -> list[str]:
    def span(write: Callable[[Amounts], str]) -> str:
        return "–".join(dict.fromkeys([write(least), write(most)]))

    return [
        span(lambda each: f"{each.requests:,}"),
        span(lambda each: f"{each.input_tokens:,.0f}"),
        span(lambda each: f"{each.output_tokens:,.0f}"),
        span(lambda each: dollars(each.dollars)),
        "up to a day a round" if is_batched and most.requests else span(lambda each: duration(each.seconds)),
    ]


def _budget_notes(name: str, budget: float | None, spend: Spend, least: Amounts, most: Amounts) -> list[str]:
    if budget is None or not most.dollars or spend.dollars + most.dollars <= budget:
        return []
    is_sure = spend.dollars + (least.dollars or 0) > budget
    return [f"{name} {'would' if is_sure else 'may'} stop at its budget before it finishes."]


def _other_name_notes(config: Config, name: str, forecasts: Iterable[Forecast]) -> list[str]:
    stored_under = sum((forecast.stored_under for forecast in forecasts), Counter[str]())
    return [
        f"{name} would buy again at least {count:,} replies that are stored under the name {other}, which "
        "has the same id. If it is the same model, take them in with "
        f"`myopia journal merge {Path(config.journal, other)} --model {name}` and your --configfile."
        for other, count in stored_under.most_common()
    ]


async def status_text(config: Config) -> str:
    rows, notes = [], []
    for study, inputs, job in chosen_jobs(config):
        names = study, job.dataset, job.model, job.condition
        if awaits_drafting(inputs, job):
            rows.append((*names, "", "awaits its draft", "", ""))
            continue
        for tree, progress in (await progress_of(config, study, inputs, job)).items():
            share = progress.unresolved.total() / max(1, progress.done)
            unresolved = f"{share:.1%}" if progress.done else ""
            rows.append(
                (*names, tree, f"{progress.done}/{progress.total}", unresolved, dollars(progress.cost))
            )
            if share > 0.5:
                notes.append(
                    _mostly_unresolved(f"{job} with the tree {tree}" if tree else str(job), progress)
                )
    if not rows:
        return NO_JOBS
    columns = ["study", "dataset", "model", "condition", "tree", "done", "unresolved", "cost"]
    frame = pd.DataFrame(rows, columns=columns)
    spends = {name: spent_on(config, name) for name in frame["model"].unique()}
    return "\n".join([plain_table(frame).rstrip(), "", *notes, *_spent(config, spends)])


def _mostly_unresolved(run: str, progress: Progress) -> str:
    [(reason, _)] = progress.unresolved.most_common(1)
    return (
        f"{run} is mostly unresolved ({progress.unresolved.total()} of {progress.done}), "
        f"mainly because {WHY_UNRESOLVED[reason]}."
    )


def _spent(config: Config, spends: Mapping[str, Spend]) -> Iterator[str]:
    for name, spend in spends.items():
        budget = config.models[name].budget
        cost = dollars(None if spend.unpriced else spend.dollars)
        cap = "" if budget is None else f", of a budget of {dollars(budget)}"
        yield f"{name}: {spend.replies:,} replies in the journal, cost {cost}{cap}."
        batches = Ledger(Path(config.journal, name)).batches()
        if collected := sum(batch.collected for batch in batches):
            yield f"  Batches collected: {collected}."
        for batch in batches:
            if not batch.collected:
                held = f", up to {dollars(batch.held)} held" if config.models[name].price else ""
                yield (
                    f"  Open batch {batch.id or batch.name}: {batch.status} when last seen, "
                    f"{batch.answered:,} of {batch.requests:,} answered{held}."
                )

"""The texts of `myopia plan` and `myopia status`."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from myopia.models.spending import Spend
from myopia.render.text import plain_table
from myopia.study.config.schema import Config
from myopia.study.running.forecast import (
    ASSUMED_SECONDS,
    awaits_its_tree,
    chosen_jobs,
    forecast_of,
    progress_of,
    spent_on,
)
from myopia.study.running.job_status import dollars, duration

NO_JOBS = "The chosen studies ask no model."
ASSUMPTIONS = (
    "Walks are assumed to take the right path. Without logprobs, a probability takes five requests.\n"
    "Tokens and time follow the journal's replies; where there are none, "
    f"images count as on GPT-4o and a reply takes {ASSUMED_SECONDS:g} s."
)


async def plan_text(config: Config) -> str:
    rows, notes = [], []
    counted: dict[tuple[str, str], set[str]] = defaultdict(set)
    spends: dict[str, Spend] = {}
    for study, inputs, job in chosen_jobs(config):
        if awaits_its_tree(inputs, job):
            notes.append(f"{job} is not counted: its tree has yet to be drafted.")
            continue
        model = config.models[job.model]
        spend = spends[job.model] = spends.get(job.model) or spent_on(config, job.model)
        forecast, in_flight = await forecast_of(config, study, inputs, job, counted[job.model, job.dataset])
        amounts = forecast.requests, forecast.input_tokens, forecast.output_tokens
        rows.append(
            (
                job.model,
                job.condition,
                *amounts,
                forecast.dollars(model, spend),
                forecast.seconds(model, spend, in_flight),
            )
        )
    if not rows:
        return "\n".join(notes) or NO_JOBS
    jobs = pd.DataFrame(
        rows, columns=["model", "condition", "requests", "input", "output", "dollars", "seconds"]
    )
    jobs["dollars"] = jobs["dollars"].astype(float)
    lines = []
    for name, own in jobs.groupby("model", sort=False):
        for condition, part in [*own.groupby("condition", sort=False), ("total", own)]:
            cost = None if part["dollars"].isna().any() else part["dollars"].sum()
            counts = [f"{part[column].sum():,.0f}" for column in ("requests", "input", "output")]
            lines.append((name, condition, *counts, dollars(cost), duration(part["seconds"].sum())))
        budget = config.models[name].budget
        if budget is not None and cost is not None and spends[name].dollars + cost > budget:
            notes.append(f"{name} would stop at its budget before it finishes.")
    columns = ["model", "condition", "requests", "input tokens", "output tokens", "cost", "time"]
    table = plain_table(pd.DataFrame(lines, columns=columns))
    return "\n".join(
        ["Still to spend", table.rstrip(), "", *_spent(config, spends.items()), *notes, ASSUMPTIONS]
    )


async def status_text(config: Config) -> str:
    rows = []
    for study, inputs, job in chosen_jobs(config):
        cells = ("awaits its tree", "", "")
        if not awaits_its_tree(inputs, job):
            tally, cost = await progress_of(config, study, inputs, job)
            unresolved = f"{100 * tally.unresolved / tally.done:.1f}%" if tally.done else ""
            cells = (f"{tally.done}/{tally.total}", unresolved, dollars(cost))
        rows.append((study, job.dataset, job.model, job.condition, *cells))
    if not rows:
        return NO_JOBS
    frame = pd.DataFrame(
        rows, columns=["study", "dataset", "model", "condition", "done", "unresolved", "cost"]
    )
    spends = [(name, spent_on(config, name)) for name in frame["model"].unique()]
    return "\n".join([plain_table(frame).rstrip(), "", *_spent(config, spends)])


def _spent(config: Config, spends: Iterable[tuple[str, Spend]]) -> list[str]:
    lines = []
    for name, spend in spends:
        budget = config.models[name].budget
        cost = dollars(None if spend.unpriced else spend.dollars)
        cap = "" if budget is None else f", of a budget of {dollars(budget)}"
        lines.append(f"{name}: {spend.replies:,} replies in the journal, cost {cost}{cap}.")
    return lines

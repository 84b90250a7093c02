"""The texts of `myopia plan` and `myopia status`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from myopia.config.schema import Config
from myopia.data.dataset import what_was_read
from myopia.methods.conditions import CONDITIONS
from myopia.models.journal.budget import Spend
from myopia.models.openai.batch.ledger import Ledger
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.runner.forecast import ASSUMPTIONS, Forecast, Range, check_prompts_are_sent, forecast_of
from myopia.runner.inputs import DatasetInputs
from myopia.runner.job_status import dollars
from myopia.tables.table import plain_table
from myopia.workflow.planning.jobs import runs_of
from myopia.workflow.planning.states import drafted_files

NO_JOBS = "The chosen studies ask no model."
WHY_UNRESOLVED = {
    "unmatched": "the replies name none of the answers",
    "cut_off": "the replies ran into the token cap",
    "refused": "the model refused",
    "filtered": "a content filter withheld the replies",
    "unidentified": "the walks end at leaves that name no single class",
}


class StudyJob(NamedTuple):
    study: str
    dataset: str
    model: str
    condition: str

    def __str__(self) -> str:
        return f"{self.dataset}/{self.model}/{self.condition}"


def chosen_jobs(config: Config) -> Iterator[tuple[StudyJob, ModelClient, Experiment | None]]:
    """Each with its client, and its experiment unless that awaits a draft."""
    for name in config.study:
        study = config.studies[name]
        for inputs in (DatasetInputs(config, dataset) for dataset in study.datasets):
            for model, condition in runs_of(config, study):
                client = ModelClient.listed(config, model, study.recorded)
                drafts = drafted_files(inputs.entry, inputs.name, [condition]).values()
                is_ready = all(path.exists() for path in drafts)
                experiment = Experiment(inputs, study, CONDITIONS[condition]) if is_ready else None
                yield StudyJob(name, inputs.name, model, condition), client, experiment


async def plan_text(config: Config) -> str:
    forecasts: dict[str, dict[str, list[Forecast]]] = defaultdict(lambda: defaultdict(list))
    counted: dict[str, set[str]] = defaultdict(set)  # by origin
    datasets: dict[str, str] = {}
    notes = []
    for job, client, experiment in chosen_jobs(config):
        if experiment is None:
            notes.append(f"{job} is not counted: its tree or pool has yet to be drafted.")
            continue
        if job.dataset not in datasets:
            datasets[job.dataset] = what_was_read(experiment.inputs.dataset)
        await check_prompts_are_sent(client, experiment)
        forecast = await forecast_of(client, experiment, counted[client.settings.origin])
        forecasts[job.model][job.condition].append(forecast)
        if forecast.is_open_ended and forecast.missing.any():
            notes.append(f"{job} may ask more than is counted, since it does not finish on made-up replies.")
    if not forecasts:
        return "\n".join(notes) or NO_JOBS
    rows, spends = [], {}
    for name, by_condition in forecasts.items():
        client = ModelClient.listed(config, name)
        every = [each for part in by_condition.values() for each in part]
        spends[name] = client.facts().spend()
        for condition, part in [*by_condition.items(), ("total", every)]:
            amounts = Range.of(part, client, spends[name])
            rows.append((name, condition, *amounts.in_words(client.settings.batch)))
        notes += amounts.budget_note(name, client.settings.budget, spends[name])
    columns = ["model", "condition", "requests", "input tokens", "output tokens", "cost", "time"]
    table = plain_table(pd.DataFrame(rows, columns=columns))
    spending = ["Still to spend", table.rstrip(), "", *_spent(config, spends), *notes, ASSUMPTIONS]
    return "\n".join([*datasets.values(), "", *spending])


async def status_text(config: Config) -> str:
    rows, notes = [], []
    for job, client, experiment in chosen_jobs(config):
        if experiment is None:
            rows.append((*job, "", "awaits its draft", "", ""))
            continue
        finished = await _finished(client, experiment)
        for tree, passes in Counter(run.tree for run in experiment.runs).items():
            costs = [cost for cost, _ in finished[tree]]
            reasons = Counter(reason for _, reason in finished[tree] if reason)
            done = f"{len(costs)}/{passes * len(experiment.examples)}"
            unresolved = f"{reasons.total() / len(costs):.1%}" if costs else ""
            cost = dollars(None if None in costs else sum(filter(None, costs)))
            rows.append((*job, tree, done, unresolved, cost))
            if reasons.total() > len(costs) / 2:
                run = f"{job} with the tree {tree}" if tree else job
                why = WHY_UNRESOLVED[reasons.most_common(1)[0][0]]
                notes.append(f"{run} is mostly unresolved ({unresolved}), mainly because {why}.")
    if not rows:
        return NO_JOBS
    frame = pd.DataFrame(rows, columns=[*StudyJob._fields, "tree", "done", "unresolved", "cost"])
    spends = {name: ModelClient.listed(config, name).facts().spend() for name in frame["model"].unique()}
    return "\n".join([plain_table(frame).rstrip(), "", *notes, *_spent(config, spends)])


async def _finished(client: ModelClient, job: Experiment) -> dict[str, list[tuple[float | None, str | None]]]:
    """By tree, each finished image's cost, and any reason why it is unresolved."""
    found = defaultdict[str, list[tuple[float | None, str | None]]](list)
    async with client.replay(job.dataset) as (_, runner):
        await runner.classify(job, lambda record: found[record.tree].append((record.cost, record.reason)))
    return found


def _spent(config: Config, spends: Mapping[str, Spend]) -> Iterator[str]:
    for name, spend in spends.items():
        budget = config.models[name].budget
        cost = dollars(None if spend.unpriced else spend.dollars)
        cap = "" if budget is None else f", of a budget of {dollars(budget)}"
        yield f"{name}: {spend.replies:,} replies in the journal, cost {cost}{cap}."
        batches = Ledger(ModelClient.listed(config, name).facts().folders).batches()
        if collected := sum(batch.collected for batch in batches):
            yield f"  Batches collected: {collected}."
        for batch in batches:
            if not batch.collected:
                held = f", up to {dollars(batch.held)} held" if config.models[name].price else ""
                yield (
                    f"  Open batch {batch.id or batch.name}: {batch.status} when last seen, "
                    f"{batch.answered:,} of {batch.requests:,} answered{held}."
                )

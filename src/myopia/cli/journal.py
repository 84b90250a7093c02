"""`myopia journal`, and the choice of a journal for the commands that ask a model."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from myopia.cli import options
from myopia.config.naming import safe_name
from myopia.config.schema import Config
from myopia.errors import MyopiaError, suggest

app = typer.Typer(help="Work on the stored replies.", no_args_is_help=True, rich_markup_mode=None)

log = logging.getLogger(__name__)


def configured_as(config: Config, model: str, base_url: str | None) -> str | None:
    """The configured model that a command means: by its name, or by its id at its own address."""
    if model in config.models:
        return model
    same_id = {name: each for name, each in config.models.items() if each.id == model}
    if not (base_url and same_id):
        return None

    from myopia.runner.backends.openai import address_of

    wanted = address_of(base_url)
    names = [name for name, each in same_id.items() if address_of(each.base_url or "") == wanted]
    return min(names, key=lambda name: same_id[name].budget is None, default=None)


def budget_holder(config: Config, model: str, base_url: str | None) -> str | None:
    name = configured_as(config, model, base_url)
    return name if name and config.models[name].budget is not None else None


def _journal_owner(config: Config, model: str, base_url: str | None, has_own_cap: bool) -> str | None:
    """A model's journal may hold the replies, so once it exists only a --budget keeps a command out of it."""
    name = configured_as(config, model, base_url)
    if name is None or base_url is None or config.models[name].budget is not None:
        return name

    from myopia.runner.backends.openai import address_of

    entry = config.models[name]
    is_the_same = entry.id == model and address_of(entry.base_url or "") == address_of(base_url)
    return name if is_the_same and not has_own_cap and Path(config.journal, name).is_dir() else None


def journal_for(
    config: Config, model: str, out: Path | None, given: Path | None, base_url: str | None, has_own_cap: bool
) -> Path:
    """A configured model has one journal, and so one budget. Any other's is beside `out`, if there is one."""
    beside = out and out.with_name(f"{out.stem}.replies")
    owner, holder = (
        _journal_owner(config, model, base_url, has_own_cap),
        budget_holder(config, model, base_url),
    )
    if owner is None:
        return given or beside or Path(config.journal, safe_name(model))
    own = Path(config.journal, owner)
    if given:
        if holder and given.resolve() != own.resolve():
            log.warning("Warning: the budget of %s counts %s apart from %s.", holder, given, own)
        return given

    from myopia.models.journal.merging import merge_folder
    from myopia.models.journal.store import dataset_folders
    from myopia.models.openai.batch.ledger import Ledger

    apart = beside or Path(config.journal, safe_name(model))
    if apart == own or (not beside and model in config.models):
        return own
    if base_url := base_url or config.models[owner].base_url:
        from myopia.runner.backends.openai import address_of

        Ledger(own).copy_open_batches(Ledger(apart), address_of(base_url))
    merges = [merge_folder(each, own / each.name, all_paid_by_us=True) for each in dataset_folders(apart)]
    if replies := sum(each.added.replies for each in merges):
        log.info("Copied %d replies from %s into %s, the one journal of %s.", replies, apart, own, own.name)
    return own


@app.command()
def merge(
    folder: Annotated[
        Path, typer.Argument(help="Another project, its journal, or one model's folder in it.")
    ],
    model: Annotated[
        str | None, typer.Option(help="Your name for the model, where FOLDER holds one under another name.")
    ] = None,
    theirs: Annotated[bool, typer.Option("--theirs", help="Use their reply where the two differ.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", "-n", help="Report, and write nothing.")] = False,
    configfile: options.ConfigFiles = None,
    config: options.ConfigValues = None,
    more: options.MoreConfigValues = None,
) -> None:
    """Take in a co-author's replies. Where both of you asked the same, your own reply stays."""
    import pandas as pd

    from myopia.models.journal.merging import merge_folder
    from myopia.models.openai.batch.ledger import Ledger
    from myopia.runner.connect import rates_of
    from myopia.runner.job_status import dollars
    from myopia.tables.text import plain_table

    chosen = options.config_from(configfile, [*(config or []), *(more or [])])
    rows, notes, conflicts = [], [], 0
    for name, sources in _by_model(folder, model, chosen).items():
        settings = chosen.models.get(name)
        rates, cost = rates_of(settings) if settings else None, 0.0
        for source in sources:
            own = Path(chosen.journal, name, source.name)
            done = merge_folder(source, own, rates, prefer_theirs=theirs, dry_run=dry_run)
            rows.append((name, source.name, f"{done.new:,}", f"{done.same:,}", f"{done.conflicts:,}"))
            conflicts += done.conflicts
            cost += done.added.dollars
            if done.damaged:
                notes.append(f"{source}: {done.damaged:,} damaged lines were left out.")
        if Ledger(Path(chosen.journal, name)).open_batches():
            notes.append(
                f"A batch of {name} is still open. Its replies are collected by the next command that buys."
            )
        if settings is None and configfile:
            notes.append(f"The config has no model named {name}. If you call it otherwise, use --model.")
        elif settings and settings.budget is not None and cost:
            notes.append(
                f"The added replies cost {dollars(cost)}, which counts against the budget of {name}."
            )
    if conflicts:
        kept = "theirs are used" if theirs else "your own are kept. Add --theirs to use theirs"
        notes.insert(0, f"{conflicts:,} replies are in conflict: {kept}.")
    if dry_run:
        notes.append("Nothing was written.")
    table = plain_table(pd.DataFrame(rows, columns=["model", "dataset", "new", "same", "in conflict"]))
    typer.echo("\n".join([table.rstrip(), *notes]))


def _by_model(folder: Path, model: str | None, config: Config) -> dict[str, list[Path]]:
    """The folders that hold replies, under the names that their models have here."""
    if not folder.is_dir():
        raise MyopiaError(f"{folder} is not a folder. Unpack it first if it is an archive.")
    found: dict[str, list[Path]] = {}
    for source in _reply_folders(folder.resolve()):
        found.setdefault(source.parent.name, []).append(source)
    if not found:
        raise MyopiaError(f"{folder} holds no replies. Name a journal: MODEL/DATASET/*.jsonl.")
    if model is not None:
        if model not in config.models:
            raise MyopiaError(f'The config has no model "{model}". {suggest(model, config.models)}')
        if len(found) > 1 and model not in found:
            raise MyopiaError(f"{folder} holds several models: {', '.join(found)}. Name the folder of one.")
        return {model: found.get(model) or next(iter(found.values()))}
    if beside := [name for name in found if name.endswith(".replies")]:
        raise MyopiaError(f"{beside[0]} does not say which model it is of. Name the model with --model.")
    return found


def _reply_folders(folder: Path) -> Iterator[Path]:
    from myopia.models.journal.store import journal_files, read_entries

    for inner in (Path(Config().journal), Path(Config().journal).name):
        if (folder / inner).is_dir():
            folder /= inner
    for each in [folder, *sorted(folder.glob("*/")), *sorted(folder.glob("*/*/"))]:
        if any(next(read_entries(path), None) for path in journal_files(each)):
            yield each

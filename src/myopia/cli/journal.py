"""`myopia journal`: work on the stored replies."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from myopia.cli import flags
from myopia.cli.given import Given
from myopia.config.naming import safe_name
from myopia.config.schema import Config
from myopia.errors import MyopiaError, suggest
from myopia.models.journal.budget import cost_of
from myopia.models.journal.files import JournalFolders, read_entries
from myopia.models.journal.store import merge_journals
from myopia.runner.client import ModelClient
from myopia.runner.job_status import dollars

app = typer.Typer(name="journal", help="Work on the stored replies.", no_args_is_help=True)


@flags.command(app, *flags.CONFIG)
def merge(
    given: Given,
    folder: Annotated[Path, Argument(help="Another project, its journal, or one model's folder in it.")],
    model: Annotated[str | None, Option(help="Your name for the model, if FOLDER has another.")] = None,
    theirs: Annotated[bool, Option("--theirs", help="Use their reply where the two differ.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", "-n", help="Report, and write nothing.")] = False,
) -> None:
    """Take in a co-author's replies. Where both of you asked the same, your own reply stays."""
    import pandas as pd

    from myopia.tables.table import plain_table

    chosen = given.config
    rows, notes, conflicts = [], [], 0
    for name, source in _sources(folder, model, chosen):
        client = ModelClient.listed(chosen, name) if name in chosen.models else None
        own = client.facts().folders if client else JournalFolders(Path(chosen.journal, name))
        sharing = [each for each, entry in chosen.models.items() if client and entry.id == client.settings.id]
        origins = {chosen.models[each].origin for each in sharing}
        done = merge_journals(source, own, origins, prefer_theirs=theirs, dry_run=dry_run)
        rows.append((", ".join(sharing) or name, f"{done.new:,}", f"{done.same:,}", f"{done.conflicts:,}"))
        conflicts += done.conflicts
        if done.damaged:
            notes.append(f"{source}: {done.damaged:,} damaged lines were left out.")
        if client is None and "configfile" in given.flags:
            notes.append(f"The config has no model named {name}. If you call it otherwise, use --model.")
        for payer in (ModelClient.listed(chosen, each) for each in sharing):
            added = (each["reply"] for each in done.added if each.get("origin") not in payer.separate)
            cost = sum(cost_of(reply, payer.rates) or 0 for reply in added)
            if cost and payer.settings.budget is not None:
                against = f"which counts against the budget of {payer.name}"
                notes.append(f"The added replies cost {dollars(cost)}, {against}.")
    if conflicts:
        kept = "theirs are used" if theirs else "your own are kept. Add --theirs to use theirs"
        notes.insert(0, f"{conflicts:,} replies are in conflict: {kept}.")
    if dry_run:
        notes.append("Nothing was written.")
    table = plain_table(pd.DataFrame(rows, columns=["model", "new", "same", "in conflict"]))
    typer.echo("\n".join([table.rstrip(), *notes]))


def _sources(folder: Path, model: str | None, config: Config) -> list[tuple[str, Path]]:
    """The folders that hold a model's replies, each with the name that the model has here."""
    if not folder.is_dir():
        raise MyopiaError(f"{folder} is not a folder. Unpack it first if it is an archive.")
    if model is not None and model not in config.models:
        raise MyopiaError(f'The config has no model "{model}". {suggest(model, config.models)}')
    by_id = {safe_name(each.id): name for name, each in config.models.items()}
    found = [(by_id.get(each.name, each.name), each) for each in _model_folders(folder.resolve())]
    if not found:
        raise MyopiaError(f"{folder} holds no replies. Name a journal, such as their data/replies.")
    if model is None:
        return found
    if len(found) > 1 and model not in dict(found):
        raise MyopiaError(f"{folder} holds several models: {', '.join(dict(found))}. Name the folder of one.")
    return [(model, each) for name, each in found if name == model or len(found) == 1]


def _model_folders(folder: Path) -> list[Path]:
    for inner in (Path(Config().journal), Path(Config().journal).name):
        if (folder / inner).is_dir():
            folder /= inner
    files = sorted(path for depth in ("", "*/", "*/*/") for path in folder.glob(f"{depth}*.jsonl"))
    firsts = ((path, next(read_entries(path), None)) for path in files)
    # Version 1 has a subfolder for each dataset.
    return list(dict.fromkeys(path.parents[first["version"] == 1] for path, first in firsts if first))

"""Which folders hold a model's replies: one journal for each id, and the places of earlier releases."""

from pathlib import Path

from myopia.config.naming import safe_name
from myopia.config.schema import Config, ModelConfig
from myopia.models.journal.folders import JournalFolders


def journal_folders(
    config: Config,
    model: ModelConfig,
    listed_as: str | None = None,
    *,
    journal: Path | None = None,
    out: Path | None = None,
    recorded: Path | None = None,
) -> JournalFolders:
    """`listed_as` is its name in the config, `journal` a folder that the user names, and `out` a run file.

    Earlier releases kept replies under a model's name in the config, or beside the run file.
    """
    if journal:
        return JournalFolders(journal, recorded=recorded)
    root = Path(config.journal)
    beside = [out.with_name(f"{out.stem}.replies")] if out else []
    names = [
        name for name, each in config.models.items() if (each.id, each.origin) == (model.id, model.origin)
    ]
    earlier = [*beside, *(root / name for name in names)]
    if listed_as:
        # Its budget holds even where flags send its name, as the id, to another server.
        earlier = [root / listed_as, *earlier, root / safe_name(config.models[listed_as].id)]
    near = [
        folder for place in (Path(), *(each.parent for each in beside)) for folder in place.glob("*.replies")
    ]
    others = sorted([*root.glob("*/"), *near])
    return JournalFolders(root / safe_name(model.id), tuple(earlier), tuple(others), recorded)

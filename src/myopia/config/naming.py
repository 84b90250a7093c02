"""From the names of datasets and models to their config entries, their files and their journals."""

import re
from pathlib import Path
from typing import Any

from myopia.config.schema import Config, ModelConfig
from myopia.errors import MyopiaError
from myopia.io.web import is_hub
from myopia.models.journal.files import JournalFolders
from myopia.paper.names import PAPER_DATASETS


def safe_name(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9._]+", "-", text).strip("-._")[-100:].lstrip("-._") or "own"


def dataset_entry(config: Config, source: str | Path) -> tuple[str, dict[str, Any]]:
    """The dataset's name, and what its entry needs beyond what the config has. A Path is never a name."""
    dataset = str(source)
    papers = {spelling.lower(): name for name, title in PAPER_DATASETS.items() for spelling in (name, title)}
    path = Path(dataset).expanduser()
    if isinstance(source, str) and dataset in config.datasets:
        return dataset, {}
    if isinstance(source, str) and (name := papers.get(dataset.lower())):
        if path.exists():
            raise MyopiaError(
                f"{dataset} is both here and one of the paper's datasets. For yours, write ./{dataset}. "
                f"For the paper's, give the config the entry `datasets: {{{name}: {{}}}}`, or work elsewhere."
            )
        return name, {}
    if not (is_hub(dataset) or path.exists()):
        known = ", ".join(dict.fromkeys([*PAPER_DATASETS, *config.datasets]))
        raise MyopiaError(f'The dataset "{dataset}" is neither a folder, a file nor one of {known}.')
    name = safe_name(path.resolve().stem if path.is_file() else path.resolve().name)
    name = f"own-{name}" if name in PAPER_DATASETS or name in config.datasets else name
    holds_images = not path.is_file() or path.suffix.lower() == ".parquet"
    return name, {"images" if holds_images else "labels": dataset}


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

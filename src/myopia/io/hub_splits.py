"""Choosing the Parquet files of one split of a Hub dataset."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from myopia.errors import MyopiaError, suggest
from myopia.io.locations import is_hub, parse_hub
from myopia.io.sources import Source

_DEFAULT_SPLITS = ("test", "validation", "valid", "val", "dev", "train")
_SHARD_NUMBERS = re.compile(r"(^|[-_])\d+-of-\d+.*|^(part-)?\d+$|-\d{4,}$")


def fetch_split(location: str, split: str | None, cache: Path) -> dict[str, Path]:
    """The downloaded files, by their path in the repository."""
    hub = parse_hub(location)
    source = Source(hub.root, cache)
    paths = [
        path
        for path in source.list_files()
        if path.endswith(".parquet") and PurePosixPath(path).is_relative_to(hub.inside)
    ]
    if not paths:
        raise MyopiaError(
            f"{location}: has no Parquet file. The Hub's own conversion may be at "
            f"hf://datasets/{hub.repo}@refs/convert/parquet."
        )
    return {path: source.get(path) for path in choose_split(paths, split, location)}


def choose_split(paths: list[str], split: str | None, location: str) -> list[str]:
    by_split: dict[str, list[str]] = defaultdict(list)
    for path in map(PurePosixPath, paths):
        name = _SHARD_NUMBERS.sub("", path.stem)
        in_split_folder = not name or path.parent.name in (split, *_DEFAULT_SPLITS)
        by_split[path.parent.name if in_split_folder else name].append(str(path))
    if split is None:
        candidates = list(by_split) if len(by_split) == 1 else [s for s in _DEFAULT_SPLITS if s in by_split]
        if not candidates:
            raise MyopiaError(f"{location}: has several splits. Set `split`. {suggest('', by_split)}")
        split = candidates[0]
    if split not in by_split:
        raise MyopiaError(f'{location}: has no split "{split}". {suggest(split, by_split)}')
    folders = sorted({str(PurePosixPath(path).parent) for path in by_split[split]})
    if len(folders) > 1:
        root = parse_hub(location).root if is_hub(location) else location
        raise MyopiaError(
            f"{location}: has several subsets ({', '.join(folders)}). Name one, as in {root}/{folders[0]}."
        )
    return by_split[split]

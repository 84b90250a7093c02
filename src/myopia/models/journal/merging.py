"""Taking another journal's replies into one's own, without changing a file of either."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from myopia.io.files import replacing
from myopia.models.journal.spending import Rates, Spend
from myopia.models.journal.store import (
    Journal,
    as_line,
    identity_of,
    journal_files,
    read_entries,
    what_was_said,
)


@dataclass
class Merge:
    new: int = 0
    same: int = 0
    conflicts: int = 0
    damaged: int = 0  # lines
    added: Spend = field(default_factory=Spend)


def merge_folder(
    theirs: Path,
    own: Path,
    rates: Rates | None = None,
    *,
    prefer_theirs: bool = False,
    all_paid_by_us: bool = False,
    dry_run: bool = False,
) -> Merge:
    """Both folders hold one model's replies on one dataset. Merging again adds nothing.

    With `all_paid_by_us`, entries that no replay will use are taken too, so that the budget counts them.
    """
    merge = Merge()
    entries = _entries_to_add(theirs, own, merge, rates, prefer_theirs, all_paid_by_us)
    if dry_run:
        for _ in entries:
            pass
    elif first := next(entries, None):
        # The name sorts last, so that a reply in here displaces another only if it says so.
        name = f"~merged-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
        with replacing(own / f"{name}.draft") as draft, draft.open("wb") as file:
            file.write(as_line(first))
            file.writelines(map(as_line, entries))
        (own / f"{name}.draft").replace(own / f"{name}.jsonl")
    return merge


def _content(reply: Mapping[str, Any]) -> tuple[object, ...]:
    return *what_was_said(reply), reply.get("likelihoods"), reply.get("embedding")


def _entries_to_add(
    theirs: Path, own: Path, merge: Merge, rates: Rates | None, prefer_theirs: bool, all_paid_by_us: bool
) -> Iterator[dict[str, Any]]:
    ours, others = Journal(own), Journal(theirs)
    have = Counter(identity_of(entry) for path in journal_files(own) for _, _, entry in read_entries(path))
    try:
        for path in journal_files(theirs):
            in_file: Counter[int] = Counter()
            for begin, _, entry in read_entries(path):
                identity = identity_of(entry)
                in_file[identity] += 1
                is_unknown = in_file[identity] > have[identity]
                how = "kept" if is_unknown and all_paid_by_us else None
                if "key" in entry and others.is_in_use(entry["key"], path, begin):
                    stored = ours.get(entry["key"])
                    if stored is None:
                        merge.new += 1
                        how = "preferred" if prefer_theirs else "new"  # an open batch may yet answer it
                    elif _content(vars(stored.reply)) == _content(entry["reply"]):
                        merge.same += 1
                    else:
                        merge.conflicts += 1
                        how = "preferred" if prefer_theirs else how
                if how:
                    if is_unknown:
                        have[identity] += 1
                        merge.added.add(entry, rates)
                    yield {name: entry[name] for name in entry if name != "spare"} | {"merged": how}
            with path.open("rb") as lines:
                merge.damaged += sum(bool(line.strip()) for line in lines) - in_file.total()
    finally:
        ours.close()
        others.close()

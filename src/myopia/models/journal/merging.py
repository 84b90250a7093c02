"""Taking another journal's replies into one's own, without changing a file of either."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from myopia.io.files import replacing
from myopia.models.journal.folders import JournalFolders, Origins, journal_files
from myopia.models.journal.lines import as_line, read_entries, what_was_said
from myopia.models.journal.spending import Rates, cost_of
from myopia.models.journal.store import Journal, in_use


@dataclass
class Merge:
    new: int = 0
    same: int = 0
    conflicts: int = 0
    damaged: int = 0  # lines
    dollars: float = 0.0  # that the added replies cost


def merge_journals(
    theirs: Path, own: JournalFolders, rates: Rates | None, *, prefer_theirs: bool, dry_run: bool
) -> Merge:
    """`theirs` is one model's folder. Merging again adds nothing."""
    merge, done = Merge(), set[tuple[Path, str]]()
    added: dict[Path, list[bytes]] = defaultdict(list)  # by subfolder
    with (
        closing(Journal(own, Origins(""))) as ours,
        closing(Journal(JournalFolders(theirs), Origins(""))) as others,
    ):
        for path in journal_files(theirs):
            with path.open("rb") as lines:
                merge.damaged += sum(bool(line.strip()) for line in lines)
            for key in (each.get("key") for each in read_entries(path)):
                merge.damaged -= 1
                if key is None or (path.parent, key) in done:
                    continue
                done.add((path.parent, key))
                beside = [each for each in others.entries(key) if each.path.parent == path.parent]
                entry = in_use(beside).entry
                if not (stored := ours.entries(key)):
                    merge.new += 1
                elif _content(in_use(stored).entry["reply"]) == _content(entry["reply"]):
                    merge.same += 1
                    continue
                else:
                    merge.conflicts += 1
                if prefer_theirs or not stored:
                    merge.dollars += cost_of(entry["reply"], rates) or 0
                    entry.pop("spare", None)
                    line = as_line(entry | {"merged": "preferred" if prefer_theirs else "new"})
                    added[path.parent.relative_to(theirs)].append(line)
    name = f"~merged-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
    for subfolder, lines_added in () if dry_run else added.items():
        # A running job reads every .jsonl file, and must not see one that is half written.
        with replacing(unread := own.home / subfolder / f"{name}.draft") as draft:
            draft.write_bytes(b"".join(lines_added))
        unread.replace(unread.with_suffix(".jsonl"))
    return merge


def _content(reply: Mapping[str, Any]) -> tuple[object, ...]:
    return *what_was_said(reply), reply.get("likelihoods"), reply.get("embedding")

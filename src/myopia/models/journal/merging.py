"""Taking another journal's replies into one's own, without changing a file of either."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from myopia.io.files import replacing
from myopia.models.journal.folders import JournalFolders, Origins, is_server, journal_files
from myopia.models.journal.lines import Entry, as_line, read_entries, what_was_said
from myopia.models.journal.store import Journal, in_use


@dataclass
class Merge:
    new: int = 0
    same: int = 0
    conflicts: int = 0
    damaged: int = 0  # lines
    added: list[Entry] = field(default_factory=list)


def merge_journals(
    theirs: Path, own: JournalFolders, distinct: Collection[str], *, prefer_theirs: bool, dry_run: bool
) -> Merge:
    """`theirs` is one model's folder. Merging again adds nothing.

    `distinct` are the origins of the config's models with this id, whose replies do not stand for each other.
    """
    merge, done = Merge(), set[tuple[Path, str, str]]()
    added: dict[Path, list[bytes]] = defaultdict(list)  # by subfolder
    with (
        closing(Journal(own, Origins(""))) as ours,
        closing(Journal(JournalFolders(theirs), Origins(""))) as others,
    ):
        for path in journal_files(theirs):
            with path.open("rb") as lines:
                merge.damaged += sum(bool(line.strip()) for line in lines)
            for key, origin in ((each.get("key"), each.get("origin", "")) for each in read_entries(path)):
                merge.damaged -= 1
                if key is None or (path.parent, key, origin) in done:
                    continue
                done.add((path.parent, key, origin))
                beside = [each for each in others.entries(key) if each.path.parent == path.parent]
                entry = in_use([each for each in beside if each.entry.get("origin", "") == origin]).entry
                stored = [
                    each for each in ours.entries(key) if _may_be_one_model(each.entry, origin, distinct)
                ]
                if not stored:
                    merge.new += 1
                elif _content(in_use(stored).entry["reply"]) == _content(entry["reply"]):
                    merge.same += 1
                    continue
                else:
                    merge.conflicts += 1
                if prefer_theirs or not stored:
                    entry.pop("spare", None)
                    merge.added.append(entry)
                    line = as_line(entry | {"merged": "preferred" if prefer_theirs else "new"})
                    added[path.parent.relative_to(theirs)].append(line)
    name = f"~merged-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
    for subfolder, lines_added in () if dry_run else added.items():
        # A running job reads every .jsonl file, and must not see one that is half written.
        with replacing(unread := own.home / subfolder / f"{name}.draft") as draft:
            draft.write_bytes(b"".join(lines_added))
        unread.replace(unread.with_suffix(".jsonl"))
    return merge


def _may_be_one_model(entry: Entry, origin: str, distinct: Collection[str]) -> bool:
    other = entry.get("origin")
    if not (origin and other) or origin == other:
        return True
    return is_server(origin) and is_server(other) and not (origin in distinct and other in distinct)


def _content(reply: Mapping[str, Any]) -> tuple[object, ...]:
    return *what_was_said(reply), reply.get("likelihoods"), reply.get("embedding")

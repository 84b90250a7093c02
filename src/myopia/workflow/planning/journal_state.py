"""Telling a journal or a draft that someone changed from one that only the workflow wrote.

A job's own replies fill gaps, and so alter no finished result. Any other change may. Jobs therefore leave a
note of each file that they wrote, and a journal's state is whatever those notes do not explain.
"""

from collections.abc import Iterable
from pathlib import Path

from myopia.io.files import digest, file_sha256, write_text
from myopia.io.paths import BOOKKEEPING, stamp

_NOTES = BOOKKEEPING / "written"


def stamps(paths: Iterable[Path]) -> str:
    """Changes when one of the files is edited, replaced, added or removed."""
    return digest([(str(path), stamp(path)) for path in sorted(paths) if path.is_file()])[:12]


def _notes_on(place: Path) -> Path:
    return _NOTES / digest(str(place))[:12]


def note_as_written(files: Iterable[Path]) -> None:
    for file in files:
        write_text(_notes_on(file.parent) / file.name, stamp(file))


def outside_changes(folder: Path) -> str:
    """A digest of the files in one journal folder that were put there, changed or removed by others."""
    present = {file.name: stamp(file) for file in folder.glob("*.jsonl")}
    written = {note.name: note.read_text(encoding="utf-8") for note in _notes_on(folder).glob("[!.]*")}
    unexplained = {
        name: present.get(name) for name in present | written if present.get(name) != written.get(name)
    }
    return digest(unexplained)[:12] if unexplained else "as written"


def _checksum_beside(draft: Path) -> Path:
    return draft.with_name(f".{draft.name}.sha256")


def note_as_drafted(file: Path) -> None:
    """By its content, since Snakemake touches an output after its job."""
    write_text(_checksum_beside(file), file_sha256(file))


def is_as_drafted(file: Path) -> bool:
    """A draft that is yet to be written counts as unedited, so that the run after it has nothing to do."""
    note = _checksum_beside(file)
    return not file.is_file() or (note.is_file() and note.read_text("utf-8") == file_sha256(file))


def edits_to_draft(file: Path) -> str:
    """By its content, as above."""
    return "as drafted" if is_as_drafted(file) else file_sha256(file)

"""What is known of a model's batches, kept beside its journal so that none is lost or bought twice."""

import os
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from myopia.errors import MyopiaError, from_a_later_release
from myopia.io.files import replacing
from myopia.models.journal.budget import Size
from myopia.models.journal.files import JournalFolders

LEDGER_VERSION = 1
LEDGER_FOLDER = "_batches"


class Line(NamedTuple):
    """One request of a batch, with all that storing its reply needs."""

    dataset: str  # no longer used
    key: str
    image: str | None
    size: Size
    marks: list[str]


_LINES = TypeAdapter(dict[str, Line])


def _new_name() -> str:
    return f"{time.strftime('%Y%m%dT%H%M%S', time.gmtime())}-{uuid.uuid4().hex[:12]}"


class Batch(BaseModel):
    version: int = LEDGER_VERSION
    name: str = Field(default_factory=_new_name, pattern=r"^[\w-]+$")
    origin: str | None
    requests: int
    held: float  # the most that it can cost, in dollars
    file_id: str | None = None
    asked_at: float = 0  # when the provider was last asked to create it
    id: str | None = None  # the provider's
    status: str = "being submitted"
    answered: int = 0
    collected: bool = False


class Ledger:
    """New batches are noted in the journal's home. One from an earlier release stays where it was noted."""

    def __init__(self, folders: JournalFolders) -> None:
        self.folder = folders.home / LEDGER_FOLDER
        self._folders = [folder / LEDGER_FOLDER for folder in folders.own]

    def batches(self) -> list[Batch]:
        """One that is noted in two folders is collected if either says so."""
        batches: dict[str, Batch] = {}
        for path in (path for folder in self._folders for path in sorted(folder.glob("*.batch.json"))):
            try:
                batch = Batch.model_validate_json(path.read_bytes())
            except FileNotFoundError:
                continue  # a running job has just dropped it
            except ValidationError as error:
                raise _damaged(path) from error
            if batch.version > LEDGER_VERSION:
                raise from_a_later_release(path)
            if batch.collected or batch.name not in batches:
                batches[batch.name] = batch
        return list(batches.values())

    def open_batches(self) -> list[Batch]:
        return [batch for batch in self.batches() if not batch.collected]

    def path(self, batch: Batch) -> Path:
        name = f"{batch.name}.batch.json"
        return next((each / name for each in self._folders if (each / name).exists()), self.folder / name)

    def lines(self, batch: Batch) -> dict[str, Line]:
        """By custom_id."""
        try:
            return _LINES.validate_json(self._lines_path(batch).read_bytes())
        except (ValidationError, FileNotFoundError) as error:
            raise _damaged(self._lines_path(batch), self.path(batch)) from error

    def add(self, batch: Batch, lines: Mapping[str, Line]) -> None:
        _write_durably(self._lines_path(batch), _LINES.dump_json(dict(lines)))
        self.save(batch)

    def save(self, batch: Batch) -> None:
        _write_durably(self.path(batch), batch.model_dump_json(indent=1).encode())

    def retire(self, batch: Batch) -> None:
        """All that it gave is in the journal. One that was never created leaves no trace."""
        batch.collected, lines_path = True, self._lines_path(batch)
        if batch.id:
            self.save(batch)
        else:
            self.path(batch).unlink(missing_ok=True)
        lines_path.unlink(missing_ok=True)

    def _lines_path(self, batch: Batch) -> Path:
        return self.path(batch).with_name(f"{batch.name}.requests.json")


def _write_durably(path: Path, content: bytes) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _damaged(path: Path, to_delete: Path | None = None) -> MyopiaError:
    return MyopiaError(
        f"{path}: this record of a batch is damaged or missing. Restore it, or delete {to_delete or 'it'} "
        "to give the batch up and buy its replies again."
    )

"""Noting the journal files that a step wrote, so that they do not make its results look out of date."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from myopia.config.schema import Config
from myopia.models.journal.store import WRITER
from myopia.workflow.planning.journal_state import note_as_written


@contextmanager
def noting_own_replies(config: Config) -> Iterator[None]:
    try:
        yield
    finally:
        with suppress(OSError):  # without a note, jobs replay once more than they need to
            for model in config.models:
                note_as_written(Path(config.journal, model).glob(f"*/*-{WRITER}*.jsonl"))

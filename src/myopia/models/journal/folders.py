"""Where a model's replies lie, and which of their origins count as that model."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ANSWERS_SUFFIX = ".answers.jsonl"  # of a recorded answer table, which is no journal file


def journal_files(folder: Path) -> list[Path]:
    """Earlier releases kept a model's replies in a subfolder for each dataset."""
    files = [*sorted(folder.glob("*/*.jsonl")), *sorted(folder.glob("*.jsonl"))]
    return [path for path in files if path.is_file() and not path.name.endswith(ANSWERS_SUFFIX)]


@dataclass(frozen=True)
class JournalFolders:
    home: Path  # new replies go here
    earlier: tuple[Path, ...] = ()  # where earlier releases kept this model's replies, the likeliest first
    others: tuple[Path, ...] = ()  # where they kept some model's, which may be this one under another name
    recorded: Path | None = None  # a read-only folder, with a subfolder for each model

    @property
    def own(self) -> list[Path]:
        return _distinct([*self.earlier, self.home])

    def own_files(self) -> list[Path]:
        return [path for folder in self.own for path in journal_files(folder)]

    def other_files(self) -> list[Path]:
        others = _distinct([*self.own, *self.others])[len(self.own) :]
        return [path for folder in others for path in journal_files(folder) if path.parent != folder]

    def recorded_files(self) -> list[Path]:
        models = sorted(self.recorded.glob("*/")) if self.recorded else []
        return [path for folder in models for path in journal_files(folder)]


def _distinct(folders: Iterable[Path]) -> list[Path]:
    by_place: dict[Path, Path] = {}
    for folder in folders:
        by_place.setdefault(folder.resolve(), folder)
    return list(by_place.values())


def is_server(origin: str) -> bool:
    return origin.startswith(("http://", "https://"))


@dataclass(frozen=True)
class Origins:
    """An origin is what can change a reply and is not in its key: a server's address, or a local dtype."""

    own: str
    same: frozenset[str] = frozenset()  # where the user says that the same model was served
    any_server: bool = False  # the user says so of every server
    separate: frozenset[str] = frozenset()  # those of the config's other models with this id

    def is_same(self, origin: str) -> bool:
        return origin == self.own or origin in self.same or (self.any_server and self._is_unknown(origin))

    def is_in_doubt(self, origin: str) -> bool:
        """Another server may have run the same model or another, and only the user can say."""
        return self._is_unknown(origin) and not self.is_same(origin)

    def _is_unknown(self, origin: str) -> bool:
        return is_server(self.own) and is_server(origin) and origin not in self.separate

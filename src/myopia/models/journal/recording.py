"""A published answer table: for each image, the probabilities for each question, named by a hash.

It is far smaller than a journal. An image is known by its checksum. The paper's images are known by their
ids, so that their answers apply to any copy of its datasets, as are all images in a table of version 1.
"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError, from_a_later_release
from myopia.io.files import read_stored_text, write_text
from myopia.models.interface import Reply, Request
from myopia.models.journal.folders import ANSWERS_SUFFIX
from myopia.trees.tree import Question

RECORDING_VERSION = 2
CHECKSUM_DIGITS = 16


class Recording:
    def __init__(self, model_id: str) -> None:
        self._model_id = model_id
        self._served: dict[tuple[str, str], str | None] = {}  # by image, since each file has its own
        self._answers: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)  # by "sha256" or "image"

    @classmethod
    def read(cls, folder: Path, model_id: str, dataset: str) -> "Recording":
        """All of this model's answers in the folder. An id names an image only within its own dataset."""
        recording = cls(model_id)
        for path in sorted(folder.glob(f"*/*{ANSWERS_SUFFIX}")):
            try:
                recording._take(path, knows_ids=path.name == dataset + ANSWERS_SUFFIX)
            except (ValueError, KeyError, TypeError) as error:
                raise MyopiaError(f"{path}: not a recorded answer table ({error!r}).") from error
        return recording

    def _take(self, path: Path, knows_ids: bool) -> None:
        first, *lines = filter(str.strip, read_stored_text(path, 500).split("\n"))
        header = json.loads(first)
        if header["version"] > RECORDING_VERSION:
            raise from_a_later_release(path)
        known_by = header.get("images_by", "image")
        if header["model"] == self._model_id and (knows_ids or known_by == "sha256"):
            for row in map(json.loads, lines):
                self._answers[known_by, row[known_by]] |= row["answers"]
                self._served[known_by, row[known_by]] = header["served"]

    def write(self, path: Path) -> None:
        rows = [{by: name, "answers": answers} for (by, name), answers in sorted(self._answers.items())]
        served = next(reversed(self._served.values()), None)
        header = {"version": RECORDING_VERSION, "model": self._model_id, "served": served}
        header["images_by"] = next((by for by, _ in self._answers), "sha256")
        lines = (json.dumps(line, separators=(",", ":"), sort_keys=True) + "\n" for line in [header, *rows])
        write_text(path, "".join(lines))

    def get(self, request: Request) -> Reply | None:
        picture, question = request.picture, _question(request)
        if picture is None or question is None:
            return None
        image = _by_checksum(picture) if _by_checksum(picture) in self._answers else ("image", picture.id)
        answer, served = self._answers.get(image, {}).get(question), self._served.get(image)
        if isinstance(answer, list) and request.choices:
            text = request.choices[answer.index(max(answer))]
            return Reply(text=text, likelihoods=answer, cost=0.0, served=served)
        return None if answer is None else Reply(text=answer, cost=0.0, served=served)

    def add(self, request: Request, reply: Reply, by_id: bool) -> None:
        if (picture := request.picture) and (question := _question(request)):
            rounded = [float(f"{likelihood:.4g}") for likelihood in reply.likelihoods or []]
            image = ("image", picture.id) if by_id else _by_checksum(picture)
            self._answers[image][question] = rounded or reply.text or ""
            self._served[image] = reply.served


def _by_checksum(picture: Picture) -> tuple[str, str]:
    return "sha256", picture.identity["sha256"][:CHECKSUM_DIGITS]


def _question(request: Request) -> str | None:
    """The hash of the question as sent, with its answers or sampling settings. None if it is not recorded."""
    picture = request.picture
    if picture is None or picture.settings.changed() or request.sample or len(request.parts) != 2:
        return None
    detail = request.choices or (f"{request.max_tokens} tokens", f"temperature {request.temperature}")
    return Question(request.text, detail).fingerprint

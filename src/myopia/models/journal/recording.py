"""A published answer table: for each image id, the probabilities for each question, named by a hash.

Unlike a journal it does not depend on the images' bytes, so it still applies to another copy of them.
"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError
from myopia.io.files import read_stored_text, write_text
from myopia.models.interface import Reply, Request
from myopia.trees.tree import Question

RECORDING_VERSION = 1


class Recording:
    def __init__(self, model_id: str) -> None:
        self._model_id = model_id
        self._served: str | None = None
        self._answers: dict[str, dict[str, Any]] = defaultdict(dict)

    @classmethod
    def read(cls, path: Path) -> "Recording":
        try:
            header, *rows = (
                json.loads(line) for line in read_stored_text(path, 500).split("\n") if line.strip()
            )
            if header["version"] > RECORDING_VERSION:
                raise MyopiaError(f"{path}: written by a later release. Upgrade myopia to read it.")
            recording = cls(header["model"])
            recording._served = header["served"]
            recording._answers.update({row["image"]: row["answers"] for row in rows})
        except (ValueError, KeyError, TypeError) as error:
            raise MyopiaError(f"{path}: not a recorded answer table ({error!r}).") from error
        return recording

    def write(self, path: Path) -> None:
        header = {"version": RECORDING_VERSION, "model": self._model_id, "served": self._served}
        rows = ({"image": image, "answers": answers} for image, answers in sorted(self._answers.items()))
        lines = (json.dumps(line, separators=(",", ":"), sort_keys=True) + "\n" for line in [header, *rows])
        write_text(path, "".join(lines))

    def get(self, model_id: str, request: Request) -> Reply | None:
        place = _place(request)
        if model_id != self._model_id or place is None:
            return None
        answer = self._answers.get(place[0], {}).get(place[1])
        if isinstance(answer, list) and request.choices:
            text = request.choices[answer.index(max(answer))]
            return Reply(text=text, likelihoods=answer, cost=0.0, served=self._served)
        return None if answer is None else Reply(text=answer, cost=0.0, served=self._served)

    def add(self, request: Request, reply: Reply) -> None:
        if place := _place(request):
            rounded = [float(f"{likelihood:.4g}") for likelihood in reply.likelihoods or []]
            self._answers[place[0]][place[1]] = rounded or reply.text or ""
            self._served = reply.served


def _place(request: Request) -> tuple[str, str] | None:
    """The image's id, and the hash of the question as sent with its answers or sampling settings."""
    picture = request.picture
    if picture is None or picture.settings.changed() or request.sample or len(request.parts) != 2:
        return None
    detail = request.choices or (f"{request.max_tokens} tokens", f"temperature {request.temperature}")
    return picture.id, Question(request.text, detail).fingerprint

"""Reading the results that only the authors' GitHub archive has: CoT, the probes and the CLIP baselines."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Any

from myopia.data.sheets import read_sheets
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.paper.archive import ResultFile, all_result_files
from myopia.paper.names import CLIP_METHODS, CLIP_MODEL, PAPER_DATASETS, PAPER_TEMPERATURE, paper_model, plain
from myopia.paper.reference_predictions import own_tree
from myopia.records import NO_PREDICTION, Receipt
from myopia.trees.tree import node_path

Row = dict[str, Any]
Columns = Mapping[str, Callable[[str], Any]]

_ARMS = {
    "global_list_probe": ("local_list", "global_list"),
    "numbered_probe": ("free_form", "constrained"),
}


def _truth(text: str) -> bool:
    return {"true": True, "1": True, "false": False, "0": False}[text.lower()]


def _model(text: str) -> str:
    if model := paper_model(text):
        return model
    raise KeyError(text)


_PROBE_COLUMNS: Columns = {
    "model": _model,
    "depth": int,
    "question": str,
    "expected_answer": str,
    "predicted_answer": str,
}


@dataclass
class ArchiveReader:
    """Collects one dataset's rows of the two long tables, and a mark for each file that is not there."""

    folder: Path
    receipt: Receipt
    primary_temperature: float
    predictions: list[Row] = field(default_factory=list)
    decisions: list[Row] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def read(self, conditions: Collection[str]) -> None:
        for file in all_result_files(self.receipt.dataset):
            if not set(file.conditions) & set(conditions):
                continue
            spellings = [self.folder / file.path.replace(":", "_"), self.folder / file.path]
            if found := next(filter(Path.is_file, spellings), None):
                self._read(file, found)
            else:
                text = f"Missing from the archive: {file.path}."
                self.marks.append(Mark(text=text, kind="note", conditions=file.conditions, minor=True))

    def _read(self, file: ResultFile, path: Path) -> None:
        condition = file.conditions[0]
        if condition == "cot":
            self._read_cot(path)
        elif condition in CLIP_METHODS.values():
            self._read_clip(path)
        elif file.model:
            self._read_grounding_probe(condition, file.model, path)
        else:
            self._read_format_probe(condition, path)

    def _read_cot(self, path: Path) -> None:
        columns: Columns = {"model": _model, "image_path": str, "predicted_class": int, "response": str}
        for serial, row in enumerate(self._rows(path, columns)):
            image = self._image_at(row["image_path"], row["true_class"])
            reply = {"reply": row["response"], "requests": 1}
            self.predictions.append(self._prediction(row, "cot", image, serial) | reply)

    def _read_clip(self, path: Path) -> None:
        rows = self._rows(path, {"method": CLIP_METHODS.__getitem__, "predicted_class": int})
        for condition in CLIP_METHODS.values():
            block = [row | {"model": CLIP_MODEL} for row in rows if row["method"] == condition]
            # The rows have no image id. They follow the subset's order if their labels do.
            in_order = [row["true_class"] for row in block] == list(self.receipt.labels.values())
            images = list(self.receipt.labels) if in_order else [None] * len(block)
            for serial, (row, image) in enumerate(zip(block, images, strict=True)):
                unsampled = {"temperature": self.primary_temperature, "requests": 0}
                self.predictions.append(self._prediction(row, condition, image, serial) | unsampled)

    def _read_grounding_probe(self, condition: str, model: str, path: Path) -> None:
        serial = -1
        for row in self._rows(path, _PROBE_COLUMNS):
            if row["model"] == model:
                serial += row["depth"] == 0
                self.decisions.append(self._decision(row, condition, serial, bool(row["predicted_answer"])))

    def _read_format_probe(self, condition: str, path: Path) -> None:
        arm = {name: name for name in _ARMS[condition]}.__getitem__
        columns = {**_PROBE_COLUMNS, "condition": arm, "image_index": int, "resolved": _truth}
        for row in self._rows(path, columns):
            decision = self._decision(row, condition, row["image_index"], row["resolved"])
            self.decisions.append(decision | {"arm": row["condition"]})

    def _keys(self, row: Row, condition: str, image: str | None, serial: int) -> Row:
        return {
            "source": "reference",
            "dataset": self.receipt.title,
            "model": row["model"],
            "condition": condition,
            "temperature": PAPER_TEMPERATURE,
            "image_id": image,
            "unit": -1 - serial if image is None else self._positions[image],
            "label": row["true_class"],
        }

    def _prediction(self, row: Row, condition: str, image: str | None, serial: int) -> Row:
        given = row["predicted_class"] if row["predicted_class"] in self.receipt.classes else NO_PREDICTION
        return self._keys(row, condition, image, serial) | {"prediction": given, "correct": row["correct"]}

    def _decision(self, row: Row, condition: str, serial: int, resolved: bool) -> Row:
        return self._keys(row, condition, None, serial) | {
            "step": row["depth"],
            "depth": row["depth"],
            "node": self._nodes.get(row["question"]),
            "question": row["question"],
            "answer": row["predicted_answer"] or None,
            "expected": row["expected_answer"],
            "verdict": "right" if row["correct"] else "wrong" if resolved else "unparsed",
        }

    def _rows(self, path: Path, columns: Columns) -> list[Row]:
        """This dataset's rows, with each column converted."""
        label = {str(label): label for label in self.receipt.classes}.__getitem__
        columns = {"true_class": label, "correct": _truth, **columns}
        dataset = {"dataset": lambda text: PAPER_DATASETS[plain(text)]}
        [grid] = read_sheets(path)
        header = [name.lower() for _, names in grid.rows[:1] for name in names]
        if missing := [name for name in (*dataset, *columns) if name not in header]:
            raise MyopiaError(f"{path}: has no column {', '.join(missing)}.")
        rows = []
        for number, cells in grid.rows[1:]:
            texts = dict(zip_longest(header, cells, fillvalue=""))
            if _converted(path, number, texts, dataset)["dataset"] == PAPER_DATASETS[self.receipt.dataset]:
                rows.append(_converted(path, number, texts, columns))
        return rows

    def _image_at(self, image_path: str, label: int) -> str | None:
        """The release's id for a path on the authors' machine, if it has one."""
        path = PurePosixPath(image_path)
        number = path.stem.rsplit("_", 1)[-1]
        guesses = (path.stem, f"{path.parent.name}/{path.stem}", number, number.lstrip("0"), number.zfill(12))
        return next((guess for guess in guesses if self.receipt.labels.get(guess) == label), None)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {image: position for position, image in enumerate(self.receipt.labels)}

    @cached_property
    def _nodes(self) -> dict[str, str]:
        return {node.text: node_path(answers) for answers, node in own_tree(self.receipt).nodes()}


def _converted(path: Path, number: int, texts: Mapping[str, str], columns: Columns) -> Row:
    row = {}
    for name, convert in columns.items():
        try:
            row[name] = convert(texts[name])
        except (KeyError, ValueError):
            raise MyopiaError(f'{path}, column {name}, row {number}: "{texts[name]}" is not valid.') from None
    return row

"""`myopia score`: the accuracy in run files, and in files of the dataset card's schema."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from myopia.analysis.doubts import doubts_by_run
from myopia.analysis.long_tables import PREDICTIONS, RUN, stack
from myopia.analysis.scoring import by_confidence, groups_note, kind_of, predictions_frame, score
from myopia.errors import MyopiaError
from myopia.paper import card
from myopia.paper.names import OTHER_WALK
from myopia.records import Record, read_records, warnings_on
from myopia.tables.table import plain_table

_THRESHOLDS = "\nAccuracy against the share of images kept, at a confidence of at least the threshold:"


def score_files(files: Sequence[Path]) -> str:
    records: list[Record] = []
    scores, thresholds, notes = [], [], []
    for file in files:
        if file.suffix.lower() == ".parquet":
            own, (predictions, said) = [], _in_the_cards_schema(file)
        else:
            own = list(read_records(file))
            predictions = predictions_frame(own)
            said = [*warnings_on(file, own), *_status_note(file, own)]
        if predictions.empty and not own:
            raise MyopiaError(f"{file}: holds no finished image.")
        records += own
        notes += said
        if len(predictions):
            scores.append(score(predictions, "balanced_accuracy", "majority").assign(file=str(file)))
            thresholds.append(by_confidence(predictions.assign(file=str(file)), ["file", *RUN]))
            notes += [f"{file}: {mark}" if len(files) > 1 else mark for mark in _marks(predictions)]
    runs = pd.concat(scores) if scores else pd.DataFrame(columns=["file", *RUN])
    constant = {name for name in ("file", *RUN) if runs[name].nunique() == 1}
    parts = [plain_table(runs.drop(columns=[*constant & {"file", "variant", "prompt"}]))] if scores else []
    if probes := [record for record in records if kind_of(record) == "probe"]:
        parts.append(plain_table(_probe_scores(probes)))
    marks = dict.fromkeys(mark for record in records for mark in record.marks)
    lines = [*parts, *marks, *notes]
    if confident := [table for table in thresholds if len(table)]:
        lines += [_THRESHOLDS, plain_table(pd.concat(confident).drop(columns=[*constant]))]
    return "\n".join(lines)


def _in_the_cards_schema(file: Path) -> tuple[pd.DataFrame, list[str]]:
    """The predictions, and the marks that `export` stored with them."""
    stored = card.read_card(file)
    rows = stored.frame()
    rows = rows.assign(prompt=rows["run_id"], unit=pd.factorize(rows["image_id"])[0])
    rows["dataset"] = rows["dataset"].fillna(file.stem)
    named = card.zero_shot_halves(rows)
    if not stored.says(card.NULL_MEANS_NOT_RUN):
        named = named[~card.zeros(named, zero_is_a_class=(rows["label"] == 0).any())[0]]
    walks = card.tree_halves(rows)
    halves = [named, walks[walks["condition"] != OTHER_WALK]]
    predictions = stack([h.assign(correct=h["prediction"] == h["label"]) for h in halves], PREDICTIONS)
    marks = json.loads(stored.metadata.get("marks", "[]"))
    return predictions, marks or [f"{file} is SYNTHETIC."] * stored.says("synthetic")


def _marks(predictions: pd.DataFrame) -> list[str]:
    """A run file does not list the classes, so a doubt gives their ids."""
    marks: list[str] = []
    for _, rows in predictions.groupby("dataset"):
        marks += [doubt.text for doubt in doubts_by_run(rows, {}, rows["temperature"].iloc[0])]
        marks += groups_note(rows)
    return marks


def _status_note(file: Path, records: Sequence[Record]) -> list[str]:
    counts = Counter(record.status for record in records if record.status not in (None, "ok"))
    listed = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
    return [f"In {file}, the status is not ok for {listed}. These images are scored too."] if counts else []


def _probe_scores(records: Sequence[Record]) -> pd.DataFrame:
    """For each probe, the questions asked and the shares answered rightly and left unresolved, in percent."""
    keys = ["dataset", "model", "condition", "arm"]
    rows = [
        (*(getattr(record, key) for key in keys), 100.0 * bool(step.right), 100.0 * (step.answer is None))
        for record in records
        for step in record.steps
    ]
    groups = pd.DataFrame(rows, columns=[*keys, "accuracy", "unresolved"]).groupby(keys)
    return pd.concat([groups.size().rename("n"), groups.mean()], axis=1).reset_index()

"""`myopia score`: the accuracy in run files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from myopia.analysis.doubts import doubts_by_run
from myopia.analysis.long_tables import RUN
from myopia.analysis.scoring import (
    class_balance,
    groups_note,
    kind_of,
    predictions_frame,
    probe_scores,
    score,
)
from myopia.analysis.thresholds import by_confidence
from myopia.errors import MyopiaError
from myopia.records import Record, mixed_warning, read_records, several_answers_warning
from myopia.tables.text import plain_table

_THRESHOLDS = "\nAccuracy against the share of images kept, at a confidence of at least the threshold:"


def score_files(files: Sequence[Path]) -> str:
    records: list[Record] = []
    scores, thresholds, notes = [], [], []
    for file in files:
        own = list(read_records(file))
        if not own:
            raise MyopiaError(f"{file}: holds no finished image.")
        records += own
        notes += mixed_warning(file, own) + several_answers_warning(file, own) + _status_note(file, own)
        if len(predictions := predictions_frame(own)):
            balance = class_balance(predictions, RUN).drop(columns="chance")
            scores.append(score(predictions).join(balance).assign(file=str(file)))
            thresholds.append(by_confidence(predictions.assign(file=str(file)), ["file", *RUN]))
            notes += [f"{file}: {mark}" if len(files) > 1 else mark for mark in _marks(predictions, own)]
    parts = [plain_table(_without_constant_keys(pd.concat(scores)))] if scores else []
    if probes := [record for record in records if kind_of(record) == "probe"]:
        parts.append(plain_table(probe_scores(probes)))
    marks = dict.fromkeys(mark for record in records for mark in record.marks)
    lines = [*(part.rstrip() for part in parts), *marks, *notes]
    if confident := [table for table in thresholds if len(table)]:
        runs = pd.concat(scores)
        dull = [name for name in ("file", *RUN) if runs[name].nunique() == 1]
        lines += [_THRESHOLDS, plain_table(pd.concat(confident).drop(columns=dull))]
    return "\n".join(lines)


def _marks(predictions: pd.DataFrame, records: Sequence[Record]) -> list[str]:
    """A run file does not list the classes, so a doubt gives their ids."""
    marks: list[str] = []
    for _, rows in predictions.groupby("dataset"):
        marks += [doubt.text for doubt in doubts_by_run(rows, {}, records[0].temperature)]
        marks += groups_note(rows)
    return marks


def _status_note(file: Path, records: Sequence[Record]) -> list[str]:
    counts = Counter(record.status for record in records if record.status not in (None, "ok"))
    listed = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
    return [f"In {file}, the status is not ok for {listed}. These images are scored too."] if counts else []


def _without_constant_keys(scores: pd.DataFrame) -> pd.DataFrame:
    dull = [name for name in ("file", "source", "variant", "tree", "prompt") if name in scores]
    return scores.drop(columns=[name for name in dull if scores[name].nunique() == 1])

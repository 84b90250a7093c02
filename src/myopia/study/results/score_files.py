"""`myopia score`: the accuracy in run files."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from myopia.analysis.scoring import kind_of, predictions_frame, probe_scores, score
from myopia.errors import MyopiaError
from myopia.records import Record, mixed_warning, read_records, several_answers_warning
from myopia.render.text import plain_table


def score_files(files: Sequence[Path]) -> str:
    records: list[Record] = []
    tables, notes = [], []
    for file in files:
        own = list(read_records(file))
        if not own:
            raise MyopiaError(f"{file}: holds no finished image.")
        records += own
        notes += mixed_warning(file, own) + several_answers_warning(file, own)
        if len(predictions := predictions_frame(own)):
            tables.append(score(predictions).assign(file=str(file)))
    parts = [plain_table(_without_constant_keys(pd.concat(tables)))] if tables else []
    if probes := [record for record in records if kind_of(record) == "probe"]:
        parts.append(plain_table(probe_scores(probes)))
    marks = dict.fromkeys(mark for record in records for mark in record.marks)
    return "\n".join([*(part.rstrip() for part in parts), *marks, *notes])


def _without_constant_keys(scores: pd.DataFrame) -> pd.DataFrame:
    dull = [name for name in ("file", "source", "variant", "tree", "prompt") if name in scores]
    return scores.drop(columns=[name for name in dull if scores[name].nunique() == 1])

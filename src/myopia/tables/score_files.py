"""Scoring outside a study: run files, files of the dataset card's schema, and Python's data frames."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from myopia.analysis.long_tables import PREDICTIONS, RUN, kind_of, predictions_frame, stack
from myopia.analysis.scoring import by_confidence, doubts_by_run, groups_note, score
from myopia.data.class_lookup import ClassLookup, fold
from myopia.errors import MyopiaError, listed, log
from myopia.methods.conditions import condition_of
from myopia.paper import card
from myopia.paper.names import OTHER_WALK
from myopia.records import NO_PREDICTION, Record, read_records, warnings_on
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


def frame_of(records: Sequence[Record], classes: Mapping[int, str]) -> pd.DataFrame:
    """A row for each record. `group` and `status` are there only if some row has one."""
    left_out = {"version", "settings", "server", "fit", "mark_kinds"}
    frame = pd.DataFrame([each.model_dump(exclude=left_out) for each in records])
    frame = frame.drop(columns=[name for name in ("group", "status") if frame[name].isna().all()])
    frame = frame.assign(source="run", correct=frame["prediction"] == frame["label"])
    for _, run in frame.groupby(RUN):
        for doubt in doubts_by_run(run, classes, frame["temperature"].iloc[0]):
            log.warning("Warning: %s", doubt.text)
            for marks in run["marks"]:
                marks.append(doubt.text)
    return frame


def score_frame(rows: pd.DataFrame) -> pd.DataFrame:
    if "image_id" not in rows and {"image", "prediction"} <= {*rows}:
        rows = _as_a_run(rows)
    if missing := [name for name in (*RUN, "image_id", "prediction", "label", "correct") if name not in rows]:
        raise MyopiaError(f"The rows lack {listed(missing)}. Score what `run`, `evaluate` or `predict` gave.")
    if any(condition_of(name).kind == "probe" for name in rows["condition"].unique()):
        raise MyopiaError("A probe makes no predictions to score. Its answers are in the column `steps`.")
    return score(rows.assign(unit=pd.factorize(rows["image_id"])[0]))


def _as_a_run(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of `predict` that have a label and could be read."""
    column = next((name for name in rows if fold(str(name)) == "label"), None)
    if column is None:
        raise MyopiaError(
            "These predictions have no labels to score against. "
            "Add a column `label` with each image's class, or use Classifier.evaluate(dataset)."
        )
    labels, predicted = (rows[name].fillna("").astype(str).str.strip() for name in (column, "prediction"))
    kept = (labels != "") & (rows.get("status") != "unreadable")
    if not kept.all():
        log.warning("Warning: %d rows are left out, as they have no label or are unreadable.", (~kept).sum())
    # A frame that was read back from a file has lost its classes, and then only names can be matched.
    names = {fold(name): name for name in [*labels[kept], *predicted] if name}
    lookup = ClassLookup(rows.attrs.get("classes") or dict(enumerate(names.values())))
    find = lookup.finder_for(labels[kept]) if "classes" in rows.attrs else lookup.by_name
    if unknown := [name for name in labels[kept].unique() if find(name) is None]:
        raise MyopiaError(f"The column {column}: {lookup.explain_unknown(unknown[0])}")
    shares_no_name = set(map(fold, labels)).isdisjoint(map(fold, predicted))
    if not kept.any() or ("classes" not in rows.attrs and shares_no_name):
        raise MyopiaError(f"No value in the column {column} is a predicted class's name. Use class names.")
    run = pd.DataFrame({"image_id": rows["image"][kept], "label": labels[kept].map(find)})
    run["prediction"] = predicted[kept].map(lambda name: lookup.by_name(name) if name else NO_PREDICTION)
    keys = dict.fromkeys(RUN, "") | {"condition": "predict", "temperature": 0.0, "prompt": 0}
    return run.assign(**keys, repeat=0, requests=float("nan"), correct=run["label"] == run["prediction"])

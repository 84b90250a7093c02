"""The data frames that Python's users get, and scoring them."""

import logging
from collections.abc import Mapping, Sequence

import pandas as pd

from myopia.analysis import scoring
from myopia.analysis.doubts import doubts
from myopia.analysis.long_tables import RUN
from myopia.data.class_lookup import ClassLookup, fold
from myopia.errors import MyopiaError, listed
from myopia.methods.selection import condition_of
from myopia.records import NO_PREDICTION, Record

log = logging.getLogger(__name__)


def frame_of(records: Sequence[Record], classes: Mapping[int, str]) -> pd.DataFrame:
    """A row for each record. `group` and `status` are there only if some row has one."""
    left_out = {"version", "settings", "server", "fit", "mark_kinds"}
    frame = pd.DataFrame([each.model_dump(exclude=left_out) for each in records])
    frame = frame.drop(columns=[name for name in ("group", "status") if frame[name].isna().all()])
    frame = frame.assign(source="run", correct=frame["prediction"] == frame["label"])
    for _, run in frame.groupby(RUN):
        for mark in doubts(run, classes):
            log.warning("Warning: %s", mark)
            for marks in run["marks"]:
                marks.append(mark.text)
    return frame


def score_frame(rows: pd.DataFrame) -> pd.DataFrame:
    if "image_id" not in rows and {"image", "prediction"} <= {*rows}:
        rows = _as_a_run(rows)
    if missing := [name for name in (*RUN, "image_id", "prediction", "label", "correct") if name not in rows]:
        raise MyopiaError(
            f"These rows lack {listed(missing)}. Score what `run`, `evaluate` or `predict` gave."
        )
    if any(condition_of(name).kind == "probe" for name in rows["condition"].unique()):
        raise MyopiaError("A probe makes no predictions to score. Its answers are in the column `steps`.")
    return scoring.score(rows.assign(unit=pd.factorize(rows["image_id"])[0]))


def _as_a_run(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of `predict` that have a label and could be read."""
    column = next((name for name in rows if fold(str(name)) == "label"), None)
    if column is None:
        raise MyopiaError(
            "These predictions have no labels to score against. "
            "Add a column `label` with each image's class, "
            "or use Classifier.evaluate(dataset)."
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
        raise MyopiaError(
            f"No value in the column {column} is the name of a predicted class. Use class names."
        )
    run = pd.DataFrame(
        {
            "image_id": rows["image"][kept],
            "label": labels[kept].map(find),
            "prediction": predicted[kept].map(lambda name: lookup.by_name(name) if name else NO_PREDICTION),
        }
    )
    keys = dict.fromkeys(RUN, "") | {"condition": "predict", "temperature": 0.0, "prompt": 0}
    return run.assign(**keys, repeat=0, requests=float("nan"), correct=run["label"] == run["prediction"])

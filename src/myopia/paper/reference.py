"""The authors' own results as the two long tables, cut down to what a study compares them with."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, decisions_frame, stack
from myopia.config.schema import StudyConfig
from myopia.marks import Mark
from myopia.paper import card, names
from myopia.paper.archive import ResultFile
from myopia.paper.checking import Row, archived_rows, released_card
from myopia.paper.lenient_reading import lenient_reading
from myopia.paper.names import CLIP_MODEL, CONDITIONS_OF_2025, OTHER_WALK, PAPER_STUDY, ModelName
from myopia.records import NO_PREDICTION, Receipt
from myopia.trees.judging import JudgedWalk, LoggedStep, judge_walk
from myopia.trees.tree import Tree, node_path

SYNTHETIC = "SYNTHETIC input: the reference rows are stand-ins, not the outputs of any model."
ONLY_PREDICTIONS = f"{SYNTHETIC} Only these predictions are made up: the images and trees are real."


class Reference(NamedTuple):
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    marks: list[Mark]
    undecided_zeros: int = 0  # as `card.zeros` tells them from the rows that were not run
    models: Mapping[str, ModelName] = {}


def read_reference(
    name: str, study: StudyConfig, receipt: Receipt, limited: Mapping[str, Collection[str]]
) -> Reference:
    """`limited` has the images of each condition that the study runs on fewer than the rest."""
    released = released_card(receipt)
    is_paper = name == PAPER_STUDY
    archived = [each for each in names.ARCHIVE_CONDITIONS if is_paper or each in study.conditions]
    archive = _archive_rows(receipt, archived, study.temperatures[0])
    main = card_rows(released, receipt)
    predictions = stack([main.predictions, archive.predictions], PREDICTIONS)
    decisions = stack([main.decisions, archive.decisions], DECISIONS)
    marks = [*archive.marks, *main.marks]

    if not is_paper and receipt.dataset in names.DATASETS_OF_2025:
        for rows in (predictions, decisions):
            rows["condition"] = rows["condition"].cat.rename_categories(CONDITIONS_OF_2025)
        for new, old in CONDITIONS_OF_2025.items():
            if new in study.conditions and old not in study.conditions:
                text = f"{receipt.title}: the paper ran {old}, and not {new}. Add it to compare."
                marks.append(Mark(text, "note", conditions=[new]))
    if not is_paper:
        predictions, decisions = (
            rows[rows["condition"].isin(study.conditions) & rows["temperature"].isin(study.temperatures)]
            for rows in (predictions, decisions)
        )
        if predictions.empty and decisions.empty:
            text = "The paper has no results for this study's conditions and temperatures."
            marks.append(Mark(text, "note"))
    shared = set(receipt.selected) - set(receipt.dead)
    if len(shared) < len(receipt.labels):
        unknown = predictions["image_id"].isna()
        text = f"{receipt.title}: reference rows with no image id are left out, as only some images are used."
        if conditions := tuple(predictions.loc[unknown, "condition"].unique()):
            marks.append(Mark(text, "note", conditions=conditions))
        predictions = predictions[~unknown]
    predictions, decisions = (_on_images(rows, shared, limited) for rows in (predictions, decisions))

    present = {*predictions["condition"].unique(), *decisions["condition"].unique()}
    stand_ins: set[str] = set()
    if released.says("synthetic") or (receipt.release and receipt.release.synthetic):
        stand_ins |= present - set(archived)
    if receipt.archive and receipt.archive.synthetic:
        stand_ins |= present & set(archived)
    if stand_ins:
        text = SYNTHETIC if receipt.release and receipt.release.is_wholly_synthetic else ONLY_PREDICTIONS
        marks.insert(0, Mark(text, "synthetic", conditions=sorted(stand_ins)))

    prefix, suffix = ("", "") if is_paper else (f"{PAPER_STUDY}/", " (paper)")
    models = {}
    for model, known in (names.PAPER_MODELS | {CLIP_MODEL: ModelName(label="CLIP", term=CLIP_MODEL)}).items():
        if any((rows["model"] == model).any() for rows in (predictions, decisions)):
            models[prefix + model] = ModelName(label=known.label + suffix, term=prefix + known.term)
    for rows in (predictions, decisions):
        rows["model"] = rows["model"].cat.rename_categories(lambda model: prefix + model)
    marks = [mark.but(only_reference=True) for mark in marks]
    return Reference(predictions, decisions, marks, main.undecided_zeros, models)


def _on_images(rows: pd.DataFrame, shared: set[str], limited: Mapping[str, Collection[str]]) -> pd.DataFrame:
    """The authors' probes name no image, so they stay whole."""
    kept = rows["image_id"].isin(shared)
    for condition, images in limited.items():
        kept &= (rows["condition"] != condition) | rows["image_id"].isin(images)
    return rows[kept | rows["image_id"].isna()]


def _with_keys(rows: pd.DataFrame, receipt: Receipt) -> pd.DataFrame:
    """A row with no image keeps its own `unit`, which is negative."""
    units = rows["image_id"].map({image: position for position, image in enumerate(receipt.labels)})
    rows = rows.assign(source="reference", dataset=receipt.title, unit=units.fillna(rows.get("unit", -1)))
    return rows.astype(dict.fromkeys(["source", "dataset", "model", "image_id"], "category"))


def card_rows(released: card.Card, receipt: Receipt) -> Reference:
    rows = _with_keys(released.frame(), receipt).assign(prompt=lambda rows: rows["run_id"])
    named = card.zero_shot_halves(rows)
    not_run, undecided = card.zeros(named, 0 in receipt.classes)
    named = named[~not_run]
    named.loc[~named["prediction"].isin(receipt.classes), "prediction"] = NO_PREDICTION
    plain_rows = named[named["condition"] == "zero_shot"]
    swept = plain_rows.groupby(["model", "temperature"])["prompt"].transform("any").astype(bool)
    first = named[named["prompt"] == 0].sort_values("condition", kind="stable")

    walks, decisions = _judged(card.tree_halves(rows), Tree.from_card(receipt.trees[""]))
    halves = [first, plain_rows[swept].assign(condition="prompt_sweep"), walks]
    predictions = stack([h.assign(correct=h["prediction"] == h["label"]) for h in halves], PREDICTIONS)
    text = f'{not_run.sum():,} zero-shot rows of the authors were not run ("0", with no prediction)'
    marks = [Mark(f"{receipt.title}: {text}, and are left out.", "note")] if not_run.any() else []
    return Reference(predictions, stack([decisions], DECISIONS), marks, int(undecided.sum()))


def _judged(walks: pd.DataFrame, tree: Tree) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The walks with their outcomes, and their decisions."""

    @cache
    def replay(path: tuple[tuple[str, str | None], ...] | None, label: int) -> JudgedWalk | None:
        return judge_walk(tree, label, [LoggedStep(*s) for s in path], lenient_reading) if path else None

    is_other = (walks["condition"] == OTHER_WALK) | (walks["prompt"] != 0)
    memory, description = (walks[name].astype("str") for name in ("include_memory", "include_description"))
    replays = list(map(replay, walks["tree_path"].tolist(), walks["label"].tolist()))
    calls = [each and len(each.decisions) for each in replays]
    walks = walks.assign(
        condition=walks["condition"].mask(is_other, OTHER_WALK),
        variant=("memory=" + memory + ",description=" + description).where(is_other, ""),
        outcome=[each and each.outcome for each in replays],
        calls=calls,
        requests=calls,
    )
    return walks, decisions_frame(walks, [each.decisions if each else [] for each in replays])


def _archive_rows(receipt: Receipt, conditions: list[str], temperature: float) -> Reference:
    """CoT, the probes and the CLIP baselines. CLIP is not sampled, so it gets the study's `temperature`."""
    predictions: list[Row] = []
    decisions: list[Row] = []
    marks = []
    if conditions and receipt.archive is None:
        text = "The authors' archive could not be had, so their CoT, probe and CLIP rows are missing."
        marks.append(Mark(f"{text} The archive setting can name a copy.", "note", conditions=conditions))
    for file, rows in archived_rows(receipt, conditions).items():
        if rows is None:
            text = f"Missing from the archive: {file.path}."
            marks.append(Mark(text, "note", conditions=file.conditions, minor=True))
        elif file.conditions == ("cot",):
            predictions += [_cot_row(row, serial, receipt) for serial, row in enumerate(rows)]
        elif "clip" in file.conditions:
            predictions += [row | {"temperature": temperature} for row in _clip_rows(rows, receipt)]
        else:
            decisions += _probe_rows(rows, file, receipt)
    return Reference(_archive_frame(predictions, receipt), _archive_frame(decisions, receipt), marks)


def _archive_frame(rows: list[Row], receipt: Receipt) -> pd.DataFrame:
    frame = pd.DataFrame([{"temperature": names.PAPER_TEMPERATURE, "image_id": None} | row for row in rows])
    ours = {"true_class": "label", "response": "reply", "expected_answer": "expected"}
    return _with_keys(frame.rename(columns=ours), receipt) if rows else frame


def _predicted(row: Row, serial: int, receipt: Receipt) -> Row:
    given = row["predicted_class"]
    return row | {"prediction": given if given in receipt.classes else NO_PREDICTION, "unit": -1 - serial}


def _cot_row(row: Row, serial: int, receipt: Receipt) -> Row:
    """Its image is named by a path on the authors' machine."""
    path = PurePosixPath(row["image_path"])
    number = path.stem.rsplit("_", 1)[-1]
    guesses = (path.stem, f"{path.parent.name}/{path.stem}", number, number.lstrip("0"), number.zfill(12))
    image = next((guess for guess in guesses if receipt.labels.get(guess) == row["true_class"]), None)
    return _predicted(row, serial, receipt) | {"condition": "cot", "image_id": image, "requests": 1}


def _clip_rows(rows: list[Row], receipt: Receipt) -> Iterator[Row]:
    """They have no image id, but follow the subset's order if their labels do."""
    for condition in names.CLIP_METHODS.values():
        block = [row for row in rows if row["method"] == condition]
        in_order = [row["true_class"] for row in block] == list(receipt.labels.values())
        for serial, (row, image) in enumerate(zip_longest(block, receipt.labels if in_order else [])):
            run = {"model": CLIP_MODEL, "condition": condition, "image_id": image, "requests": 0}
            yield _predicted(row, serial, receipt) | run


def _probe_rows(rows: list[Row], file: ResultFile, receipt: Receipt) -> Iterator[Row]:
    """Where the rows do not number their images, each question at the root starts another."""
    nodes = {node.text: node_path(answers) for answers, node in Tree.from_card(receipt.trees[""]).nodes()}
    serial = -1
    for row in (row for row in rows if file.model in ("", row["model"])):
        serial = row.get("image_index", serial + (row["depth"] == 0))
        is_resolved = row.get("resolved", row["predicted_answer"])
        yield row | {
            "condition": file.conditions[0],
            "arm": row.get("condition", ""),
            "unit": -1 - serial,
            "step": row["depth"],
            "node": nodes.get(row["question"]),
            "answer": row["predicted_answer"] or None,
            "verdict": "right" if row["correct"] else "wrong" if is_resolved else "unparsed",
        }

"""One dataset's run files and reference rows become its two long tables and their provenance."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from myopia.analysis import long_tables
from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, kind_of, stack, write_long_table
from myopia.analysis.results import Provenance, RunProvenance
from myopia.analysis.scoring import doubts_by_run, groups_note
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import write_text
from myopia.io.paths import LongTables
from myopia.marks import Mark, MarkKind
from myopia.methods.conditions import CONDITIONS, condition_of
from myopia.paper.lenient_reading import lenient_reading
from myopia.paper.names import OTHER_WALK, PAPER_DATASETS, ModelName
from myopia.paper.reference import read_reference
from myopia.records import NO_PREDICTION, Receipt, Record, Step, read_model, read_records
from myopia.trees.judging import Decision, LoggedStep, judge_step, judge_walk
from myopia.trees.strict_reading import read_strictly
from myopia.trees.tree import UNIDENTIFIED, Places, Tree

PARTIAL = "PARTIAL: built from the replies at hand, so runs may be unfinished."
SYNTHETIC_RELEASE = (
    "SYNTHETIC input: the whole release is a stand-in for the authors' files, its images and trees too."
)
_ORDER = ["model", "condition", "variant", "temperature", "prompt", "repeat", "unit"]
_ROWS_AT_ONCE = 20_000  # rows are Python objects until they are packed into a frame


def merge_dataset(
    config: Config, study: str, receipt_file: Path, shards: Sequence[Path], out: LongTables
) -> None:
    settings = config.studies[study]
    receipt = read_model(receipt_file, Receipt)
    reader = RunReader(receipt)
    predictions, decisions = reader.read(shards)
    names = dict.fromkeys([*settings.models, *(run.model for run in reader.runs)])
    titles = {name: model.title for name, model in config.models.items()}
    models = {name: ModelName(label=titles.get(name) or name, term=name) for name in names}
    marks, undecided_zeros = reader.marks, 0

    if settings.reference and receipt.dataset in PAPER_DATASETS and receipt.release is not None:
        limited = {
            condition: run_on
            for condition in settings.limits
            if (run_on := set(predictions.loc[predictions["condition"] == condition, "image_id"]))
        }
        reference = read_reference(study, settings, receipt, limited)
        predictions = stack([predictions, reference.predictions], PREDICTIONS)
        decisions = stack([decisions, reference.decisions], DECISIONS)
        models |= reference.models
        marks, undecided_zeros = [*reference.marks, *marks], reference.undecided_zeros
    if receipt.release and receipt.release.is_wholly_synthetic:
        marks.insert(0, Mark(text=SYNTHETIC_RELEASE, kind="synthetic"))

    predictions = _with_groups(predictions)
    doubts = doubts_by_run(predictions, receipt.classes, settings.temperatures[0])
    marks += [*(doubt.mark for doubt in doubts), *groups_note(predictions)]
    if config.partial:
        marks.append(Mark(PARTIAL, "partial"))
    images = len(receipt.selected)
    if receipt.dead:
        text = f"{len(receipt.dead)} of {images} images are left out because their URLs are gone."
        marks.append(Mark(f"{receipt.title}: {text}", "note"))
    provenance = Provenance(
        **receipt.model_dump(include=Provenance.model_fields.keys() - {"version"}),
        images=images,
        all_images=len(receipt.labels),
        undecided_zeros=undecided_zeros,
        full_sizes={name: min(images, settings.limits.get(name, images)) for name in settings.conditions},
        models=models,
        runs=reader.runs,
        marks=marks,
        doubts=doubts,
    )
    write_long_table(out.predictions[0], predictions)
    write_long_table(out.decisions[0], _with_both_readings(decisions, reader.tree_places))
    write_text(out.provenance[0], provenance.model_dump_json(indent=1) + "\n")


def _with_groups(predictions: pd.DataFrame) -> pd.DataFrame:
    """An image has the same group in every run, the authors' included."""
    named = predictions.loc[predictions["group"].notna(), ["image_id", "group"]].drop_duplicates()
    groups = dict(named.itertuples(index=False))
    if not groups:
        return predictions
    return predictions.assign(group=predictions["image_id"].astype("str").map(groups))


def _with_both_readings(decisions: pd.DataFrame, places: Mapping[str, Places]) -> pd.DataFrame:
    """For each reply that the paper's parser read, whether the strict reading takes it differently."""

    def differs(tree: str, node: str, reply: str, answer: str) -> bool:
        asked, _ = places[tree][node]
        return (asked.lead_for(read_strictly(reply, asked.offered.answers)) or "") != answer

    about = map(condition_of, decisions["condition"].unique())
    papers = [each.name for each in about if each.kind == "walk" and each.uses_matcher]
    is_read = decisions["condition"].isin([*papers, OTHER_WALK]) & (decisions["verdict"] != "mismatch")
    rows = decisions.loc[is_read & decisions["node"].notna(), ["tree", "node", "reply", "answer"]]
    kinds = rows.groupby([*rows], dropna=False).ngroup()  # the same few replies recur
    first = rows[~kinds.duplicated()].astype("str").fillna("")
    found = pd.Series([differs(*row) for row in first.to_numpy()], kinds[first.index], float)
    return decisions.assign(read_differently=kinds.map(found))


class RunReader:
    """Gives the same tables however the runs were split into files."""

    def __init__(self, receipt: Receipt) -> None:
        self._receipt = receipt
        self._positions = {image: position for position, image in enumerate(receipt.labels)}
        self._trees = {name: Tree.from_card(card) for name, card in receipt.trees.items()}
        self.tree_places = {name: tree.places() for name, tree in self._trees.items()}
        self._key_places: dict[tuple[Any, ...], Places] = {}  # by run, repeat and image
        self._seen: dict[tuple[Any, ...], dict[int, tuple[Path, int]]] = {}
        self._runs: dict[tuple[str, str, str], RunProvenance] = {}
        self._marks: set[tuple[str, str, str, MarkKind]] = set()
        self._steps: Counter[tuple[str, str]] = Counter()  # by model and condition
        self._steps_with_several_answers: Counter[tuple[str, str]] = Counter()
        self._pending: list[Record] = []
        self._keyed: list[Record] = []  # these wait, since a later file may hold their key
        self._predictions: list[pd.DataFrame] = []
        self._decisions: list[pd.DataFrame] = []

    def read(self, shards: Iterable[Path]) -> tuple[pd.DataFrame, pd.DataFrame]:
        for path in shards:
            for number, record in enumerate(read_records(path), start=1):
                if problem := self._problem(record) or self._repetition(record, path, number):
                    raise MyopiaError(f"{path}, row {number}: {problem}. Delete the file to have it rebuilt.")
                if self._receipt.image_sha256.get(record.image_id or "") not in (None, record.image_sha256):
                    raise MyopiaError(
                        f"The image {record.image_id} changed during the run. Run the workflow again."
                    )
                self._note(record)
                (self._keyed if CONDITIONS[record.condition].uses_traits else self._pending).append(record)
                if len(self._pending) == _ROWS_AT_ONCE:
                    self._pack()
        self._pending += self._keyed
        self._pack()
        return (
            stack(self._predictions, PREDICTIONS).sort_values(_ORDER),
            stack(self._decisions, DECISIONS).sort_values([*_ORDER, "arm", "step"]),
        )

    @property
    def runs(self) -> list[RunProvenance]:
        return [self._runs[key] for key in sorted(self._runs)]

    @property
    def marks(self) -> list[Mark]:
        marks = set(self._marks)
        for run in self.runs:
            if len(run.served) > 1:
                text = f"More than one model or provider served a run: {'; '.join(run.served)}."
                marks.add((text, run.model, run.condition, "note"))
        said = [Mark(text, kind, model, [name]) for text, model, name, kind in sorted(marks)]
        models = sorted({model for model, _ in self._steps_with_several_answers})
        return [*said, *map(self._several_answers_mark, models)]

    def _several_answers_mark(self, model: str) -> Mark:
        counts = {
            name: f"{several:,} of {self._steps[model, name]:,} in {name}"
            for (other, name), several in sorted(self._steps_with_several_answers.items())
            if other == model
        }
        text = (
            f"On {self._receipt.title}, some replies hold several answers, and one was taken: "
            f"{', '.join(counts.values())}."
        )
        return Mark(text=text, kind="note", model=model, conditions=tuple(counts), minor=True)

    def _problem(self, record: Record) -> str | None:
        receipt = self._receipt
        if record.condition not in CONDITIONS:
            return f'has the unknown condition "{record.condition}"'
        if record.label not in receipt.classes:
            return f"has the unknown label {record.label}"
        if record.prediction != NO_PREDICTION and record.prediction not in receipt.classes:
            return f"predicts the unknown class {record.prediction}"
        if kind_of(record) in ("walk", "probe") and record.tree not in self._trees:
            return f'uses the tree "{record.tree}", which {receipt.title} does not have'
        if record.image_id is None:
            return None if CONDITIONS[record.condition].images is None else "names no image"
        if record.image_id not in receipt.labels:
            return f'names image "{record.image_id}", which is not in {receipt.title}'
        if record.label != (label := receipt.labels[record.image_id]):
            return f'gives "{record.image_id}" the label {record.label}, not {label}'
        return None

    def _repetition(self, record: Record, path: Path, number: int) -> str | None:
        run = (record.model, record.condition, record.variant, record.arm)
        seen = self._seen.setdefault((*run, record.temperature, record.prompt, record.repeat), {})
        unit = self._unit(record)
        if unit in seen:
            return "repeats the key of {}, row {}".format(*seen[unit])
        seen[unit] = (path, number)
        return None

    def _unit(self, record: Record) -> int:
        return -1 - record.label if record.image_id is None else self._positions[record.image_id]

    def _note(self, record: Record) -> None:
        key = (record.model, record.condition, record.variant)
        if key not in self._runs:
            self._runs[key] = RunProvenance(model=key[0], condition=key[1], variant=key[2])
        run = self._runs[key]
        run.records += 1
        if record.fit:
            run.fits = sorted([*run.fits, record.fit], key=lambda fit: (fit.repeat, fit.fold or 0))
            if record.fit.tree and CONDITIONS[record.condition].uses_traits:
                places = Tree.from_card(record.fit.tree).places()
                self._key_places |= {(*key, record.repeat, image): places for image in record.fit.classified}
        if record.settings not in run.settings:
            run.settings.append(record.settings)
        if record.served != run.served:
            run.served = sorted({*run.served, *record.served})
        self._steps[record.model, record.condition] += len(record.steps)
        if several := sum(step.several_answers for step in record.steps):
            self._steps_with_several_answers[record.model, record.condition] += several
        # Most tables have a key for the tree, and none for the rest of the variant.
        marks = {mark.text: mark.kind for mark in record.marks}
        if others := record.variant.removeprefix(record.tree).strip(","):
            marks[f"Run with settings that the paper did not use: {others}."] = "off_protocol"
        self._marks.update((text, record.model, record.condition, kind) for text, kind in marks.items())

    def _pack(self) -> None:
        if not self._pending:
            return
        rows, decisions, judged_steps = [], [], []
        for record in self._pending:
            row = long_tables.prediction_row(record)
            row |= {"dataset": self._receipt.title, "unit": self._unit(record), "arm": record.arm}
            made: list[Decision] = []
            by_likeness = CONDITIONS[record.condition].decides == "by_likeness"  # it may ask several prompts
            if kind_of(record) == "walk" and record.steps:
                steps = [LoggedStep(s.question, s.reply, s.answer, read=True) for s in record.steps]
                tree = self._trees[record.tree]
                row["outcome"], made = judge_walk(tree, record.label, steps, lenient_reading)
                row["calls"] = len(made)
                if row["outcome"] == "correct" and record.reason == UNIDENTIFIED:
                    row["outcome"] = UNIDENTIFIED  # every answer was right, and the leaf is undecided
            elif kind_of(record) in ("search", "probe") or (by_likeness and len(record.steps) > 1):
                made = [self._judged(record, step) for step in record.steps]
            rows.append(row)
            decisions.append(made)
            judged_steps += record.steps[: len(made)]
        frame = pd.DataFrame(rows)
        predicted = [kind_of(record) != "probe" for record in self._pending]
        asked = long_tables.decisions_frame(frame, decisions).join(long_tables.step_details(judged_steps))
        self._predictions.append(stack([frame.loc[predicted]], PREDICTIONS))
        self._decisions.append(stack([asked], DECISIONS))
        self._pending = []

    def _judged(self, record: Record, step: Step) -> Decision:
        if CONDITIONS[record.condition].uses_tree:
            places = self.tree_places.get(record.tree, {})
        else:
            image = (record.model, record.condition, record.variant, record.repeat, record.image_id)
            places = self._key_places.get(image, {})
        return judge_step(places, record.label, step)

"""Everything that a study found, in the one form that all analysis takes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel

from myopia.analysis.long_tables import DECISIONS, ENTRY, FREE_TEXT, PREDICTIONS, read_long_table, stack
from myopia.analysis.scoring import Doubt, accuracy, by_image, in_short
from myopia.analysis.statistics import ALONE, difference
from myopia.config.checks import run_named
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.paths import LongTables
from myopia.marks import Mark, WholeMark
from myopia.methods.conditions import (
    CONDITIONS,
    condition_of,
    conditions_with,
    first_tree,
    first_zero_shot,
    label_of,
)
from myopia.paper.names import CONDITIONS_OF_2025, DATASETS_OF_2025, OTHER_WALK, PAPER_STUDY, ModelName
from myopia.records import FitSummary, SourceReceipt, read_model
from myopia.trees.tree import Tree

Entry = tuple[str, ...]  # the values of ENTRY
RunKey = tuple[str, str, str]  # model, condition and tree
MAX_DOUBTS_IN_FULL = 2


class RunProvenance(BaseModel):
    model: str
    condition: str
    variant: str = ""
    records: int = 0
    settings: list[dict[str, Any]] = []  # each distinct set that was requested
    served: list[str] = []
    fits: list[FitSummary] = []


class Provenance(BaseModel):
    """One dataset in one study: what its rows mean and where they came from."""

    version: int = 2
    dataset: str
    title: str
    classes: dict[int, str]
    trees: dict[str, dict[str, Any]] = {}  # `Tree.to_card` by name; "" is the dataset's own
    traits: dict[str, dict[int, list[str]]] = {}  # the answers that each question allows, by label
    images: int  # within the study's limit, dead ones included
    full_sizes: dict[str, int] = {}  # by condition
    all_images: int | None = None  # before any limit
    dead: list[str] = []
    undecided_zeros: int = 0  # reference rows whose "0" may be a reply, or mean that they were not run
    models: dict[str, ModelName] = {}  # in table order
    runs: list[RunProvenance] = []
    release: SourceReceipt | None = None
    archive: SourceReceipt | None = None
    own_files: dict[str, str] = {}
    marks: list[WholeMark] = []
    doubts: list[Doubt] = []  # each has its mark in `marks`


@dataclass(frozen=True, eq=False)
class Results:
    """`dataset`, `model` and `condition` are categories in table order, so grouping by them sorts them."""

    study: str
    predictions: pd.DataFrame
    decisions: pd.DataFrame
    datasets: Mapping[str, Provenance]  # by title, as in the `dataset` column
    temperature: float  # the primary one
    # Keep to the paper's excerpts: the first model's cost frontier, and the top of the first tree in Table 5.
    as_published: bool = False
    compared: Sequence[tuple[RunKey, RunKey]] = ()  # the study's own pairs; no model stands for each
    # The conditions that the paper's tables call ZS and Tree. Others stand in where a study lacks these two.
    zero_shot: str = "zero_shot"
    tree: str = "tree"
    asked: Sequence[str] = ()  # the study's conditions, which may not all have results yet
    _differences: dict[tuple[Entry, Entry], dict[str, float]] = field(default_factory=dict, init=False)

    @cached_property
    def present(self) -> list[str]:
        """The conditions that have results."""
        rows = (self.predictions, self.decisions)
        return list(dict.fromkeys(name for each in rows for name in each["condition"].unique()))

    @cached_property
    def conditions(self) -> list[str]:
        return [name for name in dict.fromkeys([*self.asked, *self.present]) if name != OTHER_WALK]

    @cached_property
    def ranked(self) -> list[str]:
        """The conditions that are methods of classifying, as against controls, probes and the sweep."""
        return [name for name in self.conditions if condition_of(name).ranked]

    @property
    def scored(self) -> list[str]:
        return [*self.ranked, *conditions_with(control=True)]

    @cached_property
    def models(self) -> dict[str, ModelName]:
        names = {model: name for dataset in self.datasets.values() for model, name in dataset.models.items()}
        return {model: names[model] for model in self.predictions["model"].cat.categories}

    @cached_property
    def reference_models(self) -> set[str]:
        rows = (self.predictions, self.decisions)
        return {name for each in rows for name in each.loc[each["source"] == "reference", "model"].unique()}

    @property
    def has_both_sources(self) -> bool:
        return bool(self.reference_models and self.models.keys() - self.reference_models)

    def label(self, model: str) -> str:
        return self.models[model].label if model in self.models else model

    def class_names(self, rows: pd.DataFrame, column: str = "label") -> list[str | None]:
        classes = zip(rows["dataset"], rows[column], strict=True)
        return [self.datasets[title].classes.get(label) for title, label in classes]

    def run(self, entry: Entry) -> RunProvenance:
        """It is bare for the authors' rows."""
        runs = (r for r in self.datasets[entry[0]].runs if (r.model, r.condition, r.variant) == (*entry[1:],))
        return next(runs, RunProvenance(model=entry[1], condition=entry[2]))

    def fits(self, entry: Entry) -> list[FitSummary]:
        """A fit that several files hold comes once."""
        return list({(fit.repeat, fit.fold, *fit.classified): fit for fit in self.run(entry).fits}.values())

    def is_of_2025(self, title: str, model: str, condition: str) -> bool:
        """Whether it is an authors' run that keeps its published name beside runs of the newer protocol."""
        is_older = condition in CONDITIONS_OF_2025 and self.datasets[title].dataset in DATASETS_OF_2025
        return is_older and self.has_both_sources and model in self.reference_models

    def accuracies(self, conditions: Collection[str]) -> pd.DataFrame:
        """The `accuracy` of each method or control at the primary temperature, and whether it is `full`."""
        return self._accuracies[self._accuracies["condition"].isin(conditions)].reset_index(drop=True)

    @cached_property
    def _accuracies(self) -> pd.DataFrame:
        runs = accuracy(self.primary(self.predictions, self.scored, repeats=True), ENTRY)
        return runs.assign(full=self.is_full(runs))

    @cached_property
    def scores(self) -> dict[Entry, pd.Series]:
        """By `unit`, the share of repeats in which a method or control is right on each known image."""
        rows = self.primary(self.predictions, self.scored, repeats=True)
        runs = by_image(rows[rows["image_id"].notna()], ENTRY).groupby(ENTRY)
        return {entry: run.set_index("unit")["correct"] for entry, run in runs}

    def difference(self, entry: Entry, rival: Entry) -> dict[str, float]:
        """On the images that both runs have. It is empty if there are none."""
        if (entry, rival) not in self._differences and {entry, rival} <= self.scores.keys():
            ours, theirs = self.scores[entry].align(self.scores[rival], join="inner")
            groups = self.groups.get(entry[0], pd.Series(dtype=int)).reindex(ours.index, fill_value=ALONE)
            if len(ours):
                self._differences[entry, rival] = difference(ours.to_numpy(), theirs.to_numpy(), groups)
        return self._differences.get((entry, rival), {})

    @cached_property
    def trees(self) -> dict[tuple[str, str], Tree]:
        """By dataset title and tree name."""
        cards = ((title, *each) for title, dataset in self.datasets.items() for each in dataset.trees.items())
        return {(title, name): Tree.from_card(card) for title, name, card in cards}

    @cached_property
    def groups(self) -> dict[str, pd.Series]:
        """By dataset, where it has groups: a number for the group of each `unit` that is not alone."""
        grouped = self.predictions.loc[self.predictions["group"].notna(), ["dataset", "unit", "group"]]
        return {
            title: pd.Series(pd.factorize(rows["group"])[0], rows["unit"])
            for title, rows in grouped.drop_duplicates(["dataset", "unit"]).groupby("dataset")
        }

    def primary(self, rows: pd.DataFrame, conditions: Collection[str], repeats: bool = False) -> pd.DataFrame:
        """Predictions or decisions of these conditions at the primary temperature, in the first repeat."""
        wanted = rows["condition"].isin(conditions) & (rows["temperature"] == self.temperature)
        return rows[wanted if repeats else wanted & (rows["repeat"] == 0)]

    def is_full(self, cells: pd.DataFrame) -> pd.Series:
        """The coverage rule: whether each cell's `n` is at least 90% of a full pass."""
        sizes = [
            self.datasets[title].full_sizes.get(condition, self.datasets[title].images)
            for title, condition in zip(cells["dataset"], cells["condition"], strict=True)
        ]
        covered = covers(cells["n"], pd.Series(sizes, index=cells.index, dtype="int64"))
        return covered | cells["condition"].isin(conditions_with(always_full=True))

    def subsets(self, conditions: Collection[str]) -> dict[str, str]:
        """In words, the images that these conditions had of each dataset that they did not have whole."""
        found = {}
        for title, dataset in self.datasets.items():
            sizes = {name: size for name, size in dataset.full_sizes.items() if name in conditions}
            fewer = [f"{label_of(name)} on {size:,}" for name, size in sizes.items() if size < dataset.images]
            if dataset.all_images and (fewer or dataset.images < dataset.all_images):
                found[title] = ", ".join([f"{dataset.images:,} of {dataset.all_images:,} images", *fewer])
        return found

    @cached_property
    def doubted(self) -> dict[Entry, str]:
        """The fault of each doubtful run at the primary temperature."""
        return {
            (title, *doubt.run): doubt.fault
            for title, dataset in self.datasets.items()
            for doubt in dataset.doubts
            if doubt.temperature == self.temperature
        }

    def marks_of(self, entry: Entry) -> list[Mark]:
        title, model, condition, variant = entry
        dataset, is_reference = self.datasets[title], model in self.reference_models
        # A mark names no variant or temperature, and so also concerns runs that it is not about.
        others = {d.text for d in dataset.doubts if (d.variant, d.temperature) != (variant, self.temperature)}
        return [m for m in dataset.marks if m.concerns([condition], model, is_reference) and m not in others]

    def marks(self, conditions: Collection[str] | None = None, in_full: bool = False) -> list[Mark]:
        """What must be said beside a result that reads these conditions, or any, the gravest first.

        Each sentence comes once. Unless they are wanted `in_full`, many doubts are joined.
        """
        doubts = {
            title: [doubt for doubt in dataset.doubts if doubt.mark.concerns(conditions)]
            for title, dataset in self.datasets.items()
        }
        joined = {doubt.text for found in doubts.values() for doubt in found}
        if in_full or len(joined) <= MAX_DOUBTS_IN_FULL:
            doubts, joined = {}, set()
        alike: dict[str, list[Mark]] = {}
        for mark in (mark for dataset in self.datasets.values() for mark in dataset.marks):
            if mark.concerns(conditions) and mark not in joined:
                alike.setdefault(mark.text, []).append(mark)
        marks = [same[0].but(text=self._attributed(t, [m.model for m in same])) for t, same in alike.items()]
        marks += in_short(doubts, {model: self.label(model) for model in self.models}, self.temperature)
        if subsets := self.subsets(self.conditions if conditions is None else conditions):
            sizes = "; ".join(f"{title}, {size}" for title, size in subsets.items())
            marks.append(Mark(f"A subset: {sizes}.", "subset"))
        return sorted(marks, key=lambda mark: mark.gravity)

    def _attributed(self, text: str, models: Sequence[str]) -> str:
        unnamed = [self.label(model) for model in dict.fromkeys(models) if not text.startswith(model)]
        return f"{', '.join(unnamed)}: {text}" if unnamed and len(self.models) > 1 else text


def covers(n: Any, size: Any) -> Any:
    """Whether `n` images are at least 90% of `size`. Both are numbers or columns."""
    return 10 * n >= 9 * size


def load_results(config: Config, study: str, files: LongTables, free_text: bool = True) -> Results:
    """Without `free_text` the long tables lack their replies and probabilities, which no statistic needs."""
    settings = config.studies[study]
    datasets: dict[str, Provenance] = {}
    for path in files.provenance:
        new = read_model(path, Provenance)
        if other := datasets.get(new.title):
            raise MyopiaError(f'{other.dataset} and {new.dataset} share the title "{new.title}". Change one.')
        datasets[new.title] = new
    ran = [run.condition for dataset in datasets.values() for run in dataset.runs]
    orders = {
        "dataset": list(datasets),
        "model": list(dict.fromkeys(model for dataset in datasets.values() for model in dataset.models)),
        "condition": list(dict.fromkeys([*CONDITIONS, *ran, OTHER_WALK])),
    }

    def load(paths: Iterable[Path], columns: Mapping[str, str]) -> pd.DataFrame:
        wanted = {name: dtype for name, dtype in columns.items() if free_text or name not in FREE_TEXT}
        rows = stack([read_long_table(path, wanted) for path in paths], wanted)
        return rows.assign(**{name: rows[name].cat.set_categories(order) for name, order in orders.items()})

    return Results(
        study,
        load(files.predictions, PREDICTIONS),
        load(files.decisions, DECISIONS),
        datasets,
        settings.temperatures[0],
        as_published=study == PAPER_STUDY,
        compared=[(run_named(first), run_named(second)) for first, second in settings.compare],
        zero_shot=first_zero_shot(settings.conditions) or "zero_shot",
        tree=first_tree(settings.conditions) or "tree",
        asked=settings.conditions,
    )

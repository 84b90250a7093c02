"""Everything that a study found, in the one form that all analysis takes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from pydantic import BaseModel

from myopia.analysis.doubts import Doubt, in_short
from myopia.analysis.statistics import ALONE
from myopia.marks import Mark, WholeMark
from myopia.methods.conditions import CONDITIONS
from myopia.records import FitSummary, SourceReceipt
from myopia.trees.tree import Tree

WALKS = [name for name, condition in CONDITIONS.items() if condition.kind == "walk"]
RunKey = tuple[str, str, str]  # model, condition and tree
POOLED = "pooled"
MAX_DOUBTS_IN_FULL = 2
_ALWAYS_FULL = [name for name, condition in CONDITIONS.items() if condition.always_full]


class RunProvenance(BaseModel):
    model: str
    condition: str
    variant: str = ""
    records: int = 0
    settings: list[dict[str, Any]] = []  # each distinct set that was requested
    served: list[str] = []
    fits: list[FitSummary] = []


class ModelName(BaseModel):
    label: str  # as tables print it
    term: str  # as a regression names its indicator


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

    @cached_property
    def models(self) -> dict[str, ModelName]:
        names = {model: name for dataset in self.datasets.values() for model, name in dataset.models.items()}
        return {model: names[model] for model in self.predictions["model"].cat.categories}

    @cached_property
    def trees(self) -> dict[tuple[str, str], Tree]:
        """By dataset title and tree name."""
        return {
            (title, name): Tree.from_card(card)
            for title, dataset in self.datasets.items()
            for name, card in dataset.trees.items()
        }

    @cached_property
    def groups(self) -> dict[str, pd.Series]:
        """By dataset, where it has groups: a number for the group of each `unit` that is not alone."""
        if "group" not in self.predictions:
            return {}
        grouped = self.predictions.loc[self.predictions["group"].notna(), ["dataset", "unit", "group"]]
        return {
            title: pd.Series(pd.factorize(rows["group"])[0], rows["unit"])
            for title, rows in grouped.drop_duplicates(["dataset", "unit"]).groupby("dataset")
        }

    def groups_of(self, rows: pd.DataFrame) -> pd.Series:
        """The group of each row's image, which decisions do not name themselves."""
        found = pd.Series(ALONE, rows.index)
        for title, groups in self.groups.items():
            found = found.mask(rows["dataset"] == title, groups.reindex(rows["unit"], fill_value=ALONE).array)
        return found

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
        return covered | cells["condition"].isin(_ALWAYS_FULL)

    def marks(self, conditions: Collection[str] | None = None, reference: bool = True) -> list[str]:
        return [mark.text for mark in self.said_beside(conditions, reference)]

    def said_beside(self, conditions: Collection[str] | None = None, reference: bool = True) -> list[Mark]:
        """What must be said beside a result that reads these conditions, or any. Many doubts are joined."""
        doubted = {
            title: [doubt for doubt in dataset.doubts if doubt.mark.concerns(conditions, reference=reference)]
            for title, dataset in self.datasets.items()
        }
        texts = [doubt.text for found in doubted.values() for doubt in found]
        if len(texts) <= MAX_DOUBTS_IN_FULL:
            return self.said_in_full(conditions, reference)
        labels = {model: name.label for model, name in self.models.items()}
        others = self.said_in_full(conditions, reference, leaving_out=set(texts))
        return sorted([*in_short(doubted, labels, self.temperature), *others], key=lambda mark: mark.gravity)

    def said_in_full(
        self,
        conditions: Collection[str] | None = None,
        reference: bool = True,
        leaving_out: Collection[str] = (),
    ) -> list[Mark]:
        """Each sentence comes once."""
        alike: dict[str, list[Mark]] = {}
        marks = [mark for each in self.datasets.values() for mark in each.marks if mark not in leaving_out]
        for mark in sorted(marks, key=lambda mark: mark.minor):
            if mark.concerns(conditions, reference=reference):
                alike.setdefault(mark.text, []).append(mark)
        return [
            group[0].but(text=self._attributed(text, [mark.model for mark in group]))
            for text, group in alike.items()
        ]

    def _attributed(self, text: str, models: Sequence[str]) -> str:
        unnamed = [
            self.models[model].label
            for model in dict.fromkeys(models)
            if model and not text.startswith(model)
        ]
        return f"{', '.join(unnamed)}: {text}" if unnamed and len(self.models) > 1 else text


def covers(n: Any, size: Any) -> Any:
    """Whether `n` images are at least 90% of `size`. Both are numbers or columns."""
    return 10 * n >= 9 * size


def with_pooled(counts: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Add the sums over models as the model `pooled`, and sort by the keys."""
    sums = counts.drop(columns="model").groupby([key for key in keys if key != "model"], as_index=False).sum()
    models = pd.CategoricalDtype(list(dict.fromkeys([*counts["model"].cat.categories, POOLED])))
    both = [part.astype({"model": models}) for part in (counts, sums.assign(model=POOLED))]
    return pd.concat(both).sort_values(keys, kind="stable", ignore_index=True)

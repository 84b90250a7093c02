"""One dataset's run files and reference rows become its two long tables and their provenance."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from myopia.analysis.long_tables import DECISIONS, PREDICTIONS, stack, write_long_table
from myopia.analysis.results import Provenance
from myopia.analysis.scoring import doubts_by_run, groups_note
from myopia.config.schema import Config
from myopia.io.files import write_text
from myopia.io.paths import LongTables
from myopia.marks import Mark
from myopia.methods.selection import condition_of
from myopia.paper.names import OTHER_WALK, PAPER_DATASETS, ModelName
from myopia.paper.reference import read_reference
from myopia.records import Receipt, read_model
from myopia.trees.strict_reading import read_strictly
from myopia.trees.tree import Places
from myopia.workflow.merge_runs import RunReader

PARTIAL = "PARTIAL: built from the replies at hand, so runs may be unfinished."
SYNTHETIC_RELEASE = (
    "SYNTHETIC input: the whole release is a stand-in for the authors' files, its images and trees too."
)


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

    images = len(receipt.selected)
    provenance = Provenance(
        **receipt.model_dump(include=Provenance.model_fields.keys() - {"version", "marks"}),
        images=images,
        all_images=len(receipt.labels),
        undecided_zeros=undecided_zeros,
        full_sizes={name: min(images, settings.limits.get(name, images)) for name in settings.conditions},
        models=models,
        runs=reader.runs,
        marks=[*marks, *_dataset_marks(config, receipt)],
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


def _dataset_marks(config: Config, receipt: Receipt) -> list[Mark]:
    marks = [Mark(text=PARTIAL, kind="partial")] if config.partial else []
    if receipt.dead:
        count = f"{len(receipt.dead)} of {len(receipt.selected)}"
        text = f"{receipt.title}: {count} images are left out because their URLs are gone."
        marks.append(Mark(text=text, kind="note"))
    return marks + receipt.marks

"""Keys on an expert's table and real photos, beside naming the species and beside their controls.

Usage: birds.py FOLDER [MODEL]. Run it in a scratch folder, whose journal keeps the embeddings.

FOLDER has labels.csv (image, label, split), traits-modal.csv, traits.csv and sixteen.txt, which lists some
of the species. Everything is fitted on the split `train` and scored on `test`.
"""

import logging
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

import myopia
from myopia.trees.drawing import couplets

FOLDER = Path(sys.argv[1]).resolve()
MODEL = {"id": sys.argv[2] if len(sys.argv) > 2 else "google/siglip2-base-patch16-224", "backend": "clip"}
PHOTOS = pd.read_csv(FOLDER / "labels.csv")
TRAIN, TEST = (PHOTOS[PHOTOS["split"] == split] for split in ("train", "test"))
SPECIES = np.random.default_rng(0).permutation(sorted(set(PHOTOS["label"]))).tolist()
MODAL = pd.read_csv(FOLDER / "traits-modal.csv", index_col="class")


def dataset(photos: pd.DataFrame, table: pd.DataFrame) -> myopia.Dataset:
    """Its classes are the table's, whether or not they have photos."""
    photos[["image", "label"]].to_csv("birds.csv", index=False)
    table.to_csv("birds.traits.csv")
    return myopia.load_dataset(
        "birds.csv", images=FOLDER, traits="birds.traits.csv", classes=sorted(table.index)
    )


def of(photos: pd.DataFrame, species: list[str]) -> pd.DataFrame:
    return photos[photos["label"].isin(species)]


def falsified(table: pd.DataFrame) -> pd.DataFrame:
    order = [name for name in SPECIES if name in table.index]
    return table.loc[order].set_axis(pd.Index([*order[1:], order[0]], name="class"))


def show(what: str, rows: pd.DataFrame, more: str = "") -> None:
    score = myopia.score(rows).iloc[0]
    interval = f"[{score['ci_low']:.0f}, {score['ci_high']:.0f}] of {score['n']}"
    print(f"  {what:44} {score['accuracy']:5.1f} {interval}  {more}", flush=True)


def naming(table: pd.DataFrame, test: pd.DataFrame = TEST) -> None:
    show(
        "Name the species", myopia.run("zero_shot_scored", MODEL, dataset(of(test, list(table.index)), table))
    )


def fitted(
    what: str,
    method: str,
    table: pd.DataFrame,
    train: pd.DataFrame = TRAIN,
    test: pd.DataFrame = TEST,
    **study: str,
) -> pd.DataFrame:
    fit_on, started = dataset(of(train, list(table.index)), table), time.process_time()
    classifier = myopia.fit(method, MODEL, fit_on, **study)
    more = f"fit in {time.process_time() - started:.0f} s of CPU"
    rows = classifier.evaluate(dataset(of(test, list(table.index)), table))
    if "key" in method:
        classifier.save("birds.key.yaml")
        key = couplets(myopia.load_tree("birds.key.yaml"))
        leaves = sum(lead.goes_to is None for couplet in key for lead in couplet.leads)
        more += f", {leaves / len(table):.2f} leaves a species"
        more += f", up to {max(len(each.leads) for each in key)} leads"
    show(what, rows, more)
    return rows.assign(name=rows["label"].map(dict(enumerate(sorted(table.index)))))


def true_answers(rows: pd.DataFrame) -> float:
    steps = [(row.name, step) for row in rows.itertuples() for step in row.steps]
    return 100 * float(np.mean([MODAL.loc[name, step["question"]] == step["answer"] for name, step in steps]))


logging.disable(logging.WARNING)
for photos in (TRAIN, TEST):  # so that the fits are timed with the photos embedded
    myopia.run("zero_shot_scored", MODEL, dataset(photos, MODAL))

for species in ((FOLDER / "sixteen.txt").read_text().splitlines(), SPECIES):
    table = MODAL.loc[species]
    print(f"{len(species)} species, in percent")
    naming(table)
    fitted("Key, by captions", "tree_key", table)
    fitted("Key, learned", "tree_key_learned", table)
    fitted("Key, learned with no labels", "tree_key_learned", table, fit_labels="model")
    fitted("All traits, learned", "all_traits_learned", table)
    fitted("Control: key, learned from a false table", "tree_key_learned", falsified(table))
    several = pd.read_csv(FOLDER / "traits.csv", index_col="class").loc[species]
    fitted("Key, learned from traits.csv", "tree_key_learned", several)

unseen = SPECIES[::5]
seen, new = TRAIN[~TRAIN["label"].isin(unseen)], of(TEST, unseen)
print(f"{len(unseen)} species with no photo in the fit, among all {len(SPECIES)}")
fitted("Key, learned", "tree_key_learned", MODAL, seen, new)
fitted("Control: key, learned from a false table", "tree_key_learned", falsified(MODAL), seen, new)
learned = fitted("All traits, learned", "all_traits_learned", MODAL, seen, new)
captions = fitted("All traits, by captions", "all_traits", MODAL, seen, new)
commonest = 100 * (MODAL.loc[unseen] == MODAL.drop(unseen).mode().iloc[0]).mean(axis=None)
print(
    f"  Their answers that are true: {true_answers(learned):.1f} learned, {true_answers(captions):.1f} by "
    f"captions, {commonest:.1f} by the commonest answer"
)

counts = dict(zip(SPECIES, np.resize([8, 4, 2, 1, 0], len(SPECIES)), strict=True))
lopsided = [each[each.groupby("label").cumcount() < each["label"].map(counts)] for each in (TRAIN, TEST)]
print("Lopsided photos: 8, 4, 2, 1 or none of a species")
naming(MODAL, lopsided[1])
fitted("Key, learned", "tree_key_learned", MODAL, *lopsided)
fitted("Key, learned with no labels", "tree_key_learned", MODAL, *lopsided, fit_labels="model")

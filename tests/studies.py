"""Studies built without the workflow: the paper's on the stand-in release, and a toy one from records."""

import base64
import csv
import gzip
import json
import random
import re
from itertools import product

import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis import results
from myopia.analysis.long_tables import as_records
from myopia.analysis.verdicts import verdicts
from myopia.config.schema import Config, StudyConfig
from myopia.io.files import write_text
from myopia.io.paths import Layout
from myopia.methods.conditions import CONDITIONS
from myopia.paper import verify
from myopia.paper.names import ARCHIVE_CONDITIONS, TREE_HALVES, ZERO_SHOT_HALVES
from myopia.records import FitSummary, QuestionWorth, Receipt, Record, SourceReceipt, Step, TraitScore
from myopia.report import study_report as report
from myopia.report.exploration import Report
from myopia.report.images import Picture
from myopia.tables import build
from myopia.tables.catalogue import tables_for
from myopia.trees.tree import Leaf, Node, Tree, node_path
from myopia.workflow.merge import merge_dataset
from myopia.workflow.planning.plan import Plan

TITLES = {"gtsrb": "GTSRB", "mnist": "MNIST", "cifar10": "CIFAR-10", "mscoco": "MSCOCO"}
PAPER = StudyConfig(
    datasets=list(TITLES),
    conditions=[*ZERO_SHOT_HALVES, *TREE_HALVES, "prompt_sweep", *ARCHIVE_CONDITIONS],
    temperatures=[0.7, 0],
    reference=True,
)


def release_receipt(shared, dataset, **changes):
    release = shared / "release"
    images = pq.read_table(
        release / "data" / dataset / "test.parquet", columns=["image_id", "label"]
    ).to_pydict()
    card = json.loads((release / "trees" / f"{dataset}.json").read_text())
    return Receipt(
        dataset=dataset,
        title=TITLES[dataset],
        classes=json.loads((release / "data" / dataset / "class_names.json").read_text()),
        labels=dict(zip(images["image_id"], images["label"], strict=True)),
        selected=images["image_id"],
        trees={"": Tree.from_card(card if "root" in card else {"root": card}).to_card()},
        release=SourceReceipt(source="stand-in", folder=str(release)),
        archive=SourceReceipt(source="stand-in", folder=str(shared / "archive-synthetic"), synthetic=True),
    ).model_copy(update=changes)


def merge_study(root, name, study, receipts, records=(), partial=False, models=None):
    """Write the receipts and one run file for each dataset, and merge them. Gives (config, name, layout)."""
    config, layout = Config(studies={name: study}, partial=partial, models=models or {}), Layout(name, root)
    for receipt in receipts:
        write_text(layout.receipt(receipt.dataset), receipt.model_dump_json())
        shard = layout.shard(receipt.dataset, "all", "all", "0")
        write_text(
            shard, "".join(f"{r.model_dump_json()}\n" for r in records if r.dataset == receipt.dataset)
        )
        merge_dataset(
            config, name, layout.receipt(receipt.dataset), [shard], layout.long_tables([receipt.dataset])
        )
    return config, name, layout


def _long_tables(config, name, layout):
    return config, name, layout.long_tables(config.studies[name].datasets)


def _outputs(kind, config, name, layout):
    return [layout.root / path for path in getattr(Plan(config, None), kind)(name)]


# The steps after the merge, on the files that their rules name. Each takes what `merge_study` gives.


def load_results(*study, **options):
    return results.load_results(*_long_tables(*study), **options)


def build_tables(*study):
    build.build_tables(
        *_long_tables(*study), _outputs("tables", *study), study[2].headline, study[2].laid_out
    )


def build_figures(*study):
    from myopia.figures.build import build_figures  # tables must build without matplotlib

    build_figures(*_long_tables(*study), _outputs("figures", *study))


def build_report(*study):
    layout = study[2]
    figures = [path for path in _outputs("figures", *study) if path.exists()]
    verification = layout.verify("csv") if layout.verify("csv").exists() else None
    if not layout.laid_out.exists():
        build_tables(*study)
    report.build_report(*_long_tables(*study), layout.laid_out, figures, verification, layout.report)


def report_data(results, root):
    """What a report with no pictures holds for its scripts, by the name of the part."""
    built = Report(results, as_records(verdicts(results)))
    for title in results.datasets:
        built.add_dataset(title, lambda images: [Picture()] * len(images))
    built.write(root / "report.html", [], {})
    parts = re.findall(r'id="([^"]+)">(H4sI[^<]*)<', (root / "report.html").read_text())
    return {name: json.loads(gzip.decompress(base64.b64decode(packed))) for name, packed in parts}


def write_verification(config, layout):
    tables, provenance = layout.folder.glob("tables/*.csv"), layout.folder.glob("provenance/*.json")
    verify.write_verification(list(tables), list(provenance), layout.verify("csv"), layout.verify("md"))


def verification_summary(layout):
    return verify.verification_summary(layout.verify("csv"), layout.verify("md"))


def paper_study(root, shared):
    return merge_study(root, "paper", PAPER, [release_receipt(shared, dataset) for dataset in TITLES])


CLASSES = {0: "cat", 1: "dog", 2: "car", 3: "ship"}
TREE = Tree(
    Node(
        "Is it alive?",
        {
            "yes": Node("Does it bark?", {"yes": Leaf(1), "no": Leaf(0)}),
            "no": Node("Where does it travel?", {"road": Leaf(2), "water": Leaf(3)}),
        },
    ),
    names=CLASSES,
)
CHAIN = Tree(
    Node(
        "Does it purr?",
        {
            "yes": Leaf(0),
            "no": Node("What moves it?", {"legs": Leaf(1), "wheels": Leaf(2), "sails": Leaf(3)}),
        },
    ),
    names=CLASSES,
)
TREES = {"": TREE, "chain": CHAIN}
ARMS = {"global_list_probe": ["local_list", "global_list"], "numbered_probe": ["free_form", "constrained"]}


def toy_receipt(images=20, **changes):
    """Image i is `i<i>`, of class i mod 4."""
    labels = {f"i{image}": image % 4 for image in range(images)}
    trees = {name: tree.to_card() for name, tree in TREES.items()}
    receipt = Receipt(
        dataset="toy", title="Toy", classes=CLASSES, labels=labels, selected=list(labels), trees=trees
    )
    assert changes.keys() <= Receipt.model_fields.keys()
    return receipt.model_copy(update=changes)


def toy_record(condition, image, prediction=None, tree="", **changes):
    """The record of a model that takes the image for `prediction`; by default for what it is."""
    label = image % 4
    prediction = label if prediction is None else prediction
    kind = CONDITIONS[condition].kind
    if kind in ("single", "embedding"):
        steps = [Step(question="Which class?", reply=str(prediction), answer=CLASSES.get(prediction))]
    elif prediction == -1:
        steps = [Step(question=TREES[tree].root.text, reply="It is unclear.", answer=None, node="/")]
    else:
        steps, taken = [], []
        for node, on_path in TREES[tree].true_path(label if kind == "probe" else prediction):
            answer = (node.answers_for(prediction) or [on_path])[0]
            steps.append(Step(question=node.text, reply=f"{answer}.", answer=answer, node=node_path(taken)))
            taken.append(on_path)
    fields = {
        "dataset": "toy",
        "image_id": None if condition == "label_probe" else f"i{image}",
        "label": label,
        "prediction": -1 if kind == "probe" else prediction,
        "steps": [] if kind == "embedding" else steps,
        "model": "clipper" if kind == "embedding" else "small",
        "condition": condition,
        "variant": tree,
        "tree": tree,
        "requests": 0 if kind == "embedding" else len(steps),
    }
    return Record(**fields | changes)


def toy_study(root, records, receipt=None, partial=False, **settings):
    used = {
        "datasets": ["toy"],
        "models": list(dict.fromkeys(record.model for record in records)) or ["small"],
        "conditions": list(dict.fromkeys(record.condition for record in records)),
    }
    return merge_study(
        root, "mine", StudyConfig(**used | settings), [receipt or toy_receipt()], records, partial
    )


def run(condition, right, images=20, **settings):
    """Right on the first images, and wrong at the root on the others."""
    return [toy_record(condition, i, None if i < right else (i + 2) % 4, **settings) for i in range(images)]


class tables:
    """The tables of a toy study by name, each built when it is asked for."""

    def __init__(self, root, records, **settings):
        config, name, layout = toy_study(root, records, **settings)
        self.study, self.results = config.studies[name], load_results(config, name, layout)

    def __getitem__(self, name):
        assert name in tables_for(self.study)
        return build.study_table(name, self.results)


def values(table):
    at = table.tidy.header.index("value")
    return {tuple(row[:at]): row[at] for row in table.tidy.rows}


def rows(table):
    return table.tidy.records


def toy_fit(**changes):
    """Of a key, which is CHAIN."""
    fields = {
        "images": 18,
        "basis": "exact",
        "classified": [f"i{image}" for image in range(20)],
        "tree": CHAIN.to_card(),
        "traits": [TraitScore(question="Does it purr?", allowed={0: 4, 1: 2}, asked={0: 5, 1: 5})],
        "random_keys": [3, 5, 5, 6, 9],
    }
    return FitSummary(**fields | changes)


def every_condition(images=20, models=("small",), trees=("",), repeats=1):
    """Records of all conditions, from models that err at random."""
    chance = random.Random(0)
    records = []
    for name, condition in CONDITIONS.items():
        runs = product(
            ["clipper"] if condition.kind == "embedding" else models,
            trees if condition.uses_tree else [""],
            ARMS.get(name, [""]),
            range(3 if name == "prompt_sweep" else 1),
            range(repeats if condition.sampled else 1),
        )
        for model, tree, arm, prompt, repeat in runs:
            skill = chance.uniform(0.3, 0.9)
            for image in range(4 if name == "label_probe" else images):
                prediction = None if chance.random() < skill else chance.randrange(-1, 4)
                settings = {"model": model, "arm": arm, "prompt": prompt, "repeat": repeat}
                if condition.fitted and image == 0:
                    worth = QuestionWorth(question="Is it alive?", alone=0.5, adds=0.1)
                    settings["fit"] = FitSummary(images=18, basis="exact", questions=[worth])
                    if condition.uses_traits:
                        settings["fit"] = toy_fit(tree=TREE.to_card())
                if condition.fitted:
                    settings["confidence"] = 0.3 + image / 40 % 0.7
                records.append(toy_record(name, image, prediction, tree, **settings))
    return records


def read_values(path):
    """A tidy CSV as {keys: value}."""
    with path.open(newline="", encoding="utf-8") as file:
        header, *lines = csv.reader(file)
    return {tuple(row[: header.index("value")]): row[header.index("value")] for row in lines}


def card_row(image, **changes):
    """A row of the card's schema in which both methods are right."""
    label = image % 4
    path = [{"question": node.text, "answer": answer} for node, answer in TREE.true_path(label)]
    row = {"dataset": "MNIST", "image_id": f"i{image}", "label": label, "model": "gpt-4o", "temperature": 0.7}
    row |= {"run_id": 0, "include_memory": False, "include_description": 0, "include_zero_shot_label": False}
    row |= {"tree_path": json.dumps(path), "tree_prediction": label}
    return row | {"zero_shot_output": str(label), "zero_shot_prediction": label} | changes


def toy_release(root, rows, dataset="mnist", **changes):
    """A receipt that passes the toy images off as MNIST, with these reference rows."""
    path = root / f"release/predictions/{dataset}.parquet"
    rows = rows if dataset == "mnist" else [row | {"dataset": dataset} for row in rows]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), path)
    release = SourceReceipt(source="toy", folder=str(root / "release"))
    return toy_receipt(dataset=dataset, title=TITLES[dataset], release=release, **changes)


def study_tables(study, results):
    return {name: build.study_table(name, results) for name in tables_for(study)}

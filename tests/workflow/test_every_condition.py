"""One config, every condition that sends requests, and the paper's four datasets."""

import base64
import io
import json
import shutil

import pandas as pd
from endpoint import Endpoint, image_url, texts
from file_server import FileServer
from PIL import Image
from studies import build_figures, build_tables
from toy import Oracle, write_config
from workflow.modelled import Modelled

import myopia
from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.data.sampling import take
from myopia.io.paths import Layout
from myopia.runner.inputs import DatasetInputs

DATASETS = ["gtsrb", "mnist", "cifar10", "mscoco"]
CONDITIONS = [
    *("zero_shot", "zero_shot_described", "cot", "prompt_sweep", "tree", "tree_history", "tree_described"),
    *("label_probe", "image_probe", "global_list_probe", "numbered_probe"),
]
LIMIT = 12


def as_sent(data):
    encoded = io.BytesIO()
    Image.open(io.BytesIO(data)).convert("RGB").save(encoded, "JPEG")
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def test_an_oracle_gets_full_marks_in_every_table(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = {"release": str(shared / "release"), "archive": str(shared / "archive-synthetic")}
    (tmp_path / "host").mkdir()
    photos, labels, oracles = sorted((shared / "coco-sample").rglob("*.jpg")), {}, {}
    for name in DATASETS:
        oracles[name] = Oracle(myopia.load_dataset(name, **sources).tree, lambda url: labels[url][1])
        for number, example in enumerate(
            take(DatasetInputs(load_config(sources), name).dataset.examples, LIMIT)
        ):
            if example.url and number == 0:
                dead = example.id
                continue
            if example.url:
                shutil.copy(photos[number], tmp_path / "host" / example.url.rsplit("/", 1)[1])
            labels[as_sent(photos[number].read_bytes() if example.url else example.read())] = (
                name,
                example.label,
            )

    def answer(body):
        if url := image_url(body):
            return oracles[labels[url][0]](body)
        return next(oracle for oracle in oracles.values() if oracle.tree.root.text in texts(body)[1])(body)

    with Endpoint(answer) as endpoint, FileServer(tmp_path / "host") as host:
        study = {
            "datasets": DATASETS,
            "models": ["oracle"],
            "conditions": CONDITIONS,
            "limit": LIMIT,
            "reference": True,
        }
        models = {"oracle": {"id": "oracle", "base_url": endpoint.url}}
        write_config(tmp_path, **sources, coco=host.url, models=models, studies={"all": study})
        assert Modelled("predictions").build() == {}  # Snakemake would take minutes to start the 44 shards
    built = load_config(read_config_file(tmp_path / "my.yaml")), "all", Layout("all")
    build_tables(*built)
    build_figures(*built)

    results = tmp_path / "results/all"
    assert json.loads((results / "provenance/mscoco.json").read_text())["dead"] == [dead]
    rows = pd.read_parquet(results / "predictions/mscoco.parquet").query("model == 'oracle'")
    assert (rows["image_id"].nunique(), rows["correct"].all()) == (LIMIT - 1, True)
    for table, count in [("table1", 20), ("table4", 20), ("table5", 6)]:
        cells = pd.read_csv(results / f"tables/{table}.csv")
        assert "paper/gpt-4o" in set(cells["model"])
        assert cells.query("model == 'oracle'")["value"].value_counts().to_dict().keys() == {100}, table
        assert len(cells.query("model == 'oracle'")) >= count, table
    empty = [path.stem for path in (results / "tables").glob("*.csv") if pd.read_csv(path).empty]
    assert set(empty) <= {"s4"}, "S4 holds only sweeps that are not full"
    assert {path.stem for path in (results / "figures").glob("*.pdf")} >= {
        "cost_frontier",
        "depth_profile",
        "prompt_sweep",
    }
